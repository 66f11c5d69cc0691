//! ESRI's ASCII grids: lines of a key and a value, then the rooms, which may wrap anywhere.

use super::body::{Body, Layout};
use super::lines::TextTable;
use crate::context::Context;
use crate::error::Fault;
use crate::shape::Shape;
use crate::words::counted;
use crate::{Level, Note, Options, number, text};

/// Those that say where the grid lies, which changes no room.
const PLACING_KEYS: [&str; 7] =
    ["xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy"];

/// Reads the grid, or gives `None` if the text does not begin with its size.
pub(crate) fn read(context: &Context) -> Result<Option<Level<'static>>, Fault> {
    let (mut rows, mut cols, mut no_data, mut start) = (None, None, None, 0);
    let head = &context.text[..context.text.len().min(4096)];
    for line in text::lines(head, 0) {
        let words = String::from_utf8_lossy(&head[line.clone()]).to_ascii_lowercase();
        match words.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["nrows", count] => rows = number::positive(count.as_bytes()).zip(Some(line.clone())),
            ["ncols", count] => cols = number::positive(count.as_bytes()),
            ["nodata_value", value] => no_data = Some((value.to_owned(), line.start)),
            [key, _] if PLACING_KEYS.contains(&key) => {}
            _ => break,
        }
        start = text::after_line(context.text, line.end);
    }
    let (Some((rows, rows_line)), Some(cols)) = (rows, cols) else { return Ok(None) };

    let mut options = Options::clone(context.options);
    options.walls.extend(no_data.clone().map(|(value, _)| value));
    let inner = Context::new(context.text, &options, context.mode);
    let table = TextTable::spaced(&inner, start);
    let mut body = Body::new(&table, Shape::declared(cols), Layout::bare(start));
    let lines = || table.rows(start, Some(cols));
    if lines().next().is_some_and(|line| table.cells(&line).count() == cols) {
        body.read_rows(usize::MAX, true)?;
    } else {
        body.read_wrapped(lines().flat_map(|line| table.cells(&line)))?;
    }
    let shape = &body.builder.shape;
    if (shape.rows(), shape.filled()) != (rows, 0) {
        let held = counted(shape.rows() * cols + shape.filled(), "room");
        let message = format!("the ESRI header claims {rows} x {cols} rooms, but {held} follow");
        return Err(
            Fault::new(rows_line, message).help("the file may be cut short; export it again")
        );
    }
    let level = body.builder.into_level()?;
    context.take_notes(&inner);
    if let Some((value, at)) = no_data.filter(|_| level.walls.is_some()) {
        context.add_note(at, Note::new("rooms that hold the NODATA value {} are walls", &[&value]));
    }
    Ok(Some(level))
}
