//! The game's rules, and the search for the fewest balls.
//!
//! The search tries every ball in every gap. Leaving out gaps that look pointless is how solutions
//! go wrong, so each of the three shortcuts here comes with the reason why it loses nothing.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use crate::refusal::at_most;
use crate::{Args, Refusal, Value};

pub const COLOURS: [u8; 5] = *b"RYBGW";
/// On the board and in the hand together.
pub const MAX_BALLS: usize = 30;
/// The constraints allow fewer than 650,000 positions that have a ball left in the hand.
const MAX_POSITIONS: usize = 1_000_000;

pub fn args(board: &str, hand: &str) -> Args {
    vec![board.into(), hand.into()]
}

/// A row of balls as letters, padded with zeros so that it can be copied and hashed whole.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Row {
    letters: [u8; MAX_BALLS],
    len: u8,
}

impl Row {
    pub fn balls(&self) -> &[u8] {
        &self.letters[..self.len.into()]
    }

    pub fn with(mut self, at: usize, ball: u8) -> Self {
        self.letters.copy_within(at..self.len.into(), at + 1);
        self.letters[at] = ball;
        self.len += 1;
        self
    }

    fn without(mut self, balls: Range<usize>) -> Self {
        self.letters.copy_within(balls.end.., balls.start);
        self.len -= balls.len() as u8;
        self.letters[self.len.into()..].fill(0);
        self
    }

    /// The run that holds the ball at `at`, if it is long enough to vanish.
    fn vanishing_run(&self, at: usize) -> Option<Range<usize>> {
        let balls = self.balls();
        let colour = balls.get(at)?;
        let before = balls[..at].iter().rev().take_while(|&ball| ball == colour).count();
        let after = balls[at..].iter().take_while(|&ball| ball == colour).count();
        (before + after >= 3).then_some(at - before..at + after)
    }

    fn count(&self, colour: u8) -> usize {
        self.balls().iter().filter(|&&ball| ball == colour).count()
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(self.balls()))
    }
}

/// The board, and how many balls of each of the [`COLOURS`] are in the hand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub board: Row,
    pub hand: [u8; 5],
}

impl Position {
    /// Shortcut: a colour can vanish only if there are three of it, counting those in the hand.
    pub fn is_hopeless(&self) -> bool {
        COLOURS.iter().zip(self.hand).any(|(&colour, in_hand)| {
            let on_board = self.board.count(colour);
            on_board > 0 && on_board + usize::from(in_hand) < 3
        })
    }

    /// Shortcut: one ball starts one chain, which joins a run from each side at every step. So it
    /// can clear the board only if the colours of the runs read the same from both ends.
    fn needs_another_ball(&self) -> bool {
        let colours = || self.board.balls().chunk_by(u8::eq).map(|run| run[0]);
        match self.hand.iter().sum() {
            0u8 => true,
            1 => !colours().eq(colours().rev()),
            _ => false,
        }
    }
}

pub fn checked(args: &[Value]) -> Result<Position, Refusal> {
    at_most(args[0].size() + args[1].size(), MAX_BALLS, "balls on the board and in the hand")?;
    let row = |name: &str, letters: &str| {
        letters.chars().try_fold(Row::default(), |row, letter| match u8::try_from(letter) {
            Ok(ball) if COLOURS.contains(&ball) => Ok(row.with(row.balls().len(), ball)),
            _ => Err(Refusal(format!("`{name}` holds {letter:?}, but a ball is R, Y, B, G or W"))),
        })
    };
    let (board, hand) = (row("board", args[0].text())?, row("hand", args[1].text())?);
    if let Some(run) = (0..board.balls().len()).find_map(|at| board.vanishing_run(at)) {
        let message = format!("`board` has three alike in a row from index {}", run.start);
        return Err(Refusal(message + ", which would have vanished already; take them out"));
    }
    Ok(Position { board, hand: COLOURS.map(|colour| hand.count(colour) as u8) })
}

/// A ball put into the gap before index `at`.
#[derive(Clone, Copy, Default)]
pub struct Move {
    pub ball: u8,
    pub at: usize,
}

/// What the mistakes change about the game.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The most runs that one move removes.
    pub longest_chain: usize,
    /// Whether the first run to go is the leftmost, rather than the one with the new ball.
    pub scans_the_row: bool,
    pub may_try: fn(&[u8], Move) -> bool,
}

pub const RULES: Rules =
    Rules { longest_chain: usize::MAX, scans_the_row: false, may_try: |_, _| true };

/// The board after a move. `observe` sees each run that is about to vanish.
pub fn play(
    board: Row,
    turn: Move,
    rules: Rules,
    mut observe: impl FnMut(Row, Range<usize>),
) -> Row {
    let (mut board, mut at) = (board.with(turn.at, turn.ball), turn.at);
    if rules.scans_the_row {
        at = (0..board.balls().len()).find(|&at| board.vanishing_run(at).is_some()).unwrap_or(at);
    }
    for _ in 0..rules.longest_chain {
        let Some(run) = board.vanishing_run(at) else { break };
        observe(board, run.clone());
        (at, board) = (run.start, board.without(run));
    }
    board
}

/// The moves worth trying from a position, each with the hand that it leaves.
fn moves(position: &Position) -> impl Iterator<Item = (Move, [u8; 5])> {
    let balls = position.board.balls();
    (0..COLOURS.len()).filter(|&colour| position.hand[colour] > 0).flat_map(move |colour| {
        let (ball, mut hand) = (COLOURS[colour], position.hand);
        hand[colour] -= 1;
        // Shortcut: anywhere in a run of its own colour, a ball gives the same row as before the run.
        let gaps = (0..=balls.len()).filter(move |&at| at == 0 || balls[at - 1] != ball);
        gaps.map(move |at| (Move { ball, at }, hand))
    })
}

/// A shortest way to clear the board, by breadth-first search.
/// `observe` is told how many new positions each further ball leads to, until one wins.
pub fn search(
    start: Position,
    rules: Rules,
    mut observe: impl FnMut(usize),
) -> Result<Option<Vec<Move>>, Refusal> {
    if start.board.balls().is_empty() {
        return Ok(Some(Vec::new()));
    }
    // Each position, with the index of the one before it and the move from there.
    let mut found = vec![(start, 0, Move::default())];
    let mut seen = HashSet::new();
    let mut layer = 0..usize::from(!start.is_hopeless());
    while !layer.is_empty() {
        for index in layer.clone() {
            let position = found[index].0;
            for (turn, hand) in moves(&position) {
                if !(rules.may_try)(position.board.balls(), turn) {
                    continue;
                }
                let next = Position { board: play(position.board, turn, rules, |_, _| {}), hand };
                if next.board.balls().is_empty() {
                    let earlier = std::iter::successors(Some(index), |&at| Some(found[at].1));
                    let earlier = earlier.take_while(|&at| at > 0).map(|at| found[at].2);
                    let backward: Vec<_> = std::iter::once(turn).chain(earlier).collect();
                    return Ok(Some(backward.into_iter().rev().collect()));
                }
                if !next.needs_another_ball() && !next.is_hopeless() && seen.insert(next) {
                    found.push((next, index, turn));
                }
            }
            at_most(found.len(), MAX_POSITIONS, "positions to search")?;
        }
        layer = layer.end..found.len();
        observe(layer.len());
    }
    Ok(None)
}

pub fn answer(moves: Option<&[Move]>) -> Value {
    moves.map_or(-1, |moves| moves.len() as i64).into()
}
