//! How an entry comes about: the rule with its numbers put in, and what it read.

use crate::error::Result;
use crate::machine::{Machine, Outcome, at};
use crate::number::INF;
use crate::parser::{COMPARISON, COMPARISONS, SIGN};
use crate::tree::{Expression, Fold, Kind, Node, Type};
use crate::{State, Table};

/// Of a longer list of terms, the middle is left out.
const MOST_TERMS: usize = 12;

/// The working of an entry, or of the answer.
#[derive(Clone, Debug, Default)]
pub struct Working {
    /// The result.
    pub value: i64,
    /// The result for people.
    pub result: String,
    /// Which of the rule's [branches](crate::Recurrence::branches) gave it.
    pub branch: usize,
    /// The formula with the places that it reads: `1 + min(fewest[5], fewest[4])`.
    pub named: String,
    /// The formula with their values: `1 + min(1, 2)`.
    pub valued: String,
    /// What was read, in order.
    pub reads: Vec<(Place, Part)>,
    /// The variables of the loops that chose, as they were for the winner.
    pub choices: Vec<(String, i64)>,
}

/// Something that a rule reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// An entry of the table.
    Entry(State),
    /// An item or a letter, by its [place](crate::Memory::places) in the memory.
    Item(usize),
}

/// What came of a read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// No choice depended on it.
    Used,
    /// It is in the term that `min`, `max`, `any` or `or` chose.
    Won,
    /// It is in a term that was passed over.
    Lost,
}

impl Working {
    /// The calls of the table, in order.
    pub fn calls(&self) -> impl Iterator<Item = (State, Part)> {
        self.reads.iter().filter_map(|&(place, part)| match place {
            Place::Entry(state) => Some((state, part)),
            Place::Item(_) => None,
        })
    }
}

/// A number or a Boolean for people.
pub fn show(value: i64, ty: Type) -> String {
    match value {
        _ if ty == Type::BOOL => (if value == 0 { "False" } else { "True" }).into(),
        INF => "∞".into(),
        _ if value == -INF => "-∞".into(),
        _ => value.to_string(),
    }
}

impl<'a> Table<'a> {
    /// The calls that the rule makes for a state, or with `None` those of the answer.
    pub fn calls(&mut self, state: Option<State>) -> Result<Vec<State>> {
        let expression = self.begin(state);
        let value = self.machine.evaluate(expression);
        let reads = self.machine.reads.take().unwrap_or_default();
        value.map(|_| Working { reads, ..Working::default() }.calls().map(|call| call.0).collect())
    }

    /// The working of a state's entry, or with `None` of the answer. `spell` names an entry.
    pub fn working(
        &mut self,
        state: Option<State>,
        spell: &dyn Fn(State) -> String,
    ) -> Result<Working> {
        // A failure is to be told with its state, as everywhere else.
        state.map(|state| self.entry(state)).transpose()?;
        let expression = self.begin(state);
        let mut writer = Writer { spell, branch: 0 };
        let term = self.machine.run(|machine| writer.rule(machine, &expression.root));
        let reads = self.machine.reads.take().unwrap_or_default();
        let Term { value, named, valued, choices, .. } = term?;
        let (result, branch) = (show(value, expression.root.ty), writer.branch);
        Ok(Working { value, result, branch, named, valued, reads, choices })
    }

    fn begin(&mut self, state: Option<State>) -> &'a Expression {
        self.machine.reads = Some(Vec::new());
        let Some(state) = state else { return &self.recurrence.answer };
        self.machine.enter(state, self.recurrence);
        &self.recurrence.rule
    }
}

/// A part of a formula, both ways, and how tightly it binds.
#[derive(Default)]
struct Term {
    value: i64,
    named: String,
    valued: String,
    strength: u8,
    choices: Vec<(String, i64)>,
}

impl Term {
    fn plain(value: i64, ty: Type) -> Self {
        let (named, valued) = (show(value, ty), show(value, ty));
        Self { value, named, valued, strength: u8::MAX, choices: Vec::new() }
    }

