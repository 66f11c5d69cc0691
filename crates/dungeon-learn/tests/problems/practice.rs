//! Finding the recurrence: each problem's exercise, and what is said of a typed rule.

use dungeon_learn::practice::Ruling;
use dungeon_learn::{Look, Problem};
use serde_json::json;

use crate::declarations::{KNAPSACK, load, try_load};
use crate::problem;

/// The ruling in a line.
fn told(slug: &str, rule: &str) -> String {
    match problem(slug).check_rule(rule) {
        Ok(Ruling::Right { remark, .. }) => format!("right: {}", remark.unwrap_or_default()),
        Ok(Ruling::Wrong { input, words, .. }) => format!("{input}: {words}"),
        Err(error) => format!("unread: {}", error.message),
    }
}

#[test]
fn every_table_can_be_filled_by_hand_and_its_own_rule_is_right() {
    for problem in Problem::all().into_iter().filter(|it| !it.methods().is_empty()) {
        let (slug, exercise) = (problem.slug, json!(problem.exercise().unwrap()));
        let entries = exercise["entries"].as_array().unwrap().iter().filter(|it| !it.is_null());
        assert!((5..=16).contains(&entries.count()), "{slug}");
        assert_eq!(exercise["tempting"].as_array().unwrap().len(), 2, "{slug}");
        assert!(problem.family.is_some() && !problem.examples.contains(&problem.tiny_input()));
        let ruling = told(slug, exercise["rule"].as_str().unwrap());
        assert!(ruling.starts_with("right"), "{slug}: {ruling}");
    }
    assert!(problem("zuma-game").exercise().is_err());
}

#[test]
fn a_right_rule_is_right_however_it_is_put() {
    for (slug, rule) in [
        // Its entry for stair 0 is not ours, but no answer needs that.
        ("climbing-stairs", "i if i <= 2 else ways(i-1) + ways(i-2)"),
        ("climbing-stairs", "dp[i] = 0 if i < 0 else 1 if i == 0 else dp[i - 1] + dp[i - 2]"),
        ("climbing-stairs", "return 1 if i >= n - 1 else f(i + 1) + f(i + 2)"),
        ("climbing-stairs", "f(i) = f(i - 1) + f(i - 2)\nf(0) = f(1) = 1"),
        ("climbing-stairs", "dp[1] = 1; dp[2] = 2; dp[i] = dp[i - 1] + dp[i - 2];"),
        ("climbing-stairs", "f(i) = 1 if i ≤ 1\nf(i) = f(i - 1)\n  + f(i - 2)"),
        ("unique-paths", "f(0, c) = 1,\nf(r, 0) = 1,\nf(r, c) = f(r - 1, c) + f(r, c - 1)"),
        (
            "decode-ways",
            "1 if i == 0 else (f(i - 1) if s[i - 1] != '0' else 0)
            + (f(i - 2) if i > 1 && 10 <= int(s[i - 2:i]) <= 26 else 0)",
        ),
        ("unique-paths", "ways[r][c] = ways[r - 1][c] + ways[r][c - 1] if r * c else 1"),
        (
            "coin-change",
            "float(‘inf’) if a < 0 else 0 if a == 0 else 1 + min(dp[a − coins[k]] for k in range(len(coins)))",
        ),
        ("stone-game", "0 if i > j else max(piles[i] - f(i + 1, j), piles[j] - f(i, j - 1))"),
        (
            "strange-printer",
            "0 if i > j else min(1 + f(i + 1, j), min((f(i + 1, k - 1) + f(k, j)
            for k in range(i + 1, j + 1) if s[k] == s[i]), default=inf))",
        ),
        (
            "dungeon-game",
            "inf if r == m or c == n else max(1, (1 if r + c == m + n - 2 else
            min(need(r + 1, c), need(r, c + 1))) - dungeon[r][c])",
        ),
        (
            "partition-equal-subset-sum",
            "t == 0 or (i > 0 and t > 0 and (can(i - 1, t) or can(i - 1, t - nums[i - 1])))",
        ),
    ] {
        let ruling = told(slug, rule);
        assert!(ruling.starts_with("right"), "{rule}: {ruling}");
    }
}

