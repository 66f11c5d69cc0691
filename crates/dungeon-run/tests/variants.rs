//! Batches of variants, with the real compilers. `SAMPLE=.py` keeps to one language.

use std::time::Duration;

use dungeon_judge::{FaultKind, Outcome, Source, Submission};
use dungeon_learn::{Language, Problem, Value};
use dungeon_testing::{has, skip};

const LIMIT: Duration = Duration::from_millis(50);

/// Each adds its first argument to a global and returns that, after running `EDIT`.
fn solution(language: Language) -> &'static str {
    match language {
        Language::Python => {
            "total = 0\ndef uniquePaths(m, n):\n    global total\n    EDIT\n    total += m\n    return total"
        }
        Language::JavaScript => {
            "total = globalThis.total ?? 0;\nfunction uniquePaths(m, n) {\nEDIT;\nreturn total += m; }"
        }
        Language::TypeScript => {
            "let total: number = 0;\nfunction uniquePaths(m: number, n: number) {\nEDIT;\nreturn total += m; }"
        }
        Language::Java => {
            "class Solution { static int total = new Pair<>(0, 0).getKey();\n\
             int uniquePaths(int m, int n) {\nEDIT;\nreturn total += m; } }"
        }
        Language::Cpp => {
            "#include <math.h>\n#define int long long\nvector<int> total(1);\n\
             namespace std { template <> struct hash<pair<char, char>> {}; }\n\
             int min(int a, int b, int c) { return min(a, min(b, c)); }\n\
             class Solution { public: int uniquePaths(int m, int n) {\nEDIT;\nreturn total[0] += m; } };"
        }
        Language::C => {
            "#include <math.h>\ntypedef struct { int total; } State; static State h;\n\
             int uniquePaths(int m, int n) {\nEDIT;\nreturn h.total += m; }"
        }
        Language::Rust => {
            "static mut TOTAL: i32 = 0;\nimpl Solution { fn unique_paths(m: i32, n: i32) -> i32 {\n\
             let mut m = m; EDIT;\nunsafe { TOTAL += m; TOTAL } } }"
        }
        Language::Go => {
            "var total int\nfunc Abs(x int) int { return int(math.Abs(float64(x))) }\n\
             func uniquePaths(m int, n int) int {\nEDIT\ntotal += Abs(m)\nreturn total }"
        }
    }
}

/// Statements that loop, recurse, allocate without end, and crash.
fn misdeeds(language: Language) -> [&'static str; 4] {
    match language {
        Language::Python => {
            ["while True: pass", "uniquePaths(m, n)", "x = [[0] * 999 for _ in count()]", "[][m]"]
        }
        Language::JavaScript | Language::TypeScript => [
            "for (;;);",
            "uniquePaths(m, n)",
            "for (const all = []; ; ) all.push([m, n])",
            "[][m][n]",
        ],
        Language::Java => [
            "while (m > 0) {}",
            "uniquePaths(m, n)",
            "for (var all = new ArrayList<>(); m > 0; ) all.add(new int[999])",
            "m /= n - n",
        ],
        Language::Cpp | Language::C => [
            "for (volatile int i = 0; !i; ) {}",
            "uniquePaths(m, n)",
            "for (;;) memset(malloc(9999), 1, 9999)",
            "m /= n - n",
        ],
        Language::Rust => [
            "while m > 0 {}",
            "Self::unique_paths(m, n)",
            "while m > 0 { vec![1; 999].leak(); }",
            "m /= n - n",
        ],
        Language::Go => [
            "for m > 0 {}",
            "uniquePaths(m, n)",
            "for all := []int{}; m > 0; { all = append(all, 1) }",
            "m /= n - n",
        ],
    }
}

/// A statement that asks for 3 GiB, and touches too little of it for a sample to show.
fn huge_array(language: Language) -> &'static str {
    match language {
        Language::Python => "m += bytes(m << 30)[n]",
        Language::JavaScript | Language::TypeScript => "m += new Int32Array(m << 28)[n]",
        Language::Java => "m += (new int[m << 28])[n]",
        Language::Cpp | Language::C => "m += ((char*)calloc(m, 1 << 30))[n]",
        Language::Rust => "m += vec![0; 3 << 28][n as usize]",
        Language::Go => "m += int(make([]byte, m<<30)[n])",
    }
}

