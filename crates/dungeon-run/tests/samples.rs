//! Judges whole solutions with the real compilers.
//!
//! Each file in `samples/` holds many solutions. A header such as
//! `=== name.py | wrong-answer | mistake greedy` starts each, and says what must be found; a comment
//! `<- here` marks the line that the report must point at. Setting `SAMPLE` to part of a name runs
//! only those, and is an error if there are none.
//!
//! The slow tests are ignored; `.ci/steps/judge` runs them.

use std::time::Duration;

use dungeon::Method;
use dungeon_judge::{
    Compiled, Conclusion, Diagnosis, Error, Options, Report, Submission, Trace, Verdict, decode,
    recognise, regex, starter,
};
use dungeon_learn::frames::Listing;
use dungeon_learn::{Kind, Language, Problem, Value, content};
use dungeon_run::{Isolation, Setting, build};
use dungeon_testing::{has, skip};

const CAUSES: &str = include_str!("samples/causes.txt");
const FAULTS: &str = include_str!("samples/faults.txt");
const FORMS: &str = include_str!("samples/forms.txt");
const RECURSIONS: &str = include_str!("samples/recursions.txt");
const RELATIVES: &str = include_str!("samples/relatives.txt");
const RIGHT: &str = include_str!("samples/right.txt");
const TYPES: &str = include_str!("samples/types.txt");
const WRONG: &str = include_str!("samples/wrong.txt");

const SCRIPTS: &[Language] = &[Language::Python, Language::JavaScript, Language::TypeScript];
const COMPILED: &[Language] =
    &[Language::Java, Language::Cpp, Language::Rust, Language::Go, Language::C];

struct Sample {
    name: String,
    language: Language,
    text: String,
    /// The verdict, then anything else that must hold.
    claims: Vec<String>,
}

impl Sample {
    fn new(header: &str, text: &str) -> Self {
        let mut fields = header.split(" | ").map(str::to_owned);
        let name = fields.next().unwrap();
        let language = Language::find(name.rsplit('.').next().unwrap()).unwrap();
        Self { name, language, text: text.to_owned(), claims: fields.collect() }
    }

    fn claim(&self, kind: &str) -> Option<&str> {
        self.claims.iter().find_map(|claim| claim.strip_prefix(kind)).map(str::trim)
    }

    /// What the report gets wrong.
    fn objections(&self, report: &Report) -> Vec<&'static str> {
        let failure = report.failure();
        let here = self.text.lines().position(|line| line.contains("<- here")).map(|at| at + 1);
        let line =
            if self.claim("chosen").is_some() { report.chosen_line } else { report.suspect_line() };
        let size = failure.map_or(0, |failure| failure.input.iter().map(Value::size).sum());
        let printed = failure.map_or("", |failure| &failure.printed);
        let checks = [
            ("verdict", serde_json::json!(report.verdict()) == self.claims[0]),
            ("mistake", self.claim("any").is_some() || report.mistake() == self.claim("mistake")),
            ("line", here.is_none() || line == here),
            (
                "stage",
                self.claim("stage").is_none_or(|it| serde_json::json!(report.ladder.stage) == it),
            ),
            ("words", self.claim("says").is_none_or(|text| words(report).contains(text))),
            ("output", self.claim("prints").is_none_or(|text| printed.starts_with(text))),
            ("size", self.claim("size").is_none_or(|most| size <= most.parse().unwrap())),
            ("constraints", failure.is_none_or(|it| report.problem.allows(&it.input))),
            ("our files are named", !words(report).to_lowercase().contains("driver")),
        ];
        checks.into_iter().filter(|(_, holds)| !holds).map(|(what, _)| what).collect()
    }
}

fn words(report: &Report) -> String {
    match &report.conclusion {
        Conclusion::Accepted => String::new(),
        Conclusion::NotBuilt(errors) => errors[0].message.clone(),
        Conclusion::Failed(failure) => {
            let diagnosis = failure.diagnosis.as_ref().map(Diagnosis::words);
            format!("{}. {}", failure.outcome, diagnosis.unwrap_or_default())
        }
    }
}

fn bundle(text: &str, languages: &[Language]) -> Vec<Sample> {
    let samples = text.split("\n=== ").skip(1).map(|part| part.split_once('\n').unwrap());
    let samples = samples.map(|(header, text)| Sample::new(header, text));
    samples.filter(|sample| languages.contains(&sample.language)).collect()
}

/// Those of `samples` that `SAMPLE` asks for.
fn selected(samples: &[Sample]) -> Vec<&Sample> {
    assert!(!samples.is_empty());
    let wanted = std::env::var("SAMPLE").unwrap_or_default();
    let is_wanted = |sample: &Sample| sample.name.contains(&wanted);
    let selected: Vec<_> = samples.iter().filter(|sample| is_wanted(sample)).collect();
    if selected.is_empty() {
        let mut all = [listings(), mistakes()].into_iter().flatten().chain(
            [CAUSES, FAULTS, FORMS, RECURSIONS, RELATIVES, RIGHT, TYPES, WRONG]
                .into_iter()
                .flat_map(|text| bundle(text, &Language::ALL)),
        );
        assert!(all.any(|sample| is_wanted(&sample)), "no sample has {wanted:?} in its name");
        skip(format_args!("none of its samples has {wanted:?} in its name"));
    }
    selected
}

