//! The entries of a recurrence for one input.

use std::collections::HashMap;
use std::ops::Range;

use crate::error::{Error, NO_END, Result, fail};
use crate::machine::{Machine, Outcome, Stop, at};
use crate::shortcut::Shortcut;
use crate::tree::{Kind, Node};
use crate::working::Place;
use crate::{Memory, Recurrence};

/// The most parts in a state.
pub const AXES: usize = 3;
/// No part of a state is further from 0.
pub const FURTHEST: i64 = 10_i64.pow(17);
/// A rule that calls more states than this outside its table is running away.
const MOST_OUTSIDE: usize = 1_000_000;
/// How deep the trees of all open calls may be together. This bounds the stack.
const MOST_DEPTH: usize = 200;
/// The same for a plain recursion, which has nothing but the stack.
const MOST_PLAIN_DEPTH: usize = 1000;

/// Marks for an entry that has no value yet. No value is so low.
const UNKNOWN: i64 = i64::MIN;
const OPEN: i64 = i64::MIN + 1;

/// The arguments of a call of the table. Those past its last axis are 0.
pub type State = [i64; AXES];

/// For each axis, whether its loop runs backward.
pub type Directions = [bool; AXES];

/// What a machine knows of its table.
#[derive(Default)]
pub struct Entries<'a> {
    recurrence: Option<&'a Recurrence>,
    /// The entries of the box of states that starts at `first` and has this `shape`, row by row.
    inside: Vec<i64>,
    first: State,
    shape: [usize; AXES],
    outside: HashMap<State, i64>,
    is_forgetful: bool,
    depth: usize,
}

impl Entries<'_> {
    #[inline]
    fn index<const PARTS: usize>(&self, state: [i64; PARTS]) -> Option<usize> {
        (0..PARTS).try_fold(0, |index, axis| {
            let along = (state[axis] - self.first[axis]) as u64;
            (along < self.shape[axis] as u64).then(|| index * self.shape[axis] + along as usize)
        })
    }

    #[inline(always)]
    fn slot(&mut self, state: State) -> &mut i64 {
        match self.index(state) {
            Some(index) => &mut self.inside[index],
            None => self.slot_outside(state),
        }
    }

    #[inline(never)]
    fn slot_outside(&mut self, state: State) -> &mut i64 {
        self.outside.entry(state).or_insert(UNKNOWN)
    }
}

