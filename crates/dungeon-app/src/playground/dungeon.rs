//! A grid and its rules as the page holds them, and the way to and from the library's types.

use dungeon::{Grid, Pos, Walls};
use dungeon_read::{Advice, Phrase, Symbols};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::game::Game;

/// The most rows and the most columns. This is what bounds the work of a request.
pub const MAX_SIDE: usize = 300;

/// A room as `[row, col]`.
pub type Place = (usize, usize);

/// The twin of `Dungeon` in `web/playground/dungeon.js`.
///
/// The bounds on health have 32 bits, so that every sum is exact in a JavaScript number.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Dungeon {
    /// `None` is a wall.
    grid: Vec<Vec<Option<i32>>>,
    /// Those of a map; empty for a room that has since been changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<Vec<Vec<String>>>,
    start: Place,
    goal: Place,
    moves: Moves,
    rooms: Rooms,
    min_health: i32,
    max_health: Option<i32>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Moves {
    RightDown,
    Four,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Rooms {
    Repeat,
    Once,
}

impl Dungeon {
    pub fn new(game: &Game) -> Result<Self> {
        let Game { grid, rules, .. } = game;
        let (rows, cols) = (grid.rows(), grid.cols());
        check_size(rows, cols)?;
        let row = |row| (0..cols).map(|col| game.room(Pos::new(row, col))).collect();
        let symbol = |row, col| game.symbol(Pos::new(row, col)).unwrap_or_default().to_owned();
        let symbols = |row| (0..cols).map(|col| symbol(row, col)).collect();
        let end = |what, pos: Pos| match grid.get(pos) {
            Some(_) => Ok((pos.row, pos.col)),
            None => Err(Error::new(format_args!(
                "the {what} {pos} is outside the {rows} x {cols} grid"
            ))),
        };
        Ok(Self {
            grid: (0..rows).map(row).collect(),
            symbols: game.symbols.as_ref().map(|_| (0..rows).map(symbols).collect()),
            start: end("start", game.start())?,
            goal: end("goal", game.goal())?,
            moves: if rules.moves == dungeon::Moves::Four { Moves::Four } else { Moves::RightDown },
            rooms: if rules.rooms == dungeon::Rooms::Once { Rooms::Once } else { Rooms::Repeat },
            min_health: narrow(rules.min_health)?,
            max_health: rules.max_health.map(narrow).transpose()?,
        })
    }

    /// A classic game has the default rules, so a start or a goal in its usual room is left unsaid.
    pub fn game(&self) -> Result<Game<'static>> {
        let values = |row: &Vec<Option<i32>>| -> Vec<i32> {
            row.iter().map(|room| room.unwrap_or(0)).collect()
        };
        let grid = Grid::from_rows(self.grid.iter().map(values))?;
        let (rows, cols) = (grid.rows(), grid.cols());
        check_size(rows, cols)?;

        let mut walls = Walls::new(rows, cols)?;
        for (index, _) in self.grid.iter().flatten().enumerate().filter(|(_, room)| room.is_none())
        {
            walls.insert(Pos::new(index / cols, index % cols))?;
        }

        let mut game = Game::classic(grid);
        game.symbols = self.symbols.as_deref().and_then(Symbols::from_rows);
        let unless = |usual, (row, col)| Some(Pos::new(row, col)).filter(|&pos| pos != usual);
        let ends = (unless(game.start(), self.start), unless(game.goal(), self.goal));
        let rules = &mut game.rules;
        (rules.start, rules.goal) = ends;
        if self.moves == Moves::Four {
            rules.moves = dungeon::Moves::Four;
        }
        if self.rooms == Rooms::Once {
            rules.rooms = dungeon::Rooms::Once;
        }
        rules.min_health = self.min_health.into();
        rules.max_health = self.max_health.map(i64::from);
        rules.walls = Some(walls).filter(|walls| walls.iter().next().is_some());
        Ok(game)
    }
}

pub fn check_size(rows: usize, cols: usize) -> Result<()> {
    if rows.max(cols) <= MAX_SIDE {
        return Ok(());
    }
    Err(Error::new(format_args!(
        "{rows} x {cols} is too large for the playground, which takes {MAX_SIDE} x {MAX_SIDE}"
    ))
    .help("use a smaller grid")
    .or_else(Advice::new("{} takes any size", [Phrase::Command("solve")])))
}

fn narrow(health: i64) -> Result<i32> {
    health.try_into().map_err(|_| {
        Error::new(format_args!("a health of {health} is beyond the playground's 32 bits"))
            .help(format_args!("keep within {} of 0", i32::MAX))
            .or_else(Advice::new("{} takes more", [Phrase::Command("solve")]))
    })
}
