//! The ways in which a solution's indexes can stand for the entries of a right table.

use std::collections::{BTreeMap, BTreeSet};

use dungeon_learn::tables::Table;

use super::Sample;
use crate::trace::events::{Datum, Keys};
use crate::trace::run::{Act, Run, TracedStep};

/// Only so many of a call's last numbers are tried as its place in the table.
const MOST_INDEXES: usize = 8;

/// How a solution keeps its table, as the probes show it.
#[derive(Clone, Debug, Default)]
pub struct Layout<'a> {
    /// A recursive function, or the names that one table goes by.
    pub names: BTreeSet<&'a str>,
    /// Whether the table is that function, or a memo that one fills.
    pub is_recursion: bool,
    /// Which of the right tables it holds.
    pub kind: usize,
    pub axes: Vec<Axis>,
    /// Whether the values agree, and not only which entries are made from which.
    pub is_sure: bool,
    /// Whether the entries may stand for something else, so that none can be called wrong.
    pub is_in_doubt: bool,
    /// The lines that return the result once the table is filled.
    pub usual_exits: BTreeSet<usize>,
    /// The line that gives a wrong value for what lies outside the table, if nothing else is wrong.
    pub faulty_border: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    coordinate: Coordinate,
    /// 1 where there is a border before the first entry. -1 where the entry for an empty input is
    /// left out, so that `dp[i]` is for the items up to and including `i`.
    offset: i64,
    is_reversed: bool,
}

/// The number that tells a step's place along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Coordinate {
    /// A subscript or an argument, counted from the last.
    Index(usize),
    /// The row in a lone index such as `i * n + j`.
    Quotient,
    /// The column in such an index.
    Remainder,
    /// The passes of this loop, since a rolling row has no subscript for them.
    Pass(usize),
}

impl Axis {
    /// The place along an axis of `side` entries, in a table whose rows have `cols`.
    fn place(self, indexes: &[i64], passes: &[i64], side: usize, cols: usize) -> Option<i64> {
        let number = match (self.coordinate, indexes) {
            (Coordinate::Index(back), _) => *indexes.iter().nth_back(back)?,
            (Coordinate::Quotient, [index]) => index.div_euclid(cols as i64),
            (Coordinate::Remainder, [index]) => index.rem_euclid(cols as i64),
            (Coordinate::Pass(number), _) => *passes.get(number)?,
            _ => return None,
        };
        let along = number.checked_sub(self.offset).filter(|it| (0..side as i64).contains(it))?;
        Some(if self.is_reversed { side as i64 - 1 - along } else { along })
    }

    /// The solution's own index for a place along it.
    pub fn label(self, along: i64, side: usize) -> i64 {
        match self.coordinate {
            Coordinate::Index(_) if self.is_reversed => side as i64 - 1 - along + self.offset,
            Coordinate::Index(_) => along + self.offset,
            _ => along,
        }
    }

    fn is_pass(self) -> bool {
        matches!(self.coordinate, Coordinate::Pass(_))
    }

    fn can_precede(self, later: Self) -> bool {
        use Coordinate::*;
        match (self.coordinate, later.coordinate) {
            (Index(one), Index(other)) => one != other,
            (Quotient, Remainder) | (Index(_), Pass(_)) | (Pass(_), Index(_)) => true,
            _ => false,
        }
    }
}

impl<'a> Layout<'a> {
    /// The layouts worth trying for the table with these names, the plainest first.
    pub(super) fn choices(names: &BTreeSet<&'a str>, kind: usize, probes: &[Sample]) -> Vec<Self> {
        let blank = Self { names: names.clone(), kind, ..Self::default() };
        let usages = Vec::from_iter(probes.iter().filter_map(|probe| Usage::new(&blank, probe)));
        let dimensions = usages.first().map_or(0, |usage| usage.shape.len());
        let fills = Vec::from_iter(usages.iter().flat_map(|usage| &usage.fills).copied());
        let mut choices = vec![Vec::<Axis>::new()];
        for along in 0..dimensions {
            let mut axes = all_axes(&fills, dimensions);
            axes.retain(|&axis| is_plausible(axis, along, &usages));
            let longer = choices.iter().flat_map(|so_far| {
                let next =
                    axes.iter().filter(|&&axis| so_far.iter().all(|it| it.can_precede(axis)));
                next.map(|&axis| [&so_far[..], &[axis]].concat())
            });
            choices = longer.collect();
        }
        let is_recursion = fills.iter().any(|step| step.place.is_call || step.depth > 0);
        choices.into_iter().map(|axes| Self { axes, is_recursion, ..blank.clone() }).collect()
    }

