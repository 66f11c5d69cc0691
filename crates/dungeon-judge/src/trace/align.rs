//! Finds how a solution keeps its table: which right table it is, and where each entry lies.
//!
//! A failing case is too small to tell, so every layout is tried on a few probes. A wrong entry
//! still speaks for a layout if it follows from the solution's own neighbouring entries, or if
//! it was made from just those neighbours.

use std::collections::{BTreeMap, BTreeSet};

use dungeon_learn::tables::Table;

use super::events::Datum;
use super::run::{Act, Origin, Read, Run, TracedStep};

/// Fewer entries than this in all probes together could agree by luck.
const LEAST_ENTRIES: usize = 8;
/// The agreement that a layout needs; with the right wiring, half of it is enough to be sure.
const LEAST_AGREEMENT: f64 = 0.5;
/// Or else the share that must be made from the right neighbours.
const LEAST_WIRING: f64 = 0.8;

/// A run, and the right tables for its input.
pub struct Sample<'a> {
    pub run: Run<'a>,
    pub tables: Vec<Table>,
}

/// The number that tells a step's place along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    /// A subscript or an argument, counted from the last.
    Index(usize),
    /// The row or the column in a lone index such as `i * n + j`.
    Quotient,
    Remainder,
    /// The passes of a loop, since a rolling row has no subscript for them.
    Pass(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    source: Source,
    /// 1 where there is a border before the first entry.
    offset: i64,
    is_reversed: bool,
}

#[derive(Clone, Debug)]
pub struct Layout<'a> {
    /// A recursive function, or the names that one table goes by.
    pub names: BTreeSet<&'a str>,
    /// Which of the right tables it holds.
    pub kind: usize,
    pub axes: Vec<Axis>,
    /// Whether the values agree, and not only the wiring.
    pub is_sure: bool,
}

/// What the solution has for one entry of the right table.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The step that settles it, or that first reads it.
    pub step: usize,
    pub value: &'a Datum,
    /// That read, if nothing ever writes the entry.
    pub unwritten: Option<&'a Read<'a>>,
}

/// A run laid over the right table.
pub struct Overlay<'a> {
    pub layout: &'a Layout<'a>,
    pub run: &'a Run<'a>,
    pub table: &'a Table,
    /// For each step, the entry that it writes or returns.
    pub targets: Vec<Option<usize>>,
    pub entries: Vec<Option<Entry<'a>>>,
}

impl Axis {
    /// The place along an axis of `side` entries, in a table whose rows have `cols`.
    fn place(self, indexes: &[i64], passes: &[i64], side: usize, cols: usize) -> Option<i64> {
        let number = match (self.source, indexes) {
            (Source::Index(back), _) => *indexes.iter().nth_back(back)?,
            (Source::Quotient, [index]) => index.div_euclid(cols as i64),
            (Source::Remainder, [index]) => index.rem_euclid(cols as i64),
            (Source::Pass(number), _) => *passes.get(number)?,
            _ => return None,
        };
        let along = number.checked_sub(self.offset).filter(|it| (0..side as i64).contains(it))?;
        Some(if self.is_reversed { side as i64 - 1 - along } else { along })
    }

    /// The solution's own index for a place along it.
    pub fn label(self, along: i64, side: usize) -> i64 {
        match self.source {
            Source::Index(_) if self.is_reversed => side as i64 - 1 - along + self.offset,
            Source::Index(_) => along + self.offset,
            _ => along,
        }
    }

    fn is_pass(self) -> bool {
        matches!(self.source, Source::Pass(_))
    }
}

impl Layout<'_> {
    /// Whether one list serves for row after row.
    pub fn is_rolling(&self) -> bool {
        self.axes.iter().any(|axis| axis.is_pass())
    }

    fn place(&self, indexes: &[i64], passes: &[i64], table: &Table) -> Option<usize> {
        let (mut state, cols) = ([0; 3], *table.shape.last()?);
        for ((along, axis), &side) in state.iter_mut().zip(&self.axes).zip(&table.shape) {
            *along = axis.place(indexes, passes, side, cols)?;
        }
        table.index(&state[..self.axes.len()])
    }
}

