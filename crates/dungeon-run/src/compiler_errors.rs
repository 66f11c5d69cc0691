//! Reads the errors that the compilers print.

use dungeon_judge::{BuildError, Submission, regex};

/// Later errors mostly follow from the first.
const MOST_ERRORS: usize = 3;

/// An error that has a place in a copy of the solution.
pub struct Placed {
    pub copy: usize,
    line: usize,
    message: String,
}

/// The errors in the output of any of the compilers.
pub fn errors_in(output: &str) -> Vec<Placed> {
    let place = regex!(r"^(?:\.[/\\])?solution(\d+)\.\w+:(\d+):");
    let error = regex!(r"^\S.*?:\d+: (?:fatal )?error(?:\[\w+\])?: (.*)|^\S+\.go:\d+:\d+: (.*)");
    let mut errors: Vec<Placed> = Vec::new();
    // For an error in a C++ template, GCC gives the solution's line before it, and Clang after.
    let (mut leading_place, mut in_template) = (None, None);
    for text in output.lines() {
        let place = place.captures(text).and_then(|it| it[1].parse().ok().zip(it[2].parse().ok()));
        let found = text.contains(": ").then(|| error.captures(text)).flatten();
        if let Some(message) = found.and_then(|found| found.get(1).or(found.get(2))) {
            let message = message.as_str().to_owned();
            in_template = None;
            match place.or(leading_place.take()) {
                Some((copy, line)) => errors.push(Placed { copy, line, message }),
                None => in_template = Some(message).filter(|_| !text.starts_with("dungeon_main.")),
            }
        } else if text.ends_with("required from here") {
            leading_place = place;
        } else if let Some((copy, line)) = place {
            errors.extend(in_template.take().map(|message| Placed { copy, line, message }));
        } else if let (Some(symbol), Some(last)) =
            (text.strip_prefix("  symbol:"), errors.last_mut())
        {
            // Java names what it cannot find on a line of its own.
            if last.message == "cannot find symbol" {
                last.message = format!("cannot find {}", symbol.trim());
            }
        }
    }
    errors
}

/// The first few errors in a solution, one for each line.
pub fn build_errors(output: &str, submission: &Submission) -> Vec<BuildError> {
    let last_line = submission.source.code().trim_end().lines().count().max(1);
    let mut errors: Vec<BuildError> = Vec::new();
    for Placed { line, message, .. } in errors_in(output) {
        let line = Some(line.min(last_line)).filter(|&line| line > 0);
        if errors.iter().all(|error| error.line != line) {
            errors.push(BuildError { line, message });
        }
    }
    errors.truncate(MOST_ERRORS);
    errors
}

/// What is wrong with a solution, if the compiler found no line in it to blame.
pub fn unplaced_error(output: &str, submission: &Submission) -> Option<BuildError> {
    let missing = regex!(r"undefined reference to (.*)|Undefined symbols.*\n(.*)");
    let in_the_call = regex!(r"dungeon_main\.((c|cpp|rs):\d+:\d+: +(error|required from)|go:\d)");
    let in_a_helper = regex!(r"(?m)^[\w.][^:\n]*:\d+:(\d+:)? (fatal )?error.*");
    let is_ours = |error: &str| regex!(r"(?i)^(\./)?(dungeon|supplied)").is_match(error);
    // A missing symbol of a sanitizer is the toolchain's fault.
    let missing = missing.find(output).filter(|it| !it.as_str().contains("san_"));
    let found = missing.or_else(|| in_a_helper.find(output).filter(|it| !is_ours(it.as_str())));
    let message = match found {
        _ if !submission.source.is_balanced() => "a `{` is never closed",
        Some(found) => found.as_str(),
        None => return in_the_call.is_match(output).then(|| submission.wrong_signature()),
    };
    Some(BuildError { line: None, message: message.into() })
}
