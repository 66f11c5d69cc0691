//! The wrong algorithms, under the classic rules. The judge's models and the dry runs share them.
//!
//! Each is one method with a few open choices: how a tie is broken, where a clamp stands, what is
//! returned in the end. A mistake's forms are the combinations of those choices.

pub mod backward;
pub mod extra_moves;
pub mod forward;
