//! A way out of an error, as data. The terminal words a setting as a flag, and a page as a field.

use std::{fmt, mem};

use crate::words::printable;

/// One thing that the user can do. It displays as the terminal words it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice(pub Vec<Phrase>);

/// A part of some advice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phrase {
    /// Words that are the same everywhere.
    Words(String),
    /// Say whether the first line is a header: `pass --header yes`.
    SetHeader(bool),
    /// Say whether the first column is row labels: `pass --index yes`.
    SetIndex(bool),
    /// Add this spelling of a wall: `pass --wall nan`.
    SetWall(String),
    /// The name of a setting: `--legend`.
    Name(Setting),
    /// Do without a setting: `leave out --sheet`.
    Unset(Setting),
    /// Another command, such as `solve --batch`.
    Command(&'static str),
}

/// A setting whose value only the user knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the flag of that name")]
pub enum Setting {
    Sheet,
    Wall,
    Legend,
    Start,
    Goal,
}

impl Advice {
    /// The `wording`, with a phrase in place of each `{}`.
    pub fn new(wording: &'static str, phrases: impl IntoIterator<Item = Phrase>) -> Self {
        let mut phrases = phrases.into_iter();
        let parts = wording.split("{}").flat_map(|words| [Some(words.into()), phrases.next()]);
        Self(parts.flatten().collect())
    }

    /// Whether it takes a flag or a field to follow it.
    pub fn names_setting(&self) -> bool {
        self.0.iter().any(|phrase| !matches!(phrase, Phrase::Words(_) | Phrase::Command(_)))
    }

    pub(crate) fn is_about_walls(&self) -> bool {
        self.0.iter().any(|it| matches!(it, Phrase::SetWall(_) | Phrase::Name(Setting::Wall)))
    }

    /// Several ways out on one line, if there are any.
    pub fn join(ways: &[Self]) -> Option<String> {
        ways.iter().map(Self::to_string).reduce(|line, next| format!("{line}; {next}"))
    }
}

impl<T: AsRef<str>> From<T> for Phrase {
    fn from(words: T) -> Self {
        Self::Words(printable(words.as_ref()).into())
    }
}

impl<T: AsRef<str>> From<T> for Advice {
    fn from(words: T) -> Self {
        Self(vec![words.into()])
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The verb is said once: `pass --header yes if ..., or --header no if ...`.
        let mut verb = "pass ";
        let mut pass = |flag, value: &str| format!("{}--{flag} {value}", mem::take(&mut verb));
        let yes_or_no = |yes: &bool| if *yes { "yes" } else { "no" };
        self.0.iter().try_for_each(|phrase| match phrase {
            Phrase::Words(words) => f.write_str(words),
            Phrase::SetHeader(yes) => f.write_str(&pass("header", yes_or_no(yes))),
            Phrase::SetIndex(yes) => f.write_str(&pass("index", yes_or_no(yes))),
            Phrase::SetWall(spelling) => f.write_str(&pass("wall", spelling)),
            Phrase::Name(setting) => f.write_str(setting.flag()),
            Phrase::Unset(setting) => write!(f, "leave out {}", setting.flag()),
            Phrase::Command(command) => write!(f, "`dungeon {command}`"),
        })
    }
}

impl Setting {
    fn flag(self) -> &'static str {
        match self {
            Self::Sheet => "--sheet",
            Self::Wall => "--wall",
            Self::Legend => "--legend",
            Self::Start => "--start",
            Self::Goal => "--goal",
        }
    }
}
