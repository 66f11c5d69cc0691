//! Grids written a row a line: CSV, TSV, spaces, Markdown, sheets and contest layouts.

mod body;
mod cells;
mod contest;
pub(crate) mod esri;
mod header;
mod heuristics;
mod index;
mod lines;
mod separator;
mod titles;

use body::{Body, Layout};
use lines::TextTable;

use crate::Phrase::Name;
use crate::builder::Builder;
use crate::context::Context;
use crate::error::Fault;
use crate::shape::Shape;
use crate::{Advice, Level, Setting, number, text};

pub(crate) fn read(context: &Context) -> Result<Vec<Level<'static>>, Fault> {
    let table = TextTable::new(context)?;
    let example = Advice::new(
        "give rows of whole numbers, as in [[1,-3],[0,-2]], or a map with {}",
        [Name(Setting::Legend)],
    );
    let top = titles::skip(&table, example)?;
    if let Some(levels) = contest::read(&table, &top)? {
        return Ok(levels);
    }
    let header = header::find(&table, &top)?;
    let layout = Layout::under(&header, index::find(&table, &header)?);
    let mut body = Body::new(&table, Shape::rectangle(), layout);
    body.read_rows(usize::MAX, true)?;
    Ok(vec![body.builder.into_level()?])
}

/// Reads a triangle, after the count of its rows if there is one.
pub(crate) fn read_triangle<'c>(context: &'c Context<'c>) -> Result<Builder<'c>, Fault> {
    let table = TextTable::new(context)?;
    let top = titles::skip(&table, "give rows of whole numbers, as in [[2],[3,4]]".into())?;
    let first = top.first;
    let header = context.options.header;
    let is_count = header != Some(false)
        && first.filled() == 1
        && table.summary_after(&first).is_some_and(|second| second.filled() == 1);
    let count = number::positive(&context.text[first.first.clone()]).filter(|_| is_count);
    let is_skipped =
        count.is_some() || (header == Some(true) && top.titles.is_empty() && first.filled() > 1);
    let start =
        if is_skipped { text::after_line(context.text, first.line.end) } else { first.line.start };

    let mut builder = Builder::new(context, Shape::triangle(), table.separator.notation());
    // No row of a triangle begins with a wall, so no width makes a `#` line a row.
    for line in table.rows(start, Some(0)).filter(|line| table.filled_cells(line).next().is_some())
    {
        let mut gap = None;
        for cell in table.cells(&line).skip_while(|cell| cell.is_empty()) {
            if cell.is_empty() {
                gap.get_or_insert(cell);
            } else {
                let cell = gap.take().unwrap_or(cell);
                builder.push(&context.text[cell.clone()], cell)?;
            }
        }
        builder.shape.end_row(line.end)?;
    }
    let rows = builder.shape.rows();
    match count {
        Some(count) if count != rows => Err(Fault::new(
            first.first,
            format!("this line claims {count} rows, but the triangle has {rows}"),
        )
        .help("correct the count, or leave it out")),
        _ => Ok(builder),
    }
}
