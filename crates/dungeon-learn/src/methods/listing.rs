//! Each method as a Python solution, written from the rule.

use dungeon::Method;
use dungeon_rule::{Axis, Expression, INF, Node, Recurrence, Type};

use super::stage::line;
use crate::frames::{Line, Listing};
use crate::{Kind, Language, Problem};

/// Spells a call of the table, given its arguments.
type Spelling<'a> = &'a dyn Fn(&[String]) -> String;

impl Problem {
    /// The Python of one of its [`methods`](Self::methods).
    pub fn listing(&self, method: Method) -> Option<Listing> {
        let recurrence =
            &self.tables.first().filter(|_| self.methods().contains(&method))?.recurrence;
        Some(self.listing_of(recurrence, method))
    }

    /// Any recurrence for this problem as a solution in Python, with no memo.
    pub(crate) fn recursion(&self, recurrence: &Recurrence) -> String {
        self.listing_of(recurrence, Method::Recursive).code()
    }

    fn listing_of(&self, recurrence: &Recurrence, method: Method) -> Listing {
        let state = Vec::from_iter(recurrence.axes.iter().map(|axis| axis.name.clone()));
        let mut writer = Writer { problem: self, recurrence, method, state, lines: Vec::new() };
        writer.header();
        match method {
            Method::Table | Method::Rolling if self.plan().fits_lists => writer.lists(),
            _ => writer.function(),
        }
        Listing { language: Language::Python, lines: writer.lines }
    }
}

struct Writer<'a> {
    problem: &'a Problem,
    recurrence: &'a Recurrence,
    method: Method,
    /// The names of the state's parts.
    state: Vec<String>,
    lines: Vec<Line>,
}

