use dungeon::Method;
use dungeon_learn::dungeon_game::dry_run::listing;
use dungeon_learn::{Language, Problem, Random};

use super::*;
use crate::Source;

fn edited(text: &str, language: Language) -> Vec<String> {
    let source = Source::new(text, language);
    let entry = source.entry(Problem::dungeon_game()).unwrap();
    edits(&source, &entry).iter().map(|edit| edit.apply(text)).collect()
}

#[test]
fn tests_and_the_signature_are_left_alone() {
    let tests = "def unused(a):\n    return a + 1\n\nassert calculateMinimumHP([[0]]) == 1\n";
    let signature = "def calculateMinimumHP(g, extra=1):\n";
    let text = format!("def used(a):\n    return a + 1\n{signature}    return used(2)\n{tests}");
    let all = edited(&text, Language::Python);
    assert!(all.iter().any(|it| it.contains("return a - 1\n")));
    assert!(all.iter().all(|it| it.contains(signature) && it.contains(tests)));
}

#[test]
fn a_slip_is_undone_by_one_of_the_edits() {
    for language in Language::LISTED {
        let right = listing(Method::Table, language).unwrap().code();
        for (old, new) in [("min(", "max("), (" + 1]", "]"), ("] - ", "] + "), ("[0][0]", "[1][1]")]
        {
            let Some(at) = right.rfind(old) else { continue };
            let wrong = [&right[..at], new, &right[at + old.len()..]].concat();
            assert!(edited(&wrong, language).contains(&right), "{old} in {wrong}");
        }
    }
}

#[test]
fn the_parameters_of_an_unused_function_are_no_sizes() {
    let text = "def old(i, j):\n    return i\ndef calculateMinimumHP(g):\n    for i in range(2):\n        g[0][i] = g[1][i]";
    assert!(edited(text, Language::Python).iter().any(|it| it.ends_with("if i > 0 else 0)")));
}

#[test]
fn a_return_is_not_moved_above_other_lines() {
    let text = "def calculateMinimumHP(g):\n    if g:\n        g.pop()\n    return len(g)";
    let all = edited(text, Language::Python);
    assert!(all.iter().all(|it| !it.contains("return len(g)\n    if g:")));
    assert!(all.iter().any(|it| it.contains("g.pop()\n    if g:")));
}

#[test]
fn only_a_repeated_list_is_a_trap() {
    for (language, line, is_trap) in [
        (Language::Python, "t = [[0] * n] * m", true),
        (Language::Python, "t = m * [n * [0]]", true),
        (Language::Python, "row = [0] * n; t = [row] * (m + 1)", true),
        (Language::Python, "t = [[0] * n for _ in g]", false),
        (Language::Python, "t = [g[0][0]] * n", false),
        (Language::JavaScript, "t = Array(m).fill(new Array(n).fill(0));", true),
        (Language::JavaScript, "t = Array(m).fill(0).map(() => Array(n).fill(x));", false),
    ] {
        let text = match language {
            Language::Python => format!("def calculateMinimumHP(g):\n    {line}\n    return t"),
            _ => format!("function calculateMinimumHP(g) {{\n  {line}\n  return t;\n}}"),
        };
        let source = Source::new(&text, language);
        let entry = source.entry(Problem::dungeon_game()).unwrap();
        assert_eq!(traps(&source, &entry).len(), usize::from(is_trap), "{line}");
    }
}

/// Whatever a file holds, each edit can be made, and is what its new lines say.
#[test]
fn the_new_lines_are_the_edit_in_any_text() {
    let mut random = Random::new(0);
    for language in Language::ALL {
        let listed = if Language::LISTED.contains(&language) { language } else { Language::Cpp };
        let code = listing(Method::Rolling, listed).unwrap().code();
        for _ in 0..4 {
            let mut letters = Vec::from_iter(code.chars());
            for letter in "é([}\"\n\t.-".chars() {
                letters.insert(random.size(0..=letters.len()), letter);
            }
            letters.truncate(random.size(letters.len() / 2..=letters.len()));
            let (text, entry) = (String::from_iter(letters), Source::new(&code, listed));
            let entry = entry.entry(Problem::dungeon_game()).unwrap();
            for edit in edits(&Source::new(&text, language), &entry) {
                let mut lines = Vec::from_iter(text.split('\n').map(str::to_owned));
                edit.new_lines(&text).into_iter().for_each(|(line, new)| lines[line - 1] = new);
                let words = |text: &str| String::from_iter(text.split_whitespace());
                assert_eq!(words(&lines.join("\n")), words(&edit.apply(&text)));
            }
        }
    }
}

