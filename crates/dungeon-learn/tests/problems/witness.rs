//! Replays each kind of witness by the rules of its problem, knowing nothing of how it was found.

use std::collections::HashSet;

use dungeon_learn::{Problem, Value};
use serde_json::{Value as Json, from_value};

type Cell = (usize, usize);

/// Solves, and returns the answer once the witness has been seen to achieve it.
pub fn verified_answer(problem: &Problem, args: &[Value]) -> Value {
    let solution = problem.solve(args).unwrap();
    let (answer, witness, grid) = (&solution.answer, &solution.witness, args[0].rows());
    let achieved: Value = match problem.slug {
        "dungeon-game" => least_health(grid, witness["moves"].as_str().unwrap()).into(),
        "minimum-path-sum" => sum(grid, &path(grid, witness)).into(),
        "unique-paths" => {
            let ends = [&witness["downs"], &witness["rights"]].map(|moves| int(moves) + 1);
            assert_eq!(ends, [args[0].int().max(1), args[1].int().max(1)]);
            answer.clone()
        }
        "unique-paths-ii" if witness["route"].is_null() => 0.into(),
        "unique-paths-ii" => {
            assert_eq!(sum(grid, &path(grid, witness)), 0, "the path meets an obstacle");
            assert_ne!(*answer, 0.into());
            answer.clone()
        }
        "cherry-pickup" => cherries(grid, witness).into(),
        "coin-change" => coins(args[0].ints(), args[1].int(), &witness["coins"]).into(),
        "triangle" => descent(grid, &cells(&witness["route"])).into(),
        "maximal-square" => square(grid, witness).into(),
        "stone-game" => (margin(args[0].ints(), witness) > 0).into(),
        "strange-printer" => strokes(args[0].text(), &witness["strokes"]).into(),
        "zuma-game" => insertions(args[0].text(), args[1].text(), &witness["insertions"]).into(),
        // Without a solver of its own, a witness is only the entries that the answer rests on.
        _ if witness["states"].is_array() => answer.clone(),
        other => panic!("nothing verifies the witness of {other}"),
    };
    assert_eq!(achieved, *answer, "{}", problem.show(args));
    assert_eq!(problem.answer(args).unwrap(), *answer, "{}", problem.show(args));
    solution.answer
}

fn int(json: &Json) -> i64 {
    json.as_i64().unwrap()
}

fn cells(json: &Json) -> Vec<Cell> {
    from_value(json.clone()).unwrap()
}

fn sum<'a>(grid: &[Vec<i32>], cells: impl IntoIterator<Item = &'a Cell>) -> i64 {
    cells.into_iter().map(|&(row, col)| i64::from(grid[row][col])).sum()
}

fn walk(moves: &str) -> Vec<Cell> {
    let mut cells = vec![(0, 0)];
    for letter in moves.chars() {
        let (row, col) = cells[cells.len() - 1];
        cells.push(if letter == 'D' { (row + 1, col) } else { (row, col + 1) });
    }
    cells
}

fn assert_crosses(grid: &[Vec<i32>], path: &[Cell]) {
    let end = grid.last().map(|row| (grid.len() - 1, row.len() - 1));
    assert_eq!((path.first().copied(), path.last().copied()), (end.map(|_| (0, 0)), end));
    for step in path.windows(2) {
        let (row, col) = step[0];
        assert!([(row + 1, col), (row, col + 1)].contains(&step[1]));
    }
}

fn path(grid: &[Vec<i32>], witness: &Json) -> Vec<Cell> {
    let path = cells(&witness["route"]);
    assert_crosses(grid, &path);
    assert!(path.is_empty() || path == walk(witness["moves"].as_str().unwrap()));
    path
}

fn least_health(grid: &[Vec<i32>], moves: &str) -> i64 {
    let path = walk(moves);
    assert_crosses(grid, &path);
    1 - (0..=path.len()).map(|length| sum(grid, &path[..length])).min().unwrap()
}

