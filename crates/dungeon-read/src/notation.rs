//! Whether `1.000` is one or a thousand: the rest of the input has to say.

use std::ops::Range;

use crate::Note;
use crate::context::Context;
use crate::error::{Fault, quoted};
use crate::number::{self, Mark, Number};

/// How an input writes its numbers, and what its cells have shown of that so far.
pub(crate) struct Notation {
    /// The decimal mark that this kind of input usually has.
    usual: Mark,
    /// Whether the other mark is rare enough here to be believed only when a cell proves it.
    firm: bool,
    /// Whether some cell had neither mark.
    saw_bare: bool,
    /// Whether some cell could be read only the usual way.
    saw_usual: bool,
    /// Whether some cell could be read only the other way.
    saw_other: bool,
    /// The first cell that could be read both ways.
    ambiguity: Option<Ambiguity>,
}

struct Ambiguity {
    span: Range<usize>,
    /// Whether its mark was taken for thousands.
    as_thousands: bool,
    /// Whether every such cell is a whole number both ways.
    whole_both_ways: bool,
}

impl Notation {
    /// Source code, and tables with commas or spaces between their cells.
    pub const POINT: Self = Self::new(Mark::Point, true);
    /// Tables that any locale writes alike: tabs, Markdown, text in a workbook.
    pub const LIKELY_POINT: Self = Self::new(Mark::Point, false);
    /// Tables with semicolons.
    pub const LIKELY_COMMA: Self = Self::new(Mark::Comma, false);

    const fn new(usual: Mark, firm: bool) -> Self {
        Self { usual, firm, saw_bare: false, saw_usual: false, saw_other: false, ambiguity: None }
    }

    /// The same notation before it has seen any cell.
    pub fn restarted(&self) -> Self {
        Self::new(self.usual, self.firm)
    }

    pub fn decimal_mark(&self) -> u8 {
        self.usual as u8
    }

    /// Records that there were numbers with no mark, or ones that can be read only the usual way.
    #[inline]
    pub fn saw_numbers(&mut self, bare: bool, usual: bool) {
        self.saw_bare |= bare;
        self.saw_usual |= usual;
    }

    /// Merges in what was learnt from `later` cells.
    #[inline]
    pub fn add(&mut self, later: Self) {
        self.saw_numbers(later.saw_bare, later.saw_usual);
        self.saw_other |= later.saw_other;
        if let Some(ambiguity) = later.ambiguity {
            let whole_both_ways = ambiguity.whole_both_ways;
            self.ambiguity.get_or_insert(ambiguity).whole_both_ways &= whole_both_ways;
        }
    }

    #[inline]
    pub fn read(&mut self, cell: &[u8], span: &Range<usize>) -> Option<Number> {
        self.read_quickly(cell).map(Number::Whole).or_else(|| self.read_marked(cell, span))
    }

    /// Reads the forms that programs write, and may give `None` for any other.
    #[inline(always)]
    pub fn read_quickly(&mut self, cell: &[u8]) -> Option<i32> {
        if let Some(room) = number::plain(cell) {
            self.saw_bare = true;
            return Some(room);
        }
        let room = number::scientific(cell).filter(|_| self.usual == Mark::Point)?;
        self.saw_usual = true;
        Some(room)
    }

    fn read_marked(&mut self, cell: &[u8], span: &Range<usize>) -> Option<Number> {
        // Except between semicolons, `1 200` is as likely two rooms that lack their separator.
        if self.usual != Mark::Comma && cell.contains(&b' ') {
            return None;
        }
        let Some(usual) = number::parse(cell, self.usual) else {
            let other = number::parse(cell, self.usual.other())?;
            self.saw_other = true;
            return Some(other);
        };
        let Some(at) = cell.iter().position(|byte| matches!(byte, b'.' | b',')) else {
            self.saw_bare = true;
            return Some(usual);
        };
        let could_be_thousands = cell.len() - at > 3;
        match could_be_thousands.then(|| number::parse(cell, self.usual.other())).flatten() {
            None => self.saw_usual = true,
            Some(other) => {
                let as_thousands = cell[at] != self.usual as u8;
                let first = Ambiguity { span: span.clone(), as_thousands, whole_both_ways: true };
                self.ambiguity.get_or_insert(first).whole_both_ways &= other != Number::Fraction;
            }
        }
        Some(usual)
    }

    /// Refuses the input if the cells that read both ways may have been read the wrong way.
    pub fn check_ambiguity(&self, context: &Context) -> Result<(), Fault> {
        let Some(ambiguity) = &self.ambiguity else { return Ok(()) };
        if !self.saw_other && (self.firm || self.saw_usual) {
            return Ok(());
        }
        // A fixed count of decimals is written in every cell; thousands marks only where needed.
        let looks_like_thousands = self.saw_bare || !ambiguity.whole_both_ways;
        let cell = quoted(&context.text[ambiguity.span.clone()]);
        if self.saw_other || !(ambiguity.as_thousands && looks_like_thousands) {
            let message = format!("the mark in {cell} could be a decimal or a thousands mark");
            return Err(Fault::ambiguous(ambiguity.span.clone(), message)
                .help("save the numbers without thousands marks, or without decimals"));
        }
        context.add_note(
            ambiguity.span.start,
            Note::new("the mark in {} was read as a thousands mark", &[&cell]),
        );
        Ok(())
    }
}
