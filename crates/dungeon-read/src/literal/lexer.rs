//! The tokens that JSON, Python, Java, C and Rust literals have in common.

use std::ops::Range;

use crate::error::{Fault, quoted};

/// The most brackets that may be open at once.
pub(super) const MAX_DEPTH: usize = 64;
pub(super) const GRID_EXAMPLE: &str = "a grid is a list of rows, as in [[1,2],[3,4]]";

/// Blanks that come with text pasted from a page: no-break and zero-width spaces, curly quotes.
const WIDE_BLANKS: [&str; 6] =
    ["\u{a0}", "\u{200b}", "\u{3000}", "\u{feff}", "\u{201c}", "\u{201d}"];
const WIDE_COLON: &str = "\u{ff1a}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Open,
    Close,
    Comma,
    Semicolon,
    /// `=` or `:`.
    Assign,
    Quoted,
    /// A number, a name, or anything else.
    Word,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'t> {
    pub kind: TokenKind,
    /// As written, quotes included.
    pub text: &'t [u8],
    pub start: usize,
    pub starts_line: bool,
}

impl<'t> Token<'t> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The text within its quotes, if it has any.
    pub fn content(&self) -> &'t [u8] {
        if self.kind == TokenKind::Quoted { &self.text[1..self.text.len() - 1] } else { self.text }
    }

    /// Whether this could name a type or a constructor: `vec!`, `new`, `int[]`, `&`.
    pub fn is_name(&self) -> bool {
        self.kind == TokenKind::Word
            && (self.text[0].is_ascii_alphabetic() || b"_&".contains(&self.text[0]))
    }

    /// Whether this heads the part of a problem's example that follows its input.
    pub fn ends_input(&self) -> bool {
        const HEADINGS: [&str; 6] = [
            "output",
            "expected",
            "explanation",
            "\u{8f93}\u{51fa}",
            "\u{89e3}\u{91ca}",
            "constraints",
        ];
        let word = self.text.strip_prefix(b"**").unwrap_or(self.text);
        let word = word.strip_suffix(b"**").unwrap_or(word);
        HEADINGS.iter().any(|heading| word.eq_ignore_ascii_case(heading.as_bytes()))
    }

    /// The bracket that closes this one.
    pub fn closer(&self) -> u8 {
        match self.text {
            b"[" => b']',
            b"{" => b'}',
            _ => b')',
        }
    }

    /// Checks that `token` closes this bracket.
    pub fn closed_by(&self, token: &Token) -> Result<(), Fault> {
        let closer = quoted(&[self.closer()]);
        match token.kind {
            _ if token.text == [self.closer()] => Ok(()),
            TokenKind::End => {
                Err(Fault::new(token.span(), format!("the input ends before the closing {closer}"))
                    .label(format!("{closer} expected"))
                    .help(if token.hides_comment() {
                        "inside brackets `#` starts a comment; write a wall as null"
                    } else {
                        "it may be cut short; copy all of it again"
                    }))
            }
            _ => Err(token.unexpected(&closer)),
        }
    }

    /// Whether the end of the input came in a `#` comment with a bracket in it.
    fn hides_comment(&self) -> bool {
        self.text.starts_with(b"#") && self.text.iter().any(|byte| b"]}".contains(byte))
    }

    pub fn unexpected(&self, expected: &str) -> Fault {
        let found = if self.kind == TokenKind::End {
            "the end of the input".into()
        } else {
            quoted(self.text)
        };
        Fault::new(self.span(), format!("expected {expected}, but found {found}"))
            .label(format!("{expected} expected"))
    }

    pub fn too_deep(&self) -> Fault {
        Fault::new(self.span(), format!("brackets are nested more than {MAX_DEPTH} deep"))
            .help(GRID_EXAMPLE)
    }
}

