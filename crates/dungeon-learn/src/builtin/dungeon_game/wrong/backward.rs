//! The bottom-up table, with one thing wrong.

use crate::Model;

/// The need beyond the grid: more than any route takes, with room to subtract a room from it.
pub const INFINITY: i64 = 1 << 62;

type Formula = fn(i64) -> i64;

const AS_IS: Formula = |need| need;
const AT_LEAST_1: Formula = |need| need.max(1);
const AT_LEAST_0: Formula = |need| need.max(0);

/// An algorithm over rows, as the judge calls it.
pub fn model(answer: impl Fn(&[Vec<i32>]) -> i64 + Send + Sync + 'static) -> Model {
    Box::new(move |args| Some(answer(args[0].rows()).into()))
}

/// The thing that is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    /// The last room has another rule.
    BaseCase,
    /// A need is not raised to 1.
    NoFloor,
    /// A health of 0 counts as alive.
    ZeroFloor,
    /// The border is cheap.
    OpenBorder,
}

impl Bug {
    /// The ways to write it, the one in its listing first.
    pub fn forms(self) -> Vec<Form> {
        match self {
            Self::BaseCase => princess_base(),
            Self::NoFloor => no_clamp(),
            Self::ZeroFloor => clamp_zero(),
            Self::OpenBorder => open_border(),
        }
    }

    pub fn models(self) -> Vec<Model> {
        self.forms().into_iter().map(|form| model(move |rows| form.answer(rows))).collect()
    }
}

/// A way to fill the table from the goal.
#[derive(Clone, Copy)]
pub struct Form {
    /// The last room's need if it holds a loss, nothing or a gain.
    base: [Formula; 3],
    /// What a need is raised to: in the last row or column, and elsewhere.
    edge_clamp: Formula,
    clamp: Formula,
    /// What lies below the grid, and to its right.
    border: [i64; 2],
    ending: Formula,
}

pub const RIGHT: Form = Form {
    base: [|room| 1 - room, |_| 1, |_| 1],
    edge_clamp: AT_LEAST_1,
    clamp: AT_LEAST_1,
    border: [INFINITY; 2],
    ending: AS_IS,
};

impl Form {
    /// The needs, with the border as one more row and column.
    pub fn fill(&self, rows: &[Vec<i32>]) -> Vec<Vec<i64>> {
        let cols = rows[0].len();
        let mut border = vec![self.border[0]; cols];
        border.push(self.border[1]);
        let mut needs = vec![border; rows.len() + 1];
        for (r, row) in rows.iter().enumerate().rev() {
            for (c, &room) in row.iter().enumerate().rev() {
                let room = i64::from(room);
                let need = needs[r + 1][c].min(needs[r][c + 1]) - room;
                needs[r][c] = match (r + 1 == rows.len(), c + 1 == cols) {
                    (true, true) => self.base[(room.signum() + 1) as usize](room),
                    (false, false) => (self.clamp)(need),
                    _ => (self.edge_clamp)(need),
                };
            }
        }
        needs
    }

    pub fn answer(&self, rows: &[Vec<i32>]) -> i64 {
        (self.ending)(self.fill(rows)[0][0])
    }

    fn clamping(self, clamp: Formula) -> Self {
        Self { clamp, edge_clamp: clamp, ..self }
    }

    /// This form, and the same with another last step on the way out.
    fn or_ending(self, ending: Formula) -> [Self; 2] {
        [self, Self { ending, ..self }]
    }
}

fn princess_base() -> Vec<Form> {
    let losses: [Formula; 7] = [|_| 1, |r| 1 - r, |r| -r, |r| 2 - r, |_| 0, |r| r, |r| 1 + r];
    let gains: [Formula; 7] = [|_| 1, |_| 0, |_| 2, |r| 1 - r, |r| -r, |r| r, |r| 1 + r];
    let mut bases: Vec<[Formula; 3]> = Vec::new();
    for (loss, gain) in losses.into_iter().flat_map(|loss| gains.map(|gain| (loss, gain))) {
        bases.push([loss, loss, gain]);
        if gain(0) != loss(0) {
            bases.push([loss, gain, gain]);
        }
    }
    bases.extend([[(|r| (2 - r).max(1)) as Formula; 3], [(|r| (1 + r).max(1)) as Formula; 3]]);
    let is_wrong = |form: &Form| {
        [-5, 0, 5].into_iter().any(|room| {
            let grid = [vec![-9, room]];
            form.answer(&grid) != RIGHT.answer(&grid)
        })
    };
    let forms = bases.into_iter().map(|base| Form { base, ..RIGHT });
    forms.filter(is_wrong).flat_map(|form| form.or_ending(AT_LEAST_1)).collect()
}

fn no_clamp() -> Vec<Form> {
    let unclamped = [
        RIGHT.clamping(AS_IS),
        Form { clamp: AS_IS, ..RIGHT },
        Form { edge_clamp: AS_IS, ..RIGHT },
    ];
    let bases = [[RIGHT.base[0]; 3], RIGHT.base];
    let forms = unclamped.into_iter().flat_map(|form| bases.map(|base| Form { base, ..form }));
    forms.flat_map(|form| Form { ending: AT_LEAST_1, ..form }.or_ending(AS_IS)).collect()
}

fn clamp_zero() -> Vec<Form> {
    // `if need < 0: need = 1` lets a need of exactly 0 through.
    let below_0: Formula = |need| if need < 0 { 1 } else { need };
    let forms = [
        Form { base: [|room| (-room).max(0); 3], ..RIGHT.clamping(AT_LEAST_0) },
        Form { base: [|room| (1 - room).max(0); 3], ..RIGHT.clamping(AT_LEAST_0) },
        Form { base: [|room| -room, |_| 0, |_| 1], ..RIGHT.clamping(below_0) },
        Form { base: [|r| 1 - r, |_| 1, |r| i64::from(r > 1)], ..RIGHT.clamping(below_0) },
        Form { clamp: AT_LEAST_0, ..RIGHT },
        RIGHT.clamping(AT_LEAST_0),
        RIGHT.clamping(below_0),
    ];
    forms.into_iter().flat_map(|form| form.or_ending(AT_LEAST_1)).collect()
}

fn open_border() -> Vec<Form> {
    let mut forms = Vec::new();
    // The last room either has its own rule, or reads the border like any other.
    let cheap: [(i64, Formula); 3] = [
        (0, |room| (-room).max(1)),
        (1, |room| (1 - room).max(1)),
        (-1, |room| (-1 - room).max(1)),
    ];
    for (outside, from_border) in cheap {
        for border in [[outside; 2], [outside, INFINITY], [INFINITY, outside]] {
            forms.extend([RIGHT.base, [from_border; 3]].map(|base| Form { base, border, ..RIGHT }));
        }
    }
    forms
}
