//! Failures that may be this machine's, and not the solution's.
//!
//! Each is known by what the compiler or the runtime said, so code that merely names a library or
//! a new feature still gets the blame for any other error.

use dungeon_learn::Language::{self, C, Cpp, Go, Java, JavaScript, Python, Rust, TypeScript};
use regex_lite::Regex;

use crate::{Finding, Outcome, Source};

const SCRIPTS: &[Language] = &[JavaScript, TypeScript];
const ABSENT: &str = "it imports `$1`, which is neither installed here nor beside it";
const SUPPLIED: &str = "it uses `$1`, which LeetCode supplies and which is not here";

/// The languages, a pattern, and the cause. The pattern is searched for in two lines: the error's
/// message, and the line of code that it is about.
const KNOWN_ERRORS: [(&[Language], &str, &str); 24] = [
    (&[Python], r"No module named '([\w.]+)'", ABSENT),
    (&[Python], r"cannot import name '(\w+)'", ABSENT),
    (&[Python], r"relative import", "it imports from a package, and is run as a single file"),
    (&[Python], r"name '(Sorted(List|KeyList|Dict|Set)|sortedcontainers)' is not def", SUPPLIED),
    (
        &[Python],
        r"(?:name|no attribute) '(pairwise|batched|bit_count|sumprod|lcm|cbrt|exp2|heap\w+_max)'",
        "it uses `$1`, which takes a newer Python than the one here",
    ),
    (
        &[Python],
        r"^SyntaxError.*\n\s*(match\s.*:\s*$|type\s+\w+\s*=|(def|class)\s+\w+\[)",
        "it is written for a newer Python than the one here",
    ),
    (SCRIPTS, r"Cannot find module '(.+?)'", ABSENT),
    (
        SCRIPTS,
        r"\b_ is not defined",
        "it uses lodash, which LeetCode supplies and which is not here",
    ),
    (
        SCRIPTS,
        r"\b((Min|Max)?(PriorityQueue|Heap)|Queue|Deque|Stack|Trie|(Avl|BinarySearch)Tree) is not def",
        SUPPLIED,
    ),
    (
        SCRIPTS,
        r"\.(to(Sorted|Reversed|Spliced)|findLast(Index)?|groupBy|union|intersection) is not a func",
        "it uses `$1`, which takes a newer JavaScript than the one here",
    ),
    (&[TypeScript], r"install tsc", "it needs TypeScript's `tsc`, which is not here"),
    (&[Java], r"package ([\w.]+) does not exist", ABSENT),
    (
        &[Java],
        r"cannot find (?:method|class) ((get|add|remove)(First|Last)|reversed|clamp|Sequenced\w+|ceilDiv|toList)\b",
        "it uses `$1`, which may take a newer Java than the one here; LeetCode has Java 21 or later",
    ),
    (
        &[Java],
        r"preview feature|not supported in -source|'_' is a keyword|\n.*\b(record\s+\w+\(|case\s+[A-Z]\w*\(\w+ \w+)",
        "it may be written for a newer Java than the one here; LeetCode has Java 21 or later",
    ),
    (
        &[Cpp],
        r"(before 'this'|expected parameter declarator|use of 'this').*\n.*\(\s*this\s+\w",
        "it has a `this` parameter, from C++23, which takes g++ 14 or clang++ 18",
    ),
    (
        &[Cpp],
        r"(?:^|no member named )'(to|fold_\w+|contains\w*|iota|zip\w*|enumerate|adjacent\w*|pairwise\w*|cartesian_product|chunk\w*|slide|stride|repeat)' (is not a member of|in namespace) 'std::(ranges|views)",
        "it uses `$1` from C++23, which the compiler here lacks",
    ),
    (
        &[Cpp],
        r"(?:^|identifier |named )'(print|println|format|mdspan|flat_(map|set))'",
        "it uses `$1` from C++20 or C++23, which is not supplied here",
    ),
    (&[C, Cpp], r"([^\s']+)(: No such file or directory|' file not found)", ABSENT),
    (&[C, Cpp], r"\b(__min|__max|__int64)\b.*\n", "it uses `$1`, which takes Microsoft's compiler"),
    (&[C, Cpp], r"'(UT_hash_handle|HASH_[A-Z_]+)'", SUPPLIED),
    (
        &[Rust],
        r"(?:unresolved import|find crate for|not found for module|or unlinked crate) `([\w:]+)`",
        ABSENT,
    ),
    (&[Go], r"(?:no required module provides|cannot find) package .?([\w./-]+)", ABSENT),
    (
        &[Rust, Go],
        r"unstable library feature|(is|are) (unstable|experimental)|requires go1\.",
        "it may be written for a newer compiler than the one here",
    ),
    (
        &Language::ALL,
        r"is too old|the compiler ran out of time or memory",
        "the compiler here may not be up to it",
    ),
];

