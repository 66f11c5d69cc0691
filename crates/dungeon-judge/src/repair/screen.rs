//! Chooses the few cases on which edits are tried before the whole judge sees one.

use std::time::Duration;

use dungeon_learn::{Args, Problem, Random, Value, case_size};

use crate::FaultKind::{Memory, Timeout};
use crate::{Error, FailedCase, Outcome, Program, Session, reduce};

const PROBES: usize = 20;
/// Hundreds of times what a small case takes. Edits that loop cost this much each.
const QUICK: Duration = Duration::from_millis(30);
/// A solution that takes this long on a small case is plainly slow, or stuck.
const SLOW: Duration = Duration::from_millis(240);
/// The size of the largest case that counts as small.
const SMALL: u64 = 64;
/// Enough to show a method that is exponential.
const MEDIUM: u64 = 1000;
const CASES_OF_A_SIZE: usize = 6;

/// A case with its answer, and the time that an edit gets for it.
pub struct Case {
    pub args: Args,
    pub answer: Value,
    pub limit: Duration,
}

impl Case {
    pub fn new(problem: &Problem, args: Args, limit: Duration) -> Result<Self, Error> {
        Ok(Self { answer: problem.answer(&args)?, args, limit })
    }
}

/// The cases, in the order in which they are tried.
pub struct Screen {
    /// Those that the solution gets wrong are first.
    pub small: Vec<Case>,
    /// How many of those it gets right.
    pub right: usize,
    /// Larger cases that the solution, or an edit of it, is known to fail.
    pub failing: Vec<Case>,
    /// A right solution may be slow on these, and still be accepted.
    pub medium: Vec<Case>,
}

impl Screen {
    /// Chooses from the judge's `cases`. `limit` is the judge's time for one call.
    pub fn new(
        problem: &Problem,
        program: &dyn Program,
        failure: &FailedCase,
        cases: &[Args],
        limit: Duration,
    ) -> Result<Self, Error> {
        let original = &mut *program.session(SLOW);
        let mut failing = Some(Case::new(problem, failure.input.clone(), limit / 4)?);
        let is_heavy = matches!(failure.outcome.fault_kind(), Some(Timeout(_) | Memory(_)));
        if is_heavy {
            failing = slow_part(problem, original, &failure.input)?.or(failing);
        }
        let is_small = |case: &mut Case| case_size(&case.args) <= SMALL && !is_heavy;
        let first = failing.take_if(is_small).map(|case| case.args);

        let mut random = Random::new(1);
        let probes = (0..PROBES).filter_map(|_| problem.probe(&mut random));
        let (mut wrong, mut right, mut is_stuck) = (Vec::new(), Vec::new(), false);
        for args in first.into_iter().chain(probes) {
            let case = Case::new(problem, args, QUICK)?;
            // After one time-out, the other cases count as wrong without being run.
            let outcome = if is_stuck { None } else { Some(original.call(&case.args)?.outcome) };
            is_stuck = outcome.as_ref().is_none_or(Outcome::is_timeout);
            let is_right = outcome.is_some_and(|outcome| outcome.is(&case.answer));
            if is_right { &mut right } else { &mut wrong }.push(case);
        }
        let right_count = right.len();
        wrong.append(&mut right);

        // A few cases for each doubling of the size.
        let mut cases = Vec::from_iter(cases.iter().filter(|args| case_size(args) <= MEDIUM));
        cases.sort_by_cached_key(|args| case_size(args));
        let sizes = cases.chunk_by(|a, b| case_size(a).ilog2() == case_size(b).ilog2());
        let spread =
            sizes.flat_map(|it| it.iter().rev().step_by(it.len().div_ceil(CASES_OF_A_SIZE)));
        let medium = spread.map(|&args| Case::new(problem, args.clone(), limit / 20));
        let medium = medium.collect::<Result<_, _>>()?;
        Ok(Self { small: wrong, right: right_count, failing: Vec::from_iter(failing), medium })
    }
}

/// The smallest part of a heavy case on which the solution is plainly slow already.
fn slow_part(
    problem: &Problem,
    original: &mut dyn Session,
    case: &[Value],
) -> Result<Option<Case>, Error> {
    for side in std::iter::successors(Some(1), |side| Some(side + 1 + side / 4)) {
        let part = reduce::cropped(case, side);
        if problem.allows(&part) && original.call(&part)?.outcome.is_timeout() {
            return Case::new(problem, part, QUICK).map(Some);
        } else if part == case {
            break;
        }
    }
    Ok(None)
}
