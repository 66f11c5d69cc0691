//! Works out the value of a tree.

use crate::error::{Error, Result, TOO_MUCH_WORK, fail};
use crate::memory::Memory;
use crate::number;
use crate::scope::VARIABLES;
use crate::table::{Entries, State};
use crate::tree::{Expression, Fold, Kind, Node, Type};
use crate::working::{Part, Place};

/// The most nodes that one machine evaluates: a second or two of work.
const MOST_WORK: usize = 500_000_000;
/// The most items in all lists together.
const MOST_ITEMS: usize = 30_000_000;

/// Holds the values of variables, and evaluates expressions with them.
#[derive(Default)]
pub struct Machine<'a> {
    /// The value of each variable, by the number that the scope gave it.
    pub variables: [i64; VARIABLES],
    /// The lists and strings that those refer to.
    pub memory: Memory,
    /// Gives a random number below its argument, if anything is to be drawn.
    pub random: Option<&'a mut dyn FnMut(u64) -> u64>,
    pub(crate) entries: Entries<'a>,
    /// What has been read, while someone wants to know.
    pub(crate) reads: Option<Vec<(Place, Part)>>,
    pub(crate) work: usize,
}

/// Why an evaluation ends without a value.
pub enum Stop {
    Failed(Error),
    /// This entry has to be worked out first, and the stack is too deep to do it here.
    Needs(State),
}

/// The box keeps this as small as two registers, which nearly halves the time of a table.
pub type Outcome<T> = Result<T, Box<Stop>>;

impl From<Error> for Box<Stop> {
    fn from(error: Error) -> Self {
        Box::new(Stop::Failed(error))
    }
}

/// Is given each item of a loop, and says whether to go on.
type Visit<'v, 'a, T> = &'v mut dyn FnMut(&mut Machine<'a>, T) -> Outcome<bool>;

impl<'a> Machine<'a> {
    /// The value of an expression.
    pub fn evaluate(&mut self, expression: &Expression) -> Result<i64> {
        self.run(|machine| machine.value(&expression.root))
    }

    /// Calls `visit` each time that some clauses have given all their variables a value.
    pub fn for_each(&mut self, clauses: &Expression, mut visit: impl FnMut(&Self)) -> Result<()> {
        let mut visit = |machine: &mut Self, _: &Node| {
            visit(machine);
            Ok(true)
        };
        self.run(|machine| machine.generate(&clauses.root.children, &mut visit)).map(drop)
    }

