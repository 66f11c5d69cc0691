//! An expression as a tree.

use std::fmt;

use crate::draw::Draw;
use crate::error::Span;
use crate::number::{INF, Operator};
use crate::shortcut::Shortcut;

/// The text of an expression.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// The text itself.
    pub text: &'a str,
    /// The byte of its file at which it starts.
    pub start: usize,
}

impl<'a> From<&'a str> for Source<'a> {
    fn from(text: &'a str) -> Self {
        Self { text, start: 0 }
    }
}

/// An expression whose names and types are resolved.
#[derive(Clone, Debug)]
pub struct Expression {
    /// Its outermost part.
    pub root: Node,
    /// Its text, with spaces in place of the comments.
    pub(crate) code: String,
    pub(crate) start: usize,
    /// Where each comment starts, and what it says.
    pub(crate) comments: Vec<(usize, String)>,
}

/// A part of an expression.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) kind: Kind,
    /// In the order in which they are written, except in a generator.
    pub(crate) children: Vec<Node>,
    pub(crate) shortcut: Shortcut,
    /// The type of its value.
    pub ty: Type,
    /// Where it is written.
    pub span: Span,
    /// How many nodes it has, itself included. Work is counted in these.
    pub(crate) size: usize,
    pub(crate) depth: usize,
}

/// What a node does. Each comment shows its children.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A number, a Boolean or `inf`.
    Constant(i64),
    /// A string's letters.
    Text(Vec<i64>),
    /// A name as the parser leaves it, which the scope turns into the next.
    Name(String),
    /// The variable with this number.
    Variable(usize),
    /// A part of the state plus a constant, as in `i - 1`. Both are too small to overflow.
    Offset(usize, i64),
    /// `-a`
    Negate,
    /// `not a`
    Not,
    /// `a and b`
    And,
    /// `a or b`
    Or,
    /// `a + b`, and so on.
    Arithmetic(Operator),
    /// `a + b`, for strings and lists.
    Join,
    /// `a * b`, where `a` is a string or a list.
    Repeat,
    /// `a <= b`, and so on: whether it holds if `a` is less, if they are equal, and if `a` is more.
    Compare([bool; 3]),
    /// `a in b`
    In,
    /// `a if b else c`
    If,
    /// `a[b]`
    Index,
    /// `a[b:c]`
    Slice,
    /// `[a, b, c]` or `(a, b, c)`
    List,
    /// `[a]`, where `a` is a generator.
    Collect,
    /// `c for x in a if b`: the clauses, and last what they yield.
    Generator,
    /// `for x in a`, or `for x, y in a`. The names take the variables from `first` on.
    For { names: Vec<String>, first: usize },
    /// `if a`, among clauses.
    Filter,
    /// A call as the parser leaves it, which the scope turns into one of those below.
    Call(String),
    /// `best(a, b)`: an entry of the table.
    Entry,
    /// `min(a, b)`, or `min(a)` or `min(a, default=b)` for the items of `a`, and so on.
    Fold(Fold),
    /// `default=a`
    Default,
    /// `len(a)`
    Len,
    /// `abs(a)`
    Abs,
    /// `int(a)`, of a number or of a string of digits
    Int,
    /// `range(a, b, c)`
    Range,
    /// A function that makes inputs.
    Draw(Draw),
}

/// A function that makes one value of many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Min,
    Max,
    Sum,
    Any,
    All,
}

impl Node {
    pub(crate) fn new(kind: Kind, children: Vec<Self>, span: Span) -> Self {
        let size = 1 + children.iter().map(|child| child.size).sum::<usize>();
        let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
        Self { kind, children, shortcut: Shortcut::constant(0), ty: Type::INT, span, size, depth }
    }

    pub(crate) fn reads(&self, variable: usize) -> bool {
        self.descendants().iter().any(|node| node.kind == Kind::Variable(variable))
    }

    pub(crate) fn has_call(&self) -> bool {
        self.kind == Kind::Entry || self.children.iter().any(Self::has_call)
    }

    /// This node and all that are under it.
    pub(crate) fn descendants(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::descendants)).collect()
    }
}

impl Expression {
    /// The text of a part of it, without comments.
    pub fn text(&self, span: &Span) -> &str {
        &self.code[span.start - self.start..span.end - self.start]
    }

    /// Whether it reads a variable of its scope.
    pub fn reads(&self, variable: usize) -> bool {
        self.root.reads(variable)
    }

    /// The name and the number of each variable that its loops and clauses declare.
    pub fn declared(&self) -> Vec<(&str, usize)> {
        let loops = self.root.descendants().into_iter().filter_map(|node| match &node.kind {
            Kind::For { names, first } => Some(names.iter().map(String::as_str).zip(*first..)),
            _ => None,
        });
        loops.flatten().collect()
    }

    /// The infinity that it uses, if any. Of both, it is the negative one.
    pub fn infinity(&self) -> Option<i64> {
        let nodes = self.root.descendants().into_iter();
        let signed = nodes.filter_map(|node| match (&node.kind, &node.children[..]) {
            (Kind::Constant(INF), _) => Some(INF),
            (Kind::Negate, [Node { kind: Kind::Constant(INF), .. }]) => Some(-INF),
            _ => None,
        });
        signed.min()
    }

    /// What the comments that start within some bytes say, as one paragraph.
    pub fn comment(&self, within: Span) -> String {
        let comments = self.comments.iter().filter(|(at, _)| within.contains(at));
        Vec::from_iter(comments.map(|(_, text)| text.as_str())).join(" ")
    }
}

/// A number, a Boolean or a string, inside any number of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    base: Base,
    lists: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Base {
    Bool,
    Int,
    Text,
}

impl Type {
    /// `True` or `False`, which count as 1 and 0.
    pub const BOOL: Self = Self { base: Base::Bool, lists: 0 };
    /// A whole number, or an infinity.
    pub const INT: Self = Self { base: Base::Int, lists: 0 };
    /// A string. So is each of its letters.
    pub const TEXT: Self = Self { base: Base::Text, lists: 0 };

    /// A list of these.
    pub const fn list(self) -> Self {
        Self { lists: self.lists.saturating_add(1), ..self }
    }

    /// The type of its items, if it is a list or a string.
    pub fn item(self) -> Option<Self> {
        (!self.is_number()).then_some(Self { lists: self.lists.saturating_sub(1), ..self })
    }

    /// Whether it can be added up.
    pub fn is_number(self) -> bool {
        self == Self::INT || self == Self::BOOL
    }

    /// The type that holds the values of both.
    pub fn common(self, other: Self) -> Option<Self> {
        let are_numbers = self.base != Base::Text && other.base != Base::Text;
        let widened = Self { base: Base::Int, ..self };
        if self == other {
            Some(self)
        } else {
            (are_numbers && self.lists == other.lists).then_some(widened)
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let base = if self.base == Base::Text { "string" } else { "number" };
        match usize::from(self.lists) {
            0 => write!(f, "a {base}"),
            lists => write!(f, "a list of {}{base}s", "lists of ".repeat(lists - 1)),
        }
    }
}
