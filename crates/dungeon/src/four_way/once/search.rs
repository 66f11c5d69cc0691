//! Whether one starting health is enough: a best-first search over cleared regions.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::bound::Bound;
use super::clock::Clock;
use super::graph::{GOAL, Graph, Node, START};
use super::region::Region;
use crate::bits::Bits;
use crate::board::{Board, IMPOSSIBLE};
use crate::{Error, memory};

/// Roughly the most that one search holds. Vectors that double may briefly take twice that.
const MEMORY_LIMIT: usize = 256 << 20;

pub(super) enum Verdict {
    /// The nodes to clear, in order, from the start to the goal.
    Won(Vec<Node>),
    /// No health below this is enough.
    Lost { at_least: i64 },
    /// It looked at as many regions as it was allowed.
    TooHard,
    /// Time or memory ran out.
    OverBudget,
}

/// A door of a region, still to be tried. The derived order puts the most promising last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    /// The health after the door, less the damage that would still be to come.
    priority: i64,
    /// Among equals, the newest region goes first.
    from: usize,
    door: Reverse<Node>,
}

struct BestFirst<'a> {
    board: &'a Board<'a>,
    graph: &'a Graph,
    bound: Bound<'a>,
    /// Each region that is worth going on from, and the move that made it.
    regions: Vec<(Region, Option<Move>)>,
    best_health: HashMap<(Bits, Bits), i64>,
    moves: BinaryHeap<Move>,
    /// The least extra health that would have opened a move that was ruled out.
    shortfall: i64,
}

/// Tries at most `move_limit` moves.
pub(super) fn decide(
    board: &Board,
    graph: &Graph,
    health: i64,
    move_limit: u64,
    clock: &Clock,
) -> Result<Verdict, Error> {
    let mut search = BestFirst {
        board,
        graph,
        bound: Bound::new(graph)?,
        regions: vec![(Region::new(graph, health)?, None)],
        best_health: HashMap::new(),
        moves: BinaryHeap::new(),
        shortfall: IMPOSSIBLE,
    };
    if search.survives(health - graph.damage(START)) {
        search.moves.push(Move { priority: 0, from: 0, door: Reverse(START) });
    }

    let mut entered = Vec::new();
    let mut tried = 0;
    while let Some(next) = search.moves.pop() {
        let region = search.regions[next.from].0.enter(board, graph, next.door.0, &mut entered)?;
        if region.can_finish(board) {
            return search.order(next, &region).map(Verdict::Won);
        }
        search.consider(region, next)?;

        tried += 1;
        if search.moves.is_empty() {
            break;
        } else if clock.is_up() || search.bytes() > MEMORY_LIMIT {
            return Ok(Verdict::OverBudget);
        } else if tried == move_limit {
            return Ok(Verdict::TooHard);
        }
    }
    Ok(Verdict::Lost { at_least: health.saturating_add(search.shortfall) })
}

impl BestFirst<'_> {
    /// Queues the moves out of a region, unless it was reached in better health or is provably lost.
    fn consider(&mut self, mut region: Region, made_by: Move) -> Result<(), Error> {
        let (board, graph) = (self.board, self.graph);
        region.drop_dead_ends(graph)?;
        let key = (region.done.try_clone()?, region.choices.try_clone()?);
        if region.choices.ones().next().is_none()
            || self.best_health.get(&key).is_some_and(|&best| best >= region.health)
        {
            return Ok(());
        }
        memory::insert(&mut self.best_health, key, region.health)?;

        let at_best = board
            .floor
            .saturating_add(self.bound.best_finish(&region, region.health - board.floor)?);
        if !self.survives(at_best) {
            return Ok(());
        }
        for door in region.choices.ones() {
            let health = board.after(region.health, graph.value(door));
            // Had the knight the health for the goal, he could have finished.
            if self.survives(health.min(at_best - self.bound.toll(door))) && door != GOAL {
                let priority = health - region.to_come.0.min(graph.onward(door));
                memory::push_heap(
                    &mut self.moves,
                    Move { priority, from: self.regions.len(), door: Reverse(door) },
                )?;
            }
        }
        memory::push(&mut self.regions, (region, Some(made_by)))
    }

    fn survives(&mut self, health: i64) -> bool {
        if health < self.board.floor {
            self.shortfall = self.shortfall.min(self.board.floor - health);
        }
        health >= self.board.floor
    }

    fn bytes(&self) -> usize {
        let bits = self.graph.len().div_ceil(8).next_multiple_of(16) + 16;
        self.regions.len() * (size_of::<(Region, Option<Move>)>() + 3 * bits)
            + self.best_health.len() * (2 * size_of::<((Bits, Bits), i64)>() + 2 * bits)
            + self.moves.len() * size_of::<Move>()
    }

    /// Replays the moves that led to `last`, and goes on from the region it made to the goal.
    fn order(&self, last: Move, made: &Region) -> Result<Vec<Node>, Error> {
        let backward: Vec<Move> =
            std::iter::successors(Some(last), |step| self.regions[step.from].1).collect();
        let (mut order, mut entered) = (Vec::new(), Vec::new());
        for step in backward.iter().rev() {
            self.regions[step.from].0.enter(self.board, self.graph, step.door.0, &mut entered)?;
            memory::reserve(&mut order, entered.len())?;
            order.append(&mut entered);
        }
        let mut cleared = Bits::new(self.graph.len())?;
        order.iter().for_each(|&node| cleared.set(node));
        for node in self.graph.way_on(made.to_come.1).filter(|&node| !cleared.get(node)) {
            memory::push(&mut order, node)?;
        }
        Ok(order)
    }
}
