//! A solution's time and memory, from counting its steps on inputs of several sizes.
//!
//! The problem gives the inputs, and what our own table takes on each. Both its counts and the
//! solution's are fitted (`fit`) to an order of growth (`form`), and the orders are compared.

mod fit;
mod form;
mod signs;

use dungeon_learn::Args;
use dungeon_learn::growth::{Growth, Sample};
use serde::Serialize;

use self::fit::Fit;
use self::form::{Form, Term};
pub(crate) use self::signs::Signs;
use crate::judge::Judge;
use crate::trace::events::{Counts, End, Printed};
use crate::trace::{Detail, Recorder};
use crate::{Compiled, Error, Options, Stage};

/// More steps than this for each pass are a loop of a fixed length, which no form would show.
const MOST_STEPS_A_PASS: f64 = 64.0;
/// A recursion with so many calls for each step of our table works its subproblems out anew.
const WASTEFUL: u64 = 4;

/// How a solution's time and memory grow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Cost {
    /// Such as `O(m*n)`.
    pub time: String,
    /// What it holds at once beyond the input, the stack included.
    pub memory: String,
    /// Whether its time grows no faster than that of the best method that we teach.
    pub best_time: bool,
    /// The same for its memory.
    pub best_memory: bool,
    /// The time of that method.
    #[serde(skip)]
    pub taught_time: String,
    /// Its memory.
    #[serde(skip)]
    pub taught_memory: String,
}

impl Compiled {
    /// Its method and its cost, without a check that it is right.
    pub fn measure(&self) -> Result<(Option<Stage>, Option<Cost>), Error> {
        self.judge(&Options::default()).map_or(Ok((None, None)), |judge| judge.measure())
    }
}

impl Judge<'_> {
    /// The method and the cost of a solution, as far as its counts tell them. It has to be right,
    /// but may be too slow. Whatever goes wrong here only leaves them unknown.
    pub fn measure(&self) -> Result<(Option<Stage>, Option<Cost>), Error> {
        Ok(self.measurement().map_or((None, None), |it| it.conclude()))
    }

    /// Its counts on the first of some cases, each with whether that run was cut short.
    pub fn counts(&self, cases: &[Args]) -> Vec<(Counts, bool)> {
        let counter = self.counter().filter(|_| !cases.is_empty());
        let recording = counter.and_then(|counter| counter.record(cases).ok());
        let runs = recording.unwrap_or_default().printed;
        runs.iter().map_while(|run| Some((run.counts?, run.end == End::Cut))).collect()
    }

    fn counter(&self) -> Option<&Recorder> {
        let new = || Recorder::new(self.submission(), self.program, Detail::Counts).ok()?;
        let hides_work = Signs::of(self.source, self.entry).hides_work;
        self.counter.get_or_init(|| if hides_work { None } else { new() }).as_ref()
    }

    fn measurement(&self) -> Option<Measurement> {
        let (recorder, signs) = (self.counter()?, Signs::of(self.source, self.entry));
        let growth = self.problem.growth()?;
        let mut cases = Vec::from_iter(growth.samples.iter().map(|it| it.args.clone()));

        // One case is run twice. If that makes a difference, the solution keeps results from one
        // call to the next, and each case needs a session of its own.
        cases.insert(1, cases.get(1)?.clone());
        let mut runs = recorder.record(&cases).ok()?.printed;
        let steps = |at: usize| runs.get(at).and_then(returned).map(|counts| counts.steps);
        if steps(2).is_some() && steps(1) != steps(2) {
            let alone = cases.chunks(1).map_while(|case| recorder.record(case).ok()?.printed.pop());
            runs = alone.collect();
        }
        runs.get(2)?;
        runs.remove(2);

        let counts = Vec::from_iter(runs.iter().map_while(returned));
        let cut = runs.get(counts.len()).filter(|run| run.end == End::Cut);
        let is_crashed = cut.is_none() && counts.len() < growth.samples.len();
        let cut = cut.map(|run| run.counts.or(counts.last().copied()));
        (!is_crashed).then_some(Measurement { growth, counts, cut: cut.flatten(), signs })
    }
}

fn returned(run: &Printed) -> Option<Counts> {
    run.counts.filter(|_| run.end == End::Returned)
}

/// A solution's counts on the first samples of a problem.
struct Measurement {
    growth: Growth,
    counts: Vec<Counts>,
    /// The last that is known of it, if the next sample took too many steps.
    cut: Option<Counts>,
    signs: Signs,
}

