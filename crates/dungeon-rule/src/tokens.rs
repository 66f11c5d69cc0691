//! Cuts an expression into words, numbers, strings and signs.

use crate::Source;
use crate::error::{Result, Span, fail};

/// The most bytes in an expression.
const LONGEST: usize = 10_000;
const DOUBLE_SIGNS: [&str; 8] = ["==", "!=", "<=", ">=", "<<", ">>", "//", "**"];

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// The tokens, which end with an empty one, and the comments.
pub fn tokenize(Source { text, start }: Source<'_>) -> Result<[Vec<Token<'_>>; 2]> {
    if text.len() > LONGEST {
        return fail(&(start..start), format!("this is past the limit of {LONGEST} characters"));
    }
    let (mut tokens, mut comments) = (Vec::new(), Vec::new());
    let mut rest = text;
    loop {
        rest = rest.trim_ascii_start();
        let from = start + text.len() - rest.len();
        let line = rest.lines().next().unwrap_or_default();
        let length = match line.chars().next() {
            None => 0,
            Some('#') => line.len(),
            Some(quote @ ('"' | '\'')) => match line[1..].find([quote, '\\']) {
                Some(at) if line[1 + at..].starts_with(quote) => at + 2,
                _ => {
                    return fail(&(from..from + 1), "a string ends on its line, and holds no `\\`");
                }
            },
            // A dot is kept, so that `1.5` and `math.inf` are refused whole.
            Some(first) if first.is_alphanumeric() || first == '_' => {
                line.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).unwrap_or(line.len())
            }
            Some(_) if DOUBLE_SIGNS.iter().any(|sign| line.starts_with(sign)) => 2,
            Some(sign) => sign.len_utf8(),
        };
        let token = Token { text: &rest[..length], span: from..from + length };
        rest = &rest[length..];
        if token.text.starts_with('#') {
            comments.push(token)
        } else {
            tokens.push(token)
        }
        if length == 0 {
            return Ok([tokens, comments]);
        }
    }
}
