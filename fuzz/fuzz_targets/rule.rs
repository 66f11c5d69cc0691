//! No text panics the parser, and no rule that it takes panics the evaluator.

#![no_main]

use dungeon_rule::{Machine, Recurrence, Scope, Table, Type};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut scope, mut machine) = (Scope::default(), Machine::default());
    machine.variables[scope.declare("n", Type::INT)] = 3;
    machine.variables[scope.declare("s", Type::TEXT)] = machine.memory.text("abé");
    machine.variables[scope.declare("a", Type::INT.list())] = machine.memory.list([4, -1, 0]);
    let mut recipes = scope.clone();
    recipes.draws = true;
    let clauses = recipes.clauses(text.into()).map(drop);

    let state = ["i in range(n)".into(), "j in range(i, n)".into()];
    let rule = Recurrence::new(&scope, "f", &state, text.into(), "f(0, 2)".into());
    let evaluated = rule.as_ref().map_err(Clone::clone).and_then(|rule| {
        rule.rule.respelt(&rule.rule.root, &|arguments| arguments.join(","));
        rule.branches();
        let mut table = Table::new(rule, machine, 100)?;
        let answer = table.answer()?;
        // The working does more steps in all, and so may meet their limit.
        if let Ok(working) = table.working(Some([0, 2, 0]), &|state| rule.call(state)) {
            assert_eq!(working.value, answer);
        }
        Ok(())
    });
    for error in [clauses, evaluated].into_iter().filter_map(Result::err) {
        assert!(error.span.start <= error.span.end && !error.message.is_empty());
    }
});
