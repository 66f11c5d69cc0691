//! Finds a route that looks sensible, once the needs are known: it stops to pace as seldom as it
//! can, and otherwise spreads out from the start one step at a time, so it takes no detours.
//!
//! A room is visited at most once in each [`Rank`], which keeps time and memory linear. That is
//! enough: any visit that meets a room's need leads on to the nearest spring, and from a spring,
//! visits in the best health lead to wherever the next one is nearest.

use std::cmp::Reverse;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::cells::Cells;
use crate::board::{Board, NO_CAP};
use crate::{Error, Route, memory};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pacing {
    /// No room is entered twice.
    Never,
    WhenStuck,
}

/// A room is worth visiting again only in a higher rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Unvisited,
    BeforePacing,
    AfterPacing,
    /// In as good health as if he had filled up in the nearest spring. With no cap, any will do.
    BestHealth,
}

#[derive(Clone, Copy)]
struct Visit {
    /// The index of the visit before, or [`OUTSIDE`]. If that is to the same room, he has paced.
    from: u32,
    slot: u32,
}

const OUTSIDE: u32 = u32::MAX;

/// A visit that is yet to be made.
#[derive(Clone, Copy)]
struct Arrival {
    visit: Visit,
    /// The health on leaving the room.
    health: i64,
    rank: Rank,
}

/// A route from `health` that enters each slot at least its `need` above the floor, if one turns up.
pub(super) fn shortest(
    board: &Board,
    cells: &Cells,
    health: i64,
    need: impl Fn(usize) -> i64,
    pacing: Pacing,
    progress: &dyn Fn(f64),
) -> Result<Option<Route>, Error> {
    let start = cells.slot(board.start);
    if health - board.floor < need(start) {
        return Ok(None);
    }
    let mut walk = Walk {
        board,
        cells,
        need,
        has_paced: false,
        ranks: memory::filled(Rank::Unvisited, cells.len())?,
        visits: Vec::new(),
        arrivals: Vec::new(),
        places: memory::filled(0, cells.len())?,
    };
    walk.offer(OUTSIDE, start, health)?;

    // Visits that are as many steps from the start form a layer: its steps, and their indices.
    let mut layers = Vec::new();
    let mut stops = Vec::new().into_iter().peekable();
    let mut steps = 0;
    loop {
        if walk.arrivals.is_empty() {
            // Only when all else has failed does he pace, wherever he has been since he last did.
            if stops.peek().is_none() && pacing == Pacing::WhenStuck {
                stops = std::mem::take(&mut layers).into_iter().peekable();
                walk.has_paced = true;
            }
            let Some(&(nearest, _)) = stops.peek() else { return Ok(None) };
            steps = nearest;
        }
        if let Some((_, layer)) = stops.next_if(|&(at, _)| at == steps) {
            walk.pace(layer)?;
        }
        let first = walk.visits.len();
        if let Some(last) = walk.step()? {
            return follow(board, cells, health, &trace_back(&walk.visits, last)?).map(Some);
        }
        if walk.visits.len() > first {
            memory::push(&mut layers, (steps, first..walk.visits.len()))?;
        }
        steps += 1;
        progress((walk.visits.len() as f64 / board.rooms.len() as f64).fract());
    }
}

struct Walk<'a, N> {
    board: &'a Board<'a>,
    cells: &'a Cells,
    need: N,
    has_paced: bool,
    /// The rank of the last visit to each room.
    ranks: Vec<Rank>,
    visits: Vec<Visit>,
    /// The next layer, which holds the healthiest arrival in each of its rooms.
    arrivals: Vec<Arrival>,
    /// For each room of the next layer, its index there. The others are stale.
    places: Vec<u32>,
}

