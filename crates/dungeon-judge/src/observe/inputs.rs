//! Finds a kind of input on which a wrong solution is always right.

use dungeon_learn::{Nature, Value, case_size};

use super::survey::{Found, Halt, Survey, observation};
use crate::{Diagnosis, reduce};

/// The most probes to try of a kind, and of the others.
const MOST_PROBES: usize = 200;
/// The fewest failures that tell how often the others fail. Crashes are dear, and stop there.
const FAILURES: usize = 8;
/// How unlikely it must be that every probe of a kind passes by luck. A well-known mistake is
/// likely from the outset, and Unique Paths has few squares to try.
const LUCK: f64 = 1e-4;
const LUCK_IF_WELL_KNOWN: f64 = 1e-2;

/// A kind of input.
struct Kind {
    /// What sets it apart, to follow "cases in which".
    words: &'static str,
    /// Whether an input with this answer is of the kind.
    holds: fn(&[Value], &Value) -> bool,
    advice: Advice,
}

#[derive(Clone, Copy)]
struct Advice {
    mistake: Option<&'static str>,
    fix: &'static str,
    hint: &'static str,
}

const SQUARE: Advice = Advice {
    mistake: Some("assumes-square"),
    fix: "The numbers of rows and of columns can differ. Check each loop, bound and table size for \
          one used in place of the other.",
    hint: "Try a grid that is wider than it is tall, and one that is taller than it is wide.",
};
const THIN: Advice = Advice {
    mistake: None,
    fix: "A grid can be one row or one column. See what your loops and base cases do when the first \
          is also the last.",
    hint: "What is the smallest shape that the constraints allow?",
};
const CHOICE: Advice = Advice {
    mistake: None,
    fix: "One row or column leaves no choice of way. Look at the step that weighs two neighbours, \
          and at what is carried from one row to the next.",
    hint: "Work through a grid of two rows and two columns by hand.",
};
const SIGN: Advice = Advice {
    mistake: None,
    fix: "Look for a starting value, a comparison or a marker that takes a number's sign for \
          granted.",
    hint: "Which signs can the numbers have?",
};
const END: Advice = Advice {
    mistake: None,
    fix: "See that the cell is counted exactly once, in the base case or in the result.",
    hint: "What does your code do with the first cell, and with the last?",
};
const ORDER: Advice = Advice {
    mistake: None,
    fix: "The list comes in any order. Sort it, or do not stop a loop early on account of one item.",
    hint: "What does the statement promise about the order of the list?",
};
const NO_WAY: Advice = Advice {
    mistake: None,
    fix: "Follow your marker for \"impossible\" through the code: what is added to it, and how it \
          becomes the result.",
    hint: "What should be returned when there is no way?",
};

/// Of two that fit equally well, the earlier is reported.
const KINDS: &[Kind] = &[
    Kind {
        words: "the grid has more than one row",
        holds: |args, _| shape(args).is_some_and(|(rows, _)| rows > 1),
        advice: THIN,
    },
    Kind {
        words: "the grid has more than one column",
        holds: |args, _| shape(args).is_some_and(|(_, cols)| cols > 1),
        advice: THIN,
    },
    Kind {
        words: "the grid has more than one row and column",
        holds: |args, _| shape(args).is_some_and(|(rows, cols)| rows.min(cols) > 1),
        advice: THIN,
    },
    Kind {
        words: "the grid is square",
        holds: |args, _| shape(args).is_some_and(|(rows, cols)| rows == cols),
        advice: SQUARE,
    },
    Kind {
        words: "the grid is one row or one column",
        holds: |args, _| shape(args).is_some_and(|(rows, cols)| rows.min(cols) == 1),
        advice: CHOICE,
    },
    Kind { words: "no cell is negative", holds: |args, _| all(args, |n| n >= 0), advice: SIGN },
    Kind {
        words: "no cell is positive",
        // Where none can be negative, that would leave only zeros, which say nothing of signs.
        holds: |args, _| all(args, |n| n <= 0) && !all(args, |n| n == 0),
        advice: SIGN,
    },
    Kind { words: "no cell is 0", holds: |args, _| all(args, |n| n != 0), advice: SIGN },
    Kind {
        words: "the first cell is 0",
        holds: |args, _| cells(args).next() == Some(0),
        advice: END,
    },
    Kind {
        words: "the last cell is 0",
        holds: |args, _| cells(args).last() == Some(0),
        advice: END,
    },
    Kind {
        words: "the list is in rising order",
        holds: |args, _| matches!(&args[0], Value::Ints(list) if list.is_sorted()),
        advice: ORDER,
    },
    Kind {
        words: "the list is in falling order",
        holds: |args, _| matches!(&args[0], Value::Ints(list) if list.iter().rev().is_sorted()),
        advice: ORDER,
    },
    Kind { words: "the answer is not -1", holds: |_, answer| answer.int() != -1, advice: NO_WAY },
];

