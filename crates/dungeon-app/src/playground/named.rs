//! The problem that a question is about: one that the program knows, or one that the page has opened.

use std::sync::{Mutex, PoisonError};

use dungeon_learn::Problem;
use dungeon_learn::content::{DECLARATION, Folder};
use serde::Deserialize;
use serde_json::{Value, json};

use super::upload::Upload;
use crate::error::{Error, Result};
use crate::seal::checksum;

/// A link has to hold it, and the browser's storage is small.
const LARGEST_DECLARATION: usize = 64 << 10;

/// A problem is never freed, so each declaration is loaded only once.
static LOADED: Mutex<Vec<&Problem>> = Mutex::new(Vec::new());

/// A problem, as a question names it.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Name")]
pub struct Named(pub &'static Problem);

#[derive(Deserialize)]
#[serde(untagged)]
enum Name {
    Slug(String),
    Own { toml: String },
}

impl TryFrom<Name> for Named {
    type Error = Error;

    fn try_from(name: Name) -> Result<Self> {
        match name {
            Name::Slug(slug) => Problem::find(&slug).ok_or_else(|| Error::new("no such problem")),
            Name::Own { toml } => load(toml),
        }
        .map(Self)
    }
}

/// A question about a problem and nothing else.
#[derive(Deserialize)]
pub struct About {
    pub problem: Named,
}

/// Its slug comes from its text, so work on one version of a problem is never taken for another's.
fn load(toml: String) -> Result<&'static Problem> {
    if toml.len() > LARGEST_DECLARATION {
        let help = "shorten it; large cases are made by the clauses in [cases]";
        return Err(Error::new("this problem is larger than 64 KiB").help(help));
    }
    let loaded = || LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&problem) = loaded().iter().find(|it| it.folder.file(DECLARATION) == Some(&toml)) {
        return Ok(problem);
    }
    let slug = format!("own-{:08x}", checksum(toml.as_bytes()));
    let folder = Folder::own(&slug, &format!("./{slug}"), vec![(DECLARATION.into(), toml)]);
    let problem = Box::leak(Box::new(Problem::load(folder)?));
    loaded().push(problem);
    Ok(problem)
}

/// Reads a `problem.toml`, and refuses one whose rule cannot answer all of the judge's cases.
pub fn open(file: Upload) -> Result<Value> {
    file.read(|bytes| {
        // A place in a rule is found by its text, in which TOML has only `\n`.
        let toml = dungeon_read::decode(bytes).replace("\r\n", "\n");
        let problem = load(toml.clone())?;
        problem.survey()?;
        Ok(json!({ "slug": problem.slug, "title": problem.title, "toml": toml }))
    })
}

/// The twin of `Problem` in `web/playground/catalogue.js`.
pub fn summary(About { problem: Named(problem) }: About) -> Result<Value> {
    Ok(json!({
        "slug": problem.slug,
        "folder": problem.folder.path.map(|_| problem.argument()),
        "number": problem.number,
        "title": problem.title,
        // It is a place on the path, which only ours have.
        "difficulty": problem.folder.path.is_none().then_some(problem.difficulty),
        "family": problem.family,
        "summary": problem.summary,
        "constraints": problem.constraints,
        "input": problem.show(&problem.example),
        "methods": problem.methods().len(),
        "hasQuiz": problem.has_quiz(),
    }))
}

/// A `problem.toml` for a teacher to change.
pub fn variant(About { problem: Named(problem) }: About) -> Result<String> {
    problem.variant().ok_or_else(|| Error::new("a search has no rule to change"))
}
