//! Four directions, rooms that act on every entry: Dijkstra's algorithm, backward from the goal.
//!
//! Gains are negative edges, which Dijkstra's algorithm cannot take. Two facts get round that.
//!
//! 1. A grid is bipartite, so a loop that gains health contains two neighbours that sum above 0:
//!    a *spring*. Pacing in a spring fills the knight up, so if either of its rooms leads to the
//!    goal, both need no more than it takes to enter them.
//! 2. Across any other pair of neighbours, `2 * need + room` cannot fall, so it can be the key.
//!
//! So the search starts from the goal and from the [`springs`] that lead to it. Under a cap, it
//! takes one more search to tell which those are.

mod queue;
mod springs;

use self::queue::Queue;
use super::cells::Cells;
use super::walk::{self, Pacing};
use crate::board::{Board, IMPOSSIBLE, NO_CAP};
use crate::{Error, Pos, Route, memory};

/// Rooms are settled this many at a time, so that the processor waits for their memory at once.
const CHUNK: usize = 64;

const ROOMS_PER_REPORT: usize = 1 << 18;

/// How far a search goes.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    EveryRoom,
    /// Until the need of the start is known, or known to be above this health.
    Start(i64),
    /// As far as a route needs.
    Route,
}

pub(crate) struct Dijkstra<'a> {
    board: &'a Board<'a>,
    progress: &'a dyn Fn(f64),
    cells: Cells,
    queue: Queue<u32>,
    /// The low bits of a key that the queue ignores; see [`coarseness`].
    coarseness: u32,
    /// The needs of rooms with a higher key than this are not final.
    last_key: u64,
}

impl<'a> Dijkstra<'a> {
    pub fn run(board: &'a Board, extent: Extent, progress: &'a dyn Fn(f64)) -> Result<Self, Error> {
        let mut search = Self::new(board, progress)?;
        let has_gains = search.cells.largest_gain > 0;
        let mut springs = if has_gains { springs::find(board, &search.cells)? } else { Vec::new() };
        if !springs.is_empty() && board.cap != NO_CAP {
            search.spread(&springs, Extent::EveryRoom)?;
            let cells = &mut search.cells;
            if !springs::drop_cut_off(board, cells, &mut springs, |slot| cells.need(slot))? {
                return Ok(search);
            }
            cells.forget_needs();
        } else if !springs.is_empty() && board.walls.is_some() {
            springs::drop_cut_off(board, &search.cells, &mut springs, |_| 0)?;
        }
        // With no cap, a knight who has reached a spring survives any way on.
        let extent = match extent {
            Extent::Route if board.cap == NO_CAP && !springs.is_empty() => Extent::Start(NO_CAP),
            other => other,
        };
        search.spread(&springs, extent)?;
        Ok(search)
    }

    fn new(board: &'a Board, progress: &'a dyn Fn(f64)) -> Result<Self, Error> {
        let (cells, coarseness) = (Cells::new(board)?, coarseness(board.rooms));
        Ok(Self { board, progress, cells, queue: Queue::new(), coarseness, last_key: u64::MAX })
    }

    /// The least health on entering a room.
    pub fn need(&self, pos: Pos) -> i64 {
        let slot = self.cells.slot(pos);
        if pos == self.board.goal {
            self.board.least_need(self.board.index(pos))
        } else if self.cells.get(slot).is_closed() || self.cells.need(slot) == IMPOSSIBLE {
            IMPOSSIBLE
        } else {
            self.cells.need(slot) + self.board.floor
        }
    }

    /// The least health on entering each room.
    pub fn needs(&self) -> Result<Vec<i64>, Error> {
        let mut needs = memory::with_capacity(self.board.rooms.len())?;
        needs.extend((0..self.board.rooms.len()).map(|room| self.need(self.board.pos(room))));
        Ok(needs)
    }

    /// A route from `health`, which is at least the start's need.
    pub fn route(&self, health: i64) -> Result<Route, Error> {
        if let Some(route) = self.walk(health, Pacing::Never)? {
            return Ok(route);
        }
        // That walk counted on springs. One that does not may be longer, and yet need no pacing.
        let mut without_springs = Self::new(self.board, self.progress)?;
        without_springs.spread(&[], Extent::Start(health))?;
        if let Some(route) = without_springs.walk(health, Pacing::Never)? {
            return Ok(route);
        }
        drop(without_springs);
        let route = self.walk(health, Pacing::WhenStuck)?;
        Ok(route.expect("needs lead to the goal, or to a spring that does"))
    }

    fn walk(&self, health: i64, pacing: Pacing) -> Result<Option<Route>, Error> {
        let Self { board, cells, progress, .. } = self;
        // The way that the start's need came by is final. Other rooms need only be survived.
        let need = |slot| match cells.need(slot) {
            need if self.key(slot, need) <= self.last_key => need,
            _ => cells.get(slot).damage(),
        };
        walk::shortest(board, cells, health, need, pacing, progress)
    }

