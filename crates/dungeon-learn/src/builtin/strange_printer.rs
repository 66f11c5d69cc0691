//! Strange Printer: the fewest strokes, each a stretch of one letter, that leave a text on a sheet.

use std::ops::Range;

use dungeon::Pos;
use dungeon_read::words::counted;
use serde::Serialize;
use serde_json::json;

use super::Builtin;
use crate::refusal::at_most;
use crate::{Refusal, Solution, Value};

pub const BUILTIN: Builtin =
    Builtin { solve: Some(|args| Ok(solve(&runs(args)?))), ..Builtin::NONE };

const MAX_RUNS: usize = 1000;

/// A stretch of one letter, with both ends included: a run in the text, or a stroke.
#[derive(Clone, Copy, Serialize)]
struct Stretch {
    letter: char,
    from: usize,
    to: usize,
}

/// The runs of the text. A run costs no more than one letter, so the table is over these.
fn runs(args: &[Value]) -> Result<Vec<Stretch>, Refusal> {
    let mut runs: Vec<Stretch> = Vec::new();
    for (at, letter) in args[0].text().chars().enumerate() {
        match runs.last_mut() {
            Some(run) if run.letter == letter => run.to = at,
            _ => runs.push(Stretch { letter, from: at, to: at }),
        }
    }
    at_most(runs.len(), MAX_RUNS, "runs of one letter")?;
    Ok(runs)
}

/// The best way to print some runs.
#[derive(Clone, Copy, Default)]
struct Plan {
    strokes: u16,
    /// The next run that the first run's stroke also prints, if it prints another.
    shared_with: Option<u16>,
}

/// A plan for each range of runs, by its start and its end.
fn plans(runs: &[Stretch]) -> Vec<Vec<Plan>> {
    let mut plans = vec![vec![Plan::default(); runs.len() + 1]; runs.len() + 1];
    for first in (0..runs.len()).rev() {
        let alike =
            (first + 1..runs.len()).filter(|&other| runs[other].letter == runs[first].letter);
        let alike: Vec<_> = alike.collect();
        for end in first + 1..=runs.len() {
            let mut best = Plan { strokes: 1 + plans[first + 1][end].strokes, shared_with: None };
            for &other in alike.iter().take_while(|&&other| other < end) {
                let strokes = plans[first + 1][other].strokes + plans[other][end].strokes;
                if strokes < best.strokes {
                    best = Plan { strokes, shared_with: Some(other as u16) };
                }
            }
            plans[first][end] = best;
        }
    }
    plans
}

/// The strokes in the order they are printed: each before those that lie on top of it.
fn strokes(runs: &[Stretch]) -> Vec<Stretch> {
    let (plans, mut strokes) = (plans(runs), Vec::new());
    let mut to_print = Vec::from_iter(Some(0..runs.len()));
    while let Some(Range { start, end }) = to_print.pop() {
        if start == end {
            continue;
        }
        let (mut last, mut gaps) = (start, Vec::new());
        while let Some(next) = plans[last][end].shared_with.map(usize::from) {
            gaps.push(last + 1..next);
            last = next;
        }
        strokes.push(Stretch { to: runs[last].to, ..runs[start] });
        to_print.push(last + 1..end);
        to_print.extend(gaps.into_iter().rev());
    }
    strokes
}

fn describe(Stretch { letter, from, to }: Stretch) -> String {
    if from == to {
        format!("Print {letter:?} at {from}.")
    } else {
        format!("Print {letter:?} from {from} to {to}.")
    }
}

fn solve(runs: &[Stretch]) -> Solution {
    const WIDEST_SHEET: usize = 50;
    let covered = |stroke: &Stretch| (stroke.from..=stroke.to).map(|at| Pos::new(0, at)).collect();
    let strokes = strokes(runs);
    let length = runs.last().map_or(0, |run| run.to + 1);
    let is_drawn = length <= WIDEST_SHEET && runs.iter().all(|run| run.letter.is_alphanumeric());
    let mut sheet = is_drawn.then(|| vec!['.'; length]);
    let step = |&stroke: &Stretch| match &mut sheet {
        Some(sheet) => {
            sheet[stroke.from..=stroke.to].fill(stroke.letter);
            format!("{}  {}", String::from_iter(&*sheet), describe(stroke))
        }
        None => describe(stroke),
    };
    Solution {
        answer: (strokes.len() as i64).into(),
        headline: format!("It takes {}.", counted(strokes.len(), "stroke")),
        steps: strokes.iter().map(step).collect(),
        marks: strokes.iter().filter(|_| length <= WIDEST_SHEET).map(covered).collect(),
        witness: json!({ "strokes": strokes }),
    }
}
