//! The Dungeon Game's dry runs and mistakes, against an oracle that walks every route.

use dungeon::{Grid, Method, Moves, Pos, Rules, Solver, Walls};
use dungeon_learn::dungeon_game::dry_run::{self, Fate};
use dungeon_learn::dungeon_game::{to_args, to_grid};
use dungeon_learn::frames::{Cell, DryRun, Mark, Playback, Role, Tone};
use dungeon_learn::methods::METHODS;
use dungeon_learn::{Language, Problem, Random};

/// Every route from `from` to the goal, as its rooms' values.
fn routes(grid: &Grid, rules: &Rules, from: Pos) -> Vec<Vec<i64>> {
    let is_wall = rules.walls.as_ref().is_some_and(|walls| walls.contains(from));
    let Some(room) = grid.get(from).filter(|_| !is_wall) else { return Vec::new() };
    if from == rules.goal.unwrap_or(Pos::new(grid.rows() - 1, grid.cols() - 1)) {
        return vec![vec![room.into()]];
    }
    let next = [Pos::new(from.row + 1, from.col), Pos::new(from.row, from.col + 1)];
    let onward = next.into_iter().flat_map(|next| routes(grid, rules, next));
    onward.map(|rest| [vec![room.into()], rest].concat()).collect()
}

fn least_health(route: &[i64], floor: i64) -> i64 {
    let survives = |&start: &i64| {
        (1..=route.len()).all(|len| start + route[..len].iter().sum::<i64>() >= floor)
    };
    (floor..).find(survives).unwrap()
}

fn oracle(grid: &Grid, rules: &Rules, from: Pos) -> Option<i64> {
    routes(grid, rules, from).iter().map(|route| least_health(route, rules.min_health)).min()
}

fn random_grid(random: &mut Random) -> Grid<'static> {
    let (rows, cols) = (random.size(1..=4), random.size(1..=4));
    Grid::from_rows(random.rows(rows, cols, -9..=6)).unwrap()
}

fn random_rules(random: &mut Random, grid: &Grid) -> Rules {
    let (rows, cols) = (grid.rows(), grid.cols());
    let room = |random: &mut Random| Pos::new(random.size(0..=rows - 1), random.size(0..=cols - 1));
    let mut rules = Rules::default();
    rules.min_health = random.int(-2..=3).into();
    let start = if random.chance(30) { room(random) } else { Pos::default() };
    let goal = if random.chance(30) { room(random) } else { Pos::new(rows - 1, cols - 1) };
    let mut walls = Walls::new(rows, cols).unwrap();
    for wall in [room(random), room(random)].into_iter().filter(|&pos| pos != start && pos != goal)
    {
        walls.insert(wall).unwrap();
    }
    (rules.start, rules.goal, rules.walls) = (Some(start), Some(goal), Some(walls));
    rules
}

fn captions(run: &DryRun) -> String {
    run.frames.iter().map(|frame| format!("{}\n", frame.caption)).collect()
}

/// The texts of a panel after the last frame.
fn final_texts(run: &DryRun, title: &str) -> Vec<String> {
    let mut playback = Playback::new(run);
    playback.seek(usize::MAX);
    let panel = run.panels.iter().position(|panel| panel.title == title).expect(title);
    playback.cells(panel).iter().map(|cell| cell.0.clone()).collect()
}

fn classic(method: Method) -> DryRun {
    dry_run::method(&dry_run::classic(), &Rules::default(), method).unwrap()
}

fn uniform(rows: usize, cols: usize) -> Grid<'static> {
    Grid::from_vec(rows, cols, vec![-1; rows * cols]).unwrap()
}

/// Every mark is on a cell, every lit line is in each listing, and going back undoes going on.
fn assert_playable(run: &DryRun) {
    assert_eq!(run.chapters[0].first, 0);
    let mut playback = Playback::new(run);
    let drawn = |playback: &Playback| -> Vec<Vec<Cell>> {
        let panels = (0..run.panels.len()).map(|panel| playback.cells(panel).iter().cloned());
        panels.map(|cells| cells.filter(|cell| *cell != Cell::default()).collect()).collect()
    };
    let opening = drawn(&playback);
    for (index, frame) in run.frames.iter().enumerate() {
        playback.seek(index);
        assert!(!frame.caption.is_empty());
        assert!(frame.marks.iter().all(|mark| mark.1 < playback.cells(mark.0).len()));
        for listing in run.listings.iter().filter(|_| !matches!(&*frame.line, "" | "answer")) {
            let has_line =
                listing.lines.iter().any(|line| line.key.as_deref() == Some(&frame.line));
            assert!(has_line, "{} in {} has no line {}", run.name, listing.language, frame.line);
        }
    }
    playback.seek(0);
    assert_eq!(drawn(&playback), opening);
}

