//! What a problem consists of. Each is a folder, declared in its `problem.toml`.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use dungeon_read::words::shell_quoted;
use serde::{Deserialize, Serialize};

use crate::builtin::Builtin;
use crate::cases::Cases;
use crate::content::Folder;
use crate::declaration::Signature;
use crate::lesson::Lesson;
use crate::methods::Plan;
use crate::practice::Practice;
use crate::tables::Definition;
use crate::{
    Args, Ceiling, Evidence, Kind, Language, Mistake, Param, Refusal, Solution, Value, Walkthrough,
    Worksheet,
};

/// A problem. Each method takes arguments that match [`params`](Self::params).
#[derive(Debug)]
pub struct Problem {
    /// Its name in JSON and in links, which comes from that of its folder.
    pub slug: &'static str,
    /// Its files.
    pub folder: Folder,
    /// LeetCode's number.
    pub number: Option<u32>,
    /// Its name for people.
    pub title: &'static str,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// The shape of its table, by which the course groups problems.
    pub family: Option<Family>,
    /// What is asked, in a few words. It may be empty.
    pub summary: &'static str,
    /// The name of the function that a solution defines, in camel case.
    pub function: &'static str,
    /// That function's parameters.
    pub params: &'static [Param],
    /// That function's result.
    pub returns: Kind,
    /// The constraints, in words.
    pub constraints: &'static str,
    /// The input that is shown when none is given.
    pub example: Args,
    /// That input, and the other examples.
    pub examples: Vec<Args>,
    /// The wrong approaches that the judge can name.
    pub mistakes: &'static [Mistake],
    /// How to find a bound past which a solution fails, if answers can be large.
    pub ceiling: Option<Ceiling>,
    /// What its worksheets ask.
    pub worksheet: Worksheet,
    /// What is asked, in Markdown, if the declaration says it and not the lesson.
    pub own_statement: Option<&'static str>,
    /// Its place among the problems.
    pub(crate) order: Option<u32>,
    pub(crate) signature: &'static Signature,
    /// The first gives the answers.
    pub(crate) tables: &'static [Definition],
    pub(crate) cases: Cases,
    pub(crate) practice: Practice,
    pub(crate) plan: OnceLock<Plan>,
    /// An input on which the rule failed while a requirement was tested, for the survey to report.
    pub(crate) failing_input: OnceLock<Args>,
    pub(crate) builtin: &'static Builtin,
}

impl Problem {
    /// What to type after `--problem` in a shell.
    pub fn argument(&self) -> Cow<'static, str> {
        shell_quoted(self.folder.path.unwrap_or(self.slug))
    }

    /// What to add to a command that takes a solution: nothing if the problem is built in, since
    /// its function tells it, and otherwise ` --problem ./folder`.
    pub fn folder_flag(&self) -> String {
        self.folder.path.map_or(String::new(), |_| format!(" --problem {}", self.argument()))
    }

    /// Whether its input is one grid or triangle, which can then come in any form of those.
    pub fn takes_rows_alone(&self) -> bool {
        matches!(self.params, [only] if only.kind.has_rows())
    }

    /// The answer alone.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn answer(&self, args: &[Value]) -> Result<Value, Refusal> {
        match (self.builtin.answer, self.builtin.solve) {
            (Some(answer), _) => answer(args),
            (None, Some(solve)) => Ok(solve(args)?.answer),
            (None, None) => {
                let answer = self.signature.answer(&self.tables[0].recurrence, args);
                answer.map_err(|error| self.signature.refusal(error))
            }
        }
    }

    /// The answer with its witness.
    ///
    /// # Errors
    /// If the input makes no sense or is too large, which none within the constraints should be.
    pub fn solve(&self, args: &[Value]) -> Result<Solution, Refusal> {
        match self.builtin.solve {
            Some(solve) => solve(args),
            None => self.solve_by_rule(args).map_err(|error| self.signature.refusal(error)),
        }
    }

    /// The mistakes that the lesson and the quiz teach.
    pub fn taught_mistakes(&self) -> impl Iterator<Item = &'static Mistake> + use<> {
        self.mistakes.iter().filter(|mistake| mistake.is_taught)
    }

    /// The mistake with this name.
    pub fn mistake(&self, name: &str) -> Option<&'static Mistake> {
        self.mistakes.iter().find(|mistake| mistake.name == name)
    }

    /// The mistakes that have a dry run.
    pub fn walkthroughs(
        &self,
    ) -> impl Iterator<Item = (&'static Mistake, &'static Walkthrough)> + use<> {
        self.mistakes.iter().filter_map(|mistake| Some((mistake, mistake.walkthrough.as_ref()?)))
    }

    /// Why the answer is what it is, for someone whose code `got` another number, or none.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn evidence(&self, args: &[Value], got: Option<i64>) -> Result<Evidence, Refusal> {
        if let Some(evidence) = self.builtin.evidence {
            return evidence(args, got);
        }
        Ok(Evidence::of(self.solve(args)?, &args[0], self.tables(args).first()))
    }

    /// Arguments as LeetCode shows them: `coins = [1,2,5], amount = 11`.
    pub fn show(&self, args: &[Value]) -> String {
        let named = self.params.iter().zip(args);
        named.map(|(param, arg)| format!("{} = {arg}", param.name)).collect::<Vec<_>>().join(", ")
    }

    /// The example, as someone would type it.
    pub fn example_input(&self) -> String {
        self.show(&self.example)
    }

    /// What is asked, in Markdown.
    pub fn statement(&self) -> String {
        let written = self.own_statement.map_or_else(|| self.lesson().statement(), Into::into);
        match self.summary {
            summary if written.is_empty() && !summary.is_empty() => format!("Find {summary}."),
            _ => written,
        }
    }

    /// The lesson, from its `lesson.md`.
    pub fn lesson(&self) -> Lesson {
        Lesson::of(self.folder, "lesson.md")
    }

    /// Whether it has a `quiz.toml`.
    pub fn has_quiz(&self) -> bool {
        self.folder.file(crate::quiz::QUIZ).is_some()
    }

    /// The solution that its lesson and its quiz show, from its `solution.EXT`.
    pub fn solution(&self, language: Language) -> Option<&'static str> {
        self.folder.file(&format!("solution.{}", language.extension()))
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        (self.slug, self.folder.path) == (other.slug, other.folder.path)
    }
}

/// Problems whose tables have the same shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// An entry for each place in a list or a text.
    Line,
    /// An entry for each cell.
    Grid,
    /// An entry for each amount that is left.
    Knapsack,
    /// An entry for each pair of places in two texts.
    Strings,
    /// An entry for each stretch of a row.
    Intervals,
}

/// How hard a problem or a question is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// One idea, applied directly.
    Easy,
    /// Takes some working out.
    #[default]
    Medium,
    /// Takes an insight.
    Hard,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}
