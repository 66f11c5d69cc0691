//! The few kinds of node that most of a table's time goes to.
//!
//! Each gets a small function of its own, chosen once, so that evaluating it decides nothing again.

use crate::machine::{Machine, Outcome, at, out_of_range};
use crate::memory::Memory;
use crate::number::{self, Operator};
use crate::scope::VARIABLES;
use crate::tree::{Fold, Kind, Node, Type};
use crate::working::Place;

/// A variable that is never declared, and so always 0.
const ZERO: usize = VARIABLES - 1;

type Function = fn(&mut Machine, &Node) -> Outcome<i64>;

/// How the value of a node is found: by a function or, if it is plain, as a variable plus a constant.
#[derive(Clone, Copy, Debug)]
pub struct Shortcut {
    function: Option<Function>,
    variable: usize,
    constant: i64,
}

impl Shortcut {
    pub fn constant(constant: i64) -> Self {
        Self { function: None, variable: ZERO, constant }
    }

    /// For a node whose names and types are resolved.
    pub fn of(node: &Node) -> Self {
        let are_plain = node.children.iter().all(|child| child.shortcut.function.is_none());
        let function = if are_plain { function::<true>(node) } else { function::<false>(node) };
        match node.kind {
            Kind::Constant(constant) => Self::constant(constant),
            Kind::Variable(variable) => Self { variable, ..Self::constant(0) },
            Kind::Offset(variable, offset) => Self { variable, ..Self::constant(offset) },
            _ => Self { function: Some(function), ..Self::constant(0) },
        }
    }
}

/// Turns a comparison of two single letters into one of their code points.
pub fn compare_letters(node: &mut Node) {
    let is_letter = |node: &Node| match &node.kind {
        Kind::Text(letters) => letters.len() == 1,
        kind => *kind == Kind::Index && node.children[0].ty == Type::TEXT,
    };
    if matches!(node.kind, Kind::Compare(_)) && node.children.iter().all(is_letter) {
        for letter in &mut node.children {
            match &letter.kind {
                Kind::Text(letters) => letter.kind = Kind::Constant(letters[0]),
                _ => letter.children[0].ty = Type::INT.list(),
            }
            (letter.ty, letter.shortcut) = (Type::INT, Shortcut::of(letter));
        }
    }
}

/// With `PLAIN` children a function calls no other, which makes it about half as long.
fn function<const PLAIN: bool>(node: &Node) -> Function {
    match (&node.kind, &node.children[..]) {
        (Kind::If, _) => conditional,
        (Kind::And, _) => logical::<false>,
        (Kind::Or, _) => logical::<true>,
        (Kind::Arithmetic(Operator::Add), _) => sum,
        (Kind::Compare(_), [a, _]) if a.ty.is_number() => comparison::<PLAIN>,
        (Kind::Index, [list, _]) if list.ty == Type::TEXT => index::<PLAIN, true>,
        (Kind::Index, _) => index::<PLAIN, false>,
        (Kind::Entry, [_]) => entry::<PLAIN, 1>,
        (Kind::Entry, [_, _]) => entry::<PLAIN, 2>,
        (Kind::Entry, _) => entry::<PLAIN, 3>,
        (Kind::Fold(Fold::Min | Fold::Max), [_, b]) if b.kind != Kind::Default => extreme,
        _ => |machine, node| machine.operation(node),
    }
}

impl Machine<'_> {
    #[inline]
    pub(crate) fn value(&mut self, node: &Node) -> Outcome<i64> {
        self.operand::<false>(node)
    }

    #[inline(always)]
    fn operand<const PLAIN: bool>(&mut self, node: &Node) -> Outcome<i64> {
        match node.shortcut {
            Shortcut { function: Some(function), .. } if !PLAIN => function(self, node),
            Shortcut { variable, constant, .. } => {
                Ok(self.variables[variable % VARIABLES] + constant)
            }
        }
    }
}

/// The children of a kind that always has so many.
fn operands<const COUNT: usize>(node: &Node) -> &[Node; COUNT] {
    node.children.first_chunk().expect("the parser gives each kind its operands")
}

fn conditional(machine: &mut Machine, mut node: &Node) -> Outcome<i64> {
    loop {
        let [then, condition, otherwise] = operands(node);
        if machine.value(condition)? != 0 {
            return machine.value(then);
        } else if !matches!(otherwise.kind, Kind::If) {
            return machine.value(otherwise);
        }
        node = otherwise;
    }
}

/// `or` is settled by an operand that is true, and `and` by one that is false.
fn logical<const SETTLED_BY: bool>(machine: &mut Machine, node: &Node) -> Outcome<i64> {
    let [a, b] = operands(node);
    let first = machine.value(a)?;
    if (first != 0) == SETTLED_BY { Ok(first) } else { machine.value(b) }
}

fn sum(machine: &mut Machine, node: &Node) -> Outcome<i64> {
    let [a, b] = operands(node);
    at(node, number::add(machine.value(a)?, machine.value(b)?))
}

fn comparison<const PLAIN: bool>(machine: &mut Machine, node: &Node) -> Outcome<i64> {
    let (Kind::Compare(holds), [a, b]) = (&node.kind, operands(node)) else { unreachable!() };
    let (a, b) = (machine.operand::<PLAIN>(a)?, machine.operand::<PLAIN>(b)?);
    Ok(holds[(a.cmp(&b) as i8 + 1) as usize].into())
}

fn index<const PLAIN: bool, const OF_STRING: bool>(
    machine: &mut Machine,
    node: &Node,
) -> Outcome<i64> {
    let [list, index] = operands(node);
    let (places, index) =
        (Memory::places(machine.operand::<PLAIN>(list)?), machine.operand::<PLAIN>(index)?);
    if index as u64 >= places.len() as u64 {
        return out_of_range(node, index, places.len());
    }
    let place = places.start + index as usize;
    let item = machine.item(if OF_STRING { Type::TEXT } else { Type::INT }, place);
    if machine.reads.is_none() { Ok(item) } else { noted(machine, place, item) }
}

#[cold]
fn noted(machine: &mut Machine, place: usize, item: i64) -> Outcome<i64> {
    machine.note(Place::Item(place));
    Ok(item)
}

fn entry<const PLAIN: bool, const AXES: usize>(machine: &mut Machine, node: &Node) -> Outcome<i64> {
    let mut state = [0; AXES];
    for (along, argument) in state.iter_mut().zip(operands::<AXES>(node)) {
        *along = machine.operand::<PLAIN>(argument)?;
    }
    machine.entry(state, node)
}

fn extreme(machine: &mut Machine, node: &Node) -> Outcome<i64> {
    let [a, b] = operands(node);
    let (a, b) = (machine.value(a)?, machine.value(b)?);
    Ok(if matches!(node.kind, Kind::Fold(Fold::Min)) { a.min(b) } else { a.max(b) })
}