    /// Whether a step gives a value to the table, or to its border.
    pub fn is_filled_by(&self, step: &TracedStep) -> bool {
        matches!(step.act, Act::Write(_) | Act::Return { .. })
            && self.names.contains(step.place.name)
    }

    /// The step at which a run first shows the table, and its cells then.
    pub(super) fn as_made<'r>(&self, run: &'r Run) -> Option<(usize, &'r [(Keys, Datum)])> {
        run.steps.iter().enumerate().find_map(|(at, step)| match &step.act {
            Act::Show(cells) if self.names.contains(step.place.name) => Some((at, &cells[..])),
            _ => None,
        })
    }

    /// Whether one list serves for row after row.
    pub fn is_rolling(&self) -> bool {
        self.axes.iter().any(|axis| axis.is_pass())
    }

    /// What an entry of the right table stands for, beside the solution's own indexes.
    pub fn meaning(&self, table: &Table) -> String {
        let is_turned = |it: &Axis| it.is_reversed && matches!(it.coordinate, Coordinate::Index(_));
        let remark = if self.axes.iter().any(is_turned) {
            " (your index counts from the other end)"
        } else if self.axes.iter().any(|axis| axis.offset < 0) {
            " (your index is one lower)"
        } else {
            ""
        };
        format!("{}{remark}", table.meaning)
    }

    /// Whether no index counts from the right table's far end, or from its second entry.
    pub(super) fn is_plain(&self) -> bool {
        self.axes.iter().all(|axis| axis.is_pass() || !axis.is_reversed && axis.offset >= 0)
    }

    /// The entry of the right table that these indexes stand for.
    pub(super) fn place(&self, indexes: &[i64], passes: &[i64], table: &Table) -> Option<usize> {
        let (mut state, cols) = ([0; 3], *table.shape.last()?);
        for ((along, axis), &side) in state.iter_mut().zip(&self.axes).zip(&table.shape) {
            *along = axis.place(indexes, passes, side, cols)?;
        }
        table.index(&state[..self.axes.len()])
    }

    /// An entry as the solution would write it, such as `dp[0][2]`, if each axis has a subscript.
    pub fn spell(&self, at: usize, table: &Table) -> Option<String> {
        let mut subscripts = vec![String::new(); self.axes.len()];
        for ((axis, along), &side) in self.axes.iter().zip(table.place(at)).zip(&table.shape) {
            let Coordinate::Index(back) = axis.coordinate else { return None };
            *subscripts.iter_mut().nth_back(back)? = format!("[{}]", axis.label(along, side));
        }
        let name = self.names.first().filter(|_| self.names.len() == 1)?;
        Some(format!("{name}{}", subscripts.concat()))
    }
}

/// Every axis that these steps have the numbers for.
fn all_axes(fills: &[&TracedStep], dimensions: usize) -> Vec<Axis> {
    let Some(first) = fills.first() else { return Vec::new() };
    let indexes = fills.iter().map(|step| step.indexes.len()).max().unwrap_or(0);
    let mut coordinates =
        Vec::from_iter((0..indexes.min(MOST_INDEXES)).rev().map(Coordinate::Index));
    if dimensions > 1 {
        coordinates.extend([Coordinate::Quotient, Coordinate::Remainder]);
        // A subscript for the row goes past 1 only in a whole table.
        let row = |step: &&TracedStep| step.indexes.iter().copied().nth_back(dimensions - 1);
        let is_whole = fills.iter().any(|step| row(step) > Some(1));
        let loops = if first.place.is_call || is_whole { 0 } else { first.passes.len() };
        coordinates.extend((0..loops).map(Coordinate::Pass));
    }
    // Three axes have so many choices that none is tried in reverse.
    let placings = [(0, false), (1, false), (0, true), (1, true), (-1, false)];
    let placings = placings.into_iter().take(if dimensions < 3 { 5 } else { 2 });
    let axes = placings.flat_map(|(offset, is_reversed)| {
        let fits = move |it: &&Coordinate| offset >= 0 || matches!(it, Coordinate::Index(_));
        let axis = move |&coordinate| Axis { coordinate, offset, is_reversed };
        coordinates.iter().filter(fits).map(axis)
    });
    axes.collect()
}

