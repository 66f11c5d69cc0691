//! Asks the detectors, in order, why a solution fails. The first with an answer wins.
//!
//! Each runs an experiment on the learner's code, and speaks only of what that showed.

mod ceiling;
mod excess;
mod fixed_size;
mod inputs;
mod inquiry;
mod memo;
mod models;
mod no_table;
mod numbers;
mod repeats;
mod results;
mod shared_state;
mod timeout;
mod unserved;

use dungeon_learn::Args;

use self::inquiry::{Found, Halt, Inquiry};
use crate::judge::Judge;
use crate::{Diagnosis, Error, FailedCase, FaultKind, Source, Submission, only_here, repair};

type Detector = fn(&mut Inquiry) -> Found;

/// The ways to fail. Each has its own detectors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    /// It passes the case alone, and fails it after others.
    Inconstant,
    /// It runs out of time or memory.
    Heavy,
    /// It overflows the stack.
    Endless,
    /// It returns something else than the answer, or crashes.
    Wrong,
}

use Symptom::{Endless, Heavy, Inconstant, Wrong};

/// What is seen in the run itself comes first, then likeness to a known mistake, and last the
/// patterns in its results.
const DETECTORS: &[(Symptom, Detector)] = &[
    (Inconstant, shared_state::diagnose),
    (Heavy, repeats::carried_total),
    (Heavy, repeats::no_memo),
    (Heavy, excess::diagnose),
    (Heavy, timeout::by_the_clock),
    (Endless, repeats::cycle),
    (Endless, repeats::too_deep),
    (Wrong, fails_only_here),
    (Wrong, repeats::gives_nothing),
    (Wrong, numbers::wrong_type),
    (Wrong, numbers::rounding),
    (Wrong, is_trapped),
    (Wrong, memo::has_no_marker),
    (Wrong, memo::returns_another),
    (Wrong, memo::changes_the_result),
    (Wrong, models::diagnose),
    (Wrong, numbers::adds_to_huge_input),
    (Wrong, numbers::overflow),
    (Wrong, inputs::assumes_square),
    (Wrong, numbers::own_infinity),
    (Wrong, numbers::truncation),
    (Wrong, ceiling::find),
    (Wrong, fixed_size::too_small),
    (Wrong, results::constant),
    (Wrong, results::always),
    (Wrong, no_table::diagnose),
    (Wrong, inputs::right_on_a_kind),
    (Wrong, results::when_wrong),
    (Wrong, inputs::right_while_small),
];

impl Symptom {
    /// That of a case which also fails alone, if there is anything to look into.
    pub fn of(failure: &FailedCase) -> Option<Self> {
        match failure.outcome.fault_kind() {
            None | Some(FaultKind::Crash) => Some(Wrong),
            Some(FaultKind::Timeout(_) | FaultKind::Memory(_)) => Some(Heavy),
            Some(FaultKind::StackOverflow) => Some(Endless),
            Some(_) => None,
        }
    }
}

impl Judge<'_> {
    /// Why the solution fails, after it has `passed` other cases.
    pub fn diagnose(
        &self,
        symptom: Symptom,
        failure: &FailedCase,
        passed: &[Args],
    ) -> Result<Option<Diagnosis>, Error> {
        let mut inquiry = Inquiry::new(self, failure, passed)?;
        for (_, detector) in DETECTORS.iter().filter(|(applies, _)| *applies == symptom) {
            match detector(&mut inquiry) {
                Ok(None) => {}
                Ok(found) => return Ok(found),
                Err(Halt::Silence) => break,
                Err(Halt::Error(error)) => return Err(error),
            }
        }
        Ok(None)
    }
}

/// A crash for want of a library is no mistake.
fn fails_only_here(Inquiry { judge, failure, .. }: &mut Inquiry) -> Found {
    only_here::cause_of_crash(&failure.outcome, judge.source)
        .map_or(Ok(None), |_| Err(Halt::Silence))
}

/// A trap of the language can act just like a known mistake. If mending one changes the result, the
/// search will explain it.
fn is_trapped(inquiry: &mut Inquiry) -> Found {
    let &Judge { problem, source, entry, program, limit, .. } = inquiry.judge;
    for trap in repair::traps(source, entry) {
        let source = &Source::new(&trap.apply(source.text()), source.language());
        let mended = match program.edited(&Submission { problem, source, entry }) {
            // We cannot find out, so to name a mistake would be a guess.
            Err(Error::Unguarded) => return Err(Halt::Silence),
            built => built?,
        };
        let Ok(mended) = mended else { continue };
        let mut mended = mended.session(limit);
        for case in [&inquiry.failure.input, inquiry.first] {
            if mended.call(case)?.outcome != inquiry.session.call(case)?.outcome {
                return Err(Halt::Silence);
            }
        }
    }
    Ok(None)
}