/// Whether a step gives a value to the table that goes by `names`.
pub fn fills(step: &TracedStep, names: &BTreeSet<&str>) -> bool {
    matches!(step.act, Act::Write(_) | Act::Return { .. }) && names.contains(step.place.name)
}

impl<'a> Overlay<'a> {
    pub fn new(layout: &'a Layout, Sample { run, tables }: &'a Sample) -> Option<Self> {
        let table = tables.get(layout.kind)?;
        let mut entries = vec![None; table.entries().len()];
        let mut targets = vec![None; run.steps.len()];
        for (at, step) in run.steps.iter().enumerate().filter(|(_, it)| fills(it, &layout.names)) {
            targets[at] = layout.place(&step.indexes, &step.passes, table);
            // A cell keeps its last value, but a call is answered by its first.
            if let Some(target) =
                targets[at].filter(|&it| !step.place.is_call || entries[it].is_none())
            {
                entries[target] =
                    step.value().map(|value| Entry { step: at, value, unwritten: None });
            }
        }
        Some(Self { layout, run, table, targets, entries })
    }

    /// Adds the entries that are read as the table was made. A recursion's look at its memo is none.
    pub fn with_unwritten(mut self) -> Self {
        for (at, step) in self.run.steps.iter().enumerate().filter(|(_, it)| it.depth == 0) {
            for read in
                step.reads.iter().filter(|_| !step.place.is_call || at + 1 == self.targets.len())
            {
                let target = self.layout.place(&read.place.indexes(), &[], self.table);
                let is_ours = self.layout.names.contains(read.place.name);
                if let (Some(target), Some(value), true) = (target, &read.value, is_ours) {
                    self.entries[target].get_or_insert(Entry {
                        step: at,
                        value,
                        unwritten: Some(read),
                    });
                }
            }
        }
        self.with_base_cases()
    }

    /// Adds the entries that are right as the table was made, and that nothing touches.
    fn with_base_cases(mut self) -> Self {
        let made = self.run.steps.iter().enumerate().find_map(|(at, step)| match &step.act {
            Act::Show(cells) if self.layout.names.contains(step.place.name) => Some((at, cells)),
            _ => None,
        });
        let Some((step, cells)) = made else { return self };
        let no_passes = vec![0; self.run.steps[step].passes.len()];
        for (keys, value) in cells {
            let indexes = Vec::from_iter(keys.iter().filter_map(Datum::number));
            let target = self.layout.place(&indexes, &no_passes, self.table);
            let is_right =
                |&at: &usize| value.number().is_some_and(|it| self.table.entries()[at] == Some(it));
            if let Some(at) = target.filter(is_right) {
                self.entries[at].get_or_insert(Entry { step, value, unwritten: None });
            }
        }
        self
    }

    /// The entries that the solution has, with their numbers.
    pub fn known(&self) -> impl Iterator<Item = (usize, Entry<'a>)> {
        self.entries.iter().enumerate().filter_map(|(at, entry)| Some((at, (*entry)?)))
    }

    /// The solution's entry in the right table's terms; the right one, if it has none.
    fn value(&self, at: usize) -> Option<i64> {
        match self.entries[at] {
            Some(entry) => entry.value.number().filter(|it| self.table.possible.contains(it)),
            None => self.table.entries()[at],
        }
    }

    pub fn is_right(&self, at: usize) -> bool {
        self.value(at) == self.table.entries()[at]
    }

    /// Whether an entry is what the rule makes of the solution's own other entries.
    pub fn follows(&self, at: usize) -> bool {
        let tame = |other| self.value(other).filter(|it| it.abs() < 1 << 50);
        self.value(at) == self.table.apply(at, tame)
    }

    /// The entry that a read gets its value from.
    pub fn source(&self, read: &Read) -> Option<usize> {
        if let Origin::Step(step) = read.origin { self.targets[step] } else { None }
    }

