//! Reads a table's choices back from its answer.

use std::collections::HashSet;

use dungeon_rule::{Part, Result, State, Table, Working};

use super::stage::{Sheet, Stage, formula};
use crate::frames::{Role, Tone};
use crate::tables::Definition;
use crate::words::listed;
use crate::{MAX_CELLS, Problem, Solution, Value};

const FRAMES: usize = 500;

/// An entry that the answer rests on.
struct Link {
    state: State,
    working: Working,
    /// `fewest[11] = 3 comes from fewest[6], with coin = 5.`
    words: String,
}

/// The entries that won, from the answer on. There are none if the rule only counts.
fn read_back(
    of: &Definition,
    table: &mut Table,
    spell: &dyn Fn(State) -> String,
) -> Result<Vec<Link>> {
    let has_choice = |working: &Working| working.reads.iter().any(|&(_, part)| part == Part::Won);
    let sources = |working: &Working| {
        let calls =
            Vec::from_iter(working.calls().filter(|&(_, part)| part != Part::Lost).map(|it| it.0));
        if has_choice(working) || calls.len() == 1 { calls } else { Vec::new() }
    };
    let (mut links, mut seen) = (Vec::new(), HashSet::new());
    let mut to_read = sources(&table.working(None, spell)?);
    while let Some(state) = to_read.pop() {
        if !seen.insert(state) {
            continue;
        }
        let working = table.working(Some(state), spell)?;
        let (from, mut words) =
            (sources(&working), format!("{} = {}", spell(state), working.result));
        if !from.is_empty() {
            words += &format!(" comes from {}", listed(from.iter().map(|&it| spell(it)), " and "));
        }
        let choices = working.choices.iter().map(|(name, value)| format!("{name} = {value}"));
        words += &match of.say(table, state, &working) {
            Some(sentence) => format!(". {sentence}"),
            None if working.choices.is_empty() => ".".into(),
            None => format!(", with {}.", listed(choices, " and ")),
        };
        to_read.extend(from.into_iter().rev());
        links.push(Link { state, working, words });
    }
    Ok(if links.iter().any(|link| has_choice(&link.working)) { links } else { Vec::new() })
}

impl Problem {
    pub(crate) fn solve_by_rule(&self, args: &[Value]) -> Result<Solution> {
        let recurrence = &self.tables[0].recurrence;
        let mut table = self.signature.table(recurrence, args, MAX_CELLS)?;
        let answer = self.signature.result(recurrence, table.answer()?)?;
        let links = read_back(&self.tables[0], &mut table, &|state| recurrence.entry(state))?;
        let states = Vec::from_iter(links.iter().map(|link| &link.state[..recurrence.axes.len()]));
        Ok(Solution {
            headline: format!("The answer is {answer}."),
            answer,
            witness: serde_json::json!({ "states": states }),
            steps: links.into_iter().map(|link| link.words).collect(),
            marks: Vec::new(),
        })
    }
}

impl Stage<'_> {
    /// The frame that takes the answer from the table, after a `summary` of the work.
    pub fn answer(&mut self, summary: &str, sheet: Option<&Sheet>) -> Result<()> {
        let working = self.working(None)?;
        self.mark(&working, |state| sheet?.at(state));
        self.recorder
            .key_frame("answer", format_args!("{summary} The result: {}.", formula(&working)));
        Ok(())
    }

    /// Reads the choices back if a whole `sheet` was kept, and shows a solver's own witness.
    pub fn explain(
        &mut self,
        sheet: Option<Sheet>,
        Solution { steps, marks, .. }: &Solution,
    ) -> Result<()> {
        let Some(sheet) = sheet else { return Ok(()) };
        let recurrence = self.table.recurrence;
        let spell = self.spelling();
        // Where the witness is the largest entry itself, how that came about adds nothing.
        let links = if marks.is_empty() || recurrence.running_total().is_none() {
            read_back(&self.problem.tables[0], &mut self.table, &spell)?
        } else {
            Vec::new()
        };
        self.chapter("Read the choices back", &[sheet.panel], FRAMES);
        self.recorder.meaning(Tone::Good, "leads to the answer");
        for Link { state, working, words } in links {
            self.recorder.tint(sheet.at(state), Tone::Good);
            self.mark(&working, |state| sheet.at(state));
            self.recorder.mark(sheet.at(state), Role::Here);
            self.recorder.frame("", words);
        }
        if self.problem.builtin.solve.is_some() {
            self.chapter("What the answer means", &[sheet.panel], FRAMES);
            self.recorder.meaning(Tone::Good, "part of the solution");
            self.recorder.meaning(Tone::Old, "an earlier step");
            for (at, step) in steps.iter().enumerate() {
                for pos in marks.get(..=at).into_iter().flatten().flatten() {
                    self.recorder.tint(self.inputs[0].at(pos.row, pos.col), Tone::Old);
                }
                for pos in marks.get(at).into_iter().flatten() {
                    self.recorder.tint(self.inputs[0].at(pos.row, pos.col), Tone::Good);
                    self.recorder.mark(self.inputs[0].at(pos.row, pos.col), Role::Here);
                }
                self.recorder.frame("", step);
            }
        }
        Ok(())
    }
}
