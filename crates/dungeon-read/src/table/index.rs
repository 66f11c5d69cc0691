//! Tells row labels from the first column of rooms, and refuses where both readings fit.

use std::ops::Range;

use super::header::Header;
use super::heuristics::{
    column, could_be_labels, counts_from_start, has_corner, has_loss, is_aligned, is_consecutive,
    is_evenly_spaced, is_quoted_alone, is_regular_unlike, is_shuffled_count, names_index, values,
};
use super::lines::{Summary, TextTable};
use crate::Phrase::{Name, SetIndex};
use crate::error::{Fault, quoted};
use crate::vocabulary::CellKind;
use crate::{Setting, number};

/// What people call a column of row labels, whatever it holds.
const INDEX_NAMES: [&str; 7] =
    ["index", "idx", "id", "row/col", "row\\col", "unnamed: 0", "level_0"];
/// What they call one that counts the rows, and other columns too.
const COUNTER_NAMES: [&str; 4] = ["row", "rows", "no", "no."];
const SUMMARY_NAMES: [&str; 10] =
    ["total", "totals", "subtotal", "sum", "mean", "average", "avg", "all", "(all)", "overall"];

/// What stands before the rooms of each row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowLabels {
    /// One column that is known only by being words, so every row must have one.
    Words,
    /// This many columns, which may hold anything.
    Columns(usize),
}

impl RowLabels {
    pub const NONE: Self = Self::Columns(0);

    pub fn count(self) -> usize {
        match self {
            Self::Words => 1,
            Self::Columns(count) => count,
        }
    }
}

/// The row labels. `--index` applies to the first ambiguous column, or else to the very first.
pub(super) fn find(table: &TextTable, header: &Header) -> Result<RowLabels, Fault> {
    let columns = Columns { table, header };
    let known = columns.known_labels();
    let next = known.count();
    let labels = match (table.context.options.index, columns.is_ambiguous(next)) {
        (None, false) | (Some(false), true) => known,
        (Some(is_labels), false) => RowLabels::Columns(is_labels.into()),
        // `--index` speaks of one column, so two ambiguous ones are an error, unless only its
        // heading makes the second look like labels.
        (_, true)
            if columns.is_ambiguous(next + 1)
                && (header.labels.is_none() || columns.is_numbered(next + 1)) =>
        {
            let message = "this column and the next could be row labels or rooms";
            return Err(Fault::ambiguous(columns.first_cell(next), message).advise(
                "remove the columns of labels from the input, or {} if both are rooms",
                [SetIndex(false)],
            ));
        }
        (None, true) => {
            let message =
                format!("the {} column could be row labels or rooms", ["first", "second"][next]);
            return Err(Fault::ambiguous(columns.first_cell(next), message).advise(
                "{} if it is labels, or {} if it is rooms",
                [SetIndex(true), SetIndex(false)],
            ));
        }
        (Some(true), true) => {
            if next > 0 {
                table.context.note(header.first.line.start, "two columns were read as row labels");
            }
            RowLabels::Columns(next + 1)
        }
    };
    columns.check_rooms_from(labels.count())?;
    Ok(labels)
}

/// Refuses a row or column of totals, which is no part of a dungeon.
pub(super) fn check_label(table: &TextTable, label: &Range<usize>) -> Result<(), Fault> {
    let last_word = table.text(label).rsplit(|&byte| byte == b' ').next().unwrap_or_default();
    if is_one_of(table.text(label), &SUMMARY_NAMES) || is_one_of(last_word, &["total", "totals"]) {
        let message =
            format!("{} looks like a summary of the rooms, not rooms", quoted(table.text(label)));
        return Err(Fault::new(label.clone(), message)
            .help("remove these cells, or give them another label"));
    }
    Ok(())
}

/// The columns of a table, counted from the first that is not empty.
struct Columns<'a, 'c> {
    table: &'a TextTable<'c>,
    header: &'a Header,
}

