//! Why an input was refused: the cause, the place and the way out.

use std::fmt;
use std::ops::Range;

use crate::words::{printable, shortened};
use crate::{Advice, Phrase, text};

/// Characters of a line kept on either side of a fault, and of the fault itself.
const CONTEXT: usize = 36;

/// A refusal. No field holds a control character, whatever the input did.
///
/// `Display` gives it all on one line; the fields let a caller draw it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// What is wrong.
    pub message: String,
    /// Where, unless the fault lies with the whole input.
    pub place: Option<Place>,
    /// What can be done about it, the likeliest first.
    pub help: Vec<Advice>,
}

/// A place in an input, counted as an editor or a spreadsheet does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// In text.
    Text(Box<Excerpt>),
    /// In a workbook, such as `Sheet1!B3`, or in an array, such as `room 2,1`.
    Cell(Box<str>),
}

/// A place in text, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
    /// The line, cut with `...` to about 110 characters.
    pub text: String,
    /// The bytes of `text` to underline. Empty where something is missing, perhaps at the very end.
    pub span: Range<usize>,
    /// A few words to put under the span, or none.
    pub label: String,
}

impl ReadError {
    /// A refusal with no place and no way out yet.
    pub fn new(message: impl AsRef<str>) -> Self {
        Self { message: printable(message.as_ref()).into(), place: None, help: Vec::new() }
    }

    /// Adds the place.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.place = Some(place);
        self
    }

    /// Adds a way out, after any that is there.
    #[must_use]
    pub fn help(mut self, help: impl Into<Advice>) -> Self {
        self.help.push(help.into());
        self
    }

    /// Adds the words under the span, if the place is in text.
    fn label(mut self, label: impl AsRef<str>) -> Self {
        if let Some(Place::Text(excerpt)) = &mut self.place {
            excerpt.label = printable(label.as_ref()).into();
        }
        self
    }
}

impl Place {
    /// The place of some bytes of `text`.
    pub fn in_text(text: &[u8], span: Range<usize>) -> Self {
        // Enough bytes for the context however wide its characters are.
        const REACH: usize = 4 * (CONTEXT + 2);
        let (line, line_start) = text::line_of(text, span.start);
        let before = &text[line_start..span.start];
        let rest = &text[span.start..text.len().min(span.start + 2 * REACH)];
        let rest = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];

        let near = String::from_utf8_lossy(&before[before.len().saturating_sub(REACH)..]);
        let kept = near.char_indices().nth_back(CONTEXT).map_or(0, |(at, _)| at);
        let fault = String::from_utf8_lossy(&rest[..span.len().min(rest.len())]);
        let fault = head(&fault);
        let after: String =
            String::from_utf8_lossy(rest).chars().skip(fault.chars().count()).collect();

        let mut shown = String::from(if kept > 0 { "..." } else { "" });
        shown += &printable(&near[kept..]);
        let from = shown.len();
        shown += &printable(fault);
        let span = from..shown.len();
        shown += &printable(&shortened(&after, CONTEXT));
        let column = 1 + before.iter().filter(|&&byte| !text::continues_character(byte)).count();
        Self::Text(Box::new(Excerpt { line, column, text: shown, span, label: String::new() }))
    }
}

/// A refusal whose place is still a range of bytes. Lines are counted only if it is reported.
#[derive(Debug)]
pub(crate) struct Fault(Box<Unlocated>);

#[derive(Debug)]
struct Unlocated {
    error: ReadError,
    span: Option<Range<usize>>,
    label: String,
}

impl Fault {
    pub fn new(span: Range<usize>, message: impl AsRef<str>) -> Self {
        let mut fault = Self::from(ReadError::new(message));
        fault.0.span = Some(span);
        fault
    }

    /// The refusal of something that can be read in two ways.
    pub fn ambiguous(span: Range<usize>, message: impl AsRef<str>) -> Self {
        Self::new(span, message).label("two readings")
    }

    /// The refusal to join the rows under `heading` to those above it.
    pub fn second_grid(heading: Range<usize>) -> Self {
        Self::new(heading, "a second grid seems to begin here")
            .help("give each grid a file of its own, or remove this line if they are one")
    }

    /// The refusal of text in which decoding lost a character.
    pub fn undecoded(span: Range<usize>) -> Self {
        Self::new(span, "this holds a character that is not UTF-8").help("save the file as UTF-8")
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = label.into();
        self
    }

    /// Adds a way out, after any that is there.
    pub fn help(mut self, help: impl Into<Advice>) -> Self {
        self.0.error.help.push(help.into());
        self
    }

    /// Adds a way out that names a setting. See [`Advice::new`].
    pub fn advise(self, wording: &'static str, phrases: impl IntoIterator<Item = Phrase>) -> Self {
        self.help(Advice::new(wording, phrases))
    }

    /// Whatever a reader made of a character that `text` has lost, the loss is the cause.
    pub fn or_undecoded(self, text: &[u8]) -> Self {
        let lost = self.0.span.clone().filter(|span| text::has_lost(&text[span.clone()]));
        lost.map_or(self, Self::undecoded)
    }

    /// Turns the bytes into a place. A problem with no walls gets no advice about them.
    pub fn locate(
        mut self,
        no_walls: bool,
        place: impl FnOnce(Range<usize>) -> Place,
    ) -> ReadError {
        self.0.error.help.retain(|advice| !(no_walls && advice.is_about_walls()));
        let Unlocated { error, span, label, .. } = *self.0;
        match span {
            Some(span) => error.at(place(span)).label(label),
            None => error,
        }
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self(Box::new(Unlocated { error, span: None, label: String::new() }))
    }
}

/// Text from the input as a message quotes it.
pub(crate) fn quoted(text: &[u8]) -> String {
    format!(
        "`{}`",
        shortened(&String::from_utf8_lossy(&text[..text.len().min(8 * CONTEXT)]), CONTEXT)
    )
}

fn head(text: &str) -> &str {
    text.char_indices().nth(CONTEXT).map_or(text, |(at, _)| &text[..at])
}

/// Writes `line 2, column 7` or the cell.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(excerpt) => write!(f, "line {}, column {}", excerpt.line, excerpt.column),
            Self::Cell(cell) => f.write_str(cell),
        }
    }
}

/// Writes `place: message; help`.
impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for ReadError {}

impl From<dungeon::Error> for ReadError {
    fn from(error: dungeon::Error) -> Self {
        Self::new(error.to_string())
    }
}
