//! The learner's own code, for a front that can run it. See `web/playground/judge.js`.

use dungeon_judge::{Compiled, Conclusion, Options, Runner};
use dungeon_learn::{Args, Language, Problem};
use serde::Deserialize;
use serde_json::Value;

use super::advice;
use super::problems::Named;
use super::reply::{Reply, json};
use crate::error::{Error, Result};
use crate::read;
use crate::verdict::{Checked, Section, own_input};

/// Hears how a check is going.
pub trait Listener {
    /// There is a verdict, and a search for a change follows.
    fn judged(&self, report: Value);
    /// That search has spent this share of its budget.
    fn searched(&self, share: f64);
}

#[derive(Deserialize)]
struct Solution {
    problem: Named,
    language: Language,
    code: String,
    input: Option<String>,
    search: Option<bool>,
}

impl Solution {
    fn text(&self) -> String {
        dungeon_judge::tidy(&self.code)
    }

    fn own_case(&self) -> Result<Option<Args>> {
        let Some(input) = &self.input else { return Ok(None) };
        let Named(problem) = self.problem;
        let refuse = |error: Error| {
            advice::without_fields(error.within("input"), &problem.show(&problem.example))
        };
        let calls = read::calls(input.as_bytes(), problem, &Default::default());
        let (case, _notes) = calls.map_err(refuse)?.first();
        Ok(Some(case))
    }
}

/// What `dungeon check` does, as a [`Route`](super::Route).
pub fn check(
    question: &[u8],
    runner: Runner,
    listener: &dyn Listener,
) -> serde_json::Result<Reply> {
    let answer = |solution: Solution| {
        let (Named(problem), language) = (solution.problem, solution.language);
        let (name, text) = (format!("solution.{}", language.extension()), solution.text());
        let options = Options { first: Vec::from_iter(solution.own_case()?), ..Options::default() };
        let compiled = Compiled::new(runner, &text, language, problem)?;
        let report = compiled.check(&options)?;
        // A failure that is still the learner's own case says it all.
        let own = options.first.first().filter(|&case| {
            !matches!(&report.conclusion, Conclusion::NotBuilt(_))
                && report.failure().is_none_or(|failure| failure.input != *case)
        });
        let own = own.map(|case| tried(&compiled, problem, case)).transpose()?;
        let mut checked = Checked::new(name, text, report);
        if checked.report.is_worth_a_search() && solution.search != Some(false) {
            listener.judged(checked.view(own.as_ref()));
            let progress = |share| {
                listener.searched(share);
                true
            };
            checked.search = compiled.repair(&checked.report, &options, &progress)?.into();
        }
        Ok(checked.view(own.as_ref()))
    };
    json(answer, question)
}

fn tried(compiled: &Compiled, problem: &Problem, case: &Args) -> Result<Section> {
    let expected = problem.answer(case)?;
    let (outcome, printed) = compiled.try_on(case)?;
    Ok(own_input(&expected, &outcome, &printed))
}

/// What `dungeon explain --code` plays, as a [`Route`](super::Route).
pub fn watch(question: &[u8], runner: Runner) -> serde_json::Result<Reply> {
    let answer = |solution: Solution| {
        let Named(problem) = solution.problem;
        let case = solution.own_case()?.unwrap_or_else(|| problem.example.clone());
        Ok(Compiled::new(runner, &solution.text(), solution.language, problem)?.trace(&case)?.run)
    };
    json(answer, question)
}
