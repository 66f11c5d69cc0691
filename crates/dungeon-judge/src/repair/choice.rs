//! Of several edits that pass, chooses the one that teaches most.

use std::ops::Range;

use super::code::{Code, Line};
use super::edit::{Change, Edit};
use super::screen::{Case, Trial};
use super::search::Search;
use crate::{Error, Outcome};

/// Code is dead if it can be spoiled in this many ways to no effect.
const SPOILERS: usize = 4;
/// A whole block has more places that may not matter, so it takes more.
const SPOILERS_OF_A_BLOCK: usize = 12;
const DEAD_BRANCH: &str = "After this change, the lines under the condition make no difference. \
                           It is plainer to delete them, and the condition too.";

impl Search<'_> {
    /// The edits that passed, the best first. They come in the order of their likelihood.
    pub fn by_merit(&mut self, mut passed: Vec<Edit>) -> Result<Vec<Edit>, Error> {
        // To make a condition impossible, or move a line to where it does nothing, only deletes it.
        let deletions = Vec::from_iter(passed.iter().filter(|it| it.is_deletion()).cloned());
        let is_roundabout = |edit: &Edit| {
            let moves = |it: &Edit| edit.lines().count() > 1 && it.is_within(edit);
            !edit.is_deletion() && deletions.iter().any(|it| edit.is_within(it) || moves(it))
        };
        let clues = &self.clues;
        passed.sort_by_key(|it| (is_roundabout(it), clues.cost(it), !it.is_on(clues.line)));
        if let Some(rival) = self.rival_left_dead(&passed)? {
            passed[..=rival].rotate_right(1);
        }
        Ok(passed)
    }

    /// The repair, saying so if it only makes a condition impossible. Its branch is then too long
    /// for an edit to delete.
    pub fn with_dead_branch_told(&mut self, repair: Edit) -> Result<Edit, Error> {
        let code = Code::new(self.judge.source, self.judge.entry);
        let Some(block) = block_under(&code, &repair) else { return Ok(repair) };
        let spoilers = self.singles.iter().filter(|edit| {
            edit.changes().iter().all(|it| !it.span.is_empty() && block.contains(&it.span.start))
        });
        let spoiled = spoilers.filter_map(|it| repair.with(it)).take(SPOILERS_OF_A_BLOCK);
        let spoiled = Vec::from_iter(spoiled);
        let is_dead = spoiled.len() == SPOILERS_OF_A_BLOCK && all_pass(&self.trials(&spoiled)?);
        Ok(if is_dead { repair.because(Some(DEAD_BRANCH), None) } else { repair })
    }

    /// Takes the edits that were right but slow, and gives the first that does more than keep the
    /// code away from its memo.
    pub fn likeliest_slow(&mut self) -> Result<Option<(Edit, Case, Outcome)>, Error> {
        let mut slow = std::mem::take(&mut self.slow);
        // A line that crashes, and that no answer needs, was most likely meant to save time.
        let crash = self.report.failure().and_then(|it| it.outcome.crash());
        slow.retain(|(edit, ..)| crash.is_none() || !edit.is_deletion());
        if slow.is_empty() {
            return Ok(None);
        }
        // If 0 does as well as the new subscript, then what is read there is of no use.
        let code = Code::new(self.judge.source, self.judge.entry);
        let controls = Vec::from_iter(slow.iter().map_while(|(edit, ..)| zeroed(&code, edit)));
        let trials = if controls.is_empty() { Vec::new() } else { self.trials(&controls)? };
        let does_as_well = |trial: &&Trial| matches!(trial, Trial::Passed | Trial::Stopped(..));
        Ok(slow.into_iter().nth(trials.iter().take_while(does_as_well).count()))
    }

    /// The index of a rival whose place no longer matters after the first edit. The fault is then
    /// in that place, and the first edit only gets around it.
    fn rival_left_dead(&mut self, passed: &[Edit]) -> Result<Option<usize>, Error> {
        let Some(first) = passed.first() else { return Ok(None) };
        let (mut rivals, mut spoiled) = (Vec::new(), Vec::new());
        for (at, rival) in passed.iter().enumerate().filter(|(_, it)| first.with(it).is_some()) {
            let spoilers = self.singles.iter().filter(|it| {
                let is_addition = it.changes().iter().any(|change| change.span.is_empty());
                it.is_within(rival) && !is_addition && !passed.contains(it)
            });
            let both = Vec::from_iter(spoilers.filter_map(|it| first.with(it)).take(SPOILERS));
            if both.len() == SPOILERS {
                rivals.push(at);
                spoiled.extend(both);
            }
        }
        if rivals.is_empty() {
            return Ok(None);
        }
        Ok(self.trials(&spoiled)?.chunks(SPOILERS).position(all_pass).map(|at| rivals[at]))
    }
}

fn all_pass(trials: &[Trial]) -> bool {
    trials.iter().all(|trial| matches!(trial, Trial::Passed))
}

/// The edit with 0 for each subscript that it changes, if it changes any.
fn zeroed(code: &Code, edit: &Edit) -> Option<Edit> {
    let zero = |change: &Change| {
        let at = code.tokens.iter().position(|it| change.span.start < it.span.end)?;
        // What is added at the end of a subscript stands just before its `]`.
        let subscript = code.subscript_around(at - usize::from(code.is(at, "]")))?;
        Some(Change { line: change.line, span: code.span(&subscript), text: "0".into() })
    };
    edit.changes().iter().find_map(zero)?;
    Edit::new(edit.changes().iter().map(|it| zero(it).unwrap_or_else(|| it.clone())).collect(), 0)
}

/// The bytes of the block of an `if`, with any `else`, if the edit changes only its condition.
fn block_under(code: &Code, edit: &Edit) -> Option<Range<usize>> {
    let [change] = edit.changes() else { return None };
    let is_changed = |line: &&Line| code.span(&line.tokens).contains(&change.span.start);
    let line = code.lines.iter().find(is_changed).filter(|it| code.is(it.tokens.start, "if"))?;
    let [_, first, ..] = &code.lines[line.statement.clone()] else { return None };
    Some(code.span(&(first.tokens.start..code.lines[line.statement.end - 1].tokens.end)))
}
