//! The mistake `extra-moves`, for each problem that crosses a grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dungeon::Pos;

use super::grids::shape;
use crate::{Model, Value};

/// The moves that are allowed, as changes of row and column.
pub type Steps = &'static [(isize, isize)];
/// What a solution that takes these steps returns.
pub type Walker = fn(&[Value], Steps) -> Option<Value>;

/// Right, down, up and left.
pub const FOUR_WAYS: Steps = &[(0, 1), (1, 0), (-1, 0), (0, -1)];
const ALSO_UP: Steps = &[(0, 1), (1, 0), (-1, 0)];
const ALSO_LEFT: Steps = &[(0, 1), (1, 0), (0, -1)];
/// Past this, neither a model nor a solution gets through every route in good time.
const MOST_CELLS: usize = 20;

/// A model for each choice of the extra moves.
pub fn models(walker: Walker) -> Vec<Model> {
    let model = |steps| Box::new(move |args: &[Value]| walker(args, steps)) as Model;
    [FOUR_WAYS, ALSO_UP, ALSO_LEFT].map(model).into()
}

/// The cells that one step leads to.
pub fn neighbours(grid: &[Vec<i32>], from: Pos, steps: Steps) -> impl Iterator<Item = Pos> {
    steps.iter().filter_map(move |&(down, right)| {
        let (row, col) = (from.row.checked_add_signed(down)?, from.col.checked_add_signed(right)?);
        grid.get(row)?.get(col).map(|_| Pos::new(row, col))
    })
}

/// Every route across a small grid that keeps to open cells and enters none twice.
pub fn routes(grid: &[Vec<i32>], steps: Steps, is_open: fn(i32) -> bool) -> Option<Vec<Vec<Pos>>> {
    let (rows, cols) = shape(grid);
    if rows * cols > MOST_CELLS {
        return None;
    }
    let (mut whole, mut begun) = (Vec::new(), vec![vec![Pos::new(0, 0)]]);
    while let Some(route) = begun.pop() {
        let end = *route.last()?;
        if !is_open(grid[end.row][end.col]) {
            continue;
        }
        if end == Pos::new(rows - 1, cols - 1) {
            whole.push(route);
        } else {
            let onward = neighbours(grid, end, steps).filter(|next| !route.contains(next));
            begun.extend(onward.map(|next| [&route[..], &[next]].concat()));
        }
    }
    Some(whole)
}

/// Dijkstra's algorithm across a grid, where `enter` adds a cell to a cost that begins as `start`.
pub fn cheapest(
    grid: &[Vec<i32>],
    steps: Steps,
    start: i64,
    enter: fn(i64, i64) -> i64,
) -> Option<Value> {
    let (rows, cols) = shape(grid);
    let entry = |cost, to: Pos| Reverse((enter(cost, grid[to.row][to.col].into()), to));
    let mut queue = BinaryHeap::from([entry(start, Pos::new(0, 0))]);
    let mut is_settled = vec![vec![false; cols]; rows];
    loop {
        let Reverse((cost, pos)) = queue.pop()?;
        if pos == Pos::new(rows - 1, cols - 1) {
            return Some(cost.into());
        }
        if !std::mem::replace(&mut is_settled[pos.row][pos.col], true) {
            queue.extend(neighbours(grid, pos, steps).map(|next| entry(cost, next)));
        }
    }
}
