//! Anything in brackets: JSON, the literals of programming languages, and what NumPy prints.

mod arguments;
mod find_grid;
mod lexer;
mod rows;

pub use arguments::Argument;
pub(crate) use arguments::{read_arguments, read_value};

use crate::builder::Builder;
use crate::context::Context;
use crate::error::Fault;
use crate::notation::Notation;
use crate::shape::Shape;
use crate::{number, text};

/// Reads the one grid in brackets that the text holds, or gives `None` if it is of another form.
pub(crate) fn read<'c>(
    context: &'c Context<'c>,
    shape: Shape,
) -> Result<Option<Builder<'c>>, Fault> {
    if context.sheet.is_some() || draws_with_brackets(context) || is_from_r(context) {
        return Ok(None);
    }
    let Some(mut grid_start) = find_grid::find_grid(context)? else { return Ok(None) };
    let mut builder = Builder::new(context, shape, Notation::POINT);
    rows::read(&mut grid_start, &mut builder)?;
    builder.shape.end()?;
    grid_start.check_declared_size(&builder.shape)?;
    grid_start.check_rest(context)?;
    Ok(Some(builder))
}

/// Whether the legend makes symbols of brackets, and the text is not JSON all the same.
fn draws_with_brackets(context: &Context) -> bool {
    let Some(legend) = context.vocabulary.legend else { return false };
    let mut marks = context.text.iter().skip_while(|byte| b"[{ \t\r\n".contains(byte));
    b"[{(".iter().any(|&bracket| legend.defines(bracket)) && marks.next() != Some(&b'"')
}

/// Whether the brackets are R's labels: `[,1]` above the first column, or `[1,]` before a room.
fn is_from_r(context: &Context) -> bool {
    let head = &context.text[..context.text.len().min(1024)];
    text::lines(head, 0).any(|line| {
        let mut words = head[line].split(|&byte| byte == b' ').filter(|word| !word.is_empty());
        match words.next() {
            Some(b"[1,]") => words.next().and_then(number::any).is_some(),
            first => first == Some(b"[,1]"),
        }
    })
}
