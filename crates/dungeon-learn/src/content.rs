//! The files under `content/`, built into the program.

use include_dir::{Dir, include_dir};

use crate::Language;
use crate::frames::Listing;

static CONTENT: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");

/// The name of each problem's folder.
pub(crate) fn slugs() -> impl Iterator<Item = &'static str> {
    CONTENT.dirs().filter_map(|folder| folder.path().to_str())
}

/// The text of `content/SLUG/PATH`.
pub fn file(slug: &str, path: &str) -> Option<&'static str> {
    CONTENT.get_file(format!("{slug}/{path}"))?.contents_utf8()
}

/// The code in `content/SLUG/PATH`, in the language of its extension.
pub(crate) fn listing(slug: &str, path: &str, notes: &str) -> Option<Listing> {
    Some(Listing::parse(Language::find(path.rsplit_once('.')?.1)?, file(slug, path)?, notes))
}

/// Replaces each line of the form `{{solution.py}}` with that file as a block of code.
pub(crate) fn with_listings(slug: &str, markdown: &str) -> String {
    let block = |line: &str| {
        let listing = listing(slug, line.strip_prefix("{{")?.strip_suffix("}}")?, "")?;
        Some(format!("```{}\n{}```", listing.language.name(), listing.code()))
    };
    let lines = markdown.trim().lines().map(|line| block(line).unwrap_or_else(|| line.into()));
    lines.collect::<Vec<_>>().join("\n")
}
