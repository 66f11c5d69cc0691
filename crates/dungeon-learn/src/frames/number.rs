//! The numbers that a cell can show.

use std::fmt::{self, Display};

/// A cell keeps a number of 64 bits beside its digits, so that nobody has to parse them.
pub trait Number: Copy + Display + TryInto<i64> {}

impl<T: Copy + Display + TryInto<i64>> Number for T {}

/// A number, or `∞` for `None`.
#[derive(Clone, Copy, Debug)]
pub struct OrInfinity(pub Option<i64>);

impl Display for OrInfinity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(number) => write!(f, "{number}"),
            None => f.write_str("∞"),
        }
    }
}

impl TryFrom<OrInfinity> for i64 {
    type Error = ();

    fn try_from(number: OrInfinity) -> Result<Self, ()> {
        number.0.ok_or(())
    }
}

/// `True` or `False`, which count as 1 and 0.
#[derive(Clone, Copy, Debug)]
pub struct Truth(pub bool);

impl Display for Truth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0 { "True" } else { "False" })
    }
}

impl From<Truth> for i64 {
    fn from(truth: Truth) -> Self {
        truth.0.into()
    }
}
