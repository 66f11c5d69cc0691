//! Asks the detectors, in order, why a solution fails a case. The first with an answer wins.

use dungeon_learn::{Args, Value};

use crate::judge::Judge;
use crate::{
    Diagnosis, Error, FailedCase, FaultKind, Session, Source, Submission, classify,
    language_errors, observe, only_here, repair,
};

impl Judge<'_> {
    /// `first` is the case that failed, before it was shrunk.
    pub fn diagnose(
        &self,
        session: &mut dyn Session,
        first: &Args,
        failure: &FailedCase,
    ) -> Result<Option<Diagnosis>, Error> {
        if only_here::cause_of_crash(&failure.outcome, self.source).is_some() {
            return Ok(None);
        }
        if let Some(rounding) = language_errors::rounding(failure) {
            return Ok(Some(rounding));
        }
        match failure.outcome.fault_kind() {
            None if self.is_trapped(session, &[&failure.input, first])? => return Ok(None),
            None | Some(FaultKind::Crash) => {}
            Some(FaultKind::StackOverflow) => {
                return Ok(Some(language_errors::endless_recursion(self.source.language())));
            }
            Some(_) => return Ok(None),
        }
        let &Self { problem, source, .. } = self;
        let mut call = |case: &[Value]| session.call(case).map(|call| call.outcome);
        let found = classify::diagnose(problem, first, failure, source, &mut call)?;
        match found.or_else(|| language_errors::infinity_overflow(problem, failure, source)) {
            None => observe::diagnose(problem, session, first, failure),
            found => Ok(found),
        }
    }

    /// Whether mending a trap of the language changes the result of one of these cases.
    fn is_trapped(&self, session: &mut dyn Session, cases: &[&Args]) -> Result<bool, Error> {
        let &Self { problem, source, entry, program, limit, .. } = self;
        for trap in repair::traps(source, entry) {
            let source = &Source::new(&trap.apply(source.text()), source.language());
            let mended = match program.edited(&Submission { problem, source, entry }) {
                // We cannot find out, so to name a mistake would be a guess.
                Err(Error::Unguarded) => return Ok(true),
                built => built?,
            };
            let Ok(mended) = mended else { continue };
            let mut mended = mended.session(limit);
            for case in cases {
                if mended.call(case)?.outcome != session.call(case)?.outcome {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
