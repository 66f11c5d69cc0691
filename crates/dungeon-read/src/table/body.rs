//! The rows of rooms within a table's frame.

use std::ops::Range;

use super::cells::Separator;
use super::header::Header;
use super::index::{RowLabels, check_label};
use super::lines::TextTable;
use crate::Phrase::{SetHeader, SetIndex};
use crate::builder::Builder;
use crate::error::{Fault, quoted};
use crate::shape::Shape;
use crate::simd_rows::Syntax;
use crate::vocabulary::{CellKind, not_a_room};
use crate::words::counted;
use crate::{Advice, text};

const IF_COMMENT: &str = "if this line is a comment, begin it with `## `";

/// Where the rooms of a table lie.
pub(super) struct Layout {
    /// The line of column labels. Without any, it is empty and where the rows start.
    labels: Range<usize>,
    /// Where the first row of rooms starts.
    start: usize,
    /// The empty columns on the left.
    margin: usize,
    row_labels: RowLabels,
    /// One more way out, should the first row prove to be no rooms.
    first_row_advice: Option<Advice>,
}

impl Layout {
    /// Nothing but rooms, from byte `start`.
    pub fn bare(start: usize) -> Self {
        let row_labels = RowLabels::NONE;
        Self { labels: start..start, start, margin: 0, row_labels, first_row_advice: None }
    }

    pub fn under(Header { labels, first }: &Header, row_labels: RowLabels) -> Self {
        let bare = Self { margin: first.columns.start, row_labels, ..Self::bare(first.line.start) };
        match labels {
            Some(labels) => {
                let is_odd = row_labels == RowLabels::NONE && first.first_kind != CellKind::Room;
                Self {
                    labels: labels.line.clone(),
                    first_row_advice: is_odd.then(if_index),
                    ..bare
                }
            }
            None => Self { first_row_advice: first.is_mostly_not_rooms().then(if_labels), ..bare },
        }
    }
}

/// The first line of each kind that was skipped since the last row.
#[derive(Default)]
struct Skipped {
    blank: Option<Range<usize>>,
    /// The first cell of a line of bare separators.
    empty_cells: Option<Range<usize>>,
    /// A `# 1 2` of the wrong width, which is a comment above or below the grid but not within it.
    wrong_width: Option<Range<usize>>,
    heading: Option<Range<usize>>,
}

pub(super) struct Body<'a, 'c> {
    table: &'a TextTable<'c>,
    layout: Layout,
    pub builder: Builder<'c>,
    /// Where the next line starts.
    pub at: usize,
}

impl<'a, 'c> Body<'a, 'c> {
    pub fn new(table: &'a TextTable<'c>, shape: Shape, layout: Layout) -> Self {
        let builder = Builder::new(table.context, shape, table.separator.notation());
        Self { table, at: layout.start, layout, builder }
    }

    /// Reads until there are `max_rows` rows or the text ends. The vector reader first counts all the
    /// lines that are left, so only the last grid of a text should `read_ahead`.
    pub fn read_rows(&mut self, max_rows: usize, read_ahead: bool) -> Result<(), Fault> {
        let table = self.table;
        let mut skipped = Skipped::default();
        while self.builder.shape.rows() < max_rows
            && let Some(line) = text::records(table.context.text, self.at).next()
        {
            self.at = text::after_line(table.context.text, line.end);
            let cols = self.builder.shape.cols();
            if !table.is_row(&line, cols) {
                if table.text(&line).trim_ascii().is_empty() {
                    skipped.blank.get_or_insert(line);
                } else if table.is_wall_and_rooms(&line) {
                    skipped.wrong_width.get_or_insert(line);
                } else if table
                    .is_heading(&line, cols.unwrap_or(0) + self.layout.row_labels.count())
                {
                    skipped.heading.get_or_insert(line);
                }
                continue;
            }
            if table.cells(&line).all(|cell| self.is_empty(&cell)) {
                skipped.empty_cells =
                    skipped.empty_cells.or(table.cells(&line).nth(self.layout.margin));
                continue;
            }
            let (above, is_first) = (std::mem::take(&mut skipped), self.builder.shape.rows() == 0);
            if !is_first {
                self.check_skipped(above, &line, max_rows != usize::MAX)?;
            }
            if let Some(end) = self.builder.take_run(line.start, max_rows)? {
                self.at = end;
                continue;
            }
            self.read_row(&line)
                .map_err(|fault| self.with_other_readings(fault, &line, is_first))?;
            if is_first
                && read_ahead
                && self.layout.margin == 0
                && let RowLabels::Columns(labels @ (0 | 1)) = self.layout.row_labels
            {
                let separator = Some(table.separator).filter(|&it| it != Separator::Space);
                let separator = separator.map(|it| it as u8);
                let syntax = Syntax::Lines { separator, numbered: labels == 1 };
                self.builder.read_ahead(self.at, syntax, max_rows - 1);
            }
        }
        Ok(())
    }

