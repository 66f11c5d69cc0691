//! Cherry Pickup: the most cherries on a trip across a grid and back.
//!
//! The trip back, reversed, is a second trip out. Two walkers who set out together stand on the
//! same diagonal after each move, so their two rows say where both are, and whether they meet.

use std::collections::HashSet;
use std::ops::Range;

use dungeon::Pos;
use serde_json::json;

use super::detours::{self, FOUR_WAYS, Steps};
use super::{Builtin, boxed, grids};
use crate::refusal::at_most;
use crate::{Model, Refusal, Solution, Value};

pub const BUILTIN: Builtin =
    Builtin { solve: Some(|args| Ok(solve(checked(args)?))), models, ..Builtin::NONE };

const MAX_CELLS: usize = 160_000;
const THORN: i32 = -1;

fn checked(args: &[Value]) -> Result<&[Vec<i32>], Refusal> {
    at_most(args[0].size(), MAX_CELLS, "cells")?;
    grids::check_cells(args[0].rows(), THORN..=i32::MAX, "-1 (a thorn) or a number of cherries")?;
    Ok(args[0].rows())
}

/// Where the walkers are after some moves. `upper <= lower`: where paths cross, swap the walkers.
#[derive(Clone, Copy)]
struct State {
    moves: usize,
    upper: usize,
    lower: usize,
}

/// How many rows each walker came down in one move.
type Descent = [u8; 2];

impl State {
    fn cells(self) -> [Pos; 2] {
        [self.upper, self.lower].map(|row| Pos::new(row, self.moves - row))
    }

    fn before(self, [upper, lower]: Descent) -> Option<Self> {
        Some(Self {
            moves: self.moves.checked_sub(1)?,
            upper: self.upper.checked_sub(upper.into())?,
            lower: self.lower.checked_sub(lower.into())?,
        })
    }

    /// The cherries under the two walkers, unless one is on a thorn.
    fn cherries(self, grid: &[Vec<i32>]) -> Option<i64> {
        let [upper, lower] = self.cells().map(|pos| grid[pos.row][pos.col]);
        let second = if self.upper == self.lower { 0 } else { lower };
        (upper != THORN && lower != THORN).then_some(i64::from(upper) + i64::from(second))
    }
}

/// The rows that a walker can be in after `moves`.
fn rows_after(grid: &[Vec<i32>], moves: usize) -> Range<usize> {
    let (rows, cols) = grids::shape(grid);
    (moves + 1).saturating_sub(cols)..rows.min(moves + 1)
}

/// The states after `moves`, in the order they are filled.
fn states(grid: &[Vec<i32>], moves: usize) -> impl Iterator<Item = State> {
    let rows = rows_after(grid, moves);
    rows.clone()
        .flat_map(move |lower| (rows.start..=lower).map(move |upper| State { moves, upper, lower }))
}

/// The place of a state among [`states`], if it is one of them.
fn index(grid: &[Vec<i32>], State { moves, upper, lower }: State) -> Option<usize> {
    let rows = rows_after(grid, moves);
    let is_state = rows.start <= upper && upper <= lower && lower < rows.end;
    is_state.then(|| (lower - rows.start) * (lower - rows.start + 1) / 2 + upper - rows.start)
}

