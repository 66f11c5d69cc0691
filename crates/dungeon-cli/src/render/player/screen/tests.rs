use anstream::adapter::strip_str;
use dungeon::{Grid, Method, Rules};
use dungeon_learn::Problem;
use dungeon_learn::dungeon_game::dry_run;
use unicode_width::UnicodeWidthStr;

use super::*;

fn plain(screen: &Screen, width: usize, height: usize) -> Vec<String> {
    screen.draw(width, height).iter().map(|line| strip_str(line).to_string()).collect()
}

fn classic() -> Vec<DryRun> {
    dry_run::methods(&dry_run::classic(), &Rules::default()).unwrap()
}

#[test]
fn every_kind_of_run_fits_every_terminal_and_shows_its_whole_caption() {
    let mut runs = classic();
    runs.extend(
        Problem::dungeon_game().walkthroughs().map(|(m, _)| m.dry_run(&m.counterexample).unwrap()),
    );
    runs.extend(
        Problem::all()
            .into_iter()
            .map(|problem| problem.dry_run(&problem.example, problem.usual_method()).unwrap()),
    );
    let words = |text: &str| text.split_whitespace().collect::<String>();
    for (open, run) in runs.iter().enumerate() {
        let mut screen = Screen::new(&runs[open..=open], 0, Language::Java);
        for frame in run.frames.iter().take(30) {
            for (width, height) in [(0, 0), (1, 1), (9, 5), (40, 12), (80, 24), (160, 50)] {
                let lines = plain(&screen, width, height);
                assert_eq!(lines.len(), height);
                assert!(lines.iter().all(|line| line.width() <= width));
                if width == 80 {
                    assert!(words(&lines.concat()).contains(&words(&frame.caption)), "{lines:#?}");
                }
            }
            screen.press(KeyCode::Right);
        }
    }
}

#[test]
fn stepping_back_shows_what_was_shown_before() {
    let runs = classic();
    for open in 0..runs.len() {
        let mut screen = Screen::new(&runs, open, Language::Python);
        let mut seen = Vec::new();
        for _ in &runs[open].frames {
            seen.push(screen.draw(100, 30));
            screen.press(KeyCode::Right);
        }
        for before in seen.iter().rev() {
            assert_eq!(&screen.draw(100, 30), before);
            screen.press(KeyCode::Left);
        }
    }
}

#[test]
fn the_view_follows_the_action_across_a_large_grid() {
    let grid = Grid::from_vec(60, 60, vec![-1; 3600]).unwrap();
    let runs = [dry_run::method(&grid, &Rules::default(), Method::Table).unwrap()];
    let mut screen = Screen::new(&runs, 0, Language::Python);
    // Two opening frames, and then a room a frame from the bottom right.
    screen.go_to(2 + 29 * 60 + 49);
    let shown = plain(&screen, 80, 24).join("\n");
    for part in ["Room 30,10", "{-1}", "[80]", "<79>", "(79)", "12 > "] {
        assert!(shown.contains(part), "{part} is not in\n{shown}");
    }
}

#[test]
fn the_key_explains_a_sign_that_an_earlier_part_left() {
    let runs = classic();
    let mut screen = Screen::new(&runs, 2, Language::Python);
    screen.press(KeyCode::End);
    let shown = plain(&screen, 80, 24).join("\n");
    assert!(shown.contains("-2*") && shown.contains("* the best route"), "{shown}");
}

#[test]
fn playing_stops_at_the_end() {
    let runs = classic();
    let mut screen = Screen::new(&runs, 2, Language::Python);
    screen.press(KeyCode::Char(' '));
    let ticks =
        std::iter::from_fn(|| screen.tick_interval().map(|_| screen.tick())).take(1000).count();
    assert_eq!((ticks, screen.position()), (runs[2].frames.len() - 1, ticks));
}
