//! What the detectors share: the failure, and the solution's results on small random cases.

use std::collections::HashSet;
use std::time::Duration;

use dungeon_learn::{Args, Problem, Random, Refusal, Value, case_size};

use crate::judge::Judge;
use crate::{Call, Diagnosis, Error, FailedCase, FaultKind, Outcome, Session};

const DRAWS: usize = 1000;
/// A solution that takes longer than this over the probes is told nothing.
const TIME_LIMIT: Duration = Duration::from_secs(4);
/// What it counts for when a crash has to be followed by a new process.
const RESTART: Duration = Duration::from_millis(100);

/// Why no further detector is asked.
pub enum Halt {
    /// Whatever they found would be a guess, or would take too long.
    Silence,
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Error(refusal.into())
    }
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

pub struct Inquiry<'a> {
    pub judge: &'a Judge<'a>,
    pub problem: &'a Problem,
    pub failure: &'a FailedCase,
    /// The case that failed, before it was shrunk.
    pub first: &'a Args,
    /// The cases before that one.
    pub passed: &'a [Args],
    pub session: Box<dyn Session + 'a>,
    /// No two are alike, so that a count of them means what it says.
    pub probes: Vec<Probe>,
    spent: Duration,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        judge: &'a Judge,
        failure: &'a FailedCase,
        passed: &'a [Args],
    ) -> Result<Self, Error> {
        let (problem, session) = (judge.problem, judge.session());
        let first = failure.shrinking.as_ref().map_or(&failure.input, |it| &it.from);
        let (mut random, mut seen, mut probes) = (Random::new(0), HashSet::new(), Vec::new());
        for args in (0..DRAWS).filter_map(|_| problem.probe(&mut random)) {
            if seen.insert(args.clone()) {
                probes.push(Probe { expected: problem.answer(&args)?, args, outcome: None });
            }
        }
        Ok(Self { judge, problem, failure, first, passed, session, probes, spent: Duration::ZERO })
    }

    /// How many numbers it takes at least to name a subproblem, if the problem has a table.
    pub fn axes(&self) -> Option<usize> {
        self.problem.tables(&self.problem.example).iter().map(|table| table.shape.len()).min()
    }

    /// Whether it goes through a queue, with no recursion, in a problem that a table can solve.
    pub fn is_a_search(&self) -> Result<bool, Error> {
        let (source, recording) = (self.judge.source, &self.judge.study()?.recording);
        let has_queue =
            regex!(r"(?i)queue|deque|heappop|\.shift\(|\.pop\(0\)").is_match(source.code());
        let is_loop = !recording.printed.is_empty() && recording.recursive().is_empty();
        Ok(has_queue && is_loop && self.axes().is_some())
    }

    pub fn call(&mut self, args: &[Value]) -> Result<Outcome, Halt> {
        let Call { outcome, took, ended_session } = self.session.call(args)?;
        self.spent += if ended_session { RESTART } else { took };
        match outcome.fault_kind() {
            None | Some(FaultKind::Crash) if self.spent <= TIME_LIMIT => Ok(outcome),
            _ => Err(Halt::Silence),
        }
    }

    pub fn is_right_on(&mut self, args: &[Value]) -> Result<bool, Halt> {
        let expected = self.problem.answer(args)?;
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

/// Whether a case is no larger than the probes, on which even plain recursion is quick.
pub fn is_small(problem: &Problem, case: &[Value]) -> bool {
    let mut random = Random::new(0);
    (0..100).filter_map(|_| problem.probe(&mut random)).any(|it| case_size(&it) >= case_size(case))
}
