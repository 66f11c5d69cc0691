//! Every form that is read, and every refusal, through the crate's interface.

mod arguments;
mod doubts;
mod labels;
mod literals;
mod maps;
mod npy;
mod numbers;
mod other_programs;
mod simd_rows;
mod tables;
mod workbooks;

use dungeon_read::{Level, Options, ReadError, read};
use proptest::test_runner::{Config, RngSeed};

/// The classic example, as [`drawn`] gives it.
const CLASSIC: &str = "-2 -3 3/-5 -10 1/10 30 -5";

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(174), failure_persistence: None, ..Config::default() }
}

fn header(header: bool) -> Options<'static> {
    Options { header: Some(header), ..Options::default() }
}

fn index(index: bool) -> Options<'static> {
    Options { index: Some(index), ..Options::default() }
}

fn wall(spelling: &str) -> Options<'static> {
    Options { walls: vec![spelling.into()], ..Options::default() }
}

fn legend(legend: &str) -> Options<'static> {
    Options { legend: Some(legend.parse().unwrap()), ..Options::default() }
}

/// Rooms with spaces between, rows with slashes, and `#`, `S` and `G` for wall, start and goal.
fn drawn(level: &Level) -> String {
    let room = |pos| match pos {
        _ if level.walls.as_ref().is_some_and(|walls| walls.contains(pos)) => "#".into(),
        _ if level.start == Some(pos) => "S".into(),
        _ if level.goal == Some(pos) => "G".into(),
        _ => level.grid.get(pos).unwrap().to_string(),
    };
    let row = |row| {
        (0..level.grid.cols())
            .map(|col| room(dungeon::Pos::new(row, col)))
            .collect::<Vec<_>>()
            .join(" ")
    };
    (0..level.grid.rows()).map(row).collect::<Vec<_>>().join("/")
}

fn outcome(input: &[u8], options: &Options) -> Result<String, ReadError> {
    Ok(read(input, options)?.items.iter().map(drawn).collect::<Vec<_>>().join(" | "))
}

/// Checks that each input is read as the grids beside it, and reports all that are not.
#[track_caller]
fn assert_reads<T: AsRef<[u8]>>(options: &Options, cases: &[(T, &str)]) {
    assert_all(cases, |input, wanted| match outcome(input, options) {
        Ok(grids) if grids == wanted => None,
        Ok(grids) => Some(grids),
        Err(error) => Some(error.to_string()),
    });
}

/// Checks that each input is refused, in a line that has the words beside it.
#[track_caller]
fn assert_refuses<T: AsRef<[u8]>>(options: &Options, cases: &[(T, &str)]) {
    assert_all(cases, |input, wanted| match outcome(input, options) {
        Err(error) if error.to_string().contains(wanted) => None,
        Err(error) => Some(error.to_string()),
        Ok(grids) => Some(grids),
    });
}

#[track_caller]
fn assert_all<T: AsRef<[u8]>>(
    cases: &[(T, &str)],
    surprise: impl Fn(&[u8], &str) -> Option<String>,
) {
    let report = |(input, wanted): &(T, &str)| {
        let got = surprise(input.as_ref(), wanted)?;
        Some(format!(
            "{:.200}\n  wanted {wanted}\n     got {got}",
            input.as_ref().escape_ascii().to_string()
        ))
    };
    let surprises: Vec<String> = cases.iter().filter_map(report).collect();
    assert!(surprises.is_empty(), "\n{}", surprises.join("\n"));
}

fn notes(input: impl AsRef<[u8]>) -> String {
    notes_with(&Options::default(), input)
}

fn notes_with(options: &Options, input: impl AsRef<[u8]>) -> String {
    read(input.as_ref(), options).unwrap().notes.iter().map(|note| format!("{note}\n")).collect()
}
