//! Lists the edits of a solution: those of the rules, and those that rearrange or repeat.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use dungeon_learn::Language;

use super::code::{Code, Line};
use super::edit::{Change, Edit};
use super::holes::{Piece, kind_of};
use super::pieces::Pieces;
use super::rules::{Fillings, Match, Position, rules};
use super::splice::{insert, replace};
use crate::{Entry, Source, TokenKind};

/// Ten times as many as a long solution has. The time to list the edits is quadratic in the tokens.
const MOST_TOKENS: usize = 6000;
/// An edit that is less likely than this is not listed.
const HIGHEST_COST: u32 = 10;
/// How many lines up or down a statement may belong.
const FARTHEST_MOVE: usize = 8;

/// The small edits of a solution that may mend a slip, or make one. The likeliest are first.
pub fn edits(source: &Source, entry: &Entry) -> Vec<Edit> {
    edits_up_to(HIGHEST_COST, source, entry)
}

fn edits_up_to(cost: u32, source: &Source, entry: &Entry) -> Vec<Edit> {
    let code = Code::new(source, entry);
    if code.tokens.len() > MOST_TOKENS {
        return Vec::new();
    }
    let (pieces, rules) = (Pieces::new(&code), rules(code.language));
    let mut edits = Vec::new();
    for (at, line) in code.lines.iter().enumerate() {
        if code.is(line.tokens.start, "}") {
            continue;
        }
        let has_editable_block = code.lines[line.statement.clone()].iter().any(|it| it.is_editable);
        for rule in rules.iter().filter(|rule| rule.cost <= cost) {
            if !(line.is_editable || rule.position == Position::Inside && has_editable_block) {
                continue;
            }
            for found in rule.matches(&pieces, &line.tokens) {
                for spellings in &rule.replacements {
                    let changes = replacements(&pieces, at, &found, rule.position, spellings);
                    let choices = one_of(changes, rule.cost).into_iter();
                    edits.extend(choices.map(|it| it.because(rule.why, rule.mends)));
                }
            }
        }
        if line.is_editable {
            edits.extend(line_swaps(&code, at));
            edits.extend(old_value(&code, at));
            edits.extend(branch_deletion(&code, at));
            if !pieces.ends(Piece::Line, line.tokens.start, &line.tokens).is_empty() {
                edits.extend(reindentations(&code, at));
                edits.extend(moves(&code, at));
            }
            edits.extend(name_swaps(&pieces, line.tokens.clone(), at, 2));
            if let Some(next) = code.lines.get(at + 1).filter(|next| next.is_editable) {
                edits.extend(name_swaps(&pieces, line.tokens.start..next.tokens.end, at + 1, 3));
            }
        }
    }
    edits.extend(repetitions(&code, &edits));
    edits.sort_by_key(|edit| edit.cost);
    let mut seen = HashSet::from([code.text.to_owned()]);
    edits.retain(|edit| edit.cost <= cost && seen.insert(edit.apply(code.text)));
    edits
}

/// The edits that mend a pitfall of the language, such as `[[0] * n] * m`. Code with one of those
/// can act just like a known mistake.
pub fn traps(source: &Source, entry: &Entry) -> Vec<Edit> {
    edits_up_to(0, source, entry)
}

/// An edit for each choice. At most one is right, so each doubling of the choices costs 1 more.
fn one_of(choices: impl IntoIterator<Item = Vec<Change>>, cost: u32) -> Vec<Edit> {
    let choices = Vec::from_iter(choices);
    let cost = cost + choices.len().max(1).ilog2();
    choices.into_iter().filter_map(|changes| Edit::new(changes, cost)).collect()
}

fn replacements(
    pieces: &Pieces,
    line: usize,
    found: &Match,
    position: Position,
    spellings: &[String],
) -> Vec<Vec<Change>> {
    let code = pieces.code;
    let choices = |kind| pieces.choices(kind, line, position);
    let texts = spellings.iter().flat_map(|it| fill(it, found.fillings.clone(), &choices));
    // `int a = min(a, 1)` compiles in C++, and may pass by luck.
    let unset = pieces.being_made(found.focus.start.min(code.tokens.len() - 1));
    let reads_unset =
        |text: &str| regex!(r"\w+").find_iter(text).any(|it| Some(it.as_str()) == unset);
    let change = |text: String| match position {
        Position::Instead if reads_unset(&text) => None,
        Position::Instead => Some(replace(code, &found.focus, &text)),
        _ => insert(code, line, position, &text).map(|it| vec![it]),
    };
    texts.filter_map(change).collect()
}