/// Compiles each sample once, and checks it with each seed.
fn judge_all(samples: &[Sample], seeds: &[u64]) {
    let mut misjudged = Vec::new();
    for sample in selected(samples) {
        let Sample { name, language, text, claims } = sample;
        let time_limit = match (claims[0].as_str(), sample.claim("says")) {
            ("time-limit", _) => Some(Duration::from_secs(1)),
            // A virtual machine can take longer than the usual limit to supply a gigabyte.
            (_, Some("out of memory")) => Some(Duration::from_secs(30)),
            _ => None,
        };
        let problem = recognise(text, *language).unwrap();
        let runner = |it: &Submission| match sample.claim("trusted") {
            Some(_) => Setting::from(Isolation::Trust).build(it),
            None => build(it),
        };
        let reports = Compiled::new(&runner, text, *language, problem).and_then(|solution| {
            let check = |&seed| solution.check(&Options { seed, time_limit, first: Vec::new() });
            if let Some(words) = sample.claim("repair") {
                let edit = solution.repair(&check(&0)?, &Options::default(), &|_| true)?;
                assert!(edit.and_then(|it| it.why).is_some_and(|it| it.contains(words)), "{name}");
            }
            seeds.iter().map(check).collect::<Result<Vec<_>, _>>()
        });
        match reports {
            Err(error @ (Error::Missing { .. } | Error::TooOld { .. })) => {
                skip(format_args!("{name}: {error}"));
            }
            Err(Error::Broken { program, .. }) if !has(program) => {}
            Err(error) => misjudged.push(format!("{name}: {error}")),
            Ok(reports) => misjudged.extend(reports.iter().find_map(|report| {
                let objections = sample.objections(report);
                let input = report.failure().map(|it| problem.show(&it.input)).unwrap_or_default();
                let found = (report.verdict(), report.mistake(), report.line(), words(report));
                (!objections.is_empty())
                    .then(|| format!("{name}: {objections:?} {found:?} {input:.200}"))
            })),
        }
    }
    assert!(misjudged.is_empty(), "misjudged:\n{}", misjudged.join("\n"));
}

/// The awkward forms as Windows saves them: with CRLF and a byte order mark.
fn forms(languages: &[Language]) -> Vec<Sample> {
    let mut samples = bundle(FORMS, languages);
    for (at, sample) in samples.iter_mut().enumerate() {
        let text = format!("\u{FEFF}{}", sample.text.replace('\n', "\r\n"));
        let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        sample.text = decode(if at % 2 == 0 { text.as_bytes() } else { &utf16 });
    }
    samples
}

#[test]
#[ignore = "needs NumPy"]
fn scripts_are_taken_as_they_are() {
    judge_all(&forms(SCRIPTS), &[0]);
}

#[test]
#[ignore = "slow"]
fn compiled_files_are_taken_as_they_are() {
    judge_all(&forms(COMPILED), &[0]);
}

#[test]
#[ignore = "slow"]
fn scripts_that_misbehave_get_a_verdict() {
    judge_all(&bundle(FAULTS, SCRIPTS), &[0]);
}

#[test]
#[ignore = "slow"]
fn compiled_files_that_misbehave_get_a_verdict() {
    judge_all(&bundle(FAULTS, COMPILED), &[0]);
}

#[test]
#[ignore = "slow"]
fn wrong_solutions_are_caught_on_every_seed_and_never_misnamed() {
    let samples = bundle(WRONG, &Language::ALL);
    assert!(samples.len() >= 30);
    judge_all(&samples, &[0, 1, 2]);
}

#[test]
#[ignore = "slow"]
fn each_kind_of_fault_in_a_related_problem_is_caught() {
    judge_all(&bundle(RELATIVES, &Language::ALL), &[0]);
}

#[test]
#[ignore = "slow"]
fn a_recursion_is_told_what_is_wrong_with_its_state_or_its_memo() {
    judge_all(&bundle(RECURSIONS, &Language::ALL), &[0]);
}

#[test]
#[ignore = "slow"]
fn a_fault_without_a_model_is_told_by_what_the_code_does() {
    judge_all(&bundle(CAUSES, &Language::ALL), &[0]);
}

#[test]
#[ignore = "slow"]
fn right_solutions_that_are_none_too_quick_are_accepted() {
    judge_all(&bundle(RIGHT, &Language::ALL), &[0]);
}

#[test]
#[ignore = "slow"]
fn every_type_reaches_every_language() {
    judge_all(&bundle(TYPES, &Language::ALL), &[0]);
}

