//! The arithmetic in captions. Each piece is formatted only if its frame is kept.

use std::fmt::{self, Display};

use dungeon::Pos;

use crate::frames::OrInfinity;
use crate::words::term;

/// `5 - 3 = 2`.
pub(super) fn sum(health: i64, room: i64) -> impl Display {
    let sign = if room < 0 { '-' } else { '+' };
    fmt::from_fn(move |f| write!(f, "{health} {sign} {} = {}", room.abs(), health + room))
}

/// `Right`, for a step to the right.
pub(super) fn direction(from: Pos, to: Pos) -> &'static str {
    match () {
        () if to.row > from.row => "Down",
        () if to.row < from.row => "Up",
        () if to.col < from.col => "Left",
        () => "Right",
    }
}

/// The recurrence with a room's numbers in it: `max(1, min(11, 2) - (-3)) = 5`.
pub(super) struct Recurrence {
    /// `None` for the mistake that has no floor.
    pub floor: Option<i64>,
    /// The needs below and to the right.
    pub onward: [Option<i64>; 2],
    pub room: i64,
    pub need: Option<i64>,
}

impl Recurrence {
    /// A remark for the two cases that surprise people.
    pub fn remark(&self) -> &'static str {
        match (self.onward.iter().flatten().min(), self.need) {
            (Some(onward), Some(need)) if need > onward - self.room => {
                " The room gives more than he needs, but he must reach it alive."
            }
            (None, _) => " Both ways on are shut.",
            _ => "",
        }
    }
}

impl Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([below, right], room) = (self.onward.map(OrInfinity), term(self.room));
        let result = OrInfinity(self.need);
        match self.floor {
            Some(floor) => write!(f, "max({floor}, min({below}, {right}) - {room}) = {result}"),
            None => write!(f, "min({below}, {right}) - {room} = {result}"),
        }
    }
}

/// The goal's need, as the recursions write it: `max(1, 1 - (-5)) = 6`.
pub(super) fn base_case(floor: i64, room: i64, result: Option<i64>) -> impl Display {
    let result = OrInfinity(result);
    fmt::from_fn(move |f| write!(f, "max({floor}, {floor} - {}) = {result}", term(room)))
}
