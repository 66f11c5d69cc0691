//! Part of the `dungeon` command; this interface is internal and may change in any release.
//!
//! Evaluates recurrences that are written as Python expressions.
//!
//! ```
//! use dungeon_rule::{Machine, Recurrence, Scope, Table, Type};
//!
//! let mut scope = Scope::default();
//! let n = scope.declare("n", Type::INT);
//! let state = ["i in range(n + 1)".into()];
//! let rule = "1 if i < 2 else ways(i - 1) + ways(i - 2)";
//! let stairs = Recurrence::new(&scope, "ways", &state, rule.into(), "ways(n)".into())?;
//!
//! let mut machine = Machine::default();
//! machine.variables[n] = 10;
//! assert_eq!(Table::new(&stairs, machine, 1000)?.answer()?, 89);
//! # Ok::<(), dungeon_rule::Error>(())
//! ```
//!
//! Text is cut into `tokens`, and the `parser` makes a `tree` of them. A [`Scope`] resolves its
//! names and types once, so the [`Machine`] can hold every value in a plain `i64`. A [`Table`] keeps
//! the entries that the machine works out, and tells the [`Working`] of each.

mod draw;
mod error;
mod machine;
mod memory;
mod number;
mod parser;
mod recurrence;
mod scope;
mod sentence;
mod shortcut;
mod table;
mod tokens;
mod tree;
mod working;

pub use error::{Error, Result};
pub use machine::Machine;
pub use memory::Memory;
pub use number::{INF, LARGEST};
pub use recurrence::{Axis, Branch, Recurrence};
pub use scope::Scope;
pub use sentence::Sentence;
pub use table::{Directions, State, Table};
pub use tree::{Expression, Node, Source, Type};
pub use working::{Part, Place, Working, show};
