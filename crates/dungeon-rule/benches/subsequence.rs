//! The table of longest common subsequences of two texts of 1,000 letters, here and in CPython:
//! `cargo bench -p dungeon-rule`. It fails unless ours takes under a tenth of the time.

use std::process::{Command, ExitCode};
use std::time::Instant;

use dungeon_rule::{Machine, Recurrence, Scope, Table, Type};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const RULE: &str = "0 if i == 0 or j == 0 else \
    f(i - 1, j - 1) + 1 if a[i - 1] == b[j - 1] else \
    max(f(i - 1, j), f(i, j - 1))";
const ROUNDS: usize = 9;

/// The rule stands in the loop itself, and a call is no more than a look into a list of lists.
const SCRIPT: &str = "
import sys, time
def solve(a, b):
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    def f(i, j):
        return table[i][j]
    for i, row in enumerate(table):
        for j in range(len(b) + 1):
            row[j] = RULE
    return f(len(a), len(b))
started = time.perf_counter()
print(solve(*sys.argv[1:]), time.perf_counter() - started)
";

fn ours(texts: &[String; 2]) -> (i64, f64) {
    let (started, mut scope, mut machine) = (Instant::now(), Scope::default(), Machine::default());
    for (name, text) in ["a", "b"].into_iter().zip(texts) {
        machine.variables[scope.declare(name, Type::TEXT)] = machine.memory.text(text);
    }
    let state = ["i in range(len(a) + 1)".into(), "j in range(len(b) + 1)".into()];
    let lcs =
        Recurrence::new(&scope, "f", &state, RULE.into(), "f(len(a), len(b))".into()).unwrap();
    let answer = Table::new(&lcs, machine, 2_000_000).unwrap().answer_by_loops([false; 3]).unwrap();
    (answer, started.elapsed().as_secs_f64())
}

fn cpython(texts: &[String; 2]) -> (i64, f64) {
    let script = SCRIPT.replace("RULE", RULE);
    let output = Command::new("python3").args(["-c", &script]).args(texts).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    let (answer, seconds) = output.trim().split_once(' ').unwrap();
    (answer.parse().unwrap(), seconds.parse().unwrap())
}

fn main() -> ExitCode {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut letter = || char::from(b'a' + (random.next_u32() % 26) as u8);
    let texts = [(); 2].map(|()| String::from_iter((0..1000).map(|_| letter())));
    let (mut best, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        let (ours, cpython) = (ours(&texts), cpython(&texts));
        assert_eq!(ours.0, cpython.0);
        (best, theirs) = (best.min(ours.1), theirs.min(cpython.1));
    }
    let ratio = best / theirs;
    println!("{:.1} ms, against {:.1} ms in CPython: {ratio:.3}", best * 1e3, theirs * 1e3);
    if ratio < 0.1 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
