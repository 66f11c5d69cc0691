//! Finds how a solution keeps its table: which right table it is, and where each entry lies.
//!
//! A failing case is too small to tell, so each possible [`Layout`] is laid over the runs on a few
//! probes (`overlay`), and the one that fits them best wins (`fit`). If another fits about as well,
//! and finds another first error, then we cannot know which entry is wrong.

mod fit;
mod layout;
mod overlay;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use dungeon_learn::tables::Table;
use dungeon_learn::{Args, Problem, Value};

use self::fit::Fit;
pub use self::layout::Layout;
pub use self::overlay::{Entry, Overlay};
use super::difference;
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
    let mut fits = fits(probes);
    let table = |layout: &Layout| &probes[0].tables[layout.kind];
    let is_right = |layout: &Layout, sample: &Sample| {
        Overlay::new(layout, sample).is_none_or(|it| it.known().all(|(at, _)| it.is_right(at)))
    };
    let best = fits.first()?.0.clone();
    // A slip can make a table look like a variant: a floor of 0 leaves most entries one short.
    // The case would then seem right, though the probes show that the table is no such variant.
    if table(&best).is_variant
        && is_right(&best, case)
        && !probes.iter().all(|probe| is_right(&best, probe))
    {
        fits.retain(|(it, _)| !table(it).is_variant);
    } else if best.is_rolling() && is_right(&best, case) {
        // A row may be a whole table too, as in Coin Change. If no pass is wrong, that says more.
        let is_row = |it: &Layout| it.axes.len() < best.axes.len();
        if fits.iter().find(|(it, _)| is_row(it)).is_some_and(|(it, _)| it.names == best.names) {
            fits.retain(|(it, _)| is_row(it));
        }
    }

    let ((best, fit), others) = fits.split_first()?;
    let is_sure = fit.half_agrees();
    let is_in_doubt = (!is_sure && fit.is_strange()) || is_disputed(best, fit, others, case);

    let mut overlays = Vec::from_iter(probes.iter().filter_map(|it| Overlay::new(best, it)));
    overlays.retain(Overlay::uses_the_table);
    let usual_exits = overlays.iter().map(|it| it.run.last().line).collect();
    let faulty_border = difference::faulty_border(&overlays);
    Some(Layout { is_sure, is_in_doubt, usual_exits, faulty_border, ..best.clone() })
}

/// Whether the table could well have another layout, in which the `case` would be told otherwise.
fn is_disputed(best: &Layout, fit: &Fit, others: &[(Layout, Fit)], case: &Sample) -> bool {
    let first_error = |overlay: &Overlay| {
        let difference = difference::first(overlay, None)?;
        Some((difference.step, overlay.table.entries()[difference.entry?]))
    };
    let error = Overlay::new(best, case).as_ref().and_then(first_error);
    // A table that seems right here, but is wrong on the probes, may be right only by chance.
    if error.is_none() && fit.unexplained() > 0 && !fit.is_wired() {
        return true;
    }
    let rivals = others.iter().filter(|(it, own)| it.names == best.names && own.rivals(fit));
    let mut overlays = rivals.filter_map(|(layout, _)| Overlay::new(layout, case));
    overlays.any(|it| it.written().next().is_some() && first_error(&it) != error)
}

/// The layouts that fit the probes well, the best first, and of equals the plainest.
fn fits<'a>(probes: &[Sample<'a>]) -> Vec<(Layout<'a>, Fit)> {
    let mut fits = Vec::new();
    for names in tables_kept(probes) {
        for (kind, table) in probes[0].tables.iter().enumerate() {
            for layout in Layout::choices(&names, kind, probes) {
                let fit = Fit::new(&layout, probes);
                // A variant has the wiring of a plain table. So has a table that is mirrored or
                // shifted. Only their values can speak for those.
                if fit.agrees() || (!table.is_variant && layout.is_plain() && fit.is_wired()) {
                    fits.push((layout, fit));
                }
            }
        }
    }
    fits.sort_by_key(|(_, fit)| Reverse(fit.score()));
    fits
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
