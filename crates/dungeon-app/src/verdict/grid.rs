//! The grids in a verdict: those of a proof, and the tables of a run.

use dungeon_learn::frames::{Cell, Layout, Mark, Panel, Role, Tone};
use dungeon_learn::{Entry, Figure};
use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct Grid {
    /// Empty if the section says what it is.
    pub title: String,
    /// The labels of the rows, and of the columns.
    pub rows: Vec<String>,
    pub cols: Vec<String>,
    /// Row by row.
    pub cells: Vec<(String, Look)>,
    /// Each place is a row and a column.
    pub route: Vec<(usize, usize)>,
    /// The cell to keep in view. A grid that has none makes sense only as a whole.
    pub focus: Option<usize>,
}

/// What a cell means. Each front chooses how to show that.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    Plain,
    /// Not part of the grid, as above a triangle.
    Absent,
    /// Not worked out, or not reached.
    Blank,
    Gain,
    Loss,
    /// A route dies here.
    Dead,
    /// The first entry that the solution gets wrong.
    FirstWrong,
    /// That entry in the right table.
    Right,
    /// It went into that entry.
    Read,
    /// It is wrong too.
    Wrong,
}

impl Grid {
    pub fn of_figure(Figure { rows, route, .. }: &Figure, title: &str) -> Self {
        let cell = |entry: &Entry| match *entry {
            Entry::Room(room @ ..=-1) => (room.to_string(), Look::Loss),
            Entry::Room(room @ 1..) => (room.to_string(), Look::Gain),
            Entry::Room(room) => (room.to_string(), Look::Plain),
            Entry::Number(number) => (number.to_string(), Look::Plain),
            Entry::Dead(left) => (left.to_string(), Look::Dead),
            Entry::Unreached => (String::new(), Look::Blank),
            Entry::Absent => (String::new(), Look::Absent),
        };
        let numbers = |count| (0..count).map(|number: usize| number.to_string()).collect();
        Self {
            title: title.into(),
            rows: numbers(rows.len()),
            cols: numbers(rows[0].len()),
            cells: rows.iter().flatten().map(cell).collect(),
            route: route.iter().map(|pos| (pos.row, pos.col)).collect(),
            focus: None,
        }
    }

    /// A table of a run, with the `marks` that lie in it.
    pub fn of_panel(Panel { title, layout, cells }: &Panel, marks: &[&Mark]) -> Option<Self> {
        let Layout::Grid { rows, cols, .. } = layout.clone() else { return None };
        let cells = cells.iter().enumerate().map(|(at, Cell(text, tone, ..))| {
            let look = match (marks.iter().find(|mark| mark.1 == at).map(|mark| mark.2), tone) {
                (_, Tone::Absent) => Look::Absent,
                _ if text.is_empty() => Look::Blank,
                (Some(Role::Here), Tone::Bad) => Look::FirstWrong,
                (Some(Role::Here), _) => Look::Right,
                (Some(_), _) => Look::Read,
                (None, Tone::Bad) => Look::Wrong,
                (None, _) => Look::Plain,
            };
            (text.clone(), look)
        });
        let focus = Some(marks.first().map_or(0, |mark| mark.1));
        Some(Self {
            title: title.clone(),
            rows,
            cols,
            cells: cells.collect(),
            route: vec![],
            focus,
        })
    }
}
