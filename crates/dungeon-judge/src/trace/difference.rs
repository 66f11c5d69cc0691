//! Where a table first goes wrong, in words, and whether that line is to blame.
//!
//! The line that writes a wrong entry is often innocent: a loop's bounds, a border, a condition
//! or a variable may be at fault. So it is blamed only if nothing else can have gone into the entry.

use std::collections::BTreeSet;

use dungeon_learn::Value;

use super::align::{Entry, Overlay, fills};
use super::run::{Act, Origin, Read, Run, TracedStep};
use crate::Sentence;

/// More reads than these are counted, and not listed.
const MOST_READS: usize = 5;
const MOST_CALLS: usize = 8;
const DEEP: usize = 500;

/// The first thing in which a run differs from a right one.
pub struct Difference {
    /// The step at which it shows.
    pub step: usize,
    /// The wrong entry; `None` if only the result is wrong.
    pub entry: Option<usize>,
    pub words: Vec<Sentence>,
}

/// `None` if the table and the result are right.
pub fn first(overlay: &Overlay, wrong_result: Option<&Value>) -> Option<Difference> {
    let wrong = overlay.known().filter(|&(at, _)| !overlay.is_right(at));
    // A step reads before it writes.
    match wrong.min_by_key(|(_, entry)| (entry.step, entry.unwritten.is_none())) {
        Some((at, entry)) => Some(Difference {
            step: entry.step,
            entry: Some(at),
            words: wrong_entry(overlay, at, entry),
        }),
        None => {
            let (answer, last) = (wrong_result?, overlay.run.last());
            let table = match overlay.known().count() {
                0 => "Your code works out no entry of the table here.",
                _ if is_complete(overlay) => "Every entry of your table is right.",
                _ => "The entries that your code works out are right, but it leaves some out.",
            };
            let answer = Sentence::plain(format!("The answer is {answer}."));
            let words = vec![Sentence::plain(table), told(last), answer];
            Some(Difference { step: overlay.run.steps.len() - 1, entry: None, words })
        }
    }
}

fn wrong_entry(overlay: &Overlay, at: usize, entry: Entry) -> Vec<Sentence> {
    let should = match overlay.table.entries()[at] {
        Some(right) => format!("It should be {right}."),
        None => "It should say that there is no way.".into(),
    };
    if let Some(Read { line, place, .. }) = entry.unwritten {
        let value = entry.value;
        let reads = format!(" reads {place} = {value}, which no line has written. {should}");
        return vec![Sentence::at("", *line, reads)];
    }
    let sources = overlay.table.sources(at).iter().copied().filter_map(|it| overlay.entries[it]);
    let late = sources.filter(|it| it.step > entry.step && it.unwritten.is_none()).map(|late| {
        let TracedStep { place, line, .. } = &overlay.run.steps[late.step];
        Sentence::at(format!("That needs {place}, which "), *line, " works out only later.")
    });
    let first = [told(&overlay.run.steps[entry.step]), Sentence::plain(should)];
    first.into_iter().chain(late.take(1)).collect()
}

/// What a step does, as a sentence.
pub fn told(step: &TracedStep) -> Sentence {
    let &TracedStep { line, ref place, .. } = step;
    let reading = reading(&step.reads).map_or(String::new(), |it| format!(", after reading {it}"));
    match &step.act {
        Act::Show(_) if place.keys.is_empty() => {
            Sentence::at("At ", line, format!(", {place} holds new values."))
        }
        Act::Show(_) => Sentence::at("", line, format!(" sets up {place}.")),
        Act::Write(value) => Sentence::at("", line, format!(" writes {place} = {value}{reading}.")),
        Act::Call if step.depth == 0 => {
            Sentence::plain(format!("The recursion starts with {place}."))
        }
        Act::Call => Sentence::at("", line, format!(" calls {place}.")),
        Act::Return { value, is_cached: true } => {
            Sentence::plain(format!("The memo answers {place} with {value}{reading}."))
        }
        Act::Return { value, .. } => {
            Sentence::at("", line, format!(" gives {place} = {value}{reading}."))
        }
        Act::End(Some(value)) => Sentence::at("", line, format!(" returns {value}{reading}.")),
        Act::End(None) => {
            let read = self::reading(&step.reads).map(|it| format!("It had just read {it}."));
            Sentence::plain(read.unwrap_or_default())
        }
    }
}

