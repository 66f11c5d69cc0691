//! The two recursions, watched as their call tree grows.

use std::collections::HashMap;
use std::ops::ControlFlow;

use dungeon::{Count, Effort, Error, Method, Pos, Solver, Step};
use dungeon_read::words::counted;

use super::captions::{self, Recurrence};
use super::loops::rest;
use super::stage::{Area, Sheet, Stage};
use crate::frames::{At, OrInfinity, Panel, PanelId, Role, Tone};

/// Nobody reads a larger tree, and this many show both the first dive and the repeats after it.
const FRAMES: usize = 2000;

/// A memo with more rooms than this is left as it stood when the frames ran out.
const LARGEST_FULL_MEMO: usize = 100 * 100;

/// Records the method's run, and returns its table of needs if it keeps one.
pub(super) fn record(
    stage: &mut Stage,
    span: Area,
    solver: Solver,
    method: Method,
    effort: Effort,
) -> Result<Option<Sheet>, Error> {
    let (game, remembers) = (stage.game, method == Method::Memo);
    let title = if remembers { "memo" } else { "times solved" };
    let ledger = stage.sheet(title, span, |pos| game.blank(pos));
    let tree = stage.recorder.panel(Panel::tree("calls"));
    stage.recorder.chapter("Follow the calls", &[stage.rooms.panel, ledger.panel, tree], FRAMES);
    stage.recorder.meaning(Tone::Bad, "solved again");
    stage.recorder.meaning(Tone::Old, "not followed further");
    stage.visit(game.start);
    let plan = if remembers { "A memo keeps each result." } else { "Nothing is remembered." };
    stage.recorder.frame(
        if remembers { "memo" } else { "define" },
        format_args!(
            "To learn what a room needs, ask the room below and the room to the right. {plan}"
        ),
    );

    let (stack, times) = Default::default();
    let mut calls =
        Calls { stage, tree, ledger, remembers, stack, times, asked: None, shown: 0, recalled: 0 };
    let watched = solver.watch(|step| calls.see(step));
    let finished = watched.is_ok();
    calls.close(watched, effort)?;
    Ok((remembers && finished).then_some(calls.ledger))
}

struct Calls<'s, 'a> {
    stage: &'s mut Stage<'a>,
    tree: PanelId,
    /// The memo, or how often each room has been solved.
    ledger: Sheet,
    remembers: bool,
    stack: Vec<(Pos, Option<At>)>,
    times: HashMap<Pos, u64>,
    /// The latest call. It waits for the next step, so that one that returns at once takes one frame.
    asked: Option<Pos>,
    shown: u64,
    recalled: u64,
}