    /// The value of a kind that has no shortcut.
    pub(crate) fn operation(&mut self, node: &Node) -> Outcome<i64> {
        match (&node.kind, &node.children[..]) {
            (Kind::Arithmetic(operator), [a, b]) => {
                at(node, operator.apply(self.value(a)?, self.value(b)?))
            }
            (Kind::Compare(holds), [a, b]) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                Ok(holds[(self.memory.items(a).cmp(self.memory.items(b)) as i8 + 1) as usize]
                    .into())
            }
            (Kind::In, [item, list]) => {
                let (item, items) = (self.value(item)?, self.value(list)?);
                self.contains(items, item, list).map(i64::from)
            }
            (Kind::Negate, [a]) => Ok(-self.value(a)?),
            (Kind::Abs, [a]) => Ok(self.value(a)?.abs()),
            (Kind::Int, [a]) if a.ty.is_number() => self.finite(a),
            (Kind::Int, [text]) => {
                let text = self.value(text)?;
                let number = self.memory.string(text).parse().ok();
                let why = "`int` takes a string of 1 to 18 digits";
                at(node, number.filter(|&it| number::is_finite(it)).ok_or(why))
            }
            (Kind::Not, [a]) => Ok((self.value(a)? == 0).into()),
            (Kind::Len, [list]) => Ok(Memory::places(self.value(list)?).len() as i64),
            (Kind::Default, [a]) => self.value(a),
            (&Kind::Fold(fold), _) => self.fold(fold, node),
            (&Kind::Draw(draw), _) => self.draw(draw, node),
            (Kind::Text(letters), _) => self.store(letters.iter().copied(), node),
            (Kind::Slice, [list, from, to]) => {
                let places = Memory::places(self.value(list)?);
                let (from, to, length) = (self.finite(from)?, self.finite(to)?, places.len());
                if from.min(to) < 0 {
                    return out_of_range(node, from.min(to), length);
                }
                let place = |index: i64| places.start + index.min(length as i64) as usize;
                Ok(Memory::stretch(place(from)..place(to)))
            }
            (Kind::Join, [a, b]) => {
                let [a, b] = [self.value(a)?, self.value(b)?].map(|list| self.memory.items(list));
                self.store([a, b].concat(), node)
            }
            (Kind::Repeat, [list, times]) => {
                let (list, times) = (self.value(list)?, self.finite(times)?);
                let items = self.memory.items(list).to_vec();
                let count =
                    (items.len() as i64).saturating_mul(times).clamp(0, MOST_ITEMS as i64 + 1);
                self.store(items.into_iter().cycle().take(count as usize), node)
            }
            // A list, a comprehension or a range.
            _ => self.collect(node).and_then(|items| self.store(items, node)),
        }
    }

    /// Whether `list`, the value of `node`, holds an item; or if it is a string, a shorter one.
    fn contains(&mut self, list: i64, wanted: i64, node: &Node) -> Outcome<bool> {
        self.spend(Memory::places(list).len(), node)?;
        let items = self.memory.items(list);
        Ok(if node.ty == Type::TEXT {
            let part = self.memory.items(wanted);
            part.is_empty() || items.windows(part.len()).any(|window| window == part)
        } else if node.ty == Type::TEXT.list() {
            items.iter().any(|&item| self.memory.items(item) == self.memory.items(wanted))
        } else {
            items.contains(&wanted)
        })
    }

    fn fold(&mut self, fold: Fold, node: &Node) -> Outcome<i64> {
        let (items, default) = node.folded();
        let (default, mut result) = (default.map(|it| self.value(it)).transpose()?, fold.start());
        self.each(items, &mut |_, item| {
            result = Some(at(node, result.map_or(Ok(item), |so_far| fold.of(so_far, item)))?);
            Ok(!fold.is_settled(result))
        })?;
        at(node, result.or(default).ok_or("there is nothing to choose from; add `default=`"))
    }

    /// Visits the items of a list or a string, or the arguments of a fold. A range and a generator
    /// are never stored. The result is whether all were visited.
    fn each(&mut self, node: &Node, visit: Visit<'_, 'a, i64>) -> Outcome<bool> {
        match (&node.kind, &node.children[..]) {
            (Kind::Generator, clauses) => self.generate(clauses, &mut |machine, element| {
                machine.value(element).and_then(|item| visit(machine, item))
            }),
            (Kind::Range, _) => {
                let [from, to, step] = self.range(node)?;
                let numbers = std::iter::successors(Some(from), |number| Some(number + step));
                let numbers = numbers.take_while(|number| (to - number).signum() == step.signum());
                self.visit_all(numbers, node, visit)
            }
            (Kind::List | Kind::Collect | Kind::Fold(_), _) => {
                let items = self.collect(node)?;
                self.visit_all(items.into_iter(), node, visit)
            }
            _ => {
                let places = Memory::places(self.value(node)?).map(|place| place as i64);
                self.visit_all(places, node, &mut |machine, place| {
                    visit(machine, machine.item(node.ty, place as usize))
                })
            }
        }
    }

    fn visit_all(
        &mut self,
        items: impl Iterator<Item = i64>,
        node: &Node,
        visit: Visit<'_, 'a, i64>,
    ) -> Outcome<bool> {
        for item in items {
            self.spend(1, node)?;
            if !visit(self, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs the clauses of a generator, and visits its element wherever they all pass.
    pub(crate) fn generate<'n>(
        &mut self,
        nodes: &'n [Node],
        visit: Visit<'_, 'a, &'n Node>,
    ) -> Outcome<bool> {
        let (clause, rest) = (&nodes[0], &nodes[1..]);
        self.spend(clause.size, clause)?;
        match (&clause.kind, &clause.children[..]) {
            (Kind::Filter, [condition]) => {
                Ok(self.value(condition)? == 0 || self.generate(rest, visit)?)
            }
            (Kind::For { names, first }, [list]) => self.each(list, &mut |machine, item| {
                machine.bind(*first, names.len(), item, list)?;
                machine.generate(rest, visit)
            }),
            _ => visit(self, clause),
        }
    }

    /// Gives an item of `list` to one variable, or its parts to several.
    fn bind(&mut self, first: usize, count: usize, item: i64, list: &Node) -> Outcome<()> {
        if count == 1 {
            self.variables[first] = item;
        } else if Memory::places(item).len() == count {
            for (variable, place) in (first..).zip(Memory::places(item)) {
                self.variables[variable] = self.item(list.ty.item().unwrap_or(list.ty), place);
            }
        } else {
            return fail(&list.span, format!("each of these must have {count} parts"));
        }
        Ok(())
    }

    /// The first number of a range, its end and its step.
    pub(crate) fn range(&mut self, node: &Node) -> Outcome<[i64; 3]> {
        let mut range = [0, 0, 1];
        let given = range.iter_mut().skip(usize::from(node.children.len() == 1));
        for (number, argument) in given.zip(&node.children) {
            *number = self.finite(argument)?;
        }
        if range[2] == 0 { fail(&node.span, "the step of a range cannot be 0") } else { Ok(range) }
    }

    pub(crate) fn collect(&mut self, node: &Node) -> Outcome<Vec<i64>> {
        let mut items = Vec::new();
        match (&node.kind, &node.children[..]) {
            (Kind::List | Kind::Fold(_), all) => {
                return all.iter().map(|it| self.value(it)).collect();
            }
            (Kind::Collect, [generator]) => return self.collect(generator),
            _ => self.each(node, &mut |_, item| {
                items.push(item);
                has_room(items.len(), node).map(|()| true)
            })?,
        };
        Ok(items)
    }

    pub(crate) fn store(
        &mut self,
        items: impl IntoIterator<Item = i64>,
        node: &Node,
    ) -> Outcome<i64> {
        let list = self.memory.list(items);
        self.spend(Memory::places(list).len(), node)?;
        has_room(self.memory.items.len(), node).map(|()| list)
    }

    /// What a list or a string of type `ty` has in a place of the memory.
    #[inline]
    pub(crate) fn item(&self, ty: Type, place: usize) -> i64 {
        if ty == Type::TEXT { Memory::stretch(place..place + 1) } else { self.memory.items[place] }
    }

    pub(crate) fn finite(&mut self, node: &Node) -> Outcome<i64> {
        let value = Some(self.value(node)?).filter(|&value| number::is_finite(value));
        at(node, value.ok_or("this is infinite, where a whole number is needed"))
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: usize, node: &Node) -> Outcome<()> {
        self.work += work;
        if self.work <= MOST_WORK {
            return Ok(());
        }
        at(node, Err(TOO_MUCH_WORK))
    }

    /// Lets the machine do as much work again.
    pub(crate) fn rest(&mut self) {
        self.work = 0;
    }

    /// Counts all the work that it may do as done, but for so much.
    pub(crate) fn hurry(&mut self, left: usize) {
        self.work = MOST_WORK.saturating_sub(left);
    }

    pub(crate) fn note(&mut self, place: Place) {
        if let Some(reads) = &mut self.reads {
            reads.push((place, Part::Used));
        }
    }
}

impl Fold {
    /// Its value before any item, if it has one.
    pub(crate) fn start(self) -> Option<i64> {
        match self {
            Self::Min | Self::Max => None,
            Self::Sum | Self::Any => Some(0),
            Self::All => Some(1),
        }
    }

    #[inline]
    pub(crate) fn of(self, so_far: i64, item: i64) -> Result<i64, &'static str> {
        match self {
            Self::Min => Ok(so_far.min(item)),
            Self::Max => Ok(so_far.max(item)),
            Self::Sum => number::add(so_far, item),
            Self::Any => Ok((so_far != 0 || item != 0).into()),
            Self::All => Ok((so_far != 0 && item != 0).into()),
        }
    }

    /// Whether Python looks at no further item.
    pub(crate) fn is_settled(self, so_far: Option<i64>) -> bool {
        matches!((self, so_far), (Self::Any, Some(1)) | (Self::All, Some(0)))
    }
}

