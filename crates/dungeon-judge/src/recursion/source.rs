//! Finds a recursive function's parameters and its look at a memo, among a solution's tokens.

use std::collections::BTreeSet;
use std::ops::Range;

use dungeon_learn::Language;

use super::tree::Served;
use crate::{Source, Token};

/// What a function calls the argument in some place: `` `count` ``, or else `argument 2`.
pub fn name_of_argument(source: &Source, function: &str, place: usize) -> String {
    let names = parameters(source, function.rsplit('.').next().unwrap_or(function));
    names.get(place).map_or(format!("argument {}", place + 1), |name| format!("`{name}`"))
}

/// The lists and sets that hold the choices so far. They grow as a memo does, but what goes in is
/// taken out again, or goes into a copy. A recorded call does not show what they hold.
pub fn lists_of_choices(source: &Source) -> BTreeSet<&str> {
    let names = |pattern: &regex_lite::Regex| {
        let found = pattern.captures_iter(source.code());
        BTreeSet::from_iter(found.filter_map(|it| Some(it.get(1)?.as_str())))
    };
    let grown = names(regex!(r"([\w.]+)\.(?:append|add|insert|push|push_back)\("));
    let undone = names(regex!(r"([\w.]+)\.(?:pop|pop_back|remove\w*|erase|delete|discard|copy)\("));
    &grown & &undone
}

fn parameters<'a>(source: &'a Source, function: &str) -> Vec<&'a str> {
    let (tokens, language) = (source.tokens(), source.language());
    let mut mentions = (0..tokens.len()).filter(|&at| tokens[at].text == function);
    let Some(list) = mentions.find_map(|at| parameter_list(&tokens, at, language)) else {
        return Vec::new();
    };
    let (open, close) = (&tokens[list.start - 1], &tokens[list.end]);
    source.parameter_names(open.span.end..close.span.start)
}

/// The tokens between the parentheses, if the name at `at` is that of a function being defined.
fn parameter_list(tokens: &[Token], at: usize, language: Language) -> Option<Range<usize>> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let inside =
        |open: usize| Some(open + 1..tokens.get(open).filter(|it| it.text == "(")?.partner?);
    match (language, text(at + 1)) {
        (Language::Python, _) => inside(at + 1).filter(|_| at > 0 && text(at - 1) == "def"),
        // A lambda: `go = [&](int r)`, `go = function (r)` or `go = (r) =>`.
        (_, "=") => (at + 2..tokens.len()).take_while(|&at| text(at) != ";").find_map(inside),
        _ => inside(at + 1).filter(|list| match text(list.end + 1) {
            ":" => language == Language::TypeScript,
            after => matches!(after, "{" | "const" | "noexcept" | "throws"),
        }),
    }
}

/// The solution in which no call is answered as this one was, because the `if` that asks the memo
/// always finds nothing there.
pub fn without_memo(source: &Source, Served { to, read, .. }: &Served) -> Option<Source> {
    let (tokens, is_python) = (source.tokens(), source.language() == Language::Python);
    let first_look = to.looks().find(|it| it.cell.name == read.cell.name)?;
    let lines = first_look.line..=to.return_line.max(first_look.line);
    let ifs = tokens.iter().enumerate().filter(|(_, it)| matches!(it.text, "if" | "elif"));
    let conditions = Vec::from_iter(ifs.filter_map(|(at, _)| condition(&tokens, at, is_python)));
    let near = || {
        conditions.iter().filter(|it| {
            tokens[it.end].line >= *lines.start() && tokens[it.start].line <= *lines.end()
        })
    };
    let table = read.cell.name.rsplit('.').next();
    let asks = |it: &&Range<usize>| tokens[(*it).clone()].iter().any(|it| Some(it.text) == table);
    // Otherwise the entry is first put in a variable, which the last `if` before the `return` tests.
    let found = near().find(asks).or_else(|| near().next_back())?;
    // `if known: return ...` is to be false, and `if unknown: work it out` is to be true.
    let returns = tokens[found.end + 1..].iter().find(|it| it.text != "{")?.text == "return";
    let never = match (is_python, returns) {
        (true, true) => "False and",
        (true, false) => "True or",
        (false, true) => "false &&",
        (false, false) => "true ||",
    };
    let (start, end) = (tokens[found.start].span.start, tokens[found.end - 1].span.end);
    let text = source.text();
    let edited = format!("{} {never} ({}){}", &text[..start], &text[start..end], &text[end..]);
    Some(Source::new(&edited, source.language()))
}

/// The tokens of the condition of the `if` at `at`. A `:` or a `)` follows them.
fn condition(tokens: &[Token], at: usize, is_python: bool) -> Option<Range<usize>> {
    if !is_python {
        return Some(at + 2..tokens.get(at + 1)?.partner?).filter(|it| !it.is_empty());
    }
    let mut end = at + 1;
    while tokens.get(end).filter(|it| !matches!(it.text, "else" | ")" | "]" | "}"))?.text != ":" {
        end = tokens[end].partner.unwrap_or(end) + 1;
    }
    Some(at + 1..end).filter(|it| !it.is_empty())
}