#[test]
fn a_table_that_we_lack_is_right_if_a_corner_has_the_answer() {
    let robber = told("house-robber", "0 if i < 0 else max(f(i - 1), f(i - 2) + nums[i])");
    assert!(robber.ends_with("but f(n - 1) is the answer."), "{robber}");
    let common = "0 if min(i, j) < 0 else
        1 + f(i - 1, j - 1) if text1[i] == text2[j] else max(f(i - 1, j), f(i, j - 1))";
    let common = told("longest-common-subsequence", common);
    assert!(common.ends_with("but f(m - 1, n - 1) is the answer."), "{common}");

    let stairs = problem("climbing-stairs").folder.file("problem.toml").unwrap();
    let (before, after) = stairs.split_once("[[table]]\nname = \"rest\"").unwrap();
    let one_way = format!("{before}{}", &after[after.find("[practice]").unwrap()..]);
    let ruling = load(&one_way).check_rule("1 if i >= n - 1 else f(i + 1) + f(i + 2)");
    let Ok(Ruling::Right { recursion, .. }) = ruling else { panic!("{ruling:?}") };
    assert!(recursion.ends_with("return f(0)\n"), "{recursion}");
}

#[test]
fn a_wrong_rule_is_told_on_the_smallest_input() {
    for (slug, rule, expected) in [
        (
            "climbing-stairs",
            "i if i < 2 else ways(i - 1) + ways(i - 2)",
            "n = 2: It gives ways(0) = 0, and that should be 1.",
        ),
        (
            "climbing-stairs",
            "1 if i < 2 else 2 * ways(i - 1)",
            "n = 3: It gives ways(3) = 2 * ways(2) = 2 * 2 = 4, and that should be 3.",
        ),
        (
            "climbing-stairs",
            "ways(i - 1) + ways(i - 2)",
            "n = 1: It calls ways(-1), which is outside",
        ),
        ("climbing-stairs", "sum(range(10 ** 9))", "It takes far too many steps."),
        (
            "climbing-stairs",
            "1 if i == n else 1 if i > n else ways(i + 1) + ways(i + 2)",
            "nearest to this table: The ways from each stair to the top.",
        ),
        ("climbing-stairs", "f(n) = f(n - 1) + f(n - 2)", "unread: no equation"),
        ("house-robber", "nums[-1]", "index -1 is negative"),
        ("climbing-stairs", "ways(i)", "in a circle."),
        ("climbing-stairs", "1 if n < 2 else ways(n - 1) + ways(n - 2)", "never uses i"),
        ("house-robber", "0 if i == 0 else nums[i]", "It fails: in most(1)"),
        // Alice always wins, so the answers alone would pass this.
        ("stone-game", "1", "and that should be"),
        ("climbing-stairs", "steps(i - 1)", "unread"),
        ("climbing-stairs", "", "unread"),
    ] {
        let ruling = told(slug, rule);
        assert!(ruling.contains(expected), "{rule}: {ruling}");
    }
}

#[test]
fn a_wrong_table_stands_beside_the_right_one() {
    let ruling = problem("climbing-stairs").check_rule("1 if i < 2 else 2 * ways(i - 1)");
    let Ok(Ruling::Wrong { figures, .. }) = ruling else { panic!("{ruling:?}") };
    let texts = |at: usize| Vec::from_iter(figures[at].cells.iter().map(|cell| &*cell.0));
    assert_eq!([texts(0), texts(1)], [["", "1", "2", "4"], ["1", "1", "2", "3"]]);
    assert_eq!(figures[0].cells[3].1, Look::FirstWrong);
}

#[test]
fn a_right_rule_becomes_a_recursion_in_the_learners_words() {
    let ruling = problem("climbing-stairs").check_rule("i if i <= 2 else dp[i-1] + dp[i-2]");
    let Ok(Ruling::Right { recursion, .. }) = ruling else { panic!("{ruling:?}") };
    assert!(recursion.contains("if i <= 2:\n                return i\n"), "{recursion}");
    assert!(
        recursion.ends_with("return dp(i-1) + dp(i-2)\n\n        return dp(n)\n"),
        "{recursion}"
    );
}

#[test]
fn an_exercise_is_derived_where_none_is_declared() {
    let exercise = json!(load(KNAPSACK).exercise().unwrap());
    assert!(exercise["entries"].as_array().unwrap().len() <= 16, "{exercise}");
    let tempting = exercise["tempting"].as_array().unwrap();
    assert_eq!(tempting.len(), 2);
    assert!(tempting.iter().all(|it| it["cases"][0][1] != it["cases"][1][1]), "{exercise}");
}

#[test]
fn a_tempting_state_needs_two_cases_that_differ() {
    let ours = problem("climbing-stairs").folder.file("problem.toml").unwrap();
    let same = ours.replace(r#"["n = 3", "n = 1"]"#, r#"["n = 3", "n = 3"]"#);
    assert!(try_load(&same).unwrap_err().to_string().contains("both inputs give 3"));
}
