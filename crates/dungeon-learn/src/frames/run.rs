//! A dry run, its chapters and its frames.

use std::ops::Range;

use serde::Serialize;

use super::listing::Listing;
use super::panel::{Panel, Tone};

/// One method, or one mistake, run on one input.
#[derive(Clone, Debug, Default, Serialize)]
pub struct DryRun {
    /// A short name for links, such as `table` or `greedy`.
    pub name: String,
    /// The name for people, such as "Bottom-up table".
    pub title: String,
    /// Every panel as it is before the first frame.
    pub panels: Vec<Panel>,
    /// At least one, in order; the first begins at frame 0.
    pub chapters: Vec<Chapter>,
    /// At least one; the last states the answer.
    pub frames: Vec<Frame>,
    /// The code that is being run, in as many languages as there are.
    pub listings: Vec<Listing>,
    /// The right answer; `null` if there is none.
    pub answer: serde_json::Value,
    /// What a mistake gives instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub got: Option<serde_json::Value>,
}

impl DryRun {
    /// The index of the chapter that a frame belongs to.
    pub fn chapter_of(&self, frame: usize) -> usize {
        self.chapters.partition_point(|chapter| chapter.first <= frame).saturating_sub(1)
    }

    /// The indexes of a chapter's frames.
    pub fn frames_of(&self, chapter: usize) -> Range<usize> {
        let end = self.chapters.get(chapter + 1).map_or(self.frames.len(), |next| next.first);
        self.chapters[chapter].first..end
    }
}

/// A stretch of frames with one purpose and one set of panels on show.
#[derive(Clone, Debug, Serialize)]
pub struct Chapter {
    /// Such as "Fill the table".
    pub title: String,
    /// The index of its first frame.
    pub first: usize,
    /// The panels to draw, side by side in this order, wrapping where they do not fit.
    pub panels: Vec<usize>,
    /// What tones mean here, for the key: "dead" says more than "bad".
    pub meanings: Vec<(Tone, &'static str)>,
}

/// One step.
#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    /// What happens, with the real numbers, as plain text.
    pub caption: String,
    /// The [`Line::key`](super::Line::key) of the listing's lines to light; empty for none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub line: String,
    /// Changes to cells, which last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// Highlights, for this frame alone. The view of a panel follows the last mark in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
}

/// Panel, cell, and the cell's new text, tone and number.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change(pub usize, pub usize, pub String, pub Tone, #[serde(skip)] pub Option<i64>);

/// Panel, cell, and the part that the cell plays in this frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Mark(pub usize, pub usize, pub Role);

/// Why a cell is highlighted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// It is looked at.
    Read,
    /// It is looked at, and wins the comparison.
    Chosen,
    /// It has just been worked out, so a learner can be asked to predict it.
    Write,
    /// The action is here: the knight, the current call.
    Here,
}
