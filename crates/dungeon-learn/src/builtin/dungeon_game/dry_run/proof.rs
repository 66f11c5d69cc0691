//! The proof both ways: one route that survives on the answer, and none that survives on less.

use std::collections::BTreeMap;

use dungeon::{Count, Grid, Pos, Rooms, Route, Rules};
use dungeon_read::words::counted;

use super::captions;
use super::stage::{Game, Sheet, Stage};
use crate::builtin::grids::ways_in;
use crate::frames::{Panel, PanelId, Role, Tone};

/// Enough for any route across LeetCode's largest grid, several times over.
pub(super) const FRAMES: usize = 2000;

/// Up to this many rooms, each gets a frame of its own; beyond, all at one distance share one.
const ROOM_BY_ROOM: usize = 64;

/// Up to this many rooms, the health in each is shown; beyond, only the deaths are.
const EVERY_HEALTH: usize = 50 * 50;

/// How a room turns out for a knight who moves right and down and comes by the best way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// No route gets here alive.
    Unreached,
    /// He leaves the room with at most this health.
    Alive(i64),
    /// Even the best route here is left with only this, and ends.
    Dead(i64),
}

/// The [`Fate`] of each room, row by row, for a knight who sets out with `health`.
/// If that is already below the minimum, no room is reached.
pub fn fates(grid: &Grid, rules: &Rules, health: i64) -> Vec<Fate> {
    let game = Game::new(grid, rules);
    let mut fates = vec![Fate::Unreached; grid.as_slice().len()];
    let open = game.span().rooms().filter(|&pos| grid.get(pos).is_some() && !game.is_wall(pos));
    for pos in open {
        if let Some((_, before)) = best_way_in(game, &fates, pos, health) {
            let after = (before + game.room(pos)).min(rules.max_health.unwrap_or(i64::MAX));
            fates[pos.row * grid.cols() + pos.col] =
                if after < rules.min_health { Fate::Dead(after) } else { Fate::Alive(after) };
        }
    }
    fates
}

/// The neighbour that he leaves with the most health, and that health; the start has no neighbour.
fn best_way_in(game: Game, fates: &[Fate], pos: Pos, health: i64) -> Option<(Option<Pos>, i64)> {
    if pos == game.start {
        return (health >= game.rules.min_health).then_some((None, health));
    }
    let alive = ways_in(pos).filter_map(|from| match fate(game, fates, from) {
        Fate::Alive(health) => Some((Some(from), health)),
        Fate::Unreached | Fate::Dead(_) => None,
    });
    alive.max_by_key(|&(_, health)| health)
}

fn fate(game: Game, fates: &[Fate], pos: Pos) -> Fate {
    fates[pos.row * game.grid.cols() + pos.col]
}

/// Adds a bar that is empty when the knight is dead and full at `most`.
pub(super) fn health_bar(stage: &mut Stage, title: &str, most: i64) -> PanelId {
    stage.recorder.panel(Panel::bar(title, stage.game.rules.min_health - 1, most))
}

/// The knight walks the route, beside the table of `needs` if there is one.
pub(super) fn survive(stage: &mut Stage, route: &Route, needs: Option<Sheet>) {
    let (game, health) = (stage.game, route.starting_health());
    let bar = health_bar(stage, "health", route.health().iter().copied().max().unwrap_or(health));
    let mut panels = vec![stage.rooms.panel];
    panels.extend(needs.iter().map(|needs| needs.panel).chain([bar]));
    stage.recorder.chapter(format_args!("Walk with {health}"), &panels, FRAMES);
    stage.recorder.meaning(Tone::Good, "route");
    stage.recorder.set(bar.cell(0), health, Tone::Good);
    for sheet in needs.iter().chain([&stage.rooms]) {
        stage.recorder.mark(sheet.at(game.start), Role::Here);
    }
    let rule = if needs.is_some() { " He steps to the neighbour that needs less." } else { "" };
    stage.recorder.frame("", format_args!("The knight sets out with {health}.{rule}"));

    let (rooms, tightest) = (route.rooms(), route.tightest());
    for (index, (&room, trail)) in rooms.iter().zip(route.health().windows(2)).enumerate() {
        for sheet in needs.iter().chain([&stage.rooms]) {
            stage.recorder.tint(sheet.at(room), Tone::Good);
            stage.recorder.mark(sheet.at(room), Role::Here);
        }
        stage.recorder.set(bar.cell(0), trail[1], Tone::Good);
        let step = match index.checked_sub(1) {
            Some(before) => format!("{} into", captions::direction(rooms[before], room)),
            None => "Into".to_owned(),
        };
        let effect = effect(game, room, trail[0], trail[1]);
        let remark = match route.loops().iter().find(|pacing| pacing.at + 1 == index) {
            Some(pacing) => {
                format!(
                    " He paces here and back {}; this is the last.",
                    counted(pacing.times, "time")
                )
            }
            None if index == tightest && trail[1] == game.rules.min_health => {
                " Not a point to spare.".to_owned()
            }
            None => String::new(),
        };
        let goal = if index + 1 == rooms.len() { " He reaches the goal alive." } else { "" };
        stage.recorder.frame("", format_args!("{step} room {room}: {effect}.{remark}{goal}"));
    }
}

