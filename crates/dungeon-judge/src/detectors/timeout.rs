//! Explains a time-out, from how the time grows with the input.

use std::time::Duration;

use dungeon_learn::{Problem, Value};

use super::excess::{COUNT_STEPS, searches_anew, tries_every_way};
use super::inquiry::{Found, Inquiry, is_small};
use crate::judge::Judge;
use crate::{Call, Diagnosis, Error, FaultKind, Program, Stage, reduce};

/// Long enough to measure.
const SLOW: Duration = Duration::from_millis(40);
/// On an input 1.5 times as wide, even an O(n^5) method slows down less than this.
const GROWTH: u32 = 10;
/// The growth is steady if it stays under that for this many such steps.
const STEADY_STEPS: usize = 2;
/// The time limit of a step at most. The user's own limit could be too short to show the growth.
const LONGEST_STEP: Duration = Duration::from_secs(5);

const MULTIPLIES: &str = "Each step up in size multiplies its time.";

/// How the time grows with the size.
enum Growth {
    Exponential,
    Steady,
    /// From next to nothing to a time-out, on an input that is far too small to need it.
    Sudden,
    Unclear,
}

pub fn by_the_clock(inquiry: &mut Inquiry) -> Found {
    let Inquiry { judge, failure, passed, .. } = *inquiry;
    let (&Judge { problem, program, .. }, case) = (judge, &failure.input);
    let Some(FaultKind::Timeout(limit)) = failure.outcome.fault_kind() else { return Ok(None) };
    let depends_on_values = passed.iter().any(|other| sizes(other) == sizes(case));
    let count_calls = "Count how often your function is called with the same arguments.";
    let (cause, hint) = match growth(problem, program, limit, case)? {
        Growth::Exponential if inquiry.is_a_search()? => {
            return Ok(Some(searches_anew(MULTIPLIES)));
        }
        Growth::Exponential
            if inquiry.axes().is_some() && judge.stage()? == Some(Stage::Recursion) =>
        {
            return Ok(Some(tries_every_way(MULTIPLIES)));
        }
        Growth::Exponential if depends_on_values => (
            "It is quick on another case of this size, but exponential on these values.",
            count_calls,
        ),
        Growth::Exponential => (
            "It is right on every earlier case, but exponential: each step up in size multiplies \
             its time.",
            count_calls,
        ),
        Growth::Sudden => (
            "Its time does not build up with the size: it runs out all at once, on a small input.",
            "Follow your code by hand on this input. What makes each loop end?",
        ),
        _ if depends_on_values => (
            "It is in time on another case of this size, but too slow on these values.",
            COUNT_STEPS,
        ),
        Growth::Steady => {
            ("Its time grows steadily with the size, but it is too slow for this one.", COUNT_STEPS)
        }
        Growth::Unclear => return Ok(None),
    };
    Ok(Some(Diagnosis { hint, ..Diagnosis::observation(cause) }))
}

fn growth(
    problem: &Problem,
    program: &dyn Program,
    limit: Duration,
    case: &[Value],
) -> Result<Growth, Error> {
    // The smallest part of the case that is at least `side` wide and within the constraints.
    let sample_from = |side: usize| {
        let mut samples = (side..).map(|side| (side, reduce::cropped(case, side)));
        samples.find(|(_, it)| problem.allows(it)).unwrap_or_default()
    };
    let (mut side, mut took) = (0, Duration::ZERO);
    let mut session = program.session(limit);
    while took < SLOW {
        let (last, sample);
        (last, (side, sample)) = (side, sample_from(side + 1 + side / 24));
        // One such step can already multiply the time, and leave no room to measure another.
        let is_comparable = took >= SLOW / 2 && 2 * side <= 3 * last;
        let leap = if is_comparable { took * GROWTH } else { Duration::MAX };
        let is_sudden = took < SLOW / 20 && is_small(problem, &sample);
        let if_it_times_out = if is_sudden { Growth::Sudden } else { Growth::Unclear };
        if sample == case {
            return Ok(if_it_times_out);
        }
        // The quicker of two calls, since a busy machine can hold either up.
        took = Duration::MAX;
        for _ in 0..2 {
            let Call { outcome, took: this_time, .. } = session.call(&sample)?;
            if outcome.is_timeout() && limit > leap {
                return Ok(Growth::Exponential);
            } else if outcome.fault_kind().is_some() {
                return Ok(if outcome.is_timeout() { if_it_times_out } else { Growth::Unclear });
            }
            took = took.min(this_time);
        }
        if took > leap {
            return Ok(Growth::Exponential);
        }
    }
    // Printing or starting up can be most of a short time, so only longer ones are compared. Each
    // step is tested with a time limit: that counts processor time, even on a busy machine.
    for _ in 0..STEADY_STEPS {
        let (last, sample);
        (last, (side, sample)) = (side, sample_from((side * 3 / 2).max(side + 1)));
        if sample == case {
            // The whole case is known to time out. If even twice an O(n^6) growth from the last
            // sample would have been in time, the growth is exponential.
            let whole = (last..side).find(|&it| reduce::cropped(case, it) == case).unwrap_or(side);
            let steady = took.mul_f64(2.0 * (whole as f64 / last as f64).powi(6));
            return Ok(if steady < limit { Growth::Exponential } else { Growth::Unclear });
        }
        let allowed = LONGEST_STEP.min(took * GROWTH);
        let call = program.session(allowed).call(&sample)?;
        if call.outcome.fault_kind().is_some() {
            let is_exponential = call.outcome.is_timeout() && allowed < LONGEST_STEP;
            return Ok(if is_exponential { Growth::Exponential } else { Growth::Unclear });
        }
        took = call.took.max(took);
    }
    Ok(Growth::Steady)
}

fn sizes(args: &[Value]) -> Vec<((usize, usize), i64)> {
    args.iter().map(|value| (reduce::extent(value), value.int())).collect()
}
