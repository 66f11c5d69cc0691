//! Part of the `dungeon` command; this interface is internal and may change in any release.
//!
//! Everything that teaches: each [`Problem`] with its dry runs, its lesson and its quiz.

mod arguments;
mod builtin;
mod cases;
mod catalogue;
mod cells;
pub mod content;
mod declaration;
mod evidence;
mod figure;
pub mod frames;
pub mod growth;
mod language;
pub mod lesson;
pub mod methods;
mod mistake;
pub mod practice;
mod problem;
pub mod quiz;
mod random;
mod refusal;
mod survey;
pub mod tables;
pub mod text;
mod unknown;
mod value;
mod verify;
mod words;
mod worksheet;

pub use builtin::{dungeon_game, zuma_game};
pub use cases::{Group, Size, case_size};
pub use declaration::Param;
pub use evidence::{Evidence, Solution};
pub use figure::{Figure, Look};
pub use language::Language;
pub use mistake::{Ceiling, Mistake, Model, Nature, Walkthrough};
pub use problem::{Difficulty, Family, Problem};
pub use random::Random;
pub use refusal::Refusal;
pub use survey::Answered;
pub use unknown::UnknownFunction;
pub use value::{Args, Kind, Value};
pub use verify::{Finding, Severity};
pub use worksheet::Worksheet;

use refusal::MAX_CELLS;