fn cherries(grid: &[Vec<i32>], witness: &Json) -> i64 {
    if witness["out"].is_null() {
        return 0;
    }
    let (out, mut back) = (cells(&witness["out"]), cells(&witness["back"]));
    back.reverse();
    assert_crosses(grid, &out);
    assert_crosses(grid, &back);
    let visited: HashSet<_> = out.into_iter().chain(back).collect();
    assert!(visited.iter().all(|&(row, col)| grid[row][col] >= 0));
    sum(grid, &visited)
}

fn coins(kinds: &[i32], amount: i64, purse: &Json) -> i64 {
    let Some(purse) = purse.as_array() else { return -1 };
    assert!(purse.iter().all(|heap| kinds.contains(&(int(&heap["coin"]) as i32))));
    assert_eq!(
        purse.iter().map(|heap| int(&heap["coin"]) * int(&heap["count"])).sum::<i64>(),
        amount
    );
    purse.iter().map(|heap| int(&heap["count"])).sum()
}

fn descent(triangle: &[Vec<i32>], path: &[Cell]) -> i64 {
    assert!(path.iter().map(|cell| cell.0).eq(0..triangle.len()));
    assert!(path.windows(2).all(|step| [step[0].1, step[0].1 + 1].contains(&step[1].1)));
    sum(triangle, path)
}

fn square(matrix: &[Vec<i32>], witness: &Json) -> i64 {
    let (top, left) =
        from_value::<Option<Cell>>(witness["corner"].clone()).unwrap().unwrap_or_default();
    let side = int(&witness["side"]) as usize;
    assert!(matrix[top..top + side].iter().all(|row| !row[left..left + side].contains(&0)));
    (side * side) as i64
}

/// Alice's lead when the picks are played.
pub fn margin(piles: &[i32], witness: &Json) -> i64 {
    let (mut left, mut lead) = (0..piles.len(), 0);
    let picks: Vec<usize> = from_value(witness["picks"].clone()).unwrap();
    for (pick, sign) in picks.into_iter().zip([1, -1].into_iter().cycle()) {
        assert_eq!(Some(pick), if pick == left.start { left.next() } else { left.next_back() });
        lead += sign * i64::from(piles[pick]);
    }
    assert!(left.is_empty());
    assert_eq!(lead, int(&witness["margin"]));
    lead
}

fn strokes(text: &str, strokes: &Json) -> i64 {
    let strokes = strokes.as_array().unwrap();
    let mut sheet = vec![""; text.chars().count()];
    for stroke in strokes {
        let places = int(&stroke["from"]) as usize..=int(&stroke["to"]) as usize;
        sheet[places].fill(stroke["letter"].as_str().unwrap());
    }
    assert_eq!(sheet.concat(), text);
    strokes.len() as i64
}

/// A Zuma board after a ball has gone in and every run of three has vanished.
pub fn after_move(board: &str, at: usize, ball: char) -> String {
    let mut balls: Vec<char> = board.chars().collect();
    balls.insert(at, ball);
    loop {
        let runs = balls.chunk_by(|a, b| a == b).filter(|run| run.len() < 3);
        let kept: Vec<char> = runs.flatten().copied().collect();
        if kept == balls {
            return String::from_iter(kept);
        }
        balls = kept;
    }
}

fn insertions(board: &str, hand: &str, insertions: &Json) -> i64 {
    let Some(insertions) = insertions.as_array() else { return -1 };
    let (mut board, mut hand) = (board.to_owned(), hand.to_owned());
    for insertion in insertions {
        let ball = hand.remove(hand.find(insertion["ball"].as_str().unwrap()).unwrap());
        board = after_move(&board, int(&insertion["at"]) as usize, ball);
        assert_eq!(insertion["board"], board);
    }
    assert_eq!(board, "");
    insertions.len() as i64
}
