//! Tells a wrong approach that has no name by what it lacks: it keeps no table, and never branches.

use std::collections::HashSet;

use dungeon_learn::{Kind, Nature, Problem, Value};

use super::inquiry::{Found, Inquiry};
use crate::Diagnosis;
use crate::cost::Signs;
use crate::judge::Judge;
use crate::recursion::Tree;
use crate::trace::events::Event;

const PROBES: usize = 150;
/// With fewer failures than this, the method may be sound but for some corner.
const FEWEST_FAILURES: usize = 3;

pub fn diagnose(inquiry: &mut Inquiry) -> Found {
    let Inquiry { judge, problem, failure, .. } = *inquiry;
    let is_constant = inquiry.probes.windows(2).all(|two| two[0].expected == two[1].expected);
    if failure.outcome.fault_kind().is_some()
        || is_constant
        || !Signs::of(judge.source, judge.entry).only_scans
        || !needs_a_table(problem)
    {
        return Ok(None);
    }
    let recording = &judge.study()?.recording;
    let events = || recording.printed.iter().flat_map(|run| &run.events);
    if events().any(|it| matches!(it, Event::Write(..))) {
        return Ok(None);
    }
    let trees = Tree::all(recording);
    let branches = trees.iter().flat_map(|tree| &tree.calls).map(|call| call.children.len()).max();
    // An `or` that always holds at once also makes one call, whatever else it would have tried.
    let stops_early = matches!(failure.expected, Value::Bool(_));
    let lacks = match branches {
        None if events().any(|it| matches!(it, Event::Tick(_))) => "never calls itself",
        Some(1) if !stops_early && makes_every_call(&trees, judge) => {
            "no call makes more than one other"
        }
        _ => return Ok(None),
    };
    let (tried, mut failed) = (inquiry.probes.len().min(PROBES), 0);
    for at in 0..tried {
        failed += usize::from(inquiry.tried(at)?.is_known_to_fail());
    }
    let cause = format!(
        "It decides as it goes along. It fills no table and {lacks}, so it has no record of where \
         the other choices would have led. It is wrong on {failed} of {tried} small cases."
    );
    let fix = "A choice that looks right at the time can be wrong for the whole. Try each choice \
               at each step, and keep the answer for what is left after it in a table.";
    let hint = "Which choice does your code make on this input, and what would another lead to?";
    let found = Diagnosis { nature: Nature::Approach, ..Diagnosis::slip(cause, fix, hint) };
    Ok((failed >= FEWEST_FAILURES).then_some(found))
}

/// Whether shortcuts are known to fail, and neither a formula nor a few variables can do instead.
fn needs_a_table(problem: &Problem) -> bool {
    problem.mistakes.iter().any(|mistake| mistake.nature == Nature::Approach)
        && problem.params.iter().any(|param| param.kind != Kind::Int)
        && problem.growth().is_some_and(|it| it.samples.iter().any(|sample| sample.kept[0] > 1))
}

/// Whether each recursive call that is written was also made. If not, a slip may bar a branch.
fn makes_every_call(trees: &[Tree], judge: &Judge) -> bool {
    let inner = trees.iter().flat_map(|tree| &tree.calls).filter(|call| call.parent.is_some());
    let made = HashSet::<_>::from_iter(inner.map(|call| (call.name, call.line)));
    let tokens = judge.source.tokens();
    made.iter().all(|&(name, _)| {
        let word = name.rsplit('.').next().unwrap_or(name);
        let written = tokens.iter().filter(|token| token.text == word).count();
        // Its definition names it too, and so does the first call of a helper.
        let others = if word == judge.entry.function { 1 } else { 2 };
        written <= others + made.iter().filter(|it| it.0 == name).count()
    })
}