fn shape(args: &[Value]) -> Option<(usize, usize)> {
    match args {
        [grid @ (Value::Grid(_) | Value::Bits(_))] => Some(reduce::extent(grid)),
        &[Value::Int(rows), Value::Int(cols)] => Some((rows as usize, cols as usize)),
        _ => None,
    }
}

fn cells(args: &[Value]) -> impl Iterator<Item = i32> {
    args[0].rows().iter().flatten().copied()
}

fn all(args: &[Value], holds: fn(i32) -> bool) -> bool {
    cells(args).next().is_some() && cells(args).all(holds)
}

/// How a solution that passed every probe of a kind did on the others.
struct Tally {
    passed: usize,
    others: usize,
    failed: usize,
}

impl Tally {
    /// How often the others fail, put a little low for a short count.
    fn rate(&self) -> f64 {
        self.failed as f64 / (self.others + 2) as f64
    }
}

/// Of the kinds on which it is always right, the one that leaves the fewest passes unexplained.
pub fn right_on_a_kind(survey: &mut Survey) -> Found {
    let mut best: Option<(&Kind, Tally)> = None;
    for kind in KINDS {
        let luck = if kind.advice.mistake.is_some() { LUCK_IF_WELL_KNOWN } else { LUCK };
        if let Some(tally) = tally(survey, kind)?
            && (1.0 - tally.rate()).powi(tally.passed as i32) < luck
            && best.as_ref().is_none_or(|(_, best)| tally.rate() > best.rate())
        {
            best = Some((kind, tally));
        }
    }
    Ok(best.map(|(&Kind { words, advice, .. }, Tally { passed, others, failed })| {
        let cause = format!(
            "It is right on all {passed} small cases tried in which {words}, but fails {failed} \
             of {others} others."
        );
        let nature = if advice.mistake.is_some() { Nature::Slip } else { Nature::Observation };
        Diagnosis { mistake: advice.mistake, nature, ..observation(cause, advice.fix, advice.hint) }
    }))
}

/// For a solution that passes the probes, and whose failure would not shrink to their size.
pub fn right_while_small(survey: &mut Survey) -> Found {
    let (tried, size) = (survey.probes.len().min(MOST_PROBES), case_size(&survey.failure.input));
    for at in 0..tried {
        if case_size(&survey.probes[at].args) >= size || survey.tried(at)?.is_known_to_fail() {
            return Ok(None);
        }
    }
    Ok(Some(observation(
        format!(
            "It is right on all {tried} small cases tried. This one is larger than any of them."
        ),
        "Look for what only a large input reaches: a table of a fixed size, a number type or an \
         infinity that is too small, or memo keys that two states share.",
        "What in your code has a limit?",
    )))
}

/// `None` if a case of the kind fails, or there is none.
fn tally(survey: &mut Survey, kind: &Kind) -> Result<Option<Tally>, Halt> {
    let is_of_kind =
        |&at: &usize| (kind.holds)(&survey.probes[at].args, &survey.probes[at].expected);
    let (of_kind, others): (Vec<_>, Vec<_>) = (0..survey.probes.len()).partition(is_of_kind);
    if of_kind.is_empty()
        || (kind.holds)(&survey.failure.input, &survey.failure.expected)
        || survey.problem.answer(survey.first).is_ok_and(|it| (kind.holds)(survey.first, &it))
        || of_kind.iter().any(|&at| survey.probes[at].is_known_to_fail())
    {
        return Ok(None);
    }
    let mut tally = Tally { passed: 0, others: 0, failed: 0 };
    for at in of_kind.into_iter().take(MOST_PROBES) {
        if survey.tried(at)?.is_known_to_fail() {
            return Ok(None);
        }
        tally.passed += 1;
    }
    for at in others.into_iter().take(MOST_PROBES) {
        let probe = survey.tried(at)?;
        tally.others += 1;
        tally.failed += usize::from(probe.is_known_to_fail());
        if tally.failed >= FAILURES && probe.outcome.as_ref().is_some_and(|it| it.crash().is_some())
        {
            break;
        }
    }
    Ok((tally.failed >= FAILURES).then_some(tally))
}
