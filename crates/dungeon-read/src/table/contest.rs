//! Contest layouts: a `ROWS COLS` line before a grid, and a count of grids before that.

use std::ops::Range;

use super::body::{Body, Layout};
use super::cells::{Cells, Separator};
use super::lines::{Summary, TextTable};
use super::titles::Top;
use crate::Phrase::SetHeader;
use crate::error::Fault;
use crate::shape::Shape;
use crate::words::counted;
use crate::{Advice, Level, Note, Options, memory, number, text};

const CUT_SHORT: &str = "the input may be cut short; otherwise correct this line";

/// What a size line says.
struct Size {
    rows: usize,
    cols: usize,
    span: Range<usize>,
    /// Whether more follows on the same line.
    shares_line: bool,
}

impl Size {
    fn parse(table: &TextTable, line: &Range<usize>) -> Option<Self> {
        [table.separator, Separator::Space].into_iter().find_map(|separator| {
            let mut cells = Cells::new(table.context.text, line, separator);
            let (rows, cols) = (cells.next()?, cells.next()?);
            let shares_line = cells.next().is_some();
            let size = Self {
                rows: number::positive(table.text(&rows))?,
                cols: number::positive(table.text(&cols))?,
                span: rows.start..cols.end,
                shares_line,
            };
            (!shares_line || table.separator == Separator::Space).then_some(size)
        })
    }

    fn rooms(&self) -> usize {
        self.rows.saturating_mul(self.cols)
    }
}

/// Reads the grids, or gives `None` if the first line is neither their count nor a size.
pub(super) fn read(table: &TextTable, top: &Top) -> Result<Option<Vec<Level<'static>>>, Fault> {
    let first = &top.first;
    let Options { header, index, .. } = *table.context.options;
    if header == Some(false) || index == Some(true) || table.context.sheet.is_some() {
        return Ok(None);
    }
    let count = number::positive(table.text(&first.line).trim_ascii());
    let is_count = |_: &usize| {
        table.rows(first.line.end, None).next().is_some_and(|line| {
            Size::parse(table, &line).is_some_and(|size| fits_line(table, &size, &line))
        })
    };
    let (count, mut at) = match (count.filter(is_count), Size::parse(table, &first.line)) {
        (Some(count), _) => (count, first.line.end),
        (None, Some(size)) if is_size_line(table, top, &size)? => (1, first.line.start),
        _ => return Ok(None),
    };

    let mut levels = Vec::new();
    while levels.len() < count {
        let Some(line) = table.rows(at, Some(0)).next() else {
            let message =
                format!("this line claims {count} grids, but the input holds {}", levels.len());
            return Err(Fault::new(first.first.clone(), message).help(CUT_SHORT));
        };
        let Some(size) = Size::parse(table, &line).filter(|size| fits_line(table, size, &line))
        else {
            return Err(Fault::new(
                line,
                format!("expected the size of grid {}, as ROWS COLS", levels.len() + 1),
            )
            .help("check the size of the grid before it"));
        };
        let (level, end) = read_grid(table, &size, &line, levels.len() + 1 == count)?;
        memory::push(&mut levels, level)?;
        at = end;
    }
    match table.summaries(at, levels.last().map(|level| level.grid.cols())).next() {
        Some(extra) => {
            Err(Fault::new(extra.line, "the input holds more rows than its first lines say")
                .label("one row too many")
                .help("correct the size, or the count of grids"))
        }
        None => Ok(Some(levels)),
    }
}

/// Whether the size has its line to itself, or shares it with exactly its rooms.
fn fits_line(table: &TextTable, size: &Size, line: &Range<usize>) -> bool {
    !size.shares_line || table.cells(line).count() - 2 == size.rooms()
}

/// Whether the first line, which begins with two positive numbers, is a size rather than rooms.
fn is_size_line(table: &TextTable, top: &Top, size: &Size) -> Result<bool, Fault> {
    let context = table.context;
    let is_header = context.options.header == Some(true);
    let mut below = table.summaries(top.first.line.end, Some(size.cols));
    let width = below.next().as_ref().map(Summary::filled);
    let ambiguous = || {
        let message = format!(
            "this could be the size of a {} x {} grid, or its first rooms",
            size.rows, size.cols
        );
        Err(Fault::ambiguous(size.span.clone(), message).advise(
            "{} if it is the size, or {} if it is rooms",
            [SetHeader(true), SetHeader(false)],
        ))
    };

    if size.shares_line {
        let fits = width.is_none() && fits_line(table, size, &top.first.line);
        return if fits && !is_header && size.rows.min(size.cols) > 1 {
            ambiguous()
        } else {
            Ok(fits && is_header)
        };
    }
    // `1,2` may be column labels, and above a single row it is skipped either way.
    if is_header && width == Some(2) && (size.rows, size.cols) == (1, 2) {
        return Ok(false);
    }
    let fits_width = width == Some(size.cols) || width == Some(size.rooms());
    if width != Some(2) {
        // Between spaces, a short first line is a size even when it is a wrong one.
        return Ok(
            fits_width || (width > Some(2) && (is_header || table.separator == Separator::Space))
        );
    }
    // Under a title, `--header yes` may mean that title and not this line.
    if top.labels().is_some() || !fits_width || (is_header && top.titles.is_empty()) {
        return Ok(fits_width && is_header && top.labels().is_none());
    }
    let rows = 1 + table.rows(top.first.line.end, Some(2)).skip(1).count();
    let fits = size.rooms() == 2 * rows && (size.cols == 2 || rows == 1);
    // Nobody writes a size above a single row of a CSV file, and `1,2` above `3,4` is common.
    let fits = fits && (table.separator == Separator::Space || rows > 1);
    if is_header {
        return Ok(fits);
    }
    if fits {
        return ambiguous();
    }
    if table.separator == Separator::Space {
        let advice = Advice::new("if it is the size, {}", [SetHeader(true)]);
        context
            .add_note(size.span.start, Note::new("this line was read as rooms", &[]).help(advice));
    }
    Ok(false)
}

/// Reads the grid whose size is on `line`, and says where it ends.
fn read_grid(
    table: &TextTable,
    size: &Size,
    line: &Range<usize>,
    is_last: bool,
) -> Result<(Level<'static>, usize), Fault> {
    let start = text::after_line(table.context.text, line.end);
    let mut body = Body::new(table, Shape::declared(size.cols), Layout::bare(start));
    let one_line = if size.shares_line {
        Some((line.clone(), 2))
    } else {
        let next = table.rows(start, Some(size.cols)).next();
        next.filter(|line| size.rows > 1 && table.cells(line).count() == size.rooms())
            .map(|line| (line, 0))
    };
    if let Some((line, skipped)) = one_line {
        body.read_wrapped(table.cells(&line).skip(skipped))?;
        body.at = line.end;
    } else {
        body.read_rows(size.rows, is_last)?;
    }
    let rows = body.builder.shape.rows();
    if rows < size.rows {
        let message =
            format!("this line claims {}, but the input holds {rows}", counted(size.rows, "row"));
        return Err(Fault::new(size.span.clone(), message).help(CUT_SHORT));
    }
    Ok((body.builder.into_level()?, body.at))
}
