//! Why a question gets no answer: what went wrong, where, and the way out.

use std::{fmt, io};

use anstyle::{AnsiColor, Style};
use dungeon_learn::Refusal;
use dungeon_learn::text::STRONG;
use dungeon_read::words::{printable, printable_lines};
use dungeon_read::{Advice, Excerpt, Phrase, Place, ReadError};
use unicode_width::UnicodeWidthStr;

const RED: Style = AnsiColor::BrightRed.on_default().bold();
const BLUE: Style = AnsiColor::BrightBlue.on_default().bold();

/// An answer, or why there is none.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, bad usage or a limit passed.
///
/// It displays as one line of plain text, for JSON; [`report`](Self::report) is the full form.
/// `?` makes none from an [`io::Error`]: say what failed, with [`Error::io`] or [`Error::output`].
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug, Default)]
struct Details {
    message: String,
    source: Option<String>,
    place: Option<Place>,
    help: Vec<Advice>,
    is_output_failure: bool,
}

impl Error {
    /// An error with no place and no way out yet.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details { message: message.to_string(), ..Details::default() }))
    }

    /// Says what could not be done, as in `cannot read level.csv: permission denied`.
    pub fn io(action: impl fmt::Display, error: &io::Error) -> Self {
        use io::ErrorKind::*;
        // The system's own words end in a number, which tells nothing more of a common cause.
        let cause: &dyn fmt::Display = match error.kind() {
            NotFound => &"no such file or directory",
            StorageFull => &"no space left on device",
            AddrInUse => &"address already in use",
            PermissionDenied | IsADirectory | NotADirectory | ReadOnlyFilesystem => &error.kind(),
            _ => error,
        };
        Self::new(format_args!("cannot {action}: {cause}"))
    }

    /// Answers cannot be written, so there is no use in going on to other inputs.
    pub fn output(error: io::Error) -> Self {
        let mut failure = Self::io("write the output", &error);
        failure.0.is_output_failure = true;
        failure
    }

    /// Whether this error is one of [`output`](Self::output).
    pub fn is_output_failure(&self) -> bool {
        self.0.is_output_failure
    }

    /// Gives the way out, in place of any other.
    pub fn help(mut self, help: impl fmt::Display) -> Self {
        self.0.help = vec![Advice(vec![Phrase::Words(help.to_string())])];
        self
    }

    /// Adds a further way out.
    pub(crate) fn or_else(mut self, advice: Advice) -> Self {
        self.0.help.push(advice);
        self
    }

    pub(crate) fn help_mut(&mut self) -> &mut Vec<Advice> {
        &mut self.0.help
    }

    /// Names the input that is at fault, unless the output is.
    pub fn within(mut self, source: impl fmt::Display) -> Self {
        self.0.source = (!self.0.is_output_failure).then(|| source.to_string());
        self
    }

    /// Moves the place to this line, for an input that was one line of a longer text.
    pub fn on_line(mut self, line: usize) -> Self {
        if let Some(Place::Text(excerpt)) = &mut self.0.place {
            excerpt.line = line;
        }
        self
    }

    /// The full form, with the line quoted and the place underlined, as a compiler lays it out.
    pub fn report(&self, in_colour: bool) -> String {
        let Details { message, source, place, help, .. } = &*self.0;
        let [red, blue, bold] =
            [RED, BLUE, STRONG].map(|it| if in_colour { it } else { Style::new() });
        let name = printable(source.as_deref().unwrap_or("<input>"));
        let (origin, quote) = match place {
            Some(Place::Text(at)) => (Some(format!("{name}:{}:{}", at.line, at.column)), Some(at)),
            Some(Place::Cell(cell)) => (Some(format!("{name}: {cell}")), None),
            None => (source.is_some().then(|| name.into()), None),
        };
        let digits = quote.map_or(usize::from(origin.is_some()), |at| at.line.to_string().len());
        let margin = " ".repeat(digits);
        let bar = format!("{margin} {blue}|{blue:#}");

        let mut lines =
            vec![format!("{red}error{red:#}{bold}: {}{bold:#}", hanging(message, "error: ".len()))];
        lines.extend(origin.map(|origin| format!("{margin}{blue}-->{blue:#} {origin}")));
        if let Some(Excerpt { line, text, span, label, .. }) = quote.map(Box::as_ref) {
            let indent = " ".repeat(text[..span.start].width());
            let underline = format!("{} {label}", "^".repeat(text[span.clone()].width().max(1)));
            lines.push(format!("{bar}\n{blue}{line} |{blue:#} {text}"));
            lines.push(format!("{bar} {indent}{red}{}{red:#}", underline.trim_end()));
        }
        if let Some(help) = Advice::join(help) {
            let help = hanging(&help, margin.len() + " = help: ".len());
            lines.push(format!("{bar}\n{margin} {blue}={blue:#} {bold}help{bold:#}: {help}"));
        }
        lines.join("\n")
    }
}

/// `text`, safe for a terminal, with each line but the first indented.
fn hanging(text: &str, indent: usize) -> String {
    printable_lines(text).replace('\n', &format!("\n{:indent$}", ""))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, place, help, .. } = &*self.0;
        if let Some(place) = place {
            write!(f, "{place}: ")?;
        }
        f.write_str(message)?;
        help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}

impl From<ReadError> for Error {
    fn from(ReadError { message, place, help }: ReadError) -> Self {
        Self(Box::new(Details { message, place, help, ..Details::default() }))
    }
}

impl From<dungeon::Error> for Error {
    fn from(error: dungeon::Error) -> Self {
        Self::new(error)
    }
}

impl From<dungeon_judge::Error> for Error {
    fn from(error: dungeon_judge::Error) -> Self {
        let (message, help) = (error.to_string(), error.help());
        Self(Box::new(Details { message, help, ..Details::default() }))
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal)
    }
}
