//! Decides whether an edit that leaves a fault has mended another. A wrong guess would mislead, so
//! it takes strong evidence.

use dungeon_learn::{Args, Group, Nature, case_size};

use super::edit::{Edit, Remains};
use super::screen::{Case, HASTE, Trial};
use super::search::Search;
use crate::{Error, Outcome, Stage};

/// An edit that is less likely than this may well be right more often by chance.
const HIGHEST_COST: u32 = 5;
/// How many of the most promising edits are weighed, and on how many of the judge's small cases.
const CANDIDATES: usize = 4;
const SAMPLE: usize = 200;
/// An edit has to mend at least this many of those, and this many for each that it leaves wrong.
const FEWEST_MENDED: usize = 10;
const MENDED_FOR_EACH_LEFT: usize = 20;
/// The same for an edit on the line that the run points to.
const MENDED_ON_THE_LINE: usize = 3;

impl Search<'_> {
    /// Looks into an edit that was right until it was slow on `case`. It may be a whole repair, a
    /// partial one, or only a way to switch a memo off.
    pub fn right_but_slow(
        &mut self,
        edit: Edit,
        case: Case,
        outcome: Outcome,
    ) -> Result<Option<Edit>, Error> {
        // If even a linear growth from here would pass the limit, there is no need to wait for it.
        let largest = self.cases.iter().map(|args| case_size(args)).max().unwrap_or(0);
        let is_hopeless = case_size(&case.args) * u64::from(HASTE) <= largest;
        if self.screen.is_right_on_small() || !self.was_no_quicker(&case)? {
            if !is_hopeless {
                self.last_resort.get_or_insert(edit);
            }
            return Ok(None);
        }
        let small = self.small_cases();
        let cases = if is_hopeless { small.clone() } else { self.cases.clone() };
        let (case, outcome) = match self.first_failure(&edit, &cases)? {
            None if is_hopeless => (case, outcome),
            None => return Ok(Some(edit)),
            Some((case, outcome)) if !small.contains(&case.args) => (case, outcome),
            Some((case, _)) => {
                self.screen.failing.push(case);
                return Ok(None);
            }
        };
        self.partial(edit, case, outcome, true)
    }

    /// Whether the edit is not to blame for being slow: the solution had no memo to lose, or does
    /// not get through the case either.
    fn was_no_quicker(&self, case: &Case) -> Result<bool, Error> {
        let stage = self.report.ladder.stage;
        if stage == Some(Stage::Recursion) || self.report.mistake() == Some("memo-key") {
            return Ok(stage == Some(Stage::Recursion));
        }
        // The judge's build may be quicker than a variant's.
        let outcome = self.judge.program.session(case.limit / 4).call(&case.args)?.outcome;
        // A crash may be the memo's, and then switching that off mends it.
        Ok(outcome.is_timeout() || outcome.fault_kind().is_some() && stage != Some(Stage::Memo))
    }

    /// The likeliest of the promising edits that is right on the case that was shown and on far more
    /// of the small ones, and spoils none.
    pub fn first_of_two_faults(&mut self) -> Result<Option<Edit>, Error> {
        let is_approach = self.report.diagnosis().is_some_and(|it| it.nature == Nature::Approach);
        let likely = self.promising.iter().filter(|(edit, _)| edit.cost <= HIGHEST_COST);
        let (edits, trials): (Vec<_>, Vec<_>) = likely.take(CANDIDATES).cloned().unzip();
        let is_telling = !self.screen.is_right_on_small();
        let Some(failure) = self.report.failure().filter(|_| is_telling && !is_approach) else {
            return Ok(None);
        };
        if edits.is_empty() {
            return Ok(None);
        }
        let small = self.small_cases();
        let sample = small.iter().step_by(small.len().div_ceil(SAMPLE).max(1));
        let case =
            |args: &Args| Case::new(self.judge.problem, args.clone(), self.judge.limit / HASTE);
        let cases: Vec<_> =
            [&failure.input].into_iter().chain(sample).map(case).collect::<Result<_, _>>()?;

        // The solution itself is the last variant, so that all are built alike.
        let unchanged = Edit::new(Vec::new(), 0);
        let mut variants = self.build(&Vec::from_iter(edits.iter().cloned().chain(unchanged)))?;
        let mut right_on = |variant, cases: &[Case]| {
            let mut is_right = Vec::new();
            for case in cases {
                let outcome = variants.call(variant, &case.args, case.limit)?.outcome;
                is_right.push(outcome.is(&case.answer));
                if outcome.is_timeout() {
                    break;
                }
            }
            is_right.resize(cases.len(), false);
            Ok::<_, Error>(is_right)
        };
        let before = right_on(edits.len(), &cases)?;
        for (variant, (edit, trial)) in edits.into_iter().zip(trials).enumerate() {
            let is_suspect = self.clues.line.is_some() && edit.is_on(self.clues.line);
            let ratio = if is_suspect { MENDED_ON_THE_LINE } else { MENDED_FOR_EACH_LEFT };
            if !is_progress(&before, &right_on(variant, &cases)?, ratio) {
                continue;
            }
            return match (self.first_failure(&edit, &small)?, trial) {
                // If two builds of it differ, it reads memory that is not set, and was only lucky.
                (Some((case, _)), _) if right_on(variant, std::slice::from_ref(&case))?[0] => {
                    Ok(None)
                }
                (Some((case, outcome)), _) => self.partial(edit, case, outcome, false),
                // Slowness that was not there before is the edit's own doing.
                (None, Trial::Stopped(case, outcome))
                    if !outcome.is_timeout() || self.was_no_quicker(&case)? =>
                {
                    self.partial(edit, case, outcome, true)
                }
                (None, _) => Ok(None),
            };
        }
        Ok(None)
    }

    /// The edit, with the case that it leaves wrong, unless the solution gets that one right.
    fn partial(
        &self,
        mut edit: Edit,
        Case { args: input, answer: expected, limit }: Case,
        outcome: Outcome,
        is_right_on_small: bool,
    ) -> Result<Option<Edit>, Error> {
        // Many an edit ends a crash only by spoiling the read that overruns a table. So it must be
        // a likely one, and keep to the line of the cause, if that is known.
        if self.report.failure().is_some_and(|it| it.outcome.crash().is_some()) {
            let cause = self.report.diagnosis().and_then(|it| it.line);
            let strays = cause.is_some_and(|line| edit.changes().iter().any(|it| it.line != line));
            if strays || edit.cost > HIGHEST_COST {
                return Ok(None);
            }
        }
        let before = || self.judge.program.session(limit / 4).call(&input);
        if !outcome.is_timeout() && before()?.outcome.is(&expected) {
            return Ok(None);
        }
        edit.remains = Some(Box::new(Remains { input, expected, outcome, is_right_on_small }));
        Ok(Some(edit))
    }

    /// The judge's tiny and small cases, by size.
    fn small_cases(&self) -> Vec<Args> {
        let group = |group| self.judge.problem.group(group, self.options.seed);
        let mut cases = [Group::Edge, Group::Small, Group::Random].map(group).concat();
        cases.sort_by_cached_key(|args| case_size(args));
        cases
    }
}

/// Compares on which cases a solution is right before an edit and after it. The first was shown.
fn is_progress(before: &[bool], after: &[bool], ratio: usize) -> bool {
    let count = |pair| before.iter().zip(after).filter(|&(&a, &b)| (a, b) == pair).count();
    let [mended, left, spoiled] = [(false, true), (false, false), (true, false)].map(count);
    after[0] && spoiled == 0 && mended >= FEWEST_MENDED.max(ratio * left)
}
