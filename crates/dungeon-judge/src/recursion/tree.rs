//! The recursive calls of one run, each with what it did to the solution's own tables.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::trace::events::{Datum, End, Event, Keys, Legend, Printed};
use crate::trace::{Place, Recording};

/// The calls of the functions that call themselves, in the order in which they began.
pub struct Tree<'a> {
    pub calls: Vec<Call<'a>>,
    /// What the solution returned, if the run got that far.
    pub result: Option<&'a Datum>,
}

pub struct Call<'a> {
    pub name: &'a str,
    /// `None` for a list or an object.
    pub args: &'a [Option<Datum>],
    /// The line that made the call.
    pub line: usize,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub uses: Vec<Use<'a>>,
    /// The first item of the input that it read: which list, and where in it.
    pub first_input: Option<(usize, &'a Keys)>,
    /// `None` if the run ended first.
    pub result: Option<&'a Datum>,
    /// 0 if a cache such as Python's answered.
    pub return_line: usize,
}

/// One thing that a call did with a cell of a table other than the input.
pub struct Use<'a> {
    pub cell: Place<'a>,
    /// The number of the list or the map itself, which tells two of one name apart.
    pub list: Option<usize>,
    pub line: usize,
    pub act: Act<'a>,
    /// Whether it came before the call made any calls, as a look at a memo does.
    pub is_early: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Act<'a> {
    /// It asked for a key that is not there.
    Miss,
    /// It asked whether a key is there, and it is.
    Hit,
    Read(&'a Datum),
    Write(&'a Datum),
}

impl<'a> Tree<'a> {
    /// One for each run.
    pub fn all(recording: &'a Recording) -> Vec<Self> {
        let recursive = recording.recursive();
        let tree = |run| Self::new(run, &recording.legend, &recursive);
        recording.printed.iter().map_while(tree).collect()
    }

    fn new(run: &'a Printed, legend: &'a Legend, recursive: &BTreeSet<&str>) -> Option<Self> {
        let mut tree = Self { calls: Vec::new(), result: None };
        // For each open call, the recursive call that it is or that it works for, and which of those.
        let mut stack: Vec<(Option<usize>, bool)> = Vec::new();
        for event in &run.events {
            let owner = stack.last().and_then(|&(owner, _)| owner);
            let (site, list, keys, act) = match event {
                Event::Call(site, args) => {
                    let site = legend.sites.get(*site)?;
                    let is_recursive = recursive.contains(&*site.name);
                    let own = is_recursive.then(|| tree.begin(&site.name, args, site.line, owner));
                    stack.push((own.or(owner), is_recursive));
                    continue;
                }
                Event::Return(line, value) => {
                    if let (Some(at), true) = stack.pop()? {
                        (tree.calls[at].result, tree.calls[at].return_line) = (Some(value), *line);
                    }
                    tree.result = Some(value).filter(|_| run.end == End::Returned);
                    continue;
                }
                Event::Raise(_) => {
                    stack.pop();
                    continue;
                }
                Event::Look(site, keys, is_there) => {
                    (site, None, keys, if *is_there { Act::Hit } else { Act::Miss })
                }
                Event::Read(site, list, keys, value) if *list >= run.inputs => {
                    (site, Some(*list), keys, value.as_ref().map_or(Act::Miss, Act::Read))
                }
                Event::Write(site, list, keys, value) if *list >= run.inputs => {
                    (site, Some(*list), keys, Act::Write(value))
                }
                Event::Read(_, list, keys, _) => {
                    if let Some(at) = owner {
                        tree.calls[at].first_input.get_or_insert((*list, keys));
                    }
                    continue;
                }
                _ => continue,
            };
            if let Some(call) = owner.map(|at| &mut tree.calls[at]) {
                let site = legend.sites.get(*site)?;
                let cell = Place { name: &site.name, keys: keys.clone(), is_call: false };
                call.uses.push(Use { cell, list, line: site.line, act, is_early: call.is_leaf() });
            }
        }
        Some(tree)
    }

    fn begin(
        &mut self,
        name: &'a str,
        args: &'a [Option<Datum>],
        line: usize,
        parent: Option<usize>,
    ) -> usize {
        let at = self.calls.len();
        if let Some(parent) = parent {
            self.calls[parent].children.push(at);
        }
        let (children, uses) = Default::default();
        self.calls.push(Call {
            name,
            args,
            line,
            parent,
            children,
            uses,
            first_input: None,
            result: None,
            return_line: 0,
        });
        at
    }

    /// The calls around one, from the inside out.
    pub fn ancestors(&self, call: &Call) -> impl Iterator<Item = &Call<'a>> {
        std::iter::successors(call.parent, |&at| self.calls[at].parent).map(|at| &self.calls[at])
    }

    pub fn children(&self, call: &Call) -> impl Iterator<Item = &Call<'a>> {
        call.children.iter().map(|&at| &self.calls[at])
    }

    /// How many calls differ from all the others.
    pub fn different(&self) -> usize {
        BTreeSet::from_iter(self.calls.iter().map(Call::key)).len()
    }

    /// For each subproblem, the calls that worked it out by making further calls.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<&Call<'a>>> {
        let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for call in self.calls.iter().filter(|it| !it.is_leaf() && it.result.is_some()) {
            alike.entry(call.key()).or_default().push(call);
        }
        alike.into_values()
    }

    /// Each call that a table answered, after the call that had stored the answer.
    pub fn served(&self) -> Vec<Served<'_>> {
        let mut served = Vec::new();
        for (at, call) in
            self.calls.iter().enumerate().filter(|(_, it)| it.is_leaf() && !it.is_void())
        {
            let Some(read) =
                call.uses.iter().rfind(|it| call.result.map(Act::Read) == Some(it.act))
            else {
                continue;
            };
            let is_same = |write: &&Use| {
                (&write.cell, write.list) == (&read.cell, read.list)
                    && call.result.map(Act::Write) == Some(write.act)
            };
            let mut earlier = self.calls[..=at].iter().rev();
            let stored = earlier.find_map(|by| Some((by, by.writes().rfind(is_same)?)));
            if let Some((by, write)) = stored.filter(|(by, _)| !std::ptr::eq(*by, call)) {
                served.push(Served { by, write, to: call, read });
            }
        }
        served
    }

    /// Whether some call was answered by a table or a cache, and not worked out.
    pub fn has_memo(&self) -> bool {
        let solved = BTreeSet::from_iter(self.solutions().map(|calls| calls[0].key()));
        let is_cached = |it: &Call| it.is_leaf() && it.result.is_some() && it.return_line == 0;
        self.calls.iter().any(|it| is_cached(it) && solved.contains(&it.key()))
            || !self.served().is_empty()
    }
}

