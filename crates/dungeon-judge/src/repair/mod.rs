//! Searches small edits of a wrong solution for one that the judge accepts.
//!
//! It works from tokens alone, so that one search serves every language:
//!
//! 1. `code` finds the lines and blocks, `variables` the variables, and `pieces` the expressions.
//! 2. `edits` applies the `rules` to those pieces, and lists the results, the likeliest first.
//! 3. `search` tries each edit on the few cases of a `screen`, and gives the judge those that pass.

mod code;
mod edit;
mod edits;
mod pieces;
mod rules;
mod screen;
mod search;
#[cfg(test)]
mod tests;
mod variables;

pub use edit::{Change, Edit, line_around};
pub use edits::edits;
pub(crate) use edits::traps;
pub use search::Progress;
