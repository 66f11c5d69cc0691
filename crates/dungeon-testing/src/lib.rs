//! Lets a test skip what this machine cannot run, and say so. With `CI=true` it fails instead.

use std::io::{self, Write};
use std::process::Command;
use std::{env, fmt, thread};

/// Says that the running test leaves something out, and why.
#[track_caller]
pub fn skip(reason: impl fmt::Display) {
    assert!(env::var("CI").as_deref() != Ok("true"), "CI may skip nothing, but {reason}");
    let thread = thread::current();
    let test = thread.name().unwrap_or("a test");
    // The test harness would hide what `eprintln!` prints.
    io::stderr().write_all(format!("SKIPPED in {test}: {reason}\n").as_bytes()).unwrap();
}

/// Whether `program` works here. If not, this calls [`skip`].
#[track_caller]
pub fn has(program: &str) -> bool {
    let ask_version = if program == "go" { "version" } else { "--version" };
    // On macOS, a missing compiler is a stub that starts and then fails.
    let works = Command::new(program).arg(ask_version).output().is_ok_and(|it| it.status.success());
    if !works {
        skip(format_args!("`{program}` is not installed"));
    }
    works
}
