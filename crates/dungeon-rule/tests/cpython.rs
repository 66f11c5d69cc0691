//! Seeded random rules mean here what they mean to CPython.

use std::io::Write;
use std::process::{Command, Stdio};

use dungeon_rule::{INF, Machine, Recurrence, Scope, Table, Type};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Prints each entry of `f`, or `error`. A rule's text is changed only to refuse what we refuse and
/// Python does not: a negative index, a float that is no infinity, a remainder by an infinity, and
/// a number past 10**18.
const ORACLE: &str = r#"
import ast, functools, sys
from math import inf, isinf

def number(value):
    if isinstance(value, (int, float)) and not isinf(value) and (type(value) is float or abs(value) > 10**18):
        raise ValueError
    return value

def index(value):
    if value < 0: raise IndexError
    return value

class Strict(ast.NodeTransformer):
    def wrap(self, name, node):
        return node and ast.Call(ast.Name(name, ast.Load()), [node], [])
    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Mod): node.right = self.wrap("int", node.right)
        return self.wrap("number", node)
    def visit_Subscript(self, node):
        self.generic_visit(node)
        if isinstance(node.slice, ast.Slice):
            node.slice.lower, node.slice.upper = self.wrap("index", node.slice.lower), self.wrap("index", node.slice.upper)
        else:
            node.slice = self.wrap("index", node.slice)
        return node

n, s, a, g, words = 3, "abca", [4, -1, 0, 7], [[1, 2], [], [-3, 5, 0]], ["ab", "", "c"]
for rule in sys.stdin.read().splitlines():
    tree = Strict().visit(ast.parse("lambda i: " + rule, mode="eval"))
    f = functools.cache(eval(compile(ast.fix_missing_locations(tree), "", "eval")))
    try: print(*(value if isinf(value) else int(value) for value in map(number, map(f, range(4)))))
    except (ArithmeticError, IndexError, TypeError, ValueError): print("error")
"#;

const NUMBERS: &[&str] = &[
    "N + N",
    "N - N",
    "N * N",
    "N // N",
    "N % N",
    "N ** ((N) % 4)",
    "(N) & (N)",
    "(N) | 5",
    "(N) ^ (N)",
    "(N << (N) % 3)",
    "(N >> 1)",
    "-N",
    "-(N) ** 2",
    "(N if B else N)",
    "(N if B else N if B else N)",
    "(N or N)",
    "(N and N)",
    "(B)",
    "L[N]",
    "L[(N) % 2]",
    "len(L)",
    "len(S)",
    "abs(N)",
    "int(B)",
    "int('0417'[:(N) % 5])",
    "min(N, N)",
    "max(N, N, N)",
    "min(L)",
    "max(L, default=N)",
    "sum(L)",
    "sum(N for x in L)",
    "min((N for x in L if B), default=inf)",
    "max(N + y for x in range(3) for y in [N, N])",
    "sum(x * n for x, n in [(N, 1), (2, N)])",
    "(f(i - 1) if i > 0 else N)",
    "max((N + f(x) for x in range(i)), default=-inf)",
    "10 ** 17 * N",
];
const TRUTHS: &[&str] = &[
    "N < N",
    "N <= N < N",
    "N == N",
    "N != N",
    "N >= N",
    "N > N",
    "S == S",
    "S < S",
    "S in S",
    "S not in words",
    "N in L",
    "N not in L",
    "not B",
    "B and B",
    "B or B",
    "not L",
    "not S",
    "any(B for x in L)",
    "all(B for x in L)",
    "any([B for x in L])",
    "all(L)",
    "s[i] == 'a'",
    "s[i] <= S[0]",
    "any(w == S for w in words)",
    "any(w in S for w in S)",
];
const LISTS: &[&str] = &[
    "[N, N]",
    "a[N:]",
    "a[N:N]",
    "a[:N]",
    "g[(N) % 3]",
    "[N for x in L if B]",
    "([N] * ((N) % 3))",
    "(a + [N])",
    "[x for x in range((N) % 5, (N) % 7)]",
    "[x for x in range((N) % 5, -2, -2)]",
    "[x for row in g for x in row]",
    "(a if B else [N])",
];
const STRINGS: &[&str] =
    &["S[N:N]", "s[(N) % 4]", "(S + S)", "(S * 2)", "words[(N) % 3]", "(S or S)"];

