//! The problems: their answers, their limits, and that each has all of its parts.

mod brute_force;
mod classics;
mod declarations;
mod inputs;
mod own;
mod parts;
mod practice;
mod witness;
mod worksheets;

use dungeon_learn::{Args, Problem};
use dungeon_read::Options;

fn problem(slug: &str) -> &'static Problem {
    Problem::find(slug).unwrap()
}

fn read(problem: &Problem, text: &str) -> Args {
    problem
        .read(text.as_bytes(), &Options::default())
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}