/// What `CALLS` calls give, for each edit.
fn outcomes<const CALLS: usize>(
    language: Language,
    edits: &[&str],
    limit: Duration,
) -> Vec<[Outcome; CALLS]> {
    let problem = Problem::find("unique-paths").unwrap();
    let edited = |edit| Source::new(&solution(language).replace("EDIT", edit), language);
    let original = edited("m += 0");
    let entry = &original.entry(problem).unwrap();
    let submission = |source| Submission { problem, source, entry };
    let program = dungeon_run::build(&submission(&original)).unwrap().unwrap();
    let sources: Vec<_> = edits.iter().copied().map(edited).collect();
    let mut batch = program.variants(&Vec::from_iter(sources.iter().map(submission))).unwrap();
    let args = [Value::Int(3), Value::Int(2)];
    (0..edits.len())
        .map(|at| [(); CALLS].map(|()| batch.call(at, &args, limit).unwrap().outcome))
        .collect()
}

fn kind(outcome: &Outcome) -> Option<FaultKind> {
    match outcome {
        Outcome::Failed(fault) => Some(fault.kind),
        Outcome::Returned(_) => None,
    }
}

/// Those of `languages` that `SAMPLE` asks for.
fn selected(languages: &[Language]) -> Vec<Language> {
    let wanted = std::env::var("SAMPLE").unwrap_or_default();
    let is_wanted = |language: &Language| format!(".{}", language.extension()).contains(&wanted);
    assert!(Language::ALL.iter().any(is_wanted), "no language has the extension {wanted:?}");
    let selected: Vec<_> = languages.iter().copied().filter(is_wanted).collect();
    if selected.is_empty() {
        skip(format_args!("none of its languages has the extension {wanted:?}"));
    }
    selected
}

fn no_variant_spoils_another(language: Language) {
    let others = ["m = * = 1", "m = {", "m = unknown", huge_array(language)];
    let faulty = [misdeeds(language), others].concat();
    let edits: Vec<_> = faulty.iter().flat_map(|&edit| [edit, "m += 1"]).collect();
    let outcomes = outcomes::<2>(language, &edits, LIMIT);
    let right = [4, 8].map(|total| Outcome::Returned(total.into()));
    for (edit, pair) in faulty.iter().zip(outcomes.chunks(2)) {
        assert_eq!(pair[1], right, "{language}, after {edit}");
    }
    let kinds: Vec<_> = outcomes.iter().step_by(2).map(|[first, _]| kind(first)).collect();
    let is_script =
        matches!(language, Language::Python | Language::JavaScript | Language::TypeScript);
    let unknown = if is_script { FaultKind::Crash } else { FaultKind::Syntax };
    use FaultKind::{Crash, Memory, StackOverflow, Syntax, Timeout};
    assert!(
        matches!(kinds[..], [
            Some(Timeout(_)), Some(StackOverflow | Timeout(_)), Some(Timeout(_) | Memory(_)),
            Some(Crash), Some(Syntax), Some(Syntax), Some(last), _,
        ] if last == unknown),
        "{language}: {outcomes:?}"
    );
    if cfg!(target_os = "linux") {
        // Node collects its garbage before it gives up, which may take too long.
        assert!(matches!(kinds[7], Some(Memory(_) | Timeout(_))), "{language}: {outcomes:?}");
    }
}

#[test]
fn what_quick_calls_leak_does_not_pile_up() {
    if !has("python3") {
        return;
    }
    let leak = "globals().setdefault('kept', []).append(b'x' * (2 << 20)); return len(kept)";
    let outcomes = outcomes::<600>(Language::Python, &[leak], Duration::from_secs(5));
    for outcome in &outcomes[0] {
        let is_within_limit = |blocks: &serde_json::Value| blocks.as_u64().unwrap() < 512;
        assert!(matches!(outcome, Outcome::Returned(it) if is_within_limit(it)), "{outcome:?}");
    }
}

#[test]
fn no_script_spoils_another() {
    for language in selected(&[Language::Python, Language::JavaScript]) {
        if has(if language == Language::Python { "python3" } else { "node" }) {
            no_variant_spoils_another(language);
        }
    }
}

#[test]
#[ignore = "slow"]
fn no_compiled_variant_spoils_another() {
    use Language::{C, Cpp, Go, Java, Rust, TypeScript};
    selected(&[C, Go, Rust, Cpp, Java, TypeScript]).into_iter().for_each(no_variant_spoils_another);
}

#[test]
#[ignore = "slow"]
fn a_copy_that_stops_the_program_from_starting_is_found_by_halving() {
    let outcomes = outcomes::<1>(
        Language::Go,
        &["m += 1", "return 0 }\nfunc init() { panic(0) }\nfunc _(m int) int {", "m += 2"],
        LIMIT,
    );
    assert_eq!(
        Vec::from_iter(outcomes.iter().map(|it| kind(&it[0]))),
        [None, Some(FaultKind::Syntax), None]
    );
}