impl Machine<'_> {
    /// The entry that `call` asks for.
    #[inline]
    pub(crate) fn entry<const PARTS: usize>(
        &mut self,
        state: [i64; PARTS],
        call: &Node,
    ) -> Outcome<i64> {
        match self.entries.index(state).map(|index| self.entries.inside[index]) {
            Some(value) if value > OPEN && self.reads.is_none() => Ok(value),
            _ => {
                self.missing_entry(std::array::from_fn(|axis| *state.get(axis).unwrap_or(&0)), call)
            }
        }
    }

    /// The slow way to an entry, which works it out by recursion as far as the stack is safe.
    #[inline(never)]
    fn missing_entry(&mut self, state: State, call: &Node) -> Outcome<i64> {
        let recurrence = self.entries.recurrence.expect("only a table's expressions call it");
        let Entries { is_forgetful, depth, .. } = self.entries;
        self.note(Place::Entry(state));
        if state.iter().any(|along| along.abs() > FURTHEST) {
            return at(call, Err("a part of a state cannot pass 10**17"));
        }
        let known = if is_forgetful { UNKNOWN } else { *self.entries.slot(state) };
        if known == OPEN {
            let call_text = recurrence.call(state);
            return fail(&call.span, format!("this leads back to {call_text}, in a circle"));
        } else if known != UNKNOWN {
            return Ok(known);
        } else if self.entries.outside.len() > MOST_OUTSIDE {
            return at(call, Err(NO_END));
        }
        if depth == 0 && !is_forgetful {
            return self.settle(state, recurrence);
        }
        match (is_forgetful, depth) {
            (true, MOST_PLAIN_DEPTH..) => at(call, Err("it would go too many calls deep")),
            (true, _) => self.apply_within(state, recurrence),
            (false, MOST_DEPTH..) => Err(Box::new(Stop::Needs(state))),
            (false, _) => self.remember(state, recurrence),
        }
    }

    /// Works an entry out however deep its calls go. An entry that meets the end of the stack waits
    /// in a list until the one that it needs is done, and then starts again.
    fn settle(&mut self, wanted: State, recurrence: &Recurrence) -> Outcome<i64> {
        let mut waiting = vec![wanted];
        while let Some(&state) = waiting.last() {
            match self.remember(state, recurrence).map_err(|stop| *stop) {
                Ok(_) => drop(waiting.pop()),
                Err(Stop::Needs(needed)) => {
                    *self.entries.slot(state) = OPEN;
                    waiting.push(needed);
                }
                Err(failed) => return Err(Box::new(failed)),
            }
        }
        Ok(*self.entries.slot(wanted))
    }

    fn remember(&mut self, state: State, recurrence: &Recurrence) -> Outcome<i64> {
        *self.entries.slot(state) = OPEN;
        let value = self.apply_within(state, recurrence);
        *self.entries.slot(state) = *value.as_ref().unwrap_or(&UNKNOWN);
        value
    }

    /// Applies the rule in the middle of another evaluation, which must find all as it left it.
    fn apply_within(&mut self, state: State, recurrence: &Recurrence) -> Outcome<i64> {
        let (variables, reads) = (self.variables, self.reads.take());
        let value = self.apply(state, recurrence);
        (self.variables, self.reads) = (variables, reads);
        value
    }

    #[inline(always)]
    fn apply(&mut self, state: State, recurrence: &Recurrence) -> Outcome<i64> {
        let (rule, kept) = (&recurrence.rule.root, self.memory.items.len());
        self.spend(rule.size, rule)?;
        self.enter(state, recurrence);
        self.entries.depth += rule.depth;
        let value = self.value(rule);
        self.entries.depth -= rule.depth;
        // An entry is a number, so the lists that were made for it can go.
        self.memory.items.truncate(kept);
        value.map_err(|stop| within(stop, state, recurrence))
    }

    #[inline]
    pub(crate) fn enter(&mut self, state: State, recurrence: &Recurrence) {
        self.variables[recurrence.axes[0].variable..][..AXES].copy_from_slice(&state);
    }

    /// Evaluates from the bottom of the stack, where every entry that is needed gets settled.
    pub(crate) fn run<T>(&mut self, job: impl FnOnce(&mut Self) -> Outcome<T>) -> Result<T> {
        job(self).map_err(|stop| match *stop {
            Stop::Failed(error) => error,
            Stop::Needs(_) => unreachable!("`settle` meets every need"),
        })
    }
}

/// Says in which entry a failure was met, unless an inner one has.
#[cold]
fn within(mut stop: Box<Stop>, state: State, recurrence: &Recurrence) -> Box<Stop> {
    if let Stop::Failed(Error { message, .. }) = &mut *stop
        && !message.starts_with("in ")
    {
        *message = format!("in {}, {message}", recurrence.call(state));
    }
    stop
}

/// A recurrence on one input. Entries are worked out when they are first asked for.
pub struct Table<'a> {
    /// What it is a table of.
    pub recurrence: &'a Recurrence,
    /// The first state of the smallest box that holds all states.
    pub first: State,
    /// The length of that box along each axis.
    pub shape: [usize; AXES],
    pub(crate) machine: Machine<'a>,
    /// The states, in rising order: each with the range of its last axis.
    rows: Vec<(State, Range<i64>)>,
}

impl<'a> Table<'a> {
    /// An empty table, for the input that is in the variables of `machine`, if it has at `most` so many
    /// entries.
    pub fn new(recurrence: &'a Recurrence, mut machine: Machine<'a>, most: usize) -> Result<Self> {
        let (last, place) = (recurrence.axes.len() - 1, &recurrence.axes[0].clause.root.span);
        let too_large =
            format!("the table is past the limit of {most} entries; use a smaller input");
        let mut rows = vec![(State::default(), 0..1)];
        for (number, axis) in recurrence.axes.iter().enumerate() {
            let mut count = 0_i64;
            for (mut state, range) in std::mem::take(&mut rows) {
                for along in range {
                    state[number.saturating_sub(1)] = along;
                    machine.enter(state, recurrence);
                    let [from, to, _] = machine.run(|machine| machine.range(axis.range()))?;
                    rows.extend((from < to).then_some((state, from..to)));
                    count += (to - from).max(0);
                    if count > most as i64 || (from < to && to.max(-from) > FURTHEST) {
                        return fail(place, too_large);
                    }
                }
            }
        }
        let (mut first, mut shape) = (State::default(), [1; AXES]);
        for axis in 0..=last {
            let extent = |(state, range): &(State, Range<i64>)| {
                if axis == last { range.clone() } else { state[axis]..state[axis] + 1 }
            };
            first[axis] = rows.iter().map(|row| extent(row).start).min().unwrap_or(0);
            let end = rows.iter().map(|row| extent(row).end).max().unwrap_or(0);
            shape[axis] = usize::try_from(end - first[axis]).unwrap_or(usize::MAX);
        }
        if shape.iter().fold(1, |size: usize, &side| size.saturating_mul(side)) > most {
            return fail(place, too_large);
        }
        let mut table = Self { recurrence, first, shape, machine, rows };
        table.clear(shape[0]);
        Ok(table)
    }

