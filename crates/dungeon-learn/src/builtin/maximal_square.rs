//! Maximal Square: the largest square of ones in a grid of ones and zeros.

use dungeon::Pos;
use serde_json::json;

use super::{Builtin, grids};
use crate::{Refusal, Solution, Value};

pub const BUILTIN: Builtin = Builtin { solve: Some(solve), ..Builtin::NONE };

/// No view draws a larger square, so its cells are not listed.
const WIDEST_DRAWN: usize = 300;

/// The first of the largest squares. One row of the table is kept, and one entry of the row before.
fn solve(args: &[Value]) -> Result<Solution, Refusal> {
    let matrix = args[0].rows();
    grids::check_cells(matrix, 0..=1, "0 or 1")?;
    let (mut sides, mut side, mut end) = (vec![0; grids::shape(matrix).1], 0, Pos::default());
    for (row, cells) in matrix.iter().enumerate() {
        let (mut left, mut diagonal) = (0, 0);
        for (col, &cell) in cells.iter().enumerate() {
            let here = if cell == 0 { 0 } else { 1 + sides[col].min(left).min(diagonal) };
            if here > side {
                (side, end) = (here, Pos::new(row, col));
            }
            (diagonal, left, sides[col]) = (sides[col], here, here);
        }
    }
    let corner = (side > 0).then(|| Pos::new(end.row + 1 - side, end.col + 1 - side));
    let (drawn, area) = (if side <= WIDEST_DRAWN { side } else { 0 }, (side * side) as i64);
    let cells = (0..drawn * drawn).map(|at| Pos::new(end.row - at / side, end.col - at % side));
    Ok(Solution {
        answer: area.into(),
        headline: format!("The largest square of ones has area {area}."),
        steps: vec![match corner {
            Some(corner) => format!("It is {side} x {side}, from {corner} to {end}."),
            None => "No cell holds a 1.".into(),
        }],
        marks: vec![cells.collect()],
        witness: json!({ "corner": corner.map(|pos| [pos.row, pos.col]), "side": side }),
    })
}
