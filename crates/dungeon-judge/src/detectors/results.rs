//! Finds a pattern in how a solution's results differ from the answers.

use std::collections::HashSet;

use super::inquiry::{Found, Halt, Inquiry};
use crate::judge::Judge;
use crate::{Diagnosis, Error, Outcome};

const PROBES: usize = 150;
/// The fewest wrong results that make a pattern.
const FEWEST: usize = 20;

/// An answer, and the whole number that was returned for it.
type Pair = (i128, i128);

/// A pair for each probe, then one for the failure; none if any result is no whole number.
fn pairs(inquiry: &mut Inquiry) -> Result<Vec<Pair>, Halt> {
    let pair = |expected: i64, outcome: &Outcome| Some((expected.into(), outcome.int()?.into()));
    let Some(failed) = pair(inquiry.failure.expected.int(), &inquiry.failure.outcome) else {
        return Ok(Vec::new());
    };
    let mut pairs = Vec::new();
    for at in 0..inquiry.probes.len().min(PROBES) {
        let probe = inquiry.tried(at)?;
        match probe.outcome.as_ref().and_then(|outcome| pair(probe.expected.int(), outcome)) {
            Some(pair) => pairs.push(pair),
            None => return Ok(Vec::new()),
        }
    }
    pairs.push(failed);
    Ok(pairs)
}

/// What `measure` gives for all of `pairs`, if there are enough, with several different answers.
fn common(pairs: &[Pair], measure: fn(Pair) -> i128) -> Option<i128> {
    let answers: HashSet<_> = pairs.iter().map(|&(expected, _)| expected).collect();
    let value = measure(*pairs.first()?);
    let is_common = pairs.iter().all(|&pair| measure(pair) == value);
    (is_common && pairs.len() > FEWEST && answers.len() > 2).then_some(value)
}

fn miss((expected, got): Pair) -> i128 {
    got - expected
}

fn high_or_low(miss: i128) -> &'static str {
    if miss > 0 { "too high" } else { "too low" }
}

/// One result for every input, which need not be a number.
pub fn constant(inquiry: &mut Inquiry) -> Found {
    let (tried, outcome) = (inquiry.probes.len().min(PROBES), &inquiry.failure.outcome);
    if outcome.fault_kind().is_some() {
        return Ok(None);
    }
    let mut wrong = 0;
    for at in 0..tried {
        let probe = inquiry.tried(at)?;
        if probe.outcome.as_ref() != Some(outcome) {
            return Ok(None);
        }
        wrong += usize::from(probe.is_known_to_fail());
    }
    if wrong <= FEWEST {
        return Ok(None);
    }
    let cause = format!("It {outcome} on all {tried} small cases tried.");
    Ok(Some(match early_exit(inquiry.judge)? {
        Some(line) => Diagnosis::slip(
            format!("{cause} Each run that was followed ends on the line shown, and never gets any further."),
            "A `return` ends the whole function, even inside a loop. See when this one is reached.",
            "Does your code ever come to its last line?",
        )
        .at(line),
        None => Diagnosis::observation(cause),
    }))
}

/// The line on which all recorded runs end, if that returns a literal and is not the last to return.
fn early_exit(judge: &Judge) -> Result<Option<usize>, Error> {
    let recording = &judge.study()?.recording;
    let ends = HashSet::<_>::from_iter(recording.runs().iter().map(|run| run.last().line));
    let Some(&line) = ends.iter().next().filter(|_| ends.len() == 1) else { return Ok(None) };
    let mut rest = judge.source.code().lines().skip(line.wrapping_sub(1));
    let is_literal = |text| regex!(r"(?i)\breturn\s+(-?\d+|true|false)[\s;}]*$").is_match(text);
    let Some(exit) = rest.next().filter(|&it| is_literal(it)) else { return Ok(None) };
    // A helper that follows the function has a `return` too, but is not indented any less.
    let depth = |text: &str| text.len() - text.trim_start().len();
    let next = rest.find(|text| regex!(r"\breturn\b").is_match(text));
    let is_early = next.is_some_and(|it| depth(it) < depth(exit) || exit.contains("if"));
    Ok((is_early && recording.recursive().is_empty()).then_some(line))
}

/// A rule that every result follows.
pub fn always(inquiry: &mut Inquiry) -> Found {
    let pairs = pairs(inquiry)?;
    let rule = if let Some(miss) = common(&pairs, miss) {
        format!("is exactly {} {}", miss.abs(), high_or_low(miss))
    } else if common(&pairs, |(expected, got)| expected + got) == Some(0) {
        "has the wrong sign".into()
    } else {
        return Ok(None);
    };
    let cause = format!("Its result {rule} on all {} small cases tried.", pairs.len() - 1);
    Ok(Some(Diagnosis::observation(cause)))
}

/// A rule that every wrong result follows.
pub fn when_wrong(inquiry: &mut Inquiry) -> Found {
    let mut pairs = pairs(inquiry)?;
    let tried = pairs.len().saturating_sub(1);
    pairs.retain(|&pair| miss(pair) != 0);
    let rule = if let Some(miss) = common(&pairs, miss) {
        format!("exactly {} {}", miss.abs(), high_or_low(miss))
    } else if let Some(got) = common(&pairs, |(_, got)| got) {
        format!("returning {got}")
    } else if let Some(sign) = common(&pairs, |pair| miss(pair).signum()) {
        high_or_low(sign).to_owned()
    } else {
        return Ok(None);
    };
    let cause =
        format!("It is wrong on {} of {tried} small cases, each time {rule}.", pairs.len() - 1);
    Ok(Some(Diagnosis::observation(cause)))
}