impl<'c> Columns<'_, 'c> {
    fn cells(&self, at: usize) -> impl Iterator<Item = &'c [u8]> {
        column(self.table, &self.header.first, at)
    }

    /// The labels from that of column `at` on. The last belongs to the last column.
    fn headings(&self, at: usize) -> impl Iterator<Item = Range<usize>> {
        let Header { labels, first } = self.header;
        labels.iter().flat_map(move |labels| {
            let skipped = (labels.columns.end + at).checked_sub(first.columns.len());
            self.table.cells(&labels.line).skip(skipped.unwrap_or(usize::MAX))
        })
    }

    fn heading(&self, at: usize) -> Option<&'c [u8]> {
        self.headings(at).next().map(|cell| self.table.text(&cell))
    }

    /// The row labels that can be nothing else.
    fn known_labels(&self) -> RowLabels {
        let (table, Header { labels, first }) = (self.table, self.header);
        if first.filled() == 1 {
            return RowLabels::NONE;
        }
        let is_numbered = counts_from_start(self.cells(0));
        let is_headed = labels.as_ref().is_some_and(|labels| {
            // With one number it may be a title, such as `Level,1`.
            (is_pivot(labels) && labels.rooms > 1)
                || has_corner(table, labels, first)
                || is_aligned(table, labels, first)
                || names_index(table, labels, first)
                || match self.heading(0) {
                    None => table.context.options.header == Some(true),
                    Some(b"") => true,
                    Some(name) => {
                        is_one_of(name, &INDEX_NAMES)
                            || (is_numbered && is_one_of(name, &COUNTER_NAMES))
                    }
                }
        });
        if is_headed || (is_numbered && is_quoted_alone(table, first)) {
            return RowLabels::Columns(1);
        }
        // Labels differ from row to row. The same word twice is more likely a wall.
        let is_word = |cell| table.context.vocabulary.kind(cell) == CellKind::Word;
        let is_another =
            |below| is_word(below) && !table.text(&first.first).eq_ignore_ascii_case(below);
        let are_words = first.first_kind == CellKind::Word
            && self.cells(0).nth(1).map_or(labels.is_some(), is_another);
        if are_words { RowLabels::Words } else { RowLabels::NONE }
    }

    /// Whether a column is like those that pandas, R and spreadsheets label rows with.
    fn is_ambiguous(&self, at: usize) -> bool {
        let Header { labels, first } = self.header;
        if at + 1 >= first.filled() || first.has_typo(at) {
            return false;
        }
        let numbers = values(self.cells(at));
        let is_marked = is_quoted_alone(self.table, first) || labels.as_ref().is_some_and(is_pivot);
        if is_consecutive(&numbers) || (at == 0 && is_marked) {
            return true;
        }
        // Where rows have two labels, the first stays the same while the second counts.
        let is_outer = numbers.is_sorted() && at + 2 < first.filled() && self.is_numbered(at + 1);
        let Some(heading) = self.heading(at).filter(|name| !name.is_empty()) else {
            // With no headings, a column looks like labels if it is regular and the rooms are not.
            let rises = numbers.len() > 2 && (is_outer || numbers.is_sorted_by(|a, b| a < b));
            return labels.is_some()
                || is_regular_unlike(self.table, &numbers, first)
                || (rises && could_be_labels(&numbers) && has_loss(self.table, first));
        };
        let is_sorted =
            numbers.len() > 2 && numbers.is_sorted() != numbers.iter().rev().is_sorted();
        let continues = |at| self.heading(at).zip(self.heading(at + 1)).is_some_and(is_series);
        // `a` in `a,b,c` is a column like the others, and `y` in `y,a,b` is not.
        let stands_apart = !continues(at)
            && (is_sorted || is_outer || is_shuffled_count(&numbers) || continues(at + 1));
        is_one_of(heading, &INDEX_NAMES)
            || (stands_apart && (is_evenly_spaced(&numbers) || could_be_labels(&numbers)))
    }

    fn is_numbered(&self, at: usize) -> bool {
        let numbers = values(self.cells(at));
        is_consecutive(&numbers) || is_shuffled_count(&numbers)
    }

    /// The column's cell in the first row.
    fn first_cell(&self, at: usize) -> Range<usize> {
        let first = &self.header.first;
        self.table.cells(&first.line).nth(first.columns.start + at).unwrap_or_default()
    }

    /// Refuses what is no rooms by its heading, or by its digits.
    fn check_rooms_from(&self, at: usize) -> Result<(), Fault> {
        let (table, first) = (self.table, &self.header.first);
        let is_given = table.context.options.index == Some(false);
        for (later, heading) in self.headings(at).enumerate() {
            let name = table.text(&heading);
            if at + later > 0 && !is_given && is_one_of(name, &INDEX_NAMES) {
                let message = format!("the column under {} could be row labels", quoted(name));
                return Err(Fault::new(heading, message)
                    .advise("remove it, or {} if it is rooms", [SetIndex(false)]));
            }
            // A total comes after its rooms, so a first heading `All` is only a title's first word.
            if at + later > 0 || !is_one_of(name, &["all"]) {
                check_label(table, &heading)?;
            }
        }
        let len = first.first.len();
        let has_rows_of_digits = (first.filled(), table.context.vocabulary.legend) == (1, None)
            && len > 1
            && self.cells(0).all(|cell| cell.len() == len && number::all_digits(cell))
            && self.cells(0).any(|cell| cell[0] == b'0');
        if has_rows_of_digits {
            let message = "each line could be one number, or a row of digits";
            return Err(Fault::ambiguous(first.first.clone(), message).advise(
                "give the digits their meanings with {}, or remove the leading zeros",
                [Name(Setting::Legend)],
            ));
        }
        Ok(())
    }
}

/// Whether `labels` is one word and then numbers, as above a pivot table.
fn is_pivot(labels: &Summary) -> bool {
    labels.first_kind == CellKind::Word && labels.words == 1 && labels.rooms > 0
}

/// Whether one label is the next after another: `a` and `b`, `V1` and `V2`.
fn is_series((label, next): (&[u8], &[u8])) -> bool {
    let mut changes = label.iter().zip(next).filter(|(old, new)| old != new);
    label.len() == next.len()
        && changes.next().is_some_and(|(old, new)| new.checked_sub(*old) == Some(1))
        && changes.next().is_none()
}

fn is_one_of(label: &[u8], names: &[&str]) -> bool {
    names.iter().any(|name| label.eq_ignore_ascii_case(name.as_bytes()))
}
