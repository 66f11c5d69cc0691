//! Finds a memo that gives wrong results.

use std::collections::BTreeMap;

use super::inquiry::{Found, Inquiry};
use super::repeats;
use super::unserved::MARK_UNKNOWN;
use crate::recursion::{Act, Call, Carried, Served, Tree, Use, name_of_argument, without_memo};
use crate::trace::{self, Detail, Recorder};
use crate::words::listed;
use crate::{Diagnosis, Error, Source, Submission};

const RIGHT_WITHOUT: &str = "With its memo switched off, it gets this case right.";

/// A call that finds its result in the memo, and returns something else.
pub fn returns_another(inquiry: &mut Inquiry) -> Found {
    let recording = inquiry.judge.record(std::slice::from_ref(&inquiry.failure.input))?;
    let Some(tree) = Tree::all(&recording).pop() else { return Ok(None) };
    let answered = tree.calls.iter().filter(|it| it.is_leaf() && it.result.is_some());
    let mut pairs = answered.filter_map(|to| {
        let by = tree.calls.iter().find(|by| by.key() == to.key() && by.keeps_its_result())?;
        Some((by, by.storing()?, to))
    });
    let found = pairs.find(|(by, write, to)| {
        let finds = |it: &Use| it.cell == write.cell && it.act != Act::Miss;
        let is_hit = |it: &Use| it.act == Act::Hit || Some(it.act) == by.result.map(Act::Read);
        let look = to.looks().find(|it| finds(it) && is_hit(it));
        // A `return` further on is that of some other case.
        let is_near = look.is_some_and(|it| to.return_line.abs_diff(it.line) <= 2);
        // If it returns what it reads there, then another call has changed the entry.
        let returns_it =
            |it: &Use| it.cell == write.cell && Some(it.act) == to.result.map(Act::Read);
        to.result != by.result && is_near && !to.looks().any(returns_it)
    });
    Ok(found.map(|(by, write, to)| {
        let cause = format!(
            "`{by}` stores {} in `{}`. The next `{to}` finds that, but returns {}.",
            result(by),
            write.cell,
            result(to)
        );
        let hint = "What does your function return when the memo has the answer?";
        Diagnosis::slip(cause, "Return the very entry that you tested.", hint).at(to.return_line)
    }))
}

/// A C++ table of Booleans that is filled with -1 for "unknown", which it turns into `true`.
pub fn has_no_marker(inquiry: &mut Inquiry) -> Found {
    let Inquiry { judge, failure, .. } = *inquiry;
    let filled = regex!(r"vector\s*<\s*bool\s*>\s*\w*\s*\(.*,\s*-\s*1\s*\)");
    let Some(line) = judge.source.code().lines().position(|line| filled.is_match(line)) else {
        return Ok(None);
    };
    let text = regex!(r"<\s*bool\s*>").replace_all(judge.source.text(), "<int>");
    let source = &Source::new(&text, judge.source.language());
    let program = match judge.program.edited(&Submission { source, ..judge.submission() }) {
        Err(Error::Unguarded) => return Ok(None),
        built => built?,
    };
    let Ok(program) = program else { return Ok(None) };
    let outcome = program.session(judge.limit).call(&failure.input)?.outcome;
    let cause = "A `bool` cannot hold -1, so every entry of its memo begins as `true`, and passes \
                 for a result. With `int` entries, it gets this case right.";
    let found = Diagnosis::slip(cause, MARK_UNKNOWN, "What does your memo hold at the start?");
    Ok(outcome.is(&failure.expected).then(|| found.at(line + 1)))
}