/// Each wrong text, with the part that one of its edits changes, and what that becomes.
#[test]
fn layout_and_names_do_not_hide_a_slip() {
    use Language::{Cpp, Java, JavaScript, Python};
    let one_line = "class Solution { public: int calculateMinimumHP(vector<vector<int>>& d) { \
        int n = d.size(); vector<int> a(n), b(n); for (int i = 0; i < n; i++) { b[i] = a[i] + 2; } \
        return a[0]; } };";
    let wrapped = "def calculateMinimumHP(g):\n    cache = [0] * 9\n    new = [0] * 9\n    \
        cache[1] = min(\n        cache[0], new[1]\n    ) + g[0][0]\n    return cache[1]";
    let unindented = "class Solution {\nint calculateMinimumHP(int[][] d)\n{\nint[] Memo = {0, 1};\n\
        for (int i = 0; i < 2; i++)\nif (i > 0)\nMemo[i] = 0;\nreturn Memo[1];\n}\n}";
    let unended =
        "const calculateMinimumHP = (d) => {\n  let final = d[0][0] +\n    1\n  return 0\n}";
    for (language, text, old, new) in [
        (Cpp, one_line, "i < n", "i <= n"),
        (Cpp, one_line, "} return", "} a = b; return"),
        (Cpp, one_line, " b[i] = a[i] + 2;", ""),
        (Python, wrapped, "new[1]\n", "cache[1]\n"),
        (
            Python,
            wrapped,
            "min(\n        cache[0], new[1]\n    )",
            "max(\n        cache[0], new[1]\n    )",
        ),
        (Python, wrapped, "+ g[0][0]\n", "+ g[0][0] + 1\n"),
        (Java, unindented, "Memo[i] = 0;\n", "Memo[i] = 0;\nelse Memo[i] = 0;\n"),
        (Java, unindented, "if (i > 0)\nMemo[i] = 0;", "\n"),
        (JavaScript, unended, "return 0", "return final"),
    ] {
        assert!(text.contains(old));
        assert!(edited(text, language).contains(&text.replace(old, new)), "{old} in {text}");
    }
}

#[test]
fn the_usual_faults_of_cpp_have_edits() {
    let text = "class Solution { public:
        int seen[11], rows;
        int go(int i, vector<int> memo) {
            if (memo[i] != -1) return memo[i];
            int next = i + rows;
            if (i + next <= rows) memo[i] = min(memo[i], memo[next] + 1);
            return 1;
        }
        int calculateMinimumHP(vector<vector<int>>& d) {
            vector<int> memo(9, -1);
            seen[0] = INT_MAX;
            return go(0, memo);
        } };";
    let all = edited(text, Language::Cpp);
    for (old, new) in [
        ("> memo)", "> &memo)"),
        ("[11]", "[12]"),
        ("-1", "INT_MIN"),
        ("INT_MAX", "1000000000"),
        ("i + next <= rows", "next <= rows - i"),
        ("int next = i", "long long next = (long long)i"),
        ("return 1;", "return 1 - memo[i];"),
    ] {
        assert!(all.contains(&text.replace(old, new)), "{old} -> {new}");
    }
    let reads_itself = regex!(r"int next = [^;]*\bnext\b");
    assert_eq!(all.iter().find(|it| reads_itself.is_match(it)), None);
}

#[test]
fn only_a_problem_with_one_usual_answer_is_held_to_inputs_outside_its_constraints() {
    for problem in Problem::all() {
        let families = outside::families(problem);
        assert_eq!(
            families.len(),
            if problem.slug == "stone-game" { 2 } else { 0 },
            "{}",
            problem.slug
        );
    }
}
