//! What the author of a problem gets: a declaration to begin from, and word of what is wrong in it.

use std::fs;

use dungeon_learn::content::Folder;
use dungeon_learn::{Finding, Problem, Random, Severity, Value, case_size, quiz};

use crate::declarations::{KNAPSACK, load, try_load};
use crate::read;

const STAIRS: &str = r#"format = 1
title = "Stairs"
statement = "Count the ways up."
function = "climb"
returns = "int"
param = [{ name = "n", type = "int", values = [1, 45] }]
example = [{ input = "n = 4", answer = 5 }]

[[table]]
name = "ways"
meaning = "The ways to each stair"
state = ["i in range(n + 1)"]
rule = "1 if i == 0 or i == 1 else ways(i - 1) + ways(i - 2)"
answer = "ways(n)"
"#;

/// A grid among other arguments, one of which may be empty and one negative.
const TOLLS: &str = r#"format = 1
title = "Tolls"
function = "isAffordable"
returns = "bool"
param = [
  { name = "grid", type = "int[][]", rows = [1, 9], cols = [1, 9], values = [-9, 9] },
  { name = "extras", type = "int[]", length = [0, 3], values = [0, 1] },
  { name = "purse", type = "int", values = [-20, 20] },
]
example = [{ input = "grid = [[1,2],[3,4]], extras = [], purse = 2", answer = false }]

[[table]]
name = "fits"
meaning = "Whether each of the first rows can be paid for"
state = ["r in range(len(grid) + 1)"]
rule = "r == 0 or fits(r - 1) and min(grid[r - 1]) + sum(extras) <= purse"
answer = "fits(len(grid))"
"#;

fn folder(name: &str, files: &[(&str, &str)]) -> Folder {
    let files = files.iter().map(|&(name, text)| (name.into(), text.into()));
    Folder::own(name, "./own", files.collect())
}

/// What is not well, as `check: message`.
fn complaints(problem: &'static Problem) -> Vec<(Severity, String)> {
    let found = problem.verify().unwrap().into_iter().filter(|it| it.result != Severity::Ok);
    found
        .map(|Finding { check, result, message }| (result, format!("{check}: {message}")))
        .collect()
}

fn kept(text: &str) -> &'static Problem {
    Box::leak(Box::new(load(text)))
}

#[test]
fn our_own_problems_are_verified() {
    for problem in Problem::all() {
        assert_eq!(Problem::load(problem.folder).as_ref(), Ok(problem));
        let found = complaints(problem);
        match (problem.slug, &found[..]) {
            ("stone-game", [(Severity::Weak, only)]) => {
                assert!(only.contains("true, is right for 100%"))
            }
            _ => assert_eq!(found, [], "{}", problem.slug),
        }
    }
}

#[test]
fn verify_tells_each_kind_of_fault() {
    use Severity::{Weak, Wrong};

    assert_eq!(complaints(kept(STAIRS)), []);
    let further = |text: &str| format!("{STAIRS}{text}");
    let mistake = "[[mistake]]\nname = 'same'\ndoes = 'is right'\nfix = 'None.'\nanswer = ";
    let table = "[[table]]\nname = 'f'\nmeaning = 'One'\nstate = ['i in range(n)']\nrule = '1'\n";
    let slow = "ways(n) + 0 * sum(k % 2 for k in range(60000000 * (n == 45)))";
    for (text, severity, words) in [
        (STAIRS.replace("45]", "46]"), Wrong, "32 bits: the answer to n = 46 is 2971215073"),
        (STAIRS.replace("ways(n)", slow), Wrong, "speed: n = 45 takes"),
        (STAIRS.replace("45]", "20]"), Weak, "recursion: without a memo it makes only 21,891"),
        (STAIRS.replace("ways(n)", "5 + 0 * ways(n)"), Weak, "the commonest, 5, is right for 100%"),
        (STAIRS.replace("climb", "coinChange"), Weak, "also the function of Coin Change"),
        (STAIRS.replace("Count the ways up.", ""), Weak, "statement: there is none"),
        (further(&format!("{mistake}'ways(n)'")), Weak, "mistake: no case exposes `same`"),
        (further(&format!("{table}answer = 'n'")), Wrong, "line 20: this gives 4, but the first"),
        (further("[[require]]\nthat = 'n != 4'\nwords = 'not 4'"), Wrong, "n = 4 breaks a"),
        (further("[cases]\nlarge = ['n = 99']"), Weak, "line 16: none of these cases keeps"),
        (further("[cases]\nlarge = ['n = 1 // 0']"), Wrong, "cases: ./own/problem.toml, line 16"),
        (
            further("[cases]\nderived = false\ntiny = ['n = 1']\nsmall = 'n = randint(1, 45)'"),
            Wrong,
            "no large case",
        ),
    ] {
        let found = complaints(kept(&text));
        assert!(
            matches!(&found[..], [(it, message)] if *it == severity && message.contains(words)),
            "{words}: {found:?}"
        );
    }
}

