//! The code beside a dry run.

use serde::Serialize;

use crate::Language;

/// A solution, line by line.
#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    /// Its language.
    pub language: Language,
    /// Its lines.
    pub lines: Vec<Line>,
}

/// A line of a [`Listing`].
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    /// The code.
    pub text: String,
    /// Its number in the margin. The heading of a notebook's cell has none.
    pub number: Option<usize>,
    /// The name by which frames light it. Several lines may share one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// Why it matters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Listing {
    /// Reads a source file in which the lines that matter end in a comment such as `// @fill`.
    /// `notes` has a line `fill: Why it matters.` for each key, and serves every language.
    pub fn parse(language: Language, source: &str, notes: &str) -> Self {
        let marker = if language == Language::Python { " # @" } else { " // @" };
        let note = |key: &str| {
            notes
                .lines()
                .find_map(|line| line.strip_prefix(key)?.strip_prefix(": "))
                .map(Into::into)
        };
        let lines = source.lines().zip((1..).map(Some)).map(|(line, number)| {
            match line.rsplit_once(marker) {
                Some((code, key)) => Line {
                    text: code.trim_end().into(),
                    number,
                    key: Some(key.into()),
                    note: note(key),
                },
                None => Line { text: line.into(), number, key: None, note: None },
            }
        });
        Self { language, lines: lines.collect() }
    }

    /// The code without its markers.
    pub fn code(&self) -> String {
        self.lines.iter().flat_map(|line| [line.text.as_str(), "\n"]).collect()
    }
}
