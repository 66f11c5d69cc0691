//! A recurrence: its states, the rule for an entry, and where the answer is.

use crate::error::{Result, fail};
use crate::table::AXES;
use crate::tree::{Expression, Fold, Kind, Node, Source, Type};
use crate::{Scope, State};

/// A table's definition, for any input.
#[derive(Clone, Debug)]
pub struct Recurrence {
    /// The name by which the rule calls the table.
    pub name: String,
    /// The parts of a state, the outermost loop first.
    pub axes: Vec<Axis>,
    /// The entry of a state.
    pub rule: Expression,
    /// The result, in terms of entries.
    pub answer: Expression,
    /// That of the rule.
    pub(crate) scope: Scope,
}

/// One part of a state: `i in range(n)`.
#[derive(Clone, Debug)]
pub struct Axis {
    /// The name of its variable.
    pub name: String,
    /// The number of its variable.
    pub variable: usize,
    /// All of it, as one clause.
    pub clause: Expression,
}

/// One case of a rule that is a chain of `if` and `else`.
#[derive(Clone, Debug)]
pub struct Branch<'a> {
    /// When it applies, if no case before it does. The last has none.
    pub condition: Option<&'a Node>,
    /// What the entry is then.
    pub value: &'a Node,
    /// What the comments above it say.
    pub comment: String,
    /// Whether its value needs no other entry.
    pub is_base_case: bool,
}

impl Recurrence {
    /// Reads a recurrence over the variables of `scope`.
    pub fn new(
        scope: &Scope,
        name: &str,
        state: &[Source],
        rule: Source,
        answer: Source,
    ) -> Result<Self> {
        let place = rule.start..rule.start;
        if !(1..=AXES).contains(&state.len()) {
            return fail(&place, format!("the `state` of this rule needs 1 to {AXES} parts"));
        }
        let (mut outer, mut inner) = (scope.clone(), scope.clone());
        let axes = state.iter().map(|&part| Axis::new(&mut inner, part));
        let axes = axes.collect::<Result<Vec<_>>>()?;
        if !inner.allows(name) || inner.find(name).is_some() {
            return fail(&place, format!("the table of this rule cannot be named `{name}`"));
        }
        inner.state = scope.variables().len()..inner.variables().len();
        // The entries are Booleans only if the rule makes a Boolean of Booleans.
        inner.table = Some((name.into(), axes.len(), Type::BOOL));
        inner.table = Some((name.into(), axes.len(), inner.number(rule)?.root.ty));
        outer.table.clone_from(&inner.table);
        Ok(Self {
            name: name.into(),
            axes,
            rule: inner.number(rule)?,
            answer: outer.number(answer)?,
            scope: inner,
        })
    }

