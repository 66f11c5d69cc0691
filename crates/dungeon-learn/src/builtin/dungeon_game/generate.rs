//! Random dungeons.

use std::ops::RangeInclusive;

use dungeon::Grid;

use crate::refusal::at_most;
use crate::{MAX_CELLS, Random, Refusal, Size};

/// Small enough to add up in one's head, and leaning to losses so that the answer is seldom 1.
/// Changing this or the default size would change what every seed means.
const ROOMS: RangeInclusive<i32> = -20..=10;

/// The size of a random dungeon unless another is asked for.
pub const DEFAULT_SIZE: Size = Size { rows: 5, cols: 5 };

/// The rooms of a random dungeon of any size, row by row, so that a huge one need not be held.
pub fn random_rooms(random: &mut Random) -> impl Iterator<Item = i32> {
    std::iter::repeat_with(|| random.int(ROOMS))
}

/// A random dungeon.
///
/// # Errors
/// If it would have no rooms, or too many to hold.
pub fn random_grid(random: &mut Random, size: Size) -> Result<Grid<'static>, Refusal> {
    let count = size.rows.saturating_mul(size.cols);
    at_most(count, MAX_CELLS, "cells")?;
    Ok(Grid::from_vec(size.rows, size.cols, random_rooms(random).take(count).collect())?)
}
