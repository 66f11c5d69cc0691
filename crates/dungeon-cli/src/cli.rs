//! The verbs. Each one's help text is the doc comment of its `Args`.

use std::error::Error as _;
use std::ffi::OsString;
use std::process;

use clap::error::ContextValue;
use clap::{CommandFactory, Parser, Subcommand};
use dungeon_app::{Error, Result};
use dungeon_learn::text::{DIM, STRONG};
use dungeon_read::words::printable;

use crate::commands::{
    check, compare, completions, explain, generate, grade, learn, man, new, problem, quiz, serve,
    solve, worksheet,
};
use crate::output;
use crate::status::Status;

/// Learn dynamic programming, see why your code is wrong, and solve the Dungeon Game
#[derive(Parser)]
#[command(
    name = "dungeon",
    version,
    max_term_width = 100,
    after_help = "Example:\n  dungeon solve '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

// Deferred, since to describe every command's flags takes longer than to solve a small grid.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Find the least starting health, and the route
    Solve(solve::Args),
    /// Watch a method, a mistake or your own code run, a step at a time
    ///
    /// On a terminal the arrow keys step; into a pipe, the whole run is printed.
    Explain(explain::Args),
    /// Run the four textbook methods side by side: steps, time, memory and stack depth
    Compare(compare::Args),
    /// Open the playground in a browser: edit a grid and watch it being solved
    Serve(serve::Args),
    /// Read the lessons
    Learn(learn::Args),
    /// Answer practice questions
    ///
    /// Reply with the letter of a choice, a number or an input, as each question asks.
    /// `hint` gives a nudge, `skip` shows the solution, and `quit` goes to the score.
    Quiz(quiz::Args),
    /// Write a starter file, for `dungeon check` to judge
    New(new::Args),
    /// Judge a solution, and say why it is wrong
    Check(check::Args),
    /// Make a different worksheet for each student, and the key
    Worksheet(worksheet::Args),
    /// Score a class's submissions, and write feedback for each student
    Grade(grade::Args),
    /// Set a problem of your own: begin it, verify it and hand it out
    Problem(problem::Args),
    /// Make a random input
    Generate(generate::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Print the manual page, for `man` to show
    Man(man::Args),
}

impl Cli {
    /// Parses the arguments, or exits with an error in which they cannot command the terminal.
    pub fn read(arguments: impl Iterator<Item = OsString>) -> Self {
        Self::try_parse_from(arguments).unwrap_or_else(|mut error| {
            // A fault in a problem's folder has its own report, which quotes the line.
            if let Some(fault) = error.source().and_then(|it| it.downcast_ref::<Error>()) {
                output::error(fault);
                process::exit(error.exit_code());
            }
            let quoted: Vec<_> =
                error.context().map(|(kind, value)| (kind, value.clone())).collect();
            for (kind, value) in quoted {
                if let ContextValue::String(text) = value {
                    error.insert(kind, ContextValue::String(printable(&text).into()));
                }
            }
            error.exit()
        })
    }

    pub fn run(self) -> Result<Status> {
        match self.command {
            Some(Command::Solve(args)) => solve::run(args),
            Some(Command::Explain(args)) => explain::run(args),
            Some(Command::Compare(args)) => compare::run(args),
            Some(Command::Serve(args)) => serve::run(args),
            Some(Command::Learn(args)) => learn::run(args),
            Some(Command::Quiz(args)) => quiz::run(args),
            Some(Command::New(args)) => new::run(args),
            Some(Command::Check(args)) => check::run(args),
            Some(Command::Worksheet(args)) => worksheet::run(args),
            Some(Command::Grade(args)) => grade::run(args),
            Some(Command::Problem(args)) => problem::run(args),
            Some(Command::Generate(args)) => generate::run(args),
            Some(Command::Completions(args)) => completions::run(args, Self::command()),
            Some(Command::Man(args)) => man::run(args, Self::command()),
            None => show_where_to_begin(),
        }
    }
}

fn show_where_to_begin() -> Result<Status> {
    output::print(format_args!(
        "\
A knight crosses a grid of rooms that heal or hurt him. How little health can he start with?

{STRONG}Learn it{STRONG:#}
  dungeon learn                 {DIM}the lessons{DIM:#}
  dungeon explain               {DIM}watch a method run, a step at a time{DIM:#}
  dungeon serve                 {DIM}the playground, in your browser{DIM:#}

{STRONG}Write it{STRONG:#}
  dungeon new solution.py       {DIM}a starter; also .java .cpp .c .js .ts .go .rs{DIM:#}
  dungeon check solution.py     {DIM}is it right, and if not, why?{DIM:#}

{STRONG}Solve a grid{STRONG:#}
  dungeon solve '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'
  dungeon solve level.csv       {DIM}also JSON, .npy, .xlsx and maps of characters{DIM:#}

`dungeon --help` lists every command.
"
    ))?;
    Ok(Status::Success)
}
