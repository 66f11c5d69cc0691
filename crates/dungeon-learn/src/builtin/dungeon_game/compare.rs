//! The four methods side by side on one grid.

use std::hint::black_box;
use std::ops::ControlFlow;

use dungeon::{Count, Error, Grid, Method, Rules, Solver, Step};

use crate::Value;
use crate::methods::compare::{Measured, PROFILES, Profile, Trial, time, too_many};

/// A plain recursion with more calls than this is counted, not run, so that the table comes promptly.
const MAX_CALLS: u64 = 100_000_000;

/// Tries each method on a grid.
///
/// # Errors
/// If the rules do not fit the grid, or the textbook methods cannot follow them.
pub fn compare(grid: &Grid, rules: &Rules) -> Result<Vec<Trial>, Error> {
    PROFILES.iter().map(|profile| trial(Solver::new(grid, rules), profile)).collect()
}

fn trial(solver: Solver, profile: &'static Profile) -> Result<Trial, Error> {
    let solver = solver.method(profile.method);
    let effort = solver.effort()?;
    let not_run =
        |why| Ok(Trial { profile, steps: effort.steps, depth: effort.depth, run: Err(why) });
    if profile.method == Method::Recursive && effort.steps > Count::from(MAX_CALLS) {
        return not_run(too_many(MAX_CALLS));
    }

    // The loops make no calls, and report a return for each room that they write.
    let (mut calls, mut returns, mut depth) = (0_u64, 0, 1);
    let count = |step| {
        *(if matches!(step, Step::Called(_)) { &mut calls } else { &mut returns }) += 1;
        depth = depth.max(calls.saturating_sub(returns) as usize);
        ControlFlow::Continue(())
    };
    let answer = match solver.watch(count) {
        Ok(answer) => answer.map(Value::Int),
        Err(Error::TooDeep { limit, .. }) => {
            return not_run(format!("it would go more than {limit} calls deep"));
        }
        Err(error @ Error::OutOfMemory { .. }) => return not_run(error.to_string()),
        Err(error) => return Err(error),
    };
    let time = time(|| drop(black_box(black_box(&solver).watch(|_| ControlFlow::Continue(())))));
    let steps = Count::from(if calls > 0 { calls } else { returns });
    Ok(Trial { profile, steps, depth, run: Ok(Measured { answer, time, heap: effort.bytes }) })
}
