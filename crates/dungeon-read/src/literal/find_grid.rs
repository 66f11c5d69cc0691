//! What stands around a grid: declarations, keys, calls, and the rest of a pasted example.
//!
//! It is skipped only where it cannot change what the rooms are.

use std::ops::Range;

use super::lexer::TokenKind::{Assign, Close, Comma, End, Open, Quoted, Semicolon, Word};
use super::lexer::{GRID_EXAMPLE, Lexer, MAX_DEPTH, Token, is_numpy_scalar};
use crate::Phrase::Command;
use crate::context::Context;
use crate::error::{Fault, quoted};
use crate::shape::Shape;
use crate::vocabulary::CellKind;
use crate::words::counted;
use crate::{Advice, number};

/// Text with no grid among this many tokens outside brackets is taken for a table.
const MAX_PREAMBLE: usize = 10_000;
const OTHER_VALUES: &str = "only the grid was read, not the values beside it";

/// How the rows are held together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nesting {
    /// `[[1,2],[3,4]]`
    Nested,
    /// `[1,2]` and `[3,4]` with no brackets around them.
    Unwrapped,
    /// `["E.", ".X"]`
    Strings,
}

/// Where a grid begins.
pub(super) struct GridStart<'t> {
    /// Its next token is the grid's first bracket.
    pub lexer: Lexer<'t>,
    pub nesting: Nesting,
    /// The brackets that are open around the grid.
    enclosing: Vec<Token<'t>>,
    /// The last name with two dimensions, as in `int grid[2][3]`.
    declared: Option<(Range<usize>, [usize; 2])>,
}

/// Finds the first list of rows, unless the text proves to be a table before that.
pub(super) fn find_grid<'t>(context: &Context<'t>) -> Result<Option<GridStart<'t>>, Fault> {
    let mut finder = GridFinder::default();
    let mut lexer = Lexer::new(context.text);
    let mut after_assign = false;
    loop {
        if finder.enclosing.is_empty() || after_assign {
            lexer.enter_quotes();
        }
        let before = lexer.clone();
        let token = lexer.next();
        let found = match token.kind {
            End if finder.lone_list.is_none() => {
                return finder.check_all_bracketed(context, &token).map(|()| None);
            }
            End => {
                finder.enclosing.clear();
                finder.lone_list.take().map(|list| (list, Nesting::Unwrapped))
            }
            Open => finder.open(context, &token, before, after_assign)?,
            _ if finder.skip(&token, after_assign) => None,
            _ => return finder.check_preamble(context, &token).map(|()| None),
        };
        if let Some((lexer, nesting)) = found {
            return finder.finish(context, lexer, nesting).map(Some);
        }
        after_assign = token.kind == Assign;
    }
}

/// The state of the search for a grid: what the text before it has held.
#[derive(Default)]
struct GridFinder<'t> {
    enclosing: Vec<Token<'t>>,
    /// A lexer at the innermost open bracket, which may be the grid's. Only names may follow it.
    outer: Option<Lexer<'t>>,
    /// A lexer at a list of rooms that is in no other list.
    lone_list: Option<Lexer<'t>>,
    /// Whether that list began its line, as the first of several rows would.
    lone_list_is_row: bool,
    declared: Option<(Range<usize>, [usize; 2])>,
    /// An operator earlier in the current expression.
    operator: Option<Range<usize>>,
    /// Where a value was given to some other name.
    other_value: Option<usize>,
    /// Outside brackets: the tokens so far, and whether the last but for commas was a number.
    tokens: usize,
    after_number: bool,
}

impl<'t> GridFinder<'t> {
    /// Takes an opening bracket, and gives the start of the grid if it shows one.
    fn open(
        &mut self,
        context: &Context,
        bracket: &Token<'t>,
        before: Lexer<'t>,
        after_assign: bool,
    ) -> Result<Option<(Lexer<'t>, Nesting)>, Fault> {
        if self.enclosing.len() == MAX_DEPTH {
            return Err(bracket.too_deep());
        }
        let mut inside = before.clone();
        inside.next();
        if starts_row(context, bracket, &inside) {
            let strings = context.vocabulary.legend.is_some() && inside.peek().kind == Quoted;
            let is_argument = self.enclosing.last().is_some_and(|it| it.text == b"(");
            if let Some(outer) = self.outer.take().filter(|_| !(strings && is_argument)) {
                self.enclosing.pop();
                return Ok(Some((outer, Nesting::Nested)));
            }
            if strings {
                return Ok(Some((before, Nesting::Strings)));
            }
            if self.enclosing.is_empty() && bracket.text != b"(" {
                let is_row = bracket.starts_line && !after_assign;
                if is_row && self.lone_list_is_row {
                    return Ok(self.lone_list.take().map(|first| (first, Nesting::Unwrapped)));
                }
                if (is_row || after_assign) && self.lone_list.is_none() {
                    (self.lone_list, self.lone_list_is_row) = (Some(before.clone()), is_row);
                }
            }
            if after_assign {
                self.other_value.get_or_insert(bracket.start);
            }
        }
        self.enclosing.push(bracket.clone());
        self.outer = Some(before);
        Ok(None)
    }

