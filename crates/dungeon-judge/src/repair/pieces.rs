//! Finds the pieces of a solution that the holes of a rule stand for.

use std::collections::HashMap;
use std::ops::Range;

use super::code::Code;
use super::holes::Piece;
use super::layout::ends_header;
use super::rules::Position;
use super::variables::{Variable, makes_list, name_at, subscripts, variables};
use crate::TokenKind;

/// A hole is filled with no more pieces than this, the nearest first.
const MOST_CHOICES: usize = 16;
const ARITHMETIC: &str = "+ - * / // % ** <<";
const ASSIGNMENTS: &str = "= := += -= *= ++ --";
/// An expression with one of these names in it is not a number.
const NO_NUMBER: &str = "range Array Arrays vec Vec vector list set dict fill map sorted reversed \
    enumerate zip new make print println log append push push_back add put clone copy slice rev \
    iter sort swap has contains containsKey memset malloc calloc true false True False None null";

/// The pieces of a solution, as ranges of its tokens.
pub struct Pieces<'a> {
    pub code: &'a Code<'a>,
    variables: HashMap<&'a str, Variable>,
    found: HashMap<Piece, Vec<Range<usize>>>,
}

impl<'a> Pieces<'a> {
    pub fn new(code: &'a Code<'a>) -> Self {
        let mut pieces = Self { code, variables: variables(code), found: HashMap::new() };
        (0..code.tokens.len()).for_each(|at| pieces.find_places(at));
        (0..code.tokens.len()).for_each(|at| pieces.find_expressions(at));
        pieces.find_aliases();
        pieces.find_seeds();
        for (at, line) in code.lines.iter().enumerate() {
            let (first, last) = (line.tokens.start, line.tokens.end - 1);
            if line.is_function {
                pieces.add(Piece::Function, line.tokens.clone());
                if let Some(name) = code.function_name(at).filter(|_| line.is_editable) {
                    pieces.add(Piece::Own, name..name + 1);
                }
            } else if !code.has_block(at) && line.parent.is_some() && !code.is(first, "{ } ) ]") {
                pieces.add(Piece::Line, first..last + 1);
                let declares = line.tokens.clone().any(|at| pieces.declares(at));
                pieces.add_if(!declares, Piece::Action, first..last + 1);
            }
        }
        pieces
    }

    /// The end of each piece of this kind that starts at the token `at` and stays on `line`.
    pub fn ends(&self, kind: Piece, at: usize, line: &Range<usize>) -> Vec<usize> {
        use Piece::{Any, End, Index, List, Row, Size, Start, Table, Var};
        let code = self.code;
        let only_if = |holds: bool, end| Vec::from_iter(holds.then_some(end));
        match kind {
            Start => only_if(at == line.start, at),
            End => only_if(at == line.end || code.is(at, ";"), at),
            List if !makes_list(code, at) => Vec::new(),
            Any | List => {
                let after = |at: usize| {
                    (at < line.end && !code.is(at, ", ; ) ] }"))
                        .then(|| code.tokens[at].partner.unwrap_or(at) + 1)
                };
                let ends = std::iter::successors(after(at), |&at| after(at));
                ends.take_while(|&end| end <= line.end).collect()
            }
            // Renaming a variable where it is declared only breaks the code.
            Var | Index | Size | Row | Table if self.declares(at) => Vec::new(),
            _ => {
                let here = self.of(kind).iter().filter(|it| it.start == at && it.end <= line.end);
                here.map(|piece| piece.end).collect()
            }
        }
    }

    /// The pieces of this kind whose variables are known at that `position` by `line`.
    pub fn choices(&self, kind: Piece, line: usize, position: Position) -> Vec<String> {
        let code = self.code;
        let is_before =
            position == Position::Before || position == Position::After && code.has_block(line);
        if kind == Piece::Edge {
            let sizes = self.choices(Piece::Size, line, position).into_iter();
            let edges = sizes.flat_map(|size| [format!("{size} - 1"), size]);
            return std::iter::once("0".to_owned()).chain(edges).collect();
        }
        let is_visible = |at| self.variable(at).is_none_or(|it| it.is_visible(line, is_before));
        let mut pieces =
            Vec::from_iter(self.of(kind).iter().filter(|&it| it.clone().all(is_visible)));
        pieces.sort_by_key(|piece| code.line_of(piece.start).abs_diff(line));
        let mut texts: Vec<String> = Vec::new();
        for text in pieces.into_iter().map(|piece| code.slice(piece)) {
            // After `n = len(row)`, an edit should say `n`.
            let has_name = kind == Piece::Size && text.contains(['(', '.']) && self.names_sizes();
            if !has_name && !text.contains('\n') && texts.iter().all(|known| known != text) {
                texts.push(text.to_owned());
            }
        }
        texts.truncate(MOST_CHOICES);
        texts
    }

