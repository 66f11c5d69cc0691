//! Finding the recurrence.

use dungeon_learn::practice::{Exercise, Ruling};
use serde::Deserialize;

use super::named::{About, Named};
use crate::error::{Error, Result};

/// Far more than any rule needs.
const LONGEST_RULE: usize = 4000;

pub fn exercise(About { problem: Named(problem) }: About) -> Result<Exercise> {
    Ok(problem.exercise()?)
}

#[derive(Deserialize)]
pub struct Rule {
    problem: Named,
    rule: String,
}

pub fn rule(Rule { problem: Named(problem), rule }: Rule) -> Result<Ruling> {
    if rule.len() > LONGEST_RULE {
        let help = "type the one expression here, and a whole solution under “Write it”";
        return Err(Error::new("this rule is longer than 4,000 characters").help(help));
    }
    problem.check_rule(&rule).map_err(|error| Error::from(error).within("your rule"))
}