impl Measurement {
    fn conclude(&self) -> (Option<Stage>, Option<Cost>) {
        let time = self.time();
        let memory = time.as_ref().and_then(|time| self.memory(time));
        let stage = self.stage(time.as_ref(), memory.as_ref());
        let has_cost = stage != Some(Stage::Recursion) && !self.growth.is_partial;
        let cost = time.zip(memory).filter(|_| has_cost);
        (stage, cost.and_then(|(time, memory)| self.cost(&time, &memory)))
    }

    fn fit(&self, counts: impl Iterator<Item = u64>, may_halve: bool) -> Option<Fit> {
        let sizes = self.growth.samples.iter().map(|sample| sample.sizes);
        let dimensions = self.growth.dimensions.len();
        let mut terms = Term::all(dimensions);
        // A logarithm beside a power is too like noise to be taken on the counts' word alone.
        terms.retain(|term| may_halve || !term.has_log || term.powers == [0, 0]);
        let is_ever_less = |at: usize| sizes.clone().skip(1).any(|it| it[at] < it[1 - at]);
        terms.retain(|term| !term.has_min || is_ever_less(0) && is_ever_less(1));
        Fit::new(&Vec::from_iter(sizes.zip(counts)), dimensions, &terms)
    }

    fn ours(&self, count: fn(&Sample) -> usize) -> Option<Form> {
        Some(self.fit(self.growth.samples.iter().map(|it| count(it) as u64), false)?.form)
    }

    fn time(&self) -> Option<Form> {
        let Fit { form, factors, fixed } =
            self.fit(self.counts.iter().map(|it| it.steps), self.signs.halves)?;
        let has_fixed_loop = factors.iter().any(|&(_, factor)| factor > MOST_STEPS_A_PASS)
            || form.is_constant() && fixed as f64 > MOST_STEPS_A_PASS;
        (!has_fixed_loop && (form.has_log() || !self.signs.halves)).then_some(form)
    }

    fn memory(&self, time: &Form) -> Option<Form> {
        let fit = self.fit(self.counts.iter().map(|it| it.held), false)?;
        // It takes a step to fill a place, so the other way round one of the fits is wrong.
        fit.unpadded(&self.growth.dimensions).filter(|_| fit.form.is_within(time))
    }

    fn cost(&self, time: &Form, memory: &Form) -> Option<Cost> {
        let (taught_time, row) = (self.ours(|it| it.steps)?, self.ours(|it| it.kept[0])?);
        let write = |form: &Form| form.write(&self.growth.dimensions);
        Some(Cost {
            time: write(time),
            memory: write(memory),
            best_time: time.is_within(&taught_time),
            // A reversed copy of the list of rows, or of the coins, does not make a row a table.
            best_memory: memory.is_within(&row.with_lists())
                || self.ours(|it| it.kept[1]).is_some_and(|column| memory.is_within(&column)),
            taught_time: write(&taught_time),
            taught_memory: write(&row),
        })
    }

    fn stage(&self, time: Option<&Form>, memory: Option<&Form>) -> Option<Stage> {
        let (last, sample) = self.counts.iter().zip(&self.growth.samples).next_back()?;
        let latest = self.cut.unwrap_or(*last);
        // A helper that calls itself a few times does not make a solution recursive.
        let recurses = 8 * latest.recursive_calls >= sample.entries.max(16) as u64;
        if recurses {
            let is_wasteful =
                self.cut.is_some() || last.recursive_calls > WASTEFUL * sample.steps as u64;
            let held = latest.held.saturating_sub(self.counts[0].held);
            return match time {
                None if is_wasteful && 16 * held < latest.recursive_calls => Some(Stage::Recursion),
                None if is_wasteful => None,
                _ => self.signs.stores.then_some(Stage::Memo),
            };
        }
        // A formula takes fewer steps than a table has entries.
        let (table, memory) = (self.ours(|it| it.entries)?, memory?);
        if self.signs.searches || !table.is_within(time?) {
            return None;
        }
        let rolls_to_nothing = self.ours(|it| it.kept[0])?.is_constant();
        match memory.is_constant() {
            true if self.signs.writes_input => Some(Stage::Table),
            true if !rolls_to_nothing => None,
            _ if table.is_within(memory) => self.signs.stores.then_some(Stage::Table),
            _ => Some(Stage::Row),
        }
    }
}
