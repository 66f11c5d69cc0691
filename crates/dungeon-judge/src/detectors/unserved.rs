//! Says why a result that was worked out once is not served to the next call that needs it.

use std::collections::{BTreeMap, BTreeSet};

use dungeon_learn::{Language, Nature};

use crate::recursion::{Act, Call, Tree, Use, name_of_argument};
use crate::trace::Place;
use crate::words::listed;
use crate::{Diagnosis, Source};

pub const MARK_UNKNOWN: &str =
    "Mark an unknown entry with something that no result can be, and test for just that.";

/// Why the `second` call works out what the `first` did, and what else stands in the way of a memo.
pub fn why_again(
    first: &Call,
    second: &Call,
    trees: &[Tree],
    source: &Source,
    if_no_memo: &'static str,
) -> Diagnosis {
    let found = fault(first, second, trees, source, if_no_memo);
    let is_memo = |it: &&Use| first.keeps_its_result() || is_a_memo(it.cell.name, trees, source);
    let look = first.storing().or_else(|| first.looks().find(is_memo));
    match look.and_then(|look| shared_entry(look.cell.name, trees, source)) {
        Some(more) => Diagnosis { cause: format!("{} {more}", found.cause), ..found },
        None => found,
    }
}

/// Two calls with different results that look in one cell, so that mending the memo is not enough.
fn shared_entry(table: &str, trees: &[Tree], source: &Source) -> Option<String> {
    trees.iter().find_map(|tree| {
        let mut first_at = BTreeMap::new();
        tree.calls.iter().filter(|it| !it.is_leaf() && it.result.is_some()).find_map(|call| {
            let cell = &call.looks().find(|it| it.cell.name == table)?.cell;
            let other: &Call = first_at.entry(cell).or_insert(call);
            let names = other.differences(call).map(|at| name_of_argument(source, call.name, at));
            let names = Vec::from_iter(names);
            (other.name == call.name && other.result != call.result && !names.is_empty()).then(|| {
                format!(
                    "Its key must also hold {}: `{other}` and `{call}` have different results, and \
                     both look in `{cell}`.",
                    listed(&names)
                )
            })
        })
    })
}

fn fault(
    first: &Call,
    second: &Call,
    trees: &[Tree],
    source: &Source,
    if_no_memo: &'static str,
) -> Diagnosis {
    let slip = |cause: String, fix| {
        Diagnosis::slip(
            cause,
            fix,
            "Count how often your function is called with the same arguments.",
        )
    };
    let Some(result) = first.result.filter(|_| !first.is_void()) else {
        let cause = format!("`{}` returns nothing, so it has no result to keep.", first.name);
        let fix = "Let it return the answer to its own subproblem, and keep that in a memo.";
        return Diagnosis { nature: Nature::Approach, ..slip(cause, fix) };
    };
    if let Some(Use { cell, list, .. }) = first.storing() {
        let stored = format!("The first stores {result} in `{cell}`");
        let look = second.looks().find(|it| it.cell == *cell);
        // An earlier look at the cell may be for something else, such as an obstacle.
        let last_look = second.looks().filter(|it| it.cell == *cell).last().map_or(0, |it| it.line);
        let other = second.looks().find(|it| it.cell.name == cell.name);
        let finds = |look: &Use| match look.act {
            Act::Read(value) => value == result && look.list == *list,
            act => act == Act::Hit,
        };
        let is_a_marker = is_taken_for_unknown(first, look, trees);
        return match (look, other) {
            (None, None) => slip(
                format!("{stored}, but that is never read before the work is done again."),
                "Look in the memo at the start of each call, and return what is there.",
            ),
            (None, Some(other)) => slip(
                format!("{stored}, but the next looks in `{}`.", other.cell),
                "Use the same key to store a result and to look it up.",
            ),
            (Some(look), _) if finds(look) && !is_a_marker => slip(
                format!("{stored}. The next finds that, but does not return it."),
                "Return what the memo has as soon as it is found, whatever that is.",
            )
            .at(look.line),
            (Some(look), _) if finds(look) => slip(
                format!("{stored}. The next finds that, but takes it for \"unknown\"."),
                MARK_UNKNOWN,
            )
            .at(last_look),
            (Some(_), _) if is_keyed_by_object(cell, source.language()) => slip(
                format!(
                    "{stored}, under a key that is an array or an object. The next makes a new one, and finds nothing."
                ),
                "Such a key equals only itself, whatever it holds. Use a string or a number, or a table.",
            ),
            (Some(_), _) => slip(
                format!("{stored}, but by the next call it is gone from there."),
                "All calls must share one memo. See that it is not copied, as by passing it by value, \
                 nor made anew.",
            ),
        };
    }
    if let Some(Use { cell, .. }) = second.looks().find(|it| is_a_memo(it.cell.name, trees, source))
    {
        let cause =
            format!("It looks in `{cell}`, but its result, {result}, is never written there.");
        let found = match second.looks().any(|it| it.cell == *cell && it.act == Act::Read(result)) {
            true => slip(
                format!("{cause} It is also what an entry holds while it is unknown."),
                "Store every result, and mark an unknown entry with something that no result can be.",
            ),
            false => {
                slip(cause, "Store the result in the memo before returning it, whatever it is.")
            }
        };
        return found.at(first.return_line);
    }
    if let Some(keeper) = trees.iter().flat_map(|it| &it.calls).find(|it| it.keeps_its_result()) {
        let cause = format!(
            "`{keeper}` keeps its result in a memo, but these calls neither look there nor store theirs."
        );
        return slip(cause, "See that every recursive call goes through the memo.");
    }
    Diagnosis { nature: Nature::Approach, ..slip(String::new(), if_no_memo) }
}