/// The most cherries, or `None` if there is no way through, and the move into each state.
fn fill(grid: &[Vec<i32>]) -> (Option<i64>, Vec<Vec<Descent>>) {
    let (rows, cols) = grids::shape(grid);
    let (mut earlier, mut descents): (Vec<Option<i64>>, _) = (Vec::new(), Vec::new());
    for moves in 0..(rows + cols).saturating_sub(1) {
        let best_of = |state: State| {
            let here = state.cherries(grid)?;
            let via =
                |descent| Some((here + earlier[index(grid, state.before(descent)?)?]?, descent));
            match moves {
                0 => Some((here, [0, 0])),
                _ => [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().filter_map(via).max(),
            }
        };
        let layer = Vec::from_iter(states(grid, moves).map(best_of));
        descents.push(layer.iter().map(|best| best.unwrap_or_default().1).collect());
        earlier = layer.iter().map(|best| best.map(|(cherries, _)| cherries)).collect();
    }
    (earlier.pop().flatten(), descents)
}

fn solve(grid: &[Vec<i32>]) -> Solution {
    let (Some(most), descents) = fill(grid) else {
        return Solution {
            answer: 0.into(),
            headline: "No cherry can be picked.".into(),
            steps: vec!["No path leads from the first cell to the last.".into()],
            marks: Vec::new(),
            witness: json!({ "out": null, "back": null }),
        };
    };
    let before = |&state: &State| state.before(descents[state.moves][index(grid, state)?]);
    let walk =
        std::iter::successors(states(grid, descents.len() - 1).next(), before).map(State::cells);
    let (mut out, back): (Vec<_>, Vec<_>) = walk.map(<(Pos, Pos)>::from).unzip();
    out.reverse();
    let first: i64 = out.iter().map(|pos| i64::from(grid[pos.row][pos.col])).sum();
    Solution {
        answer: most.into(),
        headline: format!(
            "The two trips pick {most} {}.",
            if most == 1 { "cherry" } else { "cherries" }
        ),
        steps: vec![
            format!("Out: {}, picking {first}", grids::moves_in_short(&out)),
            format!("Back: {}, picking {}", grids::moves_in_short(&back), most - first),
        ],
        witness: json!({ "out": grids::pairs(&out), "back": grids::pairs(&back) }),
        marks: vec![out, back],
    }
}

fn models(mistake: &str) -> Vec<Model> {
    match mistake {
        "two-greedy-trips" => boxed(&[
            |args| two_trips(args[0].rows().to_vec(), PartialOrd::ge),
            |args| two_trips(args[0].rows().to_vec(), PartialOrd::gt),
            |args| two_trips(grids::turned(args[0].rows()), PartialOrd::ge),
            |args| two_trips(grids::turned(args[0].rows()), PartialOrd::gt),
        ]),
        "extra-moves" => detours::models(two_routes).into_iter().chain(boxed(&[flood])).collect(),
        _ => Vec::new(),
    }
}

/// The best pair of routes that each enter no cell twice.
fn two_routes(args: &[Value], steps: Steps) -> Option<Value> {
    let grid = args[0].rows();
    let bit = |pos: &Pos| grid[pos.row][pos.col] << (pos.row * grid.len() + pos.col);
    let routes = detours::routes(grid, steps, |cell| cell != THORN)?;
    let picked = Vec::from_iter(routes.iter().map(|route| route.iter().map(bit).sum::<i32>()));
    let pairs = picked.iter().flat_map(|out| picked.iter().map(move |back| out | back));
    Some(i64::from(pairs.map(i32::count_ones).max().unwrap_or(0)).into())
}

/// Every cherry within reach, if the last cell is.
fn flood(args: &[Value]) -> Option<Value> {
    let (grid, last) = (args[0].rows(), args[0].rows().len() - 1);
    let (mut reached, mut to_visit) = (HashSet::new(), vec![Pos::new(0, 0)]);
    while let Some(pos) = to_visit.pop() {
        if grid[pos.row][pos.col] != THORN && reached.insert(pos) {
            to_visit.extend(detours::neighbours(grid, pos, FOUR_WAYS));
        }
    }
    let cherries = reached.iter().map(|pos| i64::from(grid[pos.row][pos.col])).sum();
    Some(Value::Int(if reached.contains(&Pos::new(last, last)) { cherries } else { 0 }))
}

type TieBreak = fn(&Option<i64>, &Option<i64>) -> bool;

fn two_trips(mut grid: grids::Rows, prefers_above: TieBreak) -> Option<Value> {
    let mut trip = || best_trip(&mut grid, prefers_above).unwrap_or(0);
    Some((trip() + trip()).into())
}

/// Picks the cherries of the best single trip, and counts them.
fn best_trip(grid: &mut [Vec<i32>], prefers_above: TieBreak) -> Option<i64> {
    let mut best = vec![None; grid.len() + 1];
    best[1] = Some(0);
    let mut from_above = Vec::new();
    for (col, &cell) in grid.iter().flat_map(|cells| cells.iter().enumerate()) {
        from_above.push(prefers_above(&best[col + 1], &best[col]));
        let before = best[col + 1].max(best[col]).filter(|_| cell != THORN);
        best[col + 1] = before.map(|cherries| cherries + i64::from(cell));
    }
    let cherries = best[grid.len()]?;
    for pos in grids::path_to_end(&from_above, grid.len()) {
        grid[pos.row][pos.col] = 0;
    }
    Some(cherries)
}
