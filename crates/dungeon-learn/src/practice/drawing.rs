//! Inputs and tables as grids with numbered rows and columns.

use std::collections::BTreeSet;

use dungeon_rule::{State, Table};

use crate::words::listed;
use crate::{Figure, Look, Problem, Value};

/// Where a table's states go: the last axis across, and all others down.
pub struct Layout {
    pub rows: Vec<String>,
    pub cols: Vec<String>,
    /// Row by row, with `None` where the table has no state.
    pub states: Vec<Option<State>>,
}

impl Layout {
    pub fn of(table: &Table) -> Self {
        let (axes, all) = (&table.recurrence.axes, Vec::from_iter(table.states([false; 3])));
        let last = axes.len() - 1;
        let rows = BTreeSet::from_iter(all.iter().map(|state| &state[..last]));
        let cols = BTreeSet::from_iter(all.iter().map(|state| state[last]));
        let label = |axis: usize, at: i64| format!("{}={at}", axes[axis].name);
        let row_label = |row: &[i64]| listed((0..last).map(|axis| label(axis, row[axis])), " ");
        let state = |row: &[i64], col| all.iter().find(|it| it[..last] == *row && it[last] == col);
        let states = rows.iter().flat_map(|row| cols.iter().map(|&col| state(row, col).copied()));
        Self {
            states: states.collect(),
            rows: rows.iter().map(|row| row_label(row)).collect(),
            cols: cols.iter().map(|&col| label(last, col)).collect(),
        }
    }

    pub fn place(&self, state: State) -> Option<usize> {
        self.states.iter().position(|&it| it == Some(state))
    }

    pub fn figure(&self, title: &str, mut cell: impl FnMut(State) -> (String, Look)) -> Figure {
        let cells =
            self.states.iter().map(|it| it.map_or((String::new(), Look::Absent), &mut cell));
        let (rows, cols) = (self.rows.clone(), self.cols.clone());
        Figure {
            title: title.into(),
            rows,
            cols,
            cells: cells.collect(),
            route: vec![],
            focus: None,
        }
    }
}

/// A figure for each argument that has indexes.
pub fn input(problem: &Problem, args: &[Value]) -> Vec<Figure> {
    let numbers = |row: &[i32]| Vec::from_iter(row.iter().map(i32::to_string));
    let figure = |name: &str, arg: &Value| {
        let rows = match arg {
            Value::Ints(ints) => vec![numbers(ints)],
            Value::Text(text) => vec![text.chars().map(String::from).collect()],
            Value::Texts(texts) => vec![texts.clone()],
            _ => arg.rows().iter().map(|row| numbers(row)).collect(),
        };
        let cols = rows.iter().map(Vec::len).max().filter(|&cols| cols > 0)?;
        let figure = Figure::new(name, (rows.len(), cols), |at| match rows[at.row].get(at.col) {
            Some(text) => (text.clone(), Look::Plain),
            None => (String::new(), Look::Absent),
        });
        Some(if arg.kind().has_rows() {
            figure
        } else {
            Figure { rows: vec!["".into()], ..figure }
        })
    };
    problem.params.iter().zip(args).filter_map(|(param, arg)| figure(param.name, arg)).collect()
}
