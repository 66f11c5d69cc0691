//! Choosing a route before the rooms that decide it have been seen.

use dungeon::Pos;

use super::backward::{INFINITY, RIGHT, model};
use crate::Model;
use crate::builtin::grids::{greedy_path, turned, ways_in};

/// A route so far: its sum, and the lowest that the sum has been.
#[derive(Clone, Copy)]
pub struct Walk {
    pub sum: i64,
    lowest: i64,
}

impl Walk {
    const EMPTY: Self = Self { sum: 0, lowest: INFINITY };

    /// The starting health that survives it.
    pub fn need(self) -> i64 {
        (1 - self.lowest).max(1)
    }

    /// The health at its end, for a knight who set out with just what it needs.
    pub fn left(self) -> i64 {
        self.need() + self.sum
    }

    fn enter(self, room: i32) -> Self {
        let sum = self.sum + i64::from(room);
        Self { sum, lowest: self.lowest.min(sum) }
    }

    /// The same route with `room` put before it.
    fn precede(self, room: i32) -> Self {
        let room = i64::from(room);
        Self { sum: self.sum + room, lowest: self.lowest.min(0) + room }
    }
}

/// Adds a room to a walk, at one end or the other.
type Extension = fn(Walk, i32) -> Walk;

/// Greedy steps from either end, with ties either way, judged by the dips or by the total.
pub fn greedy_models() -> Vec<Model> {
    let walk = |rows: &[Vec<i32>], step: Extension, prefers_down| {
        let route = greedy_path(rows, if prefers_down { i32::gt } else { i32::ge });
        route.iter().fold(Walk::EMPTY, |walk, pos| step(walk, rows[pos.row][pos.col]))
    };
    let answers: [fn(Walk) -> i64; 2] = [Walk::need, |walk| (1 - walk.sum).max(1)];
    let mut models = Vec::new();
    for (answer, prefers_down) in answers.into_iter().flat_map(|a| [(a, false), (a, true)]) {
        models.push(model(move |rows| answer(walk(rows, Walk::enter, prefers_down))));
        models.push(model(move |rows| answer(walk(&turned(rows), Walk::precede, prefers_down))));
    }
    models
}

/// One walk for each room, row by row, given how the walks from above and from the left merge.
fn sweep(rows: &[Vec<i32>], step: Extension, merge: impl Fn([Walk; 2], i32) -> Walk) -> Vec<Walk> {
    let mut walks: Vec<Walk> = Vec::new();
    for row in rows {
        for (col, &room) in row.iter().enumerate() {
            let above = walks.len().checked_sub(row.len()).map(|at| walks[at]);
            let left = walks.last().copied().filter(|_| col > 0);
            walks.push(match (above, left) {
                (Some(above), Some(left)) => merge([above, left], room),
                _ => step(above.or(left).unwrap_or(Walk::EMPTY), room),
            });
        }
    }
    walks
}

fn last(mut walks: Vec<Walk>) -> Walk {
    walks.pop().unwrap_or(Walk::EMPTY)
}

/// Which of two routes into a room is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    LargestTotal,
    LeastNeed,
}

/// The merit of a walk, and what breaks a tie.
type Rank = fn(Walk) -> (i64, i64);

impl Keep {
    /// The tables that keep one walk, the one in the listing first.
    fn forms(self) -> Vec<Form> {
        let (ranks, directions): (&[Rank], &[bool]) = match self {
            Self::LargestTotal => {
                (&[|walk| (walk.sum, -walk.need()), |walk| (walk.sum, 0)], &[false, true])
            }
            Self::LeastNeed => (
                &[
                    |walk| (-walk.need(), walk.sum),
                    |walk| (-walk.need(), 0),
                    |walk| (walk.lowest, walk.sum),
                    |walk| (walk.lowest, 0),
                    |walk| (walk.left(), -walk.need()),
                    |walk| (walk.left(), 0),
                ],
                &[false],
            ),
        };
        let mut forms = Vec::new();
        for &rank in ranks {
            for &is_backward in directions {
                let choices = [(false, true), (false, false), (true, true), (true, false)];
                forms.extend(choices.map(|(ranks_after, prefers_left)| Form {
                    rank,
                    is_backward,
                    ranks_after,
                    prefers_left,
                }));
            }
        }
        forms
    }

    pub fn models(self) -> Vec<Model> {
        let tables =
            self.forms().into_iter().map(|form| model(move |rows| last(form.fill(rows)).need()));
        let others = if self == Self::LeastNeed { without_a_route() } else { Vec::new() };
        tables.chain(others).collect()
    }
}

/// The recurrence mirrored, and two tables that each keep their own best, which no one route may have.
fn without_a_route() -> Vec<Model> {
    let best_of_each =
        |[a, b]: [Walk; 2]| Walk { sum: a.sum.max(b.sum), lowest: a.lowest.max(b.lowest) };
    let before = move |walks, room| best_of_each(walks).enter(room);
    let after = move |walks: [Walk; 2], room| best_of_each(walks.map(|walk| walk.enter(room)));
    vec![
        model(|rows| RIGHT.answer(&turned(rows))),
        model(move |rows| last(sweep(rows, Walk::enter, before)).need()),
        model(move |rows| last(sweep(rows, Walk::enter, after)).need()),
    ]
}

/// A way to keep one walk for each room.
#[derive(Clone, Copy)]
struct Form {
    rank: Rank,
    /// Whether it goes from the goal.
    is_backward: bool,
    /// Whether the walks are ranked with the room in them.
    ranks_after: bool,
    prefers_left: bool,
}

impl Form {
    fn step(self) -> Extension {
        if self.is_backward { Walk::precede } else { Walk::enter }
    }

    fn takes_left(self, [above, left]: [Walk; 2], room: i32) -> bool {
        let score =
            |walk| (self.rank)(if self.ranks_after { self.step()(walk, room) } else { walk });
        (score(left), self.prefers_left) > (score(above), !self.prefers_left)
    }

    fn fill(self, rows: &[Vec<i32>]) -> Vec<Walk> {
        let merge = |walks: [Walk; 2], room| {
            self.step()(walks[usize::from(self.takes_left(walks, room))], room)
        };
        match self.is_backward {
            true => sweep(&turned(rows), self.step(), merge),
            false => sweep(rows, self.step(), merge),
        }
    }
}

/// The finished table of the form in the listing, for its dry run.
pub struct Table<'a> {
    form: Form,
    rows: &'a [Vec<i32>],
    walks: Vec<Walk>,
}

impl<'a> Table<'a> {
    pub fn fill(rows: &'a [Vec<i32>], keep: Keep) -> Self {
        let form = keep.forms()[0];
        Self { form, rows, walks: form.fill(rows) }
    }

    pub fn get(&self, pos: Pos) -> Walk {
        self.walks[pos.row * self.rows[0].len() + pos.col]
    }

    /// The neighbour whose route goes on into a room.
    pub fn kept(&self, pos: Pos) -> Option<Pos> {
        ways_in(pos).reduce(|above, left| {
            let walks = [self.get(above), self.get(left)];
            if self.form.takes_left(walks, self.rows[pos.row][pos.col]) { left } else { above }
        })
    }

    pub fn route_to(&self, goal: Pos) -> Vec<Pos> {
        let mut route = Vec::from_iter(std::iter::successors(Some(goal), |&pos| self.kept(pos)));
        route.reverse();
        route
    }
}
