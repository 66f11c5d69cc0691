//! Tells the rows of a table from its blank lines, rules and comments.

use std::cell::OnceCell;
use std::ops::Range;

use super::cells::{Cells, Separator};
use crate::context::Context;
use crate::error::Fault;
use crate::text;
use crate::vocabulary::{CellKind, is_mistyped_number, is_spreadsheet_error};

/// Lines enough to tell how wide a table is.
const SAMPLE_LINES: usize = 20;

pub(super) struct TextTable<'c> {
    pub context: &'c Context<'c>,
    pub separator: Separator,
    /// Where its first line starts.
    pub start: usize,
    usual_width: OnceCell<usize>,
}

/// How many cells of each kind a line has, and where they are.
#[derive(Clone)]
pub(super) struct Summary {
    pub line: Range<usize>,
    /// The first cell that is not empty.
    pub first: Range<usize>,
    pub first_kind: CellKind,
    /// The columns from that cell to the last that is not empty.
    pub columns: Range<usize>,
    pub rooms: usize,
    pub broken: usize,
    pub words: usize,
}

impl Summary {
    pub fn filled(&self) -> usize {
        self.rooms + self.broken + self.words
    }

    /// Whether it has a cell that is no room, even if its first and `more` others are labels.
    pub fn has_typo(&self, more: usize) -> bool {
        self.broken + self.words > usize::from(self.first_kind != CellKind::Room) + more
    }

    pub fn is_mostly_not_rooms(&self) -> bool {
        self.first_kind == CellKind::Word || 2 * self.rooms <= self.filled()
    }
}

impl<'c> TextTable<'c> {
    pub fn new(context: &'c Context<'c>) -> Result<Self, Fault> {
        let (separator, start) = Separator::find(context)?;
        Ok(Self { context, separator, start, usual_width: OnceCell::new() })
    }

    /// A table with spaces between its cells, from byte `start`.
    pub fn spaced(context: &'c Context<'c>, start: usize) -> Self {
        Self { context, separator: Separator::Space, start, usual_width: OnceCell::new() }
    }

