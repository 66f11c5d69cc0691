//! What every dry run of a dungeon begins with: the rooms on a panel, and a recorder.

use std::ops::Range;

use dungeon::{Grid, Pos, Rules};

use crate::frames::{At, Cell, Layout, OrInfinity, Panel, PanelId, Recorder, Role, Tone};

/// The folder of the listings.
pub(super) const SLUG: &str = "dungeon-game";

/// The most rooms that are drawn. Of a larger grid, only the corner where the work begins is.
const MAX_ROOMS: usize = 1 << 16;

/// How far that corner reaches in the direction that the work goes first.
const MAX_REACH: usize = 1 << 12;

/// Where a run begins.
#[derive(Clone, Copy)]
pub(super) enum Corner {
    /// At the start, going down first.
    Start,
    /// At the goal, going left first.
    Goal,
}

/// A rectangle of rooms.
#[derive(Clone, Debug)]
pub(super) struct Area {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Area {
    pub fn contains(&self, pos: Pos) -> bool {
        self.rows.contains(&pos.row) && self.cols.contains(&pos.col)
    }

    pub fn count(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    /// Row by row.
    pub fn rooms(&self) -> impl DoubleEndedIterator<Item = Pos> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Pos::new(row, col)))
    }

    /// With one more row below and one more column on the right.
    pub fn with_border(&self) -> Self {
        Self { rows: self.rows.start..self.rows.end + 1, cols: self.cols.start..self.cols.end + 1 }
    }
}

/// A panel with a cell for each room of an area.
#[derive(Clone)]
pub(super) struct Sheet {
    pub panel: PanelId,
    area: Area,
    /// The cells from one row to the next: none in a rolling row, which every row shares.
    stride: usize,
}

impl Sheet {
    /// A panel of one row that stands for each row of `area` in turn.
    pub fn rolling(panel: PanelId, area: Area) -> Self {
        Self { panel, area, stride: 0 }
    }

    /// The room's cell, if it is drawn.
    pub fn at(&self, pos: Pos) -> Option<At> {
        let Area { rows, cols } = &self.area;
        let index = || (pos.row - rows.start) * self.stride + pos.col - cols.start;
        self.area.contains(pos).then(|| self.panel.cell(index()))
    }

    /// Marks the needs that `room` is worked out from. The smaller is chosen, and right on a tie.
    pub fn read(&self, recorder: &mut Recorder, room: Pos, needs: [Option<i64>; 2]) {
        for (pos, role) in neighbours(room).into_iter().zip(roles(needs)) {
            recorder.mark(self.at(pos), role);
        }
    }
}

/// The room below, then the room to the right.
pub(super) fn neighbours(Pos { row, col }: Pos) -> [Pos; 2] {
    [Pos::new(row + 1, col), Pos::new(row, col + 1)]
}

/// Which of the needs below and to the right wins.
pub(super) fn roles([below, right]: [Option<i64>; 2]) -> [Role; 2] {
    let goes_down = below.is_some_and(|below| right.is_none_or(|right| below < right));
    let role = |wins| if wins { Role::Chosen } else { Role::Read };
    [role(goes_down), role(right.is_some() && !goes_down)]
}

/// A grid with its rules.
#[derive(Clone, Copy)]
pub(super) struct Game<'a> {
    pub grid: &'a Grid<'a>,
    pub rules: &'a Rules,
    pub start: Pos,
    pub goal: Pos,
}

impl<'a> Game<'a> {
    pub fn new(grid: &'a Grid, rules: &'a Rules) -> Self {
        let (start, goal) = rules.ends(grid.rows(), grid.cols());
        Self { grid, rules, start, goal }
    }

    /// What a room does to health.
    pub fn room(self, pos: Pos) -> i64 {
        self.grid.get(pos).unwrap_or_default().into()
    }

    pub fn is_wall(self, pos: Pos) -> bool {
        self.rules.walls.as_ref().is_some_and(|walls| walls.contains(pos))
    }

    /// The rooms between the start and the goal; none if the goal is behind the start.
    pub fn span(self) -> Area {
        Area { rows: self.start.row..self.goal.row + 1, cols: self.start.col..self.goal.col + 1 }
    }

    /// A cell for a value that is not worked out yet.
    pub fn blank(self, pos: Pos) -> Cell {
        if self.is_wall(pos) { Cell::text('#', Tone::Wall) } else { Cell::default() }
    }

