//! How well a layout fits the probes.
//!
//! The solution is faulty, so right values are not the only sign of the true layout. A wrong entry
//! is one too if the rule gives it from the solution's own other entries, or if it was made from
//! just the entries that the rule uses.

use std::collections::BTreeMap;

use super::{Layout, Overlay, Sample};

/// Fewer entries than this in all probes together could agree by luck.
const LEAST_ENTRIES: usize = 8;
/// The share of values that must agree, if the wiring does not.
const LEAST_AGREEMENT: f64 = 0.5;
/// The share of entries that must be made from the right others, if the values do not agree.
const LEAST_WIRING: f64 = 0.8;
/// With a larger share of strange entries, such a table may hold something else on purpose.
const MOST_STRANGE: f64 = 0.25;
/// So few entries do not decide between two layouts.
const BY_CHANCE: usize = 2;

/// Counts of the entries that the solution writes.
#[derive(Default)]
pub struct Fit {
    /// How often the right table has each value there.
    values: BTreeMap<Option<i64>, usize>,
    right: usize,
    /// Wrong, but what the rule makes of the solution's own entries.
    following: usize,
    /// Wrong, and neither that nor a starting value such as 0 or "no way".
    strange: usize,
    /// Made from the entries that the rule uses.
    wired: usize,
    miswired: usize,
}

impl Fit {
    pub fn new(layout: &Layout, probes: &[Sample]) -> Self {
        let mut fit = Self::default();
        for overlay in probes.iter().filter_map(|probe| Overlay::new(layout, probe)) {
            let wiring = overlay.wiring();
            // Code often writes only the true entries, which alone would agree with any table.
            let is_telling = |&at: &usize| overlay.is_written(at) || overlay.table.is_boolean;
            for at in overlay.known().map(|(at, _)| at).filter(is_telling) {
                *fit.values.entry(overlay.table.entries()[at]).or_default() += 1;
                if overlay.is_right(at) {
                    fit.right += 1;
                // Zeros prove nothing: a table that has only those follows many rules.
                } else if overlay.value(at).unwrap_or(0) != 0 {
                    match overlay.follows(at) {
                        true => fit.following += 1,
                        false => fit.strange += 1,
                    }
                }
                // Base cases are left aside: many are never written, and a slip often misses one.
                let counts =
                    |&&it: &&usize| overlay.is_written(it) && !overlay.table.sources(it).is_empty();
                let sources = Vec::from_iter(overlay.table.sources(at).iter().filter(counts));
                match wiring[at].iter().filter(counts).eq(sources.iter().copied()) {
                    _ if sources.is_empty() || !overlay.is_written(at) => {}
                    true => fit.wired += 1,
                    false => fit.miswired += 1,
                }
            }
        }
        fit
    }

    pub fn score(&self) -> usize {
        // Some values are right by luck in any layout.
        self.wired + if self.half_agrees() { 3 * self.right + 2 * self.following } else { 0 }
    }

    pub fn agrees(&self) -> bool {
        self.agreement() > LEAST_AGREEMENT
    }

    pub fn half_agrees(&self) -> bool {
        self.agreement() > LEAST_AGREEMENT / 2.0
    }

    /// Whether it accounts for the probes about as well as the `best`.
    pub fn rivals(&self, best: &Self) -> bool {
        4 * self.score() >= 3 * best.score()
            && self.unexplained() <= best.unexplained() + BY_CHANCE
            && (self.is_wired() || !best.is_wired())
    }

    /// How many entries are wrong, and not just because others are.
    pub fn unexplained(&self) -> usize {
        self.values.values().sum::<usize>() - self.right - self.following
    }

    pub fn is_strange(&self) -> bool {
        self.strange as f64 > MOST_STRANGE * self.values.values().sum::<usize>() as f64
    }

    pub fn is_wired(&self) -> bool {
        let all = self.wired + self.miswired;
        all >= LEAST_ENTRIES && self.wired as f64 >= LEAST_WIRING * all as f64
    }

    /// The share of entries that agree, leaving out as many as the commonest value would get right.
    fn agreement(&self) -> f64 {
        let all = self.values.values().sum::<usize>();
        let luck = self.values.values().max().copied().unwrap_or(0);
        let beyond_luck = (self.right + self.following).saturating_sub(luck);
        if all < LEAST_ENTRIES { 0.0 } else { beyond_luck as f64 / (all - luck).max(1) as f64 }
    }
}