#[test]
fn every_method_ends_on_the_oracles_answer_under_any_rules_it_follows() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let grid = random_grid(&mut random);
        let rules = random_rules(&mut random, &grid);
        let answer = oracle(&grid, &rules, rules.start.unwrap());
        for run in dry_run::methods(&grid, &rules).unwrap() {
            assert_eq!(run.answer.as_i64(), answer, "{} on {grid:?} {rules:?}", run.name);
            assert_playable(&run);
            if let Some(answer) = answer {
                assert!(captions(&run).contains(&format!("The start needs {answer}.")));
            }
        }
    }
}

#[test]
fn every_need_in_a_caption_is_the_oracles() {
    let (mut random, mut checked) = (Random::new(2), 0);
    for _ in 0..100 {
        let grid = random_grid(&mut random);
        let rules = random_rules(&mut random, &grid);
        let runs = dry_run::methods(&grid, &rules).unwrap();
        let frames = runs.iter().flat_map(|run| &run.frames);
        for frame in frames.filter(|frame| frame.caption.contains(": need = ")) {
            let mut numbers = frame.caption.split([' ', ',', ':']).flat_map(str::parse);
            let room = Pos::new(numbers.next().unwrap(), numbers.next().unwrap());
            let (_, result) = frame.caption.split_once(") = ").unwrap();
            let shown = result.split(['.', ',']).next().unwrap().parse().ok();
            assert_eq!(shown, oracle(&grid, &rules, room), "{}", frame.caption);
            checked += 1;
        }
    }
    assert!(checked > 1000);
}

#[test]
fn the_goal_is_reached_alive_from_the_answer_and_not_from_one_less() {
    let mut random = Random::new(3);
    for _ in 0..500 {
        let grid = random_grid(&mut random);
        let rules = random_rules(&mut random, &grid);
        let Some(answer) = oracle(&grid, &rules, rules.start.unwrap()) else { continue };
        let goal = rules.goal.map(|goal| goal.row * grid.cols() + goal.col).unwrap();
        let lives = |health| matches!(dry_run::fates(&grid, &rules, health)[goal], Fate::Alive(_));
        assert!(lives(answer) && !lives(answer - 1), "{grid:?} {rules:?}");
    }
}

#[test]
fn the_classic_example_shows_what_each_method_is_known_for() {
    let table = classic(Method::Table);
    assert!(captions(&table).contains("need = max(1, min(11, 2) - (-3)) = 5"));
    assert_eq!(final_texts(&table, "need").join(" "), "7 5 2 ∞ 6 11 5 ∞ 1 1 6 1 ∞ ∞ 1 ∞");
    assert_eq!(final_texts(&table, "most health left").join(","), "4,1,4,-1,-9,5,,,0");

    // A room is solved once for each route to it: Pascal's triangle.
    let recursive = classic(Method::Recursive);
    assert_eq!(final_texts(&recursive, "times solved").join(" "), "1 1 1 1 2 3 1 3 6");
    assert_eq!(final_texts(&recursive, "calls").len(), 27);

    let memo = classic(Method::Memo);
    let changes = memo.frames.iter().flat_map(|frame| &frame.changes);
    assert_eq!(changes.filter(|change| change.3 == Tone::Cached).count(), 4);
    assert_eq!(final_texts(&classic(Method::Rolling), "need, one row").join(" "), "7 5 2 ∞");
}

#[test]
fn a_run_past_its_budget_accounts_for_every_call_and_ends_on_the_answer() {
    let (grid, rules) = (uniform(30, 30), Rules::default());
    for (method, grid) in [(Method::Recursive, &uniform(9, 9)), (Method::Memo, &grid)] {
        let run = dry_run::method(grid, &rules, method).unwrap();
        let calls = Solver::new(grid, &rules).method(method).effort().unwrap().steps;
        let left_out = calls.exact().unwrap() - final_texts(&run, "calls").len() as u64;
        let said = format!("Left out here: {} more steps", dungeon::Count::from(left_out));
        assert!(captions(&run).contains(&said), "{said}");
        assert_eq!(run.answer, 2 * grid.rows());
        assert_playable(&run);
    }
}