    /// Finds what it takes to get to the goal or to one of `springs`.
    fn spread(&mut self, springs: &[u32], extent: Extent) -> Result<(), Error> {
        // The needs of springs are final, so they skip the queue and are taken in memory's order.
        for &slot in springs {
            self.cells.set_need(slot as usize, self.cells.get(slot as usize).damage())?;
        }
        let mut offers = [Offer::default(); 4 * CHUNK];
        self.settle(springs, &mut offers)?;

        // The walk ends in the goal, so it is in no spring and never in the queue.
        let board = self.board;
        let goal = board.index(board.goal);
        for next in board.neighbours(goal) {
            let need = board.need(board.rooms[next], board.least_need(goal));
            self.lower(self.cells.slot(board.pos(next)), need.saturating_sub(board.floor))?;
        }

        let mut batch = Vec::new();
        let (mut settled, mut reported) = (springs.len(), 0);
        while self.queue.pop_all(&mut batch)?.is_some_and(|key| key <= self.last_key_for(extent)) {
            self.settle(&batch, &mut offers)?;
            settled += batch.len();
            if settled - reported >= ROOMS_PER_REPORT {
                reported = settled;
                (self.progress)((settled as f64 / board.rooms.len() as f64).min(1.0));
            }
        }
        self.last_key = self.last_key_for(extent);
        Ok(())
    }

    /// Lowers the needs of the neighbours of `slots`.
    #[inline(always)]
    fn settle(&mut self, slots: &[u32], offers: &mut [Offer; 4 * CHUNK]) -> Result<(), Error> {
        for chunk in slots.chunks(CHUNK) {
            let count = gather_offers(&self.cells, chunk, offers);
            offers[..count].iter().try_for_each(|&offer| self.consider(offer))?;
        }
        Ok(())
    }

    /// Rooms with a higher key than this do not matter.
    fn last_key_for(&self, extent: Extent) -> u64 {
        let Extent::Start(health) = extent else { return u64::MAX };
        let start = self.cells.slot(self.board.start);
        self.key(start, self.cells.need(start).min(health - self.board.floor))
    }

    #[inline(always)]
    fn consider(&mut self, Offer { to, by_way_of }: Offer) -> Result<(), Error> {
        let (to, by_way_of) = (to as usize, by_way_of as usize);
        // Across a spring, count only the gain that keeps the key from falling.
        let gain =
            i64::from(self.cells.get(to).room).min(-i64::from(self.cells.get(by_way_of).room));
        self.lower(to, (self.cells.need(by_way_of) - gain).max(0))
    }

    #[inline(always)]
    fn lower(&mut self, slot: usize, need: i64) -> Result<(), Error> {
        if need < self.cells.need(slot) && need <= self.board.headroom() {
            self.cells.set_need(slot, need)?;
            self.cells.prefetch_around(slot);
            self.queue.push(self.key(slot, need), slot as u32)?;
        }
        Ok(())
    }

    /// A loss counts only as far as a gain could make up for it. With no gains at all, rooms are
    /// then taken by need alone, and the first offer to each is its best.
    fn key(&self, slot: usize, need: i64) -> u64 {
        let room = self.cells.get(slot).room.max(-self.cells.largest_gain);
        (2 * need as u64).wrapping_add_signed(room.into()) >> self.coarseness
    }
}

/// A room, and a neighbour by way of which it may need less.
#[derive(Clone, Copy, Default)]
struct Offer {
    to: u32,
    by_way_of: u32,
}

/// Lists what `slots` have to offer, and returns how many offers that is.
/// Whether a neighbour is interested is a coin toss, so nothing branches on it.
#[inline(never)]
fn gather_offers(cells: &Cells, slots: &[u32], offers: &mut [Offer; 4 * CHUNK]) -> usize {
    let mut count = 0;
    for &slot in slots {
        let need = cells.need(slot as usize);
        for next in cells.around(slot as usize) {
            offers[count % offers.len()] = Offer { to: next as u32, by_way_of: slot };
            count += usize::from(cells.get(next).may_gain_from(need));
        }
    }
    count
}

/// Keys that differ by a part of a typical room may share a bucket, which makes for long
/// batches. A room taken too early is merely settled again, fewer than 128 times.
fn coarseness(rooms: &[i32]) -> u32 {
    let mut sample: Vec<u32> =
        rooms.iter().step_by(rooms.len() / 101 + 1).map(|room| room.unsigned_abs()).collect();
    sample.sort_unstable();
    (sample[sample.len() / 2] / 2).clamp(1, 128).ilog2()
}
