//! The functions that make inputs. A rule cannot call them.

use crate::error::fail;
use crate::machine::{Machine, Outcome};
use crate::tree::{Node, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// `randint(low, high)`: a number from `low` to `high`, both included.
    Randint,
    /// `choice(list)`: one of its items.
    Choice,
    /// `shuffled(list)`: its items in a random order.
    Shuffled,
    /// `product(list, length)`: every list of so many of its items.
    Product,
}

impl Draw {
    pub const ALL: [(&str, Self); 4] = [
        ("randint", Self::Randint),
        ("choice", Self::Choice),
        ("shuffled", Self::Shuffled),
        ("product", Self::Product),
    ];

    pub fn returns(self, arguments: &[Node]) -> Option<Type> {
        match (self, arguments) {
            (Self::Randint, [a, b]) => a.ty.common(Type::INT)?.common(b.ty),
            (Self::Choice, [list]) => list.ty.item(),
            (Self::Shuffled, [list]) => Some(list.ty.item()?.list()),
            (Self::Product, [list, length]) if length.ty.is_number() => {
                Some(list.ty.item()?.list().list())
            }
            _ => None,
        }
    }
}

impl Machine<'_> {
    pub(crate) fn draw(&mut self, draw: Draw, node: &Node) -> Outcome<i64> {
        let (first, last) = (&node.children[0], &node.children[node.children.len() - 1]);
        match draw {
            Draw::Randint => {
                let (low, high) = (self.finite(first)?, self.finite(last)?);
                Ok(low + self.below(high - low + 1, node)?)
            }
            Draw::Choice => {
                let items = self.collect(first)?;
                Ok(items[self.below(items.len() as i64, node)? as usize])
            }
            Draw::Shuffled => {
                let mut items = self.collect(first)?;
                for end in (1..items.len()).rev() {
                    items.swap(end, self.below(end as i64 + 1, node)? as usize);
                }
                self.store(items, node)
            }
            Draw::Product => {
                let (items, mut lists) = (self.collect(first)?, vec![0]);
                for _ in 0..self.finite(last)? {
                    self.spend(1, node)?;
                    for list in std::mem::take(&mut lists) {
                        for &item in &items {
                            let longer = [self.memory.items(list), &[item]].concat();
                            lists.push(self.store(longer, node)?);
                        }
                    }
                }
                self.store(lists, node)
            }
        }
    }

    fn below(&mut self, bound: i64, node: &Node) -> Outcome<i64> {
        match &mut self.random {
            Some(below) if bound > 0 => Ok(below(bound as u64) as i64),
            _ => fail(&node.span, "there is nothing to choose from"),
        }
    }
}
