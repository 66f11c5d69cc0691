//! Collects cells into a level. Every reader of text ends here, so all agree on what a room is.

use std::collections::VecDeque;
use std::ops::Range;

use dungeon::Grid;

use crate::Phrase::Name;
use crate::context::{Context, ReadMode};
use crate::error::Fault;
use crate::notation::Notation;
use crate::number::Number;
use crate::shape::Shape;
use crate::simd_rows::{Rows, Run, Syntax};
use crate::tiles::Tiles;
use crate::vocabulary::not_a_room;
use crate::walls::WallBits;
use crate::{Advice, Level, ReadError, Setting, memory};

/// Rooms read between two reports of progress.
const ROOMS_PER_REPORT: usize = 1 << 18;

pub(crate) struct Builder<'c> {
    context: &'c Context<'c>,
    pub shape: Shape,
    notation: Notation,
    /// The first `len` are the grid's. Past them lie the rooms of `runs`.
    rooms: Vec<i32>,
    len: usize,
    walls: WallBits,
    /// Rows that were read ahead.
    runs: VecDeque<Run>,
    tiles: Option<Tiles<'c>>,
}

impl<'c> Builder<'c> {
    pub fn new(context: &'c Context<'c>, shape: Shape, notation: Notation) -> Self {
        let tiles = context.vocabulary.legend.map(|legend| Tiles::new(context, legend));
        let (rooms, walls, runs) = Default::default();
        Self { context, shape, notation, rooms, len: 0, walls, runs, tiles }
    }

    /// Adds a room to the current row. `cell` is what was written at `span`, without any quotes.
    #[inline]
    pub fn push(&mut self, cell: &[u8], span: Range<usize>) -> Result<(), Fault> {
        self.shape.add_room(&span);
        if self.len % ROOMS_PER_REPORT == ROOMS_PER_REPORT - 1
            && let Some(report) = self.context.options.progress
        {
            report(span.end as f64 / self.context.text.len() as f64);
        }
        let value = match &mut self.tiles {
            Some(tiles) => tiles.push(cell, span)?,
            None => match self.notation.read(cell, &span) {
                Some(Number::Whole(value)) => Some(value),
                _ if self.context.vocabulary.is_wall(cell) && !self.shape.is_triangle() => None,
                number => match self.context.vocabulary.truth(cell) {
                    Some(truth) => Some(truth.into()),
                    None => return Err(not_a_room(cell, span, number)),
                },
            },
        };
        let is_wall =
            |room| self.tiles.is_none() && self.context.vocabulary.wall_rooms.contains(&room);
        if value.is_none_or(is_wall) {
            self.walls.insert(self.len)?;
        }
        match self.rooms.get_mut(self.len) {
            Some(room) => *room = value.unwrap_or(0),
            None => memory::push(&mut self.rooms, value.unwrap_or(0))?,
        }
        self.len += 1;
        Ok(())
    }

    /// Has the vector reader read up to `max_rows` rows from byte `at`, for
    /// [`take_run`](Self::take_run). Call it when the first row has ended.
    pub fn read_ahead(&mut self, at: usize, syntax: Syntax, max_rows: usize) {
        let Context { text, options, mode, vocabulary, .. } = self.context;
        if *mode == ReadMode::Careful || self.tiles.is_some() || vocabulary.is_wall(b"") {
            return;
        }
        let rows = Rows { text, syntax, cols: self.len, vocabulary, notation: &self.notation };
        if let Some(ahead) = rows.read(at, max_rows, &self.rooms, options) {
            (self.rooms, self.runs) = ahead;
        }
    }

    /// Adds the rows that were read ahead from byte `at`, if that leaves no more than `max_rows`,
    /// and says where they end. Call it between rows.
    pub fn take_run(&mut self, at: usize, max_rows: usize) -> Result<Option<usize>, Fault> {
        while self.runs.pop_front_if(|run| run.text.start < at).is_some() {}
        let Some(run) = self.runs.pop_front_if(|run| run.text.start == at) else { return Ok(None) };
        // Rows that share a line can use up the space of those after them.
        if run.rooms.start < self.len || !self.shape.add_rows(run.rooms.len(), max_rows) {
            return Ok(None);
        }
        if run.rooms.start > self.len {
            self.rooms.copy_within(run.rooms.clone(), self.len);
        }
        self.walls.insert_all(self.len, &run.walls)?;
        self.notation.add(run.notation);
        self.len += run.rooms.len();
        Ok(Some(run.text.end))
    }

    pub fn into_level(mut self) -> Result<Level<'static>, Fault> {
        self.tiles.as_ref().map_or(Ok(()), Tiles::check)?;
        self.shape.end()?;
        self.notation.check_ambiguity(self.context)?;
        self.rooms.truncate(self.len);
        self.rooms.shrink_to_fit();
        let (rows, cols) = (self.shape.rows(), self.shape.cols().unwrap_or(0));
        let mut level =
            Level::plain(Grid::from_vec(rows, cols, self.rooms).map_err(ReadError::from)?);
        level.walls = self.walls.into_walls(rows, cols)?;
        self.tiles.map_or(Ok(()), |tiles| tiles.mark(&mut level))?;
        Ok(level)
    }

    pub fn into_triangle(self) -> Result<Vec<Vec<i32>>, Fault> {
        self.tiles.as_ref().map_or(Ok(()), Tiles::check)?;
        if !self.walls.is_empty() {
            let message = "a triangle takes a number in every cell, but this one has a wall";
            return Err(ReadError::new(message)
                .help(Advice::new("give the symbol a number in {}", [Name(Setting::Legend)]))
                .into());
        }
        self.notation.check_ambiguity(self.context)?;
        let mut rows = Vec::new();
        for len in 1..=self.shape.rows() {
            let mut row = Vec::new();
            memory::reserve(&mut row, len)?;
            row.extend_from_slice(&self.rooms[len * (len - 1) / 2..][..len]);
            memory::push(&mut rows, row)?;
        }
        Ok(rows)
    }
}