    fn window(self, corner: Corner) -> Area {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        if rows * cols <= MAX_ROOMS {
            return Area { rows: 0..rows, cols: 0..cols };
        }
        let from = |first: usize, len: usize, end: usize| first..end.min(first + len);
        let up_to = |last: usize, len: usize| (last + 1).saturating_sub(len)..last + 1;
        match corner {
            Corner::Start => {
                let rows = from(self.start.row, MAX_REACH, rows);
                Area { cols: from(self.start.col, MAX_ROOMS / rows.len().max(1), cols), rows }
            }
            Corner::Goal => {
                let cols = up_to(self.goal.col, MAX_REACH);
                Area { rows: up_to(self.goal.row, MAX_ROOMS / cols.len()), cols }
            }
        }
    }

    fn sheet(
        self,
        recorder: &mut Recorder,
        title: &str,
        area: Area,
        cell: impl Fn(Pos) -> Cell,
    ) -> Sheet {
        let Area { rows, cols } = &area;
        let mut panel = Panel::labelled(title, rows.clone(), cols.clone())
            .filled(|row, col| cell(Pos::new(rows.start + row, cols.start + col)));
        if let Layout::Grid { badges, .. } = &mut panel.layout {
            let index = |pos: Pos| (pos.row - rows.start) * cols.len() + pos.col - cols.start;
            let ends = [(self.start, 'S'), (self.goal, 'G')].into_iter();
            let drawn = ends.filter(|&(pos, _)| area.contains(pos));
            badges.extend(drawn.map(|(pos, badge)| (index(pos), badge)));
        }
        Sheet { panel: recorder.panel(panel), stride: cols.len(), area }
    }

    fn room_cell(self, pos: Pos) -> Cell {
        if self.is_wall(pos) { self.blank(pos) } else { Cell::new(self.room(pos), Tone::Plain) }
    }
}

pub(super) struct Stage<'a> {
    pub game: Game<'a>,
    pub recorder: Recorder,
    /// The dungeon itself.
    pub rooms: Sheet,
}

impl<'a> Stage<'a> {
    pub fn new(grid: &'a Grid, rules: &'a Rules, corner: Corner, mut recorder: Recorder) -> Self {
        let game = Game::new(grid, rules);
        let window = game.window(corner);
        let heading = if window.count() == grid.as_slice().len() {
            "dungeon".to_owned()
        } else {
            format!("dungeon (a corner of {} x {})", grid.rows(), grid.cols())
        };
        let rooms = game.sheet(&mut recorder, &heading, window, |pos| game.room_cell(pos));
        Self { game, recorder, rooms }
    }

    pub fn shows_every_room(&self) -> bool {
        self.rooms.area.count() == self.game.grid.as_slice().len()
    }

    /// Whether the frames are spent on a grid whose finished table would not be drawn either.
    pub fn has_nothing_more_to_show(&self) -> bool {
        self.recorder.is_full() && !self.shows_every_room()
    }

    /// The drawn rooms between the start and the goal, unless the goal is behind the start.
    pub fn span(&self) -> Option<Area> {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        let (span, drawn) = (self.game.span(), &self.rooms.area);
        Some(Area { rows: both(&span.rows, &drawn.rows), cols: both(&span.cols, &drawn.cols) })
            .filter(|area| area.count() > 0)
    }

    /// Adds a panel with `cell` for each room of `area`.
    pub fn sheet(&mut self, title: &str, area: Area, cell: impl Fn(Pos) -> Cell) -> Sheet {
        self.game.sheet(&mut self.recorder, title, area, cell)
    }

    /// Adds a panel with a blank for each room that is drawn.
    pub fn blank_sheet(&mut self, title: &str) -> Sheet {
        let game = self.game;
        self.sheet(title, self.rooms.area.clone(), |pos| game.blank(pos))
    }

    /// Adds a blank table for `span`, with `need` in the border below it and to its right.
    pub fn bordered(
        &mut self,
        title: &str,
        span: &Area,
        need: impl Fn(Pos) -> Option<i64>,
    ) -> Sheet {
        let game = self.game;
        let border = |pos| Cell::new(OrInfinity(need(pos)), Tone::Border);
        let cell = |pos| if span.contains(pos) { game.blank(pos) } else { border(pos) };
        self.sheet(title, span.with_border(), cell)
    }

    /// Adds the dungeon once more, for a second route.
    pub fn rooms_again(&mut self, title: &str) -> Sheet {
        let game = self.game;
        self.sheet(title, self.rooms.area.clone(), |pos| game.room_cell(pos))
    }

    /// Marks the room of the dungeon that the next frame is about.
    pub fn visit(&mut self, room: Pos) {
        self.recorder.mark(self.rooms.at(room), Role::Here);
    }
}
