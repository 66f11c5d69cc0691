//! A solution's own run: the table that it fills, held against the right one.
//!
//! The solution is rewritten to report what it does (`instrument`), and runs like any other
//! (`recorder`), on the case and on a few probes (`study`). What it prints (`events`) becomes steps
//! (`run`). The probes tell how its table is laid out (`align`), which gives the first wrong entry
//! of the case (`difference`). All that ends as a dry run (`panels`, `play`). A function of an
//! `unknown` problem has no probes and no right table, and ends on a count of its calls.

mod align;
mod difference;
pub(crate) mod events;
mod instrument;
mod panels;
mod play;
mod recorder;
mod result;
mod run;
mod study;
mod unknown;

use dungeon_learn::frames::{Mark, Panel, Playback, Role};
use dungeon_learn::{Args, Value};

use self::align::{Overlay, Sample};
use self::difference::Difference;
use self::events::{Datum, End};
pub(crate) use self::recorder::{Detail, Recorder, Recording};
pub use self::result::{Comparison, Trace};
pub(crate) use self::run::Place;
use self::run::{Act, Run};
pub(crate) use self::study::{Study, probes};
use crate::judge::Judge;
use crate::recursion::Tree;
use crate::{
    Diagnosis, Error, FaultKind, Nature, Numbering, Outcome, Sentence, Submission, repair,
};

/// An input with more numbers or letters is not traced.
pub const MOST_TRACED: usize = 400;

impl Judge<'_> {
    /// The run behind an outcome. `None` if the solution cannot be traced, or does something else
    /// when it is.
    pub fn trace(
        &self,
        input: &Args,
        outcome: &Outcome,
        diagnosis: Option<&Diagnosis>,
    ) -> Result<Option<Trace>, Error> {
        let subject = Subject { submission: self.submission(), input, outcome, diagnosis };
        match self.problem.is_unknown() {
            true => subject.trace_alone(self),
            false => subject.trace(self, &self.problem.answer(input)?),
        }
    }
}

/// A call of a solution that has been made once without a tracer.
struct Subject<'a> {
    submission: Submission<'a>,
    input: &'a Args,
    outcome: &'a Outcome,
    diagnosis: Option<&'a Diagnosis>,
}