#[test]
fn the_table_keeps_every_step_of_the_largest_leetcode_grid() {
    let run = dry_run::method(&uniform(200, 200), &Rules::default(), Method::Table).unwrap();
    assert_eq!(run.frames.iter().filter(|frame| frame.line == "solve").count(), 200 * 200);
    assert!(!captions(&run).contains("Left out"));
}

#[test]
fn a_grid_too_large_to_draw_shows_a_corner_and_ends_on_the_answer() {
    for (rows, cols) in [(300, 300), (1, 70_000), (70_000, 1)] {
        for run in dry_run::methods(&uniform(rows, cols), &Rules::default()).unwrap() {
            assert_eq!(run.answer, rows + cols);
            assert!(run.panels[0].title.contains("a corner"));
            assert!(captions(&run).contains("Left out"), "{} on {rows} x {cols}", run.name);
            assert_playable(&run);
        }
    }
}

#[test]
fn a_recursion_too_deep_to_run_says_so() {
    let run = dry_run::method(&uniform(1, 5000), &Rules::default(), Method::Memo).unwrap();
    assert!(captions(&run).contains("would go 5000 calls deep"));
    assert_eq!(run.answer, 5001);
}

#[test]
fn other_rules_get_a_walk_that_names_its_pacing() {
    let (grid, mut rules) = (Grid::from_rows([[1, 0, -50, 0]]).unwrap(), Rules::default());
    rules.moves = Moves::Four;
    assert!(dry_run::methods(&grid, &rules).is_err());
    let run = dry_run::walk(&grid, &rules, &Solver::new(&grid, &rules).route().unwrap());
    assert_eq!(run.answer, 1);
    assert!(captions(&run).contains("He paces"), "{}", captions(&run));
    assert_playable(&run);
}

#[test]
fn every_line_that_matters_has_its_note_in_every_language() {
    for method in METHODS {
        for language in Language::LISTED {
            let listing = dry_run::listing(method, language).unwrap();
            assert!(listing.lines.iter().all(|line| line.key.is_some() == line.note.is_some()));
            assert!(!listing.code().contains(" @answer"));
        }
    }
}

#[test]
fn every_mistake_fails_on_its_own_grid_and_is_seen_to() {
    for mistake in Problem::dungeon_game().taught_mistakes() {
        let grid = to_grid(&mistake.counterexample).unwrap();
        let run = mistake.dry_run(&to_args(&grid)).unwrap();
        assert_eq!(run.answer.as_i64(), oracle(&grid, &Rules::default(), Pos::default()));
        assert_ne!(run.got.as_ref(), Some(&run.answer), "{}", mistake.name);
        assert!(captions(&run).contains(" dies"), "{}", mistake.name);
    }
}

#[test]
fn a_mistake_that_happens_to_be_right_offers_a_grid_that_breaks_it() {
    let mut random = Random::new(4);
    for _ in 0..100 {
        let grid = random_grid(&mut random);
        for mistake in Problem::dungeon_game().taught_mistakes() {
            let run = mistake.dry_run(&to_args(&grid)).unwrap();
            let offer = &mistake.counterexample[0];
            let offers = run.frames.last().unwrap().caption.contains(&offer.to_string());
            assert_eq!(offers, run.got.as_ref() == Some(&run.answer));
            assert_playable(&run);
        }
    }
}

#[test]
fn the_richest_route_is_really_the_richest() {
    let mut random = Random::new(5);
    for _ in 0..300 {
        let grid = random_grid(&mut random);
        let all = routes(&grid, &Rules::default(), Pos::default());
        let most = all.iter().map(|route| route.iter().sum::<i64>()).max().unwrap();
        let mut richest = all.iter().filter(|route| route.iter().sum::<i64>() == most);
        let mistake = Problem::dungeon_game().mistake("max-total").unwrap();
        let got = mistake.answer(&to_args(&grid)).unwrap().int();
        assert!(richest.any(|route| least_health(route, 1) == got), "{grid:?}");
    }
}

