//! Which rung a solution is on, from a recursion to one row, and what the next would gain.

use dungeon_judge::{Cost, Ladder, Stage, Verdict};

use super::checked::Checked;
use super::section::{Section, Tone, plain};

const ONE_ROW: &str = "one row, which keeps only the entries that are still needed";

impl Checked {
    /// Whether the solution is right as far as it could be run, which is progress.
    pub fn is_right_but_slow(&self) -> bool {
        self.report.verdict() == Verdict::TimeLimit && self.report.ladder.is_right_on_small
    }

    /// The rung that it has reached: one on which it is accepted, or a recursion that is only slow.
    pub fn rung(&self) -> Option<Stage> {
        let (stage, is_accepted) =
            (self.report.ladder.stage?, self.report.verdict() == Verdict::Accepted);
        (is_accepted || (stage == Stage::Recursion && self.is_right_but_slow())).then_some(stage)
    }

    /// The verdict in a few words.
    pub fn headline(&self) -> String {
        if self.is_right_but_slow() {
            "Right but slow".into()
        } else {
            self.report.verdict().to_string()
        }
    }

    pub(super) fn ladder(&self) -> Option<Section> {
        let Ladder { stage, cost, .. } = &self.report.ladder;
        let rungs = self.report.problem.methods().len();
        let rung = stage.map(|stage| (stage as usize + 1, name(stage))).filter(|it| it.0 <= rungs);
        let heading = match rung {
            Some((rung, name)) => format!("Rung {rung} of {rungs}: {name}"),
            None => cost.as_ref().map(|_| "What it costs".into())?,
        };
        let costs = cost.as_ref().map(|cost| Section::new(&heading).saying([plain(told(cost))]));
        let section = costs.unwrap_or_else(|| Section::new(heading));
        Some(match rung.and(*stage).and_then(|stage| self.next(stage, rungs)) {
            Some(next) => {
                section.saying([Tone::Good.span("Next:"), plain(format_args!(" {next}"))])
            }
            None => section,
        })
    }

    /// What to do after this stage, of a problem that has so many `rungs`.
    fn next(&self, stage: Stage, rungs: usize) -> Option<String> {
        let cost = self.report.ladder.cost.as_ref();
        let gain = match stage {
            // A table can have more axes than the one that we teach.
            Stage::Table if cost.is_some_and(|it| !it.best_memory) => Some(ONE_ROW),
            _ if stage as usize + 1 == rungs => None,
            Stage::Recursion => Some("a memo, which solves each subproblem only once"),
            Stage::Memo => Some("a table, filled by loops, which needs no calls and no stack"),
            Stage::Table => Some(ONE_ROW),
            Stage::Row => None,
        };
        let is_best = cost.is_some_and(|it| it.best_time && it.best_memory);
        let first = match self.report.verdict() {
            Verdict::Accepted => return gain.filter(|_| !is_best).map(|gain| format!("{gain}.")),
            _ if stage == Stage::Recursion && self.is_right_but_slow() => {
                match self.report.mistake() {
                    Some("no-memo") => return gain.map(|gain| format!("{gain}.")),
                    Some("carried-total") => "stop carrying the result along",
                    // Nothing has shown that a memo would help.
                    _ => return None,
                }
            }
            _ if self.is_right_but_slow() => "make this rung quick enough",
            _ => "get this rung right",
        };
        Some(gain.map_or(format!("{first}."), |gain| format!("{first}. After it comes {gain}.")))
    }
}

fn name(stage: Stage) -> &'static str {
    match stage {
        Stage::Recursion => "a plain recursion",
        Stage::Memo => "a recursion with a memo",
        Stage::Table => "a table",
        Stage::Row => "one row",
    }
}

/// A cost, beside that of the best method that we teach.
pub(super) fn told(cost: &Cost) -> String {
    let Cost { time, memory, best_time, best_memory, taught_time, taught_memory } = cost;
    let beside = match (best_time, best_memory) {
        (true, true) => "That is on a par with the best method that we teach.".into(),
        (true, false) => {
            format!("That time is the best that we teach, but {taught_memory} memory is enough.")
        }
        (false, _) => {
            format!("The best that we teach takes {taught_time} time and {taught_memory} memory.")
        }
    };
    format!("Counted on its own run, it takes {time} time and {memory} memory. {beside}")
}