#[test]
fn a_rule_that_fails_within_the_limits_is_told_with_the_input() {
    let endless = STAIRS.replace("i == 0 or i == 1", "i == 2 or i == 3").replace("r = 5", "r = 2");
    let required = format!("{endless}[[require]]\nthat = 'answer < 99'\nwords = 'few ways'");
    for (text, words) in [
        (endless, "a base case is missing; the limits allow n = 1"),
        (required, "a base case is missing; the limits allow n = 1"),
        (STAIRS.replace("45]", "2000000000]"), "the limits allow n = "),
    ] {
        let error = load(&text).survey().unwrap_err();
        assert!(error.place.is_some() && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn what_has_run_away_or_failed_is_not_tried_again() {
    let endless = "[[mistake]]\nname = 'm'\ndoes = 'x'\nfix = 'y'\n\
                   rule = '1 if i == 4 else ways(i - 1)'\n";
    let error = try_load(&format!("{STAIRS}{endless}")).unwrap_err();
    assert!(error.to_string().starts_with("line 19") && error.message.contains("go on and on"));

    let problem = load(&format!("{STAIRS}{endless}input = 'n = 4'"));
    let answers = [4, 3, 4].map(|n| problem.mistakes[0].answer(&[n.into()]));
    assert_eq!(answers, [Some(1.into()), None, None]);

    let problem = load(&format!("{STAIRS}[cases]\nsmall = 'n = 9 // randint(0, 9)'"));
    assert!(problem.survey().unwrap_err().message.starts_with("./own/problem.toml, line 16"));
    assert_eq!(problem.probe(&mut Random::new(0)), None);
}

#[test]
fn a_variant_begins_as_the_problem_that_it_comes_from() {
    let own = load(&KNAPSACK.replace("function =", "statement = 'A \"b\" \\c'\nfunction ="));
    for problem in Problem::all().into_iter().chain([&own]) {
        let Some(text) = problem.variant() else {
            assert!(problem.methods().is_empty());
            continue;
        };
        let variant = load(&text);
        assert_eq!(variant.constraints, problem.constraints);
        assert!(problem.statement().starts_with(&variant.statement()));
        let args = variant.generate(&mut Random::new(0), None).unwrap();
        assert!(variant.allows(&args), "{}", problem.slug);
        assert_eq!(variant.answer(&args), problem.answer(&args));
        assert_eq!(variant.mistakes[0].answer(&args), problem.answer(&args).ok());
    }
}

#[test]
fn the_manuals_changes_make_the_manuals_variant() {
    let page = fs::read_to_string("../../docs/own-problem.md").unwrap();
    let diff = page.split("```diff\n").nth(1).unwrap().split("```").next().unwrap();
    let mut text = Problem::dungeon_game().variant().unwrap();
    for change in diff.split("\n\n") {
        let side = |mark| {
            String::from_iter(
                change
                    .lines()
                    .filter_map(|line| Some(format!("{}\n", line.strip_prefix([mark, ' '])?))),
            )
        };
        text = text.replacen(&side('-'), &side('+'), 1);
    }
    assert_eq!(
        text,
        fs::read_to_string("../../docs/own-problem.in/diagonal/problem.toml").unwrap()
    );
}

#[test]
fn a_folder_with_a_built_in_name_is_another_problem() {
    let declaration = [("problem.toml", STAIRS)];
    let slugs = ["Week 3", "dungeon-game", "174"]
        .map(|name| Problem::load(folder(name, &declaration)).unwrap().slug);
    assert_eq!(slugs, ["week-3", "own-dungeon-game", "own-174"]);
}

#[test]
fn a_grid_may_stand_among_other_arguments() {
    let problem = load(TOLLS);
    let args = read(&problem, "purse = 3, extras = [1], grid = [[1,5],[2,9]]");
    assert_eq!(problem.answer(&args), Ok(true.into()));
    let ragged = problem.read(b"grid = [[1,5],[2]], extras = [], purse = 3", &Default::default());
    assert_eq!(ragged.unwrap_err().message, "`grid[1]` must have 2 items");
    let cases = problem.judge_cases(0);
    assert!(cases.iter().any(|args| args[1].size() == 0));
    assert_eq!(case_size(&["".into()]), 1);
    assert!(cases.iter().any(|args| args[2] == Value::Int(-20)));
    let table = &problem.tables(&problem.example)[0];
    assert_eq!([1, 2].map(|at| table.text(at).unwrap()), ["True", "False"]);
}

#[test]
fn worksheets_need_no_sizes_and_their_key_can_give_the_recurrence() {
    let problem = load(KNAPSACK);
    for args in problem.exercises(1, 30, None).unwrap() {
        assert!((4..=6).contains(&args[0].size()) && (5..=9).contains(&args[2].int()));
    }
    let [recurrence, cost] = load(STAIRS).recurrence_and_cost(&[6.into()]).unwrap();
    assert_eq!(
        recurrence,
        "ways(i) = 1 if i == 0 or i == 1 else\n  ways(i - 1) + ways(i - 2)\nThe answer is ways(n)."
    );
    assert_eq!(
        cost,
        "An entry for each i in range(n + 1): 7 here, and each reads up to 2 of the others."
    );
}

#[test]
fn a_lesson_and_a_quiz_come_from_the_folder() {
    let question = "[[question]]\nid = 'a'\nkind = 'trace'\ndifficulty = 'easy'\ntopic = 'idea'\n\
                    prompt = 'How many?'\nhint = 'Add.'\nsolution = 'Add.'\n";
    let with_quiz = |quiz| {
        let lesson = ("lesson.md", "# Stairs\n\n## The idea {#idea}\n\n{{solution.py}}");
        let files =
            [("problem.toml", STAIRS), lesson, ("solution.py", "pass\n"), ("quiz.toml", quiz)];
        &*Box::leak(Box::new(Problem::load(folder("own", &files)).unwrap()))
    };
    let problem = with_quiz(question);
    assert_eq!(problem.lesson().topic("idea").unwrap().body, "```python\npass\n```");
    assert!(quiz::questions(problem, 0).unwrap()[0].prompt.starts_with("How many?"));
    let faulty = question.replace("trace", "essay");
    let refusal = quiz::questions(with_quiz(&faulty), 0).err().unwrap();
    assert!(
        refusal.0.starts_with("./own/quiz.toml: line 3, column 8: unknown variant"),
        "{refusal}"
    );
}

#[test]
fn an_index_that_is_kept_inside_the_list_still_rolls() {
    let robber = Problem::find("house-robber").unwrap().variant().unwrap();
    let spaced = robber.replacen("most(i - 2)", "most(max(0, i - 3))", 1);
    let problem = load(&spaced.replace("answer = 15", "answer = 13"));
    // Houses 0 and 3 are the only pair that is far enough apart.
    let trials = problem.compare(&read(&problem, "nums = [5,9,9,5]")).unwrap();
    assert_eq!(problem.methods().len(), 4);
    for trial in trials {
        assert_eq!(trial.run.unwrap().answer, Some(10.into()));
    }
}

#[test]
fn an_answer_outside_the_state_is_weak() {
    let stairs = Problem::find("climbing-stairs").unwrap().variant().unwrap();
    let problem = kept(&stairs.replacen("range(n + 1)", "range(n)", 1));
    let findings = problem.verify().unwrap();
    assert!(findings.iter().any(|it| it.check == "state" && it.message.contains("ways[5]")));
}
