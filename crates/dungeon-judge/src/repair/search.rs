//! Tries the edits, the likeliest first, until the judge accepts one or the budget is spent.

use std::cmp::Reverse;

use dungeon_learn::{Args, Language, Nature, case_size};

use super::edit::Edit;
use super::edits::{edits, pairs_of};
use super::screen::{Case, Screen};
use crate::judge::Judge;
use crate::{Call, Compiled, Error, Options, Program, Report, Source, Submission, Variants};

/// The work that a search may do. It is counted, not timed, so that runs repeat; the costs here
/// are about what each step takes in milliseconds.
const BUDGET: u64 = 14_000;
/// For code that acts like a known wrong approach. If a slip is the cause, it is a common one, and
/// among the first edits.
const BUDGET_FOR_AN_APPROACH: u64 = BUDGET / 4;
const COST_TO_JUDGE: u64 = 1000;

const BATCH: usize = 400;
/// An edit that is wrong on this many cases before it is right on one has mended nothing.
const PATIENCE: usize = 3;
/// How many of the most promising edits are paired with every other edit.
const BEST: usize = 3;
/// How many of them are paired with each other.
const PROMISING: usize = 12;
/// How much less an edit costs if it is on the line that the report points at.
const SUSPICION: u32 = 2;

/// Hears what share of the budget is spent, and says whether to go on.
pub type Progress<'a> = &'a dyn Fn(f64) -> bool;

