//! The two recursions, as their call tree grows.

use std::collections::HashMap;

use dungeon::{Count, Method};
use dungeon_read::words::counted;
use dungeon_rule::{Result, State, Working};

use super::calls::Calls;
use super::stage::{Sheet, Stage, line};
use crate::frames::{At, Panel, Role, Tone};

/// Nobody reads a larger tree, and this many show both the first dive and the repeats after it.
const FRAMES: usize = 2000;

/// A call that has not returned. The first stands for the answer, and has no state.
struct Open {
    state: Option<State>,
    node: Option<At>,
    working: Working,
    /// The calls that it has yet to make, the next one last.
    to_call: Vec<State>,
}

impl Open {
    fn new(stage: &mut Stage, state: Option<State>, node: Option<At>) -> Result<Self> {
        let working = stage.working(state)?;
        let mut to_call = Vec::from_iter(working.calls().map(|(call, _)| call));
        to_call.reverse();
        Ok(Self { state, node, working, to_call })
    }
}

/// Records the method's run, and returns its memo if it keeps one.
pub fn record(stage: &mut Stage) -> Result<Option<Sheet>> {
    let (all, remembers) = (Calls::count(&mut stage.table)?, stage.method == Method::Memo);
    let sheet = stage.sheet(if remembers { "memo" } else { "times solved" }, 0, |state| state);
    let tree = stage.recorder.panel(Panel::tree("calls"));
    stage.chapter("Follow the calls", &[sheet.panel, tree], FRAMES);
    stage.recorder.meaning(Tone::Bad, "solved again");
    stage.recorder.meaning(Tone::Old, "not followed further");
    let plan = if remembers { "A memo keeps each result." } else { "Nothing is remembered." };
    let meaning = crate::words::uncapitalised(stage.problem.tables[0].meaning);
    stage.open(&format!("`{}` gives {meaning}. {plan}", stage.table.recurrence.name));

    let (mut stack, mut times, mut shown) =
        (vec![Open::new(stage, None, None)?], HashMap::new(), 0);
    while let (Some(caller), false) = (stack.last_mut(), stage.recorder.is_full()) {
        let Some(state) = caller.to_call.pop() else {
            let Some(Open { state: Some(state), node, working, .. }) = stack.pop() else { break };
            let times = *times.entry(state).and_modify(|times| *times += 1).or_insert(1);
            solve(stage, &sheet, (state, node), &working, times);
            continue;
        };
        let (name, asker) =
            (stage.name(state), caller.state.map(|it| (stage.name(it), caller.working.branch)));
        let (node, is_solved) =
            (stage.recorder.call(tree, stack.len() - 1, &name), times.contains_key(&state));
        shown += 1;
        let call = Open::new(stage, Some(state), node)?;
        if remembers && is_solved {
            let result = &call.working.result;
            stage.recorder.set_text(node, format_args!("{name} = {result}"), Tone::Cached);
            stage.recorder.mark(node, Role::Here);
            stage.recorder.mark(sheet.at(state), Role::Chosen);
            stage.recorder.frame(
                "recall",
                format_args!("{name} is in the memo: it is {result}, and the branch ends here."),
            );
            continue;
        }
        // A call that returns at once takes one frame.
        if !call.to_call.is_empty() {
            stage.recorder.mark(node, Role::Here);
            stage.recorder.mark(sheet.at(state), Role::Here);
            let again = if is_solved { " It has been solved before." } else { "" };
            match asker {
                Some((asker, branch)) => stage
                    .recorder
                    .frame(&line(branch), format_args!("{asker} asks for {name}.{again}")),
                None => {
                    stage.recorder.frame("answer", format_args!("The answer needs {name}.{again}"))
                }
            }
        }
        stack.push(call);
    }

    stack.iter().for_each(|call| stage.recorder.tint(call.node, Tone::Old));
    for &state in all.under.keys().filter(|state| remembers && !times.contains_key(*state)) {
        let entry = stage.table.entry(state)?;
        stage.set(sheet.at(state), entry, Tone::Plain);
    }
    let (calls, _) = if remembers { all.remembered } else { all.plain };
    stage.recorder.leave_out(calls.exact().map_or(calls, |calls| Count::from(calls - shown)));
    let different = counted(Count::from(all.under.len() as u64), "subproblem");
    stage.answer(
        &format!("In all it makes {}, for {different}.", counted(calls, "call")),
        Some(&sheet),
    )?;
    Ok(remembers.then_some(sheet))
}

/// The frame in which a call returns, having been solved so many `times`.
fn solve(
    stage: &mut Stage,
    sheet: &Sheet,
    (state, node): (State, Option<At>),
    working: &Working,
    times: u64,
) {
    let tone = if times > 1 { Tone::Bad } else { Tone::Plain };
    let text = format!("{} = {}", stage.name(state), working.result);
    stage.recorder.set_text(node, text, tone);
    stage.recorder.mark(node, Role::Here);
    if stage.method == Method::Memo {
        stage.mark(working, |state| sheet.at(state));
        stage.set(sheet.at(state), working.value, stage.tone(working, tone));
        stage.recorder.mark(sheet.at(state), Role::Write);
    } else {
        stage.mark(working, |_| None);
        stage.recorder.set(sheet.at(state), times, tone);
        stage.recorder.mark(sheet.at(state), Role::Here);
        // With no memo, the call itself is where the result is written.
        stage.recorder.mark(node, Role::Write);
    }
    let again = if times > 1 { format!(" Solved {times} times now.") } else { String::new() };
    let caption = stage.caption(state, working) + &again;
    stage.recorder.frame(&line(working.branch), caption);
}
