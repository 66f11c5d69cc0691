//! A learner's table beside the right one, on one input.

use std::collections::HashSet;

use dungeon_rule::{Error, Recurrence, Result, State, Table, Type, show};

use super::drawing::Layout;
use crate::tables::MOST_ENTRIES;
use crate::{Args, Figure, Look, Problem};

/// A rule is stopped after so many times the steps of the right one, and some to spare.
const MOST_FACTOR: u64 = 100;
const SPARE_STEPS: u64 = 500_000;
const STEPS_OF_A_TRY: u64 = 5_000;

/// The right table of one input, and the learner's.
pub struct Pair<'a> {
    right: Table<'a>,
    own: Table<'a>,
    /// What the learner's counted before it began.
    start: u64,
}

impl<'a> Pair<'a> {
    /// `None` if the table is too large.
    pub fn new(
        problem: &'a Problem,
        [right, own]: [&'a Recurrence; 2],
        args: &Args,
    ) -> Option<Self> {
        let of = |recurrence| problem.signature.table(recurrence, args, MOST_ENTRIES).ok();
        let (mut right, mut own) = of(right).zip(of(own))?;
        right.answer().ok()?;
        own.give_up_after(SPARE_STEPS + MOST_FACTOR * right.steps());
        Some(Self { start: own.steps(), right, own })
    }

    /// The work that the learner's has done.
    pub fn steps(&self) -> u64 {
        self.own.steps() - self.start
    }

    /// The right answer, if the learner's is the same.
    pub fn shared_answer(&mut self) -> Option<i64> {
        let right = self.right.answer().ok()?;
        self.own.answer().ok().filter(|&own| own == right)
    }

    /// How many entries the learner's rule gets right when it is given all the others, if that is
    /// at least half of them. A few agree by chance.
    pub fn agreement(&mut self) -> Option<usize> {
        let states = self.right.states([false; 3]);
        let all = Vec::from_iter(states.filter_map(|it| Some((it, self.right.entry(it).ok()?))));
        let agrees = |&&(state, entry): &&(State, i64)| {
            // Each try gets its own steps, since a call outside the table may run away.
            self.own.give_up_after(STEPS_OF_A_TRY);
            self.own.entry_given(state, &all) == Ok(entry)
        };
        Some(all.iter().filter(agrees).count()).filter(|count| 2 * count >= all.len())
    }

    /// Why the learner's rule has no value, in words.
    pub fn failure(&self, error: &Error) -> String {
        match self.own.way_out().map(|state| self.own.recurrence.call(state)) {
            _ if !error.is_runaway() => format!("It fails: {}.", error.message),
            Some(call) => format!(
                "It calls {call}, which is outside the table, and goes on from there without end. \
                 Is a base case missing?"
            ),
            None => "It takes far too many steps.".into(),
        }
    }

    /// Where the learner's first goes wrong, in words and as two figures.
    pub fn difference(&mut self) -> Result<Option<(String, Vec<Figure>)>> {
        let (expected, got) = (self.right.answer()?, self.own.answer()?);
        let (needed, recurrence) = (self.needed()?, self.own.recurrence);
        let wrong = Vec::from_iter(needed.iter().copied().filter(|&state| self.is_wrong(state)));
        // An entry that is made from a wrong one is not yet the fault.
        let first = wrong.iter().copied().find(|&state| {
            self.own
                .calls(Some(state))
                .is_ok_and(|calls| !calls.iter().any(|it| wrong.contains(it)))
        });
        let (name, right) = match first.or(wrong.last().copied()) {
            Some(state) => (recurrence.call(state), self.right_entry(state)),
            None if got == expected => return Ok(None),
            None => ("the answer".into(), show(expected, self.right.recurrence.answer.root.ty)),
        };
        let working =
            self.own.working(first.or(wrong.last().copied()), &|it| recurrence.call(it))?;
        let read = Vec::from_iter(working.calls().map(|(state, _)| state));
        let mut forms = vec![name, working.named, working.valued, working.result];
        forms.dedup();
        let words = format!("It gives {}, and that should be {right}.", forms.join(" = "));

        let (layout, ty) = (Layout::of(&self.right), recurrence.rule.root.ty);
        let own = layout.figure("Your table", |state| {
            let look = match state {
                _ if !needed.contains(&state) => return (String::new(), Look::Blank),
                _ if Some(state) == first => Look::FirstWrong,
                _ if wrong.contains(&state) => Look::Wrong,
                _ if read.contains(&state) => Look::Read,
                _ => Look::Plain,
            };
            (self.own.entry(state).map(|it| show(it, ty)).unwrap_or_default(), look)
        });
        let right = layout.figure("The right table", |state| {
            (self.right_entry(state), if Some(state) == first { Look::Right } else { Look::Plain })
        });
        Ok(Some((words, vec![own, right])))
    }

    /// The states that the learner's answer depends on. What their rule makes of others is no fault.
    fn needed(&mut self) -> Result<Vec<State>> {
        let (mut waiting, mut needed) = (self.own.calls(None)?, HashSet::new());
        while let Some(state) = waiting.pop() {
            if needed.insert(state) {
                waiting.extend(self.own.calls(Some(state))?);
            }
        }
        Ok(self.right.states([false; 3]).filter(|state| needed.contains(state)).collect())
    }

    fn is_wrong(&mut self, state: State) -> bool {
        match (self.own.entry(state), self.right.entry(state)) {
            (Ok(own), Ok(right)) if self.right.recurrence.rule.root.ty == Type::BOOL => {
                (own != 0) != (right != 0)
            }
            (Ok(own), Ok(right)) => own != right,
            _ => false,
        }
    }

    fn right_entry(&mut self, state: State) -> String {
        let ty = self.right.recurrence.rule.root.ty;
        self.right.entry(state).map(|it| show(it, ty)).unwrap_or_default()
    }
}
