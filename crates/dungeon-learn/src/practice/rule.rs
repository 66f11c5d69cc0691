//! Holds a learner's rule against the right table, on the judge's small cases.

use std::cmp::Reverse;
use std::collections::HashSet;

use dungeon_read::{Place, ReadError};
use dungeon_rule::{Recurrence, Source};
use serde::Serialize;

use super::pair::Pair;
use super::{drawing, typed};
use crate::tables::Definition;
use crate::{Args, Figure, Problem};

/// The cases come by size. Those that are left after this much work are not tried.
const MOST_STEPS: u64 = 5_000_000;

/// What came of a rule. The twin of `Ruling` in `web/playground/rule.js`.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Ruling {
    /// It gives the right answer on every input that was tried.
    Right {
        /// How many those are.
        inputs: usize,
        /// A sentence on its entries, if they are not the lesson's.
        remark: Option<String>,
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
    /// Checks a rule for an entry. It is right if it gives any of the problem's tables, or has the
    /// answer in some corner of its own. Otherwise it is held against the table that it is nearest.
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

        let others = self.tables.iter().filter(|&it| !it.is_variant && !std::ptr::eq(it, meant));
        let read = |table| self.read_rule(table, name, &text, None).map(|it| (table, it));
        let mut readings = Vec::from_iter([meant].into_iter().chain(others).flat_map(read));
        if readings.is_empty() {
            readings.push(read(meant)?);
        }
        let tiny = self.tiny_input();
        readings.sort_by_cached_key(|(table, theirs)| {
            let pair = Pair::new(self, [&table.recurrence, theirs], &tiny);
            Reverse(pair.and_then(|mut pair| pair.agreement()))
        });
        let mut rulings = readings.iter().map(|(table, theirs)| self.ruling(table, theirs, &cases));
        let nearest = rulings.next().expect("there is a reading");
        let is_right = |it: &Ruling| matches!(it, Ruling::Right { .. });
        if is_right(&nearest) {
            return Ok(nearest);
        }
        let in_corner = |corner: Vec<String>| {
            let theirs = self.read_rule(first, name, &text, Some(&corner)).ok()?;
            self.by_answers(&first.recurrence, &theirs, &cases)
        };
        let by_answers = || corners(&first.recurrence).into_iter().find_map(in_corner);
        Ok(rulings.find(is_right).or_else(by_answers).unwrap_or(nearest))
    }

    /// The recurrence of `table` under another name, with another rule, and perhaps with its answer
    /// taken from another `corner`.
    fn read_rule(
        &self,
        table: &Definition,
        name: &str,
        text: &str,
        corner: Option<&[String]>,
    ) -> Result<Recurrence, ReadError> {
        let right = &table.recurrence;
        let axes = Vec::from_iter(right.axes.iter().map(|axis| &*axis.name));
        let text = typed::as_one_expression(text, name, &axes)?;
        let call = |parts: &[String]| format!("{name}({})", corner.unwrap_or(parts).join(", "));
        let answer = right.answer.respelt(&right.answer.root, &call);
        // What is ours gets a place past the end of the learner's text.
        let ours = |text| Source { text, start: usize::MAX / 2 };
        let state = right.axes.iter().map(|axis| ours(axis.clause.text(&axis.clause.root.span)));
        let (scope, state) = (&self.signature.scope, Vec::from_iter(state));
        Recurrence::new(scope, name, &state, (*text).into(), ours(&answer)).map_err(|error| {
            let place = error.span.start.min(text.len())..error.span.end.min(text.len());
            ReadError::new(error.message).at(Place::in_text(text.as_bytes(), place)).help(format!(
                "a rule is one Python expression, of the form `... if {} == ... else ...`",
                axes[0]
            ))
        })
    }

    fn ruling(&self, table: &Definition, theirs: &Recurrence, cases: &[Args]) -> Ruling {
        let is_other = table.meaning != self.tables[0].meaning;
        let remark = |words| is_other.then(|| format!("{words}: {}.", table.meaning));
        let (mut inputs, mut steps) = (0, 0);
        for args in cases {
            let Some(mut pair) = Pair::new(self, [&table.recurrence, theirs], args) else {
                continue;
            };
            let (words, tables) = match pair.difference() {
                Ok(Some(difference)) => difference,
                Err(error) => (pair.failure(&error), Vec::new()),
                Ok(None) if steps > MOST_STEPS => break,
                Ok(None) => {
                    (inputs, steps) = (inputs + 1, steps + pair.steps());
                    continue;
                }
            };
            let more =
                unused_axis(theirs).or_else(|| remark("Your rule comes nearest to this table"));
            let words = Vec::from_iter([words].into_iter().chain(more)).join(" ");
            let figures = [drawing::input(self, args), tables].concat();
            return Ruling::Wrong { input: self.show(args), words, figures };
        }
        let (remark, recursion) = (remark("Its entries are"), self.recursion(theirs));
        Ruling::Right { inputs, remark, recursion }
    }

    /// For a table that we do not have, of which only the answers can be checked.
    fn by_answers(
        &self,
        right: &Recurrence,
        theirs: &Recurrence,
        cases: &[Args],
    ) -> Option<Ruling> {
        let (mut answers, mut steps) = (Vec::new(), 0);
        for mut pair in cases.iter().filter_map(|args| Pair::new(self, [right, theirs], args)) {
            answers.push(pair.shared_answer()?);
            steps += pair.steps();
            if steps > MOST_STEPS {
                break;
            }
        }
        let answer = theirs.answer.code(&theirs.answer.root);
        let remark = format!("Its entries are not the ones above, but {answer} is the answer.");
        // Where the answer never changes, as in Stone Game, it says nothing of a rule.
        (HashSet::<_>::from_iter(&answers).len() > 1).then(|| Ruling::Right {
            inputs: answers.len(),
            remark: Some(remark),
            recursion: self.recursion(theirs),
        })
    }
}

/// Where a table can have its answer: along each axis at the start, at the end, or one before the
/// end, as when an index names an item and does not count the items before it.
fn corners(table: &Recurrence) -> Vec<Vec<String>> {
    table.axes.iter().fold(vec![Vec::new()], |corners, axis| {
        let end = axis.end();
        let last = match end.strip_suffix("+ 1").map(str::trim) {
            Some(last) => [last.into(), format!("{last} - 1")],
            None => [format!("{end} - 1"), format!("{end} - 2")],
        };
        let places = last.into_iter().chain(["0".into()]);
        let along = |place: String| {
            corners.iter().map(move |it| [it.clone(), vec![place.clone()]].concat())
        };
        places.flat_map(along).collect()
    })
}

/// A sentence to add if the rule ignores a part of the state, as when `n` is written for `i`.
fn unused_axis(rule: &Recurrence) -> Option<String> {
    let name = &rule.axes.iter().find(|axis| !rule.rule.reads(axis.variable))?.name;
    Some(format!("The rule never uses {name}, which says which entry is meant."))
}