    /// Forgets every entry, and keeps room for so many steps along the first axis.
    fn clear(&mut self, length: usize) {
        let (recurrence, shape) = (Some(self.recurrence), [length, self.shape[1], self.shape[2]]);
        let inside = vec![UNKNOWN; shape.iter().product()];
        self.machine.entries =
            Entries { recurrence, inside, first: self.first, shape, ..Entries::default() };
        self.machine.rest();
    }

    /// The lists and strings of the input, and the value of each variable.
    pub fn input(&self) -> (&Memory, &[i64]) {
        (&self.machine.memory, &self.machine.variables)
    }

    /// How many entries it has room for, or has had to make room for.
    pub fn kept(&self) -> usize {
        self.machine.entries.inside.len() + self.machine.entries.outside.len()
    }

    /// The work that it has done so far: the parts of expressions evaluated, and the entries kept.
    pub fn steps(&self) -> u64 {
        (self.machine.work + self.kept()) as u64
    }

    /// Makes it give up after so many more steps. [`Self::steps`] counts on from a higher number.
    pub fn give_up_after(&mut self, steps: u64) {
        self.machine.hurry(steps as usize);
    }

    /// After calls that ran away: where they left the table.
    pub fn way_out(&self) -> Option<State> {
        let gap = |state: &State, axis: usize| {
            let along = state[axis] - self.first[axis];
            along.abs_diff(along.clamp(0, self.shape[axis].saturating_sub(1) as i64))
        };
        let unfinished = self.machine.entries.outside.iter().filter(|entry| *entry.1 <= OPEN);
        let distance =
            |state: &State| ((0..AXES).map(|axis| gap(state, axis)).sum::<u64>(), *state);
        unfinished.map(|entry| *entry.0).min_by_key(distance)
    }

    /// Every state, in the order of loops that run in these directions.
    pub fn states(&self, directions: Directions) -> impl Iterator<Item = State> + use<> {
        let last = self.recurrence.axes.len() - 1;
        self.rows(directions).flat_map(move |(state, row)| {
            row.map(move |along| {
                std::array::from_fn(|axis| if axis == last { along } else { state[axis] })
            })
        })
    }

    /// The same, as each state of the outer loops with the numbers of the innermost.
    fn rows(
        &self,
        directions: Directions,
    ) -> impl Iterator<Item = (State, impl Iterator<Item = i64> + use<>)> + use<> {
        let signs = directions.map(|is_backward| if is_backward { -1 } else { 1 });
        let (sign, mut rows) = (signs[self.recurrence.axes.len() - 1], self.rows.clone());
        rows.sort_by_key(|(state, _)| [0, 1].map(|axis| state[axis] * signs[axis]));
        rows.into_iter().map(move |(state, Range { start, end })| {
            let first = if sign < 0 { end - 1 } else { start };
            (state, (0..end - start).map(move |step| first + sign * step))
        })
    }

    /// The number of a state in the box, row by row.
    pub fn index(&self, state: State) -> Option<usize> {
        self.machine.entries.index(state)
    }

    /// Whether a state is one of the table's.
    pub fn has(&self, mut state: State) -> bool {
        let along = std::mem::take(&mut state[self.recurrence.axes.len() - 1]);
        let row = self.rows.binary_search_by_key(&state, |row| row.0);
        row.is_ok_and(|row| self.rows[row].1.contains(&along))
    }

    /// The entry of a state.
    pub fn entry(&mut self, state: State) -> Result<i64> {
        self.machine.run(|machine| machine.entry(state, &self.recurrence.rule.root))
    }

