//! What a failure says of where the fault is, and of what kind.

use std::collections::HashSet;

use super::edit::Edit;
use super::rules::Symptom;
use crate::FaultKind::{Memory, Timeout};
use crate::{Outcome, Report, Source, Stage, Trace};

/// How much more an edit costs for each clue that does not speak for it.
const OFF_THE_SUSPECT_LINE: u32 = 1;
const OFF_THE_FIRST_WRONG_LINE: u32 = 1;
const NOT_FOR_THE_SYMPTOM: u32 = 3;
const NEVER_RUN: u32 = 2;

/// The evidence by which edits are ranked.
#[derive(Default)]
pub struct Clues {
    /// The line that is blamed.
    suspect: Option<usize>,
    /// That line, or else the one that gave the first wrong entry.
    pub line: Option<usize>,
    symptom: Option<Symptom>,
    /// Lines that the failing case was not seen to run.
    never_run: HashSet<usize>,
}

impl Clues {
    /// The clues in how one call ended.
    pub fn in_outcome(outcome: &Outcome, is_right_on_small: bool) -> Self {
        let is_overflow = outcome.crash().is_some_and(|it| it.contains("integer overflow"));
        let symptom = match outcome.fault_kind() {
            Some(Timeout(_) | Memory(_)) => is_right_on_small.then_some(Symptom::Slow),
            _ => (is_right_on_small || is_overflow).then_some(Symptom::Overflow),
        };
        let line = if let Outcome::Failed(fault) = outcome { fault.line } else { None };
        Self { suspect: line, line, symptom, ..Self::default() }
    }

    pub fn in_report(report: &Report, source: &Source, is_right_on_small: bool) -> Self {
        let Some(failure) = report.failure() else { return Self::default() };
        let (suspect, trace) = (report.suspect_line(), failure.trace.as_ref());
        let seen = Self::in_outcome(&failure.outcome, is_right_on_small);
        let is_key = report.mistake() == Some("memo-key");
        Self {
            suspect,
            line: suspect.or_else(|| Some(trace?.comparison.as_ref()?.line)),
            never_run: trace.map(|it| never_run(it, source)).unwrap_or_default(),
            symptom: if is_key { Some(Symptom::Key) } else { seen.symptom },
        }
    }

    /// An edit's cost in the light of the clues.
    pub fn cost(&self, edit: &Edit) -> u32 {
        // A trap of the language does its harm far from where it stands.
        if edit.cost == 0 {
            return 0;
        }
        let is_never_run = edit
            .changes()
            .iter()
            .all(|change| !change.span.is_empty() && self.never_run.contains(&change.line));
        let unless = |holds: bool, cost: u32| if holds { 0 } else { cost };
        edit.cost
            + unless(edit.is_on(self.suspect), OFF_THE_SUSPECT_LINE)
            + unless(edit.is_on(self.line), OFF_THE_FIRST_WRONG_LINE)
            + unless(edit.mends.is_some() && edit.mends == self.symptom, NOT_FOR_THE_SYMPTOM)
            + unless(!is_never_run, NEVER_RUN)
    }

    /// The edit, without a reason that speaks of slowness if that is not what it mends.
    pub fn with_true_reason(&self, edit: Edit) -> Edit {
        let is_beside = edit.mends == Some(Symptom::Slow) && edit.mends != self.symptom;
        if is_beside { edit.because(None, None) } else { edit }
    }

    /// The edits, the likeliest first.
    pub fn ranked(&self, mut edits: Vec<Edit>) -> Vec<Edit> {
        edits.sort_by_cached_key(|edit| self.cost(edit));
        edits
    }
}

/// Whether an edit could pass only by hiding the mistake that has been shown.
pub fn only_hides(edit: &Edit, report: &Report, source: &Source) -> bool {
    let is_condition = |line: usize| {
        let text = source.code().lines().nth(line.wrapping_sub(1));
        text.is_some_and(|text| regex!(r"\bif\b").is_match(text))
    };
    match report.mistake() {
        Some("sum-overflow") => edit.mends != Some(Symptom::Overflow),
        // To spoil the look at a memo leaves its keys as they were.
        Some("memo-key") => edit.changes().iter().all(|change| is_condition(change.line)),
        // A second memo would leave the first one broken.
        _ if report.ladder.stage != Some(Stage::Recursion) => {
            edit.changes().iter().any(|change| change.text.contains("@cache"))
        }
        _ => false,
    }
}

/// A trace has a step for each result and each entry that is written, so it shows which of the
/// lines that give those were never reached.
fn never_run(trace: &Trace, source: &Source) -> HashSet<usize> {
    let run: HashSet<usize> = trace.run.frames.iter().flat_map(|it| it.line.parse()).collect();
    let is_step = |line| regex!(r"^\s*(return\b|\w+\[.*\]\s*[-+]?=[^=])").is_match(line);
    let steps = source.code().lines().zip(1..).filter(|&(line, _)| !trace.is_cut && is_step(line));
    steps.map(|(_, number)| number).filter(|number| !run.contains(number)).collect()
}
