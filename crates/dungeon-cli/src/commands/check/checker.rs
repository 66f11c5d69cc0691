//! Judges one file, shows its verdict, and searches for a change that passes.

use std::path::Path;

use dungeon_app::verdict::{Checked, Reveal, Search};
use dungeon_app::{Error, Result};
use dungeon_judge::{Compiled, Options, Report};
use dungeon_read::words::printable;
use dungeon_run::Isolation;

use super::args::Args;
use crate::input::Input;
use crate::output::{self, Target};
use crate::render::verdict;
use crate::solutions::{self, Solution};
use crate::{isolation, progress};

pub struct Checker<'a> {
    pub args: &'a Args,
    pub cases: Vec<Input<'a>>,
    pub html: Option<Target>,
    pub isolation: Isolation,
}

/// A file that has been judged, with what a search needs to go on from there.
pub struct Judged {
    pub checked: Checked,
    compiled: Compiled,
    options: Options,
}

impl Checker<'_> {
    /// Judges a file. If an `earlier` check of it failed, that case runs first.
    pub fn judge(&self, file: &Path, earlier: Option<&Report>) -> Result<Judged> {
        let name = file.display().to_string();
        let Solution { text, language, numbering } = solutions::read(file)?;
        let problem = match self.args.problem.problem {
            Some(problem) => problem,
            None => dungeon_judge::recognise(&text, language)?,
        };
        let earlier = earlier.filter(|it| it.problem == problem);
        let mut first = Vec::from_iter(earlier.and_then(|it| Some(it.failure()?.input.clone())));
        for case in &self.cases {
            first.push(case.first_call(&self.args.flags(problem)?)?);
        }
        let options = Options { seed: self.args.seed, first, time_limit: self.args.time_limit };
        let setting = isolation::setting(&self.isolation, file, &text, language);
        let compiled =
            Compiled::new(&|it| setting.build(it), &text, language, problem)?.numbered(numbering);
        let mut checked = Checked::new(name, text, compiled.check(&options)?);
        if self.args.hint {
            checked.reveal = Reveal::Line;
        }
        Ok(Judged { checked, compiled, options })
    }

    /// Judges a file and shows the verdict. Then it searches, while the result `is_wanted`.
    pub fn once(
        &self,
        file: &Path,
        earlier: Option<&Report>,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Checked> {
        let Judged { mut checked, compiled, options } =
            progress::during("checking", progress::UNKNOWN_SIZE, |_| self.judge(file, earlier))?;
        self.show_verdict(&checked)?;
        if checked.report.is_worth_a_search() && !self.args.no_search {
            let found = progress::during("trying small changes", progress::UNKNOWN_SIZE, |tell| {
                compiled.repair(&checked.report, &options, &|share| {
                    tell(share);
                    is_wanted()
                })
            });
            checked.search = match found {
                Err(error @ dungeon_judge::Error::Unguarded) => {
                    output::note(format_args!("there was no search: {}", Error::from(error)));
                    Search::Skipped
                }
                found => Some(found?).filter(|_| is_wanted()).map_or(Search::Skipped, Search::from),
            };
        }
        self.show_rest(&checked)?;
        self.print_notes(file, &checked);
        Ok(checked)
    }

    pub fn print_notes(&self, file: &Path, checked: &Checked) {
        checked.notes().iter().for_each(|note| output::note(printable(note)));
        if matches!(self.isolation, Isolation::Sandbox(_)) && checked.report.was_refused() {
            output::note(format_args!(
                "the sandbox keeps {} from your files, other processes and the network; \
                 --trust runs it with your rights",
                file.display()
            ));
        }
    }

    pub fn show_verdict(&self, checked: &Checked) -> Result<()> {
        if self.args.json { Ok(()) } else { output::print(verdict::view(checked, output::width())) }
    }

    /// Shows and saves what has to wait for the search.
    pub fn show_rest(&self, checked: &Checked) -> Result<()> {
        if self.args.json {
            output::json_line(None, checked.json())?;
        } else {
            output::print(verdict::rest(checked, output::width()))?;
        }
        let Some(target) = &self.html else { return Ok(()) };
        // The page may be handed on, and is not to tell where the file lies.
        let name = Path::new(&checked.name).file_name().unwrap_or_default();
        target.write_bytes(checked.renamed(name.to_string_lossy().into()).page()?)
    }
}
