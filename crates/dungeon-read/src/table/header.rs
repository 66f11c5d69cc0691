//! Tells column labels from the first row of rooms, and refuses where both readings fit.

use super::heuristics::{
    could_be_labels, counts_from_start, has_corner, is_above_rule, is_aligned, is_consecutive,
    is_numbered, is_regular_unlike, reads_as_title, values,
};
use super::lines::{Summary, TextTable};
use super::titles::Top;
use crate::Phrase::{Name, SetHeader};
use crate::error::{Fault, quoted};
use crate::vocabulary::{CellKind, not_a_room};
use crate::words::counted;
use crate::{Advice, Note, Setting, text};

/// The column labels of a table, and the row under them.
pub(super) struct Header {
    pub labels: Option<Summary>,
    pub first: Summary,
}

pub(super) fn find(table: &TextTable, top: &Top) -> Result<Header, Fault> {
    let first = &top.first;
    let setting = table.context.options.header;
    let unlabelled = |first: &Summary| Ok(Header { labels: None, first: first.clone() });
    if setting == Some(false) {
        return unlabelled(top.labels().filter(|it| it.columns == first.columns).unwrap_or(first));
    }
    if let Some(labels) = words_above(table, top) {
        if setting.is_none() {
            check_words(table, labels, first)?;
        }
        return Ok(Header { labels: Some(labels.clone()), first: first.clone() });
    }

    let second = row_under(table, first);
    if setting == Some(true) {
        // Text above the line is the header, unless the line itself looks like one.
        let is_rooms = top.has_text_above(table)
            && second.is_none_or(|second| !looks_like_header(table, first, &second));
        if !is_rooms {
            return under(table, first);
        }
        let note = "this line was read as rooms, and the text above it as the header";
        table.context.note(first.line.start, note);
        return unlabelled(first);
    }
    check_missing_rooms(table, top)?;
    let Some(second) = second else { return unlabelled(first) };
    let is_data_frame = has_corner(table, first, &second)
        && counts_from_start(table.filled_cells(&first.line))
        && is_numbered(table, &second);
    if is_data_frame {
        return under(table, first);
    }
    if is_counting_grid(table, first, &second) {
        let advice = Advice::new("if it is column labels, {}", [SetHeader(true)]);
        let note = Note::new("this line was read as rooms", &[]).help(advice);
        table.context.add_note(first.line.start, note);
        return unlabelled(first);
    }
    ambiguous_header(table, first, &second).map_or_else(|| unlabelled(first), Err)
}

/// The line of words that labels the columns, if there is one.
fn words_above<'t>(table: &TextTable, top: &'t Top) -> Option<&'t Summary> {
    let first = &top.first;
    let last = |fits: &dyn Fn(&Summary) -> bool| top.titles.iter().rfind(|title| fits(title));
    last(&|title| is_aligned(table, title, first))
        .or_else(|| top.labels())
        .or_else(|| last(&|title| has_corner(table, title, first) && is_numbered(table, first)))
        .or_else(|| top.short_labels().filter(|labels| !reads_as_title(table, labels)))
}

/// Refuses words that could be something other than the labels of `first`.
fn check_words(table: &TextTable, labels: &Summary, first: &Summary) -> Result<(), Fault> {
    let word = table.text(&labels.first);
    if labels.filled() > 1 && table.filled_cells(&labels.line).all(|name| name == word) {
        let message =
            format!("this line is all {}: it could be labels or a row of walls", quoted(word));
        return Err(Fault::new(labels.line.clone(), message)
            .advise("{} if it is labels", [SetHeader(true)])
            .advise("if it is walls, name them with {}", [Name(Setting::Wall)]));
    }
    if labels.filled() == 1 && has_corner(table, labels, first) && !is_numbered(table, first) {
        let message = "this could be a title, or a label beside a column of row labels";
        return Err(Fault::new(labels.first.clone(), message).advise(
            "{} if it is a label, or {} if it is a title",
            [SetHeader(true), SetHeader(false)],
        ));
    }
    Ok(())
}

/// Refuses column labels that stand over missing rooms.
fn check_missing_rooms(table: &TextTable, top: &Top) -> Result<(), Fault> {
    let end = top.first.columns.end;
    let is_wider = |title: &Summary| {
        title.words > 1 && title.words == title.columns.len() && title.columns.end > end
    };
    match top.titles.last().filter(|it| is_wider(it)).and(table.cells(&top.first.line).nth(end)) {
        Some(cell) => Err(not_a_room(b"", cell, None)),
        None => Ok(()),
    }
}

