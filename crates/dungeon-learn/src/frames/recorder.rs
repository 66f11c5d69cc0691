//! Turns what an algorithm does into frames, within a budget.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::mem;

use dungeon::Count;

use super::number::Number;
use super::{Cell, Change, Chapter, DryRun, Frame, Layout, Listing, Mark, Panel, Role, Tone};
use crate::{Solution, Value};

/// A panel of a [`Recorder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PanelId {
    index: usize,
    width: usize,
}

impl PanelId {
    /// A cell of a grid.
    pub fn at(self, row: usize, col: usize) -> At {
        self.cell(row * self.width + col)
    }

    /// A cell by its place in the list.
    pub fn cell(self, index: usize) -> At {
        At { panel: self.index, cell: index }
    }
}

/// A cell of a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct At {
    panel: usize,
    cell: usize,
}

/// Builds a [`DryRun`]: set and mark cells, then close each step with [`frame`](Self::frame).
///
/// Past a chapter's budget, steps are only counted. Their changes are gathered into one frame that
/// says how many were left out, so an algorithm can run to its end without knowing of the budget.
/// Wherever a cell is named, `None` stands for one that is not drawn.
#[derive(Debug)]
pub struct Recorder {
    run: DryRun,
    /// The cells as of the last frame.
    shown: Vec<Vec<Cell>>,
    changes: BTreeMap<At, Cell>,
    marks: Vec<Mark>,
    frames_left: usize,
    left_out: Count,
}

impl Recorder {
    /// A recorder for a run with this [`name`](DryRun::name) and [`title`](DryRun::title), and
    /// with this code beside its panels.
    pub fn new(
        name: impl Display,
        title: &str,
        listings: impl IntoIterator<Item = Listing>,
    ) -> Self {
        let (name, listings) = (name.to_string(), Vec::from_iter(listings));
        let run = DryRun { name, title: title.into(), listings, ..DryRun::default() };
        let (shown, changes, marks) = Default::default();
        Self { run, shown, changes, marks, frames_left: 0, left_out: Count::from(0) }
    }

    /// Adds a panel, at any time; a [`chapter`](Self::chapter) puts it on show.
    pub fn panel(&mut self, panel: Panel) -> PanelId {
        let id = PanelId { index: self.run.panels.len(), width: panel.width() };
        self.shown.push(panel.cells.clone());
        self.run.panels.push(panel);
        id
    }

    /// Begins a chapter that shows `panels` and keeps at most `budget` frames.
    pub fn chapter(&mut self, title: impl Display, panels: &[PanelId], budget: usize) {
        self.report_left_out();
        let first = self.run.frames.len();
        self.run.chapters.pop_if(|chapter| chapter.first == first);
        let panels = panels.iter().map(|panel| panel.index).collect();
        let title = title.to_string();
        self.run.chapters.push(Chapter { title, first, panels, meanings: Vec::new() });
        self.frames_left = budget;
    }

    /// Says in a word or two what a tone means in this chapter.
    pub fn meaning(&mut self, tone: Tone, words: &'static str) {
        if let Some(chapter) = self.run.chapters.last_mut() {
            chapter.meanings.push((tone, words));
        }
    }

    /// Whether the chapter's budget is spent, so that further steps are left out.
    pub fn is_full(&self) -> bool {
        self.frames_left == 0
    }

    /// Puts a number in a cell.
    pub fn set(&mut self, at: impl Into<Option<At>>, number: impl Number, tone: Tone) {
        self.changes.extend(at.into().map(|at| (at, Cell::new(number, tone))));
    }

    /// Puts anything else in a cell.
    pub fn set_text(&mut self, at: impl Into<Option<At>>, text: impl Display, tone: Tone) {
        self.changes.extend(at.into().map(|at| (at, Cell::text(text, tone))));
    }

    /// Changes a cell's tone and keeps its text.
    pub fn tint(&mut self, at: impl Into<Option<At>>, tone: Tone) {
        let Some(at) = at.into() else { return };
        let shown = self.shown[at.panel].get(at.cell);
        self.changes.entry(at).or_insert_with(|| shown.cloned().unwrap_or_default()).1 = tone;
    }

