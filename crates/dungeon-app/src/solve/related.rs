//! What was found out about an input of a related problem.

use dungeon_learn::{Problem, Solution, Value};
use serde::{Serialize, Serializer};

use crate::error::Result;

/// An input with its solution. It serialises as the object of `solve --json`.
pub struct Related<'a> {
    /// Which problem it is.
    pub problem: &'static Problem,
    /// The arguments of its function.
    pub args: &'a [Value],
    /// The answer, and the moves that prove it.
    pub solution: Solution,
}

impl<'a> Related<'a> {
    /// Finds the answer and its witness.
    pub fn solve(problem: &'static Problem, args: &'a [Value]) -> Result<Self> {
        Ok(Self { problem, args, solution: problem.solve(args)? })
    }

    /// A sentence with LeetCode's constraints, if the input breaks them.
    pub fn broken_constraints(&self) -> Option<String> {
        broken_constraints(self.problem, self.args)
    }
}

/// A solution that LeetCode accepts may well disagree with us on an input that it would not give.
pub fn broken_constraints(problem: &Problem, args: &[Value]) -> Option<String> {
    let whose = if problem.number.is_some() { "LeetCode's" } else { "the" };
    (!problem.allows(args))
        .then(|| format!("Outside {whose} constraints: {}.", problem.constraints))
}

impl Serialize for Related<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Object<'a> {
            problem: &'a str,
            answer: &'a Value,
            #[serde(flatten)]
            witness: &'a serde_json::Value,
        }
        let Solution { answer, witness, .. } = &self.solution;
        Object { problem: self.problem.slug, answer, witness }.serialize(serializer)
    }
}
