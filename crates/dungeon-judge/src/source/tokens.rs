//! Splits a solution into tokens, in one way for every language.

use std::ops::Range;

use super::text::Source;

/// A word, a number, a string or a symbol. Comments and spaces make no token.
#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// Which of those it is.
    pub kind: TokenKind,
    /// As it is written.
    pub text: &'a str,
    /// Its bytes in the solution.
    pub span: Range<usize>,
    /// Its line, counted from 1.
    pub line: usize,
    /// For a bracket, the index of the token that closes or opens it.
    pub partner: Option<usize>,
}

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    /// A number, without its sign.
    Number,
    /// A string or a character that ends on its own line, with its quotes.
    Quoted,
    /// An operator, a bracket or other punctuation.
    Symbol,
}

impl Source {
    /// Its tokens, in order.
    pub fn tokens(&self) -> Vec<Token<'_>> {
        let in_code = regex!(
            r"(?x) \d[\w']*(\.\d\w*)?  # a number
            | [\w$\x{80}-\x{10FFFF}]+  # a word, in any alphabet
            | \.\.[.=]? | [=!]== | (\*\*|//|<<|\?\?|&&|\|\|)=? | \+\+ | -- | -> | => | ::
            | [-+*/%&|^<>=!:]= | \S    # the other operators"
        );
        let quoted = regex!(r#"(?m)^[ \t]*("(\\.|[^"\n])*"|'(\\.|[^'\n])*'|`[^`\n]*`)"#);
        let mut spans = Vec::new();
        let mut end = 0;
        for found in in_code.find_iter(&self.code) {
            // Strings are blank in the code, so they lie between its tokens.
            let strings = quoted.captures_iter(&self.text[end..found.start()]);
            spans.extend(
                strings.filter_map(|it| it.get(1)).map(|it| end + it.start()..end + it.end()),
            );
            spans.push(found.range());
            end = found.end();
        }

        let mut tokens: Vec<Token> = Vec::new();
        let mut open = Vec::new();
        for span in spans {
            let (from, line) = tokens.last().map_or((0, 1), |last| (last.span.start, last.line));
            let line = line + self.text[from..span.start].matches('\n').count();
            let (text, index) = (&self.text[span.clone()], tokens.len());
            let partner = if matches!(text, ")" | "]" | "}") { open.pop() } else { None };
            if let Some(opening) = partner {
                let opening: &mut Token = &mut tokens[opening];
                opening.partner = Some(index);
            } else if matches!(text, "(" | "[" | "{") {
                open.push(index);
            }
            tokens.push(Token { kind: kind_of(text), text, span, line, partner });
        }
        tokens
    }
}

fn kind_of(text: &str) -> TokenKind {
    match text.as_bytes() {
        [b'0'..=b'9', ..] => TokenKind::Number,
        [b'"' | b'\'' | b'`', _, ..] => TokenKind::Quoted,
        [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80.., ..] => TokenKind::Word,
        _ => TokenKind::Symbol,
    }
}

#[cfg(test)]
mod tests {
    use dungeon_learn::Language;

    use super::*;

    #[test]
    fn tokens_have_their_text_line_and_partner() {
        let source = Source::new("año[i] //= f('a b', 1.5e3) # 'no'\nx>=0..=n", Language::Python);
        let tokens = source.tokens();
        let texts = Vec::from_iter(tokens.iter().map(|token| token.text));
        assert_eq!(texts.join("|"), "año|[|i|]|//=|f|(|'a b'|,|1.5e3|)|x|>=|0|..=|n");
        assert_eq!((tokens[6].partner, tokens[10].partner), (Some(10), Some(6)));
        assert_eq!((tokens[7].kind, tokens[10].line, tokens[11].line), (TokenKind::Quoted, 1, 2));
    }
}