impl Writer<'_> {
    /// Adds code, `depth` levels in. A frame with this `key` lights it, and shows the `note`.
    fn put(&mut self, depth: usize, code: &str, key: &str, note: &str) {
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        for line in code.split('\n') {
            let text = format!("{}{line}", "    ".repeat(depth)).trim_end().to_owned();
            self.lines.push(Line {
                text,
                number: Some(self.lines.len() + 1),
                key: given(key),
                note: given(note),
            });
        }
    }

    /// A name for a variable of the listing's own.
    fn unused(&self, name: &str) -> String {
        let Recurrence { name: table, rule, .. } = self.recurrence;
        let is_taken = self.problem.signature.scope.find(name).is_some()
            || self.state.iter().chain([table]).any(|it| it == name)
            || rule.declared().iter().any(|it| it.0 == name);
        if is_taken { self.unused(&format!("{name}_")) } else { name.into() }
    }

    fn header(&mut self) {
        let (problem, Recurrence { rule, answer, axes, .. }) = (self.problem, self.recurrence);
        let (signature, mut used) = (problem.signature, vec![rule, answer]);
        used.extend(axes.iter().map(|axis| &axis.clause));
        let mut lets = Vec::new();
        for clause in signature.lets.iter().rev() {
            if clause
                .declared()
                .iter()
                .any(|&(_, variable)| used.iter().any(|it| it.reads(variable)))
            {
                used.push(clause);
                lets.insert(0, code(clause, &clause.root, &|_| String::new()));
            }
        }
        let keeps_total = self.running_total().is_some();
        if keeps_total
            || signature.impossible.is_some()
            || used.iter().any(|it| it.infinity().is_some())
        {
            self.put(0, "from math import inf\n\n", "", "");
        }
        let params = problem.params.iter().map(|it| format!(", {}: {}", it.name, python(it.kind)));
        let (params, returns) = (String::from_iter(params), python(problem.returns));
        self.put(
            0,
            &format!("class Solution:\n    def {}(self{params}) -> {returns}:", problem.function),
            "",
            "",
        );
        lets.iter().for_each(|clause| self.put(2, clause, "", ""));
    }

    /// The recursions. The loops use the same function if the rule calls states that lists cannot hold.
    fn function(&mut self) {
        let (name, state) = (&self.recurrence.name, self.state.join(", "));
        let call = &|arguments: &[String]| format!("{name}({})", arguments.join(", "));
        let key = if self.state.len() == 1 { state.clone() } else { format!("({state})") };
        let (meaning, is_plain) =
            (format!("{}.", self.problem.tables[0].meaning), self.method == Method::Recursive);
        let store = self.unused(if self.method == Method::Memo { "memo" } else { "table" });
        if !is_plain {
            self.put(2, &format!("{store} = {{}}\n"), "", "");
        }
        self.put(2, &format!("def {}:", call(&self.state)), "define", &meaning);
        if !is_plain {
            let recall = format!("if {key} in {store}:\n    return {store}[{state}]");
            self.put(
                3,
                &recall,
                "recall",
                "A subproblem that was solved before is not solved again.",
            );
        }
        if self.method == Method::Memo {
            self.cases(3, &format!("{store}[{state}] = "), call);
            self.put(3, &format!("return {store}[{state}]"), "", "");
        } else {
            self.cases(3, "return ", call);
        }
        self.put(2, "", "", "");
        if matches!(self.method, Method::Table | Method::Rolling) {
            let (first, reach) =
                (if self.state.len() == 1 { "" } else { "[0]" }, self.problem.plan().reach);
            let key = self.unused("at");
            let forget = format!(
                "{store} = {{{key}: {store}[{key}] for {key} in {store} if abs({key}{first} - {}) <= {reach}}}",
                self.state[0]
            );
            let depth = self.loops(Some(&forget[..]).filter(|_| self.method == Method::Rolling));
            self.put(depth, &format!("{store}[{state}] = {}", call(&self.state)), "", "");
            self.keep_total(depth, call);
        }
        self.answer(call);
    }

    /// The table and the rolling row.
    fn lists(&mut self) {
        let (Recurrence { name, axes, rule, .. }, plan) = (self.recurrence, self.problem.plan());
        let blank = if rule.root.ty == Type::BOOL { "False" } else { "0" };
        let list = |axes: &[Axis]| {
            let Some((last, outer)) = axes.split_last() else {
                return format!("[{blank}] * {}", plan.reach + 1);
            };
            let row = format!("[{blank}] * {}", bracketed(last.end()));
            outer
                .iter()
                .rev()
                .fold(row, |row, it| format!("[{row} for {} in range({})]", it.name, it.end()))
        };
        let (rolls, first) = (self.method == Method::Rolling, self.state[0].clone());
        let old = self.unused("old");
        let has_old = rolls && axes.len() > 1 && plan.in_place.is_none();
        let indexes =
            |arguments: &[String]| String::from_iter(arguments.iter().map(|it| format!("[{it}]")));
        let in_new_row = &|arguments: &[String]| match arguments {
            [only] if rolls => format!("{name}[{} % {}]", bracketed(only), plan.reach + 1),
            _ => format!("{name}{}", indexes(&arguments[usize::from(rolls)..])),
        };
        let in_either_row = &|arguments: &[String]| match has_old && arguments[0] != first {
            true => format!("{old}{}", indexes(&arguments[1..])),
            false => in_new_row(arguments),
        };
        let empty = list(&axes[usize::from(rolls)..]);
        let note = match rolls {
            true => "Only the entries that are still needed are kept.".to_owned(),
            false => format!("{}.", self.problem.tables[0].meaning),
        };
        self.put(2, &format!("{name} = {}", if has_old { "[]" } else { &empty }), "define", &note);
        let depth =
            self.loops(Some(&format!("{old}, {name} = {name}, {empty}")[..]).filter(|_| has_old));
        self.cases(depth, &format!("{} = ", in_new_row(&self.state)), in_either_row);
        self.keep_total(depth, in_new_row);
        self.answer(in_new_row);
    }

    /// Opens a loop for each axis, and gives the depth of their body.
    fn loops(&mut self, for_each_row: Option<&str>) -> usize {
        if let Some((_, fold)) = self.running_total() {
            let start = [("min", "inf"), ("max", "-inf")]
                .iter()
                .find(|it| it.0 == fold)
                .map_or("0", |it| it.1);
            self.put(2, &format!("{} = {start}", self.unused("overall")), "", "");
        }
        let directions = self.problem.plan().directions(self.method);
        for (at, axis) in self.recurrence.axes.iter().enumerate() {
            let range = code(&axis.clause, axis.range(), &|_| String::new());
            let range = if directions[at] { format!("reversed({range})") } else { range };
            let (key, note) = if at == 0 {
                ("row", "Each entry comes after those that it reads.")
            } else {
                ("", "")
            };
            self.put(2 + at, &format!("for {} in {range}:", axis.name), key, note);
            for_each_row.filter(|_| at == 0).inspect(|code| self.put(3, code, key, note));
        }
        2 + self.state.len()
    }

    /// The rule as a chain of statements, each of which begins with `verb`.
    fn cases(&mut self, depth: usize, verb: &str, spelling: Spelling) {
        let (rule, returns) = (&self.recurrence.rule, verb == "return ");
        for (at, branch) in self.recurrence.branches().iter().enumerate() {
            let opening = match branch.condition.map(|it| code(rule, it, spelling)) {
                Some(condition) if at == 0 || returns => format!("if {condition}:"),
                Some(condition) => format!("elif {condition}:"),
                None if at == 0 || returns => String::new(),
                None => "else:".into(),
            };
            let statement = format!("{verb}{}", code(rule, branch.value, spelling));
            if !opening.is_empty() {
                self.put(depth, &opening, "", "");
            }
            self.put(
                depth + usize::from(!opening.is_empty()),
                &statement,
                &line(at),
                &branch.comment,
            );
        }
    }

    /// The part of the answer that a rolling row must keep up to date, and its function.
    fn running_total(&self) -> Option<(&str, &str)> {
        let node = self.recurrence.running_total().filter(|_| self.method == Method::Rolling)?;
        let text = self.recurrence.answer.text(&node.span);
        Some((text, &text[..3]))
    }

    fn keep_total(&mut self, depth: usize, spelling: Spelling) {
        let overall = self.unused("overall");
        let code = match self.running_total() {
            None => return,
            Some((_, "sum")) => format!("{overall} += {}", spelling(&self.state)),
            Some((_, fold)) => format!("{overall} = {fold}({overall}, {})", spelling(&self.state)),
        };
        self.put(depth, &code, "", "");
    }

    fn answer(&mut self, spelling: Spelling) {
        let answer = &self.recurrence.answer;
        let value = match self.running_total() {
            Some((total, _)) => {
                laid_out(&answer.text(&answer.root.span).replace(total, &self.unused("overall")))
            }
            None => code(answer, &answer.root, spelling),
        };
        let is_infinite = match self.recurrence.rule.infinity() {
            Some(INF) => "answer == inf",
            _ => "abs(answer) == inf",
        };
        let code = match self.problem.signature.impossible {
            Some(instead) => {
                format!("answer = {value}\nreturn {instead} if {is_infinite} else answer")
            }
            None if self.problem.returns == Kind::Int && answer.root.ty == Type::BOOL => {
                format!("return int({value})")
            }
            None => format!("return {value}"),
        };
        self.put(2, &code, "answer", &answer.comment(0..usize::MAX));
    }
}