    /// In brackets, after the name of a function.
    fn called(self, name: &str) -> Self {
        let [named, valued] = [self.named, self.valued].map(|text| format!("{name}({text})"));
        Self { named, valued, strength: u8::MAX, ..self }
    }

    /// Terms with a sign between them, each in brackets where it binds less tightly than `strength`.
    fn joined(value: i64, terms: Vec<Self>, sign: &str, strength: u8) -> Self {
        let join = |text: fn(&Self) -> &String| {
            let mut texts = Vec::from_iter(terms.iter().enumerate().map(|(at, term)| {
                let is_later = at > 0 && strength > 0;
                let is_loose = term.strength < strength + u8::from(is_later && sign != " + ");
                let has_sign = (is_later || strength > SIGN) && text(term).starts_with('-');
                if is_loose || has_sign { format!("({})", text(term)) } else { text(term).clone() }
            }));
            if texts.len() > MOST_TERMS {
                texts.splice(MOST_TERMS / 2..texts.len() - MOST_TERMS / 2, ["...".into()]);
            }
            texts.join(sign)
        };
        let (named, valued) = (join(|term| &term.named), join(|term| &term.valued));
        Self {
            value,
            named,
            valued,
            strength,
            choices: terms.into_iter().flat_map(|it| it.choices).collect(),
        }
    }
}

/// Evaluates as the machine does, but keeps the arithmetic as text.
struct Writer<'a> {
    spell: &'a dyn Fn(State) -> String,
    branch: usize,
}