    /// Takes any other token, and says whether a grid may still come.
    fn skip(&mut self, token: &Token, after_assign: bool) -> bool {
        let is_number = token.kind == Word && number::any(token.text).is_some();
        let is_value =
            is_number || token.kind == Quoted || matches!(token.text, b"true" | b"false");
        if token.starts_line || token.kind == Assign {
            self.operator = None;
        }
        if !token.is_name() {
            self.outer = None;
        }
        match (token.kind, token.text) {
            (Close, _) => drop(self.enclosing.pop()),
            (Semicolon, _) => self.declared = None,
            _ if is_value && after_assign => drop(self.other_value.get_or_insert(token.start)),
            (Word, [b'-' | b'~', ..] | b"*" | b"+" | b"/") if !is_number => {
                self.operator = Some(token.span());
            }
            (Word, name) if let Some(size) = dimensions(name) => {
                self.declared = Some((token.span(), size));
            }
            _ => {}
        }
        if !self.enclosing.is_empty() {
            return true;
        }
        let is_table_row = is_number && (self.after_number || (token.starts_line && !after_assign));
        self.after_number = is_number || (self.after_number && token.kind == Comma);
        self.tokens += 1;
        !is_table_row && self.tokens <= MAX_PREAMBLE
    }

    /// Refuses a grid in brackets that comes soon after the search has had to stop at `token`.
    fn check_preamble(&self, context: &Context, token: &Token) -> Result<(), Fault> {
        const REACH: usize = 1 << 20;
        let ahead = &context.text[token.start..context.text.len().min(token.start + REACH)];
        if self.tokens <= MAX_PREAMBLE || memchr::memmem::find(ahead, b"[[").is_none() {
            return Ok(());
        }
        let message =
            format!("no grid comes within the limit of {}", counted(MAX_PREAMBLE, "word"));
        Err(Fault::new(token.span(), message).help("remove the text above the grid"))
    }

    /// Refuses a text that is all in one pair of brackets, and so no table either.
    fn check_all_bracketed(&self, context: &Context, end: &Token) -> Result<(), Fault> {
        let first = Lexer::new(context.text).next();
        let may_be_map = context.vocabulary.legend.is_some() && !opens_with_key(context.text);
        if self.tokens > 1 || !matches!(first.text, b"[" | b"{") || may_be_map {
            return Ok(());
        }
        self.enclosing.last().map_or(Ok(()), |open| open.closed_by(end))?;
        Err(Fault::new(first.span(), "these brackets hold no list of rows of numbers")
            .help(GRID_EXAMPLE))
    }

    fn finish(
        self,
        context: &Context,
        lexer: Lexer<'t>,
        nesting: Nesting,
    ) -> Result<GridStart<'t>, Fault> {
        if let Some(operator) = self.operator {
            return Err(Fault::new(operator, "arithmetic on a grid is not worked out")
                .help("print the finished grid, and give that"));
        }
        if let Some(list) = self.enclosing.last().filter(|bracket| bracket.text == b"[") {
            return Err(Fault::new(list.span(), "this list holds grids, not rows")
                .label("one level too many")
                .help("give one grid, as in [[1,2],[3,4]]")
                .help(use_batch()));
        }
        if let Some(row) = self.lone_list.filter(|_| self.lone_list_is_row) {
            return Err(Fault::new(
                row.peek().span(),
                "this list stands outside the grid that follows it",
            )
            .help("check the brackets, or remove it"));
        }
        if let Some(at) = self.other_value.filter(|_| nesting != Nesting::Unwrapped) {
            context.note(at, OTHER_VALUES);
        }
        Ok(GridStart { lexer, nesting, enclosing: self.enclosing, declared: self.declared })
    }
}

/// Whether the first thing within the brackets is a `"key":`, as in JSON and in no drawing.
fn opens_with_key(text: &[u8]) -> bool {
    let mut lexer = Lexer::new(text);
    while lexer.peek().kind == Open {
        lexer.next();
    }
    lexer.next().kind == Quoted && lexer.next().kind == Assign
}

