//! Random games.

use super::search::{COLOURS, args};
use crate::{Args, Random};

pub fn small(random: &mut Random) -> Args {
    if random.chance(70) {
        return winnable(random, 11, 3);
    }
    let (board, hand, colours) = (random.size(3..=10), random.size(1..=3), random.size(2..=5));
    game(random, board, hand, colours)
}

pub fn large(random: &mut Random) -> Vec<Args> {
    let mut cases = Vec::from_iter((0..150).map(|_| winnable(random, 16, 4)));
    cases.extend((0..30).map(|_| winnable(random, 16, 5)));
    cases.extend([2, 3, 3, 4, 5].map(|colours| game(random, 16, 5, colours)));
    cases
}

/// A game made backward, since few random ones can be won: runs go into an empty board, and then a
/// ball of each that is still whole comes out. Most go to the hand; the others leave a near miss.
pub fn winnable(random: &mut Random, most_on_board: usize, most_in_hand: usize) -> Args {
    loop {
        let mut colours = COLOURS;
        random.shuffle(&mut colours);
        let colours = &colours[..random.size(2..=4)];
        let (mut board, mut hand) = (Vec::new(), Vec::new());
        for _ in 0..random.size(2..=6) {
            let (at, length) = (random.size(0..=board.len()), 3 + usize::from(random.chance(25)));
            board.splice(at..at, vec![char::from(*random.pick(colours)); length]);
        }
        if random.chance(50) {
            hand.push(board.remove(random.size(0..=board.len() - 1)));
        }
        while let Some(at) = board.windows(3).position(|three| three == [three[0]; 3]) {
            let ball = board.remove(at);
            hand.extend(random.chance(75).then_some(ball));
        }
        if board.len() <= most_on_board && (1..=most_in_hand).contains(&hand.len()) {
            random.shuffle(&mut hand);
            return args(&String::from_iter(board), &String::from_iter(hand));
        }
    }
}

/// A random game, with the many pairs that make chain reactions likely.
pub fn game(random: &mut Random, on_board: usize, in_hand: usize, colours: usize) -> Args {
    let colours = &COLOURS[..colours];
    let mut board = String::new();
    while board.len() < on_board {
        let ball = char::from(*random.pick(colours));
        if !board.ends_with(ball) {
            board.extend(std::iter::repeat_n(ball, 1 + usize::from(random.chance(70))));
        }
    }
    let hand: String = (0..in_hand).map(|_| char::from(*random.pick(colours))).collect();
    args(&board[..on_board], &hand)
}
