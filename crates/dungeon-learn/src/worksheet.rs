//! Inputs to work by hand, on which the well-known mistakes give wrong answers.
//!
//! Few random inputs are like that, so a `SheetFinder` starts from one and keeps each change that is no
//! worse.

use std::collections::HashSet;

use dungeon_rule::Recurrence;
use serde::Deserialize;

use crate::tables::{Definition, MOST_ENTRIES};
use crate::words::listed;
use crate::{Args, Kind, Mistake, Model, Problem, Random, Refusal, Size, Value};

/// How many changes one climb tries.
const STEPS: usize = 2000;
/// For one sheet, before there is taken to be none.
const CLIMBS: usize = 30;
/// The first of them want a different result from each mistake, which a small size may not allow.
const CHOOSY_CLIMBS: usize = 6;

/// What a problem's worksheets have in common.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Worksheet {
    /// The mistakes that every sheet defeats, in all their forms. Leave out those that only code
    /// makes, and those that show only where there is nothing to work out.
    pub defeats: Vec<String>,
    /// Which of the [`tables`](Problem::tables()) is filled in.
    pub table: usize,
    /// What there is to say of that table beyond its meaning.
    pub directions: String,
    /// They ask for the answer, for its witness, and for the result of the first of `defeats`.
    pub questions: Vec<String>,
    /// The range of each of the two numbers of the size, unless the teacher chooses them.
    pub(crate) usual: Option<[[usize; 2]; 2]>,
    /// The most that fits on a page.
    largest: Option<[usize; 2]>,
    /// What the two numbers mean.
    size_is: Option<String>,
}

impl Default for Worksheet {
    fn default() -> Self {
        Self {
            defeats: Vec::new(),
            table: 0,
            directions: String::new(),
            questions: vec!["What is the answer?".into(), "Which choices lead to it?".into()],
            usual: None,
            largest: None,
            size_is: None,
        }
    }
}

/// The sizes in a [`Worksheet`], with those that suit the parameters for any that it leaves out.
struct Sizes<'a> {
    usual: [[usize; 2]; 2],
    largest: [usize; 2],
    meaning: &'a str,
}

impl<'a> Sizes<'a> {
    fn of(Problem { params, worksheet, .. }: &'a Problem) -> Self {
        let in_turn = "the arguments' lengths or numbers, in turn";
        let (usual, largest, meaning) = if params.iter().any(|it| it.kind.has_rows()) {
            ([[4, 4], [4, 4]], [7, 7], "rows x columns")
        } else if params.iter().all(|it| it.kind == Kind::Int) {
            ([[5, 24], [3, 9]], [48, 48], in_turn)
        } else {
            ([[4, 6], [6, 10]], [16, 48], in_turn)
        };
        Self {
            usual: worksheet.usual.unwrap_or(usual),
            largest: worksheet.largest.unwrap_or(largest),
            meaning: worksheet.size_is.as_deref().unwrap_or(meaning),
        }
    }
}

impl Mistake {
    /// What its forms return for an input: each result once, that of the first form first.
    pub fn results(&self, args: &[Value]) -> Vec<Value> {
        let mut seen = HashSet::new();
        let results = self.models.iter().filter_map(|model| model(args));
        results.filter(|result| seen.insert(result.clone())).collect()
    }
}

impl Problem {
    /// The inputs of `count` different worksheets. A higher count only adds to them.
    ///
    /// # Errors
    /// If the size is too large for a page, or too small for so many.
    pub fn exercises(
        &self,
        seed: u64,
        count: usize,
        size: Option<Size>,
    ) -> Result<Vec<Args>, Refusal> {
        let mut finder = SheetFinder::new(self, seed, size)?;
        let mut sheets = Vec::new();
        while sheets.len() < count {
            let next = finder.next()?.ok_or_else(|| finder.shortage())?;
            finder.found.insert(next.clone());
            sheets.push(next);
        }
        Ok(sheets)
    }
}

impl Problem {
    /// What a key says of the sheet's recurrence, and of its cost on an input. `None` for a search.
    pub fn recurrence_and_cost(&self, args: &[Value]) -> Option<[String; 2]> {
        let recurrence = &self.tables.get(self.worksheet.table)?.recurrence;
        let Recurrence { axes, answer, .. } = recurrence;
        let (cases, answer) = (recurrence.cases().join("\n  "), answer.code(&answer.root));

        let mut table = self.signature.table(recurrence, args, MOST_ENTRIES).ok()?;
        let reads =
            table.states([false; 3]).map(|state| Some(table.calls(Some(state)).ok()?.len()));
        let reads = reads.collect::<Option<Vec<_>>>()?;
        let loops = listed(axes.iter().map(|axis| axis.clause.code(&axis.clause.root)), " and ");
        let (entries, most) = (reads.len(), reads.iter().max()?);
        Some([
            format!("{} = {cases}\nThe answer is {answer}.", recurrence.head()),
            format!(
                "An entry for each {loops}: {entries} here, and each reads up to {most} of the others."
            ),
        ])
    }
}

struct SheetFinder<'a> {
    problem: &'a Problem,
    size: Option<Size>,
    sizes: Sizes<'a>,
    random: Random,
    /// Those of the mistakes that have to fail: the usual form of each, and then the others.
    forms: Vec<&'static Model>,
    found: HashSet<Args>,
}