/// Fills in the capital letters of a pattern: a Number, a Boolean, a List or a String.
fn expand(pattern: &str, depth: u32, random: &mut ChaCha8Rng) -> String {
    let mut text = String::new();
    for letter in pattern.chars() {
        let (patterns, leaves): (_, &[_]) = match letter {
            'N' => (
                NUMBERS,
                &["0", "1", "2", "3", "7", "i", "i", "n", "x", "x", "(i - 1)", "(-5)", "inf"],
            ),
            'B' => (TRUTHS, &["(1 < 2)", "i == 1", "i > 1"]),
            'L' => (LISTS, &["a", "a", "g[1]", "g[2]"]),
            'S' => (STRINGS, &["s", "'a'", "\"bc\"", "''"]),
            _ => {
                text.push(letter);
                continue;
            }
        };
        let choices =
            if depth == 0 || random.next_u32().is_multiple_of(4) { leaves } else { patterns };
        let choice = choices[random.next_u32() as usize % choices.len()];
        text += &expand(choice, depth.saturating_sub(1), random);
    }
    text
}

fn ours(rule: &str) -> String {
    let (mut scope, mut machine) = (Scope::default(), Machine::default());
    let memory = &mut machine.memory;
    let rows = [&[1, 2][..], &[], &[-3, 5, 0]].map(|row| memory.list(row.iter().copied()));
    let words = ["ab", "", "c"].map(|word| memory.text(word));
    for (name, ty, value) in [
        ("n", Type::INT, 3),
        ("x", Type::INT, 2),
        ("s", Type::TEXT, memory.text("abca")),
        ("a", Type::INT.list(), memory.list([4, -1, 0, 7])),
        ("g", Type::INT.list().list(), memory.list(rows)),
        ("words", Type::TEXT.list(), memory.list(words)),
    ] {
        machine.variables[scope.declare(name, ty)] = value;
    }
    let recurrence =
        Recurrence::new(&scope, "f", &["i in range(4)".into()], rule.into(), "0".into());
    let recurrence = recurrence.unwrap_or_else(|error| panic!("{rule}: {error:?}"));
    let mut table = Table::new(&recurrence, machine, 4).unwrap();
    let entries = (0..4).map(|i| {
        let entry = table.entry([i, 0, 0]).ok()?;
        let working = table.working(Some([i, 0, 0]), &|state| recurrence.call(state));
        assert_eq!(working.map(|it| it.value), Ok(entry), "{rule}");
        Some(entry.to_string().replace(&INF.to_string(), "inf"))
    });
    entries.collect::<Option<Vec<_>>>().map_or("error".into(), |entries| entries.join(" "))
}

#[test]
fn random_rules_agree_with_cpython() {
    if !dungeon_testing::has("python3") {
        return;
    }
    let count = std::env::var("RULES").map_or(5000, |count| count.parse().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let rules =
        Vec::from_iter((0..count).map(|at| expand("N if B else N", 1 + at % 3, &mut random)));
    let script = format!("x = 2\n{ORACLE}");
    let mut python = Command::new("python3");
    let python =
        python.args(["-W", "ignore", "-c", &script]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut python = python.spawn().unwrap();
    python.stdin.take().unwrap().write_all(rules.join("\n").as_bytes()).unwrap();
    let theirs = String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(theirs.lines().count(), rules.len());
    let differing = rules.iter().zip(theirs.lines()).filter(|(rule, theirs)| ours(rule) != *theirs);
    let differing = differing.map(|(rule, theirs)| format!("{rule}: {}, not {theirs}", ours(rule)));
    assert_eq!(Vec::from_iter(differing.take(10)).join("\n"), "");
    let errors = theirs.lines().filter(|&line| line == "error").count();
    assert!((rules.len() / 20..rules.len() / 2).contains(&errors), "{errors} errors");
}