/// The first few of the calls that were open when a run ended, if those were very many.
pub fn descent(run: &Run) -> Option<String> {
    let mut open = Vec::new();
    for step in run.steps.iter().filter(|step| matches!(step.act, Act::Call)) {
        open.truncate(step.depth);
        open.push(step.place.to_string());
    }
    let first = (open.len() > DEEP).then(|| open[..MOST_CALLS].join(" → "))?;
    Some(format!("The calls go {first}, and on, more than {DEEP} deep."))
}

/// The last few reads, each once.
fn reading(reads: &[Read]) -> Option<String> {
    let mut told: Vec<String> = Vec::new();
    for Read { place, value, .. } in reads {
        let words = match value {
            Some(value) => format!("{place} = {value}"),
            None => format!("{place} (not there)"),
        };
        if !told.contains(&words) {
            told.push(words);
        }
    }
    if let Some(hidden @ 2..) = told.len().checked_sub(MOST_READS) {
        told.drain(..hidden);
        told.push(format!("{hidden} more before those"));
    }
    let last = told.pop()?;
    Some(if told.is_empty() { last } else { format!("{} and {last}", told.join(", ")) })
}

fn is_complete(overlay: &Overlay) -> bool {
    (0..overlay.entries.len()).all(|at| overlay.entries[at].is_some() || !overlay.table.has(at))
}

/// Whether the line of a difference alone can be at fault. The first of `overlays` has it.
pub fn is_blamed(
    difference: &Difference,
    overlays: &[Overlay],
    lines_with_variables: &BTreeSet<usize>,
) -> bool {
    let (overlay, line) = (&overlays[0], overlays[0].run.steps[difference.step].line);
    let is_guilty = match difference.entry {
        None => overlays.iter().all(|it| misreads_a_right_table(it, line)),
        Some(at) => {
            let is_witness = |it: &Overlay| it.known().any(|(at, _)| breaks_the_rule(it, at, line));
            overlay.entries[at].is_some_and(|entry| entry.unwritten.is_none())
                && is_in_order(overlay, at)
                && overlays.iter().all(|it| has_the_last_word(it, line))
                && overlays.iter().any(is_witness)
        }
    };
    is_guilty && overlay.layout.is_sure && !lines_with_variables.contains(&line)
}

/// Whether the table is right and whole, and `line` takes the result straight from it.
fn misreads_a_right_table(overlay: &Overlay, line: usize) -> bool {
    let (steps, last) = (&overlay.run.steps, overlay.run.last());
    let last_fill = steps.iter().rposition(|step| fills(step, &overlay.layout.names));
    let is_whole = is_complete(overlay) || (steps.iter().any(|it| it.depth > 0));
    is_whole
        && overlay.known().all(|(at, _)| overlay.is_right(at))
        && last_fill.is_some_and(|step| overlay.targets[step].is_some())
        && last.line == line
        && last.reads.iter().all(|read| read.line == line)
        && last.reads.iter().any(|read| overlay.source(read).is_some())
}

/// Whether all that an entry rests on was there before it.
fn is_in_order(overlay: &Overlay, at: usize) -> bool {
    let step = |at: usize| overlay.entries[at].map(|entry| entry.step);
    overlay.table.sources(at).iter().copied().all(|it| step(it).is_some() && step(it) <= step(at))
}

/// Whether no entry that `line` writes is written again, as by a clamp or in a search for the least.
fn has_the_last_word(overlay: &Overlay, line: usize) -> bool {
    let is_own = |step: &TracedStep| {
        step.line == line && !step.place.is_call && fills(step, &overlay.layout.names)
    };
    let mut own = overlay.run.steps.iter().enumerate().filter(|(_, step)| is_own(step));
    own.all(|(step, _)| {
        overlay.targets[step].and_then(|at| overlay.entries[at]).is_some_and(|it| it.step == step)
    })
}

/// Whether `line` by itself made an entry that does not follow, from the input and finished entries.
fn breaks_the_rule(overlay: &Overlay, at: usize, line: usize) -> bool {
    let Some(Entry { step, unwritten: None, .. }) = overlay.entries[at] else { return false };
    let (step, sources) = (&overlay.run.steps[step], overlay.table.sources(at));
    let is_sound = |read: &Read| match overlay.source(read) {
        // In a rolling row, a value from the wrong pass is the fault of the loops.
        Some(source) if overlay.layout.is_rolling() => sources.contains(&source),
        Some(source) => {
            source != at && overlay.entries[source].map(|it| it.value) == read.value.as_ref()
        }
        None => read.origin == Origin::Input && read.value.is_some(),
    };
    step.line == line
        && !overlay.follows(at)
        && !overlay.is_right(at)
        && is_in_order(overlay, at)
        && !step.reads.is_empty()
        && step.reads.iter().all(|read| read.line == line && is_sound(read))
}
