//! Holds a learner's rule against the right table, on the judge's small cases.

use std::collections::HashSet;

use dungeon_read::{Place, ReadError};
use dungeon_rule::{Recurrence, Result, Source, State, Table, Type, show};
use serde::Serialize;

use super::drawing::{self, Layout};
use super::typed;
use crate::tables::{Definition, MOST_ENTRIES};
use crate::{Args, Figure, Look, Problem};

/// The cases come by size. Those that are left after this much work are not tried.
const MOST_STEPS: u64 = 5_000_000;

/// What came of a rule. The twin of `Ruling` in `web/playground/rule.js`.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Ruling {
    /// Every entry that an answer needs is right.
    Right {
        /// How many inputs were tried.
        inputs: usize,
        /// What its entries mean, which need not be what the lesson's do.
        meaning: &'static str,
        /// The rule as a solution in Python.
        recursion: String,
    },
    /// It fails, or gives a wrong entry.
    Wrong {
        /// The smallest input that shows it.
        input: String,
        /// What the rule was seen to do there.
        words: String,
        /// That input and, unless the rule failed, its table beside the right one.
        figures: Vec<Figure>,
    },
}

impl Problem {
    /// Checks a rule for an entry. It is right if it gives any of the problem's tables, since a
    /// table can be filled from either end.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn check_rule(&self, rule: &str) -> Result<Ruling, ReadError> {
        let first = self.table_to_find().map_err(|refusal| ReadError::new(refusal.0))?;
        let text = typed::plain(rule);
        let ours = self.tables.iter().map(|table| &*table.recurrence.name);
        let mut names = ours.chain(["f", "dp", "memo"]);
        let name = names
            .find(|name| typed::uses(&text, name) && self.signature.scope.find(name).is_none())
            .unwrap_or(&first.recurrence.name);
        let meant = self.tables.iter().find(|it| it.recurrence.name == name).unwrap_or(first);
        let (text, cases) = (typed::with_calls(&text, name), self.small_cases(0));
        let ruling = |table| Ok(self.ruling(table, &self.read_rule(table, name, &text)?, &cases));
        let is_right = |it: &Result<_, ReadError>| matches!(it, Ok(Ruling::Right { .. }));
        let found = ruling(meant);
        if is_right(&found) {
            return found;
        }
        let others = self.tables.iter().filter(|&it| !it.is_variant && !std::ptr::eq(it, meant));
        others.map(ruling).find(is_right).unwrap_or(found)
    }

    /// The recurrence of `table`, under another name and with another rule.
    fn read_rule(
        &self,
        table: &Definition,
        name: &str,
        text: &str,
    ) -> Result<Recurrence, ReadError> {
        let mut right = table.recurrence.clone();
        right.name = name.into();
        let text = typed::body(text, &right.head());
        let call = |parts: &[String]| format!("{name}({})", parts.join(", "));
        let answer = right.answer.respelt(&right.answer.root, &call);
        // What is ours gets a place past the end of the learner's text.
        let ours = |text| Source { text, start: usize::MAX / 2 };
        let state = right.axes.iter().map(|axis| ours(axis.clause.text(&axis.clause.root.span)));
        let (scope, state) = (&self.signature.scope, Vec::from_iter(state));
        Recurrence::new(scope, name, &state, text.into(), ours(&answer)).map_err(|error| {
            let place = error.span.start.min(text.len())..error.span.end.min(text.len());
            let first = &right.axes[0].name;
            ReadError::new(error.message).at(Place::in_text(text.as_bytes(), place)).help(format!(
                "a rule is one Python expression, of the form `... if {first} == ... else ...`"
            ))
        })
    }

    fn ruling(&self, table: &Definition, theirs: &Recurrence, cases: &[Args]) -> Ruling {
        let (mut inputs, mut steps) = (0, 0);
        for args in cases {
            let of = |recurrence| self.signature.table(recurrence, args, MOST_ENTRIES).ok();
            let Some((right, own)) = of(&table.recurrence).zip(of(theirs)) else { continue };
            let mut pair = Pair { right, own };
            let (words, tables) = match pair.difference() {
                Ok(Some(difference)) => difference,
                Err(error) if error.is_runaway() => {
                    ("It goes on far too long. Is a base case missing?".into(), Vec::new())
                }
                Err(error) => (format!("It fails: {}.", error.message), Vec::new()),
                Ok(None) if steps > MOST_STEPS => break,
                Ok(None) => {
                    (inputs, steps) = (inputs + 1, steps + pair.own.steps());
                    continue;
                }
            };
            let words = words + &unused_axis(theirs).unwrap_or_default();
            let figures = [drawing::input(self, args), tables].concat();
            return Ruling::Wrong { input: self.show(args), words, figures };
        }
        Ruling::Right { inputs, meaning: table.meaning, recursion: self.recursion(theirs) }
    }
}

/// A sentence to add if the rule ignores a part of the state, as when `n` is written for `i`.
fn unused_axis(rule: &Recurrence) -> Option<String> {
    let name = &rule.axes.iter().find(|axis| !rule.rule.reads(axis.variable))?.name;
    Some(format!(" The rule never uses {name}, which says which entry is meant."))
}

/// The right table of one input, and the learner's.
struct Pair<'a> {
    right: Table<'a>,
    own: Table<'a>,
}

impl Pair<'_> {
    /// Where the learner's first goes wrong, in words and as two figures.
    fn difference(&mut self) -> Result<Option<(String, Vec<Figure>)>> {
        let Ok(expected) = self.right.answer() else { return Ok(None) };
        let got = self.own.answer()?;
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
