//! What a cell can be besides a number: a wall, a symbol, a label or a mistake.

use std::ops::Range;

use crate::Phrase::SetWall;
use crate::error::{Fault, quoted};
use crate::number::{self, Number};
use crate::text::LOST;
use crate::{Legend, Options};

/// What programs write where a value is missing or left out. Never a label.
const NO_VALUE: [&str; 16] = [
    "nan",
    "-nan",
    "na",
    "n/a",
    "<na>",
    "none",
    "null",
    "nil",
    "inf",
    "-inf",
    "+inf",
    "infinity",
    "-infinity",
    "true",
    "false",
    "\u{2026}",
];

/// A first look at a cell, enough to tell labels from rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellKind {
    Empty,
    /// A number of any size, a wall, or a symbol of the legend.
    Room,
    /// Meant as a room, but not one: `2O`, `nan`, `#DIV/0!`.
    Broken,
    Word,
}

/// The spellings of a wall, and the legend.
pub(crate) struct Vocabulary<'a> {
    pub legend: Option<&'a Legend>,
    booleans: bool,
    pub spellings: &'a [String],
    /// The spellings that are numbers, which match however a cell writes them.
    pub values: Vec<f64>,
    /// Those of them that a room could hold.
    pub wall_rooms: Vec<i32>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(options: &'a Options) -> Self {
        let values: Vec<f64> = options.walls.iter().filter_map(|wall| wall.parse().ok()).collect();
        let whole = values.iter().filter(|&&value| f64::from(value as i32) == value);
        let wall_rooms = whole.map(|&value| value as i32).collect();
        let Options { ref legend, booleans, .. } = *options;
        Self { legend: legend.as_ref(), booleans, spellings: &options.walls, values, wall_rooms }
    }

    pub fn is_wall(&self, cell: &[u8]) -> bool {
        matches!(cell, b"#" | b"null")
            || self.spellings.iter().any(|wall| cell.eq_ignore_ascii_case(wall.as_bytes()))
            || (!self.values.is_empty() && as_float(cell).is_some_and(|it| self.is_wall_value(it)))
    }

    pub fn is_wall_value(&self, value: f64) -> bool {
        self.values.iter().any(|&wall| {
            // A 32-bit float prints with fewer digits than it takes to name it in 64 bits.
            let as_single = wall.fract() != 0.0 || wall.abs() > f64::from(u32::MAX);
            wall == value
                || (wall.is_nan() && value.is_nan())
                || (as_single && f64::from(wall as f32) == value)
        })
    }

    /// What `true` or `false` says, in any case, if the cells stand for yes and no.
    pub fn truth(&self, cell: &[u8]) -> Option<bool> {
        let says = |truth: &bool| cell.eq_ignore_ascii_case(truth.to_string().as_bytes());
        self.booleans.then(|| [true, false].into_iter().find(says))?
    }

    pub fn kind(&self, cell: &[u8]) -> CellKind {
        let is_symbol = || self.legend.is_some_and(|legend| legend.find(cell).is_some());
        if number::any(cell).is_some()
            || self.is_wall(cell)
            || is_symbol()
            || self.truth(cell).is_some()
        {
            CellKind::Room
        } else if cell.is_empty() {
            CellKind::Empty
        } else if is_r_label(cell) {
            CellKind::Word
        } else if self.legend.is_some() || is_broken(cell) {
            CellKind::Broken
        } else {
            CellKind::Word
        }
    }
}

fn as_float(text: &[u8]) -> Option<f64> {
    str::from_utf8(text).ok()?.parse().ok()
}

/// `[,2]` or `[2,]`, as R labels the columns and rows of a matrix.
fn is_r_label(cell: &[u8]) -> bool {
    matches!(cell, [b'[', b',', index @ .., b']'] | [b'[', index @ .., b',', b']'] if number::positive(index).is_some())
}

