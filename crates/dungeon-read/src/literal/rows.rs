//! The rows of a grid in brackets.

use super::arguments::unescape;
use super::find_grid::{GridStart, Nesting};
use super::lexer::TokenKind::{Close, Comma, End, Open, Quoted, Semicolon, Word};
use super::lexer::{GRID_EXAMPLE, Lexer, Token, is_numpy_scalar};
use crate::builder::Builder;
use crate::error::Fault;
use crate::simd_rows::Syntax;
use crate::vocabulary::not_a_room;
use crate::{map, number, text};

/// Reads from the grid's first bracket to its last.
pub(super) fn read(start: &mut GridStart, builder: &mut Builder) -> Result<(), Fault> {
    let nesting = start.nesting;
    let mut parser =
        RowParser { lexer: &mut start.lexer, builder, nesting, commas: None, is_matrix: false };
    match nesting {
        Nesting::Nested => parser.nested(),
        Nesting::Unwrapped => parser.unwrapped(),
        Nesting::Strings => parser.strings(),
    }
}

struct RowParser<'a, 't, 'c> {
    lexer: &'a mut Lexer<'t>,
    builder: &'a mut Builder<'c>,
    nesting: Nesting,
    /// Whether rooms have commas between them; NumPy prints none. The first gap decides.
    commas: Option<bool>,
    /// Whether one pair of brackets has held several rows, and so a whole grid.
    is_matrix: bool,
}

impl<'t> RowParser<'_, 't, '_> {
    fn nested(&mut self) -> Result<(), Fault> {
        let outer = self.lexer.next();
        loop {
            let first = self.lexer.next();
            if matches!(first.kind, Close | End) {
                return outer.closed_by(&first);
            }
            let open = self.skip_constructor(first)?;
            self.row(&open)?;
            self.skip_comma();
        }
    }

    fn unwrapped(&mut self) -> Result<(), Fault> {
        let first = self.lexer.peek();
        while self.lexer.peek().text == first.text {
            let (text, end) = (self.lexer.text, self.lexer.at);
            let open = self.lexer.next();
            // With no brackets around them all, only what stands between rows can end the grid.
            let mut between = text::lines(&text[..open.start], end).skip(1);
            let heading = between.find(|line| !text[line.clone()].trim_ascii().is_empty());
            let second = heading.or(self.is_matrix.then(|| open.span()));
            if let Some(second) = second.filter(|_| self.builder.shape.rows() > 0) {
                return Err(Fault::second_grid(second));
            }
            self.row(&open)?;
            self.skip_comma();
        }
        if self.builder.shape.rows() == 1 {
            return Err(Fault::new(
                first.span(),
                "this is one list of numbers, not a list of rows",
            )
            .help("put brackets around each row and around them all, as in [[1,2,3]]"));
        }
        Ok(())
    }

    fn strings(&mut self) -> Result<(), Fault> {
        let outer = self.lexer.next();
        loop {
            let row = self.lexer.next();
            match row.kind {
                Quoted => self.characters(&row)?,
                Close | End => return outer.closed_by(&row),
                _ => return Err(row.unexpected("a row in quotes")),
            }
            self.skip_comma();
        }
    }

    /// Adds a string as a row of symbols.
    fn characters(&mut self, row: &Token) -> Result<(), Fault> {
        let inside = row.start + 1..row.span().end - 1;
        if row.text.contains(&b'\\') {
            // Escapes hide where each character stands, so a fault points at the whole row.
            let text = unescape(row)?;
            for span in map::characters(text.as_bytes(), 0..text.len()) {
                self.builder.push(&text.as_bytes()[span], inside.clone())?;
            }
        } else {
            for span in map::characters(self.lexer.text, inside.clone()) {
                self.builder.push(&self.lexer.text[span.clone()], span)?;
            }
        }
        self.builder.shape.end_row(inside.end)
    }

    fn skip_comma(&mut self) {
        if self.lexer.peek().kind == Comma {
            self.lexer.next();
        }
    }

    /// Passes `vec!` or `new int[]`, and gives the bracket that opens the row.
    fn skip_constructor(&mut self, first: Token<'t>) -> Result<Token<'t>, Fault> {
        let mut token = first.clone();
        while token.is_name() {
            token = self.lexer.next();
        }
        match first.text {
            _ if token.kind == Open => Ok(token),
            b"..." => Err(not_a_room(first.text, first.span(), None)),
            _ => Err(first.unexpected("a row in brackets").help(GRID_EXAMPLE)),
        }
    }

    fn row(&mut self, open: &Token) -> Result<(), Fault> {
        let mut token = self.lexer.next();
        while !matches!(token.kind, Close | End) {
            self.room(&token)?;
            token = self.lexer.next();
            let comma = token.kind == Comma;
            if comma {
                token = self.lexer.next();
            }
            // MATLAB and Julia write `[1 2; 3 4]`.
            if token.kind == Semicolon && self.nesting == Nesting::Unwrapped {
                let end = std::mem::replace(&mut token, self.lexer.next());
                if token.kind != Close {
                    self.builder.shape.end_row(end.start)?;
                    self.is_matrix = true;
                }
                continue;
            }
            if matches!(token.kind, Word | Quoted) && *self.commas.get_or_insert(comma) != comma {
                return Err(Fault::new(
                    token.span(),
                    "some rooms have a comma before them and some do not",
                )
                .label(if comma { "the first with a comma" } else { "no comma before this" })
                .help("put a comma between every two rooms, and no space within a number"));
            }
        }
        open.closed_by(&token)?;
        self.builder.shape.end_row(token.start)?;
        if self.builder.shape.rows() == 1 {
            let commas = self.commas.unwrap_or(true);
            let syntax = Syntax::Brackets { open: open.text[0], close: open.closer(), commas };
            self.builder.read_ahead(self.lexer.at, syntax, usize::MAX);
        }
        while let Some(end) = self.builder.take_run(self.lexer.at, usize::MAX)? {
            self.lexer.at = end;
        }
        Ok(())
    }

    #[inline]
    fn room(&mut self, token: &Token) -> Result<(), Fault> {
        match token.kind {
            Word if is_numpy_scalar(token) && self.lexer.peek().text == b"(" => {
                let (open, value) = (self.lexer.next(), self.lexer.next());
                self.builder.push(value.text, value.span())?;
                open.closed_by(&self.lexer.next())
            }
            Word => {
                let bare = number::plain(token.text)
                    .map_or_else(|| number::without_code_marks(token.text), |_| None);
                self.builder.push(bare.as_deref().unwrap_or(token.text), token.span())
            }
            Quoted if token.text.contains(&b'\\') => {
                self.builder.push(unescape(token)?.as_bytes(), token.span())
            }
            Quoted => self.builder.push(token.content(), token.span()),
            Comma => Err(not_a_room(b"", token.span(), None)),
            _ => Err(token
                .unexpected("a room")
                .help(format!("{GRID_EXAMPLE}, with every room written out"))),
        }
    }
}
