//! The lines of text above a grid.

use std::ops::Range;

use super::cells::Separator;
use super::lines::{Summary, TextTable};
use crate::error::Fault;
use crate::text;
use crate::vocabulary::CellKind;
use crate::words::counted;
use crate::{Advice, ReadError};

/// The most lines of text above a table, its column labels included.
pub(super) const MAX_TITLES: usize = 1000;

/// The lines of a table down to its first row.
pub(super) struct Top {
    /// Titles, and perhaps column labels.
    pub titles: Vec<Summary>,
    /// The first line that holds rooms, or may.
    pub first: Summary,
}

impl Top {
    /// The line of words with a label for each column of `first`, or for each but its first ones.
    pub fn labels(&self) -> Option<&Summary> {
        let columns = &self.first.columns;
        self.titles.iter().rfind(|title| {
            title.words == title.filled()
                && title.columns.end == columns.end
                && ((title.columns.start <= columns.start + 1 && title.words + 1 >= columns.len())
                    || (title.words > 1 && title.words == title.columns.len()))
        })
    }

    /// The line of words that starts where `first` does, but is one cell shorter.
    pub fn short_labels(&self) -> Option<&Summary> {
        let columns = &self.first.columns;
        self.titles.iter().rfind(|title| {
            title.words == title.columns.len() && title.columns == (columns.start..columns.end - 1)
        })
    }

    /// Whether `first` is under a title, or under labels in a comment, as NumPy writes them.
    pub fn has_text_above(&self, table: &TextTable) -> bool {
        let is_labels = |line: Range<usize>| {
            table.text(&line).starts_with(b"#") && {
                let labels = table.summary(line.start + 1..line.end);
                labels.words > 1
                    && labels.words == labels.filled()
                    && labels.words == self.first.filled()
            }
        };
        let above = text::lines(table.context.text, table.start)
            .take_while(|line| line.start < self.first.line.start);
        !self.titles.is_empty() || above.last().is_some_and(is_labels)
    }
}

/// `example` is the help for an input that has no numbers.
pub(super) fn skip(table: &TextTable, example: Advice) -> Result<Top, Fault> {
    let mut titles: Vec<Summary> = Vec::new();
    for row in table.summaries(table.start, None).take(MAX_TITLES + 1) {
        let is_last = !row.could_be_title();
        titles.push(row);
        if is_last {
            break;
        }
    }
    // Rows of one label and one room look like titles, but not like sentences.
    let is_endless = titles
        .get(MAX_TITLES)
        .is_some_and(|last| last.could_be_title() && (last.words, last.filled()) != (1, 2));
    if is_endless {
        let message = format!("the text here passes the limit of {}", counted(MAX_TITLES, "line"));
        return Err(Fault::new(titles[MAX_TITLES].line.clone(), message)
            .help("remove the text above the grid, or begin its lines with `## `"));
    }
    if let Some(at) = (0..titles.len()).find(|&at| !is_title(table, &titles[at], &titles[at + 1..]))
    {
        let first = titles[at].clone();
        titles.truncate(at);
        if let Some(title) = titles.iter().find(|title| title.has_numbers()) {
            let note = "this line was skipped as a title, with any others above the rooms";
            table.context.note(title.line.start, note);
        }
        return Ok(Top { titles, first });
    }
    Err(match titles.first() {
        Some(row) => Fault::new(row.first.clone(), "the input has no row of numbers")
            .label("not a number")
            .help(example),
        None => {
            let first = table.context.text[table.start..].trim_ascii_start();
            let message = if first.starts_with(b"#") {
                "the input has nothing but `#` comments"
            } else {
                "the input has no rooms"
            };
            ReadError::new(message).help(example).into()
        }
    })
}

/// Whether a line is all words or, like `Level 3` or `Seed,42`, unlike the rows `below`.
fn is_title(table: &TextTable, row: &Summary, below: &[Summary]) -> bool {
    let Some(rooms) = below.last().filter(|_| row.has_numbers()) else { return !row.has_numbers() };
    let labels_follow = || below.iter().any(|line| !line.has_numbers());
    let is_sentence = table.separator == Separator::Space && row.words > 1;
    rooms.rooms > rooms.words
        // Among labelled rows, it is more likely one of them with rooms missing.
        && (rooms.first_kind != CellKind::Word || labels_follow())
        // A word of one or two letters is as likely a mistyped room.
        && row.first.len() > 2
        && (row.columns.end != rooms.columns.end || is_sentence)
}

impl Summary {
    fn has_numbers(&self) -> bool {
        self.words < self.filled()
    }

    fn could_be_title(&self) -> bool {
        self.first_kind == CellKind::Word && self.words >= self.rooms + self.broken
    }
}