    /// What the rule makes of a state if some other entries are as `given`.
    pub fn entry_given(&mut self, state: State, given: &[(State, i64)]) -> Result<i64> {
        let swap = |machine: &mut Machine, &(other, value): &(State, i64)| {
            (other, std::mem::replace(machine.entries.slot(other), value))
        };
        let real = Vec::from_iter(given.iter().map(|entry| swap(&mut self.machine, entry)));
        let value = self.write(state, false);
        real.iter().rev().for_each(|entry| _ = swap(&mut self.machine, entry));
        value
    }

    /// The answer, by recursion with a memo.
    pub fn answer(&mut self) -> Result<i64> {
        self.machine.evaluate(&self.recurrence.answer)
    }

    /// The answer, by recursion that remembers nothing.
    pub fn answer_plainly(&mut self) -> Result<i64> {
        self.clear(0);
        self.machine.entries.is_forgetful = true;
        self.answer()
    }

    /// The answer, by loops that fill the whole table.
    pub fn answer_by_loops(&mut self, directions: Directions) -> Result<i64> {
        let (recurrence, kept) = (self.recurrence, self.machine.memory.items.len());
        let (rule, last) = (&recurrence.rule.root, recurrence.axes.len() - 1);
        let variable = recurrence.axes[last].variable;
        // This is `write` for each state, with all that a row's states share done once.
        for (mut state, row) in self.rows(directions) {
            self.machine.run(|machine| machine.spend(rule.size * self.shape[last], rule))?;
            state[last] = self.first[last];
            self.machine.enter(state, recurrence);
            let origin = self.index(state).unwrap_or_default() as i64 - self.first[last];
            for along in row {
                self.machine.variables[variable] = along;
                self.machine.entries.inside[(origin + along) as usize] =
                    match self.machine.value(rule) {
                        Ok(value) => value,
                        // Asking for the entry meets the same fault, and tells where.
                        Err(_) => self.entry(std::array::from_fn(|axis| {
                            if axis == last { along } else { state[axis] }
                        }))?,
                    };
                self.machine.memory.items.truncate(kept);
            }
        }
        self.answer()
    }

    /// The answer, by loops that keep only the last `reach` rows beside the one that they fill.
    pub fn answer_by_rolling(&mut self, directions: Directions, reach: usize) -> Result<i64> {
        self.clear(reach + 1);
        let (row, running) = (self.shape[1] * self.shape[2], self.recurrence.running_total());
        let mut total = None;
        for state in self.states(directions) {
            let Entries { first, inside, .. } = &mut self.machine.entries;
            let wanted = if directions[0] { state[0] } else { state[0] - reach as i64 };
            if std::mem::replace(&mut first[0], wanted) != wanted {
                // The oldest row makes way for the new one.
                let (older, to, newest) = match directions[0] {
                    true => (0..reach * row, row, 0..row),
                    false => (row..inside.len(), 0, reach * row..inside.len()),
                };
                inside.copy_within(older, to);
                inside[newest].fill(UNKNOWN);
            }
            let value = self.write(state, true)?;
            if let Some(node @ Node { kind: Kind::Fold(fold), .. }) = running {
                let folded = total.map_or(Ok(value), |so_far| fold.of(so_far, value));
                total = Some(self.machine.run(|_| at(node, folded))?);
            }
        }
        let mut answer = self.recurrence.answer.clone();
        if let (Some(node), Some(total)) = (running, total) {
            replace(&mut answer.root, node, total);
        }
        self.machine.evaluate(&answer)
    }

    /// Applies the rule to a state, as the body of a loop does.
    #[inline(always)]
    fn write(&mut self, state: State, is_kept: bool) -> Result<i64> {
        let value = match self.machine.apply(state, self.recurrence) {
            // The loops have left out so much that it takes a recursion.
            Err(stop) if matches!(*stop, Stop::Needs(_)) => return self.entry(state),
            value => self.machine.run(|_| value)?,
        };
        if is_kept {
            *self.machine.entries.slot(state) = value;
        }
        Ok(value)
    }
}

/// Puts a constant in the place of one part of a tree.
fn replace(node: &mut Node, part: &Node, value: i64) {
    if node.span == part.span {
        node.shortcut = Shortcut::constant(value);
    }
    node.children.iter_mut().for_each(|child| replace(child, part, value));
}
