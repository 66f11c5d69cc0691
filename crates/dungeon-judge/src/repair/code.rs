//! A solution as lines and blocks. Braces give the blocks or, in Python, indentation.

use std::collections::HashSet;
use std::ops::Range;

use dungeon_learn::Language;

use super::edit::line_around;
use super::layout;
use super::words::{is_among, is_built_in, is_keyword};
use crate::{Entry, Source, Token, TokenKind};

/// Words that begin a block which is no function.
const CONTROL: &str = "if elif else for while do loop switch case match try catch except with \
                       class struct impl namespace mod }";

/// A solution's tokens, grouped into lines.
pub struct Code<'a> {
    pub text: &'a str,
    pub language: Language,
    pub tokens: Vec<Token<'a>>,
    pub lines: Vec<Line<'a>>,
    /// For each token, the index of its line.
    line_of: Vec<usize>,
    /// For each token, whether it is a keyword or a name of the library's.
    is_reserved: Vec<bool>,
}

/// A statement, the head of a block, or a block's closing brace; see [`layout`].
pub struct Line<'a> {
    pub tokens: Range<usize>,
    pub indent: &'a str,
    /// The indices of the lines of its statement: itself, any block, and any `else`.
    pub statement: Range<usize>,
    /// The line whose block it is in.
    pub parent: Option<usize>,
    pub is_function: bool,
    /// Whether it declares the function that is judged.
    pub is_signature: bool,
    /// False for the judged function's signature, which the judge relies on, and for code that the
    /// judge never runs, such as the learner's own tests.
    pub is_editable: bool,
}

impl<'a> Code<'a> {
    pub fn new(source: &'a Source, entry: &Entry) -> Self {
        let (text, tokens) = (source.text(), source.tokens());
        let (mut lines, mut line_of) = (Vec::new(), Vec::new());
        for range in layout::lines(&tokens, source.language()) {
            let line = &tokens[range.clone()];
            let start = line[0].span.start;
            let before = &text[line_around(text, start).start..start];
            let is_signature =
                line.iter().any(|it| it.line == entry.line && it.text == entry.function);
            line_of.resize(range.end, lines.len());
            lines.push(Line {
                tokens: range,
                indent: &before[..before.len() - before.trim_start().len()],
                statement: 0..0,
                parent: None,
                is_function: false,
                is_signature,
                is_editable: !is_signature,
            });
        }
        let (language, is_reserved) = (source.language(), Vec::new());
        let mut code = Self { text, language, tokens, lines, line_of, is_reserved };
        code.find_reserved();
        code.find_blocks();
        code.protect_unused(entry);
        code
    }

    /// A token's text, or `""` if there is no such token.
    pub fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// Whether the token is one of `words`, which have spaces between them.
    pub fn is(&self, at: usize, words: &str) -> bool {
        is_among(self.word(at), words)
    }

    pub fn is_keyword(&self, at: usize) -> bool {
        self.is_reserved(at) && is_keyword(self.word(at), self.language)
    }

    /// Whether the token is a keyword, or a name of the library's.
    pub fn is_reserved(&self, at: usize) -> bool {
        self.is_reserved.get(at) == Some(&true)
    }

    /// Whether the file has a line break just before this token, or no token.
    pub fn is_after_break(&self, at: usize) -> bool {
        at == 0 || self.tokens.get(at).is_none_or(|it| self.tokens[at - 1].line < it.line)
    }

    /// Whether the token before this one is one of `words`.
    pub fn follows(&self, at: usize, words: &str) -> bool {
        at > 0 && self.is(at - 1, words)
    }

    pub fn line_of(&self, token: usize) -> usize {
        self.line_of[token]
    }

