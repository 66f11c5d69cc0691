//! Each fault is one error with its place, and no table needs a deep stack.

use dungeon_rule::{Machine, Recurrence, Result, Scope, Table, Type};

/// `f(n)` by this rule, over the states 0 to `n`.
fn answer(rule: &str, n: i64) -> Result<i64> {
    let (mut scope, mut machine) = (Scope::default(), Machine::default());
    machine.variables[scope.declare("n", Type::INT)] = n;
    machine.variables[scope.declare("a", Type::INT.list())] = machine.memory.list([4, 5]);
    let state = ["i in range(n + 1)".into()];
    let recurrence = Recurrence::new(&scope, "f", &state, rule.into(), "f(n)".into())?;
    Table::new(&recurrence, machine, 2_000_000)?.answer()
}

#[test]
fn a_fault_is_told_with_its_place() {
    for (rule, place, cause) in [
        ("1 if i == 0 else 10 * f(i - 1)", "10 * f(i - 1)", "in f(19), a number passes 10**18"),
        ("1 + f(i)", "f(i)", "leads back to f(1000), in a circle"),
        ("f((i + 1) % 700)", "f((i + 1) % 700)", "in a circle"),
        ("1 + f(i + 1)", "f(i + 1)", "a base case is missing"),
        ("a[i]", "a[i]", "in f(1000), index 1000 is out of range, for a length of 2"),
        ("a[-1]", "a[-1]", "index -1 is negative"),
        ("len(a[-1:])", "a[-1:]", "index -1 is negative"),
        ("1 // (n - i)", "1 // (n - i)", "divides by zero"),
        ("inf - inf", "inf - inf", "has no value"),
        ("f(inf)", "f(inf)", "cannot pass 10**17"),
        ("min(x for x in a if x > 9)", "min(x for x in a if x > 9)", "add `default=`"),
        ("sum(1 for x in range(10**9) for y in a)", "", "limit of 500,000,000 steps"),
        ("len([0] * 10**12)", "[0] * 10**12", "limit of 30,000,000 items"),
        ("1 + b[i]", "b", "`b` is no variable here; those are: n, a, i"),
        ("sum(i for x in a for i in [i])", "i for x in a for i in [i]", "`i` means two things"),
        ("f[i - 1]", "f", "call the table, as in `f(...)`"),
        ("f(i, 1)", "f(i, 1)", "one argument for each part of `state`"),
        ("float('inf')", "float('inf')", "write `inf`"),
        ("randint(1, 2)", "randint(1, 2)", "no function here"),
        ("a + 1", "1", "this is a number, where a list of numbers is needed"),
        ("a", "a", "this is a list of numbers, where a number is needed"),
        ("i / 2", "/", "divide with `//`"),
        ("i < 1 || i > 2", "|", "write `and`, `or` and `not`"),
        ("1e9", "1e9", "whole number"),
        ("0 if i = 0 else 1", "=", "compare with `==`"),
        ("0 if i == 0", "", "ends where `else` should come"),
        ("min(1, 2", "", "ends where `,` or `)` should come"),
        ("len(x for x in a)", "x for x in a", "square brackets"),
        ("len('ab)", "'", "a string ends on its line"),
    ] {
        let error = answer(rule, 1000).unwrap_err();
        assert!(error.message.contains(cause), "{rule}: {}", error.message);
        assert!(place.is_empty() || rule[error.span.clone()] == *place, "{rule}: {error:?}");
    }
}

#[test]
fn no_text_is_too_deep_for_a_small_stack() {
    let rules = [
        "(".repeat(4000),
        "-".repeat(4000) + "1",
        "not ".repeat(2000) + "1",
        "1 + ".repeat(2000) + "1",
        "2 ** ".repeat(1900) + "1",
        "1 < ".repeat(2000) + "1",
        "1 if i else ".repeat(800) + "1",
        format!("sum(1{})", " for x in a".repeat(800)),
        format!("a{}", "[0:]".repeat(2000)),
        (0..16).fold("i".into(), |middle, _| format!("(0 < {middle} < 2)")),
        "1".repeat(20_000),
    ];
    on_a_small_stack(move || {
        for rule in rules {
            assert!(answer(&rule, 1).unwrap_err().message.contains("past the limit"), "{rule}");
        }
    });
}

#[test]
fn a_million_calls_deep_need_no_deep_stack() {
    on_a_small_stack(|| {
        assert_eq!(answer("0 if i == 0 else 1 + f(i - 1)", 1_000_000), Ok(1_000_000));
        let nested = (0..6).fold("f(i - 1)".into(), |it, _| format!("min({it} for x in [1])"));
        assert_eq!(answer(&format!("7 if i == 0 else {nested}"), 50_000), Ok(7));
        // One entry that needs very many others is not started anew for each.
        assert_eq!(answer("1 if i < n else sum(f(x) for x in range(n))", 1_000_000), Ok(1_000_000));
    });
}

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap();
}
