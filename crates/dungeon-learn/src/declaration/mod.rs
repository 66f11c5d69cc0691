//! Loads a problem from its `problem.toml`. That runs no code but the rule evaluator.

mod format;
mod limits;
mod names;
mod practice;
mod recipe;
mod signature;
mod unknown;
mod variant;
mod vet;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dungeon_read::{Options, Place, ReadError};
use dungeon_rule::{Error, Recurrence, Result, Source, Type};
use toml::Spanned;

pub(crate) use limits::Numbers;
pub use limits::Param;
pub(crate) use recipe::Recipe;
pub(crate) use signature::Signature;

use self::format::{Code, File, Form};
use crate::builtin;
use crate::cases::Cases;
use crate::content::{DECLARATION, Folder};
use crate::tables::Definition;
use crate::{Args, Ceiling, Kind, Mistake, Model, Problem};

const FORMAT: u32 = 1;
const DRAWS: usize = 1500;
/// The most steps that loading spends on the search for one counterexample.
const SEARCH_STEPS: u64 = 20_000_000;
const HINT: &str = "Work the failing case out by hand, and compare each step with your code.";

impl Problem {
    /// Reads the declaration in a folder, whoever wrote it. What it holds is kept until the
    /// program ends.
    ///
    /// # Errors
    /// The first fault in it, with its place.
    pub fn load(folder: Folder) -> Result<Self, ReadError> {
        let loader = Loader::of(folder);
        vet::declaration(loader).and_then(|()| loader.problem()).map_err(|it| loader.locate(it))
    }

    /// The same for one of ours, which the tests have vetted already.
    pub(crate) fn declared_in(folder: Folder) -> Result<Self, ReadError> {
        let loader = Loader::of(folder);
        loader.problem().map_err(|error| loader.locate(error))
    }
}

#[derive(Clone, Copy, Debug)]
struct Loader {
    folder: Folder,
    text: &'static str,
}

impl Loader {
    fn of(folder: Folder) -> Self {
        Self { folder, text: folder.file(DECLARATION).unwrap_or_default() }
    }

    fn locate(self, Error { message, span }: Error) -> ReadError {
        ReadError::new(message).at(Place::in_text(self.text.as_bytes(), span))
    }

    fn file(self) -> Result<File> {
        toml::from_str(self.text).map_err(in_toml)
    }

    fn problem(self) -> Result<Problem> {
        let (file, builtin) = (self.file()?, builtin::find(self.folder.slug));
        if *file.format.as_ref() != FORMAT {
            return fault(
                file.format.span(),
                "this release reads `format = 1`; install a newer one",
            );
        } else if !matches!(file.returns.as_ref(), Kind::Int | Kind::Bool) {
            return fault(file.returns.span(), "a problem returns \"int\" or \"bool\"");
        } else if file.param.is_empty() || (file.table.is_empty() && builtin.solve.is_none()) {
            return fault(0..0, "a problem needs a [[param]] and a [[table]]");
        }
        let signature: &Signature = Box::leak(Box::new(self.signature(&file)?));
        let tables = file.table.iter().map(|table| self.table(signature, table));
        let recipe = |code: &Code| Recipe::new(signature, &[], self.source(code));
        let sized = |code: &Code| Recipe::new(signature, &["rows", "cols"], self.source(code));
        let recipes = |codes: &[Code]| codes.iter().map(recipe).collect::<Result<_>>();
        let mut problem = Problem {
            slug: self.folder.slug,
            folder: self.folder,
            number: file.number,
            order: file.order,
            title: file.title.as_ref().clone().leak(),
            difficulty: file.difficulty,
            family: file.family,
            summary: file.summary.clone().leak(),
            own_statement: file.statement.clone().map(|it| it.leak().trim()),
            function: self.name(&file.function)?,
            params: &signature.params,
            returns: *file.returns.as_ref(),
            constraints: signature.constraints().leak(),
            example: Vec::new(),
            examples: Vec::new(),
            tables: tables.collect::<Result<Vec<_>>>()?.leak(),
            cases: Cases {
                is_derived: file.cases.derived.unwrap_or(true),
                tiny: recipes(&file.cases.tiny)?,
                small: file.cases.small.as_ref().map(recipe).transpose()?,
                small_fault: Default::default(),
                draws: file.cases.draws.as_ref().map_or(DRAWS, |it| *it.as_ref()),
                large: recipes(&file.cases.large)?,
                measured: file.cases.measured.as_ref().map(sized).transpose()?,
                generate: file
                    .generate
                    .as_ref()
                    .map(|it| self.generator(signature, it))
                    .transpose()?,
            },
            practice: Default::default(),
            mistakes: &[],
            ceiling: file.ceiling.as_ref().map(|it| self.ceiling(signature, it)).transpose()?,
            worksheet: file.worksheet.clone().map(Spanned::into_inner).unwrap_or_default(),
            plan: Default::default(),
            failing_input: Default::default(),
            signature,
            builtin,
        };
        let examples = file.example.as_ref().iter().map(|it| example(&problem, it));
        problem.examples = examples.collect::<Result<_>>()?;
        problem.example = match problem.examples.first() {
            Some(first) => first.clone(),
            None => return fault(file.example.span(), "a problem needs an [[example]]"),
        };
        problem.practice = self.practice(&problem, &file)?;
        let mistakes =
            file.mistake.into_iter().map(|it| self.mistake(&problem, file.table.first(), it));
        problem.mistakes = mistakes.collect::<Result<Vec<_>>>()?.leak();
        Ok(problem)
    }

