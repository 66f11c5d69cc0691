//! Searches for repairs with the real compilers.

use dungeon_judge::{Compiled, Edit, Options, Verdict, recognise};
use dungeon_learn::Language;
use dungeon_run::build;
use dungeon_testing::has;

/// The verdict, and what the search finds. A whole repair must also pass the cases of another seed.
fn searched(name: &str, text: &str) -> (Verdict, Option<Edit>) {
    let language = name.rsplit('.').next().and_then(Language::find).unwrap();
    let compiled = |text: &str| {
        Compiled::new(&build, text, language, recognise(text, language).unwrap()).unwrap()
    };
    let (options, solution) = (|seed| Options { seed, ..Options::default() }, compiled(text));
    let report = solution.check(&options(0)).unwrap();
    let found = solution.repair(&report, &options(0), &|_| true).unwrap();
    if let Some(edit) = found.as_ref().filter(|edit| edit.remains.is_none()) {
        let again = compiled(&edit.apply(text)).check(&options(99)).unwrap();
        assert_eq!(again.verdict(), Verdict::Accepted, "{name}");
    }
    (report.verdict(), found)
}

/// The verdict, and the lines of a whole repair.
fn repaired(name: &str, text: &str) -> (Verdict, Vec<usize>) {
    let (verdict, found) = searched(name, text);
    assert!(found.iter().all(|edit| edit.remains.is_none()), "{name}");
    (verdict, found.iter().flat_map(Edit::lines).map(|changes| changes[0].line).collect())
}

#[test]
#[ignore = "slow"]
fn a_slip_is_repaired_in_every_language() {
    let samples = include_str!("samples/slips.txt");
    for (name, line) in [
        ("174-in-place.py", 10),
        ("174-single-array.js", 3),
        ("64-in-place.ts", 3),
        ("174-tabulation.java", 12),
        ("664-by-length.cpp", 8),
        ("120-bottom-up.rs", 6),
        ("174-two-rows.go", 16),
    ] {
        let sample = samples.split("\n=== ").find(|it| it.starts_with(name)).unwrap();
        assert_eq!(repaired(name, sample.split_once('\n').unwrap().1).1, [line], "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn a_crash_and_a_time_out_are_repaired_too() {
    let past_the_end = "int uniquePaths(int m, int n) {
    int* ways = calloc(n, sizeof(int));
    ways[0] = 1;
    for (int r = 0; r < m; r++)
        for (int c = 1; c <= n; c++) ways[c] += ways[c - 1];
    return ways[n - 1];
}";
    assert_eq!(repaired(".c", past_the_end), (Verdict::RuntimeError, vec![5]));

    let stuck = "function uniquePaths(m, n) {
  const ways = Array(n).fill(1);
  for (let r = 1; r < m; r--)
    for (let c = 1; c < n; c++) ways[c] += ways[c - 1];
  return ways[n - 1];
}";
    assert_eq!(repaired(".js", stuck), (Verdict::TimeLimit, vec![3]));
}

#[test]
#[ignore = "slow"]
fn an_edit_that_only_turns_the_memo_off_is_no_repair() {
    let text = "def uniquePaths(m, n):
    memo = {}
    def ways(r, c):
        if r == 0 or c == 0:
            return 1
        if abs(r - c) not in memo:
            memo[abs(r - c)] = ways(r - 1, c) + ways(r, c - 1)
        return memo[abs(r - c)]
    return ways(m - 1, n - 1)";
    assert_eq!(repaired(".py", text), (Verdict::WrongAnswer, vec![]));
}

#[test]
#[ignore = "slow"]
fn a_change_that_spoils_another_case_is_no_partial_repair() {
    if !has("node") {
        return;
    }
    // To look under `key + 1` mends the small cases, and only because it finds nothing there.
    let text = "const memo = {};
function count(r, c, m, n) {
  if (r >= m || c >= n) return 0;
  if (r == m - 1 && c == n - 1) return 1;
  const key = r + '-' + c;
  if (memo[key] === undefined) memo[key] = count(r + 1, c, m, n) + count(r, c + 1, m, n);
  return memo[key];
}
const uniquePaths = (m, n) => count(0, 0, m, n);";
    let edit = searched(".js", text).1;
    assert!(edit.as_ref().is_none_or(|it| it.remains.is_none()), "{edit:?}");
}

