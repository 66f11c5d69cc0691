//! What reading gives.

use dungeon::{Grid, Pos, Walls};

use crate::Note;

/// Everything that one input holds: its levels, or what is made of each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents<T> {
    /// At least one; more only in a contest file that begins with their count.
    pub items: Vec<T>,
    /// Choices made in reading that the user should hear of.
    pub notes: Vec<Note>,
}

/// The levels of one input.
pub type Input<'a> = Contents<Level<'a>>;

impl<T> Contents<T> {
    /// The first item, for whatever shows only one. A note tells of any others.
    pub fn first(mut self) -> (T, Vec<Note>) {
        if self.items.len() > 1 {
            let count = self.items.len().to_string();
            self.notes.push(Note::new("this is the first of {} grids", &[&count]));
        }
        (self.items.swap_remove(0), self.notes)
    }

    /// The same with each item changed.
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Contents<U> {
        Contents { items: self.items.into_iter().map(change).collect(), notes: self.notes }
    }
}

/// A grid, and the rules that its input spelled out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level<'a> {
    /// The rooms, borrowed from the input when it holds them as they lie in memory.
    pub grid: Grid<'a>,
    /// `None` when there is no wall. What the grid holds under a wall means nothing.
    pub walls: Option<Walls>,
    /// The room that a legend marked as the start.
    pub start: Option<Pos>,
    /// The room that a legend marked as the goal.
    pub goal: Option<Pos>,
    /// The map as it was written, when a legend was used.
    pub symbols: Option<Symbols>,
}

impl<'a> Level<'a> {
    /// A level that is nothing but its rooms.
    pub fn plain(grid: Grid<'a>) -> Self {
        Self { grid, walls: None, start: None, goal: None, symbols: None }
    }
}

/// The symbol of every room of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    pub(crate) cols: usize,
    pub(crate) names: Vec<String>,
    /// For each room, row by row, an index into `names`.
    pub(crate) rooms: Vec<u16>,
}

impl Symbols {
    /// The symbols of a map, row by row. `None` if one holds a control character, or if there are
    /// more kinds than a map may have.
    pub fn from_rows(rows: &[Vec<String>]) -> Option<Self> {
        let mut names = Vec::from_iter(rows.iter().flatten().cloned());
        names.sort_unstable();
        names.dedup();
        let index = |name| u16::try_from(names.binary_search(name).ok()?).ok();
        let rooms = rows.iter().flatten().map(index).collect::<Option<_>>()?;
        let is_printable = !names.iter().any(|name| name.contains(char::is_control));
        is_printable.then_some(Self { cols: rows.first()?.len(), names, rooms })
    }

    /// The character or tile number of a room, never a control character. `None` outside the map.
    pub fn get(&self, pos: Pos) -> Option<&str> {
        let index = pos.row.checked_mul(self.cols)?.checked_add(pos.col)?;
        let &name = self.rooms.get(index).filter(|_| pos.col < self.cols)?;
        Some(&self.names[usize::from(name)])
    }
}