    /// Changes a cell and marks it as just worked out.
    pub fn write(&mut self, at: impl Into<Option<At>>, number: impl Number) {
        let at = at.into();
        self.set(at, number, Tone::Plain);
        self.mark(at, Role::Write);
    }

    /// Replaces all the cells of a panel; those past the last one given become blank.
    pub fn set_all(&mut self, panel: PanelId, cells: impl IntoIterator<Item = Cell>) {
        self.changes.retain(|at, _| at.panel != panel.index);
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.resize(cells.len().max(self.shown[panel.index].len()), Cell::default());
        self.changes.extend((0..).map(|index| panel.cell(index)).zip(cells));
    }

    /// Adds a call to a tree, inside `depth` others. Past the budget the tree stops growing.
    pub fn call(&mut self, tree: PanelId, depth: usize, text: impl Display) -> Option<At> {
        let full = self.is_full();
        let depths = match &mut self.run.panels[tree.index].layout {
            Layout::Tree { depths } if !full => depths,
            _ => return None,
        };
        let at = tree.cell(depths.len());
        depths.push(depth);
        self.set_text(at, text, Tone::Open);
        Some(at)
    }

    /// Highlights a cell in the next frame. The view of its panel follows the last mark.
    pub fn mark(&mut self, at: impl Into<Option<At>>, role: Role) {
        self.marks.extend(at.into().map(|at| Mark(at.panel, at.cell, role)));
    }

    /// Closes a step. `line` is the key of the listing's line, or empty.
    /// A caption from `format_args!` costs nothing past the budget.
    pub fn frame(&mut self, line: &str, caption: impl Display) {
        if self.is_full() {
            self.marks.clear();
            self.leave_out(Count::from(1));
        } else {
            self.frames_left -= 1;
            self.push(line, caption.to_string());
        }
    }

    /// Counts steps that were never run, because the budget was spent.
    pub fn leave_out(&mut self, steps: Count) {
        self.left_out = self.left_out + steps;
    }

    /// Closes a step that is kept whatever the budget, after saying what was left out before it.
    pub fn key_frame(&mut self, line: &str, caption: impl Display) {
        self.report_left_out();
        self.push(line, caption.to_string());
    }

    /// Ends the run on a frame that states the answer, lighting the line with the key `answer`.
    pub fn finish(mut self, answer: impl Into<serde_json::Value>, caption: impl Display) -> DryRun {
        self.key_frame("answer", caption);
        DryRun { answer: answer.into(), ..self.run }
    }

    /// Ends the run on a solution's answer.
    pub fn conclude(self, solution: &Solution) -> DryRun {
        match &solution.answer {
            // A page would round so long a number, so it travels as a string of digits.
            Value::Big(count) => self.finish(count.to_string(), &solution.headline),
            answer => self.finish(serde_json::json!(answer), &solution.headline),
        }
    }

    fn report_left_out(&mut self) {
        let caption = match mem::replace(&mut self.left_out, Count::from(0)) {
            steps if steps == Count::from(0) => return,
            steps if steps == Count::from(1) => "Left out here: 1 more step.".to_owned(),
            steps => format!("Left out here: {steps} more steps of the same kind."),
        };
        let marks = mem::take(&mut self.marks);
        self.push("", caption);
        self.marks = marks;
    }

    fn push(&mut self, line: &str, caption: String) {
        let mut changes = Vec::with_capacity(self.changes.len());
        for (at, cell) in mem::take(&mut self.changes) {
            let cells = &mut self.shown[at.panel];
            cells.resize(cells.len().max(at.cell + 1), Cell::default());
            if cells[at.cell] != cell {
                changes.push(Change(at.panel, at.cell, cell.0.clone(), cell.1, cell.2));
                cells[at.cell] = cell;
            }
        }
        let (line, marks) = (line.to_owned(), mem::take(&mut self.marks));
        self.run.frames.push(Frame { caption, line, changes, marks });
    }
}
