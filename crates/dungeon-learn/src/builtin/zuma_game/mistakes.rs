//! The shortcuts that lose something.

use super::search::{Move, RULES, Rules, answer, args, checked, search};
use crate::builtin::boxed;
use crate::{Model, Value};

pub fn models(mistake: &str) -> Vec<Model> {
    const NO_CHAIN: Rules = Rules { longest_chain: 1, ..RULES };
    boxed(match mistake {
        "no-chain" => &[
            |args| by_rules(args, NO_CHAIN),
            |args| by_rules(args, Rules { may_try: is_beside_its_colour, ..NO_CHAIN }),
            |args| by_rules(args, Rules { scans_the_row: true, ..NO_CHAIN }),
        ],
        "same-colour-only" => {
            &[|args| by_rules(args, Rules { may_try: is_beside_its_colour, ..RULES })]
        }
        "board-colours-only" => &[
            |args| by_rules(args, Rules { may_try: is_on_the_board, ..RULES }),
            without_new_colours,
        ],
        "lazy-removal" => &[|args| {
            let fewest = run_by_run(args[0].text().as_bytes(), args[1].text());
            Some(fewest.map_or(-1, |balls| balls as i64).into())
        }],
        _ => &[],
    })
}

/// The fewest balls, if any run may be topped up to three and removed, and none goes by itself.
fn run_by_run(board: &[u8], hand: &str) -> Option<usize> {
    let mut end = 0;
    let ways = board.chunk_by(u8::eq).filter_map(|run| {
        end += run.len();
        let (colour, missing) = (char::from(run[0]), 3_usize.saturating_sub(run.len()));
        let left = hand.replacen(colour, "", missing);
        if left.len() + missing > hand.len() {
            return None;
        }
        Some(missing + run_by_run(&[&board[..end - run.len()], &board[end..]].concat(), &left)?)
    });
    ways.min().or(board.is_empty().then_some(0))
}

fn is_beside_its_colour(balls: &[u8], turn: Move) -> bool {
    balls.get(turn.at) == Some(&turn.ball)
}

fn is_on_the_board(balls: &[u8], turn: Move) -> bool {
    balls.contains(&turn.ball)
}

/// Drops from the hand, at the outset, the colours that the board lacks.
fn without_new_colours(given: &[Value]) -> Option<Value> {
    let board = given[0].text();
    by_rules(&args(board, &given[1].text().replace(|ball| !board.contains(ball), "")), RULES)
}

fn by_rules(args: &[Value], rules: Rules) -> Option<Value> {
    Some(answer(search(checked(args).ok()?, rules, |_| {}).ok()?.as_deref()))
}

#[cfg(test)]
mod tests {
    use super::super::cases::winnable;
    use super::*;
    use crate::Random;

    /// The one shortcut of `solution.py` that has no proof. `GAMES` asks for more games.
    #[test]
    fn a_ball_need_only_go_beside_its_colour_or_into_a_pair() {
        let may_try = |balls: &[u8], turn: Move| {
            let splits_a_pair = turn.at > 0 && balls.get(turn.at - 1) == balls.get(turn.at);
            splits_a_pair || is_beside_its_colour(balls, turn)
        };
        let games = std::env::var("GAMES").map_or(1000, |games| games.parse().unwrap());
        let mut random = Random::new(0);
        let mut need_a_split = 0;
        for _ in 0..games {
            let game = winnable(&mut random, 16, 5);
            let right = by_rules(&game, RULES);
            assert_eq!(by_rules(&game, Rules { may_try, ..RULES }), right, "{game:?}");
            let unsplit = by_rules(&game, Rules { may_try: is_beside_its_colour, ..RULES });
            need_a_split += usize::from(unsplit != right);
        }
        assert!(need_a_split > 0, "the games are too easy to tell");
    }
}
