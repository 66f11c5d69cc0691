//! Runs every `console` example of the README and the manual, and checks their generated tables.
//!
//! Files for the examples of `PAGE.md` lie in `PAGE.in/`. `DOCS=PAGE` runs one page, and
//! `TRYCMD=overwrite` writes the actual output and tables into the pages.

use std::fs;
use std::path::{Path, PathBuf};

use dungeon_learn::{Language, Problem};
use dungeon_testing::{has, skip};
use walkdir::WalkDir;

/// One test does both, since both may rewrite the same page.
#[test]
fn pages_show_what_the_program_does() {
    let wanted = std::env::var("DOCS").unwrap_or_default();
    let mut pages = pages();
    pages.retain(|page| page.file_name().unwrap().to_string_lossy().starts_with(&wanted));
    for page in &pages {
        check_generated_tables(page);
    }
    pages.retain(|page| fs::read_to_string(page).unwrap().contains("```console"));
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

#[test]
fn the_readmes_speeds_are_those_of_the_performance_page() {
    let read = |page| fs::read_to_string(root().join(page)).unwrap();
    let (readme, performance) = (read("README.md"), read("docs/performance.md"));
    let (_, table) = readme.split_once("| times as fast as C++ |").unwrap();
    let rows = Vec::from_iter(table.lines().skip(2).take_while(|line| line.starts_with('|')));
    assert!(!rows.is_empty());
    for row in rows {
        let (_label, figures) = row.split_once(" | ").unwrap();
        assert!(performance.contains(&format!("` | {figures}")), "performance.md lacks {row}");
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn pages() -> Vec<PathBuf> {
    [root(), &root().join("docs")]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

/// Checks what stands between each line `<!-- generated: NAME -->` and the next `<!-- end -->`.
fn check_generated_tables(page: &Path) {
    const START: &str = "\n<!-- generated: ";
    const END: &str = "<!-- end -->";
    let shown = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let mut parts = shown.split(START);
    let mut wanted = parts.next().unwrap().to_owned();
    for part in parts {
        let (name, rest) = part.split_once(" -->").unwrap();
        let (_, after) = rest.split_once(END).unwrap();
        wanted.extend([START, name, " -->\n", &generated_table(name), "\n\n", END, after]);
    }
    if wanted != shown {
        let may_overwrite = std::env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite");
        assert!(may_overwrite, "a table in {} is stale; use TRYCMD=overwrite", page.display());
        fs::write(page, wanted).unwrap();
    }
}

fn generated_table(name: &str) -> String {
    let (headings, rows): (&[&str], Vec<String>) = match name {
        "mistakes" => {
            let row = |problem: &Problem| {
                let mut names = Vec::from_iter(problem.mistakes.iter().map(|it| it.name));
                let ceiling = problem.ceiling.as_ref().map(|it| it.name);
                names.extend(ceiling.filter(|name| problem.mistake(name).is_none()));
                format!("`{}` | `{}`", problem.slug, names.join("`, `"))
            };
            (&["problem", "mistakes"], Problem::all().into_iter().map(row).collect())
        }
        "walkthroughs" => {
            let mistakes = Problem::dungeon_game().walkthroughs();
            let rows = mistakes.map(|(it, _)| format!("`{}` | {}", it.name, it.does));
            (&["name", "what the approach does"], rows.collect())
        }
        _ => panic!("no table is generated under the name {name:?}"),
    };
    let head = [headings.join(" | "), vec!["---"; headings.len()].join(" | ")];
    Vec::from_iter(head.iter().chain(&rows).map(|row| format!("| {row} |"))).join("\n")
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
