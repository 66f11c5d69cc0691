//! Says what a wrong solution was seen to do, where no model of a mistake matches it.
//!
//! A [`Survey`] runs it on small random cases. Three things are looked for in the results: a
//! `ceiling` under which it is right, a kind of `inputs` on which it is, and a pattern in its
//! wrong `results`. Each is reported only if no case that was tried goes against it.

mod ceiling;
mod inputs;
mod results;
mod survey;

use dungeon_learn::{Problem, Value};

use self::survey::{Halt, Survey};
use crate::{Diagnosis, Error, FailedCase, Session};

/// The most telling thing that can be said of the solution in `session`. `first` is the case that
/// it failed before that was shrunk.
pub fn diagnose(
    problem: &Problem,
    session: &mut dyn Session,
    first: &[Value],
    failure: &FailedCase,
) -> Result<Option<Diagnosis>, Error> {
    let mut survey = Survey::new(problem, session, first, failure)?;
    let looks = [
        ceiling::find,
        results::constant,
        results::always,
        inputs::right_on_a_kind,
        results::when_wrong,
        inputs::right_while_small,
    ];
    for look in looks {
        match look(&mut survey) {
            Ok(None) => {}
            Ok(found) => return Ok(found),
            Err(Halt::TooCostly) => break,
            Err(Halt::Error(error)) => return Err(error),
        }
    }
    Ok(None)
}