/// The listings beside the dry run of one method.
fn method_listings(problem: &Problem, method: Method, claims: &str) -> Vec<Sample> {
    let listings = problem.dry_run(&problem.example, method).unwrap().listings;
    let sample = |listing: &Listing| {
        let header =
            format!("{}-{method}.{} | {claims}", problem.slug, listing.language.extension());
        Sample::new(&header, &listing.code())
    };
    listings.iter().map(sample).collect()
}

/// Every problem's own listings, except those of the plain recursion.
fn listings() -> Vec<Sample> {
    let mut samples = Vec::new();
    for problem in Problem::all() {
        let before = samples.len();
        for language in Language::ALL {
            let header = format!("{}.{} | accepted", problem.slug, language.extension());
            samples.extend(problem.solution(language).map(|text| Sample::new(&header, text)));
        }
        for &method in problem.methods().iter().filter(|&&it| it != Method::Recursive) {
            samples.extend(method_listings(problem, method, "accepted"));
        }
        assert!(samples.len() > before, "{} has no listing", problem.slug);
    }
    samples
}

#[test]
fn every_problems_own_listings_are_accepted() {
    judge_all(&listings(), &[0]);
}

#[test]
#[ignore = "slow"]
fn the_plain_recursion_is_right_but_too_slow() {
    let declared = Problem::all().into_iter().filter(|it| !it.methods().is_empty());
    let listings = declared.flat_map(|it| method_listings(it, Method::Recursive, "time-limit"));
    let mut samples = Vec::from_iter(listings);
    for sample in samples.iter_mut().filter(|it| Trace::knows(it.language)) {
        sample.claims.extend(["mistake no-memo".into(), "stage recursion".into()]);
    }
    judge_all(&samples, &[0]);
}

/// The listing of each of the Dungeon Game's mistakes.
fn mistakes() -> Vec<Sample> {
    let samples = Problem::dungeon_game().taught_mistakes().map(|mistake| {
        let text = content::file("dungeon-game", &format!("mistakes/{}.py", mistake.name)).unwrap();
        Sample::new(&format!("{0}.py | wrong-answer | mistake {0} | size 9", mistake.name), text)
    });
    samples.collect()
}

#[test]
fn the_listing_of_each_mistake_is_named_as_itself() {
    judge_all(&mistakes(), &[0]);
}

#[test]
fn every_starter_is_recognised_and_told_that_it_is_empty() {
    for (problem, language) in
        Problem::all().into_iter().flat_map(|p| Language::ALL.map(|l| (p, l)))
    {
        let text = starter(problem, language);
        assert_eq!(recognise(&text, language).unwrap().slug, problem.slug);
        let solution = Compiled::new(&build, &text, language, problem).unwrap();
        let report = solution.check(&Options::default()).unwrap();
        assert_eq!(report.verdict(), Verdict::CompileError, "{text}");
        assert!(words(&report).contains("empty stub"), "{text}");
    }
}

/// Between them, these have every type of argument and result.
const TYPICAL: [&str; 4] = ["triangle", "maximal-square", "coin-change", "word-break"];

/// The starter with a body that returns a constant, and how that constant is printed.
fn filled_starter(problem: &Problem, language: Language) -> (String, &'static str) {
    let value = match (problem.returns, language) {
        (Kind::Bool, Language::Python) => "False",
        (Kind::Bool, _) => "false",
        _ => "12345",
    };
    let placeholder = regex!(r"(?m)(pass|todo!\(\)|panic\(.*|throw new .*)$|(\) \{\n)\n");
    let text = placeholder
        .replace(&starter(problem, language), format!("${{2}}return {value};"))
        .into_owned();
    let is_numeric = value == "false" && matches!(language, Language::C | Language::Cpp);
    (text, if is_numeric { "0" } else { value })
}

#[test]
#[ignore = "slow"]
fn a_starter_is_judged_once_it_returns_something() {
    let zuma = Problem::find("zuma-game").unwrap();
    let samples = Language::ALL.map(|language| {
        let header = format!("zuma.{} | wrong-answer | says returned 12345", language.extension());
        Sample::new(&header, &filled_starter(zuma, language).0)
    });
    judge_all(&samples, &[0]);
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_starter_runs_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    for (slug, language) in TYPICAL.iter().flat_map(|slug| Language::ALL.map(|it| (slug, it))) {
        let (text, result) = filled_starter(Problem::find(slug).unwrap(), language);
        std::fs::write(folder.path().join("a").with_extension(language.extension()), &text)
            .unwrap();
        let script = match language {
            Language::Python => "python3 a.py",
            Language::Java => "java -XX:TieredStopAtLevel=1 a.java",
            Language::Cpp => "c++ a.cpp && ./a.out",
            Language::JavaScript => "node a.js",
            Language::Rust => "rustc a.rs && ./a",
            Language::Go => "go run a.go",
            Language::TypeScript => "tsc --strict --skipLibCheck a.ts && node a.js",
            Language::C => "cc -Werror a.c && ./a.out",
        };
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", script]).current_dir(&folder).output().unwrap();
        assert_eq!(output.stdout.trim_ascii(), result.as_bytes(), "{text}\n{output:?}");
    }
}