    pub fn text(&self, span: &Range<usize>) -> &'c [u8] {
        &self.context.text[span.clone()]
    }

    pub fn cells(&self, line: &Range<usize>) -> Cells<'c> {
        Cells::new(self.context.text, line, self.separator)
    }

    pub fn filled_cells(
        &self,
        line: &Range<usize>,
    ) -> impl Iterator<Item = &'c [u8]> + Clone + use<'c> {
        let text = self.context.text;
        self.cells(line).filter(|cell| !cell.is_empty()).map(move |cell| &text[cell])
    }

    /// The lines from byte `at` that are rows. `width` tells a row that begins with a wall from
    /// a comment; without it, the first lines of the table do.
    pub fn rows(&self, at: usize, width: Option<usize>) -> impl Iterator<Item = Range<usize>> {
        text::records(self.context.text, at).filter(move |line| self.is_row(line, width))
    }

    /// The rows from byte `at` that have something in a cell.
    pub fn summaries(&self, at: usize, width: Option<usize>) -> impl Iterator<Item = Summary> {
        self.rows(at, width).map(|line| self.summary(line)).filter(|row| row.filled() > 0)
    }

    pub fn summaries_after(&self, row: &Summary) -> impl Iterator<Item = Summary> {
        self.summaries(row.line.end, None)
    }

    pub fn summary_after(&self, row: &Summary) -> Option<Summary> {
        self.summaries_after(row).next()
    }

    pub fn is_row(&self, line: &Range<usize>, width: Option<usize>) -> bool {
        // An empty cell before a `#` makes it a cell too, so a tab is not padding here.
        let text = self.text(line);
        let indent = text.iter().take_while(|&&byte| {
            byte == b' ' || (byte == b'\t' && self.separator != Separator::Tab)
        });
        match &text[indent.count()..] {
            [] => false,
            [b'#', ..] => self.is_walled_row(line, width),
            text => !text::is_fence(text) && !is_caption(text) && !self.is_rule(line),
        }
    }

    /// Whether a line is Markdown's `|---|:--:|`.
    pub fn is_rule(&self, line: &Range<usize>) -> bool {
        let text = self.text(line);
        self.separator == Separator::Bar
            && text.iter().all(|byte| b"|-:+= \t".contains(byte))
            && (text.windows(2).any(|pair| matches!(pair, b"--" | b":-" | b"-:"))
                || (text.contains(&b'-') && !self.context.vocabulary.is_wall(b"-")))
    }

    /// Whether a line that starts with `#` is a full row of rooms, or can only be meant as one.
    fn is_walled_row(&self, line: &Range<usize>, width: Option<usize>) -> bool {
        let row = self.summary(line.clone());
        let width = width.unwrap_or_else(|| self.usual_width());
        let (first, is_full) = (self.text(&row.first), row.filled() == width);
        // Comments begin with `# `, but none with `#,`.
        let has_cells = self.separator != Separator::Space && row.filled() > 1;
        let is_room = |cell: &&[u8]| self.context.vocabulary.kind(cell) == CellKind::Room;
        let mut others = self.filled_cells(line).filter(|cell| !is_room(cell));
        let is_meant_as_row = match row.filled() - row.rooms {
            // `#TODO` and `###` are also how comments begin, so more must show that they are cells.
            _ if is_spreadsheet_error(first) => {
                matches!(first, [.., b'!' | b'?'] | b"#N/A")
                    || (row.words == 0 && (is_full || has_cells))
            }
            0 => is_full || (has_cells && width > 0),
            1 => is_full && row.first_kind == CellKind::Room && others.all(is_mistyped_number),
            _ => false,
        };
        if !is_meant_as_row && first != b"##" && !self.is_heading(line, width) {
            let note = "this line was skipped as a comment, though it looks like a row";
            self.context.note(line.start, note);
        }
        is_meant_as_row
    }

    /// Whether a line that is no row is a wall and then nothing but rooms and empty cells.
    pub fn is_wall_and_rooms(&self, line: &Range<usize>) -> bool {
        let row = self.summary(line.clone());
        self.text(&row.first) == b"#"
            && row.rooms == row.filled()
            && self.cells(line).nth(1).is_some()
    }

    /// Whether a line that is no row could head a grid: it is neither a rule nor a row of
    /// `width` cells that was commented out.
    pub fn is_heading(&self, line: &Range<usize>, width: usize) -> bool {
        let marks = self.text(line).iter().take_while(|byte| b"# ".contains(byte)).count();
        let rest = self.summary(line.start + marks..line.end);
        !self.is_rule(line) && (rest.filled() != width || rest.rooms <= rest.words)
    }

    /// The number of cells in a row. It is taken from the last row sampled, since the first may
    /// be a size line.
    fn usual_width(&self) -> usize {
        *self.usual_width.get_or_init(|| {
            let (walled, plain): (Vec<_>, Vec<_>) = text::records(self.context.text, self.start)
                .map(|line| self.summary(line))
                .filter(|row| row.rooms > row.words)
                .take(SAMPLE_LINES)
                .partition(|row| self.text(&row.first).starts_with(b"#"));
            let widest_walled =
                || walled.iter().filter(|row| row.words == 0).map(Summary::filled).max();
            plain.last().map(Summary::filled).or_else(widest_walled).unwrap_or(0)
        })
    }

    pub fn summary(&self, line: Range<usize>) -> Summary {
        let mut row = Summary {
            line,
            first: 0..0,
            first_kind: CellKind::Empty,
            columns: 0..0,
            rooms: 0,
            broken: 0,
            words: 0,
        };
        for (column, cell) in self.cells(&row.line).enumerate() {
            let kind = self.context.vocabulary.kind(self.text(&cell));
            match kind {
                CellKind::Empty => continue,
                CellKind::Room => row.rooms += 1,
                CellKind::Broken => row.broken += 1,
                CellKind::Word => row.words += 1,
            }
            if row.first_kind == CellKind::Empty {
                (row.first, row.first_kind, row.columns.start) = (cell, kind, column);
            }
            row.columns.end = column + 1;
        }
        row
    }
}

/// Whether a line is what MATLAB or Julia prints above a matrix: `A =`, `3×4 Matrix{Int64}:`.
fn is_caption(line: &[u8]) -> bool {
    let is_name = |name: &[u8]| {
        name.first().is_some_and(u8::is_ascii_alphabetic)
            && name.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
    };
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    line.trim_ascii_end().strip_suffix(b" =").is_some_and(is_name)
        || (digits > 0
            && line[digits..].starts_with("\u{d7}".as_bytes())
            && line.iter().any(u8::is_ascii_alphabetic))
}
