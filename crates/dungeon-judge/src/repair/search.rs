//! Tries the edits, the likeliest first, until the judge accepts one or the budget is spent.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use dungeon_learn::Args;

use super::budget::Costs;
use super::clues::{Clues, only_hides};
use super::edit::Edit;
use super::edits::{edits, pairs_of};
use super::screen::{Case, Screen, Trial};
use crate::judge::Judge;
use crate::{
    Compiled, Error, Fault, FaultKind, Options, Outcome, Program, Report, Source, Submission,
    Variants,
};

/// How many edits are built at once. Most repairs are in the first batch; the later ones are larger,
/// since a compiler takes long to start.
const FIRST_BATCH: usize = 400;
const LARGEST_BATCH: usize = 1000;
/// How many of them are tried side by side, between looks at the budget.
const ROUND: usize = 24;
/// How much more an edit may cost than the first that passes, and still be weighed against it.
const RIVALRY: u32 = 2;
/// How many of the most promising edits are paired with every other edit.
const BEST: usize = 2;
/// How many of them are paired with each other.
const PROMISING: usize = 12;

/// Where the answer hardly varies, a pair of edits or a less likely one tends to pass by luck.
const HIGHEST_COST_IF_CONSTANT: u32 = 3;

/// Hears what share of the budget is spent, and says whether to go on.
pub type Progress<'a> = &'a dyn Fn(f64) -> bool;

impl Compiled {
    /// The likeliest edit of one or two lines after which the solution is accepted. Failing that,
    /// one that mends the fault in the report, and says what [`remains`](Edit::remains).
    pub fn repair(
        &self,
        report: &Report,
        options: &Options,
        progress: Progress,
    ) -> Result<Option<Edit>, Error> {
        let (Some(failure), Ok(judge)) = (report.failure(), self.judge(options)) else {
            return Ok(None);
        };
        let Judge { problem, source, entry, program, .. } = judge;
        let costs = Costs::of(source.language());
        let budget = costs.budget(report);
        if budget == 0 {
            return Ok(None);
        } else if program.guards_copies() && judge.needs_what_copies_lack()? {
            return Err(Error::Unguarded);
        }
        let cases = problem.judge_cases(options.seed);
        let screen = Screen::new(&judge, failure, &cases)?;
        let clues = Clues::in_report(report, source, screen.is_right_on_small());
        let mut singles = edits(source, entry);
        singles.retain(|edit| !only_hides(edit, report, source));
        let mut search = Search {
            singles: clues.ranked(singles),
            cases: [options.first.clone(), cases].concat(),
            judge,
            report,
            options,
            progress,
            screen,
            clues,
            costs,
            budget,
            spent: 0,
            promising: Vec::new(),
            slow: Vec::new(),
            last_resort: None,
        };
        Ok(search.run()?.map(|edit| search.clues.with_true_reason(edit)))
    }
}

impl Judge<'_> {
    /// Whether the guard on edited copies stops even an unchanged one, so that no edit could pass.
    fn needs_what_copies_lack(&self) -> Result<bool, Error> {
        let &Self { problem, source, entry, program, limit, .. } = self;
        let Ok(copy) = program.edited(&Submission { problem, source, entry })? else {
            return Ok(true);
        };
        let example = problem.example.clone();
        let outcome =
            |program: &dyn Program| program.session(limit).call(&example).map(|it| it.outcome);
        let copied = outcome(&*copy)?;
        Ok(copied.fault_kind().is_some() && copied != outcome(program)?)
    }
}

/// A search under way.
pub struct Search<'a> {
    pub judge: Judge<'a>,
    pub report: &'a Report,
    pub options: &'a Options,
    progress: Progress<'a>,
    pub screen: Screen,
    pub clues: Clues,
    /// The edits of one place, the likeliest first.
    pub singles: Vec<Edit>,
    /// All of the judge's cases.
    pub cases: Vec<Args>,
    costs: Costs,
    budget: u64,
    spent: u64,
    /// The edits that are right more often than the solution.
    pub promising: Vec<(Edit, Trial)>,
    /// Those that were right until they were slow on a case, and have yet to be looked into.
    pub slow: Vec<(Edit, Case, Outcome)>,
    /// The first that was slower than the solution. It has most likely just switched a memo off.
    pub last_resort: Option<Edit>,
}

