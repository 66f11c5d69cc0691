//! Follows a wrong value back from the line that stores it to the line that works it out.

use crate::trace::run::TracedStep;
use crate::{Sentence, Source};

/// If the line of a step only hands on a variable, where that comes from, and the line to show.
pub fn origin(step: &TracedStep, source: &Source) -> Option<(Sentence, usize)> {
    let lines = Vec::from_iter(source.code().lines());
    let text = |line: usize| lines.get(line.wrapping_sub(1)).copied().unwrap_or_default();
    let handed = regex!(r"(?:\]\s*=|^\s*return|\.(?:set|put)\(.*,)\s*([A-Za-z_]\w*)[\s);]*$");
    let name = handed.captures(text(step.line))?.get(1)?.as_str();
    let sets = |line: usize| {
        let mut assigned = regex!(r"(?:^|[^\w.])(\w+)\s*[-+*|&]?=[^=]").captures_iter(text(line));
        assigned.any(|found| &found[1] == name)
    };
    let line = step.reads.iter().map(|it| it.line).rfind(|&it| it < step.line && sets(it))?;
    // No step of a running minimum or total is more suspect than the others, so none is shown.
    let builds_on_it = |line: usize| {
        let mut names = regex!(r"\w+").find_iter(text(line)).filter(|it| it.as_str() == name);
        names.nth(1).is_some() || regex!(r"[-+*|&]=").is_match(text(line))
    };
    if builds_on_it(line) {
        let first = (1..line).rfind(|&it| sets(it) && !builds_on_it(it))?;
        let words = format!("That is `{name}`, which is built up from ");
        return Some((Sentence::at(words, first, " on."), step.line));
    }
    // A line that reads nothing leaves no mark in the run, and may have changed it since.
    let is_unseen = |line: usize| sets(line) && !text(line).contains(['[', '(']);
    (!(line + 1..step.line).any(is_unseen))
        .then(|| (Sentence::at(format!("That is `{name}`, which "), line, " works out."), line))
}