    /// The variable whose first value the token `at` is a part of.
    pub fn being_made(&self, at: usize) -> Option<&'a str> {
        let code = self.code;
        let line = code.line_of(at);
        let before = code.lines[line].tokens.start..at;
        let mut statement = before.rev().take_while(|&it| !code.is(it, ";"));
        let sign = statement.find(|&it| it > 0 && code.is(it, "="))?;
        (self.declares(sign - 1) && !code.has_block(line)).then(|| code.word(sign - 1))
    }

    fn of(&self, kind: Piece) -> &[Range<usize>] {
        self.found.get(&kind).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, kind: Piece, tokens: Range<usize>) {
        self.found.entry(kind).or_default().push(tokens);
    }

    fn add_if(&mut self, condition: bool, kind: Piece, tokens: Range<usize>) {
        if condition {
            self.add(kind, tokens);
        }
    }

    fn variable(&self, at: usize) -> Option<&Variable> {
        self.variables.get(name_at(self.code, at)?.0)
    }

    fn names_sizes(&self) -> bool {
        self.of(Piece::Size).iter().any(|size| size.len() == 1)
    }

    fn declares(&self, at: usize) -> bool {
        self.variable(at).is_some_and(|it| it.first == at && !self.is_read(at..at + 1))
    }

    /// Finds the variables, and the cells and rows in them.
    fn find_places(&mut self, at: usize) {
        let code = self.code;
        if code.is(at, "min max fmin fmax MIN MAX") && code.is(at + 1, "(") {
            let mut start = at;
            while code.follows(start, ". ::") && code.follows(start - 1, "Math std cmp i32") {
                start -= 2;
            }
            self.add(Piece::Pick, start..at + 1);
        }
        let Some((name, end)) = name_at(code, at) else { return };
        self.add(Piece::Name, at..end);
        let Some(&Variable { dimensions, is_index, first, .. }) = self.variables.get(name) else {
            return;
        };
        let is_param = code.lines[code.line_of(first)].is_function;
        for (taken, end) in std::iter::once(end).chain(subscripts(code, end)).enumerate() {
            let kinds: &[Piece] = match (dimensions - taken, taken) {
                (0, 0) => &[Piece::Var, Piece::Place],
                (0, _) => &[Piece::Cell, Piece::Place],
                (1, _) => &[Piece::Row],
                _ => &[Piece::Table],
            };
            kinds.iter().for_each(|&kind| self.add(kind, at..end));
        }
        self.add_if(dimensions == 0 && (is_index || is_param), Piece::Index, at..end);
        self.add_if(dimensions == 0 && is_param, Piece::Param, at..end);
    }

    /// Finds the signs, calls, terms and sums that start at a token.
    fn find_expressions(&mut self, at: usize) {
        let code = self.code;
        let follows_value = self.follows_value(at);
        self.add_if(follows_value && code.is(at, "+ -"), Piece::Sign, at..at + 1);
        if let Some(end) = self.operand(at) {
            self.add_if(code.is(end - 1, ")") && end > at + 2, Piece::Call, at..end);
        }
        if let Some(end) = self.term(at).filter(|&end| self.is_read(at..end)) {
            self.add_term(at, end);
        }
        let is_inside_sum = follows_value || code.follows(at, ARITHMETIC);
        if let Some(end) = self.sum(at).filter(|&end| !is_inside_sum && self.is_read(at..end)) {
            self.add_sum(at, end);
        }
    }

    /// Adds a term, also as a size, a value or a literal if it is one.
    fn add_term(&mut self, at: usize, end: usize) {
        let (code, text) = (self.code, self.code.slice(&(at..end)));
        self.add(Piece::Term, at..end);

        let length = regex!(r"^len\(|\.(length|size|len)(\(\))?$|Size(\[0\])?$");
        self.add_if(length.is_match(text), Piece::Size, at..end);

        let is_in_loop_header = code.is(code.lines[code.line_of(at)].tokens.start, "for");
        let is_subscript = code.subscript_around(at).is_some();
        self.add_if(!is_subscript && !is_in_loop_header, Piece::Value, at..end);

        let is_right_operand = code.follows(at, "+ - ** <<") && self.follows_value(at - 1);
        let stands_alone = !is_right_operand && !code.is(end, "** <<");
        let with_sign = at - usize::from(code.follows(at, "-"))..end;
        self.add_if(stands_alone && regex!(r"^\d{1,4}$").is_match(text), Piece::Num, with_sign);
        self.add_if(regex!(r"^\d{2,6}$").is_match(text), Piece::Bound, at..end);
    }

    /// Adds a sum, also as an infinity or an edge if it is one, and any test that it begins.
    fn add_sum(&mut self, at: usize, end: usize) {
        let (code, text) = (self.code, self.code.slice(&(at..end)));
        self.add(Piece::Sum, at..end);

        let huge = regex!(
            r"(?i)\binf|max_(value|safe)|maxsize|maxint|int_m|long_m|::m|pow\(|0x|\d{4}|\de\d|\d ?(\*\*|<<)"
        );
        let is_constant = (at..end).all(|at| self.variable(at).is_none());
        // A whole statement, such as `setrecursionlimit(10000)`, is no number.
        let is_statement = code.lines[code.line_of(at)].tokens.start == at;
        self.add_if(is_constant && !is_statement && huge.is_match(text), Piece::Inf, at..end);

        let is_number = |at| self.variable(at).is_some_and(|it| it.dimensions == 0);
        let is_edge = text == "0" || (at..end).all(|at| code.is(at, "- 1") || is_number(at));
        self.add_if(is_edge, Piece::Edge, at..end);

        if let Some(other) = self.sum(end + 1).filter(|_| code.is(end, "< <= > >= == != === !==")) {
            self.add(Piece::Test, at..other);
        }
    }

    /// Finds the variables that name a size or an infinity, as in `n = len(row)` and `INF = 1e9`.
    fn find_aliases(&mut self) {
        let code = self.code;
        let declared =
            |var: &Range<usize>| self.variable(var.start).map(|it| code.line_of(it.first));
        // A field is declared in one place, and given its value in another.
        let is_set_to = |kind, name: &str| {
            let follows_name = |at| code.follows(at, "=") && code.follows(at - 1, name);
            self.of(kind).iter().any(|it| follows_name(it.start) && code.is(it.end, "; ,"))
        };
        let mut aliases = Vec::new();
        for var in self.of(Piece::Var) {
            let Some(line) = declared(var) else { continue };
            let is_loop = code.is(code.lines[line].tokens.start, "for");
            let has =
                |kind| self.of(kind).iter().any(|it| code.line_of(it.start) == line) && !is_loop;
            // The judged function's own numbers are sizes: `m`, `n`, `amount`.
            let is_size = has(Piece::Size) || is_set_to(Piece::Size, code.slice(var));
            if is_size || code.lines[line].is_signature {
                aliases.push((Piece::Size, var.clone()));
            } else if has(Piece::Inf) {
                aliases.push((Piece::Inf, var.clone()));
            }
        }
        for (kind, var) in aliases {
            if kind == Piece::Size {
                self.found.entry(Piece::Index).or_default().retain(|index| *index != var);
            }
            self.add(kind, var);
        }
    }

    /// Finds the `0` of `best = 0`, where there is also a `min(best, ...)`.
    fn find_seeds(&mut self) {
        let (code, places) = (self.code, self.of(Piece::Place));
        let is_picked = |place: &&Range<usize>| {
            self.of(Piece::Pick).iter().any(|pick| pick.end + 1 == place.start)
        };
        let picked = Vec::from_iter(places.iter().filter(is_picked).map(|it| code.slice(it)));
        let is_seed = |num: &&Range<usize>| {
            let is_set = |it: &&Range<usize>| it.end + 1 == num.start && code.is(it.end, "= :=");
            let is_alone = !code.is(num.end, ARITHMETIC);
            is_alone && places.iter().filter(is_set).any(|it| picked.contains(&code.slice(it)))
        };
        let seeds = self.of(Piece::Num).iter().filter(is_seed).cloned().collect();
        self.found.insert(Piece::Seed, seeds);
    }

    /// Whether a value ends just before this token, on the same line.
    fn follows_value(&self, at: usize) -> bool {
        let Some(last) = at.checked_sub(1) else { return false };
        let (code, token) = (self.code, &self.code.tokens[last]);
        let is_value = code.is(last, ") ]") || token.kind != TokenKind::Symbol;
        let is_on_line = code.line_of(last) == code.line_of(at);
        is_value && is_on_line && !ends_header(&code.tokens, last) && !code.is_keyword(last)
    }

    /// The end of the value that starts at a token, with its subscripts, calls and fields.
    fn operand(&self, at: usize) -> Option<usize> {
        let (code, token) = (self.code, self.code.tokens.get(at)?);
        let continues = code.follows(at, ". ::") || self.follows_value(at);
        let mut end = match token.kind {
            _ if continues || code.is_keyword(at) => return None,
            TokenKind::Symbol => token.partner.filter(|_| token.text == "(")? + 1,
            _ => at + 1,
        };
        while let Some(next) =
            code.tokens.get(end).filter(|_| code.line_of(end) == code.line_of(at))
        {
            end = match next.text {
                "(" | "[" => next.partner? + 1,
                "." | "::" | "as" => end + 2,
                _ => break,
            };
        }
        (end <= code.tokens.len()).then_some(end)
    }

    /// The end of that operand, if it may be a number.
    fn term(&self, at: usize) -> Option<usize> {
        let (code, end) = (self.code, self.operand(at)?);
        let is = |kind| self.of(kind).contains(&(at..end));
        // Its tokens, without those inside brackets.
        let mut outside = std::iter::successors(Some(at), |&at| {
            Some(code.tokens[at].partner.unwrap_or(at).max(at) + 1).filter(|&next| next < end)
        });
        let is_number = match code.tokens[at].kind {
            _ if is(Piece::Row) || is(Piece::Table) || code.follows(at, "new @") => false,
            // Parentheses, around a sum or a conditional expression.
            TokenKind::Symbol => {
                let inner = self.sum(at + 1);
                inner == code.tokens[at].partner || (at..end).any(|at| code.is(at, "? else"))
            }
            TokenKind::Word if end == at + 1 => {
                is(Piece::Var) || code.is(at, "inf Infinity INT_MAX INT_MIN LONG_MAX LLONG_MAX")
            }
            TokenKind::Word if self.variable(at).is_some() && code.is(at + 1, "(") => false,
            TokenKind::Word if is(Piece::Cell) => true,
            TokenKind::Word => !outside.any(|at| code.is(at, NO_NUMBER)) && !code.is(at + 2, "]"),
            TokenKind::Number | TokenKind::Quoted => true,
        };
        is_number.then_some(end)
    }

    /// The end of the longest arithmetic expression that starts at a token.
    fn sum(&self, at: usize) -> Option<usize> {
        let signed = |at: usize| self.term(at + usize::from(self.code.is(at, "-")));
        let next = |&end: &usize| self.code.is(end, ARITHMETIC).then(|| signed(end + 1))?;
        std::iter::successors(signed(at), next).last()
    }

    /// Whether a value is used there, rather than declared or given a new one.
    fn is_read(&self, tokens: Range<usize>) -> bool {
        let code = self.code;
        let line = &code.lines[code.line_of(tokens.start)];
        let is_in_list = |&at: &usize| code.is(at, ",") || self.variable(at).is_some();
        let after_list = (tokens.end..line.tokens.end).find(|at| !is_in_list(at));
        let is_counter = code.is(line.tokens.start, "for") && code.is(tokens.end, "in of :");
        let is_assigned = after_list.is_some_and(|at| code.is(at, ASSIGNMENTS));
        let is_declared = code.follows(tokens.start, "int long let const var mut");
        !(line.is_function || is_counter || is_assigned || is_declared)
    }
}
