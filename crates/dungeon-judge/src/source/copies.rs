//! Lets many copies of a solution stand in one program, each with globals of its own.
//!
//! Copy 7 lives in the package, namespace or module `copy7`. Go and C have nothing so cheap, so
//! there each top-level name gets the ending `_copy7`.

use std::ops::Range;

use dungeon_learn::{Language, Problem};

use super::text::{Source, matches};
use super::{go, mask, outline};

/// Words that can stand where a C declaration has its name, but are not names.
const C_KEYWORDS: &str = "struct union enum const void char short int long unsigned signed float \
                          double bool size_t __attribute__ _Static_assert static_assert";

impl Source {
    /// Like [`adapted`](Self::adapted), but as the copy with this number.
    pub fn as_copy(&self, problem: &Problem, copy: usize) -> String {
        let mut source = self.adapt(problem);
        match self.language {
            Language::Java => format!("package copy{copy}; {}", source.text),
            Language::Cpp => {
                source.erase_all(source.outside_namespaces());
                // A `min` of the solution's own is to overload the library's, not hide it.
                let opening = format!("namespace copy{copy} {{ using std::min, std::max;");
                format!("{opening}\n#line 1\n{}\n}}{}", source.text, source.undefinitions())
            }
            Language::C => source.renamed(c_declared, copy) + &source.undefinitions(),
            Language::Go => source.renamed(go::declared, copy),
            // A script is loaded into a scope of its own, and Rust's driver has the modules.
            Language::Python | Language::JavaScript | Language::TypeScript | Language::Rust => {
                source.text
            }
        }
    }

    /// What the copies of a C++ solution leave out, to be written once before them all.
    pub fn shared_by_copies(&self, problem: &Problem) -> String {
        if self.language != Language::Cpp {
            return String::new();
        }
        let source = self.adapt(problem);
        source.outside_namespaces().into_iter().flat_map(|it| [&source.text[it], "\n"]).collect()
    }

    /// The includes, and what is added to `std`, such as a hash for pairs.
    fn outside_namespaces(&self) -> Vec<Range<usize>> {
        let mut parts = matches(&self.code, regex!(r"#[ \t]*include.*"));
        let additions =
            regex!(r"\bnamespace\s+std\s*\{|\btemplate\s*<>\s*struct\s+(std::)?hash\b[^{;]*\{");
        for header in self.at_top_level(additions) {
            let Some(body) = outline::inside(&self.code, header.end - 1) else { continue };
            let semicolon = usize::from(self.code[body.end..].starts_with("};"));
            parts.push(header.start..body.end + 1 + semicolon);
        }
        parts
    }

    /// An `#undef` for each macro, so that none reaches the next copy.
    fn undefinitions(&self) -> String {
        let macros = regex!(r"#[ \t]*define[ \t]+(\w+)").captures_iter(&self.code);
        macros.map(|found| format!("\n#undef {}", &found[1])).collect()
    }

    /// The text with `_copyN` after each use of a name that is `declared` at its top level.
    fn renamed(&self, declared: fn(&str) -> Vec<String>, copy: usize) -> String {
        // `self.code` will not do: adapting has put Go's quoted imports into it.
        let code = mask::code_of(&self.text, self.language);
        let (names, mut text) = (declared(&code), self.text.clone());
        let words =
            outline::words(&code).filter(|it| names.iter().any(|name| code[it.clone()] == *name));
        for word in Vec::from_iter(words).into_iter().rev() {
            let before = &code[outline::line_start(&code, word.start)..word.start];
            // In `math.Abs`, the name is the library's even if the solution declares an `Abs` too.
            let package =
                before.strip_suffix('.').and_then(|it| Some(&it[outline::words(it).last()?]));
            let is_imported = package.is_some_and(|name| code.contains(&format!("import {name} ")));
            if !is_imported && !before.contains("#include") {
                text.insert_str(word.end, &format!("_copy{copy}"));
            }
        }
        text
    }
}

/// The names that C code declares at the top level.
pub fn c_declared(code: &str) -> Vec<String> {
    let code = regex!(r"(?m)^[ \t]*#(\\\n|.)*").replace_all(code, "");
    let tokens: Vec<_> = regex!(r"\w+|\S").find_iter(&code).map(|it| it.as_str()).collect();
    // For each open bracket, whether names are declared inside it.
    let (mut open, mut names, mut is_value) = (Vec::new(), Vec::new(), false);
    for (at, pair) in tokens.windows(2).enumerate() {
        let declares = open.iter().all(|&declares| declares);
        match *pair {
            ["{", _] => open.push(tokens[at.saturating_sub(2)..at].contains(&"enum")),
            ["(" | "[", next] => open.push(next == "*" && !is_value),
            [")" | "]" | "}", _] => drop(open.pop()),
            ["=" | "," | ";", _] if declares => is_value = pair[0] == "=",
            [word, "(" | ")" | "[" | "{" | "}" | "=" | "," | ";"] if declares && !is_value => {
                let is_name = word.starts_with(|c: char| c.is_alphabetic() || c == '_');
                if is_name && !C_KEYWORDS.split_whitespace().any(|keyword| keyword == word) {
                    names.push(word.to_owned());
                }
            }
            _ => {}
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_top_level_names_are_declared() {
        let c = "#define N (f(1))\nenum { A = N, B }; typedef struct Cell { int r; } Cell;\n\
                 static size_t far = INT_MAX, memo[N][N] = {{A}}, (*rows)[N];\n\
                 int least(int a, int b) { int c; return abs(a); }";
        assert_eq!(c_declared(c), ["A", "B", "Cell", "Cell", "far", "memo", "rows", "least"]);
        let go = "const (\n a, b = 1, 2\n c\n)\ntype cell struct {\n r int\n}\nvar m, n int\n\
                  func (c cell) Len() int { var x int }\nfunc init() {}\nfunc least[T any]() {}";
        assert_eq!(go::declared(go), ["a", "b", "c", "cell", "m", "n", "least"]);
    }
}
