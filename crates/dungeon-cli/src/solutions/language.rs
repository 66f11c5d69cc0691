//! What a file's name tells of its language.

use std::path::Path;

use dungeon_app::{Error, Result};
use dungeon_learn::Language;

pub const EXTENSIONS: &str =
    "a solution's name ends in .py, .ipynb, .java, .cpp, .c, .js, .ts, .go or .rs";
/// Other languages that solutions are written in.
const UNSUPPORTED: [(&str, &str); 12] = [
    ("cs", "C#"),
    ("dart", "Dart"),
    ("erl", "Erlang"),
    ("ex", "Elixir"),
    ("hs", "Haskell"),
    ("kt", "Kotlin"),
    ("lua", "Lua"),
    ("php", "PHP"),
    ("rb", "Ruby"),
    ("rkt", "Racket"),
    ("scala", "Scala"),
    ("swift", "Swift"),
];

/// The language that a file's extension stands for.
pub fn language_of(file: &Path) -> Result<Language> {
    let extension = extension_of(file);
    let usual = match extension.as_str() {
        "c++" | "cc" | "cxx" => "cpp",
        "cjs" | "mjs" => "js",
        "cts" | "mts" => "ts",
        "ipynb" => "py",
        other => other,
    };
    Language::ALL.into_iter().find(|language| language.extension() == usual).ok_or_else(|| {
        let cause = match unsupported(file) {
            Some(language) => format!("{language} is not supported"),
            None if extension.is_empty() => "there is no extension to tell the language".into(),
            None => format!(".{extension} is not a supported language"),
        };
        Error::new(format_args!("{}: {cause}", file.display())).help(EXTENSIONS)
    })
}

/// The same for a file that has this `text`, and that may be a header.
pub fn language_in(file: &Path, text: &str) -> Result<Language> {
    if !is_header(file) {
        return language_of(file);
    }
    let looks_like_cpp =
        ["class ", "namespace ", "vector<", "::"].iter().any(|it| text.contains(it));
    Ok(if extension_of(file) == "h" && !looks_like_cpp { Language::C } else { Language::Cpp })
}

pub fn is_header(file: &Path) -> bool {
    ["h", "hh", "hpp", "hxx"].contains(&&*extension_of(file))
}

/// The language of a source file that cannot be judged.
pub fn unsupported(file: &Path) -> Option<&'static str> {
    let extension = extension_of(file);
    UNSUPPORTED.iter().find(|(known, _)| *known == extension).map(|&(_, language)| language)
}

fn extension_of(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub fn is_notebook(file: &Path) -> bool {
    extension_of(file) == "ipynb"
}
