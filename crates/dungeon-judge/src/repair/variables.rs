//! Guesses what a solution's variables hold, and where they can be used, from how they are written.
//!
//! A wrong guess costs little: an edit that fails, or one that is not tried.

use std::collections::HashMap;
use std::ops::Range;

use dungeon_learn::Language;

use super::code::Code;
use crate::TokenKind;

/// What is known of a name.
#[derive(Default)]
pub struct Variable {
    /// 0 for a number, 1 for a row, 2 for a table.
    pub dimensions: usize,
    /// Whether it stands in a subscript, or is counted by a loop.
    pub is_index: bool,
    /// The token that first names it.
    pub first: usize,
    /// For each use of the name, the lines from there to the end of its block.
    scopes: Vec<Range<usize>>,
}

impl Variable {
    /// Whether it can be used on `line` or, with `is_before`, on a new line just above that.
    pub fn is_visible(&self, line: usize, is_before: bool) -> bool {
        self.scopes.iter().any(|it| it.contains(&line) && !(is_before && it.start == line))
    }
}

/// The name that starts at a token, with any `self.`, and the token after it.
pub fn name_at<'a>(code: &Code<'a>, at: usize) -> Option<(&'a str, usize)> {
    let is_field = code.is(at, "self this") && code.is(at + 1, ".");
    let last = if is_field { at + 2 } else { at };
    let is_name = code.tokens.get(last)?.kind == TokenKind::Word
        && !code.follows(at, ". :: @")
        && !code.is_reserved(last);
    is_name.then(|| (code.slice(&(at..last + 1)), last + 1))
}

/// The token after each of the subscripts that start at `at`.
pub fn subscripts(code: &Code, at: usize) -> Vec<usize> {
    let after = |at: usize| {
        let close = code.tokens.get(at).filter(|it| it.text == "[")?.partner?;
        let is_slice = (at..close).any(|at| code.is(at, ": :: .."));
        (!is_slice).then_some(close + 1)
    };
    std::iter::successors(after(at), |&at| after(at)).collect()
}

/// Every variable, by its name.
pub fn variables<'a>(code: &Code<'a>) -> HashMap<&'a str, Variable> {
    let names = || (0..code.tokens.len()).filter_map(|at| Some((at, name_at(code, at)?)));
    let mut variables: HashMap<&str, Variable> = HashMap::new();
    // A name that is only ever called, or given a lambda, is a function.
    let names_function = |at, end| {
        let line = code.line_of(at);
        code.is(end, "( ! ::")
            || code.lines[line].is_function && code.function_name(line) == Some(at)
    };
    for (_, (name, _)) in names().filter(|&(at, (_, end))| !names_function(at, end)) {
        variables.entry(name).or_insert(Variable { first: usize::MAX, ..Variable::default() });
    }
    for (at, (name, end)) in names() {
        let Some(variable) = variables.get_mut(name) else { continue };
        let (line, subscripts) = (code.line_of(at), subscripts(code, end));
        let is_list = is_used_as_list(code, at, subscripts.last().map_or(end, |&end| end));
        variable.dimensions = variable.dimensions.max(subscripts.len() + usize::from(is_list));
        variable.first = variable.first.min(at);
        variable.is_index |= code.subscript_around(at).is_some() || code.is(end, "++ -- in");
        variable.scopes.push(if name.contains('.') { 0..usize::MAX } else { scope(code, line) });
    }
    for (at, (name, end)) in names() {
        let assigned = assigned_dimensions(code, at..end, &variables).unwrap_or(0);
        variables.entry(name).and_modify(|it| it.dimensions = it.dimensions.max(assigned));
    }
    variables
}

/// The dimensions that a name gets from another variable, as in `row = dp[i]` or `for row in dp`.
fn assigned_dimensions(
    code: &Code,
    name: Range<usize>,
    variables: &HashMap<&str, Variable>,
) -> Option<usize> {
    // In `a, b = x, y`, the value after the `=` is not that of `b`.
    if !code.is(name.end, "= in of :") || code.follows(name.start, ",") {
        return None;
    }
    let (other, end) = name_at(code, name.end + 1)?;
    let subscripts = subscripts(code, end);
    // `row.length` is no list, whatever `row` is.
    if code.is(*subscripts.last().unwrap_or(&end), ". (") {
        return None;
    }
    let is_loop = !code.is(name.end, "=");
    variables.get(other)?.dimensions.checked_sub(subscripts.len() + usize::from(is_loop))
}

/// Whether the tokens `at..end` are measured, looped over, given a list's method, or set to a list.
fn is_used_as_list(code: &Code, at: usize, end: usize) -> bool {
    let methods =
        "length size len append push push_back add get set has put count fill iter forEach";
    code.follows(at, "(") && code.follows(at - 1, "len sorted enumerate") && code.is(end, ")")
        || code.follows(at, "in of range") && code.is(end, ": ) {")
        || code.is(end, ".") && code.is(end + 1, methods)
        || code.is(end, "=") && makes_list(code, end + 1)
}

/// Whether the value that starts at a token is a new list.
pub fn makes_list(code: &Code, at: usize) -> bool {
    code.is(at, "[ Array list")
        || code.is(at, "new") && (code.is(at + 1, "Array") || code.is(at + 2, "["))
        || code.is(at + 1, "*") && code.is(at + 2, "[")
}

/// The lines on which a name that is written on this one is surely known.
fn scope(code: &Code, line: usize) -> Range<usize> {
    let is_loop = code.is(code.lines[line].tokens.start, "for");
    let owner = code.outward(line).find(|&at| {
        let holds_names = code.language != Language::Python || code.lines[at].is_function;
        code.has_block(at) && (holds_names || at == line && is_loop)
    });
    line..owner.map_or(usize::MAX, |owner| code.lines[owner].statement.end)
}
