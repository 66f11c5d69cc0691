//! Loads `[practice]`, and checks that each tempting state is really refuted.

use dungeon_rule::{Recurrence, Result, show};

use super::{Loader, arguments, fault, format};
use crate::practice::{Practice, WrongState};
use crate::{MAX_CELLS, Problem};

impl Loader {
    pub(super) fn practice(self, problem: &Problem, file: &format::File) -> Result<Practice> {
        let (format::Practice { input, hint, tempting }, Some(table)) =
            (&file.practice, file.table.first())
        else {
            return Ok(Practice::default());
        };
        let tempting = tempting.iter().map(|it| self.wrong_state(problem, table, it));
        Ok(Practice {
            input: input.as_ref().map(|it| arguments(problem, it)).transpose()?,
            hint: hint.clone(),
            tempting: tempting.collect::<Result<_>>()?,
        })
    }

    fn wrong_state(
        self,
        problem: &Problem,
        format::Table { name, state, rule, .. }: &format::Table,
        format::Tempting { meaning, alike, inputs, entry }: &format::Tempting,
    ) -> Result<WrongState> {
        let signature = problem.signature;
        let case = |input| {
            let args = arguments(problem, input)?;
            let result = match entry {
                None => signature.answer(&problem.tables[0].recurrence, &args)?.to_string(),
                Some(entry) => {
                    let state = Vec::from_iter(state.iter().map(|part| self.source(part)));
                    let (rule, entry) = (self.source(rule), self.source(entry));
                    let of = Recurrence::new(&signature.scope, name, &state, rule, entry)?;
                    show(signature.table(&of, &args, MAX_CELLS)?.answer()?, of.answer.root.ty)
                }
            };
            Ok([problem.show(&args), result])
        };
        let cases = [case(&inputs[0])?, case(&inputs[1])?];
        if cases[0][1] == cases[1][1] {
            let cause = format!("both inputs give {}; choose two that differ", cases[0][1]);
            return fault(inputs[1].span(), cause);
        }
        Ok(WrongState { meaning: meaning.clone(), alike: alike.clone(), cases })
    }
}
