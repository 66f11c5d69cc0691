//! Names a mistake from what a solution returns.
//!
//! A name is given only if one model of that mistake returns what the solution does on every probe.
//! The tiniest ones are excused, since many solutions answer those before they come to their method.

use dungeon_learn::{Args, Mistake, Model, Problem, Random, Value, case_size};

use super::inquiry::{Found, Inquiry, Probe};
use crate::{Diagnosis, Error, Outcome};

const RANDOM_PROBES: usize = 120;
/// Most random probes cannot tell a subtle mistake from a right solution, so these are added.
const TELLING_PROBES: usize = 24;
const MOST_DRAWS: usize = 4000;
/// An input that is smaller than this may be a special case of the solution.
const TINY: u64 = 4;
const OTHER_END: &str =
    "It does so from the other end of the input, so read \"last\" for \"first\".";

pub fn diagnose(inquiry: &mut Inquiry) -> Found {
    let Inquiry { judge, problem, failure, first, session, probes, .. } = inquiry;
    let mut call = |case: &[Value]| session.call(case).map(|call| call.outcome);
    let mistake = match fitting(problem, &failure.input, first, &mut call)?[..] {
        [only] => Some(only),
        // A table of needs that is never clamped comes to 1 less the largest total, on every grid.
        // But only that table takes the smaller of two entries.
        [total, unclamped] if [total.name, unclamped.name] == ["max-total", "no-clamp"] => {
            takes_the_smaller(judge.source.code()).map(|it| if it { unclamped } else { total })
        }
        [] if probes.iter().take(RANDOM_PROBES).all(|it| reads_both_ways(problem, it)) => {
            let [shrunk, first] = [&failure.input, first].map(|case| turned(case));
            let [only] = fitting(problem, &shrunk, &first, |case| call(&turned(case)))?[..] else {
                return Ok(None);
            };
            let found = Diagnosis::from(only);
            return Ok(Some(Diagnosis { cause: format!("{} {OTHER_END}", found.cause), ..found }));
        }
        _ => None,
    };
    Ok(mistake.map(Diagnosis::from))
}

/// Whether a probe has the same answer when it is turned round.
fn reads_both_ways(problem: &Problem, Probe { args, expected, .. }: &Probe) -> bool {
    let turned = turned(args);
    problem.allows(&turned) && problem.answer(&turned).is_ok_and(|answer| answer == *expected)
}

/// A case from its end to its start. A list of words keeps its order, and each word is turned.
fn turned(case: &[Value]) -> Args {
    let text = |text: &String| text.chars().rev().collect();
    let list = |list: &Vec<i32>| list.iter().rev().copied().collect();
    let turned = |value: &Value| match value {
        Value::Text(it) => Value::Text(text(it)),
        Value::Texts(it) => Value::Texts(it.iter().map(text).collect()),
        Value::Ints(it) => Value::Ints(list(it)),
        Value::Grid(it) => Value::Grid(it.iter().rev().map(list).collect()),
        Value::Bits(it) => Value::Bits(it.iter().rev().map(list).collect()),
        other => other.clone(),
    };
    case.iter().map(turned).collect()
}

/// Whether code calls `min` rather than `max`, its clamps aside; `None` if it calls both or neither.
fn takes_the_smaller(code: &str) -> Option<bool> {
    let clamp = regex!(r"(?i)\bf?m(in|ax)\s*\((\s*[01]\s*[,)]|([^,()]|\([^()]*\))*,\s*[01]\s*\))");
    let code = clamp.replace_all(code, "");
    let [min, max] =
        [regex!(r"(?i)\bf?min\s*\("), regex!(r"(?i)\bf?max\s*\(")].map(|it| it.is_match(&code));
    (min != max).then_some(min)
}

/// The mistakes that fit the solution behind `call`, which is known to fail `shrunk` and `first`.
fn fitting(
    problem: &Problem,
    shrunk: &[Value],
    first: &[Value],
    mut call: impl FnMut(&[Value]) -> Result<Outcome, Error>,
) -> Result<Vec<&'static Mistake>, Error> {
    let forms =
        |mistake: &'static Mistake| mistake.models.iter().map(move |model| (mistake, model));
    let mut candidates = Vec::from_iter(problem.mistakes.iter().flat_map(forms));
    candidates.retain(|(_, model)| model(shrunk).is_some());
    // Gives whether any model could tell. If none can, the solution may be too slow there as well.
    let mut ask = |candidates: &mut Vec<(&Mistake, &Model)>, probe: &[Value]| {
        let answers = Vec::from_iter(candidates.iter().map(|(_, model)| model(probe)));
        if answers.iter().all(Option::is_none) {
            return Ok(false);
        }
        let (outcome, mut answers) = (call(probe)?, answers.into_iter());
        if case_size(probe) < TINY.min(case_size(shrunk)) && outcome.is(&problem.answer(probe)?) {
            return Ok(false);
        }
        candidates.retain(|_| answers.next().flatten().is_none_or(|answer| outcome.is(&answer)));
        Ok::<_, Error>(true)
    };

    ask(&mut candidates, shrunk)?;
    ask(&mut candidates, first)?;
    for mistake in mistakes_in(&candidates) {
        ask(&mut candidates, &mistake.counterexample)?;
    }
    let (mut random, mut asked, mut told) = (Random::new(0), 0, 0);
    for probe in (0..MOST_DRAWS).filter_map(|_| problem.probe(&mut random)) {
        if told == TELLING_PROBES || candidates.is_empty() {
            break;
        }
        if asked < RANDOM_PROBES {
            asked += usize::from(ask(&mut candidates, &probe)?);
            continue;
        }
        let right = problem.answer(&probe)?;
        if candidates.iter().any(|(_, model)| model(&probe).is_some_and(|got| got != right)) {
            told += 1;
            ask(&mut candidates, &probe)?;
        }
    }
    Ok(mistakes_in(&candidates))
}

fn mistakes_in(candidates: &[(&'static Mistake, &Model)]) -> Vec<&'static Mistake> {
    let mut mistakes = Vec::from_iter(candidates.iter().map(|&(mistake, _)| mistake));
    mistakes.dedup_by_key(|mistake| mistake.name);
    mistakes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_model_fits_its_own_mistake_and_no_other_but_for_the_known_tie() {
        for problem in dungeon_learn::Problem::all() {
            let cases = problem.judge_cases(1);
            for mistake in problem.mistakes {
                for (at, model) in mistake.models.iter().enumerate() {
                    let fails = |case: &&Vec<Value>| {
                        model(case).is_some_and(|got| got != problem.answer(case).unwrap())
                    };
                    let failed = cases.iter().find(fails).unwrap();
                    let call =
                        |case: &[Value]| Ok(Outcome::Returned(serde_json::json!(model(case))));
                    let fitting = fitting(problem, failed, failed, call).unwrap();
                    let names = Vec::from_iter(fitting.iter().map(|fit| fit.name));
                    let is_known_tie = names == ["max-total", "no-clamp"];
                    let name = mistake.name;
                    assert!(names == [name] || is_known_tie, "{name} {at}: {names:?}");
                }
            }
        }
    }
}
