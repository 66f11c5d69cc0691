//! Failures that may be this machine's, and not the solution's.
//!
//! `only_here.txt` knows each by what the compiler or the runtime said, so code that merely names a
//! library or a new feature still gets the blame for any other error.

use regex_lite::Regex;

use crate::{Conclusion, Outcome, Source, is_listed};

/// Why a solution that did not compile, or crashed, may work where it was written.
pub fn cause_of(conclusion: &Conclusion, source: &Source) -> Option<String> {
    match conclusion {
        Conclusion::Accepted => None,
        Conclusion::NotBuilt(all) => all.iter().find_map(|it| cause(source, &it.message, it.line)),
        Conclusion::Failed(failure) => cause_of_crash(&failure.outcome, source),
    }
}

pub fn cause_of_crash(outcome: &Outcome, source: &Source) -> Option<String> {
    cause(source, outcome.crash()?, None)
}

fn cause(source: &Source, complaint: &str, line: Option<usize>) -> Option<String> {
    let code = line.and_then(|line| source.text().lines().nth(line - 1)).unwrap_or_default();
    let seen = format!("{complaint}\n{code}");
    let mut cause = "";
    for line in include_str!("only_here.txt").lines() {
        let Some(error) = line.strip_prefix("  [") else {
            cause = line;
            continue;
        };
        let (languages, pattern) = error.split_once("] ").expect("languages and a pattern");
        if is_listed(source.language(), languages)
            && let Some(found) = Regex::new(pattern).expect("a valid pattern").captures(&seen)
        {
            let mut words = String::new();
            found.expand(cause, &mut words);
            return Some(words);
        }
    }
    from_a_module(source, complaint)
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
    use dungeon_learn::Language::{C, Cpp, Go, Java, JavaScript, Python, Rust, TypeScript};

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
