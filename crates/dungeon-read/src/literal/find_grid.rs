//! What stands around a grid: declarations, keys, calls, and the rest of a pasted example.
//!
//! It is skipped only where it cannot change what the rooms are.

use std::ops::Range;

use super::lexer::{Kind, Lexer, MAX_DEPTH, SHAPE, Token, is_numpy_scalar};
use crate::Phrase::Command;
use crate::context::Context;
use crate::error::{Fault, quoted};
use crate::shape::Shape;
use crate::vocabulary;
use crate::words::counted;
use crate::{Advice, number};

/// Text with no grid among this many tokens outside brackets is taken for a table.
const MAX_PREAMBLE: usize = 10_000;
const OTHER_VALUES: &str = "only the grid was read, not the values beside it";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `[[1,2],[3,4]]`
    Nested,
    /// `[1,2]` and `[3,4]` with no brackets around them.
    Loose,
    /// `["E.", ".X"]`
    Strings,
}

/// Where a grid begins.
pub(super) struct Opening<'t> {
    /// Stands before the grid's first bracket.
    pub lexer: Lexer<'t>,
    pub form: Form,
    /// The brackets that are open around the grid.
    around: Vec<Token<'t>>,
    /// The last name with two dimensions, as in `int grid[2][3]`.
    declared: Option<(Range<usize>, [usize; 2])>,
}

/// Finds the first list of rows, unless the text proves to be a table before that.
pub(super) fn find_grid<'t>(context: &Context<'t>) -> Result<Option<Opening<'t>>, Fault> {
    let mut search = Search::default();
    let mut lexer = Lexer::new(context.text);
    let mut after_assign = false;
    loop {
        if search.around.is_empty() || after_assign {
            lexer.enter_quotes();
        }
        let before = lexer.clone();
        let token = lexer.next();
        let found = match token.kind {
            Kind::End if search.lone_list.is_none() => {
                return search.give_up(context, &token).map(|()| None);
            }
            Kind::End => {
                search.around.clear();
                search.lone_list.take().map(|list| (list, Form::Loose))
            }
            Kind::Open => search.open(context, &token, before, after_assign)?,
            _ if search.pass(&token, after_assign) => None,
            _ => return search.check_preamble(context, &token).map(|()| None),
        };
        if let Some((lexer, form)) = found {
            return search.conclude(context, lexer, form).map(Some);
        }
        after_assign = token.kind == Kind::Assign;
    }
}

/// What the text has shown before its grid.
#[derive(Default)]
struct Search<'t> {
    around: Vec<Token<'t>>,
    /// Stands before the innermost bracket, while nothing but names has followed that.
    outer: Option<Lexer<'t>>,
    /// Stands before a list of rooms that is in no other list.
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

impl<'t> Search<'t> {
    /// Takes an opening bracket, and gives the start of the grid if it shows one.
    fn open(
        &mut self,
        context: &Context,
        bracket: &Token<'t>,
        before: Lexer<'t>,
        after_assign: bool,
    ) -> Result<Option<(Lexer<'t>, Form)>, Fault> {
        if self.around.len() == MAX_DEPTH {
            return Err(bracket.too_deep());
        }
        let mut inside = before.clone();
        inside.next();
        if starts_row(context, bracket, &inside) {
            let strings = context.vocabulary.legend.is_some() && inside.peek().kind == Kind::Quoted;
            let is_argument = self.around.last().is_some_and(|it| it.text == b"(");
            if let Some(outer) = self.outer.take().filter(|_| !(strings && is_argument)) {
                self.around.pop();
                return Ok(Some((outer, Form::Nested)));
            }
            if strings {
                return Ok(Some((before, Form::Strings)));
            }
            if self.around.is_empty() && bracket.text != b"(" {
                let is_row = bracket.starts_line && !after_assign;
                if is_row && self.lone_list_is_row {
                    return Ok(self.lone_list.take().map(|first| (first, Form::Loose)));
                }
                if (is_row || after_assign) && self.lone_list.is_none() {
                    (self.lone_list, self.lone_list_is_row) = (Some(before.clone()), is_row);
                }
            }
            if after_assign {
                self.other_value.get_or_insert(bracket.start);
            }
        }
        self.around.push(bracket.clone());
        self.outer = Some(before);
        Ok(None)
    }

