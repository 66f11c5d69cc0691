//! Moving up or left as well.

use dungeon::{Moves, Pos, Rules, Solver};

use crate::builtin::detours::{self, Steps};
use crate::builtin::grids;
use crate::{Model, Value};

/// Backtracking, Dijkstra's algorithm from the goal, and a search in which rooms act again.
pub fn models() -> Vec<Model> {
    let mut models = detours::models(best_route);
    models.extend(detours::models(|args, steps| {
        detours::cheapest(&grids::turned(args[0].rows()), steps, 1, need)
    }));
    models.push(Box::new(pacing));
    models
}

fn need(onward: i64, room: i64) -> i64 {
    (onward - room).max(1)
}

fn best_route(args: &[Value], steps: Steps) -> Option<Value> {
    let grid = args[0].rows();
    let need_of = |route: &Vec<Pos>| {
        route.iter().rev().map(|pos| grid[pos.row][pos.col].into()).fold(1, need)
    };
    detours::routes(grid, steps, |_| true)?.iter().map(need_of).min().map(Value::Int)
}

fn pacing(args: &[Value]) -> Option<Value> {
    let mut rules = Rules::default();
    rules.moves = Moves::Four;
    Solver::new(&grids::to_grid(args).ok()?, &rules).answer().ok()?.won().map(Value::Int)
}
