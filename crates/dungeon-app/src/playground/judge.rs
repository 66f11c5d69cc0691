//! The learner's own code, for a front that can run it. See `web/playground/judge.js`.

use dungeon_judge::{Compiled, Conclusion, Options, Runner, Stage, tidy};
use dungeon_learn::{Args, Language, Problem};
use serde::Deserialize;
use serde_json::{Value, json};

use super::advice;
use super::named::Named;
use super::reply::{self, Reply};
use crate::error::{Error, Result};
use crate::explain::Subject;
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

fn own_case(problem: &Problem, input: Option<&str>) -> Result<Option<Args>> {
    let Some(input) = input else { return Ok(None) };
    let refuse = |error: Error| {
        advice::without_fields(error.within("input"), &problem.show(&problem.example))
    };
    let calls = read::calls(input.as_bytes(), problem, &Default::default());
    let (case, _notes) = calls.map_err(refuse)?.first();
    Ok(Some(case))
}

/// What `dungeon check` does, as a [`Route`](super::Route).
pub fn check(
    question: &[u8],
    runner: Runner,
    listener: &dyn Listener,
) -> serde_json::Result<Reply> {
    let answer = |solution: Solution| {
        let (Named(problem), language) = (solution.problem, solution.language);
        let (name, text) = (format!("solution.{}", language.extension()), tidy(&solution.code));
        let first = Vec::from_iter(own_case(problem, solution.input.as_deref())?);
        let options = Options { first, ..Options::default() };
        let compiled = Compiled::new(runner, &text, language, problem)?;
        let report = compiled.check(&options)?;
        // A failure that is still the learner's own case says it all.
        let own = options.first.first().filter(|&case| {
            !matches!(&report.conclusion, Conclusion::NotBuilt(_))
                && report.failure().is_none_or(|failure| failure.input != *case)
        });
        let own = own.map(|case| tried(&compiled, problem, case)).transpose()?;
        let mut checked = Checked::new(name, text, report);
        let tiny = problem.tiny_input();
        // A right recursion is shown its repeated calls, if its run can be recorded.
        let is_recursion = checked.rung() == Some(Stage::Recursion);
        let calls = is_recursion.then(|| compiled.trace(&tiny).ok()).flatten().map(|it| it.run);
        let view = |checked: &mut Checked| {
            let mut view = checked.view(own.as_ref());
            (view["tiny"], view["calls"]) = (problem.show(&tiny).into(), json!(calls));
            view
        };
        if checked.report.is_worth_a_search() && solution.search != Some(false) {
            listener.judged(view(&mut checked));
            let progress = |share| {
                listener.searched(share);
                true
            };
            checked.search = compiled.repair(&checked.report, &options, &progress)?.into();
        }
        Ok(view(&mut checked))
    };
    reply::json(answer, question)
}

fn tried(compiled: &Compiled, problem: &Problem, case: &Args) -> Result<Section> {
    let expected = problem.answer(case)?;
    let (outcome, printed) = compiled.try_on(case)?;
    Ok(own_input(&expected, &outcome, &printed))
}

/// Code that may solve any problem, or none that we know.
#[derive(Deserialize)]
pub struct Pasted {
    problem: Option<Named>,
    language: Language,
    code: String,
    input: Option<String>,
}

impl Pasted {
    fn subject(&self) -> Result<Subject> {
        let problem = self.problem.map(|Named(problem)| problem);
        Subject::of(&tidy(&self.code), self.language, problem, None)
            .map_err(|error| error.help("paste one solution: a function that takes arguments"))
    }
}

/// The problem that some code solves, or else its function and the form of that one's input.
pub fn identify(pasted: Pasted) -> Result<Value> {
    Ok(match pasted.subject()? {
        Subject::Known(problem) => json!({ "problem": problem.slug }),
        Subject::Unknown(it) => json!({ "name": it.name, "form": it.input_form() }),
    })
}

/// What `dungeon explain --code` plays, as a [`Route`](super::Route).
pub fn watch(question: &[u8], runner: Runner) -> serde_json::Result<Reply> {
    let answer = |pasted: Pasted| {
        let input = pasted.input.as_deref();
        let (problem, case) = match pasted.subject()? {
            Subject::Known(problem) => (problem, own_case(problem, input)?),
            Subject::Unknown(function) => {
                let problem = function.called_with(input.unwrap_or_default().as_bytes());
                (problem.map_err(|error| Error::from(error).within("input"))?, None)
            }
        };
        let compiled = Compiled::new(runner, &tidy(&pasted.code), pasted.language, problem)?;
        Ok(compiled.trace(case.as_ref().unwrap_or(&problem.example))?.run)
    };
    reply::json(answer, question)
}
