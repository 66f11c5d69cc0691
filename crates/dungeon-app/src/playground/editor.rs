//! The questions that the editor asks about a dungeon.

use std::collections::HashSet;
use std::time::Duration;

use dungeon::{Grid, Outcome, Pos, Rooms, Route};
use dungeon_learn::dungeon_game::{random_grid, why_lost};
use dungeon_learn::frames::DryRun;
use dungeon_learn::{Language, Problem, Size};
use serde::Deserialize;
use serde_json::{Value, json};

use super::advice::{self, Message};
use super::dungeon::{Dungeon, Place, check_size};
use super::upload::{Reading, Upload};
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::game::Game;
use crate::page::{self, Page};
use crate::read::{self, Case};
use crate::solve::Solved;
use crate::{explain, picture, solve};

/// For rooms that act once. The answer has to keep up with the editing.
const BUDGET: Option<Duration> = Some(Duration::from_secs(1));

#[derive(Deserialize)]
pub struct Read {
    file: Upload,
    #[serde(default)]
    reading: Reading,
    /// Whether the grid is a link's, which the fields for reading do not touch.
    #[serde(default)]
    link: bool,
}

pub fn read(Read { file, reading, link }: Read) -> Result<Value> {
    let flags = Flags { reading: reading.options()?, ..Flags::default() };
    let read = file.read(|bytes| {
        let (game, notes) = read::games(bytes, &flags)?.first();
        let notes: Vec<_> = notes.into_iter().map(Message::from).collect();
        Ok(json!({ "dungeon": Dungeon::new(&game)?, "notes": notes }))
    });
    read.map_err(|error| if link { advice::without_fields(error, "grid=1,-3;x,-2") } else { error })
}

#[derive(Deserialize)]
pub struct Random {
    rows: usize,
    cols: usize,
    seed: u64,
}

pub fn random(Random { rows, cols, seed }: Random) -> Result<Dungeon> {
    check_size(rows, cols)?;
    let grid = random_grid(&mut dungeon_learn::Random::new(seed), Size { rows, cols })?;
    Dungeon::new(&Game::classic(grid))
}

pub fn solve(dungeon: Dungeon) -> Result<Value> {
    describe(&dungeon.game()?)
}

#[derive(Deserialize)]
pub struct Walk {
    dungeon: Dungeon,
    places: Vec<Place>,
}

/// What a route of the learner's own needs: its rooms, laid end to end, are a dungeon of one row.
pub fn walk(Walk { dungeon, places }: Walk) -> Result<Value> {
    let Game { grid, rules, .. } = dungeon.game()?;
    let mut entered = HashSet::new();
    let rooms = places.into_iter().map(|(row, col)| {
        let acts = entered.insert((row, col)) || rules.rooms == Rooms::Repeat;
        grid.get(Pos::new(row, col)).map(|room| if acts { room } else { 0 })
    });
    let rooms: Option<Vec<_>> = rooms.collect();
    let rooms = rooms.ok_or_else(|| Error::new("the route leaves the grid"))?;

    let mut corridor = Game::classic(Grid::from_rows([rooms])?);
    corridor.rules.min_health = rules.min_health;
    corridor.rules.max_health = rules.max_health;
    describe(&corridor)
}

/// The object of `solve --json`, and what else the page says of it.
fn describe(game: &Game) -> Result<Value> {
    let solved = solved(game)?;
    let mut object = json!(solved.found);
    object["tightest"] = json!(solved.found.route.as_ref().map(Route::tightest));
    object["loss"] = match solved.found.outcome {
        Outcome::Lost(loss) => why_lost(&game.grid, &game.rules, loss).into(),
        _ => Value::Null,
    };
    object["fourDirections"] = solved.four_directions_help().into();
    Ok(object)
}

fn solved<'a>(game: &'a Game) -> Result<Solved<'a>> {
    Ok(solve::Question { budget: BUDGET, ..Default::default() }.solve(game, &|_| {})?)
}

/// What is on the page: the dungeon, and what the player shows of it.
#[derive(Deserialize)]
pub struct Shown {
    dungeon: Dungeon,
    mistake: Option<String>,
    tab: Option<String>,
    language: Option<String>,
}

pub fn runs(shown: Shown) -> Result<Vec<DryRun>> {
    let find = |name: String| {
        Problem::dungeon_game().mistake(&name).ok_or_else(|| {
            Error::new(format_args!("there is no mistake named {name}")).help("choose one above")
        })
    };
    let mistake = shown.mistake.map(find).transpose()?;
    let question = explain::Question { method: None, mistake, every_method: true, budget: BUDGET };
    Ok(question.explain(&Case::Dungeon(shown.dungeon.game()?))?.runs)
}

pub fn html(mut shown: Shown) -> Result<String> {
    let language = shown.language.as_deref().and_then(Language::find).unwrap_or_default();
    let (tab, runs) = (shown.tab.take(), &runs(shown)?);
    let open = runs.iter().position(|run| Some(&run.name) == tab.as_ref()).unwrap_or(0);
    page::render(&Page { title: "Dungeon Game", runs, open, language, verdict: None })
}

pub fn svg(shown: Shown) -> Result<String> {
    Ok(picture::svg(&solved(&shown.dungeon.game()?)?))
}

pub fn png(shown: Shown) -> Result<Vec<u8>> {
    picture::png(&solved(&shown.dungeon.game()?)?)
}
