//! The work that a search may do. It is counted, not timed, so that runs repeat.

use dungeon_learn::{Language, Nature};

use crate::{Diagnosis, Report, Verdict};

/// About what each step takes, in milliseconds of one processor.
#[derive(Clone, Copy)]
pub struct Costs {
    /// To start a batch of edits.
    pub batch: u64,
    /// To get one of them ready, and try it on a few cases.
    pub edit: u64,
    /// To go on after one that had to be stopped.
    pub restart: u64,
    /// To build a solution and accept it.
    pub judge: u64,
    /// A whole search.
    search: u64,
}

impl Costs {
    pub fn of(language: Language) -> Self {
        use Language::{C, Cpp, Go, Java, JavaScript, Python, Rust, TypeScript};
        let [batch, edit, restart, judge, search] = match language {
            Python => [150, 2, 5, 250, 4400],
            JavaScript | TypeScript => [150, 1, 5, 250, 3400],
            Java => [2000, 3, 200, 1000, 9500],
            Cpp => [4500, 5, 5, 2000, 25_000],
            Rust => [1000, 8, 5, 1000, 9000],
            C | Go => [1000, 8, 5, 1000, 16_000],
        };
        Self { batch, edit, restart, judge, search }
    }

    /// The work that a failure is worth, which is less if its cause is known.
    pub fn budget(self, report: &Report) -> u64 {
        let is_slow = report.verdict() == Verdict::TimeLimit;
        match report.diagnosis() {
            // The function needs other arguments, which takes more than two lines.
            Some(Diagnosis { mistake: Some("carried-total"), .. }) if is_slow => 0,
            Some(Diagnosis { mistake: Some("memo-key"), .. }) => self.search * 2 / 3,
            // If a slip is the cause of these, it is a common one, and among the first edits.
            Some(Diagnosis { mistake: Some("no-memo" | "carried-total"), .. })
            | Some(Diagnosis { nature: Nature::Approach, .. }) => self.search / 3,
            // So are the edits that make right code quick.
            _ if is_slow && report.ladder.is_right_on_small => self.search / 3,
            _ => self.search,
        }
    }
}
