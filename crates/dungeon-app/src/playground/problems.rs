//! The related problems and the lessons.

use dungeon_learn::frames::DryRun;
use dungeon_learn::lesson::Lesson;
use dungeon_learn::{Language, Random, Size};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::advice::Message;
use super::dungeon::MAX_SIDE;
use super::markdown::{lesson_to_html, statement_to_html};
use super::named::{About, Named};
use super::upload::{Reading, Upload};
use crate::error::{Error, Result};
use crate::solve::Related;
use crate::{explain, read};

#[derive(Deserialize)]
pub struct Solve {
    problem: Named,
    file: Upload,
    #[serde(default)]
    reading: Reading,
}

/// The twin of `Solution` in `web/playground/problems.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    input: String,
    answer: String,
    headline: String,
    steps: Vec<String>,
    notes: Vec<String>,
    names_field: bool,
    runs: Vec<DryRun>,
    no_run: Option<String>,
}

pub fn solve(Solve { problem: Named(problem), file, reading }: Solve) -> Result<Solution> {
    let options = reading.options()?;
    let (args, notes) = file.read(|bytes| read::calls(bytes, problem, &options))?.first();
    let related = Related::solve(problem, &args)?;
    let notes: Vec<_> = notes.into_iter().map(Message::from).collect();
    let names_field = notes.iter().any(|note| note.names_field);
    let notes = notes.iter().map(|note| format!("Note: {}", note.text));
    let (notes, solution) = (notes.chain(related.broken_constraints()).collect(), related.solution);
    // An input may be too large to watch and still have its answer.
    let tabs =
        explain::Question { every_method: true, ..Default::default() }.related(problem, &args);
    Ok(Solution {
        input: problem.show(&args),
        answer: solution.answer.to_string(),
        headline: solution.headline,
        steps: solution.steps,
        notes,
        names_field,
        no_run: tabs.as_ref().err().map(ToString::to_string),
        runs: tabs.map(|tabs| tabs.runs).unwrap_or_default(),
    })
}

#[derive(Deserialize)]
pub struct Generate {
    problem: Named,
    size: Option<usize>,
    seed: u64,
}

pub fn generate(Generate { problem: Named(problem), size, seed }: Generate) -> Result<String> {
    if let Some(size) = size.filter(|&size| size > MAX_SIDE) {
        return Err(Error::new(format_args!("a size of {size} is too large for the playground"))
            .help(format_args!("set “Size” to {MAX_SIDE} or less")));
    }
    let size = size.map(|side| Size { rows: side, cols: side });
    let args = problem.generate(&mut Random::new(seed), size)?;
    Ok(problem.show(&args))
}

#[derive(Deserialize)]
pub struct Play {
    problem: Named,
    input: String,
    mistake: Option<String>,
}

/// The dry runs that a lesson links to.
pub fn play(Play { problem: Named(problem), input, mistake }: Play) -> Result<Vec<DryRun>> {
    let args = problem.read(input.as_bytes(), &Default::default())?;
    let question = explain::Question { every_method: true, ..Default::default() };
    match problem.walkthroughs().find(|(it, _)| Some(it.name) == mistake.as_deref()) {
        Some((mistake, _)) => Ok(vec![mistake.dry_run(&args)?]),
        None => Ok(question.related(problem, &args)?.runs),
    }
}

pub fn lesson(About { problem: Named(problem) }: About) -> Result<Value> {
    let (lesson, to_html) = (problem.lesson(), |markdown: &str| lesson_to_html(problem, markdown));
    let topics = lesson.topics.iter().map(
        |topic| json!({ "name": topic.name, "title": topic.title, "body": to_html(&topic.body) }),
    );
    Ok(json!({
        "statement": statement_to_html(problem)?,
        "intro": to_html(lesson.intro),
        "topics": topics.collect::<Value>(),
    }))
}

/// The lesson that comes first, as one piece of HTML.
pub fn basics(_: IgnoredAny) -> Result<String> {
    let (lesson, problem) = Lesson::basics();
    Ok(lesson_to_html(problem, &lesson.markdown()))
}

#[derive(Deserialize)]
pub struct Start {
    problem: Named,
    language: Language,
}

pub fn starter(Start { problem: Named(problem), language }: Start) -> Result<String> {
    Ok(dungeon_judge::empty_solution(problem, language, false).trim_start().into())
}
