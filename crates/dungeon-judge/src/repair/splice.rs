//! Turns a change to tokens into changes to the lines of the file.

use std::ops::Range;

use super::code::Code;
use super::edit::{Change, line_around};
use super::rules::Position;

/// Puts `text` in the place of some tokens, with a change for each line that then differs.
pub fn replace(code: &Code, tokens: &Range<usize>, text: &str) -> Vec<Change> {
    let span = if text.is_empty() { with_a_space(code, tokens) } else { code.span(tokens) };
    let old = Vec::from_iter(code.text[span.clone()].split('\n'));
    // The last old line takes all the new ones that are left.
    let mut new = text.splitn(old.len(), '\n');
    let (mut changes, mut start) = (Vec::new(), span.start);
    for (old, line) in old.into_iter().zip(code.tokens[tokens.start].line..) {
        let text = new.next().unwrap_or_default().to_owned();
        if text != old {
            changes.push(Change { line, span: start..start + old.len(), text });
        }
        start += old.len() + 1;
    }
    changes
}

/// The bytes of tokens that are to be deleted, with one of the spaces around them.
fn with_a_space(code: &Code, tokens: &Range<usize>) -> Range<usize> {
    let span = code.span(tokens);
    let has_neighbour = |at| !code.is_after_break(at);
    let before = has_neighbour(tokens.start).then(|| code.tokens[tokens.start - 1].span.end);
    let after = has_neighbour(tokens.end).then(|| code.tokens[tokens.end].span.start);
    match before {
        Some(before) if before < span.start => {
            let is_prefix = after == Some(span.end) && !code.is(tokens.end, ", ; : ) ]");
            if is_prefix { span } else { before..span.end }
        }
        _ => span.start..after.unwrap_or(span.end),
    }
}

/// Adds a statement beside another, or at the top of its block. It gets a line of its own, unless
/// its neighbours share one.
pub fn insert(code: &Code, line: usize, position: Position, text: &str) -> Option<Change> {
    let own = &code.lines[line];
    // A `return` above other statements would only cut them off.
    let next = code.lines.get(own.statement.end).filter(|it| it.parent == own.parent);
    let is_last = next.is_none_or(|it| code.is(it.tokens.start, "} return"));
    if regex!(r"^return\b").is_match(text) && !(position == Position::After && is_last) {
        return None;
    }
    let (after, indent) = match position {
        Position::Inside => (own, code.lines[own.statement.clone()].get(1)?.indent),
        Position::After => (&code.lines[own.statement.end - 1], own.indent),
        Position::Before | Position::Instead => {
            let first = &code.tokens[own.tokens.start];
            let (at, text) = match code.is_after_break(own.tokens.start) {
                true => {
                    let start = line_around(code.text, first.span.start).start;
                    (start, format!("{}{text}\n", own.indent))
                }
                false => (first.span.start, format!("{text} ")),
            };
            return Some(Change { line: first.line, span: at..at, text });
        }
    };
    let last = &code.tokens[after.tokens.end - 1];
    let (at, text) = match code.is_after_break(after.tokens.end) {
        true => (line_around(code.text, last.span.end).end, format!("\n{indent}{text}")),
        false => (last.span.end, format!(" {text}")),
    };
    Some(Change { line: last.line, span: at..at, text })
}