impl<'a> Search<'a> {
    fn run(&mut self) -> Result<Option<Edit>, Error> {
        // Pairs of edits get the last third, of a budget that is large enough to share.
        let one_batch = self.costs.batch + FIRST_BATCH as u64 * self.costs.edit;
        let for_singles = (self.budget * 2 / 3).max(one_batch);
        let mut singles = self.singles.clone();
        if !self.screen.outside.is_empty() {
            singles.retain(|edit| edit.cost <= HIGHEST_COST_IF_CONSTANT);
            return self.first_repair(&singles, self.budget);
        }
        if let Some(found) = self.first_repair(&singles, for_singles)? {
            return Ok(Some(found));
        }
        let all = self.screen.small.len();
        self.promising.sort_by_key(|(_, trial)| {
            Reverse(if let Trial::Better(right) = trial { *right } else { all })
        });
        let (pairs, firsts) = (self.pairs(), self.promising.len());
        // Among so many pairs, one that mends only the small cases may well do so by luck.
        let found = self.first_repair(&pairs, self.budget)?.filter(|it| it.remains.is_none());
        if found.is_some() {
            return Ok(found);
        }
        self.promising.truncate(firsts);
        if !self.goes_on(u64::MAX) {
            return Ok(None);
        }
        if let Some(edit) = self.last_resort.take()
            && self.first_failure(&edit, &self.cases.clone())?.is_none()
        {
            return Ok(Some(edit));
        }
        self.first_of_two_faults()
    }

