//! The four methods side by side: what the textbook says of each, and what it does on one input.

use std::hint::black_box;
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
use std::time::Instant;

use dungeon::{Count, Method};
#[cfg(target_family = "wasm")]
use web_time::Instant;

use super::calls::Calls;
use crate::{Problem, Refusal, Value};

/// Counting the calls of a larger table takes too long.
const MOST_ENTRIES: usize = 1_100_000;

/// A plain recursion with more calls than this is counted, not run, so that the table comes promptly.
const MAX_CALLS: u64 = 10_000_000;

/// A quick run is repeated for at least this long, so that the clock's own cost does not show.
const MIN_BATCH: Duration = Duration::from_millis(10);

/// What holds for a method. The costs are those of a dungeon of m rows and n columns.
#[derive(Debug)]
pub struct Profile {
    /// The method.
    pub method: Method,
    /// Its time complexity.
    pub time: &'static str,
    /// Its space complexity.
    pub space: &'static str,
    /// Whether the route can be recovered afterward.
    pub route: &'static str,
    /// When to use it in an interview.
    pub interview: &'static str,
}

/// The textbook methods, in the order they are taught.
pub static PROFILES: [Profile; 4] = [
    Profile {
        method: Method::Recursive,
        time: "O(2^(m+n))",
        space: "O(m+n)",
        route: "by rerunning",
        interview: "Say it first, to state the recurrence. Never finish on it.",
    },
    Profile {
        method: Method::Memo,
        time: "O(mn)",
        space: "O(mn)",
        route: "yes",
        interview: "The quickest fix once the recursion is written. Mention the stack.",
    },
    Profile {
        method: Method::Table,
        time: "O(mn)",
        space: "O(mn)",
        route: "yes",
        interview: "The one to finish on: short, easy to test, and no recursion.",
    },
    Profile {
        method: Method::Rolling,
        time: "O(mn)",
        space: "O(n)",
        route: "no",
        interview: "The reply to \"can you use less memory?\".",
    },
];

/// What a method does on one input.
#[derive(Debug)]
pub struct Trial {
    /// The method.
    pub profile: &'static Profile,
    /// Calls, or entries written: counted if it was run, and computed if not.
    pub steps: Count,
    /// The most calls open at once: counted or computed likewise.
    pub depth: usize,
    /// What was measured, or why it was not run.
    pub run: Result<Measured, String>,
}

/// The measurements of a method that was run.
#[derive(Debug)]
pub struct Measured {
    /// `None` if there is no route.
    pub answer: Option<Value>,
    /// The time of one run.
    pub time: Duration,
    /// The bytes of its memo, table or row.
    pub heap: usize,
}

impl Problem {
    /// Tries each of its [`methods`](Self::methods) on an input, by evaluating its rule.
    ///
    /// # Errors
    /// If the input makes no sense, or is too large.
    pub fn compare(&self, args: &[Value]) -> Result<Vec<Trial>, Refusal> {
        self.answer(args)?;
        // The input has an answer, so the declaration is not at fault.
        self.trials(args).map_err(|error| {
            Refusal(match self.allows(args) {
                true => format!("the methods stop on this input: {}", error.message),
                false => format!(
                    "the methods cannot take this input; keep to the constraints: {}",
                    self.constraints
                ),
            })
        })
    }

    fn trials(&self, args: &[Value]) -> dungeon_rule::Result<Vec<Trial>> {
        let Some(first) = self.tables.first() else { return Ok(Vec::new()) };
        let mut table = self.signature.table(&first.recurrence, args, MOST_ENTRIES)?;
        let Calls { plain, remembered, .. } = Calls::count(&mut table)?;
        let written = Count::from(table.states([false; 3]).count() as u64);
        let profiles = PROFILES.iter().filter(|it| self.methods().contains(&it.method));
        let trials = profiles.map(|profile| {
            let effort = match profile.method {
                Method::Recursive => plain,
                Method::Memo => remembered,
                _ => (written, 1),
            };
            self.trial(args, profile, effort)
        });
        trials.collect()
    }

    fn trial(
        &self,
        args: &[Value],
        profile: &'static Profile,
        (steps, depth): (Count, usize),
    ) -> dungeon_rule::Result<Trial> {
        let (recurrence, plan) = (&self.tables[0].recurrence, self.plan());
        let run = || {
            let mut table = self.signature.table(recurrence, args, MOST_ENTRIES)?;
            let answer = match profile.method {
                Method::Recursive => table.answer_plainly(),
                Method::Memo => table.answer(),
                Method::Table => table.answer_by_loops(plan.directions(Method::Table)),
                method => table.answer_by_rolling(plan.directions(method), plan.reach),
            };
            // The evaluator keeps two rows even where the listing overwrites one.
            let copies =
                1 + usize::from(profile.method == Method::Rolling && plan.in_place.is_some());
            let heap = table.kept() / copies * size_of::<i64>();
            Ok((Some(self.signature.result(recurrence, answer?)?), heap))
        };
        let is_plain = profile.method == Method::Recursive;
        let run = match (!is_plain || steps <= Count::from(MAX_CALLS)).then(run) {
            None => Err(too_many(MAX_CALLS)),
            // The memo was there before it and met no fault, so this one ran out of stack or of work.
            Some(Err(_)) if is_plain => Err("it would go too deep, or take too long".into()),
            Some(Err(error)) => return Err(error),
            Some(Ok((answer, heap))) => {
                Ok(Measured { answer, heap, time: time(|| drop(black_box(run()))) })
            }
        };
        Ok(Trial { profile, steps, depth, run })
    }
}

pub(crate) fn too_many(calls: u64) -> String {
    format!("it would make more than {} calls", Count::from(calls))
}

/// The time of one run. That of a quick one is the best of three batches.
pub(crate) fn time(mut run: impl FnMut()) -> Duration {
    let mut batch = |runs| {
        let started = Instant::now();
        (0..runs).for_each(|_| run());
        started.elapsed()
    };
    let (mut runs, mut best) = (1, batch(1));
    while best < MIN_BATCH {
        runs *= 2;
        best = batch(runs);
    }
    if runs == 1 { best } else { best.min(batch(runs)).min(batch(runs)) / runs }
}
