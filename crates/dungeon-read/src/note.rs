//! A choice made in reading, which the user should hear of.

use std::fmt;

use crate::Advice;
use crate::words::printable;

/// What the reader chose, and where. `Display` writes `line 3: ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The line, counted from 1, unless it is about the whole input.
    pub line: Option<usize>,
    /// Whether that line is a row of a sheet.
    pub in_sheet: bool,
    /// The wording, with `{}` for each detail. Notes of one kind share it.
    pub kind: &'static str,
    /// The wording with its details. It holds no control character.
    pub text: String,
    /// How to choose otherwise.
    pub advice: Option<Advice>,
}

impl Note {
    /// A note about the whole input.
    pub fn new(kind: &'static str, details: &[&str]) -> Self {
        let details = details.iter().chain([&""]);
        let text: String =
            kind.split("{}").zip(details).flat_map(|(words, detail)| [words, detail]).collect();
        Self {
            line: None,
            in_sheet: false,
            kind,
            text: printable(&text).into_owned(),
            advice: None,
        }
    }

    /// Adds how to choose otherwise.
    #[must_use]
    pub fn help(self, advice: Advice) -> Self {
        Self { advice: Some(advice), ..self }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "{} {line}: ", if self.in_sheet { "row" } else { "line" })?;
        }
        f.write_str(&self.text)?;
        self.advice.iter().try_for_each(|advice| write!(f, "; {advice}"))
    }
}
