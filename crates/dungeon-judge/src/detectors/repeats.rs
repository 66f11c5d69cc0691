//! Counts a recursion's calls, and its different calls, to tell why it does not finish.

use dungeon_learn::{Args, Language, Nature};
use dungeon_read::words::counted;

use super::excess::NAME_THE_SUBPROBLEM;
use super::inquiry::{Found, Inquiry};
use super::unserved::why_again;
use crate::recursion::{Call, Carried, Tree, lists_of_choices, name_of_argument, varying};
use crate::words::{briefly, listed};
use crate::{Diagnosis, Source, reduce};

/// A subproblem that is solved less often than this makes nothing slow.
const LEAST_SOLUTIONS: usize = 3;
/// The sides to which a failing case is cut down, since a memo may fail only on its values.
const SIDES: [usize; 6] = [3, 4, 5, 7, 10, 15];

const ADD_A_MEMO: &str = "Solve each subproblem once: keep each result in a memo under the \
                          call's arguments, and look there first.";

pub fn carried_total(inquiry: &mut Inquiry) -> Found {
    let (judge, trees) = (inquiry.judge, Tree::all(&inquiry.judge.study()?.recording));
    let carried = inquiry.axes().and_then(|axes| Carried::find(&trees, axes));
    Ok(carried.map(|carried| {
        let [one, other] = carried.twins;
        let evidence =
            format!("`{one}` and `{other}` go on in the same way, and each is worked out anew.");
        carries(judge.source, &carried, evidence)
    }))
}

/// The diagnosis of a recursion that carries a result along.
pub fn carries(source: &Source, carried: &Carried, evidence: String) -> Diagnosis {
    let name = |&at| name_of_argument(source, carried.twins[0].name, at);
    let lists = lists_of_choices(source).into_iter().map(|list| format!("`{list}`"));
    let names = Vec::from_iter(carried.arguments.iter().map(name).chain(lists));
    let record = if names.len() == 1 { "is a record" } else { "are records" };
    let cause = format!(
        "{evidence} {} {record} of the way so far, which leaves the same choices ahead. With \
         that in its key a memo is seldom of use, and without it the memo is wrong.",
        listed(&names)
    );
    let fix = "Pass no running result down. Let a call take only what the rest of the way depends \
               on, and return the answer for that rest; its caller adds its own step. Then a memo \
               works.";
    let hint = "Which arguments say what is left to do, and which say what has happened so far?";
    Diagnosis {
        nature: Nature::Approach,
        ..Diagnosis::slip(cause, fix, hint).named("carried-total")
    }
}

pub fn no_memo(inquiry: &mut Inquiry) -> Found {
    let (judge, study) = (inquiry.judge, inquiry.judge.study()?);
    if let Some(found) = repeated(inquiry, &study.cases, &Tree::all(&study.recording)) {
        return Ok(Some(found));
    }
    let mut parts = Vec::from(SIDES.map(|side| reduce::cropped(&inquiry.failure.input, side)));
    parts.retain(|part| judge.problem.allows(part));
    Ok(repeated(inquiry, &parts, &Tree::all(&judge.record(&parts)?)))
}

fn repeated(inquiry: &Inquiry, cases: &[Args], trees: &[Tree]) -> Option<Diagnosis> {
    let repeats = cases.iter().zip(trees).filter_map(|(case, tree)| {
        let repeated = tree.solutions().filter(|it| it.len() >= LEAST_SOLUTIONS);
        // Of functions that call each other, the one with the memo shows why that fails.
        Some((case, tree, repeated.max_by_key(|it| (it[0].storing().is_some(), it.len()))?))
    });
    // A run that was cut short has no totals to tell.
    let (case, tree, calls) = repeats
        .max_by_key(|(_, tree, it)| (tree.result.is_some(), it[0].storing().is_some(), it.len()))?;
    // If equal calls do different things, something else is part of the state, and a memo would not do.
    let acts_alike = |tree: &Tree| {
        let next = |call| Vec::from_iter(tree.children(call).map(Call::key));
        tree.solutions().all(|it| {
            it.iter().all(|call| call.result == it[0].result && next(call) == next(it[0]))
        })
    };
    let hides_choices =
        calls[0].storing().is_none() && !lists_of_choices(inquiry.judge.source).is_empty();
    if hides_choices || !trees.iter().all(acts_alike) {
        return None;
    }
    let (input, times) = (briefly(inquiry.judge.problem, case), calls.len());
    let totals = tree.result.map_or(String::new(), |_| {
        let (calls, different) = (counted(tree.calls.len(), "call"), tree.different());
        format!(" makes {calls} for {}, and", counted(different, "subproblem"))
    });
    let counts = format!("On {input} it{totals} works out `{}` {times} times.", calls[0]);
    let if_no_memo = if has_a_plain_key(inquiry, trees) { ADD_A_MEMO } else { NAME_THE_SUBPROBLEM };
    let found = why_again(calls[0], calls[1], trees, inquiry.judge.source, if_no_memo);
    let cause = format!("{counts} {}", found.cause).trim_end().into();
    Some(Diagnosis { cause, ..found.named("no-memo") })
}

