//! A part of a verdict as data, with no width and no colours. Its twin is in `web/player/verdict.js`.

use std::fmt::Display;

use dungeon_learn::{Figure, Look};
use dungeon_read::words::printable;
use serde::Serialize;

use super::code::Code;

/// A part of a verdict.
#[derive(Clone, Serialize)]
pub struct Section {
    pub(super) heading: String,
    pub(super) blocks: Vec<Block>,
    /// What a terminal shows instead, if it has no room for a grid or for a mark under a line.
    #[serde(skip)]
    pub(super) fallback: Option<Box<Section>>,
}

/// What a section is made of.
#[derive(Clone, Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "lowercase")]
pub enum Block {
    /// Paragraphs.
    Text(Vec<Vec<Span>>),
    /// Lines that keep their layout, such as what the solution printed.
    Printed(Vec<Span>),
    /// Commands for a shell.
    Commands(Vec<String>),
    /// Rows of words, of which the first are headings.
    Table(Vec<[String; 3]>),
    /// Lines of the solution.
    Code(Code),
    /// Grids to compare with each other, and with what the solution `printed`.
    Grids { printed: Vec<Span>, grids: Vec<Figure>, key: Vec<(Look, &'static str)> },
}

/// Words in one tone.
#[derive(Clone, Serialize)]
pub struct Span {
    pub text: String,
    pub tone: Tone,
    /// The number of a line of the solution, which follows the text. The Code view keeps it up to
    /// date while the solution is edited.
    pub line: Option<usize>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    /// An aside.
    Dim,
    Good,
    Bad,
}

impl Section {
    /// An empty section. The heading may be empty too.
    pub(crate) fn new(heading: impl Display) -> Self {
        Self { heading: heading.to_string(), blocks: Vec::new(), fallback: None }
    }

    pub(crate) fn with(mut self, block: impl Into<Option<Block>>) -> Self {
        self.blocks.extend(block.into());
        self
    }

    /// Adds one paragraph.
    pub(super) fn saying(self, spans: impl Into<Vec<Span>>) -> Self {
        self.with(Block::Text(vec![spans.into()]))
    }

    /// Gives it a fallback.
    pub(super) fn or(self, fallback: Option<Self>) -> Self {
        Self { fallback: fallback.map(Box::new), ..self }
    }
}

impl Tone {
    pub fn span(self, text: impl Display) -> Span {
        Span { text: printable(&text.to_string()).into_owned(), tone: self, line: None }
    }

    /// Words that end in the number of a line.
    pub fn before_line(self, text: impl Display, line: usize) -> Span {
        Span { line: Some(line), ..self.span(text) }
    }
}

pub fn plain(text: impl Display) -> Span {
    Tone::Plain.span(text)
}