    /// The bytes of some tokens. For an empty range, the empty span just before `tokens.start`.
    pub fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        let start = self.tokens[tokens.start].span.start;
        start..if tokens.is_empty() { start } else { self.tokens[tokens.end - 1].span.end }
    }

    pub fn slice(&self, tokens: &Range<usize>) -> &'a str {
        &self.text[self.span(tokens)]
    }

    /// The line, then its parent, and so on.
    pub fn outward(&self, line: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(line), |&line| self.lines[line].parent)
    }

    /// The tokens of the innermost subscript that holds this one.
    pub fn subscript_around(&self, at: usize) -> Option<Range<usize>> {
        let encloses = |&open: &usize| {
            let follows_name =
                self.is(open - 1, "]") || self.tokens[open - 1].kind == TokenKind::Word;
            self.word(open) == "[" && self.tokens[open].partner > Some(at) && follows_name
        };
        let open = (self.lines[self.line_of(at)].tokens.start + 1..at).rfind(encloses)?;
        Some(open + 1..self.tokens[open].partner?)
    }

    /// The token that names the function which starts on a line.
    pub fn function_name(&self, line: usize) -> Option<usize> {
        self.lines[line].tokens.clone().skip(1).find(|&at| self.is(at, "( =")).map(|at| at - 1)
    }

    pub fn has_block(&self, line: usize) -> bool {
        self.lines[line].statement.len() > 1
    }

    fn find_reserved(&mut self) {
        let is_assigned = |&at: &usize| {
            let after = |&at: &usize| self.tokens.get(at).filter(|it| it.text == "[")?.partner;
            let ends = std::iter::successors(Some(at + 1), |at| Some(after(at)? + 1));
            // After a `:` stands a type, as in `row: List[int] = []`.
            let is_type = self.follows(at, ":") && !self.is_after_break(at);
            !is_type && !self.is(at, "_") && ends.last().is_some_and(|end| self.is(end, "= :="))
        };
        let all = 0..self.tokens.len();
        let own: HashSet<_> = all.clone().filter(is_assigned).map(|at| self.word(at)).collect();
        let is_reserved =
            |word| is_keyword(word, self.language) || is_built_in(word) && !own.contains(word);
        self.is_reserved = all.map(|at| is_reserved(self.word(at))).collect();
    }

    /// Goes up from the end, since a statement's extent depends on those in it.
    fn find_blocks(&mut self) {
        for at in (0..self.lines.len()).rev() {
            let (tokens, end) = (self.lines[at].tokens.clone(), self.end_of_block(at));
            // A function's first line has a block, parameters, and no keyword such as `if`.
            self.lines[at].is_function = end > at + 1
                && !self.is(tokens.start, CONTROL)
                && tokens.clone().any(|at| self.is(at, "( => |"));
            self.lines[at + 1..end].iter_mut().for_each(|it| _ = it.parent.get_or_insert(at));
            let goes_on = |next: &&Line| {
                end > at + 1
                    && self.is(tokens.start, "if elif else")
                    && self.is(next.tokens.start, "elif else")
                    && (self.language != Language::Python || next.indent == self.lines[at].indent)
            };
            let end = self.lines.get(end).filter(goes_on).map_or(end, |next| next.statement.end);
            self.lines[at].statement = at..end;
        }
    }

    /// The index after the block that a line opens, or after that line if it opens none.
    fn end_of_block(&self, at: usize) -> usize {
        let (line, below) = (&self.lines[at], &self.lines[at + 1..]);
        let last = line.tokens.end - 1;
        if self.language == Language::Python {
            at + 1 + below.iter().take_while(|it| it.indent.len() > line.indent.len()).count()
        } else if let (Some(close), "{") = (self.tokens[last].partner, self.word(last)) {
            self.line_of(close) + 1
        } else {
            let body = below.first().filter(|_| layout::ends_header(&self.tokens, last));
            body.map_or(at + 1, |body| body.statement.end)
        }
    }

    /// Keeps edits out of the functions that the judged one never calls, and out of the top-level
    /// code that tries it out.
    fn protect_unused(&mut self, entry: &Entry) {
        let outermost = |line| self.outward(line).filter(|&at| self.lines[at].is_function).last();
        let owners = Vec::from_iter((0..self.lines.len()).map(outermost));
        let words = |line: usize| {
            let tokens = &self.tokens[self.lines[line].tokens.clone()];
            tokens.iter().filter(|token| token.kind == TokenKind::Word).map(|token| token.text)
        };
        let name = |line: usize| self.function_name(line).map_or("", |at| self.word(at));
        let mut used = HashSet::from([entry.function.as_str()]);
        let is_used = |used: &HashSet<&str>, line: usize| match owners[line] {
            Some(owner) => {
                used.contains(name(owner)) || words(owner).any(|it| it == entry.function)
            }
            None => !self.outward(line).flat_map(words).any(|it| it == entry.function),
        };
        // Each round adds the names in the lines that are known to be used, until there are no more.
        let mut known = 0;
        while known < used.len() {
            known = used.len();
            let lines = Vec::from_iter((0..owners.len()).filter(|&line| is_used(&used, line)));
            used.extend(lines.into_iter().flat_map(words));
        }
        let is_used = Vec::from_iter((0..owners.len()).map(|line| is_used(&used, line)));
        for (line, is_used) in self.lines.iter_mut().zip(is_used) {
            line.is_editable &= is_used;
        }
    }
}
