//! The problems that are built into the program: one for each folder under `content/`.

use std::sync::{LazyLock, OnceLock};

use crate::{Problem, content};

const DUNGEON_GAME: &str = "dungeon-game";

/// Each is loaded when it is first asked for, since most commands need one at most.
static PROBLEMS: LazyLock<Vec<(&str, OnceLock<Problem>)>> =
    LazyLock::new(|| content::slugs().map(|slug| (slug, OnceLock::new())).collect());

fn loaded((slug, problem): &'static (&str, OnceLock<Problem>)) -> &'static Problem {
    problem.get_or_init(|| {
        let text = content::file(slug, "problem.toml").unwrap_or_default();
        // The tests load every one.
        Problem::load(slug, text).unwrap_or_else(|fault| panic!("{slug}/problem.toml: {fault}"))
    })
}

impl Problem {
    /// Every problem, the Dungeon Game first.
    pub fn all() -> Vec<&'static Self> {
        let mut all = Vec::from_iter(PROBLEMS.iter().map(loaded));
        all.sort_by_key(|problem| (problem.order.unwrap_or(u32::MAX), problem.slug));
        all
    }

    /// The problem with this slug or number.
    pub fn find(name: &str) -> Option<&'static Self> {
        match name.parse() {
            Ok(number) => PROBLEMS.iter().map(loaded).find(|it| it.number == Some(number)),
            Err(_) => PROBLEMS.iter().find(|(slug, _)| slug.eq_ignore_ascii_case(name)).map(loaded),
        }
    }

    /// The default problem.
    pub fn dungeon_game() -> &'static Self {
        Self::find(DUNGEON_GAME).expect("it is built in")
    }

    /// Whether this is the one problem that has other rules and huge grids.
    pub fn is_dungeon_game(&self) -> bool {
        self.slug == DUNGEON_GAME
    }
}
