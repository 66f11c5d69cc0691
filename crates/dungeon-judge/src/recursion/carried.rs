//! Tells the arguments that name a subproblem from those that only carry a result along.
//!
//! Some arguments name the subproblem if they settle where the recursion goes from there. Any other
//! argument that still differs between two such calls can only be a record of the way so far.

use std::collections::BTreeMap;

use super::tree::{Call, Tree};
use crate::trace::events::Datum;

/// Every choice of arguments is tried, so there must be few.
const MOST_ARGUMENTS: usize = 8;
/// Fewer calls than this could agree by luck.
const LEAST_REPEATS: usize = 4;

/// The finding that a recursion carries a result along.
pub struct Carried<'a> {
    /// The places of the arguments that do, from 0.
    pub arguments: Vec<usize>,
    /// Two calls that solve one subproblem, and differ in those alone.
    pub twins: [&'a Call<'a>; 2],
}

/// A call, with only the chosen arguments.
type State<'a> = (&'a str, Vec<Option<&'a Datum>>);

impl<'a> Carried<'a> {
    /// `axes` is how many numbers it takes at least to name a subproblem of the problem.
    pub fn find(trees: &'a [Tree<'a>], axes: usize) -> Option<Self> {
        let varying = varying(trees);
        if varying.len() > MOST_ARGUMENTS {
            return None;
        }
        let choices = (0..1_u32 << varying.len()).filter(|bits| bits.count_ones() as usize >= axes);
        let found = choices.filter_map(|bits| {
            let chosen = varying.iter().enumerate().filter(|(at, _)| bits >> at & 1 == 1);
            Self::apart_from(&Vec::from_iter(chosen.map(|(_, &it)| it)), trees)
        });
        let best = found.min_by_key(|(stops, it)| (*stops, usize::MAX - it.arguments.len()));
        best.map(|(_, carried)| carried)
    }

    /// The finding if the `chosen` arguments name the subproblem. With it comes how often a call
    /// stopped where its twin went on. A search that prunes does that now and then, but a choice
    /// that leaves out what the base case tests does it all the time.
    fn apart_from(chosen: &[usize], trees: &'a [Tree<'a>]) -> Option<(usize, Self)> {
        let state = |call: &Call<'a>| -> State {
            (call.name, chosen.iter().map(|&at| call.args.get(at)?.as_ref()).collect())
        };
        let (mut stops, mut pairs) = (0, Vec::new());
        for tree in trees {
            let mut alike: BTreeMap<State, Vec<&Call>> = BTreeMap::new();
            for call in tree.calls.iter().filter(|it| it.result.is_some()) {
                // A subproblem is never part of itself.
                if tree.ancestors(call).any(|it| state(it) == state(call)) {
                    return None;
                }
                alike.entry(state(call)).or_default().push(call);
            }
            for calls in alike.into_values() {
                // Whatever says where to look in the input is part of the subproblem.
                let mut places = calls.iter().filter_map(|it| it.first_input);
                if places.next().is_some_and(|first| places.any(|other| other != first)) {
                    return None;
                }
                let (leaves, solvers): (Vec<_>, Vec<_>) =
                    calls.into_iter().partition(|it| it.is_leaf());
                let Some((&first, others)) = solvers.split_first() else { continue };
                // A cache may answer a call that was made before.
                stops += leaves
                    .iter()
                    .filter(|leaf| solvers.iter().all(|it| it.args != leaf.args))
                    .count();
                for &other in others {
                    if !tree.children(first).map(state).eq(tree.children(other).map(state)) {
                        return None;
                    }
                    pairs.extend((first.args != other.args).then_some([first, other]));
                }
            }
        }
        let mut arguments = Vec::from_iter(pairs.iter().flat_map(|[a, b]| a.differences(b)));
        arguments.sort_unstable();
        arguments.dedup();
        // What is carried ends up in the result, or else in a variable outside the function.
        let telling = pairs.iter().rev().filter(|[a, b]| a.is_void() || a.result != b.result);
        let twins = *telling.max_by_key(|[a, b]| a.differences(b).count())?;
        (pairs.len() >= LEAST_REPEATS).then_some((stops, Self { arguments, twins }))
    }
}

/// The places of the arguments that change within a run.
pub fn varying(trees: &[Tree]) -> Vec<usize> {
    let changes = trees.iter().flat_map(|tree| tree.calls.windows(2));
    let mut places = Vec::from_iter(changes.flat_map(|two| two[0].differences(&two[1])));
    places.sort_unstable();
    places.dedup();
    places
}

impl Call<'_> {
    /// The places of the arguments in which two calls differ.
    pub fn differences(&self, other: &Call) -> impl Iterator<Item = usize> {
        let pairs = self.args.iter().zip(other.args).enumerate();
        pairs.filter(|(_, (own, other))| own != other).map(|(at, _)| at)
    }
}