/// What entering a room did. Under some rules that is not the plain sum.
fn effect(game: Game, room: Pos, before: i64, after: i64) -> String {
    let change = game.room(room);
    if before + change == after {
        captions::sum(before, change).to_string()
    } else if before + change > after && game.rules.max_health == Some(after) {
        format!("health is capped at {after}")
    } else if game.rules.rooms == Rooms::Once {
        format!("it is already cleared, so health stays at {after}")
    } else {
        format!("health goes from {before} to {after}")
    }
}

/// Follows every route at once from a `health` that is too little, to where each ends.
pub(super) fn die(stage: &mut Stage, health: i64) {
    let (game, title) = (stage.game, format!("Try with {health}"));
    if health < game.rules.min_health {
        let floor = game.rules.min_health;
        stage.recorder.key_frame(
            "",
            format_args!("With {health} he cannot even set out: health must be at least {floor}."),
        );
        return;
    }
    let rooms = game.span().count();
    let heading = if rooms <= EVERY_HEALTH { "most health left" } else { "where routes end" };
    let sheet = stage.blank_sheet(heading);
    stage.recorder.chapter(title, &[stage.rooms.panel, sheet.panel], FRAMES);
    stage.recorder.meaning(Tone::Bad, "dead");
    stage.recorder.meaning(Tone::Good, "the best route");
    stage.recorder.frame(
        "",
        format_args!(
            "Now he sets out with {health}. To try every route at once, keep the most health \
             that any of them leaves each room with."
        ),
    );

    let fates = fates(game.grid, game.rules, health);
    let mut waves: BTreeMap<usize, Vec<Pos>> = BTreeMap::new();
    for pos in game.span().rooms().filter(|&pos| fate(game, &fates, pos) != Fate::Unreached) {
        waves.entry(pos.row - game.start.row + pos.col - game.start.col).or_default().push(pos);
    }
    let is_death = |pos: &&Pos| matches!(fate(game, &fates, **pos), Fate::Dead(_));
    for (&distance, wave) in &waves {
        for &pos in wave {
            match fate(game, &fates, pos) {
                Fate::Dead(left) => stage.recorder.set(sheet.at(pos), left, Tone::Bad),
                Fate::Alive(left) if rooms <= EVERY_HEALTH => {
                    stage.recorder.set(sheet.at(pos), left, Tone::Plain);
                }
                _ => {}
            }
            if rooms <= ROOM_BY_ROOM {
                show_fate(stage, &sheet, &fates, pos, health);
            }
        }
        if rooms > ROOM_BY_ROOM {
            let focus = *wave.iter().find(is_death).unwrap_or(&wave[wave.len() / 2]);
            stage.visit(focus);
            stage.recorder.mark(sheet.at(focus), Role::Here);
            let dead = wave.iter().filter(is_death).count();
            let (moves, alive) = (counted(distance, "move"), counted(wave.len() - dead, "room"));
            let dead = Count::from(dead as u64);
            let caption = format!("After {moves} he can be alive in {alive}, and dies in {dead}.");
            stage.recorder.frame("", caption);
        }
    }
    let places = counted(waves.values().flatten().filter(is_death).count(), "room");
    let caption =
        format!("With {health}, every route dies: none gets past the {places} marked dead.");
    stage.recorder.key_frame("", caption);
}

fn show_fate(stage: &mut Stage, sheet: &Sheet, fates: &[Fate], pos: Pos, health: i64) {
    let game = stage.game;
    let Some((from, before)) = best_way_in(game, fates, pos, health) else { return };
    stage.visit(pos);
    stage.recorder.mark(from.and_then(|from| sheet.at(from)), Role::Chosen);
    stage.recorder.mark(sheet.at(pos), Role::Write);
    let ending = match fate(game, fates, pos) {
        Fate::Dead(_) => ". He dies".to_owned(),
        Fate::Alive(left) if left < before + game.room(pos) => format!(", capped at {left}"),
        _ => String::new(),
    };
    let sum = captions::sum(before, game.room(pos));
    stage.recorder.frame("", format_args!("Room {pos}: at best {sum}{ending}."));
}
