//! Finds how a solution keeps its table: which right table it is, and where each entry lies.
//!
//! A failing case is too small to tell, so each possible [`Layout`] is laid over the runs on a few
//! probes (`overlay`), and the one that fits them best wins (`fit`).

mod fit;
mod layout;
mod overlay;

use std::collections::BTreeSet;

use dungeon_learn::tables::Table;
use dungeon_learn::{Args, Problem, Value};

use self::fit::Fit;
pub use self::layout::Layout;
pub use self::overlay::{Entry, Overlay};
use super::difference::faulty_border;
use super::events::Datum;
use super::run::{Act, Run};

/// A run, and the right tables for its input.
pub struct Sample<'a> {
    pub run: Run<'a>,
    pub tables: Vec<Table>,
}

impl<'a> Sample<'a> {
    /// Code often sorts a list first, and then fills the table of the sorted one. So those tables
    /// come after the others, if sorting leaves the answer as it is.
    pub fn new(run: Run<'a>, problem: &Problem, args: &Args) -> Self {
        let mut tables = problem.tables(args);
        let has_list = args.iter().any(|arg| matches!(arg, Value::Ints(_)));
        let sorted = [false, true].map(|is_descending| sorted(args, is_descending));
        if has_list && sorted.iter().all(|it| problem.answer(it).ok() == problem.answer(args).ok())
        {
            tables.extend(sorted.iter().flat_map(|args| problem.tables(args)));
        }
        Self { run, tables }
    }
}

fn sorted(args: &Args, is_descending: bool) -> Args {
    let mut args = args.clone();
    for arg in &mut args {
        if let Value::Ints(list) = arg {
            list.sort_by(|one, other| if is_descending { other.cmp(one) } else { one.cmp(other) });
        }
    }
    args
}

/// The layout in which to show the failing `case`.
pub fn align<'a>(case: &Sample, probes: &[Sample<'a>]) -> Option<Layout<'a>> {
    let best = best_fit(probes, |_| true)?;
    let is_right = |sample: &Sample| {
        Overlay::new(&best, sample).is_none_or(|it| it.known().all(|(at, _)| it.is_right(at)))
    };
    // A slip can make a table look like a variant: a floor of 0 leaves most entries one short.
    // The case would then seem right, though the probes show that the table is no such variant.
    let is_lookalike =
        probes[0].tables[best.kind].is_variant && is_right(case) && !probes.iter().all(is_right);
    let best = if is_lookalike {
        best_fit(probes, |table| !table.is_variant)?
    } else if best.is_rolling() && is_right(case) {
        // A row may be a whole table too, as in Coin Change. If no pass is wrong, that says more.
        let row = best_fit(probes, |table| table.shape.len() < best.axes.len());
        row.filter(|row| row.names == best.names).unwrap_or(best)
    } else {
        best
    };

    let mut overlays = Vec::from_iter(probes.iter().filter_map(|it| Overlay::new(&best, it)));
    overlays.retain(Overlay::uses_the_table);
    let usual_exits = overlays.iter().map(|it| it.run.last().line).collect();
    Some(Layout { usual_exits, faulty_border: faulty_border(&overlays), ..best })
}

/// Of the layouts that fit the probes well, the best whose right table `is_wanted`.
fn best_fit<'a>(probes: &[Sample<'a>], is_wanted: impl Fn(&Table) -> bool) -> Option<Layout<'a>> {
    let mut best: Option<(Layout, Fit)> = None;
    for names in tables_kept(probes) {
        let tables = probes.first()?.tables.iter().enumerate();
        for (kind, table) in tables.filter(|(_, table)| is_wanted(table)) {
            for layout in Layout::choices(&names, kind, probes) {
                let fit = Fit::new(&layout, probes);
                // A variant has the wiring of a plain table. So has a table that is mirrored or
                // shifted. Only their values can speak for those.
                let is_wired = !table.is_variant && layout.is_plain() && fit.is_wired();
                // Of equals the first wins, and the plainest come first.
                if (fit.agrees() || is_wired)
                    && best.as_ref().is_none_or(|(_, best)| fit.score() > best.score())
                {
                    let is_sure = fit.agrees() || (is_wired && fit.half_agrees());
                    let is_strange = !is_sure && fit.is_strange();
                    best = Some((Layout { is_sure, is_strange, ..layout }, fit));
                }
            }
        }
    }
    best.map(|(layout, _)| layout)
}

/// What could be the solution's table: each recursive function, and then each list that it writes.
/// A list comes with all its names, as when `row = below` makes two for one.
fn tables_kept<'a>(probes: &[Sample<'a>]) -> Vec<BTreeSet<&'a str>> {
    let steps = probes.iter().flat_map(|probe| &probe.run.steps);
    let filled = steps.filter(|step| matches!(step.act, Act::Write(_) | Act::Return { .. }));
    // A search that only counts in a variable returns nothing.
    let filled = filled.filter(|step| !step.value().is_some_and(Datum::is_nothing));
    let mut kept = Vec::new();
    for (_, name) in BTreeSet::from_iter(filled.map(|it| (!it.place.is_call, it.place.name))) {
        let aliases = probes.iter().map(|probe| &probe.run.names).flat_map(|names| {
            let shared = names.iter().filter(move |&&(list, _)| names.contains(&(list, name)));
            shared.map(|&(_, alias)| alias)
        });
        let names = BTreeSet::from_iter(aliases.chain([name]));
        if !kept.contains(&names) {
            kept.push(names);
        }
    }
    kept
}
