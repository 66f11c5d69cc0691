//! A line of styled text that knows its width, so that blocks can be set side by side.

use std::fmt::{self, Display};

use anstyle::Style;
use dungeon_read::words::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::style::WARN;

/// A space at which [`Line::wrap`] does not break.
pub const NO_BREAK: &str = "\u{a0}";

/// Pieces of text, each with its style. No control character gets in.
#[derive(Clone, Default)]
pub struct Line(Vec<(String, Style)>);

impl Line {
    /// A line in no style.
    pub fn plain(text: impl Display) -> Self {
        Self::new(text, Style::new())
    }

    /// A line in one style.
    pub fn new(text: impl Display, style: Style) -> Self {
        Self::default().with(text, style)
    }

    /// `text` wrapped to `width`.
    pub fn wrapped(text: &str, style: Style, width: usize) -> Vec<Self> {
        textwrap::wrap(text, width.max(1)).iter().map(|line| Self::new(line, style)).collect()
    }

    /// Adds a piece.
    pub fn with(mut self, text: impl Display, style: Style) -> Self {
        self.0.push((printable(&text.to_string()).into_owned(), style));
        self
    }

    /// Adds another line's pieces.
    pub fn then(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// The columns of a terminal that it takes.
    pub fn width(&self) -> usize {
        self.0.iter().map(|(text, _)| text.width()).sum()
    }

    /// Filled with spaces up to `width`.
    pub fn padded(self, width: usize) -> Self {
        let spaces = " ".repeat(width.saturating_sub(self.width()));
        self.with(spaces, Style::new())
    }

    /// Moved to the right end of `width`.
    pub fn right_aligned(self, width: usize) -> Self {
        Self::default().padded(width.saturating_sub(self.width())).then(self)
    }

    /// The text without its styles.
    pub fn text(&self) -> String {
        self.0.iter().map(|(text, _)| text.as_str()).collect()
    }

    /// Broken at spaces into lines of `width`. A [`NO_BREAK`] becomes a space.
    pub fn wrap(&self, width: usize) -> Vec<Self> {
        let options = textwrap::Options::new(width)
            .break_words(false)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let (text, mut end) = (self.text(), 0);
        let pieces = textwrap::wrap(&text, options).into_iter().map(|piece| {
            let start = end + text[end..].find(&*piece).unwrap_or(0);
            end = start + piece.len();
            self.slice(start, end)
        });
        pieces.collect()
    }

    /// The part between two bytes of the text.
    fn slice(&self, start: usize, end: usize) -> Self {
        let mut at = 0;
        let spans = self.0.iter().map(|(text, style)| {
            let [from, to] = [start, end].map(|byte| byte.saturating_sub(at).min(text.len()));
            at += text.len();
            (text[from..to].replace(NO_BREAK, " "), *style)
        });
        Self(spans.filter(|(text, _)| !text.is_empty()).collect())
    }

    /// Cut to `width`, with `…` where something is missing.
    pub fn clipped(mut self, width: usize) -> Self {
        if self.width() <= width {
            return self;
        }
        let mut used = 0;
        for (text, _) in &mut self.0 {
            text.retain(|letter| {
                used += letter.width().unwrap_or(0);
                used < width
            });
        }
        if width == 0 { self } else { self.with('…', Style::new()) }
    }
}

/// Writes the text with its styles, and without the plain spaces at its end.
impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(last) = self.0.iter().rposition(|(text, _)| !text.trim().is_empty()) else {
            return Ok(());
        };
        for (index, (text, style)) in self.0[..=last].iter().enumerate() {
            let text = if index == last { text.trim_end() } else { text };
            write!(f, "{style}{text}{style:#}")?;
        }
        Ok(())
    }
}

/// The lines as one text, with a line break after each.
pub fn joined(lines: &[Line]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// A warning, if there is one, as whole lines.
pub fn warning(text: Option<String>, width: usize) -> String {
    text.map_or_else(String::new, |text| joined(&Line::wrapped(&text, WARN, width)))
}

/// Sets blocks, each of a given width, next to each other with `gap` columns between them.
pub fn side_by_side(blocks: Vec<(Vec<Line>, usize)>, gap: usize) -> Vec<Line> {
    let height = blocks.iter().map(|(block, _)| block.len()).max().unwrap_or(0);
    let mut lines = vec![Line::default(); height];
    let mut left = 0;
    for (block, width) in blocks {
        for (line, part) in lines.iter_mut().zip(block) {
            *line = std::mem::take(line).padded(left).then(part.clipped(width));
        }
        left += width + gap;
    }
    lines
}
