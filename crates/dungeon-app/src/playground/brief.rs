//! What the Code view says about a problem: its statement, and the parts of an interview.

use dungeon_learn::lesson::{Stage, stages};
use serde_json::{Value, json};

use super::markdown::{lesson_to_html, statement_to_html};
use super::named::{About, Named};
use crate::error::Result;

/// `Brief` in `web/playground/code.js` describes each field.
pub fn brief(About { problem: Named(problem) }: About) -> Result<Value> {
    let lesson = problem.lesson();
    let stages = stages().into_iter().map(|Stage { name, minutes, prompt, model }| {
        let model = problem.is_dungeon_game().then_some(model);
        json!({ "name": name, "minutes": minutes, "prompt": prompt, "model": model })
    });
    let follow_ups = lesson.follow_ups().into_iter().map(|(question, answer)| {
        json!({ "question": question, "answer": lesson_to_html(problem, answer) })
    });
    Ok(json!({
        "statement": statement_to_html(problem)?,
        "stages": stages.collect::<Value>(),
        "followUps": follow_ups.collect::<Value>(),
    }))
}
