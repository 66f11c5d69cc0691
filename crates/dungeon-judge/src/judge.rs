//! A check from start to end: build, run the cases, then look into the first failure.

use std::time::Duration;

use dungeon_learn::{Args, Language, Problem, Value};

use crate::shrink::{self, Attempt};
use crate::trace::{MOST_TRACED, Subject};
use crate::{
    Call, Defect, Diagnosis, Entry, Error, Failure, FaultKind, Finding, Nature, Outcome, Program,
    Report, Runner, Session, Shrinking, Source, Submission, Trace, classify, language_errors,
    observe, only_here, repair, shared_state, starter, timeout,
};

/// The limit for the call whose printing is shown. It has failed before, so this decides nothing.
const PRINTING_LIMIT: Duration = Duration::from_millis(500);
/// Shrinking is counted in rooms; this ends it for a solution that is very slow for each room.
const SHRINKING_LIMIT: Duration = Duration::from_secs(4);

/// How to check.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Chooses the random cases.
    pub seed: u64,
    /// Cases to run before the others.
    pub first: Vec<Args>,
    /// The time for one call, instead of the language's default.
    pub time_limit: Option<Duration>,
}

/// A solution that is compiled once, and can be checked many times.
pub struct Compiled {
    problem: &'static Problem,
    source: Source,
    chosen_line: Option<usize>,
    built: Result<(Entry, Box<dyn Program>), Vec<Defect>>,
}

impl Compiled {
    /// Compiles the solution in `text`. One that does not compile is no error.
    pub fn new(
        runner: Runner,
        text: &str,
        language: Language,
        problem: &'static Problem,
    ) -> Result<Self, Error> {
        let source = Source::new(text, language);
        let entry = source.entry(problem);
        let chosen_line =
            entry.as_ref().filter(|entry| entry.has_alternatives).map(|entry| entry.line);
        let built = match entry {
            None => Err(vec![starter::missing(problem, language)]),
            Some(entry) if entry.is_empty => {
                let message =
                    format!("`{}` is an empty stub; write your solution in it", entry.function);
                Err(vec![Defect { line: Some(entry.line), message }])
            }
            Some(entry) => runner(&Submission { problem, source: &source, entry: &entry })?
                .map(|it| (entry, it)),
        };
        Ok(Self { problem, source, chosen_line, built })
    }

    /// Its judge, or the reasons why it cannot be run.
    pub(crate) fn judge(&self, options: &Options) -> Result<Judge<'_>, &[Defect]> {
        let &Self { problem, ref source, .. } = self;
        let (entry, program) = self.built.as_ref().map_err(Vec::as_slice)?;
        let limit = options.time_limit.unwrap_or(program.time_limit());
        Ok(Judge { problem, source, entry, program: &**program, limit })
    }

    /// Runs the cases, and explains the first that fails.
    pub fn check(&self, options: &Options) -> Result<Report, Error> {
        let &Self { problem, ref source, chosen_line, .. } = self;
        if !options.first.iter().all(|args| (problem.allows)(args)) {
            return Err(Error::OutsideConstraints(problem.constraints));
        }
        let (cases, finding) = match self.judge(options) {
            Err(defects) => (0, Finding::Defective(defects.to_vec())),
            Ok(judge) => {
                judge.run(&[options.first.clone(), problem.judge_cases(options.seed)].concat())?
            }
        };
        let passed_over = self.built.as_ref().ok().and_then(|(_, program)| program.passed_over());
        Ok(Report {
            problem,
            language: source.language(),
            cases,
            chosen_line,
            passed_over,
            has_function: self.has_function(&finding),
            only_here: only_here::cause_of(&finding, source),
            finding,
        })
    }

    fn has_function(&self, finding: &Finding) -> bool {
        let &Self { problem, ref source, .. } = self;
        let Some(ref entry) = source.entry(problem) else { return false };
        match finding {
            Finding::Accepted => true,
            Finding::Defective(defects) => {
                let submission = Submission { problem, source, entry };
                !entry.is_guess && defects[0] != submission.wrong_signature()
            }
            // With no line, it is our call that Python refuses, and not one of the solution's.
            Finding::Failed(failure) => !matches!(&failure.outcome, Outcome::Failed(fault)
                if fault.line.is_none() && fault.detail.contains("positional argument")),
        }
    }

    /// What it gives for one input, and what it prints on the way.
    pub fn try_on(&self, input: &Args) -> Result<(Outcome, String), Error> {
        let judge =
            self.judge(&Options::default()).map_err(|it| Error::Defective(it[0].clone()))?;
        let outcome = judge.session().call(input)?.outcome;
        Ok((outcome, judge.program.printed(input, PRINTING_LIMIT)?))
    }

    /// Records its run on one small input, whether it gets that right or not.
    pub fn trace(&self, input: &Args) -> Result<Trace, Error> {
        let &Self { problem, ref source, .. } = self;
        let (entry, program) = self.built.as_ref().map_err(|it| Error::Defective(it[0].clone()))?;
        if input.iter().map(Value::size).sum::<usize>() > MOST_TRACED {
            return Err(Error::TooLargeToTrace(MOST_TRACED));
        }
        let expected = &(problem.answer)(input)?;
        let outcome = &program.session(program.time_limit()).call(input)?.outcome;
        let submission = Submission { problem, source, entry };
        if let Some(defect) = submission.defect_in(outcome) {
            return Err(Error::Defective(defect));
        }
        let subject = Subject { submission, input, expected, outcome, diagnosis: None };
        subject.trace(&**program)?.ok_or_else(|| Error::Untraced(outcome.to_string()))
    }
}