#[derive(Clone)]
pub(super) struct Lexer<'t> {
    pub text: &'t [u8],
    pub at: usize,
    /// The quote that the whole grid stands in. It and its escapes count as blanks.
    wrapper: Option<u8>,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self { text, at: 0, wrapper: None }
    }

    pub fn peek(&self) -> Token<'t> {
        self.clone().next()
    }

    /// Steps into quotes that come next, if a bracket opens right inside them.
    pub fn enter_quotes(&mut self) {
        let mut ahead = self.clone();
        ahead.skip_blanks();
        if let [quote @ (b'"' | b'\''), rest @ ..] = &self.text[ahead.at..]
            && matches!(rest.trim_ascii_start(), [b'[' | b'{', ..])
        {
            self.wrapper = Some(*quote);
        }
    }

    /// The next token. The end lies just after the last token, and spans any comment there.
    #[inline]
    pub fn next(&mut self) -> Token<'t> {
        let from = self.at;
        let starts_line = self.skip_blanks() || from == 0;
        let rest = &self.text[self.at..];
        let (kind, len) = match rest {
            [] => {
                let text = self.text[from..].trim_ascii();
                let start = if text.is_empty() {
                    from
                } else {
                    self.at - self.text[from..].trim_ascii_start().len()
                };
                return Token { kind: TokenKind::End, text, start, starts_line };
            }
            [b'[' | b'{' | b'(', ..] => (TokenKind::Open, 1),
            [b']' | b'}' | b')', ..] => (TokenKind::Close, 1),
            [b',', ..] => (TokenKind::Comma, 1),
            [b';', ..] => (TokenKind::Semicolon, 1),
            [b'=' | b':', ..] => (TokenKind::Assign, 1),
            [b'"' | b'\'', ..] => string(rest),
            _ if rest.starts_with(WIDE_COLON.as_bytes()) => (TokenKind::Assign, WIDE_COLON.len()),
            _ => (TokenKind::Word, word_len(rest)),
        };
        let start = self.at;
        self.at += len;
        Token { kind, text: &rest[..len], start, starts_line }
    }

    /// Skips blanks and comments, and says whether a line ended among them.
    #[inline]
    fn skip_blanks(&mut self) -> bool {
        let mut line_ended = false;
        loop {
            let rest = &self.text[self.at..];
            self.at += match rest {
                [b'0'..=b'9' | b'-' | b',', ..] | [] => return line_ended,
                [b'\n' | b'\r', ..] => {
                    line_ended = true;
                    1
                }
                [b' ' | b'\t' | b'`', ..] | [b'\\', b'\n' | b'\r', ..] => 1,
                [b'#', ..] | [b'/', b'/', ..] => {
                    memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
                }
                [b'/', b'*', body @ ..] => {
                    memchr::memmem::find(body, b"*/").map_or(rest.len(), |at| at + 4)
                }
                [b'\\', b'n' | b'r' | b't' | b'"', ..] if self.wrapper.is_some() => 2,
                [quote, ..] if self.wrapper == Some(*quote) => 1,
                _ => match wide_blank_len(rest) {
                    Some(len) => len,
                    None => return line_ended,
                },
            };
        }
    }
}

fn wide_blank_len(text: &[u8]) -> Option<usize> {
    WIDE_BLANKS.iter().find(|blank| text.starts_with(blank.as_bytes())).map(|blank| blank.len())
}

/// The string that `text` starts with, and its length. One that never ends makes a word of the
/// rest of its line, so that the line is not searched again for each quote in it.
fn string(text: &[u8]) -> (TokenKind, usize) {
    let mut at = 1;
    loop {
        match text[at..] {
            [] | [b'\n' | b'\r', ..] => return (TokenKind::Word, at),
            [b'\\', _, ..] => at += 2,
            [byte, ..] if byte == text[0] => return (TokenKind::Quoted, at + 1),
            _ => at += 1,
        }
    }
}

/// The length of a word. A name takes its dimensions and paths along: `int[][]`, `std::vector`.
#[inline]
fn word_len(text: &[u8]) -> usize {
    let is_name = text[0].is_ascii_alphabetic() || text[0] == b'_';
    let mut at = 1;
    loop {
        let rest = &text[at..];
        at += match rest {
            [b'0'..=b'9', ..] => 1,
            [b':', b':', ..] => 2,
            [b'[', inside @ ..] if is_name && text[at - 1] != b'!' => {
                let is_dimension = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
                let len = if inside.starts_with(b",") {
                    1
                } else {
                    inside.iter().take_while(is_dimension).count()
                };
                if inside.get(len) != Some(&b']') {
                    return at;
                }
                len + 2
            }
            [] | [b'/', b'/' | b'*', ..] => return at,
            [byte, ..] if b",]} \n\r\t[{();=:#\"`\\".contains(byte) => return at,
            [0x80..=0xFF, ..]
                if wide_blank_len(rest).is_some() || rest.starts_with(WIDE_COLON.as_bytes()) =>
            {
                return at;
            }
            _ => 1,
        };
    }
}

/// Whether this is the `np.int64` of `np.int64(5)`, as NumPy 2 prints a number in a list.
pub(super) fn is_numpy_scalar(token: &Token) -> bool {
    token.text.starts_with(b"np.") && token.text.last().is_some_and(u8::is_ascii_digit)
}
