//! The problem that stands in for one that we do not know: a signature, and nothing else.

use super::{Param, Signature};
use crate::cases::Cases;
use crate::content::Folder;
use crate::{Args, Kind, Problem, builtin};

/// No folder's name gives this slug.
const SLUG: &str = "(unknown)";

impl Problem {
    /// Whether it only says how to call a function on its example. Such a problem has no answers
    /// and no cases, so a solution to it can be traced but not judged.
    pub fn is_unknown(&self) -> bool {
        self.slug == SLUG
    }

    /// It is kept until the program ends, but does not join the catalogue.
    pub(crate) fn unknown(function: &str, names: &[&str], args: Args) -> &'static Self {
        let (folder, function) = (Folder::built_in(SLUG), &*function.to_owned().leak());
        let params =
            names.iter().zip(&args).map(|(name, arg)| Param::without_limits(name, arg.kind()));
        let signature: &Signature = Box::leak(Box::new(Signature::bare(params.collect(), folder)));
        Box::leak(Box::new(Self {
            slug: SLUG,
            folder,
            number: None,
            order: None,
            title: function,
            difficulty: Default::default(),
            family: None,
            summary: "",
            own_statement: None,
            function,
            params: &signature.params,
            returns: Kind::Int,
            constraints: "",
            example: args,
            examples: Vec::new(),
            tables: &[],
            cases: Cases::default(),
            practice: Default::default(),
            mistakes: &[],
            ceiling: None,
            worksheet: Default::default(),
            plan: Default::default(),
            failing_input: Default::default(),
            signature,
            builtin: &builtin::UNKNOWN,
        }))
    }
}