    /// The cases of the rule, in order.
    pub fn branches(&self) -> Vec<Branch<'_>> {
        let (mut branches, mut node, mut from) = (Vec::new(), &self.rule.root, 0);
        loop {
            let (value, condition, otherwise) = match (&node.kind, &node.children[..]) {
                (Kind::If, [then, condition, otherwise]) => {
                    (then, Some(condition), Some(otherwise))
                }
                _ => (node, None, None),
            };
            let comment = self.rule.comment(from..value.span.start);
            branches.push(Branch { condition, value, comment, is_base_case: !value.has_call() });
            let Some(otherwise) = otherwise else { return branches };
            (node, from) = (otherwise, value.span.end);
        }
    }

    /// The same as code, a line each. Joined, they are the rule again, without its comments.
    pub fn cases(&self) -> Vec<String> {
        let code = |node| self.rule.code(node);
        let case = |Branch { condition, value, .. }| match condition {
            Some(condition) => format!("{} if {} else", code(value), code(condition)),
            None => code(value),
        };
        self.branches().into_iter().map(case).collect()
    }

    /// How far along the first axis the rule looks, if that is the same for every entry.
    pub fn reach(&self) -> Option<usize> {
        let first = self.axes[0].variable;
        let distance = |index: &Node| match index.kind {
            Kind::Variable(variable) if variable == first => Some(0),
            Kind::Offset(variable, offset) if variable == first => {
                usize::try_from(offset.unsigned_abs()).ok()
            }
            _ => None,
        };
        calls(&self.rule.root).iter().try_fold(0, |reach, call| {
            let index = &call.children[0];
            // In a list, an index may be kept from passing the end, as in `max(0, i - 3)`.
            let is_clamped =
                matches!(index.kind, Kind::Fold(Fold::Min | Fold::Max)) && self.axes.len() == 1;
            let far =
                if is_clamped { index.children.iter().find_map(distance) } else { distance(index) };
            Some(reach.max(far?))
        })
    }

    /// The part of the answer that is the least, the most or the sum of all entries, if the answer
    /// reads no entry besides. It can be kept up to date as the table fills.
    pub fn running_total(&self) -> Option<&Node> {
        let text =
            |node: &Node| self.answer.text(&node.span).split_whitespace().collect::<String>();
        let loops =
            self.axes.iter().map(|axis| format!("for{}", axis.clause.text(&axis.clause.root.span)));
        let names = Vec::from_iter(self.axes.iter().map(|axis| &*axis.name)).join(",");
        let all = format!("({}({names}){})", self.name, String::from_iter(loops)).replace(' ', "");
        let is_total = |node: &&Node| {
            ["min", "max", "sum"].iter().any(|it| text(node) == format!("{it}{all}"))
        };
        self.answer
            .root
            .descendants()
            .into_iter()
            .find(is_total)
            .filter(|_| calls(&self.answer.root).len() == 1)
    }

    /// An entry as in a list of lists, such as `best[2][0]`.
    pub fn entry(&self, state: State) -> String {
        state[..self.axes.len()]
            .iter()
            .fold(self.name.clone(), |so_far, at| format!("{so_far}[{at}]"))
    }

    /// A call of the table in general, such as `best(r, c)`.
    pub fn head(&self) -> String {
        let names = Vec::from_iter(self.axes.iter().map(|axis| &*axis.name));
        format!("{}({})", self.name, names.join(", "))
    }

    /// A call of the table, such as `best(2, 0)`.
    pub fn call(&self, state: State) -> String {
        let parts = state[..self.axes.len()].iter().map(i64::to_string);
        format!("{}({})", self.name, Vec::from_iter(parts).join(", "))
    }
}

impl Axis {
    fn new(scope: &mut Scope, source: Source) -> Result<Self> {
        let clause = scope.clauses(source)?;
        if let [Node { kind: Kind::For { names, first }, children, .. }, _] =
            &clause.root.children[..]
            && let ([name], [Node { kind: Kind::Range, children: ends, .. }]) =
                (&names[..], &children[..])
            && ends.len() <= 2
        {
            return Ok(Self { name: name.clone(), variable: *first, clause });
        }
        fail(
            &clause.root.span,
            "write a part of the state as `i in range(end)` or `i in range(start, end)`",
        )
    }

    /// The call of `range`.
    pub fn range(&self) -> &Node {
        &self.clause.root.children[0].children[0]
    }

    /// Whether the end of its range changes along another axis.
    pub fn end_depends_on(&self, other: &Self) -> bool {
        self.range().children.last().is_some_and(|end| end.reads(other.variable))
    }

    /// The text of the end of its range.
    pub fn end(&self) -> &str {
        self.range().children.last().map_or("", |end| self.clause.text(&end.span))
    }
}

impl Expression {
    /// The text of a part of it, on one line.
    pub fn code(&self, node: &Node) -> String {
        let lines = self.text(&node.span).lines().map(str::trim);
        let text = Vec::from_iter(lines.filter(|line| !line.is_empty())).join(" ");
        text.replace("( ", "(").replace(" )", ")")
    }

    /// The text of a part of it, with `spell(arguments)` in place of each call of the table.
    pub fn respelt(&self, node: &Node, spell: &dyn Fn(&[String]) -> String) -> String {
        let (mut text, mut from) = (String::new(), node.span.start);
        let mut all = calls(node);
        all.sort_by_key(|call| call.span.start);
        // A call among the arguments of another is respelt with that one.
        for call in all {
            if call.span.start >= from {
                let arguments = call.children.iter().map(|argument| self.respelt(argument, spell));
                text += &(self.text(&(from..call.span.start)).to_owned()
                    + &spell(&Vec::from_iter(arguments)));
                from = call.span.end;
            }
        }
        text + self.text(&(from..node.span.end))
    }
}

fn calls(node: &Node) -> Vec<&Node> {
    node.descendants().into_iter().filter(|node| node.kind == Kind::Entry).collect()
}
