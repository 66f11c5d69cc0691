//! Where a table first goes wrong, in words.

mod blame;
mod variable;

use dungeon_learn::Value;

pub use self::blame::{faulty_border, is_blamed};
pub use self::variable::origin;
use super::align::{Entry, Overlay};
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

/// `None` if the table and the result are right, or the table has nothing to tell.
pub fn first(overlay: &Overlay, wrong_result: Option<&Value>) -> Option<Difference> {
    let wrong = overlay.known().filter(|&(at, _)| !overlay.is_right(at));
    // A step reads before it writes.
    let order =
        |&(at, it): &(_, Entry)| (is_harmless(overlay, at), it.step, it.unwritten.is_none());
    match wrong.min_by_key(order) {
        Some((at, entry)) => Some(wrong_entry(overlay, at, entry)),
        None => only_the_result(overlay, wrong_result?),
    }
}

/// Whether the code steps round an entry, as round an obstacle: it never reads it, and still gets
/// those right that the rule makes from it.
fn is_harmless(overlay: &Overlay, at: usize) -> bool {
    let mut reads = overlay.run.steps.iter().flat_map(|step| &step.reads);
    let later = (0..overlay.entries.len()).filter(|&it| overlay.table.sources(it).contains(&at));
    let later = Vec::from_iter(later);
    overlay.is_written(at)
        && !later.is_empty()
        && later.iter().all(|&it| overlay.is_right(it))
        && reads.all(|read| overlay.source(read) != Some(at))
}

fn wrong_entry(overlay: &Overlay, at: usize, entry: Entry) -> Difference {
    let (steps, should) = (&overlay.run.steps, should_be(overlay, at));
    let difference = |step, words| Difference { step, entry: Some(at), words };
    if let Some(Read { line, place, origin, .. }) = entry.unwritten {
        let remark = match origin {
            Origin::Step(_) if overlay.layout.is_rolling() => "left over from an earlier pass",
            _ => "a starting value that no line has changed",
        };
        let reads = format!(" reads {place} = {}, {remark}.", entry.value);
        return difference(entry.step, vec![Sentence::at("", *line, reads), should]);
    }
    let mut words = vec![told(&steps[entry.step]), should];
    let border = blame::border_read(overlay, &steps[entry.step]);
    if let Some(border) = border.filter(|&it| Some(steps[it].line) == overlay.layout.faulty_border)
    {
        let outside = "That lies outside the table, but counts like any entry.";
        words.splice(..0, [told(&steps[border]), Sentence::plain(outside)]);
        return difference(border, words);
    }
    words.extend(too_early(overlay, at, entry).or_else(|| written_before(overlay, at, entry)));
    difference(entry.step, words)
}

fn should_be(overlay: &Overlay, at: usize) -> Sentence {
    Sentence::plain(match overlay.table.text(at) {
        Some(right) => format!("It should be {right}."),
        None => "It should say that there is no way.".into(),
    })
}

/// Names an entry that this one needs, and that is written after it.
fn too_early(overlay: &Overlay, at: usize, entry: Entry) -> Option<Sentence> {
    // A recursion has no order to get wrong: it asks for what it needs.
    if overlay.layout.is_recursion {
        return None;
    }
    let is_to_come = |&&it: &&usize| {
        overlay.is_written(it) && !overlay.targets[..entry.step].contains(&Some(it))
    };
    let sources = overlay.table.sources(at).iter().filter(is_to_come);
    let late = sources.filter_map(|&it| overlay.entries[it]).find(|it| it.step > entry.step)?;
    let TracedStep { place, line, .. } = &overlay.run.steps[late.step];
    Some(Sentence::at(format!("That needs {place}, which "), *line, " works out only later."))
}

/// What another line had put into the same entry.
fn written_before(overlay: &Overlay, at: usize, entry: Entry) -> Option<Sentence> {
    let (steps, line) = (&overlay.run.steps, overlay.run.steps[entry.step].line);
    let earlier = &steps[overlay.targets[..entry.step].iter().rposition(|&it| it == Some(at))?];
    let value = earlier.value().filter(|_| earlier.line != line)?;
    let is_right = overlay.meaning(value) == overlay.table.entries()[at];
    let remark = if is_right { ", which was right" } else { "" };
    Some(Sentence::at("Before that, ", earlier.line, format!(" had made it {value}{remark}.")))
}

/// Explains a wrong result from a run that has no wrong entry.
fn only_the_result(overlay: &Overlay, answer: &Value) -> Option<Difference> {
    let (step, last) = (overlay.run.steps.len() - 1, overlay.run.last());
    let is_shortcut = !overlay.uses_the_table() && !overlay.layout.usual_exits.contains(&last.line);
    if !is_shortcut && let Some((at, name)) = left_out(overlay) {
        let never = Sentence::plain(format!("No line works out {name}."));
        let words = vec![never, should_be(overlay, at), told(last)];
        return Some(Difference { step, entry: Some(at), words });
    }
    let table = match overlay.written().count() {
        0 if is_shortcut => "On this input, your code returns before it comes to its table.",
        _ if is_complete(overlay) => "Every entry of your table is right.",
        0 => return None,
        // The gaps may only show that its passes are not the right table's rows.
        _ if overlay.layout.is_rolling() => return None,
        // A recursion need not come to every entry.
        _ if overlay.layout.is_recursion => "Every entry that your code works out is right.",
        _ => "The entries that your code works out are right, but it leaves some out.",
    };
    let mut words = vec![Sentence::plain(table), told(last)];
    words.extend(read_from_outside(overlay));
    words.push(Sentence::plain(format!("The answer is {answer}.")));
    Some(Difference { step, entry: None, words })
}

/// Says where the result comes from, if it is read from the table's list but is no entry of it.
fn read_from_outside(overlay: &Overlay) -> Option<Sentence> {
    let Overlay { run, layout, .. } = overlay;
    let read = run.last().reads.iter().rfind(|it| layout.names.contains(it.place.name))?;
    let Origin::Step(step) = read.origin else { return None };
    let place =
        if layout.is_rolling() { "after the table was finished" } else { "outside the table" };
    let words = format!(" gave that value {place}.");
    let is_outside = overlay.targets[step].is_none() && is_complete(overlay);
    is_outside.then(|| Sentence::at("But ", run.steps[step].line, words))
}

/// An entry that the loops skip, with its name. This matters only if the result is gathered from
/// all over the table: one that is read from a right entry does not depend on it.
fn left_out(overlay: &Overlay) -> Option<(usize, String)> {
    let Overlay { run, table, layout, .. } = overlay;
    let reads_result = run.last().reads.iter().any(|it| layout.names.contains(it.place.name));
    if reads_result || layout.is_recursion {
        return None;
    }
    // A table starts out with zeros or with "no way", so those need no writing.
    let is_missing = |&at: &usize| {
        overlay.entries[at].is_none() && table.entries()[at].is_some_and(|right| right != 0)
    };
    let at = (0..overlay.entries.len()).find(is_missing)?;
    Some((at, layout.spell(at, table)?))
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
pub fn reading(reads: &[Read]) -> Option<String> {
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
