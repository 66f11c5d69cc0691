//! Errors and notes as the page words them: their advice names its controls, and no commands.
//!
//! The fields are labelled in `web/playground/options.js`.

use dungeon_read::{Advice, Note, Phrase, Setting};
use serde::Serialize;

use crate::error::Error;

/// The twin of `Message` in `web/playground/api.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    pub text: String,
    /// Whether its advice is to use one of the fields for reading.
    pub names_field: bool,
}

impl From<Error> for Message {
    fn from(mut error: Error) -> Self {
        let help = error.help_mut();
        let names_field = help.iter().any(Advice::names_setting);
        *help = help.iter().filter_map(for_page).collect();
        Self { text: error.report(false), names_field }
    }
}

impl From<Note> for Message {
    fn from(note: Note) -> Self {
        let names_field = note.advice.as_ref().is_some_and(Advice::names_setting);
        let advice = note.advice.as_ref().and_then(for_page);
        Self { text: Note { advice, ..note }.to_string(), names_field }
    }
}

/// For an input that has no fields beside it. If all the advice needs one, the way out is to
/// follow the `example`.
pub fn without_fields(mut error: Error, example: &str) -> Error {
    let help = error.help_mut();
    let had_help = !help.is_empty();
    help.retain(|advice| !advice.names_setting());
    if had_help && help.is_empty() {
        help.push(format!("write it like {example}").into());
    }
    error
}

/// `None` if only the command can follow it.
fn for_page(Advice(phrases): &Advice) -> Option<Advice> {
    let words = phrases.iter().map(|phrase| {
        Some(match phrase {
            Phrase::Words(words) => words.clone(),
            Phrase::SetHeader(true) => "set “First line” to “A header”".into(),
            Phrase::SetHeader(false) => "set “First line” to “Part of the grid”".into(),
            Phrase::SetIndex(true) => "set “First column” to “Row labels”".into(),
            Phrase::SetIndex(false) => "set “First column” to “Part of the grid”".into(),
            Phrase::SetWall(spelling) => format!("set {} to {spelling}", control(Setting::Wall)),
            Phrase::Name(setting) => control(*setting).into(),
            Phrase::Unset(setting) => format!("empty {}", control(*setting)),
            Phrase::Command("check") => "“Check”".into(),
            Phrase::Command(_) => return None,
        })
    });
    Some(Advice(vec![Phrase::Words(words.collect::<Option<_>>()?)]))
}

fn control(setting: Setting) -> &'static str {
    match setting {
        Setting::Sheet => "“Sheet”",
        Setting::Wall => "“Also a wall”",
        Setting::Legend => "“Legend”",
        Setting::Start => "the “Start” tool",
        Setting::Goal => "the “Goal” tool",
    }
}
