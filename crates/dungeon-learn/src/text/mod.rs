//! Styled text of a fixed width, for a terminal.

mod grid;
mod line;
mod style;

pub use grid::{Cell, Table, around, style_of_room, widest};
pub use line::{Line, NO_BREAK, joined, side_by_side, warning};
pub use style::{ACCENT, BAD, DIM, GOOD, NOTE, STRONG, WARN};
