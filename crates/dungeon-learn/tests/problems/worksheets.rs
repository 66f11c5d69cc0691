//! What makes an input fit for a worksheet. `brute_force` checks the sheets' answers.

use std::collections::HashSet;

use dungeon_learn::{Kind, Problem, Size};

#[test]
fn sheets_differ_repeat_with_their_seed_and_defeat_their_mistakes() {
    for problem in Problem::all() {
        let (sheets, defeats) =
            (problem.exercises(1, 4, None).unwrap(), &problem.worksheet.defeats);
        assert_eq!(HashSet::<_>::from_iter(&sheets).len(), 4, "{}", problem.slug);
        assert_eq!(problem.exercises(1, 1, None).unwrap(), sheets[..1]);
        for args in &sheets {
            let answer = problem.answer(args).unwrap();
            assert!(problem.allows(args) && (answer.int() > 1 || answer.kind() == Kind::Bool));
            let usual = defeats.iter().map(|name| problem.mistake(name).unwrap().answer(args));
            assert_eq!(HashSet::<_>::from_iter(usual).len(), defeats.len(), "{args:?}");
            for name in defeats {
                let results = problem.mistake(name).unwrap().results(args);
                assert!(!results.is_empty() && !results.contains(&answer), "{name} on {args:?}");
            }
        }
    }
}

#[test]
fn a_size_that_cannot_give_the_sheets_is_refused() {
    for (slug, count, (rows, cols), words) in [
        ("dungeon-game", 1, (2, 2), "defeats greedy, max-total, forward-dp"),
        ("dungeon-game", 1, (4, 8), "rows x columns, and at most 7"),
        ("unique-paths", 2, (4, 4), "ran out after 1"),
        ("stone-game", 1, (5, 5), "an even number"),
    ] {
        let refusal = Problem::find(slug).unwrap().exercises(1, count, Some(Size { rows, cols }));
        assert!(refusal.as_ref().unwrap_err().0.contains(words), "{refusal:?}");
    }
}
