//! Finding the recurrence before any code: a tiny input, what an entry means, its table, and the rule.

mod drawing;
mod pair;
mod rule;
mod typed;

use std::cmp::Reverse;
use std::collections::HashSet;

use dungeon_rule::{Recurrence, State, Table, show};
use serde::Serialize;

use self::drawing::Layout;
pub use self::rule::Ruling;
use crate::tables::{Definition, MOST_ENTRIES};
use crate::words::listed;
use crate::{Args, Figure, Problem, Refusal};

/// Nobody wants to fill a larger table by hand.
const MOST_BY_HAND: usize = 16;
const HINT: &str = "There are few possibilities here. Write them all out, and compare them.";

/// The `[practice]` of a declaration. What it leaves out is derived.
#[derive(Debug, Default)]
pub(crate) struct Practice {
    pub input: Option<Args>,
    pub hint: Option<String>,
    pub tempting: Vec<WrongState>,
}

/// A meaning for the entries that keeps too little, and the proof of that.
#[derive(Clone, Debug, Serialize)]
pub struct WrongState {
    /// What an entry would be.
    pub meaning: String,
    /// Why it takes the two cases for one.
    pub alike: String,
    /// Each case, and its result. The results differ.
    pub cases: [[String; 2]; 2],
}

/// The four steps for one problem. The twin of `Exercise` in `web/playground/recurrence.js`.
#[derive(Serialize)]
pub struct Exercise {
    input: String,
    /// Its lists and grids, with their indexes.
    figures: Vec<Figure>,
    hint: String,
    answer: String,
    /// Why that is the answer, a line at a time.
    proof: Vec<String>,
    /// The results of the usual mistakes, each with what that mistake does.
    slips: Vec<(String, &'static str)>,
    meaning: &'static str,
    /// What else a worksheet says of that table.
    directions: String,
    tempting: Vec<WrongState>,
    rows: Vec<String>,
    cols: Vec<String>,
    /// Row by row. `None` is no part of the table.
    entries: Vec<Option<Entry>>,
    /// An entry in general: `ways(i)`.
    call: String,
    /// The range of each part of the state, and then the other names that a rule may use.
    names: Vec<String>,
    /// The expression that gives the answer.
    result: String,
    /// One for each case of the rule.
    hints: Vec<String>,
    rule: String,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    value: String,
    /// The places of the entries that it is made from.
    sources: Vec<usize>,
    /// What the declaration says of its case, which may be nothing.
    why: String,
}

impl Problem {
    /// An input that can be worked by hand, and on which a plain recursion can be drawn whole.
    pub fn tiny_input(&self) -> Args {
        let Some(first) = self.tables.first() else { return self.example.clone() };
        // The more an entry varies, the more there is to learn; the smaller, the less to add up.
        let merit = |args: &Args| {
            let mut table = self.signature.table(&first.recurrence, args, MOST_BY_HAND).ok()?;
            let entries = table.states([false; 3]).map(|state| table.entry(state).ok());
            let entries: HashSet<_> = entries.collect::<Option<_>>()?;
            Some((entries.len().min(5), Reverse(entries.iter().map(|it| it.abs()).max()?)))
        };
        let derived = || self.small_cases(0).into_iter().rev().max_by_key(merit);
        self.practice.input.clone().or_else(derived).unwrap_or_else(|| self.example.clone())
    }

    /// The steps that lead to its first table's rule.
    ///
    /// # Errors
    /// If it has no table, or the rule fails on the tiny input.
    pub fn exercise(&self) -> Result<Exercise, Refusal> {
        let (args, first) = (self.tiny_input(), self.table_to_find()?);
        let (recurrence, solution) = (&first.recurrence, self.solve(&args)?);
        let refusal = |error| self.signature.refusal(error);
        let mut table = self.signature.table(recurrence, &args, MOST_ENTRIES).map_err(refusal)?;
        let (layout, branches) = (Layout::of(&table), recurrence.branches());
        let mut entry = |state: State| {
            let working = table.working(Some(state), &|it| recurrence.call(it))?;
            Ok(Entry {
                name: recurrence.call(state),
                sources: working.calls().filter_map(|(call, _)| layout.place(call)).collect(),
                why: branches[working.branch].comment.clone(),
                value: working.result,
            })
        };
        let entries = layout.states.iter().map(|state| state.map(&mut entry).transpose());
        let entries = entries.collect::<Result<_, _>>().map_err(refusal)?;
        let slips = self.taught_mistakes().filter_map(|mistake| {
            let result = mistake.answer(&args).filter(|it| *it != solution.answer)?;
            Some((result.to_string(), mistake.does))
        });
        let hints = branches.iter().map(|branch| match (&*branch.comment, branch.condition) {
            ("", Some(it)) => format!("One case is `{}`.", recurrence.rule.code(it)),
            ("", None) => "Name the last choice, and ask what is left after each option.".into(),
            (comment, _) => comment.into(),
        });
        let sheet = &self.worksheet;
        let clauses = recurrence.axes.iter().map(|axis| &axis.clause).chain(&self.signature.lets);
        Ok(Exercise {
            input: self.show(&args),
            figures: drawing::input(self, &args),
            hint: self.practice.hint.clone().unwrap_or_else(|| HINT.into()),
            answer: solution.answer.to_string(),
            slips: slips.collect(),
            proof: [vec![solution.headline], solution.steps].concat(),
            meaning: first.meaning,
            directions: if sheet.table == 0 { sheet.directions.clone() } else { String::new() },
            tempting: match &self.practice.tempting[..] {
                [] => without_an_axis(recurrence, &mut table),
                declared => declared.into(),
            },
            rows: layout.rows,
            cols: layout.cols,
            entries,
            call: recurrence.head(),
            names: clauses.map(|clause| clause.code(&clause.root)).collect(),
            result: recurrence.answer.code(&recurrence.answer.root),
            hints: hints.collect(),
            rule: recurrence.cases().join("\n"),
        })
    }

    fn table_to_find(&self) -> Result<&'static Definition, Refusal> {
        let refusal = || Refusal(format!("{} is a search, and has no rule to find", self.title));
        self.tables.first().ok_or_else(refusal)
    }
}

/// The states that leave out one part, if two entries of the table show that part to matter.
fn without_an_axis(recurrence: &Recurrence, table: &mut Table) -> Vec<WrongState> {
    let entries = table.states([false; 3]).filter_map(|it| Some((it, table.entry(it).ok()?)));
    let (entries, axes) = (Vec::from_iter(entries), &recurrence.axes);
    let without = |dropped: usize| {
        let kept = || (0..axes.len()).filter(|&axis| axis != dropped);
        let mut pairs = entries.iter().rev().flat_map(|a| entries.iter().map(move |b| [b, a]));
        let pair = pairs.find(|[a, b]| a.1 != b.1 && kept().all(|axis| a.0[axis] == b.0[axis]))?;
        let (name, others) =
            (&axes[dropped].name, listed(kept().map(|it| &axes[it].name), " and "));
        let meaning = match &*others {
            "" => format!("A single number, which is the same for every {name}"),
            _ => format!("One entry for each {others}, with no regard to {name}"),
        };
        Some(WrongState {
            meaning,
            alike: format!("In the input above, these two subproblems differ only in {name}."),
            cases: pair.map(|&(at, it)| [recurrence.call(at), show(it, recurrence.rule.root.ty)]),
        })
    };
    (0..axes.len()).filter_map(without).collect()
}
