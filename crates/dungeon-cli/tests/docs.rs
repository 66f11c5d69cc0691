//! Runs every `console` example of the README and the manual.
//!
//! Files for the examples of `PAGE.md` lie in `PAGE.in/`. `DOCS=PAGE` runs one page, and
//! `TRYCMD=overwrite` writes the actual output into the pages.

use std::fs;
use std::path::{Path, PathBuf};

use dungeon_learn::Language;
use dungeon_testing::{has, skip};
use walkdir::WalkDir;

#[test]
fn examples_print_what_the_pages_show() {
    let wanted = std::env::var("DOCS").unwrap_or_default();
    let mut pages = pages_with_examples();
    pages.retain(|page| page.file_name().unwrap().to_string_lossy().starts_with(&wanted));
    assert!(!pages.is_empty(), "no page with examples has a name that begins with {wanted:?}");

    let cases = trycmd::TestCases::new();
    cases.register_bin("dungeon", Path::new(env!("CARGO_BIN_EXE_dungeon")));
    for page in pages {
        if can_run_solutions_of(&page) {
            cases.case(page);
        } else {
            skip(format_args!("the examples in {} run solutions", page.display()));
        }
    }
}

fn pages_with_examples() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    [root, &root.join("docs")]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .filter(|page| fs::read_to_string(page).unwrap().contains("```console"))
        .collect()
}

/// Whether this machine can run each solution in `PAGE.in/` as the page shows it: in the sandbox.
fn can_run_solutions_of(page: &Path) -> bool {
    let files = WalkDir::new(page.with_extension("in")).into_iter().flatten();
    let mut languages = files.filter_map(|file| Language::find(file.path().extension()?.to_str()?));
    languages.all(|language| has(program_for(language)) && dungeon_run::Sandbox::new(&[]).is_ok())
}

fn program_for(language: Language) -> &'static str {
    match language {
        Language::Python => "python3",
        Language::Java => "javac",
        Language::Cpp => "c++",
        Language::JavaScript => "node",
        Language::Rust => "rustc",
        Language::Go => "go",
        Language::TypeScript => "tsc",
        Language::C => "cc",
    }
}
