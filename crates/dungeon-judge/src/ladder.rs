//! The rungs from a recursion to one row, and which of them a solution is on.

use std::collections::{BTreeSet, HashSet};

use dungeon_learn::{Args, Group};
use serde::Serialize;

use crate::cost::Signs;
use crate::judge::Judge;
use crate::recursion::{Call, Tree, lists_of_choices};
use crate::{Conclusion, Cost, Error};

/// The method that a solution is seen to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// It calls itself, and works each call out anew.
    Recursion,
    /// It calls itself, and looks up what it has worked out before.
    Memo,
    /// Its loops fill a whole table.
    Table,
    /// Its loops keep only the last rows or entries of a table.
    Row,
}

/// How far a solution has come. What was not seen is left out.
#[derive(Clone, Debug, Default)]
pub struct Ladder {
    /// Whether it is not accepted, but passes every tiny and small case.
    pub is_right_on_small: bool,
    /// The rung that it is on.
    pub stage: Option<Stage>,
    /// What it costs, if it is accepted.
    pub cost: Option<Cost>,
}

impl Judge<'_> {
    /// `left` are the cases that it has not passed, of those for `seed`.
    pub fn ladder(
        &self,
        conclusion: &Conclusion,
        left: &[Args],
        seed: u64,
    ) -> Result<Ladder, Error> {
        Ok(match conclusion {
            Conclusion::NotBuilt(_) => Ladder::default(),
            Conclusion::Accepted => {
                let (stage, cost) = self.measure()?;
                Ladder { is_right_on_small: false, stage, cost }
            }
            Conclusion::Failed(_) => {
                let large: HashSet<_> =
                    self.problem.group(Group::Large, seed).into_iter().collect();
                let is_right_on_small = left.iter().all(|case| large.contains(case));
                Ladder { is_right_on_small, stage: self.stage()?, cost: None }
            }
        })
    }

    /// The method that shows in a few recorded runs, right or wrong.
    pub fn stage(&self) -> Result<Option<Stage>, Error> {
        let study = self.study()?;
        let trees = Tree::all(&study.recording);
        let calls = || trees.iter().flat_map(|tree| &tree.calls);
        // Any list may now and then get a number that is also the result.
        let writers = calls().filter(|it| it.result.is_some() && it.writes().next().is_some());
        let keeps = 4 * calls().filter(|it| it.keeps_its_result()).count() > writers.count();
        // A cache leaves no mark in a run that asks for nothing twice.
        let is_cached = regex!(r"@(functools\.)?(lru_)?cache\b").is_match(self.source.code());
        let recurses = calls().next().is_some();
        Ok(if keeps || (is_cached && recurses) || trees.iter().any(Tree::has_memo) {
            Some(Stage::Memo)
        } else if recurses {
            // It may store under other keys, or have crashed before it could store anything.
            let has_crashed = trees.iter().all(|tree| tree.result.is_none());
            let written =
                BTreeSet::from_iter(calls().flat_map(Call::writes).map(|it| it.cell.name));
            let written = &written - &lists_of_choices(self.source);
            let may_have_memo = calls()
                .flat_map(Call::looks)
                .any(|it| has_crashed || written.contains(it.cell.name));
            (!may_have_memo).then_some(Stage::Recursion)
        } else if Signs::of(self.source, self.entry).searches {
            None
        } else {
            study.is_rolling(self.problem).map(|it| if it { Stage::Row } else { Stage::Table })
        })
    }
}
