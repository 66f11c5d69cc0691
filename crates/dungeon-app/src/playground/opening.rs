//! What the playground knows when it opens.

use dungeon::Rules;
use dungeon_learn::{Args, Problem, dungeon_game};
use serde_json::{Value, json};

use super::dungeon::{Dungeon, MAX_SIDE};
use super::named::{About, Named, summary};
use super::upload::MAX_FILE_BYTES;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::page;
use crate::read::Case;

/// The playground's page, open at a dungeon in the editor or at a related problem. `name` is that
/// of the input which the case came from. `assets` is the folder of the site's scripts, if the
/// page is for the site.
pub fn page(case: &Case, name: Option<String>, assets: Option<&str>) -> Result<String> {
    let classic = |args: Args| Dungeon::new(&Game::classic(dungeon_game::to_grid(&args)?));
    let given =
        name.is_some() || matches!(case, Case::Dungeon(game) if game.rules != Rules::default());
    let (dungeon, name, related) = match case {
        Case::Dungeon(game) => (Dungeon::new(game)?, name, None),
        Case::Related(problem, _) => {
            (classic(Problem::dungeon_game().example.clone())?, None, Some(problem.slug))
        }
    };
    let examples = serde_json::from_str::<Value>(include_str!("examples.json"));
    let mistakes = Problem::dungeon_game().walkthroughs().map(|(mistake, walkthrough)| {
        let dungeon = classic(mistake.counterexample.clone())?;
        Ok(json!({ "name": mistake.name, "title": walkthrough.title, "dungeon": dungeon }))
    });
    // `InitialState` in `web/playground/main.js` describes each field.
    page::playground(
        assets,
        &json!({
            "dungeon": dungeon,
            "name": name,
            "problem": related,
            "given": given,
            "examples": examples.map_err(Error::new)?,
            "mistakes": mistakes.collect::<Result<Value>>()?,
            "problems": Problem::all().into_iter().map(|problem| entry(problem, case)).collect::<Result<Value>>()?,
            "limits": { "side": MAX_SIDE, "bytes": MAX_FILE_BYTES },
        }),
    )
}

/// A problem's entry in the catalogue. Its input is its example, unless the case is one of its own.
fn entry(problem: &'static Problem, case: &Case) -> Result<Value> {
    let mut entry = summary(About { problem: Named(problem) })?;
    if let Case::Related(opened, args) = case
        && *opened == problem
    {
        entry["input"] = problem.show(args).into();
    }
    Ok(entry)
}
