//! Minimum Path Sum: the cheapest way right and down across a grid.

use serde_json::json;

use super::{Builtin, detours, grids};
use crate::words::{listed, term};
use crate::{Refusal, Solution, Value};

pub const BUILTIN: Builtin = Builtin {
    solve: Some(solve),
    models: |mistake| match mistake {
        "extra-moves" => {
            detours::models(|args, steps| detours::cheapest(args[0].rows(), steps, 0, |a, b| a + b))
        }
        _ => Vec::new(),
    },
    ..Builtin::NONE
};

/// One row of the table is kept: the new one up to `col`, and the old one from there.
fn solve(args: &[Value]) -> Result<Solution, Refusal> {
    let (grid, cols) = (args[0].rows(), grids::shape(args[0].rows()).1);
    let (mut sums, mut from_above) = (vec![0; cols], Vec::new());
    for (row, costs) in grid.iter().enumerate() {
        for (col, &cost) in costs.iter().enumerate() {
            let is_from_above = col == 0 || (row > 0 && sums[col] <= sums[col - 1]);
            sums[col] = i64::from(cost) + sums[if is_from_above { col } else { col - 1 }];
            from_above.push(is_from_above);
        }
    }
    let (path, sum) = (grids::path_to_end(&from_above, cols), sums.pop().unwrap_or(0));
    let costs = listed(path.iter().map(|pos| term(grid[pos.row][pos.col])), " + ");
    Ok(Solution {
        answer: sum.into(),
        headline: format!("The cheapest path costs {sum}."),
        steps: match path.is_empty() {
            true => vec!["The grid is empty.".into()],
            false => vec![
                format!("Moves: {}", grids::moves_in_short(&path)),
                format!("Cost: {costs} = {sum}"),
            ],
        },
        witness: json!({ "moves": grids::moves(&path), "route": grids::pairs(&path) }),
        marks: vec![path],
    })
}
