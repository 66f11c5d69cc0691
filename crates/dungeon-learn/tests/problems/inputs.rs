//! Inputs beyond the constraints, past the limits, and of the wrong form.

use dungeon_learn::{Random, Value};
use dungeon_read::Options;

use crate::witness::verified_answer;
use crate::{problem, read};

#[test]
fn inputs_beyond_the_constraints_are_solved_and_can_be_watched() {
    for (slug, input, answer) in [
        ("minimum-path-sum", "[]", "0"),
        ("minimum-path-sum", "2147483647,2147483647\n2147483647,-5", "4294967289"),
        ("unique-paths", "n = 5, m = 0", "0"),
        ("unique-paths", "m = 0, n = 5", "0"),
        ("unique-paths", "m = 5, n = 0", "0"),
        ("unique-paths", "51\n51", "100891344545564193334812497256"),
        ("unique-paths-ii", "obstacleGrid = [[]]", "0"),
        ("cherry-pickup", "[]", "0"),
        ("cherry-pickup", "[[-1]]", "0"),
        ("cherry-pickup", "[[1,5,2],[3,0,1]]", "12"),
        ("coin-change", "coins = [], amount = 0", "0"),
        ("coin-change", "amount = 3, coins = []", "-1"),
        ("triangle", "[]", "0"),
        ("triangle", "2\n3 4\n6 5 7", "10"),
        ("maximal-square", "[]", "0"),
        ("maximal-square", "011\n011", "4"),
        ("maximal-square", r#"["011","011"]"#, "4"),
        ("stone-game", "[]", "false"),
        ("stone-game", "nums = [1,5,233,7]", "true"),
        ("strange-printer", r#""""#, "0"),
        ("strange-printer", r#""é\né""#, "2"),
        ("zuma-game", r#"board = "", hand = """#, "0"),
        ("zuma-game", r#"board = "RRYYBBGGWWRRWGBYR", hand = "RRRRRRR""#, "1"),
    ] {
        let problem = problem(slug);
        let args = read(problem, input);
        assert_eq!(verified_answer(problem, &args).to_string(), answer, "{slug} {input}");
        let watched = problem.dry_run(&args, problem.usual_method()).unwrap().answer.to_string();
        assert_eq!(watched.trim_matches('"'), answer, "{slug} {input}");
    }
}

#[test]
fn huge_numbers_need_no_huge_table() {
    for (slug, input, answer) in [
        ("coin-change", "[1,3,4]\n4000000000000000002", "1000000000000000001"),
        ("coin-change", "[6,10]\n1000000000001", "-1"),
        ("unique-paths", "3\n2000000000", "2000000001000000000"),
    ] {
        let args = read(problem(slug), input);
        assert_eq!(verified_answer(problem(slug), &args).to_string(), answer);
        assert!(
            problem(slug)
                .dry_run(&args, problem(slug).usual_method())
                .unwrap_err()
                .0
                .contains("in a dry run")
        );
    }
}

#[test]
fn the_formula_and_the_table_count_alike() {
    let by_table =
        verified_answer(problem("unique-paths-ii"), &[Value::Grid(vec![vec![0; 150]; 90])]);
    assert_eq!(verified_answer(problem("unique-paths"), &[90.into(), 150.into()]), by_table);
}

#[test]
fn what_cannot_be_answered_is_refused_with_the_reason() {
    let piles = format!("{:?}", [1; 10_001]);
    let text = format!("{:?}", "ab".repeat(501));
    let orchard = format!("{:?}", vec![[0; 401]; 400]);
    for (slug, input, reason) in [
        ("unique-paths", "m = -1, n = 2", "`m` is -1"),
        ("unique-paths", "m = 100001, n = 100001", "limit of 100,000"),
        ("unique-paths", "m = 3", "`n` is missing"),
        ("unique-paths", "m = 3, k = 2", "no argument named `k`"),
        ("unique-paths", "m = 3, m = 2", "`m` is given twice"),
        ("unique-paths", "1\n2\n3", "one argument too many"),
        ("unique-paths", "m = [2], n = 2", "`m` must be a whole number"),
        ("unique-paths-ii", "[[0,2]]", "cell 0,1 holds 2"),
        ("cherry-pickup", "[[0],[-2]]", "cell 1,0 holds -2"),
        ("cherry-pickup", &orchard, "limit of 160,000"),
        ("minimum-path-sum", "[[1,null]]", "marks a wall"),
        ("coin-change", "[0]\n5", "at least 1"),
        ("coin-change", "[1]\n-5", "0 or more"),
        ("coin-change", "[1,2147483648]\n5", "coins[1]"),
        ("coin-change", "[99991,99989]\n2000000000", "limit of 20,000,000"),
        ("maximal-square", "[[1,2]]", "cell 0,1 holds 2"),
        ("stone-game", &piles, "limit of 10,000"),
        ("strange-printer", &text, "limit of 1,000"),
        ("zuma-game", "\"RX\"\n\"R\"", "holds 'X'"),
        ("zuma-game", "\"WRRR\"\n\"R\"", "from index 1"),
        ("zuma-game", "\"RYRYRYRYRYRYRYRYRYRYRYRYRYRYRY\"\n\"R\"", "limit of 30"),
    ] {
        let problem = problem(slug);
        let refusal = match problem.read(input.as_bytes(), &Options::default()) {
            Ok(args) => problem.solve(&args).unwrap_err().to_string(),
            Err(error) => error.to_string(),
        };
        assert!(refusal.contains(reason), "{slug}: {refusal}");
    }
}

#[test]
fn a_seed_means_the_same_in_every_release() {
    // ChaCha8 with a key of zeros begins 3e 00 ef 2f 89 5f 40 d6.
    assert_eq!(Random::new(0).below(1 << 32), 0xd640_5f89);
    assert_eq!(Random::new(7).ints(6, -9..=9), [5, -1, -9, -4, -2, -3]);
}
