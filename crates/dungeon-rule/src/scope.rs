//! Resolves the names of a tree and checks its types, so that neither is looked at again.

use std::ops::Range;

use crate::draw::Draw;
use crate::error::{Result, fail};
use crate::number::Operator;
use crate::parser::{Parser, is_name};
use crate::shortcut::{Shortcut, compare_letters};
use crate::table::FURTHEST;
use crate::tree::{Expression, Fold, Kind, Node, Source, Type};

/// How many variables a machine has.
pub const VARIABLES: usize = 32;

/// How many of them can have a name at once. The machine needs the others.
const MOST_NAMES: usize = 28;

const FUNCTIONS: [(&str, Kind); 9] = [
    ("min", Kind::Fold(Fold::Min)),
    ("max", Kind::Fold(Fold::Max)),
    ("sum", Kind::Fold(Fold::Sum)),
    ("any", Kind::Fold(Fold::Any)),
    ("all", Kind::Fold(Fold::All)),
    ("len", Kind::Len),
    ("abs", Kind::Abs),
    ("int", Kind::Int),
    ("range", Kind::Range),
];

/// What an expression may refer to.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// Variables are numbered in this order. A later one hides an earlier one of its name.
    variables: Vec<(String, Type)>,
    /// The table's name, the number of its axes, and the type of its entries.
    pub(crate) table: Option<(String, usize, Type)>,
    /// The variables that hold the state.
    pub(crate) state: Range<usize>,
    /// Whether the functions that make inputs, such as `randint`, may be called.
    pub draws: bool,
}

impl Scope {
    /// Whether a variable or a table may have this name.
    pub fn allows(&self, name: &str) -> bool {
        is_name(name) && self.functions().all(|(function, _)| function != name)
    }

    /// Adds a variable, and gives its number.
    pub fn declare(&mut self, name: &str, ty: Type) -> usize {
        self.variables.push((name.to_owned(), ty));
        self.variables.len() - 1
    }

    /// The name and the type of each variable.
    pub fn variables(&self) -> &[(String, Type)] {
        &self.variables
    }

    /// How many more variables it can take.
    pub(crate) fn room(&self) -> usize {
        MOST_NAMES.saturating_sub(self.variables.len())
    }