/// The refusal of a first line that could be a header as well as a row.
fn ambiguous_header(table: &TextTable, first: &Summary, second: &Summary) -> Option<Fault> {
    // A word may name the row labels, and `savetxt` puts a `#` before its header.
    let is_comment = table.text(&first.line).starts_with(b"# ");
    let skipped = usize::from(is_comment || first.first_kind == CellKind::Word);
    let numbers = values(table.filled_cells(&first.line).skip(skipped));
    let has_corner = has_corner(table, first, second);
    let is_labels = is_consecutive(&numbers)
        || is_regular_unlike(table, &numbers, second)
        || (could_be_labels(&numbers) && (is_comment || is_above_rule(table, first)))
        || (has_corner && numbers.iter().all(|&number| number >= 0));
    if is_labels && (has_corner || (first.filled() == second.filled() && !second.has_typo(0))) {
        let message = "this line could be column labels or a row of rooms";
        return Some(Fault::ambiguous(first.line.clone(), message).advise(
            "{} if it is labels, or {} if it is rooms",
            [SetHeader(true), SetHeader(false)],
        ));
    }
    let is_lone_number = (first.filled(), first.rooms) == (1, 1) && second.filled() > 1;
    (is_lone_number || (has_corner && first.columns.end < second.columns.end)).then(|| {
        let (rooms, below) = (counted(first.filled(), "room"), second.filled());
        let message = format!("row 1 has {rooms}, but the row after it has {below}");
        Fault::new(first.first.clone(), message)
            .advise("if this line is labels, a size or a title, {}", [SetHeader(true)])
    })
}

/// Whether the count goes on into the second row, as in `1,2,3` above `4,5,6`. Labels never do.
fn is_counting_grid(table: &TextTable, first: &Summary, second: &Summary) -> bool {
    let both = table.filled_cells(&first.line).chain(table.filled_cells(&second.line));
    first.filled() > 1
        && first.columns == second.columns
        && !is_above_rule(table, first)
        && counts_from_start(both)
}

/// Whether `--header yes` may mean `first`, rather than the text above it.
fn looks_like_header(table: &TextTable, first: &Summary, second: &Summary) -> bool {
    let numbers = values(table.filled_cells(&first.line));
    ambiguous_header(table, first, second).is_some()
        || has_corner(table, first, second)
        || (first.is_mostly_not_rooms() && second.first_kind != CellKind::Word)
        || (numbers.len() > 1 && could_be_labels(&numbers) && numbers.is_sorted_by(|a, b| a < b))
}

/// pandas prints the name of its index on a line of its own, which is no row.
fn row_under(table: &TextTable, header: &Summary) -> Option<Summary> {
    let is_name = |row: &Summary| (row.words, row.filled()) == (1, 1) && header.filled() > 1;
    let mut below = table.summaries_after(header).peekable();
    below.next_if(is_name);
    below.next()
}

/// The head of a table whose first line is known to be a header.
fn under(table: &TextTable, header: &Summary) -> Result<Header, Fault> {
    let Some(first) = row_under(table, header) else {
        return Err(Fault::new(header.line.clone(), "no rooms follow the header")
            .advise("if this line is the rooms, {}", [SetHeader(false)]));
    };
    // A size or a title labels no column.
    let is_one_short = header.words == 0 && header.filled() + 1 == first.filled();
    let is_labels = has_corner(table, header, &first)
        || (header.filled() > 1 && (header.columns.end >= first.columns.end || is_one_short));
    if is_labels && header.rooms == first.filled() {
        check_not_repeated(table, header)?;
    }
    Ok(Header { labels: is_labels.then(|| header.clone()), first })
}

/// Labels that read as a row would not stop the reader where a second grid repeats them.
fn check_not_repeated(table: &TextTable, labels: &Summary) -> Result<(), Fault> {
    let mut lines = text::lines(table.context.text, labels.line.end);
    let Some(again) = lines.find(|line| table.text(line) == table.text(&labels.line)) else {
        return Ok(());
    };
    Err(Fault::second_grid(again)
        .advise("if this line is rooms, remove the labels above, and {}", [SetHeader(false)]))
}
