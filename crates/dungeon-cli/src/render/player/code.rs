//! The listing beside a dry run.

use anstyle::Style;
use dungeon_learn::Language;
use dungeon_learn::frames::{DryRun, Listing};
use dungeon_learn::text::{ACCENT, DIM, Line, around};

use super::panels::Size;

/// The listing in `language` or, failing that, the first there is.
pub fn listing(run: &DryRun, language: Language) -> Option<&Listing> {
    run.listings.iter().find(|listing| listing.language == language).or(run.listings.first())
}

/// Every line with its number; those with the key `lit` stand out.
/// Where it is `cramped`, lines are indented half as far.
pub fn numbered(listing: &Listing, lit: &str, cramped: bool) -> Vec<Line> {
    let lines = listing.lines.iter().map(|line| {
        let number = line.number.map_or(String::new(), |number| number.to_string());
        let indent = line.text.len() - line.text.trim_start_matches(' ').len();
        let text = &line.text[if cramped { indent / 2 } else { 0 }..];
        if line.key.as_deref() == Some(lit) {
            Line::new(format_args!("{number:>2} > {text}"), ACCENT)
        } else {
            Line::new(format_args!("{number:>2}   "), DIM).with(text, Style::new())
        }
    });
    lines.collect()
}

/// The index of the first line with this key.
pub fn find(listing: &Listing, key: &str) -> Option<usize> {
    listing.lines.iter().position(|line| line.key.as_deref() == Some(key))
}

/// The room that the whole listing takes, without its notes.
pub fn wanted(listing: &Listing) -> Size {
    let width = numbered(listing, "", false).iter().map(Line::width).max().unwrap_or(0);
    Size { width, height: listing.lines.len() }
}

/// The lines that the longest note takes.
pub fn note_height(listing: &Listing, width: usize) -> usize {
    listing.lines.iter().map(|line| note(line.note.as_deref(), width).len()).max().unwrap_or(0)
}

fn note(note: Option<&str>, width: usize) -> Vec<Line> {
    note.map_or(Vec::new(), |note| Line::wrapped(note, Style::new().italic(), width))
}

/// A rule that names the language, the lines around the one that is `lit`, and its note.
pub fn draw(listing: &Listing, lit: &str, size: Size) -> Vec<Line> {
    let rule = format!("{:─<1$}", format!("── {} ", listing.language), size.width);
    let at = find(listing, lit);
    let room = size.height.saturating_sub(1 + note_height(listing, size.width)).max(1);
    let count = listing.lines.len();
    let shown = around(at.unwrap_or(count), room, count);
    let mut lines = vec![Line::new(rule, DIM)];
    let cramped = wanted(listing).width > size.width;
    lines.extend(numbered(listing, lit, cramped).drain(shown));
    lines.extend(note(at.and_then(|at| listing.lines[at].note.as_deref()), size.width));
    lines.truncate(size.height);
    lines
}