    fn first_repair(&mut self, edits: &[Edit], budget: u64) -> Result<Option<Edit>, Error> {
        let mut rest = edits;
        while !rest.is_empty() && self.goes_on(budget) {
            // Any search gets its first batch. A later one is no larger than what is left pays for.
            let left = (budget - self.spent).saturating_sub(self.costs.batch);
            let affordable = (left / self.costs.edit) as usize;
            let size = if self.spent == 0 { FIRST_BATCH } else { affordable.min(LARGEST_BATCH) };
            if size < ROUND {
                break;
            }
            let batch;
            (batch, rest) = rest.split_at(size.min(rest.len()));
            let mut variants = self.build(batch)?;
            let mut tried = 0;
            while tried < batch.len() && self.goes_on(budget) {
                let passed = self.next_to_pass(&mut *variants, batch, &mut tried, budget)?;
                if let Some(found) = self.best_accepted(passed)? {
                    return Ok(Some(found));
                }
                if let Some((edit, case, outcome)) = self.likeliest_slow()?
                    && let Some(found) = self.right_but_slow(edit, case, outcome)?
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// Tries a batch from `tried` on, until an edit is right as far as it gets, and then on through
    /// that one's rivals. It gives those that pass the screen.
    fn next_to_pass(
        &mut self,
        variants: &mut dyn Variants,
        batch: &[Edit],
        tried: &mut usize,
        mut budget: u64,
    ) -> Result<Vec<Edit>, Error> {
        let (mut passed, mut highest_cost) = (Vec::new(), u32::MAX);
        while batch.get(*tried).is_some_and(|next| self.clues.cost(next) <= highest_cost)
            && self.goes_on(budget)
        {
            let round = *tried..batch.len().min(*tried + ROUND);
            *tried = round.end;
            for (edit, trial) in batch[round.clone()].iter().zip(self.try_out(variants, round)?) {
                let cost = self.clues.cost(edit);
                match trial {
                    Trial::Useless => continue,
                    Trial::Passed if cost > highest_cost => continue,
                    Trial::Passed => passed.push(edit.clone()),
                    Trial::Stopped(case, outcome) if outcome.is_timeout() => {
                        self.slow.push((edit.clone(), case, outcome));
                    }
                    Trial::Stopped(..) | Trial::Better(_) => {
                        self.promising.push((edit.clone(), trial));
                        continue;
                    }
                }
                highest_cost = highest_cost.min(cost + RIVALRY);
                budget = budget.min(self.spent + self.budget / 8);
            }
        }
        Ok(passed)
    }

    fn goes_on(&self, budget: u64) -> bool {
        (self.progress)((self.spent as f64 / self.budget as f64).min(1.0)) && self.spent < budget
    }

    pub fn build(&mut self, edits: &[Edit]) -> Result<Box<dyn Variants + 'a>, Error> {
        let Judge { problem, source, entry, program, .. } = self.judge;
        let edited = |edit: &Edit| Source::new(&edit.apply(source.text()), source.language());
        let sources = Vec::from_iter(edits.iter().map(edited));
        let submissions = sources.iter().map(|source| Submission { problem, source, entry });
        self.spent += self.costs.batch;
        program.variants(&Vec::from_iter(submissions))
    }

    /// Builds and screens a few edits.
    pub fn trials(&mut self, edits: &[Edit]) -> Result<Vec<Trial>, Error> {
        let mut variants = self.build(edits)?;
        self.try_out(&mut *variants, 0..edits.len())
    }

    /// Screens some variants, side by side if the runner can.
    fn try_out(
        &mut self,
        variants: &mut dyn Variants,
        which: Range<usize>,
    ) -> Result<Vec<Trial>, Error> {
        let (screen, results) = (&self.screen, vec![OnceLock::new(); which.len()]);
        variants.for_each(which.clone(), &|variant, caller| {
            _ = results[variant - which.start].set(screen.try_out(caller)?);
            Ok(())
        })?;
        let (trials, work): (_, Vec<u64>) =
            results.into_iter().filter_map(OnceLock::into_inner).unzip();
        self.spent += work.iter().sum::<u64>();
        Ok(trials)
    }

    /// Gives the whole judge the edits that passed the screen, the best first. A case that one
    /// fails joins the screen, to stop similar edits.
    fn best_accepted(&mut self, passed: Vec<Edit>) -> Result<Option<Edit>, Error> {
        let mut passed = self.by_merit(passed)?;
        while !passed.is_empty() {
            let (edit, cases) = (passed.remove(0), self.cases.clone());
            let Some((case, outcome)) = self.first_failure(&edit, &cases)? else {
                return self.with_dead_branch_told(edit).map(Some);
            };
            if outcome.is_timeout() {
                // Its rivals are most likely as slow, and each would cost a whole time limit.
                self.spent += case.limit.as_millis() as u64;
                self.promising.push((edit, Trial::Stopped(case, outcome)));
                break;
            }
            self.screen.failing.push(case.clone());
            self.promising.push((edit, Trial::Stopped(case, outcome)));
            if !passed.is_empty() && self.goes_on(self.budget) {
                let mut trials = self.trials(&passed)?.into_iter();
                passed.retain(|_| matches!(trials.next(), Some(Trial::Passed)));
            } else {
                break;
            }
        }
        Ok(None)
    }

    /// The first of these cases that the edited solution fails, built as the judge builds it.
    pub fn first_failure(
        &mut self,
        edit: &Edit,
        cases: &[Args],
    ) -> Result<Option<(Case, Outcome)>, Error> {
        let Judge { problem, source, program, limit, .. } = self.judge;
        let runner = &|copy: &Submission| program.edited(copy);
        let edited = Compiled::new(runner, &edit.apply(source.text()), source.language(), problem)?;
        self.spent += self.costs.judge;
        let failure = match edited.judge(self.options) {
            Ok(judge) => judge.first_failure(cases)?,
            Err(_) => Some((0, Outcome::Failed(Fault::new(FaultKind::Syntax, None, "")))),
        };
        let Some((at, outcome)) = failure else { return Ok(None) };
        Ok(Some((Case::new(problem, cases[at].clone(), limit)?, outcome)))
    }

    /// Goes on from the most promising edits: each with a second, by the clues to what it leaves.
    fn pairs(&self) -> Vec<Edit> {
        let best = |count: usize| &self.promising[..count.min(self.promising.len())];
        let mutual = pairs_of(best(PROMISING)).filter_map(|[(a, _), (b, _)]| a.with(b));
        let seconds = |(first, trial): &(Edit, Trial)| {
            let clues = match trial {
                Trial::Stopped(_, outcome) => Clues::in_outcome(outcome, true),
                _ => Clues::default(),
            };
            let pair = |second| Some((clues.cost(second), first.with(second)?));
            Vec::from_iter(self.singles.iter().filter_map(pair))
        };
        let mut others = Vec::from_iter(best(BEST).iter().flat_map(seconds));
        others.sort_by_key(|&(cost, _)| cost);
        mutual.chain(others.into_iter().map(|(_, pair)| pair)).collect()
    }
}