impl Calls<'_, '_> {
    fn see(&mut self, step: Step) -> ControlFlow<()> {
        if self.stage.recorder.is_full() {
            return self.see_unshown(step);
        }
        let asked = self.asked.take();
        match step {
            Step::Called(room) => {
                if let Some(caller) = asked {
                    self.descend(caller);
                }
                self.asked = Some(room);
            }
            Step::Blocked(room) => self.blocked(room),
            Step::Recalled { room, need, .. } => self.recall(room, need),
            Step::Solved { room, below, right, need, .. } => {
                let node = match asked {
                    Some(room) => self.open(room),
                    None => self.stack.pop().and_then(|(_, node)| node),
                };
                self.solve(room, node, [below, right], need);
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// Past the budget a small memo is still filled in; plain recursion might never end.
    fn see_unshown(&mut self, step: Step) -> ControlFlow<()> {
        if !self.remembers || self.stage.game.span().count() > LARGEST_FULL_MEMO {
            return ControlFlow::Break(());
        }
        match step {
            Step::Solved { room, need, .. } => {
                self.stage.recorder.set(self.ledger.at(room), OrInfinity(need), Tone::Plain);
            }
            Step::Recalled { .. } => self.recalled += 1,
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn open(&mut self, room: Pos) -> Option<At> {
        self.shown += 1;
        self.stage.recorder.call(self.tree, self.stack.len(), format_args!("need({room})"))
    }

    fn answer(&mut self, room: Pos, node: Option<At>, need: Option<i64>, tone: Tone) {
        let text = format_args!("need({room}) = {}", OrInfinity(need));
        self.stage.recorder.set_text(node, text, tone);
        self.stage.recorder.mark(node, Role::Here);
        self.stage.visit(room);
    }

    fn descend(&mut self, room: Pos) {
        let node = self.open(room);
        self.stage.recorder.mark(node, Role::Here);
        self.stage.recorder.mark(self.ledger.at(room), Role::Here);
        self.stage.visit(room);
        let (line, asks) = match self.stack.last() {
            None => ("answer", "The first call asks what the start needs".to_owned()),
            Some((from, _)) if from.row < room.row => {
                ("below", format!("Room {from} asks the room below"))
            }
            Some((from, _)) => ("right", format!("Room {from} asks the room to its right")),
        };
        let again = if self.times.contains_key(&room) { " It has been solved before." } else { "" };
        self.stack.push((room, node));
        self.stage.recorder.frame(line, format_args!("{asks}: need({room}).{again}"));
    }

    fn blocked(&mut self, room: Pos) {
        let node = self.open(room);
        let (tone, place) = match self.stage.game {
            game if game.grid.get(room).is_none() => (Tone::Border, "outside the grid"),
            game if game.is_wall(room) => (Tone::Wall, "a wall"),
            _ => (Tone::Border, "past the goal"),
        };
        self.answer(room, node, None, tone);
        // The listing knows no other dead end than the edge.
        let line = if self.stage.game.grid.get(room).is_none() { "outside" } else { "" };
        self.stage.recorder.frame(line, format_args!("{room} is {place}: its need is ∞."));
    }

    fn recall(&mut self, room: Pos, need: Option<i64>) {
        self.recalled += 1;
        let node = self.open(room);
        self.answer(room, node, need, Tone::Cached);
        self.stage.recorder.mark(self.ledger.at(room), Role::Chosen);
        let need = OrInfinity(need);
        self.stage.recorder.frame(
            "recall",
            format_args!("Room {room} is in the memo: it needs {need}, and the branch ends here."),
        );
    }

    fn solve(&mut self, room: Pos, node: Option<At>, onward: [Option<i64>; 2], need: Option<i64>) {
        let times = *self.times.entry(room).and_modify(|times| *times += 1).or_insert(1);
        let tone = if times > 1 { Tone::Bad } else { Tone::Plain };
        self.answer(room, node, need, tone);
        let (game, recorder) = (self.stage.game, &mut self.stage.recorder);
        if self.remembers {
            self.ledger.read(recorder, room, onward);
            recorder.write(self.ledger.at(room), OrInfinity(need));
        } else {
            recorder.set(self.ledger.at(room), times, tone);
            recorder.mark(self.ledger.at(room), Role::Here);
            // With no memo, the call itself is where the need is written.
            recorder.mark(node, Role::Write);
        }
        let again = if times > 1 { format!(" Solved {times} times now.") } else { String::new() };
        let floor = game.rules.min_health;
        if room == game.goal {
            let sum = captions::base_case(floor, game.room(room), need);
            recorder.frame("goal", format_args!("Room {room} is the goal: need = {sum}.{again}"));
        } else {
            let sum = Recurrence { floor: Some(floor), onward, room: game.room(room), need };
            let remark = if times > 1 { &again } else { sum.remark() };
            recorder.frame("solve", format_args!("Room {room}: need = {sum}.{remark}"));
        }
    }

    fn close(&mut self, watched: Result<Option<i64>, Error>, effort: Effort) -> Result<(), Error> {
        let calls = counted(effort.steps, "call");
        let caption = match watched {
            Ok(need) if self.remembers => {
                let (recalled, need) = (Count::from(self.recalled), OrInfinity(need));
                format!("Done in {calls}; the memo answered {recalled}. The start needs {need}.")
            }
            Ok(need) => {
                let solved = counted(self.times.len() as u64, "room");
                let (times, need) =
                    (counted(self.times.values().sum::<u64>(), "time"), OrInfinity(need));
                format!("Done in {calls}, which solved {solved} {times}. The start needs {need}.")
            }
            Err(Error::Stopped) => format!("Run to its end, this method makes {calls}."),
            Err(Error::TooDeep { depth, limit, .. }) => format!(
                "It was not run: it would go {depth} calls deep here, and {limit} is the most \
                 that is safe. The table and the rolling row have no such limit."
            ),
            Err(error) => return Err(error),
        };
        self.stage.visit(self.stage.game.start);
        let recorder = &mut self.stage.recorder;
        recorder.mark(self.ledger.at(self.stage.game.start), Role::Here);
        self.stack.drain(..).for_each(|(_, node)| recorder.tint(node, Tone::Old));
        recorder.leave_out(rest(effort.steps, self.shown));
        recorder.key_frame("answer", caption);
        Ok(())
    }
}
