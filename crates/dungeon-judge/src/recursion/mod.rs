//! What a solution's recursion was seen to do.
//!
//! A recorded run becomes a `tree` of calls. Comparing the calls tells which arguments name the
//! subproblem and which are only `carried` along. The `source` gives the arguments' names, and the
//! place at which a memo can be switched off.

mod carried;
mod source;
mod tree;

pub use carried::{Carried, varying};
pub use source::{lists_of_choices, name_of_argument, without_memo};
pub use tree::{Act, Call, Served, Tree, Use};
