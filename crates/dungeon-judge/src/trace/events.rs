//! What the tracers print: a line of JSON for each event. The names are short because the room is.

use std::collections::BTreeSet;
use std::fmt;

use serde::Deserialize;

/// One line, such as `{"b":3}` or `{"w":[2,4,[0,1],7]}`.
#[derive(Deserialize)]
pub enum Line {
    /// Before the first run, from a tracer that rewrites the solution itself.
    #[serde(rename = "legend")]
    Legend(Legend),
    /// A run begins. Its arguments hold this many lists.
    #[serde(rename = "b")]
    Begin(usize),
    #[serde(rename = "n")]
    Counts(Counts),
    /// A run without this line has crashed.
    #[serde(rename = "e")]
    End(End),
    #[serde(untagged)]
    Event(Event),
}

/// What the numbers in the events stand for.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Legend {
    /// The first is the function that the judge calls.
    pub sites: Vec<Site>,
    pub loops: usize,
    /// The lines that read a plain variable. Such a line may only pass on another line's mistake.
    pub lines_with_variables: BTreeSet<usize>,
}

/// A place in the solution that names a table or a function.
#[derive(Clone, Debug, Deserialize)]
pub struct Site {
    pub line: usize,
    pub name: String,
}

/// One run, as it was printed.
pub struct Printed {
    /// Lists and dicts are numbered as they are met, and this many came with the arguments.
    pub inputs: usize,
    pub end: End,
    pub events: Vec<Event>,
    pub counts: Option<Counts>,
}

/// The totals of a run.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Counts {
    /// Passes of loops, calls, and the items that a copy, a fill or a search of a list touches.
    pub steps: u64,
    /// The most numbers that it held at once beyond its input. Each open call counts as one.
    pub held: u64,
    /// The calls that a function made of itself, directly or not.
    pub recursive_calls: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    Returned,
    Crashed,
    /// The tracer stopped it for want of room.
    Cut,
}

/// The subscripts of a cell, or the plain arguments of a call.
pub type Keys = Vec<Datum>;

#[derive(Clone, Deserialize)]
pub enum Event {
    /// A loop begins a pass.
    #[serde(rename = "t")]
    Tick(usize),
    /// At a site, the part of a table under some keys is new, and has these cells.
    #[serde(rename = "s")]
    Show(usize, Keys, Vec<(Keys, Datum)>),
    /// The site, the number of the list or dict, the cell, and its value if it exists.
    #[serde(rename = "r")]
    Read(usize, usize, Keys, Option<Datum>),
    #[serde(rename = "w")]
    Write(usize, usize, Keys, Datum),
    /// It asks whether a dict or a set has a key, and this is the answer.
    #[serde(rename = "l")]
    Look(usize, Keys, bool),
    /// The site, and every argument but `self`: `null` for one that is no number, string or tuple.
    #[serde(rename = "c")]
    Call(usize, Vec<Option<Datum>>),
    /// The line of the `return`, or 0 if a cache answered or the function is one expression.
    /// A function without a result gives `None`, `undefined` or `void`.
    #[serde(rename = "v")]
    Return(usize, Datum),
    /// An exception leaves the call from this site.
    #[serde(rename = "x")]
    Raise(serde::de::IgnoredAny),
}

/// A whole number, a tuple that is a key, or anything else as the language writes it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(untagged)]
pub enum Datum {
    Int(i64),
    Text(String),
    Tuple(Vec<Datum>),
}

impl Datum {
    /// The whole number that it stands for, even as `3.0` or `"3"`.
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            Self::Tuple(_) => None,
            Self::Text(text) => {
                let number: f64 = text.trim_matches(['"', '\'']).parse().ok()?;
                (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
            }
        }
    }

    /// Whether it is as long as a tracer writes any, so that its end may be missing.
    pub fn is_cut(&self) -> bool {
        const MOST_LETTERS: usize = 60;
        matches!(self, Self::Text(text) if text.chars().count() >= MOST_LETTERS)
    }

    /// Whether it is what a function without a result returns.
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Text(text) if matches!(&**text, "None" | "undefined" | "void"))
    }

    /// The numbers in a key such as `(2, 3)`, or `"2-3"` if the solution joins them itself. Any
    /// other key is one part.
    pub fn parts(&self) -> Keys {
        let parts: Keys = match self {
            Self::Tuple(parts) => parts.iter().flat_map(Self::parts).collect(),
            Self::Text(text) if !text.contains(char::is_alphabetic) => {
                // A `-` straight after a digit only joins two numbers, but after `_` it is a sign.
                let text = text.replace('_', " ");
                let numbers = regex!(r"\B-\d+|\d+").find_iter(&text);
                numbers.filter_map(|it| it.as_str().parse().ok().map(Self::Int)).collect()
            }
            _ => Vec::new(),
        };
        let are_numbers = !parts.is_empty() && parts.iter().all(|it| matches!(it, Self::Int(_)));
        if are_numbers { parts } else { vec![self.clone()] }
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Int(number) => &number.to_string(),
            Self::Text(text) => text,
            Self::Tuple(parts) => {
                let part = |it: &Self| match it {
                    Self::Tuple(_) => format!("({it})"),
                    _ => it.to_string(),
                };
                &Vec::from_iter(parts.iter().map(part)).join(", ")
            }
        };
        match text.parse::<f64>() {
            _ if self.is_cut() => write!(f, "{text}…"),
            Ok(f64::INFINITY) => f.write_str("∞"),
            Ok(f64::NEG_INFINITY) => f.write_str("-∞"),
            // Such a number stands for infinity, and would make its column very wide.
            Ok(number) if number.abs() >= 1e12 => write!(f, "{number:.1e}"),
            _ => f.write_str(text),
        }
    }
}

#[test]
fn a_joined_key_keeps_the_signs_of_its_numbers() {
    for (key, second) in [("0-7", 7), ("0--7", -7), ("0,-7", -7), ("0_-7", -7), ("0_7", 7)] {
        assert_eq!(Datum::Text(key.into()).parts(), [Datum::Int(0), Datum::Int(second)], "{key}");
    }
}