    fn table(self, signature: &Signature, table: &format::Table) -> Result<Definition> {
        let format::Table { name, state, rule, answer, entries, .. } = table;
        let entries = entries
            .as_ref()
            .map(|(low, high)| signature.scope.number(self.source(high)).map(|high| (*low, high)));
        let recurrence = self.recurrence(signature, name, state, rule, answer)?;
        let says = table.says.iter().map(|it| recurrence.sentence(self.source(it)));
        Ok(Definition {
            says: says.collect::<Result<_>>()?,
            intro: table.intro.clone(),
            meaning: table.meaning.clone().leak(),
            recurrence,
            is_variant: table.variant,
            entries: entries.transpose()?,
        })
    }

    fn recurrence(
        self,
        signature: &Signature,
        name: &str,
        state: &[Code],
        rule: &Code,
        answer: &Code,
    ) -> Result<Recurrence> {
        let state = Vec::from_iter(state.iter().map(|part| self.source(part)));
        let (rule, answer) = (self.source(rule), self.source(answer));
        let recurrence = Recurrence::new(&signature.scope, name, &state, rule, answer)?;
        let root = &recurrence.answer.root;
        if signature.returns == Kind::Bool && root.ty != Type::BOOL {
            return fault(root.span.clone(), "this is a number, but the problem returns \"bool\"");
        }
        Ok(recurrence)
    }

    fn mistake(
        self,
        problem: &Problem,
        table: Option<&format::Table>,
        mistake: format::Mistake,
    ) -> Result<Mistake> {
        let format::Mistake { name, state, rule, answer, also, .. } = mistake;
        let (signature, mut models) = (problem.signature, (problem.builtin.models)(name.as_ref()));
        let mut input = mistake.input.as_ref().map(|it| arguments(problem, it)).transpose()?;
        if let Some(table) = table.filter(|_| rule.is_some() || answer.is_some()) {
            for form in [&Form::default()].into_iter().chain(&also) {
                let wrong = self.recurrence(
                    signature,
                    &table.name,
                    form.state.as_ref().or(state.as_ref()).unwrap_or(&table.state),
                    form.rule.as_ref().or(rule.as_ref()).unwrap_or(&table.rule),
                    form.answer.as_ref().or(answer.as_ref()).unwrap_or(&table.answer),
                )?;
                // Elsewhere a fault only means that the model cannot tell, so it would go unseen.
                signature.answer(&wrong, &problem.example)?;
                if models.is_empty() && input.is_none() {
                    input = counterexample(problem, &wrong)?;
                }
                models.push(model(signature, wrong));
            }
        }
        if models.is_empty() {
            return fault(name.span(), "this mistake needs a `rule` or an `answer`");
        }
        Ok(Mistake {
            name: name.into_inner().leak(),
            nature: mistake.nature,
            does: mistake.does.leak(),
            fix: mistake.fix.leak(),
            hint: mistake.hint.map_or(HINT, |hint| hint.leak()),
            is_taught: mistake.taught.unwrap_or(true),
            walkthrough: mistake.walkthrough,
            counterexample: input.unwrap_or_else(|| problem.example.clone()),
            models,
        })
    }

    fn ceiling(self, signature: &'static Signature, ceiling: &format::Ceiling) -> Result<Ceiling> {
        Ok(Ceiling {
            name: ceiling.name.clone().leak(),
            quantity: ceiling.quantity.clone().leak(),
            fix: ceiling.fix.clone().leak(),
            hint: ceiling.hint.clone().leak(),
            most: ceiling.most,
            input: Recipe::new(signature, &["answer"], self.source(&ceiling.input))?,
            lowered: Recipe::changing(signature, &["bound"], self.source(&ceiling.lowered))?,
        })
    }

