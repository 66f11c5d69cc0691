//! Triangle: the cheapest way from the top of a triangle to its bottom row.

use dungeon::Pos;
use serde_json::json;

use super::{Builtin, grids};
use crate::refusal::at_most;
use crate::words::{listed, term};
use crate::{MAX_CELLS, Refusal, Solution, Value};

pub const BUILTIN: Builtin = Builtin { solve: Some(solve), ..Builtin::NONE };

/// One row of the table is kept, and overwritten from the base upward.
fn solve(args: &[Value]) -> Result<Solution, Refusal> {
    at_most(args[0].size(), MAX_CELLS, "numbers")?;
    let triangle = args[0].rows();
    if let Some((count, row)) = (1..).zip(triangle).find(|(count, row)| row.len() != *count) {
        return Err(Refusal(format!("row {count} has {} numbers, but needs {count}", row.len())));
    }
    let (mut sums, mut goes_right) =
        (vec![0; triangle.len() + 1], vec![Vec::new(); triangle.len()]);
    for (row, costs) in triangle.iter().enumerate().rev() {
        for (col, &cost) in costs.iter().enumerate() {
            goes_right[row].push(sums[col + 1] < sums[col]);
            sums[col] = i64::from(cost) + sums[col].min(sums[col + 1]);
        }
    }
    let next = |at: &Pos| {
        Some(Pos::new(at.row + 1, at.col + usize::from(*goes_right.get(at.row)?.get(at.col)?)))
    };
    let path =
        Vec::from_iter(std::iter::successors(Some(Pos::new(0, 0)), next).take(triangle.len()));
    let (costs, sum) =
        (listed(path.iter().map(|pos| term(triangle[pos.row][pos.col])), " + "), sums[0]);
    Ok(Solution {
        answer: sum.into(),
        headline: format!("The cheapest path costs {sum}."),
        steps: vec![match path.is_empty() {
            false => format!("From the top: {costs} = {sum}"),
            true => "The triangle is empty.".into(),
        }],
        witness: json!({ "route": grids::pairs(&path) }),
        marks: vec![path],
    })
}