/// What spreadsheets write in any language for a value that they lack (`#DIV/0!`, `#NV`,
/// `#¡VALOR!`), or for one that is wider than its column (`###`).
pub(crate) fn is_spreadsheet_error(cell: &[u8]) -> bool {
    let Some(name) = cell.strip_prefix(b"#").filter(|name| name.len() <= 40) else { return false };
    let name = String::from_utf8_lossy(name);
    let is_capital = |c: char| c.is_alphabetic() && !c.is_lowercase();
    let is_upper_case = name.chars().filter(|&c| is_capital(c)).count() >= 2
        && name.chars().all(|c| is_capital(c) || "/0!?._\u{a1}\u{bf}".contains(c));
    is_upper_case || (name.len() >= 2 && name.chars().all(|c| c == '#'))
}

/// Whether a cell that is no number was meant as one: `-9O`, `l0`, `nan`.
pub(crate) fn is_mistyped_number(cell: &[u8]) -> bool {
    is_broken(cell) || cell.iter().all(|c| c.is_ascii_digit() || b"+-OolI".contains(c))
}

fn is_broken(cell: &[u8]) -> bool {
    let cell = &cell[..cell.len().min(200)];
    if is_spreadsheet_error(cell)
        || NO_VALUE.iter().any(|it| cell.eq_ignore_ascii_case(it.as_bytes()))
    {
        return true;
    }
    let cell = String::from_utf8_lossy(cell);
    // A lost character among letters was one of them. Alone, it was a dash or a space.
    let mut runs = cell.split(|c: char| !c.is_alphabetic() && !LOST.contains(c));
    let has_word = runs.any(|run| run.len() >= 3 && run != LOST);
    cell.contains(char::is_numeric) && !cell.starts_with(char::is_alphabetic) && !has_word
}

/// Why `cell`, which reads as `number` if at all, is no room.
#[cold]
pub(crate) fn not_a_room(cell: &[u8], span: Range<usize>, number: Option<Number>) -> Fault {
    const NO_NUMBER: &str = "not a number";
    let is_number = |text: &[u8]| number::any(text).is_some();
    let fault = |why: &str, label: &str| {
        Fault::new(span.clone(), format!("{} {why}", quoted(cell))).label(label)
    };
    match (number, cell) {
        (Some(Number::Fraction), [.., b'.' | b',', _, _, _]) => {
            fault("is not a whole number", "a fraction")
                .help("if that mark stands for thousands, save the numbers without it")
        }
        (Some(Number::Fraction), _) => fault("is not a whole number", "a fraction")
            .help("round the rooms, or multiply them all by 10, 100 or more"),
        (Some(_), _) => fault("does not fit in a room", "too large").help(format!(
            "a room holds {} to {}",
            i32::MIN,
            i32::MAX
        )),
        (None, b"") => Fault::new(span, "a cell is empty")
            .label("a room is missing here")
            .help("write 0 for an empty room")
            .advise(
                "null is a wall, and so is an empty cell of a table if you {}",
                [SetWall("''".into())],
            ),
        (None, b"..." | b".." | b"\xE2\x80\xA6") => {
            fault("stands for rooms that were left out", "rooms are missing here")
                .help("NumPy and pandas shorten what they print; use numpy.save or to_csv instead")
        }
        (None, [b'(', size @ .., b')'] | [size @ .., b'-']) if is_number(size) => {
            fault("is not a number", "a loss as accountants write it?")
                .help("write a loss with a minus sign before it")
        }
        (None, [b'#', b'#', b'#', ..]) => {
            fault("stands for a number too wide for its column", NO_NUMBER)
                .help("widen the column in the spreadsheet, and save or copy it again")
        }
        (None, _) if is_spreadsheet_error(cell) => {
            fault("is a spreadsheet error, not a number", NO_NUMBER)
                .help("mend the formula in this cell")
        }
        (None, _) => {
            let fault =
                fault("is not a number", NO_NUMBER).help("write a whole number, such as -5");
            match str::from_utf8(cell) {
                Ok(word) if word.len() <= 12 && needs_no_quotes(word) => {
                    fault.advise("if this is a wall, {}", [SetWall(word.into())])
                }
                _ => fault,
            }
        }
    }
}

/// Whether a shell takes `word` as it stands.
fn needs_no_quotes(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_alphabetic() || "/-".contains(c))
}