/// Whether the arguments would do as a memo's key: the calls change no table, and no more
/// arguments vary than one of our tables has indexes.
fn has_a_plain_key(Inquiry { problem, .. }: &Inquiry, trees: &[Tree]) -> bool {
    let axes = problem.tables(&problem.example).iter().map(|table| table.shape.len()).max();
    let mut writes = trees.iter().flat_map(|tree| &tree.calls).flat_map(Call::writes);
    writes.next().is_none() && axes.is_none_or(|axes| varying(trees).len() <= axes)
}

/// A call that waits for itself.
pub fn cycle(inquiry: &mut Inquiry) -> Found {
    let recording = inquiry.judge.record(std::slice::from_ref(&inquiry.failure.input))?;
    let Some(tree) = Tree::all(&recording).pop() else { return Ok(None) };
    let mut open = Vec::from_iter(tree.calls.iter().filter(|it| it.result.is_none()));
    // The last may have been about to return.
    open.pop();
    let times = |call: &Call| open.iter().filter(|it| it.key() == call.key()).count();
    let again = open.iter().enumerate().find_map(|(at, call)| {
        let first = open[..at].iter().position(|it| it.key() == call.key())?;
        (times(call) > 2 && call.args.iter().any(Option::is_some)).then_some((first, at))
    });
    Ok(again.map(|(first, at)| {
        let cause = match &open[first + 1..at] {
            [] => format!("`{}` calls itself with the same arguments, again and again.", open[at]),
            between => format!(
                "`{}` leads to `{}`, which calls `{0}` again, and so on without end.",
                open[at],
                between[between.len() - 1]
            ),
        };
        let fix = "Every call must be for a smaller subproblem than its caller's.";
        Diagnosis::slip(cause, fix, STOPS).at(open[at].line)
    }))
}

/// A call that gives nothing back, though others of its function do, in a run that ends on that.
pub fn gives_nothing(inquiry: &mut Inquiry) -> Found {
    let Inquiry { judge, failure, .. } = *inquiry;
    if !regex!(r"returned (nothing|NaN)$|NoneType").is_match(&failure.outcome.to_string()) {
        return Ok(None);
    }
    let cases = [std::slice::from_ref(&failure.input), &judge.study()?.cases].concat();
    let recording = judge.record(&cases)?;
    let trees = Tree::all(&recording);
    let Some(tree) = trees.first() else { return Ok(None) };
    let has_results = |name| {
        let mut calls = trees.iter().flat_map(|it| &it.calls);
        calls.any(|it| it.name == name && it.result.is_some() && !it.is_void())
    };
    let is_first = |call: &&Call| call.is_void() && !tree.children(call).any(Call::is_void);
    let call = tree.calls.iter().find(is_first).filter(|call| has_results(call.name));
    Ok(call.and_then(|call| {
        let line = judge.source.code().lines().nth(call.return_line.wrapping_sub(1));
        let how = match line.filter(|it| regex!(r"\breturn\b").is_match(it)) {
            // To write `None` is to mean it, as the marker for "no way".
            Some(line) if regex!(r"\b(None|null|undefined)\b").is_match(line) => return None,
            Some(_) => "gives nothing back",
            None => "runs off the end of the function, and so gives nothing back",
        };
        let cause = format!("`{call}` {how}, though other calls of `{}` have a result.", call.name);
        let fix = "Every way through the function must end in a `return` of something that has \
                   been given a value.";
        let hint = "Does every way through your function give a result?";
        Some(Diagnosis::slip(cause, fix, hint).at(call.return_line))
    }))
}

const STOPS: &str = "What stops your recursion on this input?";

pub fn too_deep(inquiry: &mut Inquiry) -> Found {
    if inquiry.judge.source.code().contains("setrecursionlimit") {
        let cause = "It sets a recursion limit of its own, in place of the judge's.";
        return Ok(Some(Diagnosis::observation(cause)));
    }
    let fix = match inquiry.judge.source.language() {
        Language::C | Language::Cpp => {
            "See that every call moves toward a base case, and that none can step past it. \
             A very large local array also overflows the stack."
        }
        _ => "See that every call moves toward a base case, and that none can step past it.",
    };
    let cause = "The stack has room for recursion more than 10,000 calls deep.";
    Ok(Some(Diagnosis { fix: Some(fix), hint: STOPS, ..Diagnosis::observation(cause) }))
}