/// Whether it is the value that keeps the `first` call's result from being served at a later `look`.
fn is_taken_for_unknown(first: &Call, look: Option<&Use>, trees: &[Tree]) -> bool {
    let Some((result, look)) = first.result.zip(look) else { return false };
    let repeated = trees.iter().flat_map(Tree::solutions).filter(|it| it.len() > 1);
    let is_the_only_one =
        repeated.filter(|it| it[0].storing().is_some()).all(|it| it[0].result == first.result);
    // A marker is there from the start. Where nothing is, a result that is false may pass for that.
    let is_marker = first.looks().any(|it| match it.act {
        Act::Read(value) if !value.is_nothing() => it.cell == look.cell && value == result,
        _ => look.act != Act::Hit && matches!(&*result.to_string(), "0" | "false" | "False"),
    });
    trees.iter().any(Tree::has_memo) || is_the_only_one && is_marker
}

/// Java and JavaScript compare such a key by what it is, and not by what it holds.
fn is_keyed_by_object(cell: &Place, language: Language) -> bool {
    let openings: &[char] = match language {
        Language::Java => &['{'],
        Language::JavaScript | Language::TypeScript => &['{', '['],
        _ => &[],
    };
    cell.keys.iter().any(|key| key.to_string().starts_with(openings))
}

/// Whether a table holds nothing but one marker for "unknown", and results of the calls that ask.
fn is_a_memo(table: &str, trees: &[Tree], source: &Source) -> bool {
    // A set, such as `visited`, is asked in the same way, but nothing is ever taken from it.
    let takes = |how| source.code().contains(&format!("{table}{how}"));
    if !["[", ".get", ".at(", ".find("].into_iter().any(takes) {
        return false;
    }
    let mut writes = trees.iter().flat_map(|tree| &tree.calls).flat_map(Call::writes);
    let is_written = writes.any(|it| it.cell.name == table);
    let (mut markers, mut cells) = (BTreeSet::new(), BTreeSet::new());
    for call in trees.iter().flat_map(|tree| &tree.calls) {
        for look in call.looks().filter(|it| it.cell.name == table) {
            cells.insert(&look.cell);
            match look.act {
                Act::Read(value) if !call.is_leaf() => _ = markers.insert(value),
                // It finds something there and works on, as with a table of the valid codes.
                Act::Hit if !call.is_leaf() && !is_written => return false,
                _ => {}
            }
        }
    }
    markers.len() <= 1 && cells.len() > 2
}