/// Whether what follows `bracket` is rooms, rather than a type, a key or another bracket.
fn starts_row(context: &Context, bracket: &Token, inside: &Lexer) -> bool {
    let mut ahead = inside.clone();
    let (first, second) = (ahead.next(), ahead.next());
    let is_call = bracket.text == b"(";
    let continues = second.kind == Open || second.is_name();
    match first.kind {
        // Go writes a type as `[][]int`.
        Close => !is_call && !continues,
        Comma | End => !is_call,
        _ if second.kind == Assign => false,
        Word if first.is_name() => {
            let in_list =
                second.kind == Comma || (second.kind == Close && ahead.next().kind == Comma);
            is_numpy_scalar(&first)
                || context.vocabulary.truth(first.text).is_some()
                || (in_list && !is_call)
                || (context.vocabulary.kind(first.text) != CellKind::Word && !continues)
        }
        kind => matches!(kind, Word | Quoted),
    }
}

/// The 2 and 3 of `grid[2][3]`.
fn dimensions(name: &[u8]) -> Option<[usize; 2]> {
    let (_, sides) = str::from_utf8(name).ok()?.strip_suffix(']')?.split_once('[')?;
    let (rows, cols) = sides.split_once("][")?;
    Some([rows.parse().ok()?, cols.parse().ok()?])
}

impl GridStart<'_> {
    /// C fills what a literal leaves out with zeros, so the grid might be either size.
    pub fn check_declared_size(&self, shape: &Shape) -> Result<(), Fault> {
        let found = [shape.rows(), shape.cols().unwrap_or(0)];
        match &self.declared {
            Some((span, size @ [rows, cols])) if *size != found && !shape.is_triangle() => {
                let [found_rows, found_cols] = found;
                let message = format!(
                    "the array is declared {rows} x {cols}, but holds {found_rows} x {found_cols} rooms"
                );
                Err(Fault::new(span.clone(), message)
                    .help("correct the size, or leave the declaration out"))
            }
            _ => Ok(()),
        }
    }

    /// Checks what follows the grid, once the lexer has passed it.
    pub fn check_rest(mut self, context: &Context) -> Result<(), Fault> {
        // Whether a name and `=` or `:` came since the last comma: `dtype=int32`, `"seed": 5`.
        let mut in_value = false;
        let mut on_later_line = false;
        let mut previous = Close;
        loop {
            let token = self.lexer.next();
            on_later_line |= token.starts_line;
            if self.enclosing.is_empty() && token.ends_input() {
                if memchr::memmem::find(&context.text[token.start..], b"Input").is_some() {
                    context.note(token.start, "only the first example was read");
                }
                return Ok(());
            }
            match token.kind {
                End => {
                    return self.enclosing.last().map_or(Ok(()), |open| open.closed_by(&token));
                }
                Open if self.enclosing.len() == MAX_DEPTH => return Err(token.too_deep()),
                Open if previous == Open && starts_row(context, &token, &self.lexer) => {
                    return Err(Fault::new(
                        token.start - 1..token.start + 1,
                        "a second grid follows the first",
                    )
                    .label("the second grid")
                    .help("give one grid")
                    .help(use_batch()));
                }
                Open if in_value || on_later_line => self.enclosing.push(token.clone()),
                Close => match self.enclosing.pop() {
                    Some(open) => open.closed_by(&token)?,
                    None => return Err(stray(&token)),
                },
                Comma | Semicolon | Assign => {}
                Word | Quoted if self.lexer.peek().kind == Assign => {
                    if token.text.ends_with(b"]") {
                        return Err(stray(&token));
                    }
                    if token.text != b"dtype" {
                        context.note(token.start, OTHER_VALUES);
                    }
                    in_value = true;
                }
                Word | Quoted if in_value && previous != Close => {}
                // Code that goes on to use the grid, or the full stop of a sentence.
                Word | Quoted
                    if on_later_line
                        && (token.is_name()
                            || token.kind == Quoted
                            || (previous == Close && !token.starts_line)) =>
                {
                    context.note(token.start, "the text after the grid was ignored");
                }
                Word if matches!(token.text, b"." | b"**") => {}
                _ => return Err(stray(&token)),
            }
            previous = token.kind;
        }
    }
}

fn stray(token: &Token) -> Fault {
    Fault::new(token.span(), format!("{} follows the end of the grid", quoted(token.text)))
        .label("not part of the grid")
        .help("check the brackets, or remove this; code is not run")
}

fn use_batch() -> Advice {
    Advice::new("{} takes one a line", [Command("solve --batch")])
}
