//! Go refuses an import that is missing or unused, and LeetCode writes the imports itself.

use super::outline;
use super::text::{Source, matches};

/// The packages that need no import, each with something that uses it.
const SUPPLIED: [(&str, &str); 17] = [
    ("bufio", "NewReader"),
    ("bytes", "Equal"),
    ("cmp", "Compare[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("fmt", "Println"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Intn"),
    ("os", "Exit"),
    ("slices", "Max[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Repeat"),
    ("unicode", "IsUpper"),
];

/// Erases the file's package, `main` and tests, and imports what the rest of it uses.
pub fn adapt(source: &mut Source) {
    source.erase_all(matches(&source.text, regex!(r"(?m)^//(go:| \+)build.*")));
    source.erase_all(source.at_top_level(regex!(r"\bpackage\s+\w+;?")));
    let tests = regex!(r"\bfunc\s+(\w+\(\w+ \*testing\.\w+\)|(main|Example\w*)\s*\(\))\s*\{");
    for header in source.at_top_level(tests) {
        source.erase_block(header);
    }
    let mut imports = Vec::new();
    for import in source.at_top_level(regex!(r"\bimport\b(\s*\([^)]*\)|[^\n;]*);?")) {
        let text = &source.text[import.start + "import".len()..import.end];
        let specs = regex!(r#"(?m)(?:^|[(;])[ \t]*([\w.]*)[ \t]*"([^"]+)""#).captures_iter(text);
        imports.extend(specs.map(|spec| (spec[1].to_owned(), spec[2].to_owned())));
        source.erase(import);
    }
    imports.extend(SUPPLIED.map(|(path, _)| (String::new(), path.to_owned())));

    let (mut taken, mut head) = (declared(&source.code), String::from("package main; "));
    for (alias, path) in imports {
        let usual = path.trim_end_matches("/v2").rsplit('/').next().unwrap_or_default();
        let name = if alias.is_empty() { usual } else { &alias };
        let member = SUPPLIED.iter().find(|(supplied, _)| *supplied == path).map(|it| it.1);
        let is_used = outline::words(&source.code).any(|word| {
            let selects = regex!(r"^\.[A-Z]");
            source.code[word.clone()] == *name && selects.is_match(&source.code[word.end..])
        });
        if (is_used && !taken.iter().any(|it| it == name)) || (name == "." && member.is_some()) {
            head += &format!("import {name} \"{path}\"; ");
            taken.push(name.to_owned());
            // `list.Len()` may be a call on a variable named `list`. Go would then refuse the import
            // as unused, so we add a use of our own.
            let package = if name == "." { String::new() } else { format!("{name}.") };
            source.text.extend(member.map(|member| format!("\nvar _ = {package}{member}")));
        }
    }
    source.replace(0..0, &head);
}

/// The names that are declared at the top level.
pub fn declared(code: &str) -> Vec<String> {
    let mut lists = Vec::new();
    let declaration =
        regex!(r"\b(?:func[ \t]+(\w+)|(?:var|const|type)\b[ \t]*(\(|\w+(?:,\s*\w+)*))");
    for found in declaration.captures_iter(code).filter_map(|it| it.get(1).or(it.get(2))) {
        if outline::depth(code, found.start()) != 0 {
            continue;
        }
        if found.as_str() != "(" {
            lists.push(found.as_str());
        } else if let Some(group) = outline::inside(code, found.start()).map(|it| &code[it]) {
            let lines = regex!(r"(?m)^[ \t]*\w+(,\s*\w+)*").find_iter(group);
            let lines = lines.filter(|line| outline::depth(group, line.start()) == 0);
            lists.extend(lines.map(|line| line.as_str()));
        }
    }
    let names = lists.into_iter().flat_map(|list| list.split(',')).map(str::trim);
    names.filter(|&name| name != "_" && name != "init").map(str::to_owned).collect()
}
