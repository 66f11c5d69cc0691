//! What a solution's words show, and its counts cannot. They name no cost by themselves.

use dungeon_learn::Language;

use crate::{Entry, Source, Token, TokenKind};

/// Libraries that do much work in what looks like one step.
const BULK: &str = "numpy scipy comb perm factorial bitset BitSet";
const HALVING: &str = "heappush heappop bisect bisect_left bisect_right insort lower_bound \
    upper_bound binarySearch priority_queue PriorityQueue MinPriorityQueue MaxPriorityQueue";
const SEARCHING: &str = "deque queue Queue Deque ArrayDeque popleft poll shift frontier visited";
const STORING: &str =
    "cache lru_cache set put computeIfAbsent setdefault insert emplace add append push push_back";

#[derive(Clone, Copy, Debug)]
pub struct Signs {
    /// It has work done where no tracer sees it.
    pub hides_work: bool,
    /// It has a heap or a binary search, so its time has a logarithm in it.
    pub halves: bool,
    /// It has that or a queue, and so fills no table in order.
    pub searches: bool,
    /// It has a means to keep a result.
    pub stores: bool,
    /// It has no means to keep results or to list choices, not even one that no tracer sees.
    pub only_scans: bool,
    /// It assigns to an item of an argument.
    pub writes_input: bool,
}

impl Signs {
    pub fn of(source: &Source, entry: &Entry) -> Self {
        let tokens = source.tokens();
        let has = |words: &str| tokens.iter().any(|it| words.split(' ').any(|w| w == it.text));
        // In these languages, one number can be a whole row of bits.
        let is_shift = |three: &[Token]| match [0, 1].map(|at| three[at].text) {
            [_, "<<"] => three[0].kind == TokenKind::Word,
            [">", ">"] => three[2].kind == TokenKind::Word,
            _ => false,
        };
        let shifts_row = matches!(source.language(), Language::Python | Language::JavaScript)
            && tokens.windows(3).any(is_shift);
        let is_half = |three: &[Token]| {
            matches!([0, 1, 2].map(|at| three[at].text), [")", "/" | "//", "2"] | [">", ">", "1"])
        };
        let halves = has(HALVING) || has("while") && tokens.windows(3).any(is_half);
        let tables = Vec::from_iter((0..tokens.len()).filter_map(|at| assigned(&tokens, at)));
        let mut params = entry.params.split(|c: char| !c.is_alphanumeric() && c != '_');
        // A set that is made in one go, as from the list of words, holds no results.
        let collects = regex!(
            r"(?x) \.\s*(set|put|add|append|push|insert|emplace|update|union|extend|concat|map|flatMap)
            | \b(combinations|permutations|product|reduce|re|regex|RegExp|Pattern)\b
            | \b(accumulate|transform|partial_sum|splice|unshift|fill|Array) \b | \bmap\( | &\s*\w+\s*:
            | \bnew\s+\w+\s*\[ | \]\s*\* | >\s*\w+\s*\([^)]*[+,]\s*\d
            | \| = | \+=?\s*\[ | \.\.\. | << | [\[{(][^\n;{]*\bfor\b.*\bin\b"
        );
        let searches = halves || has(SEARCHING);
        Self {
            hides_work: has(BULK) || shifts_row,
            halves,
            searches,
            only_scans: tables.is_empty()
                && !searches
                && !has(BULK)
                && !collects.is_match(source.code()),
            stores: has(STORING) || !tables.is_empty(),
            writes_input: params.any(|name| tables.contains(&name)),
        }
    }
}

/// The `dp` of `dp[i][j] = x`, if the token at `at` is such a sign of assignment.
fn assigned<'a>(tokens: &[Token<'a>], at: usize) -> Option<&'a str> {
    let mut before = at.checked_sub(1).filter(|_| matches!(tokens[at].text, "=" | "+=" | "??="))?;
    (tokens[before].text == "]").then_some(())?;
    while tokens[before].text == "]" {
        before = tokens[before].partner.filter(|&open| open < before)?.checked_sub(1)?;
    }
    Some(tokens[before].text)
}

#[test]
fn code_that_may_keep_results_out_of_sight_does_not_only_scan() {
    let problem =
        dungeon_learn::Problem::all().into_iter().find(|it| it.function == "canPartition");
    let only_scans = |statement: &str| {
        let text = format!("def canPartition(nums):\n    for x in nums:\n        {statement}\n");
        let source = Source::new(&text, Language::Python);
        Signs::of(&source, &source.entry(problem.unwrap()).unwrap()).only_scans
    };
    assert!(only_scans("gap = abs(gap - x) if x in set(nums) else gap"));
    for statement in ["sums = {it + x for it in sums}", "sums.add(x)", "bits |= bits << x"] {
        assert!(!only_scans(statement), "{statement}");
    }
}
