//! A solution's results on small random cases, asked for as they are needed.

use std::collections::HashSet;
use std::time::Duration;

use dungeon_learn::{Args, Nature, Problem, Random, Value};

use crate::{Call, Diagnosis, Error, FailedCase, FaultKind, Outcome, Session};

const DRAWS: usize = 1000;
/// A solution that takes longer than this over a survey is told nothing.
const TIME_LIMIT: Duration = Duration::from_secs(4);
/// What it counts for when a crash has to be followed by a new process.
const RESTART: Duration = Duration::from_millis(100);

pub enum Halt {
    TooCostly,
    Error(Error),
}

/// What came of looking for one thing.
pub type Found = Result<Option<Diagnosis>, Halt>;

/// A case, and what the solution does with it once that has been asked.
pub struct Probe {
    pub args: Args,
    pub expected: Value,
    pub outcome: Option<Outcome>,
}

impl Probe {
    pub fn is_known_to_fail(&self) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| !outcome.is(&self.expected))
    }
}

pub struct Survey<'a> {
    pub problem: &'a Problem,
    session: &'a mut dyn Session,
    pub first: &'a [Value],
    pub failure: &'a FailedCase,
    /// No two are alike, so that a count of them means what it says.
    pub probes: Vec<Probe>,
    spent: Duration,
}

impl<'a> Survey<'a> {
    pub fn new(
        problem: &'a Problem,
        session: &'a mut dyn Session,
        first: &'a [Value],
        failure: &'a FailedCase,
    ) -> Result<Self, Error> {
        let (mut random, mut seen, mut probes) = (Random::new(0), HashSet::new(), Vec::new());
        for args in (0..DRAWS).filter_map(|_| problem.probe(&mut random)) {
            if seen.insert(args.clone()) {
                probes.push(Probe { expected: problem.answer(&args)?, args, outcome: None });
            }
        }
        Ok(Self { problem, session, first, failure, probes, spent: Duration::ZERO })
    }

    pub fn call(&mut self, args: &[Value]) -> Result<Outcome, Halt> {
        let Call { outcome, took, ended_session } = self.session.call(args).map_err(Halt::Error)?;
        self.spent += if ended_session { RESTART } else { took };
        match outcome.fault_kind() {
            None | Some(FaultKind::Crash) if self.spent <= TIME_LIMIT => Ok(outcome),
            _ => Err(Halt::TooCostly),
        }
    }

    pub fn is_right_on(&mut self, args: &[Value]) -> Result<bool, Halt> {
        let expected = self.problem.answer(args).map_err(|why| Halt::Error(why.into()))?;
        Ok(self.call(args)?.is(&expected))
    }

    /// The probe at an index, with its outcome.
    pub fn tried(&mut self, at: usize) -> Result<&Probe, Halt> {
        if self.probes[at].outcome.is_none() {
            self.probes[at].outcome = Some(self.call(&self.probes[at].args.clone())?);
        }
        Ok(&self.probes[at])
    }
}

pub fn observation(cause: String, fix: &'static str, hint: &'static str) -> Diagnosis {
    Diagnosis { mistake: None, nature: Nature::Observation, cause, fix, hint }
}