pub(crate) struct Judge<'a> {
    pub problem: &'static Problem,
    pub source: &'a Source,
    pub entry: &'a Entry,
    pub program: &'a dyn Program,
    pub limit: Duration,
}

impl Judge<'_> {
    fn session(&self) -> Box<dyn Session + '_> {
        self.program.session(self.limit)
    }

    /// The number of cases run, and what came of them.
    fn run(&self, cases: &[Args]) -> Result<(usize, Finding), Error> {
        let mut done = 0;
        while let Some((at, outcome)) = self.first_failure(&cases[done..])? {
            done += at + 1;
            let &Self { problem, source, entry, .. } = self;
            if let Some(defect) = (Submission { problem, source, entry }).defect_in(&outcome) {
                return Ok((0, Finding::Defective(vec![defect])));
            }
            if let Some(failure) = self.look_into(&cases[done - 1], outcome, &cases[..done - 1])? {
                return Ok((done, Finding::Failed(Box::new(failure))));
            }
        }
        Ok((cases.len(), Finding::Accepted))
    }

    /// Runs `cases` in one new session, until one fails.
    pub fn first_failure(&self, cases: &[Args]) -> Result<Option<(usize, Outcome)>, Error> {
        let mut session = self.session();
        session.queue(cases)?;
        for (at, case) in cases.iter().enumerate() {
            let expected = (self.problem.answer)(case)?;
            let outcome = session.call(case)?.outcome;
            if !outcome.is(&expected) {
                return Ok(Some((at, outcome)));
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
    ) -> Result<Option<Failure>, Error> {
        let mut failure = Failure {
            input: case.clone(),
            expected: (self.problem.answer)(case)?,
            outcome,
            printed: String::new(),
            shrinking: None,
            diagnosis: None,
            trace: None,
        };
        if failure.outcome.is_timeout() {
            failure.diagnosis =
                timeout::diagnose(self.problem, self.program, self.limit, case, passed)?;
        } else {
            let mut session = self.session();
            let alone = if passed.is_empty() {
                failure.outcome.clone()
            } else {
                session.call(case)?.outcome
            };
            if !alone.is(&failure.expected) {
                failure.outcome = alone;
                self.shrink(&mut *session, &mut failure)?;
                failure.diagnosis = self.diagnose(&mut *session, case, &failure)?;
            } else if matches!(failure.outcome.fault_kind(), Some(FaultKind::Memory(_))) {
                // The caches of earlier calls have piled up, which no one call is to blame for.
                return Ok(None);
            } else {
                let replay = |cases: &[Args]| Ok(self.first_failure(cases)?.map(|(at, _)| at));
                failure.diagnosis =
                    Some(shared_state::diagnose(self.problem, self.source, case, passed, replay)?);
            }
        }
        failure.printed = self.program.printed(&failure.input, self.limit.min(PRINTING_LIMIT))?;
        let (&Self { problem, source, entry, .. }, Failure { input, expected, outcome, .. }) =
            (self, &failure);
        let (submission, diagnosis) =
            (Submission { problem, source, entry }, failure.diagnosis.as_ref());
        failure.trace =
            Subject { submission, input, expected, outcome, diagnosis }.trace(self.program)?;
        Ok(Some(failure))
    }

    /// Replaces the failure's case with a smaller one that fails in the same way, also when alone.
    fn shrink(&self, session: &mut dyn Session, failure: &mut Failure) -> Result<(), Error> {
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
            let fails = outcome.fault_kind() == kind && !outcome.is(&(self.problem.answer)(case)?);
            Ok(Attempt { fails, surcharge })
        })?;
        if input != failure.input {
            let (expected, outcome) =
                ((self.problem.answer)(&input)?, self.session().call(&input)?.outcome);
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

    fn diagnose(
        &self,
        session: &mut dyn Session,
        first: &Args,
        failure: &Failure,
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
                return Ok(Some(endless_recursion(self.source.language())));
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
        let &Self { problem, source, entry, program, limit } = self;
        for trap in repair::traps(source, entry) {
            let source = &Source::new(&trap.apply(source.text()), source.language());
            let mended = match program.edited(&Submission { problem, source, entry }) {
                // It may, and to name a mistake would be a guess.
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

impl Submission<'_> {
    /// The defect behind an outcome, if the function never got to run.
    fn defect_in(&self, outcome: &Outcome) -> Option<Defect> {
        let Outcome::Failed(fault) = outcome else { return None };
        match fault.kind {
            FaultKind::Syntax => Some(Defect { line: fault.line, message: fault.detail.clone() }),
            FaultKind::Signature => Some(self.wrong_signature()),
            _ => None,
        }
    }
}

fn endless_recursion(language: Language) -> Diagnosis {
    Diagnosis {
        mistake: None,
        nature: Nature::Observation,
        cause: "The stack has room for recursion more than 10,000 calls deep.".into(),
        fix: match language {
            Language::C | Language::Cpp => {
                "See that every call moves toward a base case, and that none can step past it. \
                 A very large local array also overflows the stack."
            }
            _ => "See that every call moves toward a base case, and that none can step past it.",
        },
        hint: "What stops your recursion on this input?",
    }
}
