//! The grids in a verdict: those of a proof, and the tables of a run.

use dungeon::Pos;
use serde::Serialize;

use crate::frames::{Cell, Layout, Mark, Panel, Role, Tone};

/// A grid to draw.
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    /// Empty if the section says what it is.
    pub title: String,
    /// The labels of the rows.
    pub rows: Vec<String>,
    /// The labels of the columns.
    pub cols: Vec<String>,
    /// Row by row.
    pub cells: Vec<(String, Look)>,
    /// Each place is a row and a column.
    pub route: Vec<(usize, usize)>,
    /// The cell to keep in view. A grid that has none makes sense only as a whole.
    pub focus: Option<usize>,
}

/// What a cell means. Each front chooses how to show that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    /// A number like any other.
    Plain,
    /// Not part of the grid, as above a triangle.
    Absent,
    /// Not worked out, or not reached.
    Blank,
    /// A room above 0.
    Gain,
    /// A room below 0.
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

impl Figure {
    /// A grid whose rows and columns are numbered from 0.
    pub(crate) fn new(
        title: &str,
        (rows, cols): (usize, usize),
        cell: impl Fn(Pos) -> (String, Look),
    ) -> Self {
        let numbers = |count| (0..count).map(|number: usize| number.to_string()).collect();
        Self {
            title: title.into(),
            rows: numbers(rows),
            cols: numbers(cols),
            cells: (0..rows * cols).map(|at| cell(Pos::new(at / cols, at % cols))).collect(),
            route: Vec::new(),
            focus: None,
        }
    }

    /// The same with a route drawn through it.
    pub(crate) fn with_route(self, route: &[Pos]) -> Self {
        Self { route: route.iter().map(|pos| (pos.row, pos.col)).collect(), ..self }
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
