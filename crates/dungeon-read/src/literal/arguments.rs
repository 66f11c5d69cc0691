//! The arguments of a function as LeetCode shows them, and values of any shape.

use serde_json::{Map, Value};

use super::lexer::TokenKind::{Assign, Close, Comma, End, Open, Quoted, Semicolon, Word};
use super::lexer::{Lexer, MAX_DEPTH, Token};
use crate::error::{Fault, quoted};
use crate::{Place, ReadError, memory, number, text};

/// The most numbers, strings and lists in all. Grids have a leaner reader, with no such limit.
const MAX_VALUES: usize = 2_000_000;
const MAX_ARGUMENTS: usize = 64;
const FORMS: &str = "write `coins = [1,2,5], amount = 11`, or one value a line";

/// One argument of a function, as LeetCode shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// What stood before `=`, if anything did.
    pub name: Option<String>,
    /// The value.
    pub value: Value,
    /// Where the value begins, for errors about it.
    pub place: Place,
}

/// Reads the value that `text` starts with.
pub(crate) fn read_value(text: &[u8]) -> Result<Value, Fault> {
    let mut parser = Parser { lexer: Lexer::new(text), values: 0 };
    let first = parser.lexer.next();
    parser.value(&first, 0)
}

pub(crate) fn read_arguments(text: &[u8]) -> Result<Vec<Argument>, Fault> {
    let mut parser = Parser { lexer: Lexer::new(text), values: 0 };
    let mut arguments: Vec<Argument> = Vec::new();
    let mut name = None;
    loop {
        if name.is_none() {
            if !arguments.is_empty() && parser.lexer.peek().ends_input() {
                break;
            }
            if let Some(heading) = parser.heading() {
                name = heading;
                continue;
            }
        }
        let token = parser.lexer.next();
        match token.kind {
            End if name.is_none() => break,
            Comma | Semicolon if name.is_none() => continue,
            Word if token.text == b"**" || is_fence_tag(text, &token) => continue,
            _ if name.is_none() && arguments.last().is_some_and(|last| last.name.is_some()) => {
                return Err(token.unexpected("a name and `=`").help(FORMS));
            }
            _ if arguments.len() == MAX_ARGUMENTS => {
                let message = format!("there are more than {MAX_ARGUMENTS} arguments");
                return Err(Fault::new(token.span(), message).help("put a list in brackets"));
            }
            _ => {}
        }
        let value = parser.value(&token, 0)?;
        let place = Place::in_text(text, token.start..parser.lexer.at);
        match (name.take(), value) {
            (None, Value::Object(fields)) if fields.len() <= MAX_ARGUMENTS => {
                let named =
                    |(name, value)| Argument { name: Some(name), value, place: place.clone() };
                arguments.extend(fields.into_iter().map(named));
            }
            (name, value) => arguments.push(Argument { name, value, place }),
        }
    }
    if arguments.is_empty() {
        return Err(ReadError::new("the input holds no arguments").help(FORMS).into());
    }
    Ok(arguments)
}

/// Whether this is the language named after the backticks of a code block.
fn is_fence_tag(text: &[u8], token: &Token) -> bool {
    text[..token.start].ends_with(b"```")
        && matches!(text.get(token.span().end), Some(b'\n' | b'\r'))
}

/// The string that a quoted token stands for.
pub(super) fn unescape(token: &Token) -> Result<String, Fault> {
    if text::has_lost(token.text) {
        return Err(Fault::undecoded(token.span()));
    }
    let content = String::from_utf8_lossy(token.content());
    if !content.contains('\\') {
        return Ok(content.into_owned());
    }
    let as_json = match token.text[0] {
        b'"' => format!("\"{content}\""),
        _ => format!("\"{}\"", content.replace("\\'", "'").replace('"', "\\\"")),
    };
    serde_json::from_str(&as_json).map_err(|_| {
        Fault::new(token.span(), "this string has an escape that JSON does not know")
            .help("write a backslash as two")
    })
}

struct Parser<'t> {
    lexer: Lexer<'t>,
    values: usize,
}

