//! The table and the rolling row, watched as they fill.

use std::ops::ControlFlow;

use dungeon::{Count, Effort, Error, Method, Pos, Solver, Step};
use dungeon_read::words::counted;

use super::captions::Recurrence;
use super::stage::{Area, Sheet, Stage, neighbours, roles};
use crate::frames::{Cell, OrInfinity, Panel, Role, Tone};

/// Every room of LeetCode's largest grid.
const TABLE_FRAMES: usize = 200 * 200 + 2;

/// Ten rows of it. With this many, a page that holds all four methods stays under 3 MiB.
const FEWER_FRAMES: usize = 10 * 201 + 1;

/// Rooms beyond this make captions so long that the table too gets fewer frames.
const LARGE_ROOM: u32 = 1000;

/// Records the method's run, and returns its table of needs if it keeps one.
pub(super) fn record(
    stage: &mut Stage,
    span: Area,
    solver: Solver,
    method: Method,
    effort: Effort,
) -> Result<Option<Sheet>, Error> {
    let rolls = method == Method::Rolling;
    let memory = if rolls { open_row(stage, &span) } else { open_table(stage, &span) };
    let (start, goal) = (stage.game.start, stage.game.goal);
    let mut written = 0;
    let watched = solver.watch(|step| {
        let (Step::Solved { room, .. } | Step::Blocked(room)) = step else {
            return ControlFlow::Continue(());
        };
        if !span.contains(room) {
            return ControlFlow::Break(());
        }
        written += 1;
        if rolls && room.col == goal.col && room.row != goal.row {
            roll(stage, &memory, &span, room);
        }
        show(stage, &memory, rolls, room, step);
        ControlFlow::Continue(())
    });
    match watched {
        Ok(need) => {
            stage.recorder.mark(memory.at(start), Role::Chosen);
            stage.visit(start);
            let (rooms, need) = (counted(written, "room"), OrInfinity(need));
            let caption = format!("Done, with {rooms} written. The start needs {need}.");
            stage.recorder.key_frame("answer", caption);
        }
        Err(Error::Stopped) => stage.recorder.leave_out(rest(effort.steps, written)),
        Err(error) => return Err(error),
    }
    Ok((!rolls).then_some(memory))
}

/// The steps that remain of `all`. A count too large to be exact does not feel the difference.
pub(super) fn rest(all: Count, done: u64) -> Count {
    all.exact().map_or(all, |all| Count::from(all.saturating_sub(done)))
}

fn open_table(stage: &mut Stage, span: &Area) -> Sheet {
    let game = stage.game;
    let table = stage.bordered("need", span, |_| None);
    let large = game.grid.as_slice().iter().any(|room| room.unsigned_abs() > LARGE_ROOM);
    let budget = if large { FEWER_FRAMES } else { TABLE_FRAMES };
    let recorder = &mut stage.recorder;
    recorder.chapter("Fill the table", &[stage.rooms.panel, table.panel], budget);
    recorder.frame(
        "border",
        "Each cell will hold the least health on entering its room. The border is ∞: no health \
         is enough to leave the grid.",
    );
    let floor = game.rules.min_health;
    for pos in neighbours(game.goal) {
        recorder.set(table.at(pos), floor, Tone::Border);
        recorder.mark(table.at(pos), Role::Here);
    }
    stage.visit(game.goal);
    let caption = format!("Past the goal he only has to be alive, so these two cells get {floor}.");
    stage.recorder.frame("seed", caption);
    table
}

fn open_row(stage: &mut Stage, span: &Area) -> Sheet {
    let (goal, floor) = (stage.game.goal, stage.game.rules.min_health);
    let tone = |entry| if entry < span.cols.len() { Tone::Old } else { Tone::Border };
    let row = Panel::labelled("need, one row", [""], span.with_border().cols)
        .filled(|_, entry| Cell::text('∞', tone(entry)));
    let panel = stage.recorder.panel(row);
    let memory = Sheet::rolling(panel, span.with_border());
    stage.recorder.chapter("Roll the row", &[stage.rooms.panel, panel], FEWER_FRAMES);
    stage.recorder.meaning(Tone::Old, "old: the row below");
    stage.recorder.meaning(Tone::New, "new: this row");
    stage.recorder.frame(
        "border",
        "One array stands in for the whole table. It begins as the border below the grid, where \
         no health is enough.",
    );
    stage.recorder.set(memory.at(goal), floor, Tone::Old);
    stage.recorder.mark(memory.at(goal), Role::Here);
    stage.visit(goal);
    let caption = format!("Below the goal he only has to be alive, so that entry gets {floor}.");
    stage.recorder.frame("seed", caption);
    memory
}

/// Begins the next row up, at its last room.
fn roll(stage: &mut Stage, memory: &Sheet, span: &Area, room: Pos) {
    (0..span.cols.len()).for_each(|entry| stage.recorder.tint(memory.panel.cell(entry), Tone::Old));
    stage.visit(room);
    let old = format_args!("Every entry is now old: it holds a need of row {}.", room.row + 1);
    stage.recorder.frame("row", format_args!("Up to row {}. {old}", room.row));
}

fn show(stage: &mut Stage, memory: &Sheet, rolls: bool, room: Pos, step: Step) {
    stage.visit(room);
    let (game, recorder, here) = (stage.game, &mut stage.recorder, memory.at(room));
    let Step::Solved { below, right, need, .. } = step else {
        recorder.set_text(here, '∞', if rolls { Tone::New } else { Tone::Wall });
        recorder.mark(here, Role::Here);
        return recorder.frame("", format_args!("Room {room} is a wall: its need is ∞."));
    };
    let (floor, onward) = (Some(game.rules.min_health), [below, right]);
    let sum = Recurrence { floor, onward, room: game.room(room), need };
    let (solved, remark) = (format_args!("Room {room}: need = {sum}"), sum.remark());
    if rolls {
        recorder.mark(memory.at(neighbours(room)[1]), roles(onward)[1]);
        recorder.set(here, OrInfinity(need), Tone::New);
        recorder.mark(here, Role::Write);
        let old = OrInfinity(below);
        recorder.frame("solve", format_args!("{solved}, written over the old {old}.{remark}"));
    } else {
        memory.read(recorder, room, onward);
        recorder.write(here, OrInfinity(need));
        recorder.frame("solve", format_args!("{solved}.{remark}"));
    }
}
