//! Finds the bound of a solution that is right only while the numbers stay under one.

use dungeon_learn::{Ceiling, Nature, case_size};

use super::survey::{Found, Halt, Survey};
use crate::Diagnosis;

/// Under this, "right on small numbers" says too little.
const LOWEST: i64 = 30;
const PROBES: usize = 100;
/// The rooms to spend on narrowing the bound down. Past them, a rough one has to do.
const BUDGET: u64 = 100_000;

pub fn find(survey: &mut Survey) -> Found {
    let (Some(ceiling), None) = (&survey.problem.ceiling, survey.failure.outcome.fault_kind())
    else {
        return Ok(None);
    };
    let Ceiling { name, quantity, fix, hint, most, .. } = *ceiling;
    let with_answer = |answer| ceiling.with_answer(answer).map_err(|why| Halt::Error(why.into()));
    if !is_right_under(survey, ceiling, LOWEST)? || !survey.is_right_on(&with_answer(LOWEST)?)? {
        return Ok(None);
    }
    let (mut right, mut wrong) = (LOWEST, 2 * LOWEST);
    while survey.is_right_on(&with_answer(wrong)?)? {
        if wrong == most {
            return Ok(None);
        }
        (right, wrong) = (wrong, most.min(2 * wrong));
    }
    let mut spent = 0;
    while wrong - right > 1 && spent < BUDGET {
        let middle = right.midpoint(wrong);
        let case = with_answer(middle)?;
        spent += case_size(&case[..1]);
        *(if survey.is_right_on(&case)? { &mut right } else { &mut wrong }) = middle;
    }
    Ok(is_right_under(survey, ceiling, right)?.then(|| Diagnosis {
        mistake: Some(name),
        nature: Nature::Slip,
        cause: format!("It is right while {quantity} is at most {right}, but wrong at {wrong}."),
        fix,
        hint,
    }))
}

/// Whether it passes the probes and the case that failed, once their numbers are under `bound`.
/// If that case still fails, its size or its layout is to blame instead.
fn is_right_under(survey: &mut Survey, ceiling: &Ceiling, bound: i64) -> Result<bool, Halt> {
    let probes = survey.probes.iter().take(PROBES).map(|probe| &probe.args[..]);
    let cases = probes.chain([&survey.failure.input, survey.first]);
    for case in Vec::from_iter(cases.map(|args| ceiling.lowered(args, bound))) {
        if !survey.is_right_on(&case.map_err(|why| Halt::Error(why.into()))?)? {
            return Ok(false);
        }
    }
    Ok(true)
}
