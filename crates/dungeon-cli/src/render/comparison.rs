//! The trade-off table of `dungeon compare`.

use std::time::Duration;

use dungeon::Count;
use dungeon_app::read::Case;
use dungeon_learn::methods::compare::{Measured, Trial};
use dungeon_learn::text::{DIM, STRONG};
use dungeon_read::words::{printable, shortened};
use unicode_width::UnicodeWidthStr;

type Row = (&'static str, fn(&Trial) -> String);

/// The last three hold for the Dungeon Game alone.
const ROWS: [Row; 8] = [
    ("answer", |trial| {
        measured(trial, |run| run.answer.as_ref().map_or("none".into(), |n| n.to_string()))
    }),
    ("steps", |trial| trial.steps.to_string()),
    ("measured time", |trial| measured(trial, |run| duration(run.time))),
    ("heap", |trial| measured(trial, |run| bytes(run.heap))),
    ("stack depth", |trial| Count::from(trial.depth as u64).to_string()),
    ("time", |trial| trial.profile.time.into()),
    ("space", |trial| trial.profile.space.into()),
    ("gives the route", |trial| trial.profile.route.into()),
];

/// A column for each method, and then the advice, wrapped to `width`.
pub fn view(case: &Case, trials: &[Trial], width: usize) -> String {
    let (heading, rows, written) = match case {
        Case::Dungeon(game) => {
            let (m, n) = (game.grid.rows(), game.grid.cols());
            (format!("The four methods on a grid of m = {m} by n = {n}"), &ROWS[..], "rooms")
        }
        Case::Related(problem, args) => {
            let input = shortened(&problem.show(args), 48);
            (format!("{}, on {input}", problem.title), &ROWS[..ROWS.len() - 3], "entries")
        }
    };
    let mut text = format!("{}\n\n", printable(&heading));
    let label_width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let column_width = |trial: &Trial| {
        let cells = rows.iter().map(|(_, cell)| cell(trial).width());
        cells.fold(trial.profile.method.to_string().len(), usize::max) + 3
    };
    let line = |cell: &dyn Fn(&Trial) -> String| -> String {
        trials.iter().map(|trial| format!("{:>1$}", cell(trial), column_width(trial))).collect()
    };
    let methods = line(&|trial| trial.profile.method.to_string());
    text += &format!("{:label_width$}{STRONG}{methods}{STRONG:#}\n", "");
    for (label, cell) in rows {
        text += &format!("{label:label_width$}{}\n", line(cell));
    }

    let mut notes =
        vec![format!("Steps are calls for the recursions, and {written} written for the others.")];
    notes.extend(trials.iter().filter_map(|trial| {
        let (method, why) = (trial.profile.method, trial.run.as_ref().err()?);
        Some(format!("The {method} method was not run, since {why}; its counts are computed."))
    }));
    text += &format!("\n{DIM}{}{DIM:#}\n", textwrap::fill(&notes.join("\n"), width));

    text += &format!("\n{STRONG}In an interview{STRONG:#}\n");
    for Trial { profile, .. } in trials {
        let label = format!("{:11}", profile.method);
        let indent = " ".repeat(label.len());
        let options =
            textwrap::Options::new(width).initial_indent(&label).subsequent_indent(&indent);
        text += &(textwrap::fill(profile.interview, options) + "\n");
    }
    text
}

fn measured(trial: &Trial, show: fn(&Measured) -> String) -> String {
    trial.run.as_ref().map_or("not run".into(), show)
}

fn duration(time: Duration) -> String {
    scaled(time.as_nanos() as f64, 1000.0, ["ns", "µs", "ms", "s"])
}

fn bytes(count: usize) -> String {
    scaled(count as f64, 1024.0, ["B", "KiB", "MiB", "GiB"])
}

/// `amount` in the largest unit that leaves at least 1, to two or three digits.
fn scaled(amount: f64, step: f64, units: [&str; 4]) -> String {
    let power = (1..4).take_while(|&power| amount >= step.powi(power)).count();
    let amount = amount / step.powi(power as i32);
    let decimals = usize::from(power > 0 && amount < 100.0);
    format!("{amount:.decimals$} {}", units[power])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_take_the_unit_that_suits_them() {
        assert_eq!(
            [bytes(0), bytes(1023), bytes(1536), bytes(640_000)],
            ["0 B", "1023 B", "1.5 KiB", "625 KiB"]
        );
        assert_eq!(duration(Duration::from_micros(2500)), "2.5 ms");
        assert_eq!(duration(Duration::from_secs(4000)), "4000 s");
    }
}