    /// Takes any other token, and says whether a grid may still come.
    fn pass(&mut self, token: &Token, after_assign: bool) -> bool {
        let is_number = token.kind == Kind::Word && number::any(token.text).is_some();
        let is_value =
            is_number || token.kind == Kind::Quoted || matches!(token.text, b"true" | b"false");
        if token.starts_line || token.kind == Kind::Assign {
            self.operator = None;
        }
        if !token.is_name() {
            self.outer = None;
        }
        match (token.kind, token.text) {
            (Kind::Close, _) => drop(self.around.pop()),
            (Kind::Semicolon, _) => self.declared = None,
            _ if is_value && after_assign => drop(self.other_value.get_or_insert(token.start)),
            (Kind::Word, [b'-' | b'~', ..] | b"*" | b"+" | b"/") if !is_number => {
                self.operator = Some(token.span());
            }
            (Kind::Word, name) if let Some(size) = dimensions(name) => {
                self.declared = Some((token.span(), size));
            }
            _ => {}
        }
        if !self.around.is_empty() {
            return true;
        }
        let is_table_row = is_number && (self.after_number || (token.starts_line && !after_assign));
        self.after_number = is_number || (self.after_number && token.kind == Kind::Comma);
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
    fn give_up(&self, context: &Context, end: &Token) -> Result<(), Fault> {
        let first = Lexer::new(context.text).next();
        let may_be_map = context.vocabulary.legend.is_some() && !opens_with_key(context.text);
        if self.tokens > 1 || !matches!(first.text, b"[" | b"{") || may_be_map {
            return Ok(());
        }
        self.around.last().map_or(Ok(()), |open| open.closed_by(end))?;
        Err(Fault::new(first.span(), "these brackets hold no list of rows of numbers").help(SHAPE))
    }

    fn conclude(
        self,
        context: &Context,
        lexer: Lexer<'t>,
        form: Form,
    ) -> Result<Opening<'t>, Fault> {
        if let Some(operator) = self.operator {
            return Err(Fault::new(operator, "arithmetic on a grid is not worked out")
                .help("print the finished grid, and give that"));
        }
        if let Some(list) = self.around.last().filter(|bracket| bracket.text == b"[") {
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
        if let Some(at) = self.other_value.filter(|_| form != Form::Loose) {
            context.note(at, OTHER_VALUES);
        }
        Ok(Opening { lexer, form, around: self.around, declared: self.declared })
    }
}

/// Whether the first thing within the brackets is a `"key":`, as in JSON and in no drawing.
fn opens_with_key(text: &[u8]) -> bool {
    let mut lexer = Lexer::new(text);
    while lexer.peek().kind == Kind::Open {
        lexer.next();
    }
    lexer.next().kind == Kind::Quoted && lexer.next().kind == Kind::Assign
}

/// Whether what follows `bracket` is rooms, rather than a type, a key or another bracket.
fn starts_row(context: &Context, bracket: &Token, inside: &Lexer) -> bool {
    let mut ahead = inside.clone();
    let (first, second) = (ahead.next(), ahead.next());
    let is_call = bracket.text == b"(";
    let continues = second.kind == Kind::Open || second.is_name();
    match first.kind {
        // Go writes a type as `[][]int`.
        Kind::Close => !is_call && !continues,
        Kind::Comma | Kind::End => !is_call,
        _ if second.kind == Kind::Assign => false,
        Kind::Word if first.is_name() => {
            let in_list = second.kind == Kind::Comma
                || (second.kind == Kind::Close && ahead.next().kind == Kind::Comma);
            is_numpy_scalar(&first)
                || context.vocabulary.truth(first.text).is_some()
                || (in_list && !is_call)
                || (context.vocabulary.kind(first.text) != vocabulary::Kind::Word && !continues)
        }
        kind => matches!(kind, Kind::Word | Kind::Quoted),
    }
}

/// The 2 and 3 of `grid[2][3]`.
fn dimensions(name: &[u8]) -> Option<[usize; 2]> {
    let (_, sides) = str::from_utf8(name).ok()?.strip_suffix(']')?.split_once('[')?;
    let (rows, cols) = sides.split_once("][")?;
    Some([rows.parse().ok()?, cols.parse().ok()?])
}

impl Opening<'_> {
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
        let mut previous = Kind::Close;
        loop {
            let token = self.lexer.next();
            on_later_line |= token.starts_line;
            if self.around.is_empty() && token.ends_input() {
                if memchr::memmem::find(&context.text[token.start..], b"Input").is_some() {
                    context.note(token.start, "only the first example was read");
                }
                return Ok(());
            }
            match token.kind {
                Kind::End => {
                    return self.around.last().map_or(Ok(()), |open| open.closed_by(&token));
                }
                Kind::Open if self.around.len() == MAX_DEPTH => return Err(token.too_deep()),
                Kind::Open
                    if previous == Kind::Open && starts_row(context, &token, &self.lexer) =>
                {
                    return Err(Fault::new(
                        token.start - 1..token.start + 1,
                        "a second grid follows the first",
                    )
                    .label("the second grid")
                    .help("give one grid")
                    .help(use_batch()));
                }
                Kind::Open if in_value || on_later_line => self.around.push(token.clone()),
                Kind::Close => match self.around.pop() {
                    Some(open) => open.closed_by(&token)?,
                    None => return Err(stray(&token)),
                },
                Kind::Comma | Kind::Semicolon | Kind::Assign => {}
                Kind::Word | Kind::Quoted if self.lexer.peek().kind == Kind::Assign => {
                    if token.text.ends_with(b"]") {
                        return Err(stray(&token));
                    }
                    if token.text != b"dtype" {
                        context.note(token.start, OTHER_VALUES);
                    }
                    in_value = true;
                }
                Kind::Word | Kind::Quoted if in_value && previous != Kind::Close => {}
                // Code that goes on to use the grid, or the full stop of a sentence.
                Kind::Word | Kind::Quoted
                    if on_later_line
                        && (token.is_name()
                            || token.kind == Kind::Quoted
                            || (previous == Kind::Close && !token.starts_line)) =>
                {
                    context.note(token.start, "the text after the grid was ignored");
                }
                Kind::Word if matches!(token.text, b"." | b"**") => {}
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
