//! Every number in the Dungeon Game's lesson. Each passage that holds one is written out here from
//! what the solvers say and struck from the lesson; in the end no digit may be left.

use dungeon::{Count, Grid, Method, Moves, Pos, Rooms, Route, Rules, Solver};
use dungeon_learn::dungeon_game::dry_run::{self, Fate};
use dungeon_learn::dungeon_game::{to_args, to_grid};
use dungeon_learn::methods::{compare::PROFILES, title};
use dungeon_learn::{Problem, Value, content};

struct Unchecked(String);

impl Unchecked {
    #[track_caller]
    fn strike(&mut self, passage: String) {
        let passage = squeezed(&passage);
        assert!(self.0.contains(&passage), "the lesson does not say: {passage}");
        self.0 = self.0.replace(&passage, "");
    }

    /// The cells of the table row that begins with `first`.
    fn row(&self, first: &str) -> Vec<String> {
        let (_, rest) = self.0.split_once(&format!("| {first} | ")).expect(first);
        rest.split(" | ").map(str::to_owned).collect()
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn spaced(numbers: impl IntoIterator<Item: ToString>, by: &str) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(by)
}

fn block(grid: &Grid) -> String {
    format!("```text {} ```", spaced(grid.as_slice(), " "))
}

fn parse(cell: &str) -> Grid<'static> {
    Grid::from_rows(serde_json::from_str::<Vec<Vec<i32>>>(cell.trim_matches('`')).unwrap()).unwrap()
}

fn route(grid: &Grid, rules: &Rules) -> Route {
    Solver::new(grid, rules).route().unwrap().won().unwrap()
}

/// The sum of the rooms along `moves`, and the least health that survives them.
fn walk(grid: &Grid, moves: &str) -> (i64, i64) {
    let (mut at, mut sum, mut lowest) = (Pos::default(), 0, 0);
    for letter in " ".chars().chain(moves.chars()) {
        at = Pos::new(at.row + usize::from(letter == 'D'), at.col + usize::from(letter == 'R'));
        sum += i64::from(grid.get(at).unwrap());
        lowest = sum.min(lowest);
    }
    (sum, 1 - lowest)
}

fn wrong_answer(mistake: &str, grid: &Grid) -> i64 {
    Problem::dungeon_game().mistake(mistake).unwrap().answer(&to_args(grid)).unwrap().int()
}

fn uniform(rows: usize, cols: usize, room: i32) -> Grid<'static> {
    Grid::from_vec(rows, cols, vec![room; rows * cols]).unwrap()
}

/// The longest side and the largest room that the constraints allow, found by trying.
fn limits() -> (usize, i32) {
    let allows = |rows, cols, room| {
        let grid = Value::Grid(vec![vec![room; cols]; rows]);
        Problem::dungeon_game().allows(&[grid])
    };
    let side = (1..).take_while(|&side| allows(side, 1, 0) && allows(1, side, 0)).count();
    (side, (1..).take_while(|&room| allows(1, 1, room) && allows(1, 1, -room)).last().unwrap())
}

fn the_problem(lesson: &mut Unchecked) {
    let (grid, rules, problem) = (dry_run::classic(), Rules::default(), Problem::dungeon_game());
    let best = route(&grid, &rules);
    let (answer, health) = (best.starting_health(), spaced(best.health(), ", "));
    assert_eq!(best.moves(), "RRDD");
    assert!(!matches!(dry_run::fates(&grid, &rules, answer - 1).last(), Some(Fate::Alive(_))));
    lesson.strike(format!("falls to {} or below", rules.min_health - 1));
    lesson.strike(block(&grid));
    lesson.strike(format!(
        "the answer is {answer}. He goes right, right, down, down, and his health runs {health}. \
         With {}, every route dies",
        answer - 1
    ));
    let (side, room) = limits();
    lesson.strike(format!("LeetCode {}, ranked {}", problem.number.unwrap(), problem.difficulty));
    lesson.strike(format!("1 to {side} rows and columns, and a room holds -{room} to {room}"));
    let largest = dungeon::min_health(&uniform(side, side, -room));
    lesson.strike(format!("as large as {}", Count::from(largest as u64)));
}

fn the_recurrence(lesson: &mut Unchecked) {
    let (grid, rules) = (dry_run::classic(), Rules::default());
    let (floor, needs) = (rules.min_health, Solver::new(&grid, &rules).needs().unwrap());
    let need = |row, col| needs.get(Pos::new(row, col)).unwrap();
    let room = |row, col| grid.get(Pos::new(row, col)).unwrap();
    let rows = grid.iter_rows().enumerate().map(|(row, rooms)| {
        format!("{} {}", spaced(rooms, " "), spaced((0..3).map(|col| need(row, col)), " "))
    });
    lesson.strike(format!("rooms needs {}", spaced(rows, " ")));
    lesson.strike(format!("max({floor}, min(need below"));
    lesson.strike(format!("floor is {floor}."));
    lesson.strike(format!("max({floor}, {floor} - ({})) = {}`", room(2, 2), need(2, 2)));
    lesson.strike(format!("max({floor}, {} - {}) = {}`", need(2, 2), room(2, 1), need(2, 1)));
    let (below, right, own) = (need(1, 1), need(0, 2), need(0, 1));
    lesson.strike(format!("max({floor}, min({below}, {right}) - ({})) = {own}`", room(0, 1)));
    lesson.strike(format!("max({floor}, {floor} - room)"));
    lesson.strike(format!("the floor is {floor} "));
}

