//! A run as frames for the players.

use std::collections::BTreeMap;

use dungeon_learn::frames::{
    At, Cell, DryRun, Line, Listing, Panel, PanelId, Recorder, Role, Tone,
};
use dungeon_learn::{Problem, Value};

use super::align::Overlay;
use super::difference::{Difference, told};
use super::events::{Datum, Keys};
use super::panels::{self, Sheet, parts};
use super::run::{Act, Place, Run, TracedStep};
use crate::{Numbering, Source};

/// The most frames before the first difference, and after it.
const BUDGET: usize = 2000;

/// What a dry run is made from.
pub struct Script<'a> {
    pub listing: Listing,
    pub numbering: Numbering,
    pub problem: &'a Problem,
    pub input: &'a [Value],
    pub run: &'a Run<'a>,
    pub overlay: Option<&'a Overlay<'a>>,
    pub difference: Option<&'a Difference>,
    /// The caption of the last frame, and its line.
    pub ending: (String, usize),
}

/// A solution's file, in which each line is lit by its number.
pub fn listing(source: &Source, numbering: Numbering) -> Listing {
    let mut lines: Vec<Line> = Vec::new();
    for (text, at) in source.text().trim_end().lines().zip(1..) {
        let place = numbering.place(at);
        let (mut text, mut number) = (text.replace('\t', "    "), Some(place.line));
        if let (Some(cell), 0) = (place.cell, place.line) {
            // A heading takes the place of the blank lines that keep a notebook's cells apart.
            while lines.pop_if(|line| line.text.is_empty()).is_some() {}
            number = None;
            text = if text.is_empty() { text } else { format!("# Cell {cell}") };
        }
        lines.push(Line { text, number, key: Some(at.to_string()), note: None });
    }
    Listing { language: source.language(), lines }
}

/// The dry run, and the indexes of the panels that hold the solution's own tables.
pub fn play(script: Script) -> (DryRun, Vec<usize>) {
    let Script { listing, numbering, problem, input, run, overlay, difference, ending } = script;
    let (ending, last_line) = ending;
    let wanted = overlay.map(|it| it.layout.names.clone()).unwrap_or_default();
    let sheets = panels::sheets(run, &wanted);
    let mut recorder = Recorder::new("code", "Your code", [listing]);
    let mut shown = Vec::from_iter(unseen(input, run, &sheets).map(|it| recorder.panel(it)));
    let own = (shown.len()..).zip(&sheets).filter(|(_, it)| it.is_written).map(|(at, _)| at);
    let own = own.collect();
    let sheets =
        Vec::from_iter(sheets.into_iter().map(|it| (recorder.panel(it.panel.clone()), it)));
    shown.extend(sheets.iter().map(|(panel, _)| *panel));
    let right = overlay.map(|overlay| recorder.panel(panels::right(overlay)));
    let has_calls = run.steps.iter().any(|step| matches!(step.act, Act::Call));
    let tree = has_calls.then(|| recorder.panel(Panel::tree("Calls")));
    shown.extend(right.into_iter().chain(tree));

    let mut stage = Stage { recorder, sheets, held: BTreeMap::new(), tree, calls: Vec::new() };
    stage.recorder.chapter("Your run", &shown, BUDGET);
    // A table is first seen just before its first use, so nothing has written it yet.
    for step in run.steps.iter().rev().filter(|step| step.place.keys.is_empty()) {
        if let Act::Show(cells) = &step.act {
            stage.show(&step.place, cells);
        }
    }
    stage.recorder.frame(
        "",
        match overlay {
            Some(overlay) => {
                format!(
                    "Your code starts. The right table holds {}.",
                    lower(&overlay.layout.meaning(overlay.table))
                )
            }
            None if problem.is_unknown() => {
                format!("Your code starts, with {}.", problem.show(input))
            }
            None => {
                "Your code starts. It is shown alone, as no right table matches its own.".into()
            }
        },
    );
    for (at, step) in run.steps.iter().enumerate() {
        let difference = difference.filter(|it| it.step == at);
        if difference.is_some() {
            stage.recorder.chapter("First difference", &shown, BUDGET);
            stage.recorder.meaning(Tone::Bad, "wrong");
        }
        let entry = overlay.and_then(|overlay| Some((overlay, overlay.targets[at]?)));
        let is_wrong = entry.is_some_and(|(overlay, entry)| {
            overlay.entries[entry].is_some_and(|it| it.step == at) && !overlay.is_right(entry)
        });
        let is_news = stage.act(step, if is_wrong { Tone::Bad } else { Tone::Plain });
        let entry = difference.and_then(|it| it.entry).or(entry.map(|(_, entry)| entry));
        stage.recorder.mark(right.zip(entry).map(|(right, entry)| right.cell(entry)), Role::Here);
        let line = step.line.to_string();
        match difference {
            Some(difference) => stage.recorder.key_frame(&line, numbering.words(&difference.words)),
            None if is_news => stage.recorder.frame(&line, numbering.words(&[told(step)])),
            None => {}
        }
    }
    let mut run = stage.recorder.finish((), ending);
    if let Some(last) = run.frames.last_mut() {
        last.line = last_line.to_string();
    }
    (run, own)
}

