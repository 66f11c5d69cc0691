//! Explains a case that a solution failed after other calls, but passes alone.

use dungeon_learn::{Args, Language, Nature, Problem};

use crate::source::c_declared;
use crate::{Diagnosis, Error, Source};

/// How often a case must fail after the same calls, and pass without them, to rule out chance.
const REPEATS: usize = 3;

/// Looks for the earlier calls that make `case` fail: the first of those that `passed`, the last, or
/// all. `first_failure` runs cases in a new session, and gives the index of the first that fails.
pub fn diagnose(
    problem: &Problem,
    source: &Source,
    case: &Args,
    passed: &[Args],
    mut first_failure: impl FnMut(&[Args]) -> Result<Option<usize>, Error>,
) -> Result<Diagnosis, Error> {
    let alone = std::slice::from_ref(case);
    let ends = passed.first().into_iter().chain(passed.last()).map(std::slice::from_ref);
    'replays: for earlier in ends.chain([passed]) {
        for _ in 0..REPEATS {
            if first_failure(&[earlier, alone].concat())? != Some(earlier.len()) {
                continue 'replays;
            }
            if first_failure(alone)?.is_some() {
                break 'replays;
            }
        }
        let calls = match earlier {
            [one] if one[0].size() <= 16 => format!("a call with {}", problem.show(one)),
            _ => "earlier calls".into(),
        };
        let cause = format!("It is right on this case alone, but wrong after {calls}.");
        // In C and C++, a call also leaves behind whatever was on its stack and in its heap.
        let has_raw_memory = matches!(source.language(), Language::C | Language::Cpp);
        return Ok(match has_raw_memory && !changes_global_or_static(source.code()) {
            true => stale_memory(cause),
            false => shared_state(cause),
        });
    }
    Ok(Diagnosis {
        mistake: None,
        nature: Nature::Observation,
        cause: "It passed this case when it was run again: its result varies.".into(),
        fix: "Look for a value that is read before it is set, or for chance or the clock.",
        hint: "Does your code do the same thing on every run?",
    })
}

fn shared_state(cause: String) -> Diagnosis {
    Diagnosis {
        mistake: Some("shared-state"),
        nature: Nature::Slip,
        cause,
        fix: "Something outlives the call: a global or static cache, a class variable, or a \
              default argument. Make it anew at the start of each call; LeetCode too runs many \
              cases in one process.",
        hint: "What does your code remember from one call to the next?",
    }
}

fn stale_memory(cause: String) -> Diagnosis {
    Diagnosis {
        mistake: None,
        nature: Nature::Observation,
        cause,
        fix: "Look for memory that is read before it is set, or past an array's end. A local array, \
              or a block from `malloc` or `new`, starts with whatever was there before.",
        hint: "Has everything that your code reads been given a value?",
    }
}

/// Whether C or C++ code changes a global or static variable after declaring it.
fn changes_global_or_static(code: &str) -> bool {
    let globals = c_declared(code);
    let statics =
        Vec::from_iter(regex!(r"\bstatic\b[^;({]*").find_iter(code).map(|it| it.as_str()));
    let is_global_or_static = |name: &str| {
        let mut in_statics = statics.iter().flat_map(|it| regex!(r"\w+").find_iter(it));
        globals.iter().any(|it| it == name) || in_statics.any(|it| it.as_str() == name)
    };
    // Each of the three forms captures the variable's name.
    let change = regex!(
        r"(?x)
        (?: [;{}()=:?] | \breturn | \belse ) \s*  # No type comes before it, so it is not declared here.
        (?: \w+ (?: :: | -> ) )? (\w+) \s*        # `memo` or `Solution::memo`,
        (?: \[ [^;=]* \] \s* )*                   # any subscripts, and a change.
        (?: [-+*|^]?=[^=] | \+\+\W | --\W | \. (?: insert | emplace | push | resize ) )
        | & \s* \w+ \s* = \s* (\w+)               # `int &entry = memo[r]`
        | \+\+ (\w+)                              # `++calls`
        "
    );
    let mut changed =
        change.captures_iter(code).filter_map(|found| found.iter().skip(1).flatten().next());
    changed.any(|name| is_global_or_static(name.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_global_or_static_that_changes_outlives_a_call() {
        for (code, outlives) in [
            ("int memo[9][9]; int f(int r) { return memo[r][r + 1] = 1; }", true),
            ("int best = 0; void f(int r) { if (r) best = max(best, r); }", true),
            ("map<int, int> seen; void f(int r) { seen.insert({r, 1}); }", true),
            ("vector<int> memo(9, -1); int f(int r) { int &it = memo[r]; return it = 1; }", true),
            ("struct S { int f() { static int calls; return ++calls; } };", true),
            ("int f(int r) { int ways[9]; ways[r] = 1; return ways[0]; }", false),
            ("int dx[] = {0, 1}; int f(int r) { int t[9]; t[r] = dx[r]; return t[0]; }", false),
            ("#define r 1\nstatic int f(int r) { r = 2; return r; }", false),
            ("class S { int memo[9]; public: int f() { return memo[0] = 1; } };", false),
        ] {
            assert_eq!(changes_global_or_static(code), outlives, "{code}");
        }
    }
}