#[test]
#[ignore = "slow"]
fn a_table_that_is_too_small_is_not_mended_by_never_reading_it() {
    let text = "known = [0] * 24
def climbStairs(n):
    if known[n]:
        return known[n]
    return 1 if n < 2 else climbStairs(n - 1) + climbStairs(n - 2)";
    let repaired = searched(".py", text).1.map(|edit| edit.apply(text));
    assert!(repaired.as_ref().is_none_or(|it| it.contains("if known[n]:")), "{repaired:?}");

    // Any subscript that stays inside the table would end this crash.
    let text = "def climbStairs(n):
    known = [-1] * n
    def ways(i):
        if i >= n:
            return int(i == n)
        if known[i + 1] != -1:
            return known[i + 1]
        return ways(i + 1) + ways(i + 2)
    return ways(0)";
    let edit = searched(".py", text).1.unwrap();
    assert_eq!(edit.new_lines(text), [(2, "    known = [-1] * (n + 1)".into())]);
}

#[test]
fn a_partial_repair_says_what_remains() {
    if !has("python3") {
        return;
    }
    let slow = "def minPathSum(g, r=0, c=0):
    if r == len(g) or c == len(g[0]):
        return inf
    rest = min(minPathSum(g, r + 1, c), minPathSum(g, r, c + 1))
    return g[r][c] - (0 if rest == inf else rest)";
    // The special cases would take two more lines to mend.
    let wrong = "def uniquePaths(m, n):
    if (m, n) == (3, 4):
        raise ValueError
    if (m, n) == (4, 3):
        raise ValueError
    return comb(m + n - 2, m - 1) + 1";
    for (text, new, is_right_on_small, what) in [
        (slow, "g[r][c] + (0 if", true, "was still running"),
        (wrong, "m - 1)", false, "crashed: ValueError"),
    ] {
        let edit = searched(".py", text).1.unwrap();
        let remains = edit.remains.as_ref().unwrap();
        assert!(edit.new_lines(text)[0].1.contains(new), "{edit:?}");
        assert!(remains.outcome.to_string().starts_with(what), "{edit:?}");
        assert_eq!(remains.is_right_on_small, is_right_on_small);
    }
}