    /// The recipes for an input of the usual size, and for one of a given size.
    fn generator(
        self,
        signature: &'static Signature,
        it: &format::Generate,
    ) -> Result<[Recipe; 2]> {
        let (size, input) = (self.source(&it.size), self.source(&it.input));
        Ok([
            Recipe::in_parts(signature, &[size, input])?,
            Recipe::new(signature, &["rows", "cols"], input)?,
        ])
    }

    /// Drivers and listings are written with it, so it must be a plain name.
    fn name(self, name: &Spanned<String>) -> Result<&'static str> {
        if dungeon_rule::Scope::default().allows(name.as_ref()) {
            return Ok(name.as_ref().clone().leak());
        }
        fault(name.span(), "choose a name of letters, digits and `_` that Python has no use for")
    }

    fn source(self, code: &Code) -> Source<'_> {
        self.source_at(code.as_ref(), code.span())
    }

    /// A string that has escapes is not in the file as it stands, so its places are a little off.
    fn source_at(self, text: &str, span: Range<usize>) -> Source<'_> {
        Source { text, start: span.start + self.text[span].find(text).unwrap_or(0) }
    }
}

fn example(problem: &Problem, example: &format::Example) -> Result<Args> {
    let args = arguments(problem, &example.input)?;
    let answer = match problem.tables.first() {
        Some(table) => problem.signature.answer(&table.recurrence, &args)?,
        None => problem.answer(&args).or_else(|why| fault(example.input.span(), why))?,
    };
    if serde_json::json!(answer) != *example.answer.as_ref() {
        let is_quoted = example.answer.as_ref().is_string();
        let way_out = if is_quoted { "write it without quotes" } else { "mend one or the other" };
        let message = format!("the rule gives {answer} for this example; {way_out}");
        return fault(example.answer.span(), message);
    }
    Ok(args)
}

fn arguments(problem: &Problem, input: &Spanned<String>) -> Result<Args> {
    let args = problem.read(input.as_ref().as_bytes(), &Options::default());
    let args = args.or_else(|error| fault(input.span(), error.message))?;
    if problem.signature.params_allow(&args) {
        return Ok(args);
    }
    fault(input.span(), format!("this input is outside the limits: {}", problem.constraints))
}

/// A mistake's model. Once its rule has run away it is not asked again, since each try takes seconds.
fn model(signature: &'static Signature, wrong: Recurrence) -> Model {
    let has_run_away = AtomicBool::new(false);
    Box::new(move |args| {
        let answer = (!has_run_away.load(Relaxed)).then(|| signature.answer(&wrong, args))?;
        answer.map_err(|error| has_run_away.fetch_or(error.is_runaway(), Relaxed)).ok()
    })
}

/// The smallest case that a rule gets wrong, if one is found soon.
fn counterexample(problem: &Problem, wrong: &Recurrence) -> Result<Option<Args>> {
    let (signature, right, mut steps) = (problem.signature, &problem.tables[0].recurrence, 0);
    for args in problem.small_cases(0) {
        // The survey tells of a fault in the right rule.
        let Ok(answer) = signature.counted_answer(right, &args, &mut steps) else { break };
        match signature.counted_answer(wrong, &args, &mut steps) {
            Ok(got) if got != answer => return Ok(Some(args)),
            Err(error) if error.is_runaway() => return Err(error),
            _ if steps > SEARCH_STEPS => break,
            _ => {}
        }
    }
    Ok(None)
}

fn in_toml(error: toml::de::Error) -> Error {
    let ways_out = [
        ("escaped value", "write a backslash as two"),
        ("map, expected a sequence", "put this heading in double brackets"),
        ("unknown field `let`", "move it above the first [[param]]"),
        ("unknown field `impossible`", "move it above the first [[param]]"),
        ("must be quoted", "put text in quotes, and write a number out in digits"),
    ];
    let (cause, span) = (error.message(), error.span().unwrap_or_default());
    let way_out = ways_out.iter().find(|(words, _)| cause.contains(words));
    Error { message: way_out.map_or(cause.into(), |(_, it)| format!("{cause}; {it}")), span }
}

fn fault<T>(span: Range<usize>, message: impl ToString) -> Result<T> {
    Err(Error { message: message.to_string(), span })
}
