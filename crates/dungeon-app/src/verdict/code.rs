//! Lines of the learner's file in a verdict: an excerpt, or a change.

use dungeon_learn::Language;
use dungeon_read::words::{printable, shortened};
use serde::Serialize;

use super::checked::Checked;
use super::section::{Block, Span, Tone};

/// A line that is longer is cut short.
pub const LONGEST_LINE: usize = 200;

#[derive(Clone, Serialize)]
pub struct Code {
    /// Where the lines are.
    pub title: Option<Span>,
    pub language: Language,
    pub lines: Vec<CodeLine>,
}

#[derive(Clone, Serialize)]
pub struct CodeLine {
    /// As its author counts. A line that is added has none.
    pub number: Option<usize>,
    pub role: Role,
    /// Without the indentation that all the lines share. If it has a mark, only what comes before.
    pub text: String,
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Plain,
    /// The line that an excerpt is about.
    Blamed,
    Removed,
    Added,
}

/// The part of a line to change, the rest of the line, and what to try unless that is held back.
#[derive(Clone, Serialize)]
pub struct Mark {
    pub part: String,
    pub after: String,
    pub advice: Option<String>,
}

impl Checked {
    /// A line of the learner's file, between its neighbours.
    pub(super) fn excerpt(&self, line: Option<usize>) -> Option<Block> {
        let (line, numbering) = (line?, self.report.numbering);
        let place = numbering.place(line);
        let near = (1..).zip(self.text.lines()).filter(|(at, _)| line.abs_diff(*at) <= 1);
        let near = near.map(|(at, text)| (numbering.place(at), text));
        let near = near.filter(|(other, _)| other.cell == place.cell && other.line > 0);
        let indent = shared_indent(near.clone().map(|(_, text)| text));
        let lines = near.map(|(other, text)| CodeLine {
            number: Some(other.line),
            role: if other == place { Role::Blamed } else { Role::Plain },
            text: shortened(&unindented(text, indent), LONGEST_LINE),
            mark: None,
        });
        let title = Some(Tone::Dim.before_line(place.prefix(&self.name), place.line));
        Some(Block::Code(Code { title, language: self.report.language, lines: lines.collect() }))
    }
}

/// The bytes of indentation that all these lines have, blank ones aside.
pub fn shared_indent<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    lines.filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0)
}

/// A line as it is shown, without its first `indent` bytes.
pub fn unindented(line: &str, indent: usize) -> String {
    printable(&line.get(indent..).unwrap_or_default().replace('\t', "    ")).into_owned()
}