impl Node {
    /// The node whose items a fold goes through, and its default.
    pub(crate) fn folded(&self) -> (&Self, Option<&Self>) {
        match &self.children[..] {
            [list] => (list, None),
            [list, default] if default.kind == Kind::Default => (list, Some(default)),
            _ => (self, None),
        }
    }
}

/// Puts the place on a failure.
#[inline]
pub fn at<T>(node: &Node, result: Result<T, &'static str>) -> Outcome<T> {
    result.map_err(|why| failure(node, why))
}

#[cold]
fn failure(node: &Node, why: &str) -> Box<Stop> {
    Error { message: why.into(), span: node.span.clone() }.into()
}

#[cold]
pub fn out_of_range(node: &Node, index: i64, length: usize) -> Outcome<i64> {
    let hint = "is a base case or a condition missing?";
    let fault = match index {
        ..0 => "negative, and a rule does not count from the end".into(),
        _ => format!("out of range, for a length of {length}"),
    };
    fail(&node.span, format!("index {} is {fault}; {hint}", crate::show(index, Type::INT)))
}

fn has_room(items: usize, node: &Node) -> Outcome<()> {
    let why = "this is past the limit of 30,000,000 items in lists; use a smaller input";
    at(node, if items <= MOST_ITEMS { Ok(()) } else { Err(why) })
}
