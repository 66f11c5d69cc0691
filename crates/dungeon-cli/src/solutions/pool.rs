//! Judges many solutions at once.

use std::thread;

use dungeon_app::Result;

use crate::{interrupt, parallel};

/// Runs `judge` on every core, and `show` on each result in order. An item that Ctrl-C cut short
/// or came before has `None`. An error in `show` ends the rest.
pub fn in_parallel<'a, T: Sync, R: Send, S>(
    items: &'a [T],
    judge: impl Fn(&'a T) -> R + Send + Sync,
    mut show: impl FnMut(&'a T, Option<R>) -> Result<S>,
) -> Result<Vec<S>> {
    let goes_on = || !interrupt::is_caught();
    let judge = |item| goes_on().then(|| judge(item)).filter(|_| goes_on());
    thread::scope(|scope| {
        let spawn = |worker| drop(thread::Builder::new().spawn_scoped(scope, worker));
        let results = parallel::map(items.iter(), dungeon_run::most_at_once(), spawn, &judge);
        let results = items.iter().zip(results);
        let shown: Result<_> = results.map(|(item, result)| show(item, result)).collect();
        shown.inspect_err(|_| dungeon_run::interrupt())
    })
}
