//! Finds a kind of input on which a wrong solution is always right.

use dungeon_learn::{Value, case_size};

use super::inquiry::{Found, Halt, Inquiry};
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
}

/// The one kind that gives its cause away.
const SQUARE: &str = "the grid is square";

/// Of two that fit equally well, the earlier is reported.
const KINDS: &[Kind] = &[
    Kind {
        words: "the grid has more than one row",
        holds: |args, _| shape(args).is_some_and(|(rows, _)| rows > 1),
    },
    Kind {
        words: "the grid has more than one column",
        holds: |args, _| shape(args).is_some_and(|(_, cols)| cols > 1),
    },
    Kind {
        words: "the grid has more than one row and column",
        holds: |args, _| shape(args).is_some_and(|(rows, cols)| rows.min(cols) > 1),
    },
    Kind { words: SQUARE, holds: |args, _| shape(args).is_some_and(|(rows, cols)| rows == cols) },
    Kind {
        words: "the grid is one row or one column",
        holds: |args, _| shape(args).is_some_and(|(rows, cols)| rows.min(cols) == 1),
    },
    Kind { words: "no cell is negative", holds: |args, _| all(args, |n| n >= 0) },
    Kind {
        words: "no cell is positive",
        // Where none can be negative, that would leave only zeros, which say nothing of signs.
        holds: |args, _| all(args, |n| n <= 0) && !all(args, |n| n == 0),
    },
    Kind { words: "no cell is 0", holds: |args, _| all(args, |n| n != 0) },
    Kind { words: "the first cell is 0", holds: |args, _| cells(args).next() == Some(0) },
    Kind { words: "the last cell is 0", holds: |args, _| cells(args).last() == Some(0) },
    Kind {
        words: "the list is in rising order",
        holds: |args, _| matches!(&args[0], Value::Ints(list) if list.is_sorted()),
    },
    Kind {
        words: "the list is in falling order",
        holds: |args, _| matches!(&args[0], Value::Ints(list) if list.iter().rev().is_sorted()),
    },
    Kind { words: "the answer is not -1", holds: |_, answer| answer.int() != -1 },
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

/// The one kind with a name, which also explains what follows from it, such as an infinite result.
pub fn assumes_square(inquiry: &mut Inquiry) -> Found {
    let Some(square) = KINDS.iter().find(|kind| kind.words == SQUARE) else { return Ok(None) };
    if tally(inquiry, square)?.is_none() {
        return Ok(None);
    }
    Ok(right_on_a_kind(inquiry)?.filter(|found| found.mistake.is_some()))
}

/// Of the kinds on which it is always right, the one that leaves the fewest passes unexplained.
pub fn right_on_a_kind(inquiry: &mut Inquiry) -> Found {
    let mut best: Option<(&Kind, Tally)> = None;
    for kind in KINDS {
        let luck = if kind.words == SQUARE { LUCK_IF_WELL_KNOWN } else { LUCK };
        if let Some(tally) = tally(inquiry, kind)?
            && (1.0 - tally.rate()).powi(tally.passed as i32) < luck
            && best.as_ref().is_none_or(|(_, best)| tally.rate() > best.rate())
        {
            best = Some((kind, tally));
        }
    }
    Ok(best.map(|(&Kind { words, .. }, Tally { passed, others, failed })| {
        let cause = format!(
            "It is right on all {passed} small cases tried in which {words}, but fails {failed} \
             of {others} others."
        );
        if words != SQUARE {
            return Diagnosis::observation(cause);
        }
        let fix = "The numbers of rows and of columns can differ. Check each loop, bound and table \
                   size for one used in place of the other.";
        let hint =
            "Try a grid that is wider than it is tall, and one that is taller than it is wide.";
        Diagnosis::slip(cause, fix, hint).named("assumes-square")
    }))
}

/// For a solution that passes the probes, and whose failure would not shrink to their size.
pub fn right_while_small(inquiry: &mut Inquiry) -> Found {
    let (tried, size) = (inquiry.probes.len().min(MOST_PROBES), case_size(&inquiry.failure.input));
    for at in 0..tried {
        if case_size(&inquiry.probes[at].args) >= size || inquiry.tried(at)?.is_known_to_fail() {
            return Ok(None);
        }
    }
    Ok(Some(Diagnosis::observation(format!(
        "It is right on all {tried} small cases tried. This one is larger than any of them."
    ))))
}

/// `None` if a case of the kind fails, or there is none.
fn tally(inquiry: &mut Inquiry, kind: &Kind) -> Result<Option<Tally>, Halt> {
    let is_of_kind =
        |&at: &usize| (kind.holds)(&inquiry.probes[at].args, &inquiry.probes[at].expected);
    let (of_kind, others): (Vec<_>, Vec<_>) = (0..inquiry.probes.len()).partition(is_of_kind);
    if of_kind.is_empty()
        || (kind.holds)(&inquiry.failure.input, &inquiry.failure.expected)
        || inquiry.problem.answer(inquiry.first).is_ok_and(|it| (kind.holds)(inquiry.first, &it))
        || of_kind.iter().any(|&at| inquiry.probes[at].is_known_to_fail())
    {
        return Ok(None);
    }
    let mut tally = Tally { passed: 0, others: 0, failed: 0 };
    for at in of_kind.into_iter().take(MOST_PROBES) {
        if inquiry.tried(at)?.is_known_to_fail() {
            return Ok(None);
        }
        tally.passed += 1;
    }
    for at in others.into_iter().take(MOST_PROBES) {
        let probe = inquiry.tried(at)?;
        tally.others += 1;
        tally.failed += usize::from(probe.is_known_to_fail());
        if tally.failed >= FAILURES && probe.outcome.as_ref().is_some_and(|it| it.crash().is_some())
        {
            break;
        }
    }
    Ok((tally.failed >= FAILURES).then_some(tally))
}