impl Subject<'_> {
    fn trace(&self, judge: &Judge, expected: &Value) -> Result<Option<Trace>, Error> {
        let Judge { problem, entry, numbering, .. } = *judge;
        let recording = judge.record(std::slice::from_ref(self.input))?;
        let study = judge.study()?;
        // A small case may never make a function call itself, though the probes do.
        let run = recording.runs_with(&study.recording).pop().filter(|run| self.is_like(run));
        let Some(run) = run else { return Ok(None) };
        let (case, samples) = (Sample::new(run, problem, self.input), study.samples(problem));

        let is_approach = self.diagnosis.is_some_and(|it| it.nature == Nature::Approach);
        let layout = (case.run.end == End::Returned && !is_approach)
            .then(|| align::align(&case, &samples))
            .flatten()
            .filter(|layout| !layout.is_in_doubt);
        let overlays = layout.iter().flat_map(|layout| {
            [&case].into_iter().chain(&samples).map_while(|sample| Overlay::new(layout, sample))
        });
        let mut overlays = Vec::from_iter(overlays.map(Overlay::with_unwritten));
        let is_right = self.outcome.is(expected);
        let wrong_result = (!is_right).then_some(expected);
        let mut difference = overlays.first().and_then(|it| difference::first(it, wrong_result));
        // With the right result, an entry that differs may be the solution's own way. And where a
        // memo mixes up its keys, a sound line only passes on what it was served.
        let is_key = self.diagnosis.is_some_and(|it| it.mistake == Some("memo-key"));
        let is_served =
            |step: usize| matches!(case.run.steps[step].act, Act::Return { is_cached: true, .. });
        if difference.take_if(|it| is_right || (is_key && !is_served(it.step))).is_some() {
            overlays.clear();
        }
        let verdict = match is_right {
            true => format!("Your solution {}, which is right.", self.outcome),
            false => format!("Your solution {}. The answer is {expected}.", self.outcome),
        };
        let mut trace =
            self.describe(&case.run, overlays.first(), difference.as_ref(), verdict, numbering);
        trace.run.answer = serde_json::json!(expected);
        trace.run.got =
            Some(if let Outcome::Returned(got) = self.outcome { got.clone() } else { ().into() });
        if let (Some(comparison), Some(difference)) = (&mut trace.comparison, &difference) {
            // A trap, such as rows that are all one list, lies on another line.
            comparison.is_blamed = repair::traps(self.submission.source, entry).is_empty()
                && difference::is_blamed(
                    difference,
                    &overlays,
                    &recording.legend.lines_with_variables,
                );
            let step = &case.run.steps[difference.step];
            let origin = difference::origin(step, self.submission.source)
                .filter(|_| !comparison.is_blamed && comparison.line == step.line);
            if let Some((origin, line)) = origin.filter(|_| comparison.is_table_wrong) {
                comparison.line = line;
                comparison.difference.push(origin);
            }
        }
        Ok(Some(trace))
    }

    /// The run by itself, whose answer is what it returned.
    fn trace_alone(&self, judge: &Judge) -> Result<Option<Trace>, Error> {
        let recording = judge.record(std::slice::from_ref(self.input))?;
        let Some(run) = recording.runs().pop().filter(|run| self.is_like(run)) else {
            return Ok(None);
        };
        let ending = unknown::ending(&judge.entry.function, self.outcome, &run);
        let repeats = Tree::all(&recording).pop().and_then(|tree| unknown::repeats(&tree, &run));
        let summary = Vec::from_iter([ending].into_iter().chain(repeats)).join(" ");
        let mut trace = self.describe(&run, None, None, summary, judge.numbering);
        trace.run.answer = unknown::result(self.outcome, &run);
        Ok(Some(trace))
    }

    /// Whether the traced run ended as the plain one did.
    fn is_like(&self, run: &Run) -> bool {
        match (self.outcome, run.end, run.last().value()) {
            (_, End::Cut, _) => true,
            (Outcome::Returned(_), _, Some(traced)) if traced.is_cut() => true,
            (Outcome::Returned(plain), _, Some(traced)) => match (plain.as_f64(), traced) {
                (Some(plain), Datum::Int(traced)) => plain == *traced as f64,
                (Some(plain), Datum::Text(traced)) => traced.parse() == Ok(plain),
                (None, Datum::Text(traced)) => {
                    plain.as_bool().is_none_or(|it| traced.eq_ignore_ascii_case(&it.to_string()))
                }
                (None, Datum::Tuple(_)) => !plain.is_boolean(),
                (None, Datum::Int(_)) | (Some(_), Datum::Tuple(_)) => false,
            },
            (Outcome::Failed(fault), End::Crashed, _) => fault.kind == FaultKind::Crash,
            _ => false,
        }
    }

    fn describe(
        &self,
        run: &Run,
        overlay: Option<&Overlay>,
        difference: Option<&Difference>,
        summary: String,
        numbering: Numbering,
    ) -> Trace {
        let Self { submission: Submission { problem, source, .. }, input, outcome, .. } = *self;
        let last = run.last();
        let last_steps = match run.end {
            End::Cut => {
                outcome.fault_kind().and_then(|_| difference::descent(run)).map(Sentence::plain)
            }
            End::Crashed => Some(difference::told(last)).filter(|it| !it.after.is_empty()),
            End::Returned => None,
        };
        let (line, opening) = match (outcome, run.end) {
            (_, End::Cut) => (0, Sentence::plain("The recording stops here, as the run is long.")),
            (Outcome::Failed(fault), _) => (fault.line.unwrap_or(0), Sentence::default()),
            // The summary, or the frame before, tells of the result already.
            _ if problem.is_unknown() || difference.is_some_and(|it| it.entry.is_none()) => {
                (last.line, Sentence::default())
            }
            _ => (last.line, difference::told(last)),
        };
        let ending = [opening, Sentence::plain(summary), last_steps.clone().unwrap_or_default()];
        let ending = (numbering.words(&ending), line);
        let listing = play::listing(source, numbering);
        let script =
            play::Script { listing, numbering, problem, input, run, overlay, difference, ending };
        let (played, own) = play::play(script);

        let (tables, marks, comparison) = match overlay.zip(difference) {
            Some((overlay, difference)) => {
                let step = &run.steps[difference.step];
                let unwritten = difference.entry.and_then(|at| overlay.entries[at]?.unwritten);
                let reads = step.reads.iter().filter(|_| unwritten.is_none());
                let reads =
                    reads.filter_map(|read| Some(Mark(0, overlay.source(read)?, Role::Read)));
                let wrong = difference
                    .entry
                    .into_iter()
                    .flat_map(|at| [0, 1].map(|it| Mark(it, at, Role::Here)));
                let comparison = Comparison {
                    meaning: overlay.layout.meaning(overlay.table),
                    difference: difference.words.clone(),
                    line: unwritten.map_or(step.line, |read| read.line),
                    is_table_wrong: difference.entry.is_some(),
                    is_blamed: false,
                };
                let tables = vec![panels::theirs(overlay), panels::right(overlay)];
                (tables, wrong.chain(reads).collect(), Some(comparison))
            }
            None => {
                let mut playback = Playback::new(&played);
                playback.seek(usize::MAX);
                let at_end =
                    |at| Panel { cells: playback.cells(at).into(), ..played.panels[at].clone() };
                (own.into_iter().map(at_end).collect(), Vec::new(), None)
            }
        };
        Trace { run: played, tables, marks, comparison, last_steps, is_cut: run.end == End::Cut }
    }
}
