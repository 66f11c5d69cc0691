//! Why a question gets no answer: what went wrong, where, and the way out.

use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use dungeon_learn::Refusal;
use dungeon_read::words::{printable, printable_lines};
use dungeon_read::{Advice, Excerpt, Phrase, Place, ReadError};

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

    /// The full form, with the line quoted and the place underlined.
    pub fn report(&self, in_colour: bool) -> String {
        let renderer = if in_colour { Renderer::styled() } else { Renderer::plain() };
        let Details { message, source, place, help, .. } = &*self.0;
        let source = printable(source.as_deref().unwrap_or("<input>"));
        let title = Group::with_title(Level::ERROR.primary_title(printable_lines(message)));
        let help =
            Advice::join(help).map(|help| Level::HELP.message(printable_lines(&help).into_owned()));
        let render = |report: Group| renderer.render(&[report.elements(help)]);
        match place {
            Some(Place::Text(excerpt)) => {
                let Excerpt { line, column, text, span, label } = &**excerpt;
                let label = Some(label).filter(|label| !label.is_empty());
                let underline = AnnotationKind::Primary.span(span.clone()).label(label);
                // Left to itself, the renderer would count the column within the excerpt.
                let origin = Origin::path(source).line(*line).char_column(*column);
                let quote = Snippet::source(text).line_start(*line).annotation(underline);
                render(title.element(origin).element(quote))
            }
            Some(Place::Cell(cell)) => {
                render(title.element(Origin::path(format!("{source}: {cell}"))))
            }
            None => render(title.elements(self.0.source.as_ref().map(|_| Origin::path(source)))),
        }
    }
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
