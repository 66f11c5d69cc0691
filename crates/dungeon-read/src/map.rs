//! Maps drawn in characters, a line a row.

use std::ops::Range;

use crate::Phrase::Name;
use crate::builder::Builder;
use crate::context::Context;
use crate::error::Fault;
use crate::legend::EMOJI_SELECTOR;
use crate::notation::Notation;
use crate::shape::Shape;
use crate::{Level, Setting, number, text};

/// Lines enough to tell a drawing from a table.
const SAMPLE_LINES: usize = 200;
const SAMPLE_WORDS: usize = 10_000;

/// Whether the text is a map of characters, rather than a table of tile numbers or names.
pub(crate) fn is_characters(context: &Context) -> bool {
    let Some(legend) = context.vocabulary.legend else { return false };
    if context.sheet.is_some() {
        return false;
    }
    let lines: Vec<&[u8]> = text::lines(context.text, 0)
        .map(|line| context.text[line].trim_ascii())
        .filter(|line| !line.is_empty() && !text::is_fence(line))
        .take(SAMPLE_LINES)
        .collect();
    let most_have =
        |mark: u8| 2 * lines.iter().filter(|line| line.contains(&mark)).count() > lines.len();
    if b",;\t|".iter().any(|&mark| !legend.defines(mark) && most_have(mark)) {
        return false;
    }

    // Between tile numbers a space is a separator; anywhere else it is floor.
    let tiles_in = |line: &[u8]| {
        let mut tiles = line.split(|&byte| byte == b' ').filter(|tile| !tile.is_empty());
        let is_tile = |tile| number::any(tile).is_some() || context.vocabulary.is_wall(tile);
        tiles.try_fold(0, |count, tile| is_tile(tile).then_some(count + 1))
    };
    let has_digits = lines.iter().any(|line| line.iter().any(u8::is_ascii_digit));
    let spaced_numbers = has_digits && lines.iter().all(|line| tiles_in(line) >= Some(2));
    let words = lines.iter().flat_map(|line| line.split(|&byte| byte == b' '));
    let long_names = words.take(SAMPLE_WORDS).any(|word| legend.has_long_symbol(word));
    !(spaced_numbers || long_names)
}

pub(crate) fn read(context: &Context) -> Result<Level<'static>, Fault> {
    let line_text = |line: &Range<usize>| &context.text[line.clone()];
    let lines = text::lines(context.text, 0)
        .filter(|line| !text::is_fence(line_text(line)))
        .skip(usize::from(context.options.header == Some(true)));
    let is_drawn = |line: &Range<usize>| !line_text(line).trim_ascii().is_empty();
    let width = |line: &Range<usize>| characters(context.text, line.clone()).count();

    // A blank line above or below the drawing can be floor only if it is as wide.
    let full_width = lines.clone().find(is_drawn).map(|line| width(&line));
    let mut rows = lines.clone().filter(|line| is_drawn(line) || Some(width(line)) == full_width);
    let first = rows.next().unwrap_or_default();
    let last = rows.last().unwrap_or(first.clone());
    let names_space = context.vocabulary.legend.is_some_and(|legend| legend.names_space);
    if let Some(blank) = [&first, &last].into_iter().find(|line| !names_space && !is_drawn(line)) {
        return Err(Fault::new(blank.clone(), "these spaces could be a row of floor, or no rooms")
            .advise(
                "remove them, or put space=0 in {} if they are floor",
                [Name(Setting::Legend)],
            ));
    }

    let mut builder = Builder::new(context, Shape::rectangle(), Notation::POINT);
    for line in lines.filter(|line| line.start >= first.start && line.end <= last.end) {
        push_row(&mut builder, context.text, line)?;
    }
    builder.into_level()
}

/// Adds the characters in `row` as a row.
fn push_row(builder: &mut Builder, text: &[u8], row: Range<usize>) -> Result<(), Fault> {
    for span in characters(text, row.clone()) {
        builder.push(&text[span.clone()], span)?;
    }
    builder.shape.end_row(row.end)
}

/// Where each character is.
pub(crate) fn characters(text: &[u8], range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let characters = str::from_utf8(&text[range.clone()]).unwrap_or_default().char_indices();
    characters
        .filter(|&(_, c)| c != EMOJI_SELECTOR)
        .map(move |(at, c)| range.start + at..range.start + at + c.len_utf8())
}