fn lower(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// The input's grid, unless the solution shows it under a name of its own.
fn unseen(input: &[Value], run: &Run, sheets: &[Sheet]) -> Option<Panel> {
    let rows = input[0].rows();
    let numbers = || rows.iter().flatten().map(|&number| Some(i64::from(number)));
    let is_seen = run.steps.iter().any(|step| {
        let Act::Show(cells) = &step.act else { return false };
        let is_input = cells.iter().map(|(_, value)| value.number()).eq(numbers());
        is_input && sheets.iter().any(|sheet| sheet.name == step.place.name)
    });
    let cols = rows.iter().map(Vec::len).max().filter(|&cols| cols > 0 && !is_seen)?;
    let panel = Panel::grid("The input", rows.len(), cols);
    Some(panel.filled(|row, col| match rows[row].get(col) {
        Some(&number) => Cell::new(number, Tone::Plain),
        None => Cell::text("", Tone::Absent),
    }))
}

struct Stage<'a> {
    recorder: Recorder,
    sheets: Vec<(PanelId, Sheet<'a>)>,
    /// What the cells show that are not blank.
    held: BTreeMap<At, Datum>,
    tree: Option<PanelId>,
    /// The open calls in the tree.
    calls: Vec<Option<At>>,
}

impl Stage<'_> {
    fn cell(&self, name: &str, keys: &[Datum]) -> Option<At> {
        let (panel, sheet) = self.sheets.iter().find(|(_, sheet)| sheet.name == name)?;
        Some(panel.cell(*sheet.cells.get(&parts(keys))?))
    }

    fn set(&mut self, at: Option<At>, value: &Datum, tone: Tone) {
        self.recorder.set_text(at, value, tone);
        self.held.extend(at.map(|at| (at, value.clone())));
    }

    /// Replaces the part of a table under `place`, and says whether that changed anything.
    fn show(&mut self, place: &Place, cells: &[(Keys, Datum)]) -> bool {
        let Some((panel, sheet)) = self.sheets.iter().find(|(_, it)| it.name == place.name) else {
            return false;
        };
        let new = BTreeMap::from_iter(cells.iter().map(|(keys, value)| (parts(keys), value)));
        let (part, mut is_changed) = (parts(&place.keys), false);
        for (keys, &at) in sheet.cells.iter().filter(|(keys, _)| keys.starts_with(&part)) {
            let (at, value) = (panel.cell(at), new.get(keys).copied());
            if self.held.get(&at) != value {
                is_changed = true;
                self.recorder.set_text(
                    at,
                    value.map_or(String::new(), Datum::to_string),
                    Tone::Plain,
                );
                self.held.remove(&at);
                self.held.extend(value.map(|value| (at, value.clone())));
            }
        }
        is_changed
    }

    /// Shows a step, and says whether it is worth a frame.
    fn act(&mut self, step: &TracedStep, tone: Tone) -> bool {
        let own = self.cell(step.place.name, &step.place.keys);
        for read in &step.reads {
            let at = self.cell(read.place.name, &read.place.keys);
            // Its table may be too large to have been shown. Or another name for the same list, or
            // a method such as `sort`, may have changed it.
            let is_news = |value: &&Datum| match at.and_then(|at| self.held.get(&at)) {
                Some(held) => held != *value && step.depth == 0,
                None => !read.place.is_call,
            };
            if let Some(value) = read.value.as_ref().filter(is_news) {
                self.set(at, value, Tone::Plain);
            }
            self.recorder.mark(at, Role::Read);
        }
        match &step.act {
            Act::Show(cells) => return self.show(&step.place, cells),
            Act::Write(value) => {
                self.set(own, value, tone);
                self.recorder.mark(own, Role::Write);
            }
            Act::Call => {
                let call = self.tree.and_then(|it| self.recorder.call(it, step.depth, &step.place));
                self.calls.truncate(step.depth);
                self.calls.push(call);
                self.recorder.mark(call, Role::Here);
            }
            Act::Return { value, is_cached } => {
                let call = self.calls.get(step.depth).copied().flatten();
                let in_tree = if *is_cached && tone != Tone::Bad { Tone::Cached } else { tone };
                self.recorder.set_text(call, format_args!("{} = {value}", step.place), in_tree);
                self.recorder.mark(call, Role::Here);
                let is_new = own.is_some_and(|own| self.held.get(&own) != Some(value));
                if is_new {
                    self.set(own, value, tone);
                }
                self.recorder.mark(own, if is_new { Role::Write } else { Role::Read });
            }
            Act::End(_) => return false,
        }
        true
    }
}
