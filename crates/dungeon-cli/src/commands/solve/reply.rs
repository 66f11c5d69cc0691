//! The reply to one input, in the form that the flags ask for.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use dungeon::Method;
use dungeon_app::read::{self, Case, Progress};
use dungeon_app::solve::{Found, Question, Related};
use dungeon_app::{Error, Flags, Game, Result};
use dungeon_learn::text::STRONG;
use dungeon_read::words::printable;
use dungeon_read::{Contents, Note};

use super::files::Files;
use crate::input::Input;
use crate::status::Status;
use crate::{output, progress, render};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    View,
    Word,
    Json,
}

/// Everything but the inputs.
#[derive(Clone)]
pub struct Task {
    pub flags: Flags,
    pub question: Question,
    pub format: Format,
    pub files: Files,
    pub is_batch: bool,
}

impl Task {
    /// The same task for one of several threads.
    pub fn on_one_thread(&self) -> Self {
        let mut task = self.clone();
        task.flags.reading.threads = Some(NonZeroUsize::MIN);
        task.question.threads = Some(NonZeroUsize::MIN);
        task
    }

    /// Whether even a small input may take long.
    pub fn is_search(&self) -> bool {
        self.question.method == Method::Recursive || self.flags.is_search()
    }

    /// Replies for each case of an input. `source` is its name, if it is one of several.
    pub fn answer_input(
        &self,
        input: &Input,
        source: Option<&str>,
        follows_another: bool,
    ) -> Result<Status> {
        let input_name = source.map_or_else(|| input.source.name(), String::from);
        let tell = |note| output::note(format_args!("{input_name}: {note}"));
        if let Some((found, notes)) =
            self.solve_array(input).map_err(|it| it.within(&input_name))?
        {
            notes.into_iter().for_each(tell);
            let mut out = io::BufWriter::new(io::stdout());
            let status = self.write(&found, source, &mut out)?;
            return output::written(out.flush()).map(|()| status);
        }
        let Contents { items: cases, notes } =
            self.read(&input.bytes).map_err(|error| error.within(&input_name))?;
        notes.into_iter().for_each(tell);
        let is_only = cases.len() == 1;
        if !is_only {
            self.files.refuse_several().map_err(|error| error.within(&input_name))?;
        }
        let mut worst = Status::Success;
        for (at, case) in cases.iter().enumerate() {
            let name = || match is_only {
                true => input_name.clone(),
                false => format!("{input_name}, grid {} of {}", at + 1, cases.len()),
            };
            if self.format == Format::View && (source.is_some() || !is_only) {
                let gap = if follows_another || at > 0 { "\n" } else { "" };
                let heading = format!("==> {} <==", printable(&name()));
                output::print(format_args!("{gap}{STRONG}{heading}{STRONG:#}\n"))?;
            }
            let mut out = io::BufWriter::new(io::stdout());
            let status = self.answer(case, source, &mut out);
            output::written(out.flush())?;
            worst = worst.max(status.or_else(|error| report_and_go_on(error.within(name())))?);
        }
        Ok(worst)
    }

    /// Replies to a line of a batch with exactly one line, or fails before writing any.
    pub fn answer_line(
        &self,
        line: &[u8],
        number: usize,
        source: Option<&str>,
        out: &mut impl Write,
        notes: &mut Vec<Note>,
    ) -> Result<Status> {
        let read = self.read(line).map_err(|error| error.on_line(number))?;
        notes.extend(read.notes.into_iter().map(|note| Note { line: Some(number), ..note }));
        match read.items.as_slice() {
            [case] => self.answer(case, source, out),
            cases => Err(Error::new(format_args!("the line holds {} grids", cases.len()))
                .help("give each a line of its own")),
        }
    }

    /// Solves an array where it lies, if nothing is to be drawn or written of its rooms.
    fn solve_array(&self, input: &Input) -> Result<Option<(Found, Vec<Note>)>> {
        if self.format == Format::View || !self.files.is_empty() || self.is_search() {
            return Ok(None);
        }
        self.during("solving", input.bytes.len(), |progress| {
            self.question.solve_array(&input.bytes, &self.flags, progress)
        })
    }

    fn read<'a>(&self, bytes: &'a [u8]) -> Result<Contents<Case<'a>>> {
        self.during("reading", bytes.len(), |progress| read::cases(bytes, &self.flags, progress))
    }

    fn answer(&self, case: &Case, source: Option<&str>, out: &mut impl Write) -> Result<Status> {
        let (problem, args) = match case {
            Case::Dungeon(game) => return self.answer_game(game, source, out),
            Case::Related(problem, args) => (*problem, args),
        };
        let size = progress::UNKNOWN_SIZE;
        let answer = || self.during("solving", size, |_| problem.answer(args));
        let solve = || self.during("solving", size, |_| Related::solve(problem, args));
        match self.format {
            Format::View => output::print(render::related::draw(&solve()?, output::width())),
            Format::Word => output::written(writeln!(out, "{}", answer()?)),
            Format::Json => output::written(output::write_json(out, source, solve()?)),
        }?;
        Ok(Status::Success)
    }

    fn answer_game(
        &self,
        game: &Game,
        source: Option<&str>,
        out: &mut impl Write,
    ) -> Result<Status> {
        let size =
            if self.is_search() { progress::UNKNOWN_SIZE } else { game.grid.as_slice().len() };
        let found = self.during("solving", size, |progress| -> Result<_, dungeon::Error> {
            let needs =
                self.files.needs.as_ref().map(|_| self.question.solver(game, progress).needs());
            Ok((needs.transpose()?, self.question.solve(game, progress)?))
        });
        let (needs, solved) = found.map_err(dungeon_app::solve::with_way_out)?;
        self.files.write(needs.as_ref(), &solved)?;
        if self.format == Format::View {
            output::print(render::solved::draw(&solved, output::width()))?;
        }
        self.write(&solved.found, source, out)
    }

    /// Writes the forms that programs read.
    fn write(&self, found: &Found, source: Option<&str>, out: &mut impl Write) -> Result<Status> {
        let written = match self.format {
            Format::View => Ok(()),
            Format::Word => writeln!(out, "{}", found.word()),
            Format::Json => output::write_json(out, source, found),
        };
        output::written(written).map(|()| Status::from(&found.outcome))
    }

    /// A batch shows no progress: its threads would draw over each other, and over the program
    /// that asks.
    fn during<T>(&self, label: &str, size: usize, work: impl FnOnce(Progress) -> T) -> T {
        progress::during(label, if self.is_batch { 0 } else { size }, work)
    }
}

/// One bad input or grid does not stop the others, unless results can no longer be written.
pub fn report_and_go_on(error: Error) -> Result<Status> {
    if error.is_output_failure() {
        return Err(error);
    }
    output::error(&error);
    Ok(Status::Error)
}