impl<'a> SheetFinder<'a> {
    fn new(problem: &'a Problem, seed: u64, size: Option<Size>) -> Result<Self, Refusal> {
        let sizes = Sizes::of(problem);
        let Sizes { largest: [most_rows, most_cols], meaning: size_is, .. } = sizes;
        if let Some(Size { rows, cols }) =
            size.filter(|it| it.rows > most_rows || it.cols > most_cols)
        {
            // One number stands for both, and is all that a problem with one list needs.
            let typed = |a: usize, b| if a == b { a.to_string() } else { format!("{a}x{b}") };
            return Err(Refusal(format!(
                "a size of {} does not fit on a page; the size is {size_is}, and at most {}",
                typed(rows, cols),
                typed(most_rows, most_cols)
            )));
        }
        let mistakes = problem.worksheet.defeats.iter().filter_map(|name| problem.mistake(name));
        let usual = mistakes.clone().flat_map(|it| it.models.iter().take(1));
        let forms = usual.chain(mistakes.flat_map(|it| it.models.iter().skip(1))).collect();
        Ok(Self { problem, size, sizes, random: Random::new(seed), forms, found: HashSet::new() })
    }

    fn next(&mut self) -> Result<Option<Args>, Refusal> {
        (0..CLIMBS).find_map(|done| self.climb(done < CHOOSY_CLIMBS).transpose()).transpose()
    }

    fn climb(&mut self, is_choosy: bool) -> Result<Option<Args>, Refusal> {
        let (mut best, mut fewest) = (self.draw()?, usize::MAX);
        for _ in 0..STEPS {
            let args = self.changed(&best)?;
            match self.forms_left(&args, is_choosy)? {
                0 => return Ok(Some(args)),
                left if left <= fewest => (best, fewest) = (args, left),
                _ => {}
            }
        }
        Ok(None)
    }

    fn draw(&mut self) -> Result<Args, Refusal> {
        let [rows, cols] =
            self.sizes.usual.map(|[low, high]| self.random.size(low..=high.max(low)));
        self.problem.generate(&mut self.random, self.size.or(Some(Size { rows, cols })))
    }

    /// A grid with a few new cells. Any other input is simple enough to be drawn anew.
    fn changed(&mut self, old: &[Value]) -> Result<Args, Refusal> {
        let mut args = self.draw()?;
        if let Value::Grid(rows) = &mut args[0] {
            for (cell, old) in rows.iter_mut().flatten().zip(old[0].rows().iter().flatten()) {
                if self.random.chance(85) {
                    *cell = *old;
                }
            }
        }
        Ok(args)
    }

    /// Tries the mistakes' forms in turn, and counts those left when one does not fail.
    fn forms_left(&self, args: &Args, is_choosy: bool) -> Result<usize, Refusal> {
        if !self.problem.allows(args) || self.found.contains(args) || !self.fits_a_page(args) {
            return Ok(usize::MAX);
        }
        let answer = self.problem.answer(args)?;
        // Such an answer is too easy to guess, though some problems have no other.
        if matches!(answer, Value::Int(..=1)) && (is_choosy || !self.forms.is_empty()) {
            return Ok(usize::MAX);
        }
        let mut seen = HashSet::new();
        let fails = |&(at, form): &(usize, &&Model)| {
            let may_repeat = !is_choosy || at >= self.problem.worksheet.defeats.len();
            form(args).is_some_and(|got| got != answer && (may_repeat || seen.insert(got)))
        };
        let left = self.forms.len() - self.forms.iter().enumerate().take_while(fails).count();
        // A rule may fail in an entry that the answer does not need.
        let lacks_table =
            || !self.problem.tables.is_empty() && self.problem.tables(args).is_empty();
        Ok(if left == 0 && lacks_table() { usize::MAX } else { left })
    }

    /// Whether there is room for the table. A search has none, and needs none.
    fn fits_a_page(&self, args: &Args) -> bool {
        let Problem { tables, signature, worksheet, .. } = self.problem;
        let Some(Definition { recurrence, .. }) = tables.get(worksheet.table) else { return true };
        let shape = signature.table(recurrence, args, MOST_ENTRIES).map(|table| table.shape);
        shape.is_ok_and(|shape| {
            matches!(
                shape[..recurrence.axes.len()],
                [1..=60] | [1..=14, 1..=16] | [1..=12, 1..=7, 1..=7]
            )
        })
    }

    fn shortage(&self) -> Refusal {
        let (defeats, size_is) = (&self.problem.worksheet.defeats, self.sizes.meaning);
        let size = self.size.map_or(String::new(), |it| format!(" of {}x{}", it.rows, it.cols));
        Refusal(match self.found.len() {
            0 if defeats.is_empty() => format!(
                "found no input{size} that keeps to the constraints and whose table fits on a \
                 page; choose another --size ({size_is})"
            ),
            0 => format!(
                "found no input{size} that keeps to the constraints and defeats {}; \
                 choose a larger size ({size_is}), or none",
                defeats.join(", ")
            ),
            found => format!(
                "the different sheets{size} ran out after {found}; \
                 ask for no more than that and print copies, or choose another size"
            ),
        })
    }
}