impl Compiled {
    /// The likeliest edit of one or two lines after which the solution is accepted.
    pub fn repair(
        &self,
        report: &Report,
        options: &Options,
        progress: Progress,
    ) -> Result<Option<Edit>, Error> {
        let (Some(failure), Ok(judge)) = (report.failure(), self.judge(options)) else {
            return Ok(None);
        };
        let Judge { problem, source, entry, program, limit, .. } = judge;
        if program.guards_copies() && judge.needs_what_copies_lack()? {
            return Err(Error::Unguarded);
        }
        let cases = problem.judge_cases(options.seed);
        let is_approach = report.diagnosis().is_some_and(|it| it.nature == Nature::Approach);
        let budget = if is_approach { BUDGET_FOR_AN_APPROACH } else { BUDGET };
        let mut search = RepairSearch {
            screen: Screen::new(problem, program, failure, &cases, limit)?,
            cases: [options.first.clone(), cases].concat(),
            judge,
            options,
            progress,
            budget,
            spent: 0,
            promising: Vec::new(),
            slow: Vec::new(),
        };

        let mut singles = edits(source, entry);
        let is_suspect =
            |edit: &Edit| edit.changes().iter().any(|it| Some(it.line) == report.suspect_line());
        singles.sort_by_key(|edit| edit.cost + if is_suspect(edit) { 0 } else { SUSPICION });
        // Pairs of edits get the last quarter.
        if let Some(found) = search.first_accepted(&singles, budget * 3 / 4)? {
            return Ok(Some(found));
        }
        let pairs = search.pairs(&singles);
        search.first_accepted(&pairs, budget)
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

/// What it takes to get one edit ready, and to go on after one that had to be stopped.
struct Costs {
    load: u64,
    restart: u64,
}

fn costs(language: Language) -> Costs {
    use Language::{C, Cpp, Go, Java, JavaScript, Python, Rust, TypeScript};
    match language {
        Python | JavaScript | TypeScript => Costs { load: 2, restart: 10 },
        Java => Costs { load: 8, restart: 200 },
        Cpp | C | Rust | Go => Costs { load: 8, restart: 5 },
    }
}

struct RepairSearch<'a> {
    judge: Judge<'a>,
    options: &'a Options,
    progress: Progress<'a>,
    screen: Screen,
    /// All of the judge's cases.
    cases: Vec<Args>,
    budget: u64,
    spent: u64,
    /// The edits that are right more often than the solution, and on how many small cases.
    promising: Vec<(usize, Edit)>,
    /// Those that are right as far as they got, and were slow on a medium case.
    slow: Vec<Edit>,
}

/// How far an edit got through the screen.
enum Trial {
    RightOn(usize),
    Slow,
    Passed,
}

impl RepairSearch<'_> {
    fn first_accepted(&mut self, edits: &[Edit], budget: u64) -> Result<Option<Edit>, Error> {
        let Judge { problem, source, entry, program, .. } = self.judge;
        let language = source.language();
        'batches: for batch in edits.chunks(BATCH) {
            if !self.goes_on(budget) {
                break;
            }
            let edited = |edit: &Edit| Source::new(&edit.apply(source.text()), language);
            let sources = Vec::from_iter(batch.iter().map(edited));
            let submissions = sources.iter().map(|source| Submission { problem, source, entry });
            let mut variants = program.variants(&Vec::from_iter(submissions))?;
            for (index, edit) in batch.iter().enumerate() {
                self.spent += costs(language).load;
                match self.try_out(&mut *variants, index)? {
                    Trial::Passed if self.is_accepted(edit)? => return Ok(Some(edit.clone())),
                    Trial::Passed => self.promising.push((self.screen.small.len(), edit.clone())),
                    Trial::Slow => self.slow.push(edit.clone()),
                    Trial::RightOn(right) if right > self.screen.right => {
                        self.promising.push((right, edit.clone()));
                    }
                    Trial::RightOn(_) => {}
                }
                if !self.goes_on(budget) {
                    break 'batches;
                }
            }
        }
        // A slow edit has most likely just switched a memo off, and judging it costs a whole time
        // limit. So only the first is tried, and last of all.
        match std::mem::take(&mut self.slow).into_iter().next() {
            Some(edit) if self.goes_on(u64::MAX) && self.is_accepted(&edit)? => Ok(Some(edit)),
            _ => Ok(None),
        }
    }

    fn goes_on(&self, budget: u64) -> bool {
        (self.progress)((self.spent as f64 / self.budget as f64).min(1.0)) && self.spent < budget
    }

    fn try_out(&mut self, variants: &mut dyn Variants, index: usize) -> Result<Trial, Error> {
        let Self { screen, spent, judge, .. } = self;
        let restart = costs(judge.source.language()).restart;
        let mut call = |case: &Case| {
            let call = variants.call(index, &case.args, case.limit)?;
            let waited = if call.outcome.is_timeout() { case.limit.as_millis() as u64 } else { 0 };
            *spent +=
                case_size(&case.args) / 500 + waited + restart * u64::from(call.ended_session);
            Ok::<_, Error>(call)
        };
        let mut right = 0;
        for (tried, case) in screen.small.iter().enumerate() {
            let Call { outcome, ended_session, .. } = call(case)?;
            right += usize::from(outcome.is(&case.answer));
            let is_worse = screen.right == screen.small.len() && right <= tried;
            let mends_nothing = right == 0 && tried + 1 == PATIENCE;
            if ended_session || outcome.is_timeout() || is_worse || mends_nothing {
                return Ok(Trial::RightOn(0));
            }
        }
        if right < screen.small.len() {
            return Ok(Trial::RightOn(right));
        }
        for (at, case) in screen.failing.iter().chain(&screen.medium).enumerate() {
            match call(case)?.outcome {
                outcome if outcome.is(&case.answer) => {}
                outcome if outcome.is_timeout() && at >= screen.failing.len() => {
                    return Ok(Trial::Slow);
                }
                _ => return Ok(Trial::RightOn(right)),
            }
        }
        Ok(Trial::Passed)
    }

    /// Asks the whole judge. A case that the edit fails joins the screen, to stop similar edits.
    fn is_accepted(&mut self, edit: &Edit) -> Result<bool, Error> {
        let Judge { problem, source, program, .. } = self.judge;
        let runner = &|copy: &Submission| program.edited(copy);
        let edited = Compiled::new(runner, &edit.apply(source.text()), source.language(), problem)?;
        self.spent += COST_TO_JUDGE;
        let Ok(judge) = edited.judge(self.options) else { return Ok(false) };
        let Some((at, outcome)) = judge.first_failure(&self.cases)? else { return Ok(true) };
        if outcome.is_timeout() {
            self.spent += judge.limit.as_millis() as u64;
        } else {
            self.screen.failing.push(Case::new(problem, self.cases[at].clone(), judge.limit)?);
        }
        Ok(false)
    }

    fn pairs(&mut self, singles: &[Edit]) -> Vec<Edit> {
        self.promising.sort_by_key(|(right, _)| Reverse(*right));
        let best = |count: usize| &self.promising[..count.min(self.promising.len())];
        let mutual = pairs_of(best(PROMISING)).filter_map(|[(_, a), (_, b)]| a.with(b));
        let others = singles.iter().flat_map(|a| best(BEST).iter().filter_map(|(_, b)| b.with(a)));
        mutual.chain(others).collect()
    }
}