    /// For each entry, the others that any step which wrote it had read.
    fn wiring(&self) -> Vec<BTreeSet<usize>> {
        let mut wiring = vec![BTreeSet::new(); self.entries.len()];
        for (step, &target) in self.run.steps.iter().zip(&self.targets) {
            let Some(at) = target else { continue };
            let read = step.reads.iter().filter_map(|read| self.source(read));
            wiring[at].extend(read.filter(|&source| source != at));
        }
        wiring
    }
}

/// How well a layout fits the probes, counted in entries.
#[derive(Default)]
struct Fit {
    /// How often the right table has each value, where the solution has an entry.
    values: BTreeMap<Option<i64>, usize>,
    right: usize,
    following: usize,
    wired: usize,
    miswired: usize,
}

impl Fit {
    fn new(layout: &Layout, probes: &[Sample]) -> Self {
        let mut fit = Self::default();
        for overlay in probes.iter().filter_map(|probe| Overlay::new(layout, probe)) {
            let wiring = overlay.wiring();
            for (at, _) in overlay.known() {
                *fit.values.entry(overlay.table.entries()[at]).or_default() += 1;
                if overlay.is_right(at) {
                    fit.right += 1;
                // A table of nothing but zeros follows many a rule.
                } else if overlay.value(at).unwrap_or(0) != 0 && overlay.follows(at) {
                    fit.following += 1;
                }
                // A base case is often part of how the table is made, and so is never written.
                let mut sources = overlay.table.sources(at).to_vec();
                sources.retain(|&source| overlay.entries[source].is_some());
                match wiring[at].iter().eq(&sources) {
                    _ if sources.is_empty() => {}
                    true => fit.wired += 1,
                    false => fit.miswired += 1,
                }
            }
        }
        fit
    }

    fn score(&self) -> usize {
        3 * self.right + 2 * self.following + self.wired
    }

    /// The share of entries that agree, of those that guessing one value would miss.
    fn agreement(&self) -> f64 {
        let (all, luck) = (self.values.values().sum::<usize>(), self.values.values().max());
        let luck = luck.copied().unwrap_or(0);
        let beyond_luck = (self.right + self.following).saturating_sub(luck);
        if all < LEAST_ENTRIES { 0.0 } else { beyond_luck as f64 / (all - luck).max(1) as f64 }
    }

    fn is_wired(&self) -> bool {
        let all = self.wired + self.miswired;
        all >= LEAST_ENTRIES && self.wired as f64 >= LEAST_WIRING * all as f64
    }
}

/// The layout in which to show the failing `case`.
pub fn align<'a>(case: &Sample, probes: &[Sample<'a>]) -> Option<Layout<'a>> {
    let best = best_fit(probes, true)?;
    let is_right = |sample: &Sample| {
        Overlay::new(&best, sample).is_none_or(|it| it.known().all(|(at, _)| it.is_right(at)))
    };
    // A slip can make a table look like a variant: a floor of 0 leaves most entries one short.
    // That would clear the table here, though the probes show it wrong.
    let is_lookalike =
        probes[0].tables[best.kind].is_variant && is_right(case) && !probes.iter().all(is_right);
    if is_lookalike { best_fit(probes, false) } else { Some(best) }
}

/// Of the layouts that fit the probes well, the best.
fn best_fit<'a>(probes: &[Sample<'a>], with_variants: bool) -> Option<Layout<'a>> {
    let mut best: Option<(Layout, Fit)> = None;
    for names in tables_kept(probes) {
        let tables = probes.first()?.tables.iter().enumerate();
        for (kind, table) in tables.filter(|(_, table)| with_variants || !table.is_variant) {
            for axes in choices_of_axes(&names, kind, probes) {
                // In a mirror, a table that is filled from the wrong end is wired as the right one is.
                let is_mirrored = axes.iter().any(|axis| axis.is_reversed && !axis.is_pass());
                let is_plain = !is_mirrored && !table.is_variant;
                let layout = Layout { names: names.clone(), kind, axes, is_sure: false };
                let fit = Fit::new(&layout, probes);
                let (agreement, is_wired) = (fit.agreement(), is_plain && fit.is_wired());
                // Of equals the first wins, and the plainest come first.
                if (agreement > LEAST_AGREEMENT || is_wired)
                    && best.as_ref().is_none_or(|(_, best)| fit.score() > best.score())
                {
                    let is_sure = agreement > LEAST_AGREEMENT / if is_wired { 2.0 } else { 1.0 };
                    best = Some((Layout { is_sure, ..layout }, fit));
                }
            }
        }
    }
    best.map(|(layout, _)| layout)
}

