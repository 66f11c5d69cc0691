//! Faults in how a solution holds its numbers, rather than in its method.

use dungeon_learn::{Group, Kind, Language, Value};

use super::inquiry::{Found, Halt, Inquiry, Probe};
use crate::{Cause, Diagnosis, Outcome, reduce};

const IS_EXACT: &str = "Is every number on the way to your result held exactly?";
/// More than any input's numbers add up to, but for a huge coin.
const NEAR: i64 = 10_000_000;

pub fn wrong_type(Inquiry { failure, .. }: &mut Inquiry) -> Found {
    let (cause, fix) = match (&failure.outcome, &failure.expected) {
        (Outcome::Returned(got), Value::Bool(_)) if got.is_number() => (
            format!("It returns the number {got}, where a Boolean is due: true or false."),
            "Turn the number into the answer to the question, with a comparison.",
        ),
        (Outcome::Returned(got), Value::Int(_)) if got.is_boolean() => (
            format!("It returns the Boolean {got}, where a number is due."),
            "Return a number on every path: 1 or 0, say, in place of a comparison.",
        ),
        _ => return Ok(None),
    };
    Ok(Some(Diagnosis::slip(cause, fix, "What kind of value does the problem ask for?")))
}

/// For a result that misses the answer by a sliver.
pub fn rounding(Inquiry { failure, .. }: &mut Inquiry) -> Found {
    let (Outcome::Returned(got), Value::Int(expected)) = (&failure.outcome, &failure.expected)
    else {
        return Ok(None);
    };
    let miss = got.as_f64().map_or(0.0, |got| (got - *expected as f64).abs());
    Ok((miss > 0.0 && miss < 1e-3).then(|| {
        inexact(
            "The result is off by a rounding error: floating point keeps about 16 digits, and \
             loses the rest of a large product or a quotient.",
        )
    }))
}

/// For a formula whose rounding error is hidden, because its result is cut to a whole number.
pub fn truncation(inquiry: &mut Inquiry) -> Found {
    let (problem, source, failure) = (inquiry.problem, inquiry.judge.source, inquiry.failure);
    let divides_floats = regex!("[^/]/[^/]").is_match(source.code())
        && (matches!(
            source.language(),
            Language::Python | Language::JavaScript | Language::TypeScript
        ) || regex!("double|float|f32|f64").is_match(source.code()));
    let answer = failure.expected.int();
    let is_formula = problem.params.iter().all(|it| it.kind == Kind::Int);
    if !(is_formula && divides_floats && answer >= 10 && failure.outcome.int() == Some(answer - 1))
    {
        return Ok(None);
    }
    // A wrong formula can miss by one too, but it is wrong nearly everywhere.
    let (cases, mut right) = (problem.group(Group::Edge, 0), 0);
    for case in &cases {
        right += usize::from(inquiry.is_right_on(case)?);
    }
    Ok((2 * right > cases.len()).then(|| {
        inexact(
            "It divides in floating point, and is right on most inputs but one too low here. \
             A quotient can land just under a whole number, and is then cut down.",
        )
    }))
}

fn inexact(cause: &str) -> Diagnosis {
    let fix = "Keep to whole numbers (`//` in Python, `BigInt` in JavaScript), multiplying before \
               you divide; or round the result to the nearest one.";
    Diagnosis::slip(cause, fix, IS_EXACT)
}

/// For arithmetic past the largest integer, at which C and C++ stop, and which wraps elsewhere.
pub fn overflow(inquiry: &mut Inquiry) -> Found {
    let (problem, failure) = (inquiry.problem, inquiry.failure);
    let known = |name| problem.mistake(name).map(Diagnosis::from);
    if adds_to_infinity(inquiry) {
        return Ok(known("infinity-overflow").or(Some(Diagnosis::slip(
            "It does arithmetic on the largest integer, which overflows.",
            "Use an infinity that leaves room to add to it, such as 10^9.",
            "What happens to your infinity when a number is added to it?",
        ))));
    }
    let Some(words) = failure.outcome.crash().filter(|it| it.contains("integer overflow")) else {
        return Ok(None);
    };
    if words.contains(" * ") {
        return Ok(known("overflow"));
    }
    let tables = problem.tables(&failure.input);
    let mut entries = tables.iter().flat_map(|table| table.entries()).flatten();
    Ok(entries.any(|&entry| i32::try_from(entry).is_err()).then(|| {
        Diagnosis::slip(
            "The answer fits in an `int`, but some entries of the table, which never reach the \
             answer, do not. In C and C++ a signed overflow is an error.",
            "Keep the counts in `unsigned`, which may wrap. On a large input even `long long` \
             overflows.",
            "How large can an entry be that the answer does not depend on?",
        )
    }))
}

