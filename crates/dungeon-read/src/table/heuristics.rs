//! What the look of a line or of the first column says about its being labels.

use std::ops::Range;

use super::cells::Separator;
use super::lines::{Summary, TextTable};
use crate::number::{self, Number};
use crate::text;
use crate::vocabulary::CellKind;

/// With this many rows, a column is unlikely to be sorted by chance.
const SAMPLE_ROWS: usize = 12;

/// The first cells of a column from row `first` on. `at` counts from that row's first cell.
pub(super) fn column<'c>(
    table: &TextTable<'c>,
    first: &Summary,
    at: usize,
) -> impl Iterator<Item = &'c [u8]> {
    let rows = table.rows(first.line.start, None);
    let rows = rows.filter(|line| table.filled_cells(line).next().is_some()).take(SAMPLE_ROWS);
    let cells = rows.filter_map(move |line| table.cells(&line).nth(first.columns.start + at));
    cells.map(|cell| table.text(&cell))
}

/// The whole numbers in `cells`, or none if any is something else.
pub(super) fn values<'t>(cells: impl Iterator<Item = &'t [u8]>) -> Vec<i64> {
    let value = |cell| match number::any(cell)? {
        Number::Whole(value) => Some(value.into()),
        _ => None,
    };
    cells.map(value).collect::<Option<_>>().unwrap_or_default()
}

/// Labels are never negative.
pub(super) fn could_be_labels(numbers: &[i64]) -> bool {
    numbers.iter().min().is_some_and(|&least| least >= 0)
}

/// Whether `numbers` go up by one as labels do: two from 0 or 1, or three from anywhere.
pub(super) fn is_consecutive(numbers: &[i64]) -> bool {
    matches!(numbers, [0 | 1, _] | [(0..), _, _, ..])
        && numbers.array_windows().all(|[this, next]| next - this == 1)
}

/// Whether three or more `numbers` go up or down in equal steps.
pub(super) fn is_evenly_spaced(numbers: &[i64]) -> bool {
    numbers.len() > 2 && numbers.array_windows().all(|[a, b, c]| a != b && b - a == c - b)
}

/// Whether three or more `numbers` are a count from 0 or 1 that was shuffled or repeated, as when
/// a frame is sorted, or joined to another.
pub(super) fn is_shuffled_count(numbers: &[i64]) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    let repeats = Vec::from_iter(sorted.chunk_by(i64::eq).map(<[i64]>::len));
    sorted.dedup();
    numbers.len() > 2
        && repeats.iter().all(|&it| it == repeats[0])
        && sorted[0] < 2
        && is_consecutive(&sorted)
}

/// Whether `numbers` are regular and have no loss, unlike the row `beside` them.
pub(super) fn is_regular_unlike(table: &TextTable, numbers: &[i64], beside: &Summary) -> bool {
    could_be_labels(numbers)
        && (is_evenly_spaced(numbers) || is_shuffled_count(numbers))
        && has_loss(table, beside)
}

pub(super) fn has_loss(table: &TextTable, row: &Summary) -> bool {
    table.text(&row.line).contains(&b'-')
}

/// Whether `cells` go up by one from 0 or 1, however few they are.
pub(super) fn counts_from_start<'t>(cells: impl Iterator<Item = &'t [u8]>) -> bool {
    let numbers = values(cells);
    matches!(numbers[..], [0 | 1, ..]) && (numbers.len() == 1 || is_consecutive(&numbers))
}

/// Whether a line is a single word, or a phrase such as `My dungeon`.
pub(super) fn reads_as_title(table: &TextTable, line: &Summary) -> bool {
    let mut words = table.filled_cells(&line.line);
    line.filled() == 1
        || (table.separator == Separator::Space
            && !table.text(&line.line).contains(&b'"')
            && words.next().is_some_and(|word| word[0].is_ascii_uppercase())
            && words.any(|word| word.len() > 1 && word.iter().all(u8::is_ascii_lowercase)))
}

/// Whether `row` stands where Markdown has its labels.
pub(super) fn is_above_rule(table: &TextTable, row: &Summary) -> bool {
    let after = text::after_line(table.context.text, row.line.end);
    text::records(table.context.text, after).next().is_some_and(|line| table.is_rule(&line))
}

/// Whether `labels` leaves out the first column of `row`, as pandas does above its index.
pub(super) fn has_corner(table: &TextTable, labels: &Summary, row: &Summary) -> bool {
    if table.separator != Separator::Space {
        return labels.columns == (row.columns.start + 1..row.columns.end);
    }
    let indent = |row: &Summary| row.first.start - row.line.start;
    labels.filled() + 1 == row.filled() && indent(labels) > indent(row)
}

/// Whether the first cells of the rows from `first` on look like their labels.
pub(super) fn is_numbered(table: &TextTable, first: &Summary) -> bool {
    first.first_kind != CellKind::Room || counts_from_start(column(table, first, 0).take(3))
}

/// Whether `row` has quotes round its first number and none round the next, as R writes row names.
pub(super) fn is_quoted_alone(table: &TextTable, row: &Summary) -> bool {
    let is_quoted = |cell: &Range<usize>| table.context.text[..cell.start].ends_with(b"\"");
    let next = table.cells(&row.line).nth(row.columns.start + 1);
    is_quoted(&row.first)
        && number::all_digits(table.text(&row.first))
        && next.is_some_and(|it| !is_quoted(&it))
}

/// Whether `labels` is blank above the first cell of `row` and ends a word above the end of every
/// other, as in a printed frame. Its labels may have spaces in them.
pub(super) fn is_aligned(table: &TextTable, labels: &Summary, row: &Summary) -> bool {
    let ends = |row: &Summary| {
        let mut from = row.line.start;
        table.cells(&row.line).scan(0, move |column, cell| {
            let passed = table.text(&(from..cell.end));
            *column += passed.iter().filter(|&&byte| !text::continues_character(byte)).count();
            from = cell.end;
            Some(*column)
        })
    };
    let mut label_ends = ends(labels);
    table.separator == Separator::Space
        && labels.filled() > 1
        && labels.first.start - labels.line.start > row.first.end - row.line.start
        && row.filled() > 1
        && ends(row).skip(1).all(|end| label_ends.any(|label_end| label_end == end))
        && label_ends.next().is_none()
}

/// Whether `labels` is padded to the rows and has a lone name under it, as when
/// pandas prints the name of its index.
pub(super) fn names_index(table: &TextTable, labels: &Summary, first: &Summary) -> bool {
    let width = |row: &Summary| String::from_utf8_lossy(table.text(&row.line)).chars().count();
    table.separator == Separator::Space
        && first.filled() > 1
        && width(labels) == width(first)
        && table.text(&labels.line).windows(2).any(|pair| pair == b"  ")
        && table.summary_after(labels).is_some_and(|name| {
            name.line != first.line
                && name.filled() == 1
                && table.text(&name.line)[0].is_ascii_alphabetic()
        })
}
