//! The playground's side of the page in `web/playground/`. It keeps no state, reads no file and
//! runs no code itself: each route is a plain function from a question in JSON to a reply.
//!
//! A front shows the [`page()`], and passes each question on to its [`route`]. One that can
//! run solutions also has [`check`] and [`watch`].

mod advice;
mod brief;
mod dungeon;
mod editor;
mod judge;
mod links;
pub(crate) mod markdown;
mod named;
mod opening;
mod practice;
mod problems;
mod quiz;
mod reply;
mod upload;

pub use judge::{Listener, check, watch};
pub use opening::page;
pub use reply::{ERROR, HTML, Reply};
pub use upload::MAX_QUESTION_BYTES;

use reply::{file, json};

/// Answers a question in JSON. An error is a question that the page would never ask.
pub type Route = fn(&[u8]) -> serde_json::Result<Reply>;

/// The route of this name, such as `solve`.
pub fn route(name: &str) -> Option<Route> {
    Some(match name {
        "html" => |question| file(HTML, editor::html, question),
        "png" => |question| file("image/png", editor::png, question),
        "svg" => |question| file("image/svg+xml", editor::svg, question),
        "identify" => |question| json(judge::identify, question),
        "open" => |question| json(named::open, question),
        "variant" => |question| file("application/toml", named::variant, question),
        _ => return light_route(name),
    })
}

/// The routes that a learner needs at once and that link little, for a front that has to be downloaded.
pub fn light_route(name: &str) -> Option<Route> {
    Some(match name {
        "read" => |question| json(editor::read, question),
        "random" => |question| json(editor::random, question),
        "solve" => |question| json(editor::solve, question),
        "walk" => |question| json(editor::walk, question),
        "runs" => |question| json(editor::runs, question),
        "summary" => |question| json(named::summary, question),
        "exercise" => |question| json(practice::exercise, question),
        "rule" => |question| json(practice::rule, question),
        "play" => |question| json(problems::play, question),
        "problem" => |question| json(problems::solve, question),
        "generate" => |question| json(problems::generate, question),
        "basics" => |question| json(problems::basics, question),
        "lesson" => |question| json(problems::lesson, question),
        "starter" => |question| json(problems::starter, question),
        "brief" => |question| json(brief::brief, question),
        "quiz" => |question| json(quiz::questions, question),
        "grade" => |question| json(quiz::grade, question),
        "score" => |question| json(quiz::score, question),
        _ => return None,
    })
}