#[test]
#[ignore = "slow"]
fn a_repair_is_neither_a_constant_nor_a_way_around_the_fault() {
    let constant = "def stoneGame(piles):\n    return False";
    assert_eq!(repaired(".py", constant), (Verdict::WrongAnswer, vec![]));

    // `min(t[y, j], ...)` passes too, as the 1 is then never read.
    let capped = "def maximalSquare(g):
    t = defaultdict(int)
    for i, j in product(range(len(g)), range(len(g[0]))):
        if g[i][j] == '1':
            t[i, j] = 1
            for y, x in [(i - 1, j), (i - 1, j - 1), (i, j - 1)]:
                t[i, j] = min(t[i, j], t[y, x])
            t[i, j] += 1
    return max(t.values(), default=0) ** 2";
    assert_eq!(repaired(".py", capped).1, [5]);

    let needless = "def uniquePaths(m, n):
    if m == 2:
        return 1
    return comb(m + n - 2, m - 1)";
    let edit = searched(".py", needless).1.unwrap();
    assert!(!edit.apply(needless).contains("if"), "{edit:?}");

    // The two lines pass when they are swapped, too.
    let spoils = "def climbStairs(n):
    ways = [1] * (n + 1)
    for i in range(2, n + 1):
        ways[i] = ways[i - 1] + ways[i - 2]
        ways[i] += 1000 * (i // 3)
    return ways[n]";
    assert_eq!(repaired(".py", spoils).1, [5]);

    // This branch is too long for a repair to delete.
    let longer =
        needless.replace("return 1", "m += 50\n        n += 70\n        return m * 30 + n * 20");
    let edit = searched(".py", &longer).1.unwrap();
    assert!(edit.why.is_some_and(|why| why.contains("delete")), "{edit:?}");
}

#[test]
#[ignore = "slow"]
fn a_repair_is_written_as_the_language_would_have_it() {
    let takes_zero_for_unknown = "function rob(nums, at = 0, known = new Map()) {
  if (at >= nums.length) return 0;
  if (known.get(at)) return known.get(at);
  known.set(at, Math.max(rob(nums, at + 1, known), nums[at] + rob(nums, at + 2, known)));
  return known.get(at);
}";
    let lacks_brackets = "def numDecodings(s):
    ways = [0] * len(s) + [1]
    for i in reversed(range(len(s))):
        if s[i] != '0':
            ways[i] = ways[i + 1]
        if i + 1 < len(s) and s[i] == '1' or s[i] == '2' and s[i + 1] < '7':
            ways[i] += ways[i + 2]
    return ways[0]";
    let overwrites = "def climbStairs(n):
    a, b = 1, 1
    for _ in range(n - 1):
        a = b
        b = a + b
    return b";
    let one_short = "def climbStairs(n):
    ways = [1] * n
    for i in range(2, n + 1):
        ways[i] = ways[i - 1] + ways[i - 2]
    return ways[n]";
    let needs_two_houses = "class Solution {
    public int rob(int[] nums) {
        int n = nums.length;
        int before = nums[0], most = Math.max(nums[0], nums[1]);
        for (int i = 2; i < n; i++) {
            int next = Math.max(most, before + nums[i]);
            before = most;
            most = next;
        }
        return most;
    }
}";
    // `max(1, last)` passes too, if what the memory holds is negative.
    let unset = "int climbStairs(int n) {
    int last;
    for (int i = 1, a = 1, b = 1; i < n; i++) last = a + b, a = b, b = last;
    return last;
}";
    // A longer row passes too, since a negative index then lands in its unused end.
    let wraps = "def canPartition(nums):
    half, odd = divmod(sum(nums), 2)
    can = [True] + [False] * half
    for x in nums:
        for t in range(half, 0, -1):
            can[t] = can[t] or can[t - x]
    return not odd and can[half]";
    // `@cache` passes too, and leaves the memo as it was.
    let forgets_zero = "def rob(nums):
    known = [0] * len(nums)
    def best(i):
        if i >= len(nums):
            return 0
        if known[i] > 0:
            return known[i]
        known[i] = max(best(i + 1), nums[i] + best(i + 2))
        return known[i]
    return best(0)";
    let zero_for_none = "def lengthOfLIS(nums):
    @cache
    def longest(i, last=None):
        if last and nums[i] <= last:
            return 0
        return 1 + max((longest(j, nums[i]) for j in range(i + 1, len(nums))), default=0)
    return max(map(longest, range(len(nums))))";
    for (name, text, wanted) in [
        (".py", zero_for_none, "if last is not None and"),
        (".cpp", unset, "int last = 1;"),
        (".py", wraps, "(t >= x and can[t - x])"),
        (".py", forgets_zero, "known = [-1]"),
        (".py", one_short, "[1] * (n + 1)"),
        (".java", needs_two_houses, "== 1) return nums[0];"),
        (".py", overwrites, "b = old_a + b"),
        (".js", takes_zero_for_unknown, "if (known.has(at))"),
        (".py", lacks_brackets, "and (s[i]"),
    ] {
        let repaired = searched(name, text).1.map(|edit| edit.apply(text)).unwrap_or_default();
        assert!(repaired.contains(wanted), "{repaired}");
    }
}

#[test]
#[ignore = "slow"]
fn a_change_that_mends_a_wrong_answer_is_not_explained_by_slowness() {
    let text = "class Solution {
    public int lengthOfLIS(int[] nums) { return longest(nums, 0, -1001); }
    int longest(int[] nums, int i, int last) {
        if (i == nums.length) return 0;
        int skipped = longest(nums, i + 1, last);
        return last < nums[i] ? Math.max(skipped, 1 + longest(nums, i + 1, nums[i])) : skipped;
    }
}";
    let edit = searched(".java", text).1.unwrap();
    assert!(edit.apply(text).contains("0, Integer.MIN_VALUE)") && edit.why.is_none(), "{edit:?}");
}