/// The first room, row by row, after which no route that the run keeps can give the answer.
fn room_of_the_loss(grid: &Grid, run: &DryRun) -> Option<usize> {
    let (rules, cols, rooms) = (Rules::default(), grid.cols(), grid.as_slice());
    let answer = oracle(grid, &rules, Pos::default());
    let mut kept: Vec<Vec<i64>> = Vec::new();
    (0..rooms.len()).find(|&room| {
        let chosen = run.frames[room + 1].marks.iter().find(|mark| mark.2 == Role::Chosen);
        let before = chosen.map_or(Vec::new(), |&Mark(_, from, _)| kept[from].clone());
        kept.push([before, vec![rooms[room].into()]].concat());
        // A kept route goes on only into rooms that are still to come.
        let onward = |from: usize| {
            let (row, col) = (from / cols, from % cols);
            let next = [Pos::new(row + 1, col), Pos::new(row, col + 1)].into_iter();
            let next = next.filter(|pos| pos.row * cols + pos.col > room);
            let rests = next.flat_map(|pos| routes(grid, &rules, pos));
            Vec::from_iter(rests.chain((from + 1 == rooms.len()).then(Vec::new)))
        };
        !kept.iter().enumerate().any(|(from, route)| {
            let need = |rest: Vec<i64>| least_health(&[route.clone(), rest].concat(), 1);
            onward(from).into_iter().any(|rest| Some(need(rest)) == answer)
        })
    })
}

#[test]
fn the_best_route_is_said_to_be_dropped_just_when_no_kept_route_can_give_the_answer() {
    let said = |grid: &Grid, name| {
        let run = Problem::dungeon_game().mistake(name).unwrap().dry_run(&to_args(grid)).unwrap();
        let says = |frame: &usize| run.frames[*frame].caption.contains("just been dropped");
        let rooms = Vec::from_iter((0..run.frames.len()).filter(says).map(|frame| frame - 1));
        assert_eq!(rooms, Vec::from_iter(room_of_the_loss(grid, &run)), "{name} on {grid:?}");
        rooms
    };
    let two_equal_routes = Grid::from_rows([[5, -12, -13], [-13, -13, 7], [10, -20, -15]]).unwrap();
    assert_eq!(said(&two_equal_routes, "forward-dp"), [8]);

    let mut random = Random::new(6);
    for (name, late_loss) in [("forward-dp", 9), ("max-total", 0)] {
        // Few values make many ties, and a late loss punishes a route that has little left.
        let grids = (0..600).map(|_| {
            let mut rows = random.rows(4, 4, -4..=3);
            rows[3][3] -= random.int(0..=late_loss);
            Grid::from_rows(rows).unwrap()
        });
        let losses: usize = grids.map(|grid| said(&grid, name).len()).sum();
        assert!(losses > 10, "{name}: {losses}");
    }
}

#[test]
fn a_lit_line_does_what_its_caption_says_under_any_rules() {
    let (mut random, mut lit) = (Random::new(7), 0);
    for _ in 0..200 {
        let grid = random_grid(&mut random);
        let rules = random_rules(&mut random, &grid);
        let last = Pos::new(grid.rows() - 1, grid.cols() - 1);
        for frame in dry_run::methods(&grid, &rules).unwrap().iter().flat_map(|run| &run.frames) {
            let says = |words: &str| frame.caption.contains(words);
            let fits = match frame.line.as_str() {
                "solve" => says("max(1, min("),
                "goal" => says(&format!("Room {last} is the goal: need = max(1, 1 - ")),
                "seed" => rules.goal == Some(last) && (says("get 1.") || says("gets 1.")),
                "outside" => says("outside the grid"),
                "answer" => rules.start == Some(Pos::default()),
                _ => continue,
            };
            assert!(fits, "{}: {} under {rules:?}", frame.line, frame.caption);
            lit += 1;
        }
    }
    assert!(lit > 1000);
}

#[test]
fn the_memos_notes_fit_the_code_beside_them() {
    for language in Language::LISTED {
        let lines = dry_run::listing(Method::Memo, language).unwrap().lines;
        let note = |key| {
            let line = lines.iter().find(|line| line.key.as_deref() == Some(key));
            line.unwrap().note.as_ref().unwrap()
        };
        assert_eq!(note("memo").contains("slot for each room"), language != Language::Python);
        assert!(note("goal").contains("only the goal keeps it"));
    }
}