fn the_ideas_that_fail(lesson: &mut Unchecked) {
    let mut shown = |name| {
        let mistake = Problem::dungeon_game().mistake(name).unwrap();
        let grid = to_grid(&mistake.counterexample).unwrap();
        lesson.strike(block(&grid));
        (wrong_answer(name, &grid), dungeon::min_health(&grid), grid)
    };
    let [greedy, richest, forward] = ["greedy", "max-total", "forward-dp"].map(&mut shown);

    let (got, answer, grid) = greedy;
    assert_eq!((walk(&grid, "RDDR").1, walk(&grid, "DDRR").1), (got, answer));
    lesson.strike(format!("goes right and needs {got}; going down first needs {answer}."));

    let (got, answer, grid) = richest;
    let (top, bottom) = (walk(&grid, "RRD"), walk(&grid, "DRR"));
    assert_eq!((top.1, bottom.1), (got, answer));
    lesson.strike(format!("top route sums to {} but needs {got},", top.0));
    lesson.strike(format!("bottom route sums to {} and needs {answer}.", bottom.0));

    let (got, answer, grid) = forward;
    let [kept, dropped] = ["DRR", "RRD"].map(|moves| {
        let (sum, need) = walk(&grid, moves);
        format!("needs {need} and has {} left", need + sum)
    });
    assert_eq!((walk(&grid, "DRRD").1, walk(&grid, "RRDD").1), (got, answer));
    lesson.strike(format!("one {kept}, the other {dropped}."));
    lesson.strike(format!("pushes it to {got}. The one you dropped gets through on {answer}."));
}

fn the_methods(lesson: &mut Unchecked) {
    let (side, _) = limits();
    let (small, large, rules) = (dry_run::classic(), uniform(side, side, 0), Rules::default());
    let steps =
        |grid, method: Method| Solver::new(grid, &rules).method(method).effort().unwrap().steps;
    lesson.strike(format!(
        "Steps on {} x {} | Steps on {side} x {side}",
        small.rows(),
        small.cols()
    ));
    for profile in &PROFILES {
        let (title, time, space) = (title(profile.method), profile.time, profile.space);
        let (few, many) = (steps(&small, profile.method), steps(&large, profile.method));
        lesson.strike(format!("{title} | {time} | {space} | {few} | {many} |"));
    }
}

fn the_tables_of_grids(lesson: &mut Unchecked) {
    for name in ["princess-base", "no-clamp", "clamp-zero", "open-border"] {
        let cell = &lesson.row(&format!("`{name}`"))[2];
        let grid = parse(cell);
        let (got, right) = (wrong_answer(name, &grid), dungeon::min_health(&grid));
        assert_ne!(got, right);
        lesson.strike(format!("{cell} | {got} | {right} |"));
    }
    let cases = ["One room, a loss", "One room, a gain", "One row", "One column"];
    for case in cases.into_iter().chain(["All zero", "All gains", "All losses"]) {
        let cell = &lesson.row(case)[0];
        lesson.strike(format!("{cell} | {} |", dungeon::min_health(&parse(cell))));
    }
}

fn the_follow_ups(lesson: &mut Unchecked) {
    let mut rules = Rules::default();
    rules.moves = Moves::Four;
    lesson.strike(format!("needs only {}.", route(&dry_run::classic(), &rules).starting_health()));
    rules.rooms = Rooms::Once;
    lesson.strike(format!("still needs {}.", route(&dry_run::classic(), &rules).starting_health()));

    let minutes: u32 = dungeon_learn::lesson::stages().iter().map(|stage| stage.minutes).sum();
    lesson.strike(format!("A {minutes}-minute"));

    for problem in Problem::all() {
        if lesson.0.contains(&format!("| {} |", problem.title)) {
            lesson.strike(format!("{} | {} |", problem.title, problem.number.unwrap()));
        }
    }
}

#[test]
fn every_number_is_what_the_solvers_say() {
    let mut lesson = Unchecked(squeezed(content::file("dungeon-game", "lesson.md").unwrap()));
    the_problem(&mut lesson);
    the_ideas_that_fail(&mut lesson);
    the_methods(&mut lesson);
    the_tables_of_grids(&mut lesson);
    the_recurrence(&mut lesson);
    the_follow_ups(&mut lesson);
    let left: Vec<_> = lesson.0.split(' ').filter(|word| word.contains(char::is_numeric)).collect();
    assert!(left.is_empty(), "nothing checks {left:?}");
}
