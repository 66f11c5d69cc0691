//! The four textbook methods, a file each. They differ only in how they remember.
//!
//! Each has one body, generic over an [`Observer`]; with [`Silent`] the watching compiles away.

mod effort;
mod follow;
mod memo;
mod method;
mod recursive;
mod rolling;
mod step;
mod table;

pub use effort::Effort;
pub(crate) use effort::{check_calls, check_depth, effort};
pub(crate) use follow::follow;
pub use method::Method;
pub(crate) use step::Silent;
pub use step::Step;
use step::{Observer, Stopped};

use crate::board::Board;
use crate::{Error, Pos};

/// The start's need.
pub(crate) fn answer(
    board: &Board,
    method: Method,
    observer: &mut impl Observer,
) -> Result<i64, Error> {
    Ok(match method {
        Method::Auto => return Err(Error::NotTextbook),
        Method::Recursive => recursive::need(board, board.start, observer)?,
        Method::Memo => memo::Memo::new(board)?.need(board.start, observer)?,
        Method::Table => table::NeedsTable::fill(board, observer)?[board.start],
        Method::Rolling => rolling::roll(board, observer, |_| {})?,
    })
}

/// The start's need and, if it is possible, the rooms of the route.
pub(crate) fn route(board: &Board, method: Method) -> Result<(i64, Vec<Pos>), Error> {
    match method {
        Method::Auto => Err(Error::NotTextbook),
        Method::Recursive => follow_needs(board, |pos| recursive::need(board, pos, &mut Silent)),
        Method::Memo => {
            let mut memo = memo::Memo::new(board)?;
            follow_needs(board, |pos| memo.need(pos, &mut Silent))
        }
        Method::Table => {
            let table = table::NeedsTable::fill(board, &mut Silent)?;
            follow_needs(board, |pos| Ok(table[pos]))
        }
        Method::Rolling => rolling::route(board),
    }
}

/// Steps from the start to the neighbour that needs less, and right on a tie.
fn follow_needs(
    board: &Board,
    mut need: impl FnMut(Pos) -> Result<i64, Stopped>,
) -> Result<(i64, Vec<Pos>), Error> {
    let answer = need(board.start)?;
    follow(board, answer, |pos| Ok(need(pos.below())? < need(pos.right())?))
}