/// For a crash on a sum with a huge number of the input, which half that number does not cause.
pub fn adds_to_huge_input(inquiry: &mut Inquiry) -> Found {
    let failure = inquiry.failure;
    // C and C++ stop at the sum. Elsewhere it wraps, and is then used as an index.
    let sign = regex!(r"integer overflow: \d+ \+|-2147\d{6}\b");
    let numbers = reduce::numbers(&failure.input);
    let huge = numbers.iter().copied().max().filter(|&it| it > i64::from(i32::MAX) - NEAR);
    let Some(huge) = huge.filter(|_| failure.outcome.crash().is_some_and(|it| sign.is_match(it)))
    else {
        return Ok(None);
    };
    let halved = Vec::from_iter(numbers.iter().map(|&it| it.min(huge / 2)));
    Ok(inquiry.is_right_on(&reduce::with_numbers(&failure.input, &halved))?.then(|| {
        Diagnosis::slip(
            format!(
                "A sum with the input's {huge} in it passes the largest `int`. With half that \
                 number, it gets this case right."
            ),
            "Compare before you add, as in `b <= limit - a`, or add in 64 bits.",
            "How large can a number of the input be, and what is added to it?",
        )
        .named("sum-overflow")
    }))
}

fn adds_to_infinity(Inquiry { judge, failure, .. }: &Inquiry) -> bool {
    let has_stopped = failure.outcome.cause() == Some(Cause::Overflow);
    let is_near_least = |got| {
        [i32::MIN.into(), i64::MIN].into_iter().any(|least| (least..least + NEAR).contains(&got))
    };
    // Code that names the smallest integer can return it without any overflow.
    let smallest =
        regex!(r"MIN_VALUE|_MIN\b|::MIN\b|>::min\b|MinInt|-\s*[\w.:]*MAX|2147483648|<<\s*(31|63)");
    let has_wrapped = failure.outcome.int().is_some_and(is_near_least)
        && judge.source.language() != Language::Python
        && !smallest.is_match(judge.source.code());
    let is_input_small = reduce::numbers(&failure.input).iter().all(|number| number.abs() < NEAR);
    is_input_small && (has_stopped || has_wrapped)
}

/// For a result that is a huge constant of the solution, give or take the input's own numbers.
pub fn own_infinity(inquiry: &mut Inquiry) -> Found {
    /// How many times all the input's numbers together a constant must be, to be an infinity.
    const HUGE: f64 = 50.0;
    let (judge, failure) = (inquiry.judge, inquiry.failure);
    let Outcome::Returned(got) = &failure.outcome else { return Ok(None) };
    let Some(number) = got.as_f64().or_else(|| got.as_str()?.parse().ok()) else { return Ok(None) };
    let numbers = reduce::numbers(&failure.input).into_iter().chain([failure.expected.int()]);
    let reach = numbers.map(|it| it.abs() as f64 + 1.0).sum::<f64>();
    let is_near = |it: &f64| *it > HUGE * reach && (number.abs() - it).abs() <= reach;
    let is_impossible = judge.problem.is_impossible(&failure.expected);
    let is_infinity = number.is_infinite()
        || constants(judge.source.code()).iter().any(is_near)
        || is_impossible && is_one_past_an_argument(inquiry, number)?;
    if !is_infinity {
        return Ok(None);
    }
    let (cause, hint) =
        ("Its result comes from its own infinity", "Where does that huge number come from?");
    Ok(Some(match is_impossible {
        true => Diagnosis::slip(
            format!(
                "{cause}. There is indeed no way, but the problem wants {} for that.",
                failure.expected
            ),
            "Test for your infinity just before you return, and allow for what has been added to it.",
            hint,
        ),
        false => Diagnosis {
            hint,
            ..Diagnosis::observation(format!("{cause}, as if there were no way."))
        },
    }))
}

/// Whether a result is such as `amount + 1`, and so is that on every probe that has no way.
fn is_one_past_an_argument(inquiry: &mut Inquiry, result: f64) -> Result<bool, Halt> {
    let is_below = |arg: &Value| matches!(*arg, Value::Int(int) if (int + 1) as f64 == result);
    let Some(param) = inquiry.failure.input.iter().position(is_below) else { return Ok(false) };
    for at in 0..inquiry.probes.len() {
        if inquiry.problem.is_impossible(&inquiry.probes[at].expected) {
            let Probe { args, outcome, .. } = inquiry.tried(at)?;
            if outcome.as_ref().and_then(Outcome::int) != Some(args[param].int() + 1) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The numbers that code writes out, as powers too, and the largest ones that languages name.
fn constants(code: &str) -> Vec<f64> {
    let number = regex!(
        r"\b(?:0[xX]([\da-fA-F]+)|(\d[\d_']*(?:\.\d*)?(?:[eE]\+?\d+)?)[lL]*(?:\s*(\*\*|<<)\s*(\d+))?)"
    );
    let value = |found: regex_lite::Captures| {
        if let Some(digits) = found.get(1) {
            return Some(u64::from_str_radix(digits.as_str(), 16).ok()? as f64);
        }
        let base: f64 = found[2].replace(['_', '\''], "").parse().ok()?;
        Some(match found.get(3).map(|operator| operator.as_str()) {
            Some("**") => base.powi(found[4].parse().ok()?),
            Some(_) => base * 2_f64.powi(found[4].parse().ok()?),
            None => base,
        })
    };
    let named = [31, 30, 53, 63].map(|bits| 2_f64.powi(bits));
    let named =
        named.into_iter().filter(|_| regex!(r"MAX|MIN|maxsize|::m(ax|in)|MaxInt").is_match(code));
    number.captures_iter(code).filter_map(value).chain(named).collect()
}
