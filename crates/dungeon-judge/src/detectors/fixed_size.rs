//! Makes a table of a fixed size larger. If that mends the failure, the table was too small.

use super::inquiry::{Found, Inquiry};
use crate::{Diagnosis, Source, Submission, Token, TokenKind};

const PROBES: usize = 100;
/// A smaller number is more likely the length of a rolling row, or a subscript.
const LEAST_SIZE: u64 = 10;
/// Each takes a build of its own.
const MOST_SIZES: usize = 3;

pub fn too_small(inquiry: &mut Inquiry) -> Found {
    let Inquiry { judge, failure, .. } = *inquiry;
    let tokens = judge.source.tokens();
    let sizes = sizes(&tokens);
    for at in 0..inquiry.probes.len().min(PROBES) {
        if sizes.is_empty() || inquiry.tried(at)?.is_known_to_fail() {
            return Ok(None);
        }
    }
    for (size, line) in sizes {
        let source = &enlarged(judge.source, &tokens, size);
        let program = match judge.program.edited(&Submission { source, ..judge.submission() }) {
            Err(crate::Error::Unguarded) => return Ok(None),
            built => built?,
        };
        let Ok(program) = program else { continue };
        let outcome = program.session(judge.limit).call(&failure.input)?.outcome;
        let effect = if outcome.is(&failure.expected) {
            "gets this case right"
        } else if outcome.is_timeout() && failure.outcome.crash().is_some() {
            "no longer crashes on this case, though it is too slow"
        } else {
            continue;
        };
        let cause = format!(
            "It has a table of a fixed size, {size}, which is too small for this input. With ten \
             times the room, wherever the code counts on that size, it {effect}."
        );
        let fix = "Take the size from the input, or from the largest that the constraints allow.";
        let hint = "How large can the input be, and how large is your table?";
        return Ok(Some(Diagnosis::slip(cause, fix, hint).at(line)));
    }
    Ok(None)
}

/// The numbers that give a table's size, the smallest first, each with its line.
fn sizes(tokens: &[Token]) -> Vec<(u64, usize)> {
    let is_used_as_size =
        |name: &str| (0..tokens.len()).any(|at| tokens[at].text == name && is_size(tokens, at));
    let is_constant = |at: usize| match [2, 1].map(|back| before(tokens, at, back)) {
        ["define", name] => is_used_as_size(name),
        [name, "="] => name.starts_with(char::is_uppercase) && is_used_as_size(name),
        _ => false,
    };
    let sizes = (0..tokens.len()).filter_map(|at| {
        let size = number(&tokens[at]).filter(|&size| size >= LEAST_SIZE)?;
        (is_size(tokens, at) || is_constant(at)).then_some((size, tokens[at].line))
    });
    let mut sizes = Vec::from_iter(sizes);
    sizes.sort_unstable();
    sizes.dedup_by(|later, earlier| is_near(later.0, earlier.0));
    sizes.truncate(MOST_SIZES);
    sizes
}

/// Whether the token at `at` is the N of `dp[N]`, `[0] * N`, `Array(N)` or `vector<int> dp(N)`.
fn is_size(tokens: &[Token], at: usize) -> bool {
    match [3, 2, 1].map(|back| before(tokens, at, back)) {
        [_, "]", "[" | "*"] | ["]", "*", "("] | [_, "length", ":"] | [">" | ">>", _, "("] => true,
        [_, "Array" | "range" | "resize" | "assign" | ">", "("] => true,
        [_, _, "["] => at >= 2 && tokens[at - 2].kind == TokenKind::Word,
        _ => false,
    }
}

fn before<'a>(tokens: &[Token<'a>], at: usize, back: usize) -> &'a str {
    at.checked_sub(back).map_or("", |at| tokens[at].text)
}

fn number(token: &Token) -> Option<u64> {
    token.text.parse::<u32>().ok().map(u64::from)
}

/// A table of 10005 goes with a loop up to 10000, and one of 11 with a loop up to 10.
fn is_near(number: u64, size: u64) -> bool {
    number.abs_diff(size) <= 1 + size / 20
}

/// The solution with a size, and the bounds that go with it, ten times as large.
fn enlarged(source: &Source, tokens: &[Token], size: u64) -> Source {
    let mut text = source.text().to_owned();
    for token in tokens.iter().rev().filter(|it| number(it).is_some_and(|it| is_near(it, size))) {
        text.insert(token.span.end, '0');
    }
    Source::new(&text, source.language())
}

#[test]
fn a_size_is_told_from_what_a_table_is_filled_with() {
    use dungeon_learn::Language::{Cpp, JavaScript, Python};
    for (text, language, expected) in [
        ("dp = [[5000] * 101 for _ in range(20)]", Python, &[20, 101][..]),
        ("const int N = 12, INF = 999; vector<int> dp(N, 500);", Cpp, &[12]),
        ("int dp[11][1001]; int other[10];", Cpp, &[10, 1001]),
        ("dp = new Array(101).fill(10001)", JavaScript, &[101]),
    ] {
        let found = sizes(&Source::new(text, language).tokens());
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.0)), expected, "{text}");
    }
}