    /// Refuses to go on to `line` if what lies before it may have ended the grid, or was a row.
    fn check_skipped(
        &self,
        skipped: Skipped,
        line: &Range<usize>,
        is_size_known: bool,
    ) -> Result<(), Fault> {
        let (table, context) = (self.table, self.table.context);
        if let Some(line) = skipped.wrong_width {
            return Err(self.not_a_full_row(line));
        }
        if let Some(cell) = skipped.empty_cells {
            let is_title = table.summary(line.clone()).rooms == 0;
            return Err(if is_title {
                Fault::second_grid(line.clone())
            } else {
                not_a_room(b"", cell, None)
            });
        }
        if is_size_known {
            return Ok(());
        }
        let above = || context.text[table.start..self.layout.labels.start].trim_ascii();
        if let Some(heading) =
            skipped.heading.filter(|_| skipped.blank.is_some() || !above().is_empty())
        {
            return Err(Fault::second_grid(heading));
        }
        if table.text(line) == table.text(&self.layout.labels) {
            return Err(Fault::second_grid(line.clone()));
        }
        let Some(blank) = skipped.blank else { return Ok(()) };
        // Such a row has no separator to show that it is one.
        let could_be_walls = context.sheet.is_some() || self.builder.shape.cols() == Some(1);
        if could_be_walls && context.vocabulary.is_wall(b"") {
            return Err(Fault::new(blank, "this empty row could be walls, or no row at all")
                .help("write # in its cells, or remove it"));
        }
        context.note(blank.start, "this is empty; the rows above and below were read as one grid");
        Ok(())
    }

    /// Adds what else a `line` that failed as a row may have been.
    fn with_other_readings(&self, fault: Fault, line: &Range<usize>, is_first: bool) -> Fault {
        let row = self.table.summary(line.clone());
        match &self.layout.first_row_advice {
            _ if self.table.text(&row.first).starts_with(b"#") => fault.help(IF_COMMENT),
            Some(help) if is_first => fault.help(help.clone()),
            _ if !is_first && row.first_kind == CellKind::Word && row.words >= row.rooms => {
                fault.help("if a second grid begins here, give each a file of its own")
            }
            _ => fault,
        }
    }

    /// Reads rooms into rows of the declared width, wherever their lines end.
    pub fn read_wrapped(&mut self, cells: impl Iterator<Item = Range<usize>>) -> Result<(), Fault> {
        for cell in cells {
            self.builder.push(self.table.text(&cell), cell.clone())?;
            if Some(self.builder.shape.filled()) == self.builder.shape.cols() {
                self.builder.shape.end_row(cell.end)?;
            }
        }
        Ok(())
    }

    fn not_a_full_row(&self, line: Range<usize>) -> Fault {
        let message = format!(
            "this row has {}, but the rows around it have {}",
            counted(self.table.filled_cells(&line).count(), "room"),
            self.builder.shape.cols().unwrap_or(0)
        );
        Fault::new(line, message).label("a row that starts with a wall").help(IF_COMMENT)
    }

    fn is_empty(&self, cell: &Range<usize>) -> bool {
        cell.is_empty() && !self.table.context.vocabulary.is_wall(b"")
    }

    fn read_row(&mut self, line: &Range<usize>) -> Result<(), Fault> {
        let table = self.table;
        let mut cells = table.cells(line);
        if let Some(column) =
            cells.by_ref().take(self.layout.margin).position(|cell| !cell.is_empty())
        {
            // This row has a room in what was taken for the margin, so the first row lacks one.
            let first =
                text::records(table.context.text, self.layout.start).next().unwrap_or_default();
            let hole = table.cells(&first).nth(column).unwrap_or(first);
            return Err(not_a_room(b"", hole, None).help(if_labels()));
        }
        for label in cells.by_ref().take(self.layout.row_labels.count()) {
            self.check_row_label(label)?;
        }
        // Empty cells are allowed only after the last room of a full row.
        let mut gap = None;
        for cell in cells {
            if self.is_empty(&cell) {
                gap.get_or_insert(cell);
            } else if let Some(hole) = gap {
                return Err(not_a_room(b"", hole, None));
            } else {
                self.builder.push(table.text(&cell), cell)?;
            }
        }
        let shape = &mut self.builder.shape;
        match gap {
            Some(hole) if shape.cols() > Some(shape.filled()) => Err(not_a_room(b"", hole, None)),
            _ => shape.end_row(line.end),
        }
    }

    fn check_row_label(&self, label: Range<usize>) -> Result<(), Fault> {
        let text = self.table.text(&label);
        if self.layout.row_labels == RowLabels::Words
            && self.table.context.vocabulary.kind(text) == CellKind::Room
        {
            return Err(Fault::new(
                label,
                format!(
                    "this row starts with {}, but the rows above start with a word",
                    quoted(text)
                ),
            )
            .help("give every row a label, or none")
            .advise("if the first line is column labels, {}", [SetHeader(true)]));
        }
        check_label(self.table, &label)
    }
}

fn if_labels() -> Advice {
    Advice::new("if this line is column labels, {}", [SetHeader(true)])
}

fn if_index() -> Advice {
    Advice::new("if the first column is row labels, {}", [SetIndex(true)])
}