fn code(expression: &Expression, node: &Node, spelling: Spelling) -> String {
    laid_out(&expression.respelt(node, spelling))
}

/// Keeps the line breaks that are inside brackets, since Python allows no others.
fn laid_out(code: &str) -> String {
    let (mut text, mut open) = (String::new(), 0);
    for line in code.lines().filter(|line| !line.trim().is_empty()) {
        text +=
            &if open > 0 { format!("\n{}", line.trim_end()) } else { format!(" {}", line.trim()) };
        open +=
            line.matches(['(', '[']).count() as isize - line.matches([')', ']']).count() as isize;
    }
    text.trim_start().to_owned()
}

/// A term that is safe beside `*` or `%`.
fn bracketed(term: &str) -> String {
    let mut open = 0;
    let is_whole = term.chars().all(|c| {
        open += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        open > 0 || c.is_alphanumeric() || "_)]".contains(c)
    });
    if is_whole { term.to_owned() } else { format!("({term})") }
}

fn python(kind: Kind) -> &'static str {
    match kind {
        Kind::Bool => "bool",
        Kind::Int => "int",
        Kind::Text => "str",
        Kind::Ints => "list[int]",
        Kind::Texts => "list[str]",
        Kind::Grid | Kind::Triangle => "list[list[int]]",
        Kind::Bits => "list[list[str]]",
    }
}
