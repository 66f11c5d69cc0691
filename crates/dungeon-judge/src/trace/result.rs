//! What tracing finds.

use dungeon_learn::Language;
use dungeon_learn::frames::{DryRun, Mark, Panel};

use crate::Sentence;

/// What a solution did on one input.
#[derive(Clone, Debug)]
pub struct Trace {
    /// Every step, for the players.
    pub run: DryRun,
    /// The solution's tables as it left them; with a comparison, its one table and the right one.
    pub tables: Vec<Panel>,
    /// In those tables, the first wrong entry and those that went into it.
    pub marks: Vec<Mark>,
    /// How the tables differ, if they could be compared.
    pub comparison: Option<Comparison>,
    /// What the solution did just before it crashed or its stack overflowed.
    pub last_steps: Option<Sentence>,
    /// Whether the recording ran out of room before the solution ended.
    pub is_cut: bool,
}

/// Where a solution's run first differs from a right one.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// What an entry of the right table is, to open a sentence.
    pub meaning: String,
    /// Which line gave what, from which cells, and what is right.
    pub difference: Vec<Sentence>,
    /// That line, or the one that worked out the value which it only stores.
    pub line: usize,
    /// Whether an entry is wrong, and not just the result.
    pub is_table_wrong: bool,
    /// Whether the fault can lie nowhere else.
    pub is_blamed: bool,
}

impl Trace {
    /// Whether solutions in a language can be traced.
    pub fn knows(language: Language) -> bool {
        use Language::{Cpp, Java, JavaScript, Python, TypeScript};
        matches!(language, Python | Java | Cpp | JavaScript | TypeScript)
    }

    /// The line at fault, if the evidence is strong.
    pub fn blamed_line(&self) -> Option<usize> {
        self.comparison.as_ref().filter(|it| it.is_blamed).map(|it| it.line)
    }
}
