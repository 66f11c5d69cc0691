//! `dungeon explain --code`: the dry run of someone's own solution.

use std::path::Path;

use dungeon_app::explain::{Subject, Tabs};
use dungeon_app::{Error, Flags, Result};
use dungeon_judge::{Compiled, Trace};
use dungeon_learn::{Args, Problem};
use dungeon_run::Setting;

use crate::input::Input;
use crate::isolation::{self, Trust};
use crate::solutions::{self, Solution};
use crate::{interrupt, output, progress};

/// A solution that can be traced.
pub struct Code {
    solution: Solution,
    setting: Setting,
    pub subject: Subject,
}

impl Code {
    pub fn read(
        file: &Path,
        problem: Option<&'static Problem>,
        function: Option<&str>,
        trust: &Trust,
    ) -> Result<Self> {
        let solution = solutions::read(file)?;
        let (text, language) = (&solution.text, solution.language);
        if !Trace::knows(language) {
            return Err(Error::new(format_args!("--code cannot follow {language}")).help(
                "it follows Python, Java, C++, JavaScript and TypeScript; \
                 `dungeon check` takes this file too",
            ));
        }
        let subject = Subject::of(text, language, problem, function)?;
        let setting = isolation::setting(&trust.for_own_code(), file, text, language);
        Ok(Self { solution, setting, subject })
    }

    /// Runs it on an input, or else on its problem's example.
    pub fn explain(&self, input: Option<&Input>, flags: &Flags) -> Result<Tabs> {
        match (&self.subject, input) {
            (Subject::Known(problem), Some(input)) => {
                self.trace(problem, &input.first_call(flags)?)
            }
            (Subject::Known(problem), None) => self.trace(problem, &problem.example),
            (Subject::Unknown(function), Some(input)) => {
                for flag in flags.reading_flags() {
                    output::note(format_args!(
                        "{flag} changes nothing for a function of no problem"
                    ));
                }
                let problem = (function.called_with(&input.bytes))
                    .map_err(|error| Error::from(error).within(input.source.name()))?;
                self.trace(problem, &problem.example)
            }
            (Subject::Unknown(function), None) => Err(Error::new(format_args!(
                "`{}` is not the function of any problem here, so there is no example to run it on",
                function.name
            ))
            .help(format_args!(
                "give its arguments, as in '{}'; or name its problem, with --problem",
                function.input_form()
            ))),
        }
    }

    fn trace(&self, problem: &'static Problem, input: &Args) -> Result<Tabs> {
        // It runs in a process group of its own, which a terminal's Ctrl-C does not reach.
        interrupt::catch(dungeon_run::interrupt).map_err(Error::new)?;
        let Solution { ref text, language, numbering } = self.solution;
        let trace = progress::during("running", progress::UNKNOWN_SIZE, |_| {
            Compiled::new(&|it| self.setting.build(it), text, language, problem)?
                .numbered(numbering)
                .trace(input)
        });
        if interrupt::is_caught() {
            interrupt::exit();
        }
        Ok(Tabs::one(trace?.run))
    }
}