impl<N: Fn(usize) -> i64> Walk<'_, N> {
    /// Makes the visits of the next layer and finds the one after, or returns the visit from
    /// which he enters the goal.
    fn step(&mut self) -> Result<Option<u32>, Error> {
        let board = self.board;
        let onward = memory::with_capacity(self.arrivals.len())?;
        let layer = std::mem::replace(&mut self.arrivals, onward);
        let first = self.visits.len() as u32;
        for arrival in &layer {
            self.ranks[arrival.visit.slot as usize] = arrival.rank;
            memory::push(&mut self.visits, arrival.visit)?;
        }
        let goal = self.cells.slot(board.goal);
        let goal_need = board.least_need(board.index(board.goal));
        // Of equally short ways, the healthiest takes the least pacing.
        let mut best_way_in = None;
        for (index, &Arrival { visit, health, .. }) in (first..).zip(&layer) {
            for next in self.cells.around(visit.slot as usize) {
                if !self.cells.get(next).is_closed() {
                    self.offer(index, next, health)?;
                } else if next == goal && health >= goal_need {
                    best_way_in = best_way_in.max(Some((health, Reverse(index))));
                }
            }
        }
        Ok(best_way_in.map(|(_, Reverse(index))| index))
    }

    /// Fills the knight up on each of these visits that is to a spring.
    fn pace(&mut self, visits: Range<usize>) -> Result<(), Error> {
        for index in visits {
            let slot = self.visits[index].slot as usize;
            if self.cells.is_in_spring(slot, self.board.headroom()) {
                self.offer(index as u32, slot, self.board.cap)?;
            }
        }
        Ok(())
    }

    /// Adds a room to the next layer, if entering it with `health` is worth while.
    #[inline(always)]
    fn offer(&mut self, from: u32, slot: usize, health: i64) -> Result<(), Error> {
        let highest = if self.has_paced { Rank::BestHealth } else { Rank::BeforePacing };
        if self.ranks[slot] == highest {
            return Ok(());
        }
        let (board, need) = (self.board, (self.need)(slot));
        if health - board.floor < need {
            return Ok(());
        }
        let health = board.after(health, self.cells.get(slot).room);
        let rank = match self.has_paced {
            false => Rank::BeforePacing,
            true if board.cap != NO_CAP && board.cap - health > need => Rank::AfterPacing,
            true => Rank::BestHealth,
        };
        if rank <= self.ranks[slot] {
            return Ok(());
        }
        let arrival = Arrival { visit: Visit { from, slot: slot as u32 }, health, rank };
        match self.arrivals.get_mut(self.places[slot] as usize) {
            Some(rival) if rival.visit.slot == arrival.visit.slot => {
                *rival = select_unpredictable(health > rival.health, arrival, *rival);
                Ok(())
            }
            _ => {
                self.places[slot] = self.arrivals.len() as u32;
                memory::push(&mut self.arrivals, arrival)
            }
        }
    }
}

/// A room of the route, and whether the knight paces there before he goes on.
struct Waypoint {
    slot: usize,
    paces: bool,
}

/// The waypoints that led to a visit, the last first.
fn trace_back(visits: &[Visit], mut at: u32) -> Result<Vec<Waypoint>, Error> {
    let mut chain: Vec<Waypoint> = Vec::new();
    while at != OUTSIDE {
        let Visit { from, slot } = visits[at as usize];
        match chain.last_mut() {
            Some(later) if later.slot == slot as usize => later.paces = true,
            _ => memory::push(&mut chain, Waypoint { slot: slot as usize, paces: false })?,
        }
        at = from;
    }
    Ok(chain)
}

/// Walks a chain of waypoints and on into the goal, pacing just enough to reach the next stop.
fn follow(
    board: &Board,
    cells: &Cells,
    mut health: i64,
    backward: &[Waypoint],
) -> Result<Route, Error> {
    let room = |slot| cells.get(slot).room;
    let mut wanted_after = memory::with_capacity(backward.len())?;
    let mut onward = board.least_need(board.index(board.goal));
    for waypoint in backward {
        wanted_after.push(onward);
        onward = board.need(room(waypoint.slot), if waypoint.paces { board.floor } else { onward });
    }

    let mut route = Route::set_out(health, backward.len() + 1)?;
    for (&Waypoint { slot, paces }, wanted) in backward.iter().zip(wanted_after).rev() {
        health = board.after(health, room(slot));
        route.enter(cells.pos(slot), health)?;
        if paces && health < wanted {
            let [left, right, up, down] = cells.around(slot);
            let partner = [down, left, up]
                .into_iter()
                .fold(right, |best, next| if room(next) > room(best) { next } else { best });
            let gain = i64::from(room(slot)) + i64::from(room(partner));
            let rounds = (wanted - health + gain - 1) / gain;
            if rounds > 1 {
                route.repeat_next_round(rounds as u64)?;
            }
            // The rounds before the last stay below `wanted`, so the cap takes nothing from them.
            health += (rounds - 1) * gain;
            for slot in [partner, slot] {
                health = board.after(health, room(slot));
                route.enter(cells.pos(slot), health)?;
            }
        }
    }
    route.enter(board.goal, board.after(health, board.room(board.goal)))?;
    Ok(route)
}