impl Parser<'_> {
    /// Passes `Input:`, `Example 1:`, `coins =` or `int[] coins =`, and gives the name if any.
    fn heading(&mut self) -> Option<Option<String>> {
        const MAX_WORDS: usize = 4;
        let mut ahead = self.lexer.clone();
        let first = ahead.next();
        let mut last = first.clone();
        for _ in 0..MAX_WORDS {
            let token = ahead.next();
            if last.kind != Word || token.starts_line || number::any(first.text).is_some() {
                return None;
            }
            if token.kind == Assign {
                self.lexer = ahead;
                let is_name = last.is_name()
                    && (token.text == b"=" || !last.text.eq_ignore_ascii_case(b"input"));
                return Some(is_name.then(|| String::from_utf8_lossy(last.text).into_owned()));
            }
            last = token;
        }
        None
    }

    fn value(&mut self, token: &Token, depth: usize) -> Result<Value, Fault> {
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(Fault::new(
                token.span(),
                format!("the input has more than {MAX_VALUES} values"),
            ));
        }
        match token.kind {
            Open if depth == MAX_DEPTH => Err(token.too_deep()),
            Open => self.collection(token, depth + 1),
            Quoted => unescape(token).map(Value::String),
            Word => self.word(token, depth),
            _ => Err(token.unexpected("a value").help(FORMS)),
        }
    }

    /// A list, or an object if its items have keys.
    fn collection(&mut self, open: &Token, depth: usize) -> Result<Value, Fault> {
        let (mut items, mut fields) = (Vec::new(), Map::new());
        let mut token = self.lexer.next();
        let has_keys = open.text == b"{" && self.lexer.peek().kind == Assign;
        while !matches!(token.kind, Close | End) {
            if has_keys {
                let (colon, first) = (self.lexer.next(), self.lexer.next());
                if colon.kind != Assign {
                    return Err(colon.unexpected("`:`"));
                }
                let key = String::from_utf8_lossy(token.content()).into_owned();
                if fields.insert(key, self.value(&first, depth)?).is_some() {
                    return Err(Fault::new(
                        token.span(),
                        format!("{} is given twice", quoted(token.content())),
                    ));
                }
            } else {
                memory::push(&mut items, self.value(&token, depth)?)?;
            }
            token = self.lexer.next();
            match token.kind {
                Comma => token = self.lexer.next(),
                Close | End => {}
                _ => return Err(token.unexpected("a comma")),
            }
        }
        open.closed_by(&token)?;
        Ok(if has_keys { Value::Object(fields) } else { Value::Array(items) })
    }

    fn word(&self, token: &Token, depth: usize) -> Result<Value, Fault> {
        let bare = number::without_code_marks(token.text);
        let word =
            String::from_utf8_lossy(bare.as_deref().unwrap_or(token.text)).replace('\u{2212}', "-");
        if let Ok(integer) = word.parse::<i64>() {
            return Ok(integer.into());
        }
        let fault = |why: &str| Fault::new(token.span(), format!("{} {why}", quoted(token.text)));
        let is_whole_word =
            self.lexer.text.get(self.lexer.at).is_none_or(|next| b" \t\r\n,;`\xE2".contains(next));
        match (word.as_str(), number::parse(word.as_bytes(), number::Mark::Point)) {
            ("true" | "True", _) => Ok(true.into()),
            ("false" | "False", _) => Ok(false.into()),
            ("null" | "None", _) => Ok(Value::Null),
            (_, Some(number::Number::Whole(integer))) => Ok(integer.into()),
            (_, Some(number::Number::Fraction)) => {
                Err(fault("is not a whole number").label("a fraction"))
            }
            (_, Some(number::Number::TooLarge)) => {
                Err(fault("is too large").help("write it in digits, within 64 bits"))
            }
            _ if word.starts_with(['"', '\'']) => {
                Err(fault("opens a string that never ends").help("close it on the same line"))
            }
            _ if depth == 0 && is_whole_word && word.starts_with(char::is_alphabetic) => {
                Ok(word.into())
            }
            _ => Err(fault("is not a value").help("write a whole number, or a string in quotes")),
        }
    }
}
