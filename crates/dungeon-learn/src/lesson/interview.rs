//! The plan of an interview, which a lesson shows and the playground rehearses.

use serde::Deserialize;

/// One part of an interview.
#[derive(Clone, Debug, Deserialize)]
pub struct Stage {
    /// One word, such as `Clarify`.
    pub name: String,
    /// How long it should take.
    pub minutes: u32,
    /// What to do, in any problem.
    pub prompt: String,
    /// What a good candidate says about the Dungeon Game.
    pub model: String,
}

/// The stages, in order.
pub fn stages() -> Vec<Stage> {
    #[derive(Deserialize)]
    struct Plan {
        stage: Vec<Stage>,
    }
    let plan = toml::from_str::<Plan>(include_str!("../../content/dungeon-game/interview.toml"));
    plan.expect("interview.toml is well formed").stage
}

/// Replaces `{{interview}}` with the stages as a table.
pub(super) fn with_plan(markdown: &str) -> String {
    let Some((before, after)) = markdown.split_once("{{interview}}") else {
        return markdown.to_owned();
    };
    let mut table = String::from("| Minutes | Stage | In any problem | In this one |\n|-:|-|-|-|");
    for Stage { name, minutes, prompt, model } in stages() {
        table += &format!("\n| {minutes} | {name} | {prompt} | {model} |");
    }
    format!("{before}{table}{after}")
}
