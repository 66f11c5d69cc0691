//! Counts the calls of the two recursions, without making those of the plain one.

use std::collections::HashMap;

use dungeon::Count;
use dungeon_rule::{Result, State, Table};

/// For each recursion, its calls and the most that are open at once.
pub struct Calls {
    pub plain: (Count, usize),
    pub remembered: (Count, usize),
    /// The same as `plain` for each state that is reached, itself included.
    pub under: HashMap<State, (Count, usize)>,
}

impl Calls {
    pub fn count(table: &mut Table) -> Result<Self> {
        let (mut under, mut made, mut deepest) = (HashMap::new(), 0, 0);
        // Each open call, with those that it makes and how many of them are done.
        let mut open = vec![(None, table.calls(None)?, 0)];
        loop {
            let depth = open.len();
            let (state, calls, done) = &mut open[depth - 1];
            if let Some(&call) = calls.get(*done) {
                (*done, made, deepest) = (*done + 1, made + 1, deepest.max(depth));
                if !under.contains_key(&call) {
                    open.push((Some(call), table.calls(Some(call))?, 0));
                }
                continue;
            }
            let add = |(count, depth): (Count, usize), call| {
                let (more, deeper) = under[call];
                (count + more, depth.max(deeper))
            };
            let plain = calls.iter().fold((Count::from(0), 0), add);
            let Some(state) = *state else {
                return Ok(Self { plain, remembered: (Count::from(made), deepest), under });
            };
            under.insert(state, (plain.0 + Count::from(1), plain.1 + 1));
            open.pop();
        }
    }
}