/// What one run does to the table, and the shape of the right one.
struct Usage<'a> {
    fills: Vec<&'a TracedStep<'a>>,
    /// The indexes of the last cell that the table is made with.
    last_cell: Vec<i64>,
    shape: &'a [usize],
}

impl<'a> Usage<'a> {
    fn new(layout: &Layout, Sample { run, tables }: &'a Sample) -> Option<Self> {
        let fills = run.steps.iter().filter(|step| layout.is_filled_by(step)).collect();
        let last_cell = layout.as_made(run).and_then(|(_, cells)| cells.last());
        let last_cell = last_cell.iter().flat_map(|(keys, _)| keys).filter_map(Datum::number);
        Some(Self { fills, last_cell: last_cell.collect(), shape: &tables.get(layout.kind)?.shape })
    }

    /// Each step that `axis` puts inside the table, with its place.
    fn places(&self, axis: Axis, along: usize) -> Vec<(&TracedStep<'a>, i64)> {
        let (side, cols) = (self.shape[along], self.shape[self.shape.len() - 1]);
        let place = |step: &TracedStep| axis.place(&step.indexes, &step.passes, side, cols);
        self.fills.iter().filter_map(|&step| Some((step, place(step)?))).collect()
    }
}

/// Whether an axis puts a third of the steps inside the table, and changes during some run. A size
/// that a recursion only passes on does not.
fn is_plausible(axis: Axis, along: usize, usages: &[Usage]) -> bool {
    let (mut all, mut inside, mut changes) = (0, 0, false);
    for usage in usages {
        let places = usage.places(axis, along);
        all += usage.fills.len();
        inside += places.len();
        // In a rolling row, it is the same cell whose place changes.
        let mut first = BTreeMap::new();
        changes |= places.iter().any(|&(step, place)| {
            let cell = step.indexes.last().filter(|_| axis.is_pass());
            *first.entry(cell).or_insert(place) != place
        });
    }
    3 * inside >= all && changes && suits_the_indexes(axis, along, usages)
}

/// A shifted table can have the same wiring, so the range of the indexes must tell whether there is
/// a border before the first entry. With one, they go up to the length of the axis itself. Without
/// the first entry, they never come to the last place.
fn suits_the_indexes(axis: Axis, along: usize, usages: &[Usage]) -> bool {
    let Coordinate::Index(back) = axis.coordinate else { return true };
    let (mut runs, mut longer, mut fills_zero, mut fills_length) = (0, 0, false, false);
    let mut is_shorter = true;
    for usage in usages.iter().filter(|usage| !usage.fills.is_empty()) {
        let length = Some(&(usage.shape[along] as i64));
        let indexes = usage.fills.iter().filter_map(|step| step.indexes.iter().nth_back(back));
        let (highest, last) = (indexes.clone().max(), usage.last_cell.iter().nth_back(back));
        runs += 1;
        longer += usize::from(highest == length || last == length);
        fills_length |= highest == length;
        is_shorter &= highest.max(last).map(|it| it + 1) < length.copied();
        fills_zero |= indexes.clone().any(|&index| index == 0);
    }
    let has_room_for_border = 3 * longer > 2 * runs;
    let needs_border = has_room_for_border && fills_length && !fills_zero;
    match axis.offset {
        0 => !needs_border,
        1 => has_room_for_border,
        _ => is_shorter,
    }
}
