//! Stone Game: Alice and Bob take turns to take a pile from either end of a row.

use std::cmp::Ordering;

use dungeon::Pos;
use serde_json::json;

use super::Builtin;
use crate::refusal::at_most;
use crate::{Refusal, Solution, Value};

pub const BUILTIN: Builtin = Builtin { solve: Some(solve), ..Builtin::NONE };

const MAX_PILES: usize = 10_000;
const PLAYERS: [&str; 2] = ["Alice", "Bob"];

/// Alice's lead, and the piles in the order that best play takes them. `leads[i]` is for the stretch
/// that begins at pile `i`, and each pass makes the stretches one pile longer.
fn play(piles: &[i32]) -> (i64, Vec<usize>) {
    let (mut leads, mut takes_first) = (vec![0; piles.len() + 1], vec![Vec::new(); piles.len()]);
    for (gap, choices) in takes_first.iter_mut().enumerate() {
        for (first, last) in (0..).zip(gap..piles.len()) {
            let by_first = i64::from(piles[first]) - leads[first + 1];
            leads[first] = by_first.max(i64::from(piles[last]) - leads[first]);
            choices.push(leads[first] == by_first);
        }
    }
    let mut left = 0..piles.len();
    let picks = takes_first
        .iter()
        .rev()
        .filter_map(|choices| if choices[left.start] { left.next() } else { left.next_back() });
    (leads[0], picks.collect())
}

/// A sentence for each pick.
fn commentary(piles: &[i32], picks: &[usize]) -> Vec<String> {
    let mut scores = [0, 0];
    let turns = picks.iter().enumerate().map(|(turn, &pick)| {
        scores[turn % 2] += i64::from(piles[pick]);
        let (player, [alice, bob]) = (PLAYERS[turn % 2], scores);
        format!("{player} takes pile {pick}, worth {}: Alice has {alice}, Bob {bob}.", piles[pick])
    });
    turns.collect()
}

fn solve(args: &[Value]) -> Result<Solution, Refusal> {
    let piles = args[0].ints();
    at_most(piles.len(), MAX_PILES, "piles")?;
    let (lead, picks) = play(piles);
    Ok(Solution {
        answer: (lead > 0).into(),
        headline: match lead.cmp(&0) {
            Ordering::Greater => format!("Alice wins by {lead}, so the answer is true."),
            Ordering::Equal => {
                "Best play ends in a tie, which is no win: the answer is false.".into()
            }
            Ordering::Less => format!("Bob wins by {}, so the answer is false.", -lead),
        },
        steps: commentary(piles, &picks),
        marks: picks.iter().map(|&pick| vec![Pos::new(0, pick)]).collect(),
        witness: json!({ "margin": lead, "picks": picks }),
    })
}
