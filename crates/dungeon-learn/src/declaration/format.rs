//! `problem.toml` as it is written. `docs/adding-a-problem.md` says what each key means.

use serde::Deserialize;
use toml::Spanned;

use crate::{Difficulty, Family, Kind, Nature, Walkthrough, Worksheet};

/// An expression, with its place in the file.
pub type Code = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub format: Spanned<u32>,
    pub title: Spanned<String>,
    pub function: Spanned<String>,
    pub returns: Spanned<Kind>,
    pub number: Option<u32>,
    pub order: Option<u32>,
    #[serde(default)]
    pub difficulty: Difficulty,
    pub family: Option<Family>,
    #[serde(default)]
    pub summary: String,
    pub statement: Option<String>,
    pub impossible: Option<i64>,
    #[serde(default, rename = "let")]
    pub lets: Vec<Code>,
    pub param: Vec<Spanned<Param>>,
    #[serde(default)]
    pub require: Vec<Require>,
    #[serde(default)]
    pub table: Vec<Table>,
    pub example: Spanned<Vec<Example>>,
    pub generate: Option<Generate>,
    #[serde(default)]
    pub cases: Cases,
    #[serde(default)]
    pub mistake: Vec<Mistake>,
    pub ceiling: Option<Ceiling>,
    pub worksheet: Option<Spanned<Worksheet>>,
    #[serde(default)]
    pub practice: Practice,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Param {
    pub name: Spanned<String>,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub values: Option<[i32; 2]>,
    #[serde(alias = "length")]
    pub rows: Option<Spanned<Extent>>,
    pub cols: Option<Spanned<Extent>>,
    pub letters: Option<Spanned<String>>,
    pub wall: Option<i64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "write [low, high], or an expression in quotes")]
pub enum Extent {
    Between([usize; 2]),
    Exactly(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Require {
    pub that: Code,
    pub words: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub name: String,
    pub meaning: String,
    pub state: Vec<Code>,
    pub rule: Code,
    pub answer: Code,
    #[serde(default)]
    pub variant: bool,
    pub entries: Option<(i64, Code)>,
    #[serde(default)]
    pub intro: String,
    #[serde(default)]
    pub says: Vec<Code>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub input: Spanned<String>,
    pub answer: Spanned<serde_json::Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generate {
    pub size: Code,
    pub input: Code,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cases {
    pub derived: Option<bool>,
    pub tiny: Vec<Code>,
    pub small: Option<Code>,
    pub draws: Option<Spanned<usize>>,
    pub large: Vec<Code>,
    pub measured: Option<Code>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    pub name: Spanned<String>,
    pub does: String,
    pub fix: String,
    pub hint: Option<String>,
    #[serde(default)]
    pub nature: Nature,
    pub taught: Option<bool>,
    pub walkthrough: Option<Walkthrough>,
    pub input: Option<Spanned<String>>,
    pub state: Option<Vec<Code>>,
    pub rule: Option<Code>,
    pub answer: Option<Code>,
    #[serde(default)]
    pub also: Vec<Form>,
}

/// A further way to make a mistake. What it leaves out is as in the mistake itself.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub state: Option<Vec<Code>>,
    pub rule: Option<Code>,
    pub answer: Option<Code>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ceiling {
    pub name: String,
    pub quantity: String,
    pub fix: String,
    pub hint: String,
    pub most: i64,
    pub input: Code,
    pub lowered: Code,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Practice {
    pub input: Option<Spanned<String>>,
    pub hint: Option<String>,
    pub tempting: Vec<Tempting>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tempting {
    pub meaning: String,
    pub alike: String,
    pub inputs: [Spanned<String>; 2],
    pub entry: Option<Code>,
}