/// Every way to fill a template's holes. A hole that the pattern did not fill gets each of the
/// `choices` in turn, except those that another hole of its kind already has.
fn fill(template: &str, fillings: Fillings, choices: &dyn Fn(Piece) -> Vec<String>) -> Vec<String> {
    let hole = regex!(r"\$([a-z]+\d?)([+-]1)?");
    let filling = |name: &str| fillings.iter().find(|(it, _)| it == name).map(|(_, text)| text);
    let Some(open) = hole.captures_iter(template).find(|it| filling(&it[1]).is_none()) else {
        let text = hole.replace_all(template, |found: &regex_lite::Captures| {
            let step = found.get(2).and_then(|step| step.as_str().parse().ok());
            plus(filling(&found[1]).map_or("", String::as_str), step.unwrap_or(0))
        });
        return vec![text.into_owned()];
    };
    let (name, kind) = (&open[1], kind_of(&open[1]).expect("a known kind of hole"));
    let is_taken =
        |text: &String| fillings.iter().any(|it| it.1 == *text && kind_of(&it.0) == Some(kind));
    let with = |text| fill(template, [&fillings[..], &[(name.to_owned(), text)]].concat(), choices);
    choices(kind).into_iter().filter(|text| !is_taken(text)).flat_map(with).collect()
}

/// The text of `sum + step`, simplified: `i - 1` plus 1 is `i`.
fn plus(sum: &str, step: i64) -> String {
    let number = |text: &str| text.replace(' ', "").parse::<i32>().ok().map(i64::from);
    if step == 0 {
        return sum.to_owned();
    } else if let Some(number) = number(sum) {
        return (number + step).to_string();
    }
    let tail = regex!(r"\s*[+-]\s*\d{1,4}$").find(sum);
    let head = &sum[..tail.map_or(sum.len(), |tail| tail.start())];
    let space = if tail.is_some_and(|tail| !tail.as_str().contains(' ')) { "" } else { " " };
    match tail.and_then(|tail| number(tail.as_str())).unwrap_or(0) + step {
        0 => head.to_owned(),
        total => {
            format!("{head}{space}{}{space}{}", if total < 0 { '-' } else { '+' }, total.abs())
        }
    }
}

/// A line swapped with the next.
fn line_swaps(code: &Code, at: usize) -> Vec<Edit> {
    let [line, next, ..] = &code.lines[at..] else { return Vec::new() };
    if !next.is_editable
        || code.is(next.tokens.start, "}")
        || code.has_block(at) != code.has_block(at + 1)
    {
        return Vec::new();
    }
    let put = |from: &Line, to: &Line| replace(code, &to.tokens, code.slice(&from.tokens));
    one_of([[put(next, line), put(line, next)].concat()], 3)
}

/// A variable's old value kept for the next line, as `a = b` needs before `b = a + b`.
fn old_value(code: &Code, at: usize) -> Option<Edit> {
    let [line, next, ..] = &code.lines[at..] else { return None };
    let sets = |line: &Line| line.is_editable && code.is(line.tokens.start + 1, "=");
    if !sets(line) || !sets(next) || line.parent != next.parent {
        return None;
    }
    let name = code.word(line.tokens.start);
    let declaration = match code.language {
        Language::Python => format!("old_{name} = {name}"),
        Language::JavaScript | Language::TypeScript => format!("const old_{name} = {name};"),
        Language::Java => format!("var old_{name} = {name};"),
        Language::Cpp => format!("auto old_{name} = {name};"),
        _ => return None,
    };
    let reads = next.tokens.clone().skip(2).filter(|&at| code.word(at) == name);
    let mut changes =
        Vec::from_iter(reads.flat_map(|at| replace(code, &(at..at + 1), &format!("old_{name}"))));
    changes.first()?;
    changes.push(insert(code, at, Position::Before, &declaration)?);
    let why = "One line overwrites a variable, and the next still needs its old value.";
    Some(Edit::new(changes, 2)?.because(Some(why), None))
}

/// An `if` or an `else` deleted, with its block.
fn branch_deletion(code: &Code, at: usize) -> Vec<Edit> {
    let Line { tokens, statement, .. } = &code.lines[at];
    let whole = tokens.start..code.lines[statement.end - 1].tokens.end;
    one_of(code.is(tokens.start, "if elif else").then(|| replace(code, &whole, "")), 3)
}

