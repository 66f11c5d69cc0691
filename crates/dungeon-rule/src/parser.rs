//! Makes a tree of tokens, by Python's grammar.

use crate::error::{Result, fail};
use crate::number::{INF, LARGEST, Operator};
use crate::tokens::{Token, tokenize};
use crate::tree::{Expression, Kind, Node, Source, Type};

/// Everything that walks a tree does so by recursion, so this bounds the stack.
const DEEPEST: usize = 50;
/// A chain of comparisons copies its middle, so a short text can make a large tree.
const LARGEST_TREE: usize = 20_000;

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return \
    try while with yield inf self";

/// How tightly the operators bind that are not arithmetic. The others bind as [`Operator`] says.
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
pub const COMPARISON: u8 = 4;
pub const SIGN: u8 = 11;

pub const COMPARISONS: [(&str, [bool; 3]); 6] = [
    ("<", [true, false, false]),
    ("<=", [true, true, false]),
    ("==", [false, true, false]),
    ("!=", [true, false, true]),
    (">=", [false, true, true]),
    (">", [false, false, true]),
];

/// Whether a word can name a variable or a table.
pub fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && KEYWORDS.split(' ').all(|keyword| keyword != word)
}

pub struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    /// Reads all of a source by one of the methods below.
    pub fn parse(source: Source<'a>, read: fn(&mut Self) -> Result<Node>) -> Result<Expression> {
        let [tokens, comments] = tokenize(source)?;
        let mut parser = Self { tokens, next: 0, nesting: 0 };
        let root = read(&mut parser)?;
        if !parser.peek().is_empty() {
            return parser.unexpected("an operator, or the end");
        }
        let (start, mut code) = (source.start, source.text.to_owned());
        for Token { span, .. } in &comments {
            code.replace_range(span.start - start..span.end - start, &" ".repeat(span.len()));
        }
        let comments = comments.iter().map(|it| (it.span.start, it.text[1..].trim().to_owned()));
        Ok(Expression { root, code, start, comments: comments.collect() })
    }

    /// `a`, or `a if b else c`.
    pub fn expression(&mut self) -> Result<Node> {
        let (from, value) = (self.position(), self.operation(OR)?);
        if !self.take("if") {
            return Ok(value);
        }
        let condition = self.operation(OR)?;
        self.expect("else")?;
        let otherwise = self.nested(Self::expression)?;
        self.node(from, Kind::If, vec![value, condition, otherwise])
    }

    /// `x in a, y = b, if c`: the clauses of a generator that yields nothing.
    pub fn clauses(&mut self) -> Result<Node> {
        let (from, mut clauses) = (self.position(), Vec::new());
        while clauses.is_empty() || (self.take(",") && !self.peek().is_empty()) {
            let from = self.position();
            clauses.push(if self.take("if") {
                let condition = self.expression()?;
                self.node(from, Kind::Filter, vec![condition])?
            } else {
                let (names, is_given) = (self.names()?, self.take("="));
                if !is_given {
                    self.expect("in")?;
                }
                let mut items = self.expression()?;
                if is_given {
                    items = self.node(items.span.start, Kind::List, vec![items])?;
                }
                self.node(from, Kind::For { names, first: 0 }, vec![items])?
            });
        }
        clauses.push(Node::new(Kind::Constant(0), Vec::new(), from..from));
        self.node(from, Kind::Generator, clauses)
    }

    /// Operands, joined by operators that bind at least as tightly as `weakest`.
    fn operation(&mut self, weakest: u8) -> Result<Node> {
        let from = self.position();
        let mut left = self.nested(|parser| parser.prefixed(weakest))?;
        loop {
            let (kind, strength) = match (self.peek(), Operator::find(self.peek())) {
                ("or", _) => (Kind::Or, OR),
                ("and", _) => (Kind::And, AND),
                (_, Some(operator)) => (Kind::Arithmetic(operator), operator.strength()),
                _ if weakest <= COMPARISON && self.comparison().is_some() => {
                    left = self.comparisons(from, left)?;
                    continue;
                }
                _ => return Ok(left),
            };
            if strength < weakest {
                return Ok(left);
            }
            self.next += 1;
            // Only `**` groups from the right, and takes a sign after it.
            let right = self.nested(|parser| parser.operation((strength + 1).min(SIGN)))?;
            left = self.node(from, kind, vec![left, right])?;
        }
    }

    fn comparison(&self) -> Option<Kind> {
        let found = COMPARISONS.iter().find(|(sign, _)| *sign == self.peek());
        found
            .map(|it| Kind::Compare(it.1))
            .or(matches!(self.peek(), "in" | "not").then_some(Kind::In))
    }

    /// `a < b`, or `a < b < c` as `a < b and b < c`.
    fn comparisons(&mut self, from: usize, left: Node) -> Result<Node> {
        let (kind, is_negated) = (self.comparison().unwrap_or(Kind::In), self.take("not"));
        if is_negated {
            self.expect("in")?
        } else {
            self.next += 1
        }
        let right = self.operation(COMPARISON + 1)?;
        let middle = self.comparison().map(|_| right.clone());
        let mut node = self.node(from, kind, vec![left, right])?;
        if is_negated {
            node = self.node(from, Kind::Not, vec![node])?;
        }
        let Some(middle) = middle else { return Ok(node) };
        let rest = self.nested(|parser| parser.comparisons(middle.span.start, middle))?;
        self.node(from, Kind::And, vec![node, rest])
    }

    fn prefixed(&mut self, weakest: u8) -> Result<Node> {
        let (from, (kind, strength)) = match self.peek() {
            "-" => (self.position(), (Kind::Negate, SIGN)),
            "not" if weakest <= NOT => (self.position(), (Kind::Not, NOT)),
            _ => return self.indexed(),
        };
        self.next += 1;
        let operand = self.operation(strength)?;
        self.node(from, kind, vec![operand])
    }

    /// An atom, with any indexes and slices after it.
    fn indexed(&mut self) -> Result<Node> {
        let (from, mut node) = (self.position(), self.atom()?);
        while self.take("[") {
            let mut children = vec![node, self.bound(":", 0)?];
            let kind = if self.take(":") { Kind::Slice } else { Kind::Index };
            if kind == Kind::Slice {
                children.push(self.bound("]", LARGEST)?);
            }
            self.expect("]")?;
            node = self.node(from, kind, children)?;
        }
        Ok(node)
    }

    /// An expression, or `default` where `closer` comes at once.
    fn bound(&mut self, closer: &str, default: i64) -> Result<Node> {
        let left_out =
            Node::new(Kind::Constant(default), Vec::new(), self.position()..self.position());
        if self.peek() == closer { Ok(left_out) } else { self.expression() }
    }

    fn atom(&mut self) -> Result<Node> {
        let Token { text, span } = self.tokens[self.next].clone();
        let kind = match text {
            "(" | "[" => return self.bracketed(),
            "True" | "False" => Kind::Constant((text == "True").into()),
            "inf" => Kind::Constant(INF),
            _ if text.starts_with(['"', '\'']) => {
                Kind::Text(text[1..text.len() - 1].chars().map(|letter| letter as i64).collect())
            }
            _ if text.starts_with(|c: char| c.is_ascii_digit()) => match number(text) {
                Some(number) => Kind::Constant(number),
                None => return fail(&span, "write a whole number up to 10**18, in plain digits"),
            },
            _ if is_name(text) => Kind::Name(text.into()),
            _ => return self.unexpected("a value"),
        };
        self.next += 1;
        if matches!(kind, Kind::Name(_)) && self.take("(") {
            let arguments = self.items(")")?;
            return self.node(span.start, Kind::Call(text.into()), arguments);
        }
        let ty = if matches!(text, "True" | "False") { Type::BOOL } else { Type::INT };
        Ok(Node { ty, ..Node::new(kind, Vec::new(), span) })
    }

    fn bracketed(&mut self) -> Result<Node> {
        let (from, is_round) = (self.position(), self.peek() == "(");
        self.next += 1;
        let mut items = self.items(if is_round { ")" } else { "]" })?;
        let is_alone = items.len() == 1 && self.tokens[self.next - 2].text != ",";
        match items.first().map(|item| &item.kind) {
            _ if is_alone && is_round => Ok(Node { span: from..self.end(), ..items.remove(0) }),
            Some(Kind::Generator) if is_alone => self.node(from, Kind::Collect, items),
            _ => self.node(from, Kind::List, items),
        }
    }

    /// What stands before a closing bracket: items with commas between them, or one generator.
    fn items(&mut self, closer: &str) -> Result<Vec<Node>> {
        let mut items = Vec::new();
        while !self.take(closer) {
            let from = self.position();
            let is_default = self.peek() == "default" && self.tokens[self.next + 1].text == "=";
            self.next += if is_default { 2 } else { 0 };
            let item = self.expression()?;
            if items.is_empty() && !is_default && self.peek() == "for" {
                let generator = self.generator(item)?;
                return self.expect(closer).map(|()| vec![generator]);
            }
            items.push(if is_default { self.node(from, Kind::Default, vec![item])? } else { item });
            if !self.take(",") && self.peek() != closer {
                return self.unexpected(&format!("`,` or `{closer}`"));
            }
        }
        Ok(items)
    }

    fn generator(&mut self, element: Node) -> Result<Node> {
        let (start, mut clauses) = (element.span.start, Vec::new());
        loop {
            let from = self.position();
            let kind = if self.take("for") {
                let names = self.names()?;
                self.expect("in").map(|()| Kind::For { names, first: 0 })?
            } else if self.take("if") {
                Kind::Filter
            } else {
                clauses.push(element);
                return self.node(start, Kind::Generator, clauses);
            };
            let operand = self.operation(OR)?;
            clauses.push(self.node(from, kind, vec![operand])?);
        }
    }

    /// `x`, `x, y` or `(x, y)`.
    fn names(&mut self) -> Result<Vec<String>> {
        let (is_bracketed, mut names) = (self.take("("), Vec::new());
        while names.is_empty() || self.take(",") {
            if !is_name(self.peek()) {
                return self.unexpected("a name");
            }
            names.push(self.peek().to_owned());
            self.next += 1;
        }
        if is_bracketed { self.expect(")").map(|()| names) } else { Ok(names) }
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Node>) -> Result<Node> {
        self.nesting += 1;
        let node = if self.nesting > DEEPEST { self.too_deep() } else { read(self) };
        self.nesting -= 1;
        node
    }

    /// A node that is written from byte `from` to the last token that was read.
    fn node(&self, from: usize, kind: Kind, children: Vec<Node>) -> Result<Node> {
        // Each clause of a generator runs inside the one before it.
        let loops = if kind == Kind::Generator { children.len() } else { 0 };
        let node = Node::new(kind, children, from..self.end());
        let depth = node.depth + loops;
        if depth > DEEPEST || node.size > LARGEST_TREE {
            self.too_deep()
        } else {
            Ok(Node { depth, ..node })
        }
    }

    fn too_deep<T>(&self) -> Result<T> {
        let message = format!("this is nested past the limit of {DEEPEST} levels; make it simpler");
        fail(&self.tokens[self.next].span, message)
    }

    fn peek(&self) -> &'a str {
        self.tokens[self.next].text
    }

    fn position(&self) -> usize {
        self.tokens[self.next].span.start
    }

    fn end(&self) -> usize {
        self.tokens[self.next - 1].span.end
    }

    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek() == text;
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.take(text) { Ok(()) } else { self.unexpected(&format!("`{text}`")) }
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        let message = match self.peek() {
            "" => format!("the expression ends where {wanted} should come"),
            "/" => "numbers are whole here; divide with `//`".into(),
            "=" => "compare with `==`".into(),
            "|" | "&" | "!" => "write `and`, `or` and `not`".into(),
            "math.inf" => "write `inf`".into(),
            other => format!("{wanted} should come here, not `{other}`"),
        };
        fail(&self.tokens[self.next].span, message)
    }
}

/// Python takes single underscores between digits, and no leading zero.
fn number(text: &str) -> Option<i64> {
    let is_plain = !text.split('_').any(str::is_empty) && (text == "0" || !text.starts_with('0'));
    text.replace('_', "").parse().ok().filter(|&number| is_plain && number <= LARGEST)
}