/// Why a solution that did not compile, or crashed, may work where it was written.
pub fn cause_of(finding: &Finding, source: &Source) -> Option<String> {
    match finding {
        Finding::Accepted => None,
        Finding::Defective(all) => all.iter().find_map(|it| cause(source, &it.message, it.line)),
        Finding::Failed(failure) => cause_of_crash(&failure.outcome, source),
    }
}

pub fn cause_of_crash(outcome: &Outcome, source: &Source) -> Option<String> {
    cause(source, outcome.crash()?, None)
}

fn cause(source: &Source, complaint: &str, line: Option<usize>) -> Option<String> {
    let code = line.and_then(|line| source.text().lines().nth(line - 1)).unwrap_or_default();
    let seen = format!("{complaint}\n{code}");
    let mut errors =
        KNOWN_ERRORS.iter().filter(|(languages, ..)| languages.contains(&source.language()));
    let known = errors.find_map(|(_, pattern, cause)| {
        let found = Regex::new(pattern).expect("a valid pattern").captures(&seen)?;
        let mut words = String::new();
        found.expand(cause, &mut words);
        Some(words)
    });
    known.or_else(|| from_a_module(source, complaint))
}

/// We erase a script's `import` statements, so a name that one of them brings in is undefined.
fn from_a_module(source: &Source, complaint: &str) -> Option<String> {
    let name = &regex!(r"ReferenceError: ([\w$]+) is not defined").captures(complaint)?[1];
    let imports = regex!(r#"(?m)^import\b([^'"]*)['"](.*?)['"]"#).captures_iter(source.text());
    let mut imports =
        imports.filter(|it| it[1].split([' ', '\n', ',', '{', '}']).any(|it| it == name));
    imports.next().map(|it| format!("it imports `{}`, and only `require` is followed here", &it[2]))
}

/// Whether a compiler or a runtime is saying that it does not know some name.
pub fn lacks_a_name(complaint: &str) -> bool {
    regex!(
        "not (been )?declared|undeclared|cannot find|not defined|[Uu]ndefined( ref| sym|:)|unknown type\
         |does not (name a type|exist)|implicit declaration|unresolved|failed to resolve|No such file|not found"
    )
    .is_match(complaint)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The complaints are those of real compilers, older than LeetCode's.
    #[test]
    fn the_machine_is_blamed_only_for_what_it_lacks() {
        let lambda = "auto go = [&](this auto&& go) {";
        for (language, code, complaint, expected) in [
            (Python, "", "NameError: name 'SortedList' is not defined", "`SortedList`"),
            (Python, "", "NameError: name 'sortedList' is not defined", ""),
            (Python, "  match room:", "SyntaxError: invalid syntax", "newer Python"),
            (Python, "  match = (", "SyntaxError: invalid syntax", ""),
            (JavaScript, "", "ReferenceError: _ is not defined", "lodash"),
            (JavaScript, "", "ReferenceError: dp_ is not defined", ""),
            (TypeScript, "import {a, b} from 'c'", "ReferenceError: b is not defined", "`c`"),
            (TypeScript, "import {a, b} from 'c'", "ReferenceError: c is not defined", ""),
            (Java, "", "cannot find method getLast()", "`getLast`"),
            (Java, "", "cannot find method getLeast()", ""),
            (Java, "", "as of release 9, '_' is a keyword", "newer Java"),
            (Cpp, "", "'__min' was not declared in this scope", "Microsoft"),
            (Cpp, "__min(a, b)", "'a' was not declared in this scope", ""),
            (Cpp, lambda, "expected identifier before 'this'", "C++23"),
            (Cpp, lambda, "expected parameter declarator", "C++23"),
            (Cpp, lambda, "use of undeclared identifier 'n'", ""),
            (Cpp, "", "'zip' is not a member of 'std::views'", "`zip`"),
            (C, "", "'uthash.h' file not found", "`uthash.h`"),
            (C, "", "uthash.h: No such file or directory", "`uthash.h`"),
            (Rust, "", "unresolved import `rand`", "`rand`"),
            (Rust, "", "mismatched types", ""),
            (Go, "", "declared and not used: n", ""),
        ] {
            let cause = cause(&Source::new(code, language), complaint, Some(1)).unwrap_or_default();
            let is_right = cause.contains(expected) && cause.is_empty() == expected.is_empty();
            assert!(is_right, "{complaint}: {cause}");
        }
    }
}