/// Switches the memo off. A sound memo saves time and changes nothing else, so if the result
/// changes, the memo is at fault.
pub fn changes_the_result(inquiry: &mut Inquiry) -> Found {
    let (judge, failure) = (inquiry.judge, inquiry.failure);
    let case = std::slice::from_ref(&failure.input);
    let with = judge.record(case)?;
    let Some(with) = Tree::all(&with).pop().filter(|it| it.result.is_some()) else {
        return Ok(None);
    };
    let served = with.served();
    let Some(source) = &served.first().and_then(|it| without_memo(judge.source, it)) else {
        return Ok(None);
    };
    let submission = Submission { source, ..judge.submission() };
    let Some(recorder) = Recorder::new(submission, judge.program, Detail::Events)? else {
        return Ok(None);
    };
    let (without, probes) =
        (recorder.record(case)?, recorder.record(&trace::probes(judge.problem))?);
    let Some(without) = Tree::all(&without).pop() else { return Ok(None) };
    let Some(result) = without.result else {
        return too_long_to_follow(inquiry, &submission, &served);
    };
    let is_right = result.to_string().eq_ignore_ascii_case(&failure.expected.to_string());
    // Fewer calls mean that the wrong `if` was changed, unless a search has now found its way.
    let is_off =
        without.served().is_empty() && (is_right || without.calls.len() >= with.calls.len());
    if !is_off || without.result == with.result {
        return Ok(None);
    }
    let experiment = match is_right {
        true => RIGHT_WITHOUT.into(),
        false => format!("With its memo switched off it returns {result}, which is wrong too."),
    };
    // The first call that the memo answers with something that it would not have worked out.
    let false_answer = served.iter().find_map(|served| {
        let own = Vec::from_iter(without.calls.iter().filter(|it| it.key() == served.to.key()));
        let own = own.first().filter(|_| own.iter().all(|it| it.result != served.to.result))?;
        Some((served, *own))
    });
    let found = match false_answer {
        Some((served, own)) if served.by.key() != served.to.key() => {
            let probes = Tree::all(&probes);
            let carried = inquiry.axes().and_then(|axes| Carried::find(&probes, axes));
            short_key(judge.source, served, Some(own), carried)
        }
        Some((served, _)) if served.by.result != served.to.result => stores_another(served),
        _ if is_right && has_two_results(&without) => hidden_state(&served[0]),
        _ if is_right => {
            Diagnosis::observation("So the fault is in how results are stored or served.")
        }
        _ => return Ok(None),
    };
    Ok(Some(Diagnosis { cause: format!("{experiment} {}", found.cause), ..found }))
}

/// Keys such as "1" + "10" and "11" + "0" meet only in a case on which the solution `without` its
/// memo makes too many calls to record. Its result can still be had.
fn too_long_to_follow(inquiry: &Inquiry, without: &Submission, served: &[Served]) -> Found {
    let Inquiry { judge, failure, .. } = inquiry;
    let Some(shared) = served.iter().find(|it| it.by.key() != it.to.key()) else { return Ok(None) };
    let Ok(program) = judge.program.edited(without)? else { return Ok(None) };
    let outcome = program.session(judge.limit).call(&failure.input)?.outcome;
    Ok(outcome.is(&failure.expected).then(|| {
        let found = short_key(judge.source, shared, None, None);
        Diagnosis { cause: format!("{RIGHT_WITHOUT} {}", found.cause), ..found }
    }))
}

/// Two different calls share one entry. `own` is the second of them, worked out without the memo.
fn short_key(
    source: &Source,
    served: &Served,
    own: Option<&Call>,
    carried: Option<Carried>,
) -> Diagnosis {
    let Served { by, write, to, .. } = served;
    let own = own.map_or(String::new(), |own| format!(", whose own result is {}", result(own)));
    let evidence = format!(
        "`{by}` stored {} in `{}`, which was then served for `{to}`{own}.",
        result(to),
        write.cell
    );
    let differing = Vec::from_iter(by.differences(to));
    if let Some(carried) = carried.filter(|it| differing.iter().all(|at| it.arguments.contains(at)))
    {
        return repeats::carries(source, &carried, evidence);
    }
    let names = Vec::from_iter(differing.iter().map(|&at| name_of_argument(source, to.name, at)));
    let cause = match names.is_empty() {
        true => format!("{evidence} The key does not tell the two functions apart."),
        false => format!("{evidence} The key does not tell calls apart by {}.", listed(&names)),
    };
    let fix = "Two subproblems must never have the same key. Put the whole subproblem into it, in a \
               form that keeps its parts apart, or rewrite the function so that it needs less.";
    let hint = "Can two different calls of your function look at the same entry of the memo?";
    Diagnosis::slip(cause, fix, hint).named("memo-key")
}

fn stores_another(Served { by, write, to, .. }: &Served) -> Diagnosis {
    let Act::Write(stored) = write.act else { return Diagnosis::observation("") };
    let cause = format!(
        "`{by}` returns {}, but stores {stored} in `{}`, and so the next `{to}` returns {stored}.",
        result(by),
        write.cell
    );
    let hint = "Is what your function stores the same as what it returns?";
    Diagnosis::slip(cause, "Store just what the call returns, once that is finished.", hint)
        .at(write.line)
}

/// Whether two calls with the same arguments have different results.
fn has_two_results(tree: &Tree) -> bool {
    let mut results = BTreeMap::new();
    tree.calls.iter().any(|call| *results.entry(call.key()).or_insert(call.result) != call.result)
}

fn hidden_state(Served { to, write, .. }: &Served) -> Diagnosis {
    let cause = format!(
        "So what `{}` returns depends on more than its key in `{}`.",
        to.name, write.cell.name
    );
    let fix = "A result may depend only on what is in its key, and not on anything that changes \
               between the calls, such as a list, the grid or a variable outside the function.";
    let hint =
        "Would your function return the same if it were called again with the same arguments?";
    Diagnosis::slip(cause, fix, hint).named("memo-key")
}

fn result(call: &Call) -> String {
    call.result.map(ToString::to_string).unwrap_or_default()
}
