//! Runs a solution on its cases, and makes the first failure small.

use std::cell::OnceCell;
use std::time::Duration;

use dungeon_learn::{Args, Problem};

use crate::detectors::Symptom;
use crate::shrink::{self, Attempt};
use crate::trace::{Recorder, Study};
use crate::{
    BuildError, Call, Conclusion, Entry, Error, FailedCase, FaultKind, Ladder, Numbering, Options,
    Outcome, Program, Session, Shrinking, Source, Submission,
};

/// The limit for the call whose printing is shown. It has failed before, so this decides nothing.
pub const PRINTING_LIMIT: Duration = Duration::from_millis(500);
/// Shrinking is counted in rooms; this ends it for a solution that is very slow for each room.
const SHRINKING_LIMIT: Duration = Duration::from_secs(4);
/// After so many calls that take a quarter of the limit, the rest get no more than that. Otherwise
/// code that is just in time on each of a thousand cases would run for half an hour.
const MOST_SLOW_CALLS: usize = 16;

/// A solution that compiles, and the time that each call of it may take.
pub(crate) struct Judge<'a> {
    pub problem: &'static Problem,
    pub source: &'a Source,
    pub entry: &'a Entry,
    pub program: &'a dyn Program,
    pub limit: Duration,
    pub numbering: Numbering,
    /// These are made on first use.
    pub recorder: OnceCell<Option<Recorder>>,
    pub counter: OnceCell<Option<Recorder>>,
    pub study: OnceCell<Study>,
}

impl<'a> Judge<'a> {
    pub fn new(
        Submission { problem, source, entry }: Submission<'a>,
        program: &'a dyn Program,
        limit: Duration,
        numbering: Numbering,
    ) -> Self {
        let (recorder, counter, study) = Default::default();
        Self { problem, source, entry, program, limit, numbering, recorder, counter, study }
    }

    pub fn submission(&self) -> Submission<'_> {
        Submission { problem: self.problem, source: self.source, entry: self.entry }
    }

    pub fn session(&self) -> Box<dyn Session + '_> {
        self.program.session(self.limit)
    }

    /// The number of cases run, what came of them, and how far the solution has come.
    pub fn run(&self, options: &Options) -> Result<(usize, Conclusion, Ladder), Error> {
        let cases = [options.first.clone(), self.problem.judge_cases(options.seed)].concat();
        let (count, conclusion) = self.conclude(&cases)?;
        let ladder = self.ladder(&conclusion, &cases[count.saturating_sub(1)..], options.seed)?;
        Ok((count, conclusion, ladder))
    }

    fn conclude(&self, cases: &[Args]) -> Result<(usize, Conclusion), Error> {
        let mut done = 0;
        while let Some((at, outcome)) = self.first_failure(&cases[done..])? {
            done += at + 1;
            if let Some(error) = self.submission().build_error_in(&outcome) {
                return Ok((0, Conclusion::NotBuilt(vec![error])));
            }
            if let Some(failure) = self.look_into(&cases[done - 1], outcome, &cases[..done - 1])? {
                return Ok((done, Conclusion::Failed(Box::new(failure))));
            }
        }
        Ok((cases.len(), Conclusion::Accepted))
    }

    /// Runs `cases` in a new session, until one fails.
    pub fn first_failure(&self, cases: &[Args]) -> Result<Option<(usize, Outcome)>, Error> {
        // A limit that the user has chosen holds for every call.
        let slow =
            if self.limit == self.program.time_limit() { self.limit / 4 } else { Duration::MAX };
        let (mut session, mut slow_calls) = (self.session(), 0);
        session.queue(cases)?;
        for (at, case) in cases.iter().enumerate() {
            let expected = self.problem.answer(case)?;
            let Call { outcome, took, .. } = session.call(case)?;
            if !outcome.is(&expected) {
                return Ok(Some((at, outcome)));
            }
            slow_calls += usize::from(took > slow);
            if took > slow && slow_calls == MOST_SLOW_CALLS {
                session = self.program.session(slow);
                session.queue(&cases[at + 1..])?;
            }
        }
        Ok(None)
    }

    /// Explains a failure; `None` if the solution is not to blame for it.
    fn look_into(
        &self,
        case: &Args,
        outcome: Outcome,
        passed: &[Args],
    ) -> Result<Option<FailedCase>, Error> {
        let mut failure = FailedCase {
            input: case.clone(),
            expected: self.problem.answer(case)?,
            outcome,
            printed: String::new(),
            shrinking: None,
            diagnosis: None,
            trace: None,
        };
        let mut is_inconstant = false;
        if !failure.outcome.is_timeout() {
            let mut session = self.session();
            let alone = if passed.is_empty() {
                failure.outcome.clone()
            } else {
                session.call(case)?.outcome
            };
            is_inconstant = alone.is(&failure.expected);
            if !is_inconstant {
                failure.outcome = alone;
                self.shrink(&mut *session, &mut failure)?;
            } else if matches!(failure.outcome.fault_kind(), Some(FaultKind::Memory(_))) {
                // The caches of earlier calls have piled up, which no one call is to blame for.
                return Ok(None);
            }
        }
        if let Some(symptom) =
            is_inconstant.then_some(Symptom::Inconstant).or(Symptom::of(&failure))
        {
            failure.diagnosis = self.diagnose(symptom, &failure, passed)?;
        }
        let alone = std::slice::from_ref(&failure.input);
        failure.printed = self.program.printed(alone, self.limit.min(PRINTING_LIMIT))?;
        failure.trace = self.trace(&failure.input, &failure.outcome, failure.diagnosis.as_ref())?;
        Ok(Some(failure))
    }

    /// Replaces the failure's case with a smaller one that fails in the same way, also when alone.
    fn shrink(&self, session: &mut dyn Session, failure: &mut FailedCase) -> Result<(), Error> {
        let kind = failure.outcome.fault_kind();
        let mut spent = Duration::ZERO;
        let (input, stopped_early) = shrink::shrink(self.problem, &failure.input, |case| {
            let Call { outcome, took, ended_session } = session.call(case)?;
            spent += took;
            let surcharge = match outcome.fault_kind() {
                _ if spent > SHRINKING_LIMIT => shrink::BUDGET,
                _ if !ended_session => 0,
                Some(FaultKind::Crash | FaultKind::Exit) => shrink::BUDGET / 25,
                Some(FaultKind::StackOverflow) => shrink::BUDGET / 8,
                _ => shrink::BUDGET,
            };
            let fails = outcome.fault_kind() == kind && !outcome.is(&self.problem.answer(case)?);
            Ok(Attempt { fails, surcharge })
        })?;
        if input != failure.input {
            let (expected, outcome) =
                (self.problem.answer(&input)?, self.session().call(&input)?.outcome);
            if outcome.is(&expected) || outcome.fault_kind() != kind {
                return Ok(());
            }
            (failure.expected, failure.outcome) = (expected, outcome);
        } else if !stopped_early {
            return Ok(());
        }
        let from = std::mem::replace(&mut failure.input, input);
        failure.shrinking = Some(Shrinking { from, stopped_early });
        Ok(())
    }
}

impl Submission<'_> {
    /// The error behind an outcome, if the function never got to run.
    pub(crate) fn build_error_in(&self, outcome: &Outcome) -> Option<BuildError> {
        let Outcome::Failed(fault) = outcome else { return None };
        match fault.kind {
            FaultKind::Syntax => {
                Some(BuildError { line: fault.line, message: fault.detail.clone() })
            }
            FaultKind::Signature => Some(self.wrong_signature()),
            _ => None,
        }
    }
}
