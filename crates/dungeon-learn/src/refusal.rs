//! The error of every problem's functions.

use dungeon::Count;

/// The most cells in any grid, triangle or table.
pub const MAX_CELLS: usize = 25_000_000;

/// Why an input gets no answer: it makes no sense, or it is past a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<dungeon::Error> for Refusal {
    fn from(error: dungeon::Error) -> Self {
        Self(error.to_string())
    }
}

/// Refuses a `count` of `things` that is past its limit.
pub fn at_most(count: usize, limit: usize, things: &str) -> Result<(), Refusal> {
    if count <= limit {
        return Ok(());
    }
    let [count, limit] = [count, limit].map(|number| Count::from(number as u64));
    Err(Refusal(format!("{count} {things} are past the limit of {limit}; use a smaller input")))
}