/// A line of Python, indented like the line above or like one of that line's parents.
fn reindentations(code: &Code, at: usize) -> Vec<Edit> {
    let (first, indent) = (&code.tokens[code.lines[at].tokens.start], code.lines[at].indent);
    let span = first.span.start.saturating_sub(indent.len())..first.span.start;
    if code.language != Language::Python || code.text.get(span.clone()) != Some(indent) {
        return Vec::new();
    }
    let indents = code.outward(at.saturating_sub(1)).map(|other| code.lines[other].indent);
    one_of(
        indents.map(|it| vec![Change { line: first.line, span: span.clone(), text: it.into() }]),
        1,
    )
}

/// A statement moved to before, into or after a block that is near.
fn moves(code: &Code, at: usize) -> Vec<Edit> {
    let tokens = &code.lines[at].tokens;
    let near = at.saturating_sub(FARTHEST_MOVE)..code.lines.len().min(at + FARTHEST_MOVE);
    let blocks = near.filter(|&other| {
        code.has_block(other) && code.lines[other].is_editable && code.lines[other].parent.is_some()
    });
    let positions = [Position::Before, Position::Inside, Position::After];
    let added =
        blocks.flat_map(|block| positions.map(|it| insert(code, block, it, code.slice(tokens))));
    one_of(added.flatten().map(|added| [replace(code, tokens, ""), vec![added]].concat()), 2)
}

/// Two variables swapped throughout `tokens`, which end on `last_line`.
fn name_swaps(pieces: &Pieces, tokens: Range<usize>, last_line: usize, cost: u32) -> Vec<Edit> {
    let code = pieces.code;
    let mut names = pieces.choices(Piece::Var, last_line, Position::Inside);
    names.retain(|name| tokens.clone().any(|at| code.word(at) == name));
    let swapped = pairs_of(&names).map(|[a, b]| {
        let uses = tokens.clone().filter(|&at| code.word(at) == a || code.word(at) == b);
        let other = |at| if code.word(at) == a { b } else { a };
        uses.flat_map(|at| replace(code, &(at..at + 1), other(at))).collect()
    });
    one_of(swapped, cost)
}

/// Each item, with each of those before it.
pub fn pairs_of<T>(items: &[T]) -> impl Iterator<Item = [&T; 2]> {
    items.iter().enumerate().flat_map(|(at, a)| items[..at].iter().map(move |b| [a, b]))
}

/// A slip is often made twice: the same change at all its places on one line, or on two.
fn repetitions(code: &Code, edits: &[Edit]) -> Vec<Edit> {
    let mut places: BTreeMap<_, BTreeMap<usize, &Edit>> = BTreeMap::new();
    for edit in edits.iter().filter(|edit| edit.cost <= 3) {
        if let [Change { span, text, .. }] = edit.changes() {
            let same = places.entry((&code.text[span.clone()], text)).or_default();
            same.entry(span.start).or_insert(edit);
        }
    }
    let repeated = |same: &BTreeMap<usize, &Edit>| {
        let cost = same.values().map(|edit| edit.cost).min().unwrap_or(0) + 1;
        let changes = Vec::from_iter(same.values().map(|edit| edit.changes()[0].clone()));
        let lines = Vec::from_iter(changes.chunk_by(|a, b| a.line == b.line));
        let pairs = pairs_of(&lines).map(|[later, earlier]| [*earlier, *later].concat());
        // Most often it is made with the same variable, as in `j < n` and `j + 1 < n`.
        let mut by_name: BTreeMap<_, Vec<Change>> = BTreeMap::new();
        for change in &changes {
            by_name.entry(name_before(code, change)).or_default().push(change.clone());
        }
        let alike = by_name.into_values().filter(|changes| changes.len() > 1);
        let all = [
            alike.filter_map(|changes| Edit::new(changes, cost)).collect(),
            one_of(lines.iter().map(|line| line.to_vec()), cost),
            one_of(pairs, cost + 1),
        ];
        let (why, mends) = same.values().next().map_or((None, None), |it| (it.why, it.mends));
        all.into_iter().flatten().map(move |edit| edit.because(why, mends))
    };
    places.values().flat_map(repeated).collect()
}

fn name_before<'a>(code: &Code<'a>, change: &Change) -> Option<&'a str> {
    let before =
        &code.tokens[..code.tokens.partition_point(|it| it.span.start < change.span.start)];
    before.iter().rfind(|token| token.kind == TokenKind::Word).map(|token| token.text)
}
