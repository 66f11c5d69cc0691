//! Holds the counts of a slow solution against our own table's, to tell what it has too much of.

use std::collections::BTreeMap;

use dungeon_learn::{Args, Nature, Problem};
use dungeon_read::words::counted;

use super::inquiry::{Found, Inquiry, is_small};
use crate::judge::Judge;
use crate::recursion::{Call, Tree};
use crate::trace::events::{Counts, End, Event};
use crate::words::briefly;
use crate::{Cost, Diagnosis, Error, Stage, reduce};

/// The sides to which the failing case is cut down.
const SIDES: [usize; 10] = [4, 6, 8, 11, 15, 21, 29, 41, 57, 79];
/// A count is in excess if it is so many times ours, and that factor has grown so many times over
/// from a smaller input. A constant factor would be a matter of style.
const LEAST_FACTOR: f64 = 8.0;
const LEAST_GROWTH: f64 = 3.0;
/// An entry of a map, with its key, can take the room of several numbers.
const ROOM_OF_AN_ENTRY: f64 = 3.0;
/// A recursion that makes more calls for each number that it holds keeps no results.
const CALLS_FOR_EACH_HELD: u64 = 4;
/// The events of a run with more steps would not all be recorded.
const MOST_STEPS_FOLLOWED: u64 = 2000;

pub const COUNT_STEPS: &str = "How many steps does your code take for each subproblem?";
pub const NAME_THE_SUBPROBLEM: &str = "Let a call take only the few numbers that say what is left \
    to solve, and return the answer for that alone. Then keep each result in a memo under those \
    numbers.";
const WHAT_IS_LEFT: &str = "What is the least that says which part of the problem is left?";

/// The solution's counts on one input, beside our table's.
struct Tally {
    args: Args,
    counts: Counts,
    /// Whether the run was stopped before its end.
    is_cut: bool,
    entries: u64,
    steps: u64,
}

impl Tally {
    /// Its steps for each of ours.
    fn work(&self) -> f64 {
        self.counts.steps as f64 / self.steps as f64
    }

    /// One of its counts, beside the subproblems of our table, and what each of those is.
    fn told(&self, problem: &Problem, verb: &str, count: u64, noun: &str) -> String {
        let meaning = problem.tables(&self.args).first().map_or("", |table| table.meaning);
        let (initial, rest) = meaning.split_at(meaning.chars().next().map_or(0, char::len_utf8));
        format!(
            "On {} it {verb} {}{}, where {} are enough: {}{rest}.",
            briefly(problem, &self.args),
            if self.is_cut { "at least " } else { "" },
            counted(count, noun),
            counted(self.entries, "subproblem"),
            initial.to_lowercase()
        )
    }
}

/// Tallies on inputs of one kind, the smallest first.
type Series = Vec<Tally>;

pub fn diagnose(inquiry: &mut Inquiry) -> Found {
    let Inquiry { judge, problem, failure, .. } = *inquiry;
    // What does not finish on a small case is stuck, and not just wasteful.
    if is_small(problem, &failure.input) {
        return Ok(None);
    }
    let series = series(inquiry);
    let excess = |factor| series.iter().find_map(|it| in_excess(it, factor));

    let calls = excess(|it| it.counts.recursive_calls as f64 / it.entries as f64);
    let held = excess(|it| it.counts.held as f64 / ROOM_OF_AN_ENTRY / it.entries as f64);
    let trees = Tree::all(&judge.study()?.recording);
    let is_void = trees.iter().flat_map(|tree| &tree.calls).any(Call::is_void);
    // Where an entry is made from many others, even a memo makes many calls for each. And a cache
    // that never answers looks like none, but for what it holds.
    if let (Some([_, tally]), Some(_)) = (calls, excess(Tally::work))
        && (tally.counts.recursive_calls > CALLS_FOR_EACH_HELD * tally.counts.held || is_void)
        && judge.stage()? == Some(Stage::Recursion)
    {
        let evidence = tally.told(problem, "makes", tally.counts.recursive_calls, "call");
        return Ok(Some(tries_every_way(&evidence)));
    }
    let is_search = inquiry.is_a_search()?;
    if let Some([_, tally]) = held {
        let found = if is_search { searches_anew } else { keeps_too_much };
        let evidence = tally.told(problem, "takes the room of", tally.counts.held, "number");
        return Ok(Some(found(&evidence)));
    }
    // A run that was cut short may have been in a loop without end.
    let work = excess(|it| if it.is_cut { 0.0 } else { it.work() });
    let cause = match (judge.measure()?.1.filter(|cost| !cost.best_time), work) {
        (Some(Cost { time, taught_time, .. }), _) => format!(
            "Counted on smaller inputs, its steps grow as {time}, where {taught_time} is enough."
        ),
        // A tracer may not see all that a queue holds, so there the clock tells more.
        (None, Some([small, large])) if !is_search => {
            let [few, many] = [small, large].map(|it| it.counts.steps.div_ceil(it.entries));
            format!(
                "Its work for each subproblem grows faster than it needs to: from {} on {} to \
                 {many} on {}, where {} would do.",
                counted(few, "step"),
                briefly(problem, &small.args),
                briefly(problem, &large.args),
                large.steps.div_ceil(large.entries),
            )
        }
        _ => return Ok(None),
    };
    let (cause, line) = match busiest_line(judge, &series)? {
        Some(line) => (format!("{cause} The line shown does the most reading."), line),
        None => (cause, 0),
    };
    let fix = "Make each answer from those for smaller subproblems, so that nothing goes over the \
               same ground again.";
    Ok(Some(Diagnosis::slip(cause, fix, COUNT_STEPS).at(line)))
}