/// Each recursive function, and then each name that is written with the others of its lists.
fn tables_kept<'a>(probes: &[Sample<'a>]) -> Vec<BTreeSet<&'a str>> {
    let steps = probes.iter().flat_map(|probe| &probe.run.steps);
    let filled = steps.filter(|step| matches!(step.act, Act::Write(_) | Act::Return { .. }));
    let mut kept = Vec::new();
    for (_, name) in BTreeSet::from_iter(filled.map(|it| (!it.place.is_call, it.place.name))) {
        let aliases = probes.iter().map(|probe| &probe.run.names).flat_map(|names| {
            let shared = names.iter().filter(move |&&(holder, _)| names.contains(&(holder, name)));
            shared.map(|&(_, alias)| alias)
        });
        let names = BTreeSet::from_iter(aliases.chain([name]));
        if !kept.contains(&names) {
            kept.push(names);
        }
    }
    kept
}

fn choices_of_axes(names: &BTreeSet<&str>, kind: usize, probes: &[Sample]) -> Vec<Vec<Axis>> {
    let steps = Vec::from_iter(probes.iter().flat_map(|probe| {
        let own = probe.run.steps.iter().filter(|step| fills(step, names));
        own.filter_map(|step| Some((step, &probe.tables.get(kind)?.shape)))
    }));
    let Some(&(first, shape)) = steps.first() else { return Vec::new() };
    let indexes = steps.iter().map(|(step, _)| step.indexes.len()).max().unwrap_or(0);
    let mut sources = Vec::from_iter((0..indexes.min(5)).rev().map(Source::Index));
    if shape.len() > 1 {
        sources.extend([Source::Quotient, Source::Remainder]);
        sources.extend((0..first.passes.len()).filter(|_| !first.place.is_call).map(Source::Pass));
    }
    // Three axes have so many choices that only the plain ones are tried.
    let turns = [(0, false), (1, false), (0, true), (1, true)];
    let turns = &turns[..if shape.len() < 3 { 4 } else { 2 }];
    let mut choices = vec![Vec::<Axis>::new()];
    for along in 0..shape.len() {
        let axes = turns.iter().flat_map(|&(offset, is_reversed)| {
            sources.iter().map(move |&source| Axis { source, offset, is_reversed })
        });
        let axes = Vec::from_iter(axes.filter(|axis| {
            let inside = steps.iter().filter_map(|(step, shape)| {
                axis.place(&step.indexes, &step.passes, shape[along], shape[shape.len() - 1])
            });
            let inside = Vec::from_iter(inside);
            3 * inside.len() >= steps.len() && inside.iter().any(|&it| it != inside[0])
        }));
        let longer = choices.iter().flat_map(|so_far| {
            let new = axes.iter().filter(|axis| so_far.iter().all(|it| go_together(it, axis)));
            new.map(|&axis| [&so_far[..], &[axis]].concat())
        });
        choices = longer.collect();
    }
    choices
}

fn go_together(earlier: &Axis, later: &Axis) -> bool {
    match (earlier.source, later.source) {
        (Source::Quotient, Source::Remainder) => true,
        (Source::Index(one), Source::Index(other)) => one != other,
        (Source::Index(_), Source::Pass(_)) | (Source::Pass(_), Source::Index(_)) => true,
        _ => false,
    }
}
