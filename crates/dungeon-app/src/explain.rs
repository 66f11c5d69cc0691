//! Which dry runs to show of a case.

use std::time::Duration;

use dungeon::{Method, Outcome, Rules};
use dungeon_judge::Source;
use dungeon_learn::dungeon_game::{dry_run, to_args};
use dungeon_learn::frames::DryRun;
use dungeon_learn::methods::METHODS;
use dungeon_learn::{Language, Mistake, Problem, UnknownFunction, Value};

use crate::error::{Error, Result};
use crate::game::Game;
use crate::read::Case;
use crate::solve;

/// What the viewer wants to see. The default is the table or, under rules that it cannot follow,
/// the route.
#[derive(Clone, Copy, Default)]
pub struct Question {
    /// The method to show first.
    pub method: Option<Method>,
    /// A wrong approach to show instead.
    pub mistake: Option<&'static Mistake>,
    /// Whether the other methods get a tab too.
    pub every_method: bool,
    /// How long to search when rooms act once, if not the solver's usual time.
    pub budget: Option<Duration>,
}

/// The dry runs to show, a tab each.
pub struct Tabs {
    /// At least one.
    pub runs: Vec<DryRun>,
    /// The index of the one that is shown first.
    pub open: usize,
    /// Whether the budget ran out before there was an answer.
    pub undecided: bool,
}

impl Tabs {
    /// A single run.
    pub fn one(run: DryRun) -> Self {
        Self { runs: vec![run], open: 0, undecided: false }
    }
}

impl Question {
    /// Records the dry runs.
    pub fn explain(&self, case: &Case) -> Result<Tabs> {
        match (case, self.mistake) {
            (Case::Related(problem, args), _) => self.related(problem, args),
            (Case::Dungeon(game), None) => self.methods(game),
            (Case::Dungeon(game), Some(mistake)) if game.rules == Rules::default() => {
                Ok(Tabs::one(mistake.dry_run(&to_args(&game.grid))?))
            }
            (Case::Dungeon(_), Some(_)) => {
                Err(Error::new("a mistake is shown under the classic rules only")
                    .help("use a grid without walls, and change none of the rules"))
            }
        }
    }

    /// The dry runs of a problem other than the Dungeon Game.
    pub(crate) fn related(&self, problem: &Problem, args: &[Value]) -> Result<Tabs> {
        let (all, first) = (problem.methods(), self.method.unwrap_or(problem.usual_method()));
        if self.method.is_some() && !all.contains(&first) {
            return Err(no_method(problem, first));
        }
        let methods = if self.every_method && !all.is_empty() { all } else { &[first] };
        let runs = methods.iter().map(|&method| problem.dry_run(args, method));
        let open = methods.iter().position(|&method| method == first).unwrap_or(0);
        Ok(Tabs { runs: runs.collect::<Result<_, _>>()?, open, undecided: false })
    }

    fn methods(&self, game: &Game) -> Result<Tabs> {
        let Game { grid, rules, .. } = game;
        let first = self.method.unwrap_or(Method::Table);
        let methods = if self.every_method { &METHODS[..] } else { &[first] };
        let open = methods.iter().position(|&method| method == first).unwrap_or(0);
        match methods.iter().map(|&method| dry_run::method(grid, rules, method)).collect() {
            Ok(runs) => Ok(Tabs { runs, open, undecided: false }),
            Err(dungeon::Error::Unsupported { rule, .. }) if self.method.is_some() => {
                Err(Error::new(format_args!("the {first} method cannot follow {rule}"))
                    .help("leave out --method to see the route walked"))
            }
            Err(dungeon::Error::Unsupported { .. }) => {
                let search = solve::Question { budget: self.budget, ..Default::default() };
                let outcome = search.solver(game, &|_| {}).route()?;
                let undecided = matches!(outcome, Outcome::Undecided { .. });
                Ok(Tabs { undecided, ..Tabs::one(dry_run::walk(grid, rules, &outcome)) })
            }
            Err(error) => Err(error.into()),
        }
    }
}

/// What is played of someone's own code.
pub enum Subject {
    /// The function that solves this problem.
    Known(&'static Problem),
    /// A function of no problem.
    Unknown(UnknownFunction),
}

impl Subject {
    /// Without a `problem` or the name of a `function`, the code tells it.
    pub fn of(
        code: &str,
        language: Language,
        problem: Option<&'static Problem>,
        function: Option<&str>,
    ) -> Result<Self> {
        use dungeon_judge::Error::{NoFunction, ReadsStandardInput, UnknownFunction};
        let unknown = || Ok(Self::Unknown(Source::new(code, language).unknown_function(function)?));
        match problem.map_or_else(|| dungeon_judge::recognise_in_code(code, language), Ok) {
            _ if function.is_some() => unknown(),
            Err(UnknownFunction(..) | ReadsStandardInput(_) | NoFunction) => unknown(),
            problem => Ok(Self::Known(problem?)),
        }
    }
}

/// Why a method is not among those of a problem.
pub fn no_method(problem: &Problem, method: Method) -> Error {
    let (title, all) = (problem.title, problem.methods());
    if all.is_empty() {
        return Error::new(format_args!("{title} is a search, and has none of the four methods"))
            .help(format_args!("`dungeon explain --problem {}` shows the search", problem.slug));
    }
    let why = match all.contains(&Method::Table) {
        true => "its rule does not keep to a fixed distance, as `f(i - 2)` or the row above does",
        false => "no loops over its state come to each entry after those that it reads",
    };
    let others = Vec::from_iter(all.iter().map(Method::to_string)).join(", ");
    Error::new(format_args!("{title} has no {method} method: {why}"))
        .help(format_args!("choose one of: {others}"))
}
