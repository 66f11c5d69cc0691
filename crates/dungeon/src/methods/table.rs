//! The bottom-up table. An extra row and column of infinity spare the loop every edge case.

use std::ops::{Index, IndexMut};

use super::step::{Observer, solve_room};
use crate::board::{Board, IMPOSSIBLE};
use crate::{Error, Pos, memory};

pub(super) struct NeedsTable {
    start: Pos,
    width: usize,
    needs: Vec<i64>,
}

impl NeedsTable {
    pub fn fill(board: &Board, observer: &mut impl Observer) -> Result<Self, Error> {
        let Board { start, goal, .. } = *board;
        let (rows, cols) = board.span();
        let needs = memory::filled(IMPOSSIBLE, (rows + 1) * (cols + 1))?;
        let mut table = Self { start, width: cols + 1, needs };

        // The only gaps in the border: past the goal, being alive is enough.
        table[goal.below()] = board.floor;
        table[goal.right()] = board.floor;

        for row in (start.row..=goal.row).rev() {
            for col in (start.col..=goal.col).rev() {
                let room = Pos::new(row, col);
                table[room] =
                    solve_room(board, room, table[room.below()], table[room.right()], observer)?;
            }
        }
        Ok(table)
    }

    fn slot(&self, pos: Pos) -> usize {
        (pos.row - self.start.row) * self.width + (pos.col - self.start.col)
    }
}

impl Index<Pos> for NeedsTable {
    type Output = i64;

    fn index(&self, pos: Pos) -> &i64 {
        &self.needs[self.slot(pos)]
    }
}

impl IndexMut<Pos> for NeedsTable {
    fn index_mut(&mut self, pos: Pos) -> &mut i64 {
        let slot = self.slot(pos);
        &mut self.needs[slot]
    }
}
