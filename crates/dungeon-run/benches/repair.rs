//! How often the faulty line is found, and how soon: `cargo bench -p dungeon-run --bench repair`.
//! Extensions after `--`, such as `py`, keep to those languages.
//!
//! A wait is the whole of compiling, checking and searching. It is told as a multiple of the time
//! to compile and accept a right solution, which is measured just after it.

use std::error::Error;
use std::time::Instant;

use dungeon::Method;
use dungeon_judge::{Compiled, Edit, Options, Verdict, recognise};
use dungeon_learn::Language;
use dungeon_learn::dungeon_game::dry_run::listing;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Three slips at once, which no edit mends and no diagnosis explains, so the whole budget is spent.
const HOPELESS: [(&str, &str); 3] =
    [("min(", "max("), ("onward - ", "onward / 3 + "), ("need[0][0]", "need[0][0] / 2 + 9")];
const MOST_FOR_A_CAUSE: f64 = 8.0;

/// The seconds of a whole `check`, its verdict, and what its search found.
fn wait(text: &str, language: Language) -> Result<(f64, Verdict, Option<Edit>)> {
    let (started, options) = (Instant::now(), Options::default());
    let solution = Compiled::new(&dungeon_run::build, text, language, recognise(text, language)?)?;
    let report = solution.check(&options)?;
    let found = solution.repair(&report, &options, &|_| true)?;
    Ok((started.elapsed().as_secs_f64(), report.verdict(), found))
}

fn time_to_accept(text: &str, language: Language) -> Result<f64> {
    match wait(text, language)? {
        (seconds, Verdict::Accepted, _) => Ok(seconds),
        _ => Err(format!("not accepted:\n{text}").into()),
    }
}

fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    let middle = |at: usize| numbers.get(at / 2).copied().unwrap_or(f64::NAN);
    middle(numbers.len()).midpoint(middle(numbers.len().saturating_sub(1)))
}

/// How many slips there are in a language, and the wait for each that is repaired.
fn slips(language: Language) -> Result<(usize, Vec<f64>)> {
    let (mut count, mut waits) = (0, Vec::new());
    for sample in include_str!("../tests/samples/slips.txt").split("\n=== ").skip(1) {
        let (header, text) = sample.split_once('\n').ok_or("a sample is empty")?;
        let name = header.split(' ').next().unwrap_or_default();
        if name.rsplit('.').next() != Some(language.extension()) {
            continue;
        }
        let (seconds, _, found) = wait(text, language)?;
        let lines = found.as_ref().map(|edit| edit.new_lines(text));
        let is_partial = found.as_ref().is_some_and(|edit| edit.remains.is_some());
        println!("{name:32}{seconds:5.1} s  {lines:?}{}", if is_partial { " in part" } else { "" });
        if let Some(edit) = found.filter(|_| !is_partial) {
            waits.push(seconds / time_to_accept(&edit.apply(text), language)?);
        }
        count += 1;
    }
    Ok((count, waits))
}

/// The wait for a search that finds nothing, in a language that has listings.
fn fruitless(language: Language) -> Result<Option<f64>> {
    let Some(right) = listing(Method::Table, language).map(|it| it.code()) else { return Ok(None) };
    let wrong = HOPELESS.iter().fold(right.clone(), |text, (old, new)| text.replace(old, new));
    let (seconds, Verdict::WrongAnswer, None) = wait(&wrong, language)? else {
        return Err(format!("not hopeless:\n{wrong}").into());
    };
    let accepting = (0..3).map(|_| time_to_accept(&right, language)).collect::<Result<_>>()?;
    let accepting = median(accepting);
    println!("{language}: {seconds:.2} s to find nothing, {accepting:.2} s to accept");
    Ok(Some(seconds / accepting))
}

fn main() -> Result<()> {
    let chosen = Vec::from_iter(std::env::args().skip(1).filter_map(|it| Language::find(&it)));
    let mut rows = Vec::new();
    for language in Language::ALL.into_iter().filter(|it| chosen.is_empty() || chosen.contains(it))
    {
        let ((count, waits), fruitless) = (slips(language)?, fruitless(language)?);
        let most =
            if matches!(language, Language::Python | Language::JavaScript) { 20 } else { 10 };
        let fruitless = fruitless.map_or(String::new(), |it| format!("{it:.1} (at most {most})"));
        let (repaired, median) = (waits.len(), median(waits));
        rows.push(format!("{language:12}{count:6}{repaired:10}{median:14.1}{fruitless:>22}"));
    }
    println!(
        "\nWaits, as multiples of the time to accept. A median is to be under {MOST_FOR_A_CAUSE}."
    );
    println!(
        "{:12}{:>6}{:>10}{:>14}{:>22}",
        "", "slips", "repaired", "median wait", "finding nothing"
    );
    println!("{}", rows.join("\n"));
    Ok(())
}
