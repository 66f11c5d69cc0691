//! Lines as their author counts them: from the top of a file, or from the top of a notebook's cell.

use std::fmt;

/// Turns the lines of a solution's text into places. The default is that of a plain file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbering {
    /// How many lines of the text each cell takes up, if the text is a notebook's.
    pub(crate) lines_per_cell: Option<usize>,
}

/// Where people look for a line. It displays as `line 8`, or as `cell 2, line 8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The notebook's cell, counted from 1.
    pub cell: Option<usize>,
    /// The line in that cell or in the file, counted from 1. Line 0 is the mark above a cell.
    pub line: usize,
}

/// A sentence that may name a line. That stays a number, for a front to word or to follow.
#[derive(Clone, Debug, Default)]
pub struct Sentence {
    /// The words before the line.
    pub before: String,
    /// A line of the text.
    pub line: Option<usize>,
    /// The words after it, or all the words if there is no line.
    pub after: String,
}

impl Numbering {
    /// The place of a line of the text.
    pub fn place(self, line: usize) -> Place {
        let cell = self.lines_per_cell.map(|lines| line / lines);
        Place { cell, line: self.lines_per_cell.map_or(line, |lines| line % lines) }
    }

    /// Sentences as one plain text.
    pub fn words(self, sentences: &[Sentence]) -> String {
        let words = sentences.iter().map(|sentence| match sentence.opening(self) {
            Some((opening, number)) => format!("{opening}{number}{}", sentence.after),
            None => sentence.after.clone(),
        });
        Vec::from_iter(words).join(" ").trim().to_owned()
    }
}

impl Place {
    /// What is written before the number of the line in a file of this name: `knight.py:`.
    pub fn prefix(self, file: &str) -> String {
        self.cell.map_or(format!("{file}:"), |cell| format!("{file}, cell {cell}, line "))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell.map_or(Ok(()), |cell| write!(f, "cell {cell}, "))?;
        write!(f, "line {}", self.line)
    }
}

impl Sentence {
    /// One that names no line.
    pub fn plain(words: impl Into<String>) -> Self {
        Self { after: words.into(), ..Self::default() }
    }

    /// One that names a line between other words.
    pub fn at(before: impl Into<String>, line: usize, after: impl Into<String>) -> Self {
        Self { before: before.into(), line: Some(line), after: after.into() }
    }

    /// If it names a line: all its words up to the number, and that number as the author counts.
    pub fn opening(&self, numbering: Numbering) -> Option<(String, usize)> {
        let Place { cell, line } = numbering.place(self.line?);
        let cell = cell.map_or(String::new(), |cell| format!("cell {cell}, "));
        let mut opening = format!("{}{cell}line ", self.before);
        opening.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        Some((opening, line))
    }
}
