//! What a driver says, whether it runs in a process or in a browser's worker.
//!
//! It gives a line for each request:
//!
//! | request | reply |
//! | --- | --- |
//! | to load a solution | `ready`; or `ready LINE DETAIL`, with an error that was passed over |
//! | to call it | `returned MICROSECONDS VALUE` |
//! | either | `failed KIND LINE DETAIL` |
//!
//! The kinds `crash` and `arguments`, which is a call that does not fit the function's parameters,
//! leave the solution loaded. After any other it is loaded afresh.
//!
//! Line 0 is unknown. A compiled driver may put offsets into its program before it: `0x1f,0x2a,0`.

use std::time::Duration;

use dungeon_learn::Language;

use crate::{BuildError, Call, Cause, Fault, FaultKind, Outcome, lacks_a_name};

/// The bytes that a solution may use.
pub const MEMORY_LIMIT: u64 = 1 << 30;

/// The time for one call, unless the user sets another.
pub fn time_limit(language: Language) -> Duration {
    Duration::from_secs(if language == Language::Python { 5 } else { 2 })
}

/// What a driver is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// It drops what the solution prints, where that is cheap to do.
    Quiet,
    /// It passes that on.
    Loud,
    /// It is quiet, and makes a variant's failure cheap: the stack is smaller, and if it can, it
    /// ends a late call itself.
    Screen,
}

impl Mode {
    /// What a driver calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Quiet => "quiet",
            Self::Loud => "loud",
            Self::Screen => "screen",
        }
    }

    /// The time to start and to run the file's top level, however short the `limit` for a call.
    pub fn load_limit(self, limit: Duration) -> Duration {
        match self {
            Self::Quiet | Self::Loud => limit.max(Duration::from_secs(5)),
            Self::Screen => Duration::from_secs(1),
        }
    }
}

/// A driver's line.
pub enum Reply {
    /// The solution is loaded, perhaps past an error at its top level.
    Ready(Option<BuildError>),
    /// A call has ended, or the loading has failed.
    Ended(Call),
}

impl Reply {
    /// Reads the reply to a request that had `limit`. `line_at` finds the line of some offsets.
    pub fn read(text: &str, limit: Duration, line_at: impl FnOnce(&str) -> Option<usize>) -> Self {
        let (word, rest) = split(text);
        let (first, rest) = split(rest);
        let failed = match word {
            "ready" => {
                let line = first.parse().ok().filter(|&line| line > 0);
                return Self::Ready(
                    (!rest.is_empty()).then(|| BuildError { line, message: rest.into() }),
                );
            }
            "returned" => {
                let took = Duration::from_micros(first.parse().unwrap_or(0));
                let outcome = Outcome::Returned(value_of(rest));
                return Self::Ended(Call { outcome, took, ended_session: false });
            }
            _ => first,
        };
        let kind = match failed {
            "stack" => FaultKind::StackOverflow,
            "memory" => FaultKind::Memory(MEMORY_LIMIT),
            "time" => FaultKind::Timeout(limit),
            "exit" => FaultKind::Exit,
            "compile" => FaultKind::Syntax,
            "signature" => FaultKind::Signature,
            _ => FaultKind::Crash,
        };
        let (place, detail) = split(rest);
        let mut fault = Fault::new(kind, place.parse().ok().or_else(|| line_at(place)), detail);
        if failed == "arguments" {
            fault.cause = Some(Cause::Arguments);
        }
        let ended_session = !matches!(failed, "crash" | "arguments");
        Self::Ended(Call { outcome: Outcome::Failed(fault), took: Duration::ZERO, ended_session })
    }
}

impl Fault {
    /// Line 0 is unknown, and a long `detail` is cut short.
    pub fn new(kind: FaultKind, line: Option<usize>, detail: &str) -> Self {
        let detail = String::from_iter(detail.chars().take(400));
        Self { kind, line: line.filter(|&line| line > 0), cause: Cause::of(&detail), detail }
    }
}

impl Cause {
    /// Compilers and runtimes tell these causes only in words, which become data here.
    pub(crate) fn of(message: &str) -> Option<Self> {
        let overflow = regex!(r"overflow: .*\b(2147483647|9223372036854775807)\b.* cannot");
        let refusal =
            regex!(r"(?i:permission denied|function not implemented)|AccessDenied|ENOSYS");
        match message {
            _ if overflow.is_match(message) => Some(Self::Overflow),
            _ if refusal.is_match(message) => Some(Self::Forbidden),
            _ => lacks_a_name(message).then_some(Self::UnknownName),
        }
    }
}

/// The first field, and the rest.
fn split(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

/// What a driver wrote for a result; as a string, if it is not JSON.
fn value_of(text: &str) -> serde_json::Value {
    match (serde_json::from_str::<serde_json::Value>(text), text.parse::<f64>()) {
        // serde_json may round a fraction's last digit away, and that digit can be the whole fault.
        (Ok(value), Ok(exact)) if value.is_f64() => exact.into(),
        (Ok(value), _) => value,
        (Err(_), _) => text.into(),
    }
}
