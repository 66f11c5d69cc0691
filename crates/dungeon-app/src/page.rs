//! The files in `web/`, put together as one page that needs nothing else.
//!
//! The ES modules go in as they are written: an import map gives each one's source as a `data:`
//! URL. What the page shows goes in as gzipped JSON in base 64, so no text of anyone's can end up
//! in a script.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use dungeon_learn::Language;
use dungeon_learn::frames::DryRun;
use flate2::Compression;
use flate2::write::GzEncoder;
use include_dir::{Dir, File, include_dir};
use minijinja::{Environment, context};
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::seal;

// `web/site/` is left out: `npm run site` bundles it.
static FOLDERS: [(&str, Dir); 3] = [
    ("shared", include_dir!("$CARGO_MANIFEST_DIR/web/shared")),
    ("player", include_dir!("$CARGO_MANIFEST_DIR/web/player")),
    ("playground", include_dir!("$CARGO_MANIFEST_DIR/web/playground")),
];
const TEMPLATE: &str = include_str!("../web/page.html");
/// What a `data:` URL or a `<script>` would misread. Base 64 would be half as large again once gzipped.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<');

/// What a saved page shows. Every string is plain text.
#[derive(Serialize)]
pub struct Page<'a> {
    /// The name of the browser's tab.
    pub title: &'a str,
    /// A tab each; there may be none.
    pub runs: &'a [DryRun],
    /// The index of the tab that is shown first.
    pub open: usize,
    /// The listing that is shown first.
    pub language: Language,
    /// What `check` made of a solution, shown above the dry runs.
    pub verdict: Option<serde_json::Value>,
}

/// A page to save, which may make no request at all.
pub fn render(page: &Page) -> Result<String> {
    assemble(page.title, &FOLDERS[..2], "'none'", None, page).map(seal::markup)
}

/// How every page begins.
pub fn signature() -> &'static str {
    TEMPLATE.split('{').next().unwrap_or(TEMPLATE)
}

/// The playground, which may ask only the server that it came from.
pub(crate) fn playground(assets: Option<&str>, state: &impl Serialize) -> Result<String> {
    assemble("dungeon playground", &FOLDERS, "'self'", assets, state)
}

/// The page starts at `main.js` in the last of `folders`. It finds `web/site/` at `assets`.
fn assemble(
    title: &str,
    folders: &[(&str, Dir)],
    connect: &str,
    assets: Option<&str>,
    data: &impl Serialize,
) -> Result<String> {
    let files = |extension: &'static str| {
        let files = folders.iter().flat_map(|(name, dir)| dir.files().map(move |it| (*name, it)));
        files.filter(move |(_, file)| file.path().extension().is_some_and(|it| it == extension))
    };
    let styles: String = files("css").filter_map(|(_, file)| file.contents_utf8()).collect();
    let mut imports: serde_json::Map<_, _> = files("js").map(import).collect();
    imports.extend(assets.map(|folder| ("web/site/".into(), format!("./{folder}/").into())));
    let values = context! {
        title,
        connect,
        styles,
        import_map => serde_json::json!({ "imports": imports }).to_string(),
        site => assets.is_some(),
        folder => folders.last().map(|(name, _)| *name),
        data => pack(data).map_err(Error::new)?,
    };
    Environment::new().render_named_str("page.html", TEMPLATE, values).map_err(Error::new)
}

/// A module's entry in the import map.
fn import((folder, module): (&str, &File)) -> (String, serde_json::Value) {
    let name = format!("web/{folder}/{}", module.path().display());
    // The last line gives the module its name in stack traces and debuggers.
    let source = [module.contents(), b"//# sourceURL=", name.as_bytes()].concat();
    let url = format!("data:text/javascript,{}", percent_encode(&source, ESCAPED));
    (name, url.into())
}

fn pack(data: &impl Serialize) -> io::Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&serde_json::to_vec(data)?)?;
    Ok(BASE64_STANDARD.encode(gzip.finish()?))
}
