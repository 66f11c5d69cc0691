//! A rule as people type it, put in the one spelling that the evaluator reads.

/// What phones, word processors and habit put in the place of plain Python.
const SPELLINGS: [(&str, &str); 12] = [
    ("“", "\""),
    ("”", "\""),
    ("‘", "'"),
    ("’", "'"),
    ("\u{a0}", " "),
    ("−", "-"),
    ("∞", "inf"),
    ("math.inf", "inf"),
    ("float('inf')", "inf"),
    ("float(\"inf\")", "inf"),
    ("float('-inf')", "-inf"),
    ("float(\"-inf\")", "-inf"),
];

pub fn plain(typed: &str) -> String {
    let text = SPELLINGS.iter().fold(typed.to_owned(), |text, (from, to)| text.replace(from, to));
    text.trim().trim_start_matches("return ").into()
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

/// What follows `ways(i) =`, if the text begins with that `head`.
pub fn body<'a>(text: &'a str, head: &str) -> &'a str {
    let is_head = |left: &str| left.replace(' ', "") == head.replace(' ', "");
    match text.split_once('=') {
        Some((left, right)) if is_head(left) && !right.starts_with('=') => right.trim(),
        _ => text,
    }
}

fn ends_in(text: &str, name: &str) -> bool {
    let is_part_of_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.strip_suffix(name).is_some_and(|before| !before.ends_with(is_part_of_name))
}