/// A result that one call stored, and that another returned as its own.
pub struct Served<'a> {
    pub by: &'a Call<'a>,
    pub write: &'a Use<'a>,
    pub to: &'a Call<'a>,
    pub read: &'a Use<'a>,
}

impl<'a> Call<'a> {
    /// What sets it apart from other calls.
    pub fn key(&self) -> (&'a str, &'a [Option<Datum>]) {
        (self.name, self.args)
    }

    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// Whether its function has no result.
    pub fn is_void(&self) -> bool {
        self.result.is_some_and(Datum::is_nothing)
    }

    pub fn writes(&self) -> impl DoubleEndedIterator<Item = &Use<'a>> {
        self.uses.iter().filter(|it| matches!(it.act, Act::Write(_)))
    }

    /// The write that stores what it returns.
    pub fn storing(&self) -> Option<&Use<'a>> {
        self.writes().rfind(|it| !self.is_void() && Some(it.act) == self.result.map(Act::Write))
    }

    /// Whether it stores its result in a table that it has looked in first.
    pub fn keeps_its_result(&self) -> bool {
        self.storing().is_some_and(|write| self.looks().any(|it| it.cell.name == write.cell.name))
    }

    /// What it looked up before it made any call.
    pub fn looks(&self) -> impl Iterator<Item = &Use<'a>> {
        self.uses.iter().take_while(|it| it.is_early).filter(|it| !matches!(it.act, Act::Write(_)))
    }
}

/// Writes `go(4, 1)`, leaving out lists and objects.
impl fmt::Display for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = self.args.iter().flatten().cloned().collect();
        Place { name: self.name, keys, is_call: true }.fmt(f)
    }
}

#[test]
fn a_call_at_which_the_run_was_cut_is_not_answered_by_a_cache() {
    let one = Datum::Int(1);
    let mut tree = Tree { calls: Vec::new(), result: None };
    let solved = tree.begin("outer", &[], 1, None);
    tree.begin("inner", &[], 2, Some(solved));
    tree.calls.iter_mut().for_each(|it| (it.result, it.return_line) = (Some(&one), 3));
    let again = tree.begin("outer", &[], 1, None);
    assert!(!tree.has_memo());
    tree.calls[again].result = Some(&one);
    assert!(tree.has_memo());
}
