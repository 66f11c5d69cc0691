//! Faults in the use of a language rather than in the algorithm.

use dungeon_learn::{Language, Nature, Problem, Value};

use crate::source::Source;
use crate::{Cause, Diagnosis, FailedCase, Outcome, reduce};

/// For a result that misses the answer by a sliver.
pub fn rounding(failure: &FailedCase) -> Option<Diagnosis> {
    let (Outcome::Returned(got), Value::Int(expected)) = (&failure.outcome, &failure.expected)
    else {
        return None;
    };
    let miss = (got.as_f64()? - *expected as f64).abs();
    (miss > 0.0 && miss < 1e-3).then(|| Diagnosis {
        mistake: None,
        nature: Nature::Slip,
        cause: "The result is off by a rounding error: floating point keeps about 16 digits, and \
                loses the rest of a large product or a quotient."
            .into(),
        fix: "Keep to whole numbers (`//` in Python, `BigInt` in JavaScript), or round the result \
              to the nearest one.",
        hint: "Is every number on the way to your result held exactly?",
    })
}

/// For adding to the largest integer, at which C and C++ stop, and which wraps around elsewhere.
pub fn infinity_overflow(
    problem: &Problem,
    failure: &FailedCase,
    source: &Source,
) -> Option<Diagnosis> {
    /// More than any input's numbers add up to, but for a huge coin.
    const NEAR: i64 = 10_000_000;
    let has_stopped = failure.outcome.cause() == Some(Cause::Overflow);
    let is_near_least = |got| {
        [i32::MIN.into(), i64::MIN].into_iter().any(|least| (least..least + NEAR).contains(&got))
    };
    // Code that names the smallest integer can return it without any overflow.
    let smallest =
        regex!(r"MIN_VALUE|_MIN\b|::MIN\b|>::min\b|MinInt|-\s*[\w.:]*MAX|2147483648|<<\s*(31|63)");
    let has_wrapped = failure.outcome.int().is_some_and(is_near_least)
        && source.language() != Language::Python
        && !smallest.is_match(source.code());
    let is_input_small = reduce::numbers(&failure.input).iter().all(|number| number.abs() < NEAR);
    if !(is_input_small && (has_stopped || has_wrapped)) {
        return None;
    }
    Some(match problem.mistake("infinity-overflow") {
        Some(mistake) => mistake.diagnosis(),
        None => Diagnosis {
            mistake: None,
            nature: Nature::Slip,
            cause: "It does arithmetic on the largest integer, which overflows.".into(),
            fix: "Use an infinity that leaves room to add to it, such as 10^9.",
            hint: "What happens to your infinity when a number is added to it?",
        },
    })
}

/// For a stack overflow.
pub fn endless_recursion(language: Language) -> Diagnosis {
    Diagnosis {
        mistake: None,
        nature: Nature::Observation,
        cause: "The stack has room for recursion more than 10,000 calls deep.".into(),
        fix: match language {
            Language::C | Language::Cpp => {
                "See that every call moves toward a base case, and that none can step past it. \
                 A very large local array also overflows the stack."
            }
            _ => "See that every call moves toward a base case, and that none can step past it.",
        },
        hint: "What stops your recursion on this input?",
    }
}
