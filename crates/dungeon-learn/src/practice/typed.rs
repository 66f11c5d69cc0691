//! A rule as people type it, put in the one spelling that the evaluator reads.

use dungeon_read::ReadError;

/// What phones, word processors and habit put in the place of plain Python.
const SPELLINGS: [(&str, &str); 18] = [
    ("“", "\""),
    ("”", "\""),
    ("‘", "'"),
    ("’", "'"),
    ("\u{a0}", " "),
    ("−", "-"),
    ("×", "*"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("&&", " and "),
    ("||", " or "),
    ("∞", "inf"),
    ("math.inf", "inf"),
    ("float('inf')", "inf"),
    ("float(\"inf\")", "inf"),
    ("float('-inf')", "-inf"),
    ("float(\"-inf\")", "-inf"),
];

pub fn plain(typed: &str) -> String {
    let text = SPELLINGS.iter().fold(typed.to_owned(), |text, (from, to)| text.replace(from, to));
    text.trim().trim_start_matches("return ").trim_end_matches(';').into()
}

/// Whether the text calls or indexes something of this name.
pub fn uses(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        ends_in(&text[..at + name.len()], name) && text[at + name.len()..].starts_with(['(', '['])
    })
}

/// The same with each entry of the table written as a call: `dp[r][c]` becomes `dp(r, c)`.
pub fn with_calls(text: &str, table: &str) -> String {
    // For each open bracket, whether it is one of the table's.
    let (mut called, mut open, mut letters) = (String::new(), Vec::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '[' => {
                open.push(ends_in(&called, table));
                called.push(if open.ends_with(&[true]) { '(' } else { '[' });
            }
            ']' if open.ends_with(&[true]) && letters.next_if_eq(&'[').is_some() => called += ", ",
            ']' => called.push(if open.pop() == Some(true) { ')' } else { ']' }),
            _ => called.push(letter),
        }
    }
    called
}

/// Equations, as a textbook has them, joined by `if` and `else`. `f(0) = f(1) = 1` is a case for
/// each of its heads, and `f(i) = ...` is for all the rest. Any other text is left as it is.
pub fn as_one_expression(text: &str, table: &str, axes: &[&str]) -> Result<String, ReadError> {
    let mut equations: Vec<(Vec<Vec<&str>>, String)> = Vec::new();
    for line in text.split(['\n', ';']) {
        let (mut heads, mut rest) = (Vec::new(), line);
        while let Some((parts, after)) = head(rest, table) {
            heads.push(parts);
            rest = after;
        }
        match equations.last_mut() {
            _ if !heads.is_empty() => equations.push((heads, rest.trim().into())),
            Some((_, value)) => *value += &format!("\n{line}"),
            None => return Ok(text.into()),
        }
    }
    let mut cases = Vec::new();
    for (heads, value) in &equations {
        let value = value.trim().trim_end_matches(',');
        for parts in heads {
            let fixed = axes.iter().zip(parts).filter(|(axis, part)| axis != part);
            let tests = Vec::from_iter(fixed.map(|(axis, part)| format!("{axis} == {part}")));
            cases.push(match (tests.is_empty(), value.contains(" else ")) {
                (true, _) => (true, value.to_owned()),
                (false, true) => (false, format!("({value}) if {}", tests.join(" and "))),
                (false, false) => (false, format!("{value} if {}", tests.join(" and "))),
            });
        }
    }
    cases.sort_by_key(|&(is_general, _)| is_general);
    if !cases.last().is_some_and(|&(is_general, _)| is_general) {
        let help = format!("write one as `{table}({}) = ...`", axes.join(", "));
        return Err(ReadError::new("no equation is for an entry in general").help(help));
    }
    Ok(Vec::from_iter(cases.into_iter().map(|(_, case)| case)).join(" else\n"))
}

/// The arguments of the `table(...) =` that a line begins with, and the rest of the line.
fn head<'a>(line: &'a str, table: &str) -> Option<(Vec<&'a str>, &'a str)> {
    let (left, rest) = line.split_once('=').filter(|(_, rest)| !rest.starts_with('='))?;
    let parts = left.trim().strip_prefix(table)?.strip_prefix('(')?.strip_suffix(')')?;
    Some((parts.split(',').map(str::trim).collect(), rest))
}

fn ends_in(text: &str, name: &str) -> bool {
    let is_part_of_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.strip_suffix(name).is_some_and(|before| !before.ends_with(is_part_of_name))
}