    /// The number of the variable with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.variables.iter().rposition(|(other, _)| other == name)
    }

    /// Reads an expression whose value is a number or a Boolean.
    pub fn number(&self, source: Source) -> Result<Expression> {
        let mut expression = Parser::parse(source, Parser::expression)?;
        self.clone().check(&mut expression.root)?;
        expect(&expression.root, Type::INT).map(|_| expression)
    }

    /// Reads clauses such as `n in [3, 4], row = [0] * n, if n > 3`, and adds their variables.
    pub fn clauses(&mut self, source: Source) -> Result<Expression> {
        let mut clauses = Parser::parse(source, Parser::clauses)?;
        clauses.root.children.iter_mut().try_for_each(|clause| self.check(clause))?;
        Ok(clauses)
    }

    fn functions(&self) -> impl Iterator<Item = (&str, Kind)> {
        let table = self.table.iter().map(|(name, ..)| (name.as_str(), Kind::Entry));
        let draws = Draw::ALL.iter().filter(|_| self.draws);
        table.chain(FUNCTIONS).chain(draws.map(|&(name, draw)| (name, Kind::Draw(draw))))
    }

    pub(crate) fn check(&mut self, node: &mut Node) -> Result<()> {
        self.resolve(node)?;
        let outer = self.variables.len();
        let is_loop = matches!(node.kind, Kind::Fold(_) | Kind::Collect | Kind::For { .. });
        let count = node.children.len();
        for (at, child) in node.children.iter_mut().enumerate() {
            self.check(child)?;
            if child.kind == Kind::Generator && !is_loop {
                return fail(&child.span, "put this in square brackets, to make it a list");
            }
            let takes_default = matches!(node.kind, Kind::Fold(Fold::Min | Fold::Max));
            if child.kind == Kind::Default && !(takes_default && (at, count) == (1, 2)) {
                return fail(&child.span, "`default` goes after the one list of `min` or `max`");
            }
        }
        node.ty = self.type_of(node)?;
        if node.kind == Kind::Generator {
            self.check_shadowing(node, outer)?;
            self.variables.truncate(outer);
        }
        node.kind = self.refined(node);
        compare_letters(node);
        node.shortcut = Shortcut::of(node);
        Ok(())
    }

    /// In Python, a loop's name means one variable in all of its generator but the first list. So
    /// nothing there may use an earlier variable of that name.
    fn check_shadowing(&self, generator: &Node, outer: usize) -> Result<()> {
        for (at, (name, _)) in self.variables.iter().enumerate().skip(outer) {
            let is_used = |earlier| {
                earlier >= outer || generator.children[1..].iter().any(|it| it.reads(earlier))
            };
            if (0..at).any(|earlier| self.variables[earlier].0 == *name && is_used(earlier)) {
                return fail(
                    &generator.span,
                    format!("`{name}` means two things here; rename one"),
                );
            }
        }
        Ok(())
    }

    fn resolve(&self, node: &mut Node) -> Result<()> {
        let unknown = |name, what, known: Vec<&str>| {
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            fail(&node.span, format!("`{name}` is no {what} here; those are: {known}"))
        };
        node.kind = match &node.kind {
            Kind::Name(name) => match self.find(name) {
                Some(variable) => Kind::Variable(variable),
                None if self.table.as_ref().is_some_and(|table| table.0 == *name) => {
                    return fail(&node.span, format!("call the table, as in `{name}(...)`"));
                }
                None if ["true", "false"].contains(&&**name) => {
                    return fail(&node.span, "write `True` and `False`, with a capital");
                }
                None => {
                    unknown(name, "variable", self.variables.iter().map(|it| &*it.0).collect())?
                }
            },
            Kind::Call(name) => match self.functions().find(|(other, _)| other == name) {
                Some((_, kind)) => kind,
                None if name == "float" => return fail(&node.span, "write `inf`"),
                None => unknown(name, "function", self.functions().map(|it| it.0).collect())?,
            },
            _ => return Ok(()),
        };
        Ok(())
    }

    /// The type of a node whose children are checked. A `for` also declares its names.
    fn type_of(&mut self, node: &mut Node) -> Result<Type> {
        let numbers = |nodes: &[Node]| common(nodes, Type::BOOL);
        Ok(match (&mut node.kind, &node.children[..]) {
            (Kind::Constant(_), _) => node.ty,
            (Kind::Text(_), _) => Type::TEXT,
            (Kind::Variable(variable), _) => self.variables[*variable].1,
            (Kind::Not | Kind::Filter, _) => Type::BOOL,
            (Kind::And | Kind::Or, [a, b]) | (Kind::If, [a, _, b]) => expect(b, a.ty)?,
            (Kind::Arithmetic(Operator::Add), [a, b])
                if is_sequence(a) && b.kind != Kind::Range =>
            {
                expect(b, a.ty)?
            }
            (Kind::Arithmetic(Operator::Multiply), [a, b]) if is_sequence(a) => {
                expect(b, Type::INT).map(|_| a.ty)?
            }
            (Kind::Arithmetic(Operator::BitAnd | Operator::BitOr | Operator::BitXor), both) => {
                numbers(both)?
            }
            (Kind::Arithmetic(_), all) | (Kind::Negate | Kind::Abs, all @ [_]) => {
                numbers(all).map(|_| Type::INT)?
            }
            (Kind::Compare(_), [a, b]) => expect(b, comparable(a)?).map(|_| Type::BOOL)?,
            (Kind::In, [a, list]) => {
                comparable(a).and(expect(a, item(list)?)).map(|_| Type::BOOL)?
            }
            (Kind::Index, [list, index]) => expect(index, Type::INT).and(item(list))?,
            (Kind::Slice, [list, bounds @ ..]) => {
                numbers(bounds).and(item(list)).map(|_| list.ty)?
            }
            (Kind::List, items) => {
                common(items, items.first().map_or(Type::INT, |it| it.ty))?.list()
            }
            (Kind::Collect | Kind::Default, [only]) => only.ty,
            (Kind::Generator, [.., element]) => element.ty.list(),
            (Kind::For { names, first }, [list]) => {
                *first = self.variables.len();
                self.bind(names, list)?
            }
            (Kind::Fold(Fold::Any | Fold::All), [list]) => item(list).map(|_| Type::BOOL)?,
            (Kind::Fold(Fold::Sum), [list]) => expect(list, Type::INT.list()).map(|_| Type::INT)?,
            (Kind::Fold(Fold::Min | Fold::Max), all @ [list, rest @ ..]) => {
                match rest.iter().all(|it| it.kind == Kind::Default) {
                    true => common(rest, expect(list, Type::INT.list()).and(item(list))?)?,
                    false => numbers(all)?,
                }
            }
            (Kind::Int, [a]) => comparable(a).map(|_| Type::INT)?,
            (Kind::Len, [list]) => item(list).map(|_| Type::INT)?,
            (Kind::Range, all @ ([_] | [_, _] | [_, _, _])) => {
                numbers(all).map(|_| Type::INT.list())?
            }
            (Kind::Entry, state) => match self.table {
                Some((_, axes, ty)) if axes == state.len() => numbers(state).map(|_| ty)?,
                _ => {
                    return fail(
                        &node.span,
                        "give the table one argument for each part of `state`",
                    );
                }
            },
            (Kind::Draw(draw), all) if let Some(ty) = draw.returns(all) => ty,
            _ => return fail(&node.span, "this function does not take these arguments"),
        })
    }

    /// Declares the names of a loop over `list`.
    fn bind(&mut self, names: &[String], list: &Node) -> Result<Type> {
        let item = item(list)?;
        let Some(ty) = (if names.len() == 1 { Some(item) } else { item.item() }) else {
            return fail(&list.span, "these are numbers, so give them one name");
        };
        for name in names {
            if !self.allows(name) {
                return fail(&list.span, format!("`{name}` is a function; choose another name"));
            }
            if self.declare(name, ty) >= MOST_NAMES {
                return fail(
                    &list.span,
                    format!("this is past the limit of {MOST_NAMES} variables"),
                );
            }
        }
        Ok(ty)
    }

    /// A checked node's kind, as far as its types and its children tell more of it.
    fn refined(&self, node: &Node) -> Kind {
        let kinds = Vec::from_iter(node.children.iter().map(|child| &child.kind));
        match (&node.kind, &kinds[..]) {
            (Kind::Arithmetic(Operator::Add), _) if !node.ty.is_number() => Kind::Join,
            (Kind::Arithmetic(Operator::Multiply), _) if !node.ty.is_number() => Kind::Repeat,
            (
                &Kind::Arithmetic(operator @ (Operator::Add | Operator::Subtract)),
                &[&Kind::Variable(variable), &Kind::Constant(by)],
            ) if self.state.contains(&variable) && by <= FURTHEST => {
                Kind::Offset(variable, if operator == Operator::Add { by } else { -by })
            }
            (kind, _) => kind.clone(),
        }
    }
}

/// The type that holds both `node` and a value of type `wanted`.
fn expect(node: &Node, wanted: Type) -> Result<Type> {
    let mismatch = || fail(&node.span, format!("this is {}, where {wanted} is needed", node.ty));
    node.ty.common(wanted).map_or_else(mismatch, Ok)
}

fn common(nodes: &[Node], first: Type) -> Result<Type> {
    nodes.iter().try_fold(first, |so_far, node| expect(node, so_far))
}

fn item(list: &Node) -> Result<Type> {
    let mismatch = || fail(&list.span, "this is a number, where a list or a string is needed");
    list.ty.item().map_or_else(mismatch, Ok)
}

/// Python can neither join ranges nor repeat them.
fn is_sequence(node: &Node) -> bool {
    !node.ty.is_number() && node.kind != Kind::Range
}

/// Numbers and strings can be compared, but lists cannot.
fn comparable(node: &Node) -> Result<Type> {
    expect(node, if node.ty == Type::TEXT { Type::TEXT } else { Type::INT })
}
