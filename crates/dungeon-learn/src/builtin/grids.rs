//! Grids, and paths that go right and down through them.

use std::ops::RangeInclusive;

use dungeon::{Grid, Pos};

use crate::words::listed;
use crate::{Args, Refusal, Value};

/// Rows of numbers.
pub type Rows = Vec<Vec<i32>>;

/// The numbers of rows and of columns.
pub fn shape(grid: &[Vec<i32>]) -> (usize, usize) {
    (grid.len(), grid.first().map_or(0, Vec::len))
}

/// A grid as the lone argument.
pub fn to_args(grid: &Grid) -> Args {
    vec![Value::Grid(grid.iter_rows().map(Vec::from).collect())]
}

/// The first argument as a grid.
///
/// # Errors
/// If it is no rectangle of at least one cell.
pub fn to_grid(args: &[Value]) -> Result<Grid<'static>, dungeon::Error> {
    Grid::from_rows(args[0].rows())
}

/// The grid from its last cell's side.
pub fn turned(grid: &[Vec<i32>]) -> Rows {
    grid.iter().rev().map(|row| row.iter().rev().copied().collect()).collect()
}

/// The cells above and to the left, where there are any.
pub fn ways_in(Pos { row, col }: Pos) -> impl Iterator<Item = Pos> {
    let above = row.checked_sub(1).map(|row| Pos::new(row, col));
    above.into_iter().chain(col.checked_sub(1).map(|col| Pos::new(row, col)))
}

/// Refuses the first cell outside `cells`; `meaning` says what a cell may hold.
pub fn check_cells(
    grid: &[Vec<i32>],
    cells: RangeInclusive<i32>,
    meaning: &str,
) -> Result<(), Refusal> {
    for (row, values) in grid.iter().enumerate() {
        if let Some(col) = values.iter().position(|cell| !cells.contains(cell)) {
            let found = values[col];
            return Err(Refusal(format!(
                "cell {row},{col} holds {found}, but a cell is {meaning}"
            )));
        }
    }
    Ok(())
}

/// The path to the last cell of a grid, given for each cell, row by row, whether it is entered
/// from above rather than from the left.
pub fn path_to_end(from_above: &[bool], cols: usize) -> Vec<Pos> {
    let before = |&index: &usize| match index {
        0 => None,
        _ if from_above[index] => Some(index - cols),
        _ => Some(index - 1),
    };
    let indices = std::iter::successors(from_above.len().checked_sub(1), before);
    let mut path: Vec<_> = indices.map(|index| Pos::new(index / cols, index % cols)).collect();
    path.reverse();
    path
}

/// The path from the first cell to the last that looks one step ahead, where it has a choice.
pub fn greedy_path(grid: &[Vec<i32>], prefers_right: fn(&i32, &i32) -> bool) -> Vec<Pos> {
    let step = |&Pos { row, col }: &Pos| match (grid[row].get(col + 1), grid.get(row + 1)) {
        (Some(right), below) if below.is_none_or(|below| prefers_right(right, &below[col])) => {
            Some(Pos::new(row, col + 1))
        }
        (_, below) => below.map(|_| Pos::new(row + 1, col)),
    };
    std::iter::successors(Some(Pos::new(0, 0)), step).collect()
}

/// A path as the letters `U`, `D`, `L` and `R`.
pub fn moves(path: &[Pos]) -> String {
    let letter = |step: &[Pos]| match (step[1].row == step[0].row, step[1] > step[0]) {
        (true, true) => 'R',
        (true, false) => 'L',
        (false, true) => 'D',
        (false, false) => 'U',
    };
    path.windows(2).map(letter).collect()
}

/// The moves of a path for people: cut if they are long, and named if there are none.
pub fn moves_in_short(path: &[Pos]) -> String {
    if path.len() < 2 { "none".into() } else { listed(moves(path).chars(), "") }
}

/// Cells as JSON pairs.
pub fn pairs(cells: &[Pos]) -> Vec<[usize; 2]> {
    cells.iter().map(|pos| [pos.row, pos.col]).collect()
}