impl Writer<'_> {
    fn rule(&mut self, machine: &mut Machine, mut node: &Node) -> Outcome<Term> {
        while let (Kind::If, [then, condition, otherwise]) = (&node.kind, &node.children[..]) {
            if machine.value(condition)? != 0 {
                return self.term(machine, then);
            }
            (node, self.branch) = (otherwise, self.branch + 1);
        }
        self.term(machine, node)
    }

    fn term(&self, machine: &mut Machine, node: &Node) -> Outcome<Term> {
        let are_numbers = node.children.iter().all(|child| child.ty.is_number());
        match (&node.kind, &node.children[..]) {
            (Kind::If, [then, condition, otherwise]) => {
                let taken = if machine.value(condition)? != 0 { then } else { otherwise };
                self.term(machine, taken)
            }
            (Kind::Arithmetic(operator), [a, b]) => {
                let (a, b) = (self.term(machine, a)?, self.term(machine, b)?);
                let (value, sign) = (at(node, operator.apply(a.value, b.value))?, operator.sign());
                Ok(Term::joined(value, vec![a, b], &format!(" {sign} "), operator.strength()))
            }
            (Kind::Compare(holds), [a, b]) if a.ty.is_number() && node.has_call() => {
                let (a, b) = (self.term(machine, a)?, self.term(machine, b)?);
                let value = holds[(a.value.cmp(&b.value) as i8 + 1) as usize].into();
                let sign = COMPARISONS.iter().find(|it| it.1 == *holds).map_or("", |it| it.0);
                Ok(Term::joined(value, vec![a, b], &format!(" {sign} "), COMPARISON).called(""))
            }
            (Kind::Or | Kind::And, _) if are_numbers => self.fold(machine, node, None),
            (&Kind::Fold(fold), _) => self.fold(machine, node, Some(fold)),
            (Kind::Entry | Kind::Index, _) => {
                let term = Term::plain(machine.value(node)?, node.ty);
                let named = match machine.reads.iter().flatten().last() {
                    Some(&(Place::Entry(state), _)) => (self.spell)(state),
                    _ => term.valued.clone(),
                };
                Ok(Term { named, ..term })
            }
            _ => Ok(Term::plain(machine.value(node)?, node.ty)),
        }
    }

    /// A fold, or with `None` an `and` or an `or`.
    fn fold(&self, machine: &mut Machine, node: &Node, function: Option<Fold>) -> Outcome<Term> {
        let fold = function.unwrap_or(if node.kind == Kind::Or { Fold::Any } else { Fold::All });
        let (list, default) = node.folded();
        let (elements, loops) = match (&list.kind, &list.children[..]) {
            (Kind::Generator, [loops @ .., element]) if element.ty.is_number() => {
                (&list.children[..], loops)
            }
            _ if std::ptr::eq(list, node) => (&node.children[..], &[][..]),
            _ => return Ok(Term::plain(machine.value(node)?, node.ty)),
        };
        let first_read = machine.reads.as_ref().map_or(0, Vec::len);
        let default = default.map(|default| machine.value(default)).transpose()?;
        let (mut terms, mut result, mut winner) = (Vec::new(), fold.start(), None);
        let mut visit = |machine: &mut Machine, element: &Node| {
            let before = machine.reads.as_ref().map_or(0, Vec::len);
            let mut term = self.term(machine, element)?;
            let folded =
                Some(at(node, result.map_or(Ok(term.value), |it| fold.of(it, term.value)))?);
            if std::mem::replace(&mut result, folded) != folded {
                winner = Some(terms.len());
            }
            term.choices.extend(loops.iter().filter_map(|clause| choice(machine, clause)));
            terms.push((term, before..machine.reads.as_ref().map_or(0, Vec::len)));
            Ok(!fold.is_settled(result))
        };
        if loops.is_empty() {
            for element in elements {
                if !visit(machine, element)? {
                    break;
                }
            }
        } else {
            machine.generate(elements, &mut visit)?;
        }

        let is_choice = matches!(fold, Fold::Min | Fold::Max | Fold::Any);
        // What a loop's condition looked at is in no term, and so has not won.
        for (at, (place, part)) in machine.reads.iter_mut().flatten().enumerate().skip(first_read) {
            let after = terms.partition_point(|(_, reads)| reads.start <= at);
            let is_in_term = terms[..after].last().is_some_and(|(_, reads)| reads.contains(&at));
            if is_choice && !is_in_term && matches!(place, Place::Item(_)) {
                *part = Part::Lost;
            }
        }
        for (number, (term, reads)) in terms.iter_mut().enumerate() {
            let wins = winner == Some(number) && term.value.abs() != INF;
            term.choices.retain(|_| is_choice && wins);
            let reads = machine.reads.iter_mut().flat_map(|all| &mut all[reads.clone()]);
            for (_, part) in reads.filter(|(_, part)| is_choice && *part != Part::Lost) {
                *part = if wins { Part::Won } else { Part::Lost };
            }
        }
        let mut terms = Vec::from_iter(terms.into_iter().map(|(term, _)| term));
        let value = match (function, result.or(default), terms.last()) {
            // `and` and `or` give the operand that settles them.
            (None, _, Some(last)) => last.value,
            (_, Some(value), _) => value,
            _ => machine.value(node)?,
        };
        // A bare value that can never matter is left out, as the infinity of `min(2, ∞)`.
        let idle = match fold {
            Fold::Min => "∞",
            Fold::Max => "-∞",
            Fold::Any => "False",
            Fold::All | Fold::Sum => "True",
        };
        terms.retain(|term| fold == Fold::Sum || term.named != idle);
        Ok(match fold {
            _ if terms.is_empty() => Term::plain(value, node.ty),
            _ if terms.len() == 1 && terms[0].value == value => terms.remove(0),
            Fold::Sum => Term::joined(value, terms, " + ", 9),
            Fold::Any => Term::joined(value, terms, " or ", 1),
            Fold::All => Term::joined(value, terms, " and ", 2),
            Fold::Min => Term::joined(value, terms, ", ", 0).called("min"),
            Fold::Max => Term::joined(value, terms, ", ", 0).called("max"),
        })
    }
}

/// The value that a loop of one variable over numbers has now.
fn choice(machine: &Machine, clause: &Node) -> Option<(String, i64)> {
    match &clause.kind {
        Kind::For { names, first } if names.len() == 1 && clause.ty.is_number() => {
            Some((names[0].clone(), machine.variables[*first]))
        }
        _ => None,
    }
}