/// For a recursion whose calls cannot be told alike, as they pass lists along or prune each other.
pub fn tries_every_way(evidence: &str) -> Diagnosis {
    let cause = format!(
        "No call is answered from a memo, so it tries one series of choices after another. {evidence}"
    );
    let found = Diagnosis::slip(cause, NAME_THE_SUBPROBLEM, WHAT_IS_LEFT).named("no-memo");
    Diagnosis { nature: Nature::Approach, ..found }
}

/// For a search with a queue, given the `evidence` that it outgrows the subproblems.
pub fn searches_anew(evidence: &str) -> Diagnosis {
    let cause = format!(
        "It searches with a queue, and comes to the same subproblems again and again. {evidence}"
    );
    let fix = "Let each subproblem into the queue only once, and mark it as it goes in. To count \
               the ways to it, keep a number for it in a table.";
    Diagnosis::slip(cause, fix, "Can the same subproblem be in your queue twice?").named("no-memo")
}

fn keeps_too_much(evidence: &str) -> Diagnosis {
    let cause = format!("It keeps far more than it needs to. {evidence}");
    let fix = "Name a subproblem by as few numbers as you can, and keep one result for each. Every \
               further part of a key multiplies the subproblems.";
    Diagnosis { nature: Nature::Approach, ..Diagnosis::slip(cause, fix, WHAT_IS_LEFT) }
}

/// Parts of the case that failed, since only its values may be hard, and then the usual samples.
fn series(Inquiry { judge, problem, failure, .. }: &Inquiry) -> [Series; 2] {
    let part = |side: usize| {
        let mut parts =
            (side..side + side / 3 + 1).map(|side| reduce::cropped(&failure.input, side));
        parts.find(|part| problem.allows(part) && *part != failure.input)
    };
    let mut parts = Vec::from_iter(SIDES.into_iter().filter_map(part));
    parts.dedup();
    let samples = problem.growth().into_iter().flat_map(|growth| growth.samples);
    [parts, samples.skip(1).map(|sample| sample.args).collect()].map(|cases| {
        let tally = |(args, (counts, is_cut)): (Args, (Counts, bool))| {
            let table = problem.tables(&args).into_iter().next()?;
            let entries = (0..table.entries().len()).filter(|&at| table.has(at));
            let steps = Vec::from_iter(entries.map(|at| 1 + table.sources(at).len() as u64));
            let (entries, steps) = (steps.len() as u64, steps.iter().sum());
            (entries > 0).then_some(Tally { args, counts, is_cut, entries, steps })
        };
        let counts = judge.counts(&cases);
        cases.into_iter().zip(counts).map_while(tally).collect()
    })
}

/// The tally with the highest factor, after an earlier one with the lowest, if those show excess.
fn in_excess(series: &[Tally], factor: fn(&Tally) -> f64) -> Option<[&Tally; 2]> {
    let by_factor = |a: &&Tally, b: &&Tally| factor(a).total_cmp(&factor(b));
    let large = series.iter().max_by(by_factor)?;
    let small = series.iter().filter(|it| it.entries < large.entries).min_by(by_factor)?;
    (factor(large) >= LEAST_FACTOR.max(LEAST_GROWTH * factor(small))).then_some([small, large])
}

/// The line with the most reads, in code that only loops. In a recursion it is the memo's.
fn busiest_line(judge: &Judge, series: &[Series]) -> Result<Option<usize>, Error> {
    let followed = series.iter().flatten().filter(|it| it.counts.steps <= MOST_STEPS_FOLLOWED);
    let Some(tally) = followed.max_by_key(|it| it.counts.steps / it.steps) else { return Ok(None) };
    let recording = judge.record(std::slice::from_ref(&tally.args))?;
    let is_loop = recording.recursive().is_empty();
    let runs = recording.printed.iter().filter(|run| is_loop && run.end == End::Returned);
    let mut reads = BTreeMap::<usize, usize>::new();
    for event in runs.flat_map(|run| &run.events) {
        if let Event::Read(site, ..) = event
            && let Some(site) = recording.legend.sites.get(*site)
        {
            *reads.entry(site.line).or_default() += 1;
        }
    }
    Ok(reads.into_iter().max_by_key(|&(_, reads)| reads).map(|(line, _)| line))
}
