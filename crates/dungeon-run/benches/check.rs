//! How long a verdict takes, compiling aside: `cargo bench -p dungeon-run --bench check`.
//!
//! One check is long enough to time by itself, so this is a plain program.

use std::error::Error;
use std::time::{Duration, Instant};

use dungeon::Method;
use dungeon_judge::{Compiled, Options, Verdict, recognise};
use dungeon_learn::Language;
use dungeon_learn::dungeon_game::dry_run;

const RUNS: usize = 3;

/// The compiler's time, the median time of a check, and the verdict.
fn measure(
    text: &str,
    language: Language,
) -> Result<(Duration, Duration, Verdict), Box<dyn Error>> {
    let (problem, started) = (recognise(text, language)?, Instant::now());
    let solution = Compiled::new(&dungeon_run::build, text, language, problem)?;
    let compiling = started.elapsed();
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let started = Instant::now();
        let verdict = solution.check(&Options::default())?.verdict();
        runs.push((started.elapsed(), verdict));
    }
    runs.sort_by_key(|&(took, _)| took);
    let (median, verdict) = runs[RUNS / 2];
    Ok((compiling, median, verdict))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "{:12}{:>9}{:>9}{:>9}{:>15}{:>8}",
        "seconds", "compile", "table", "memo", "wrong: median", "worst"
    );
    let samples = include_str!("../tests/samples/wrong.txt").split("\n=== ").skip(1);
    for language in Language::LISTED {
        let listing = |method| dry_run::listing(method, language).ok_or("a listing is missing");
        let (compiling, table, verdict) = measure(&listing(Method::Table)?.code(), language)?;
        assert_eq!(verdict, Verdict::Accepted);
        let (_, memo, _) = measure(&listing(Method::Memo)?.code(), language)?;

        let mut wrong = Vec::new();
        for (header, text) in samples.clone().filter_map(|sample| sample.split_once('\n')) {
            if header.contains(&format!(".{} |", language.extension())) {
                let (_, took, verdict) = measure(text, language)?;
                assert_ne!(verdict, Verdict::Accepted);
                wrong.push(took);
            }
        }
        wrong.sort();
        let [compiling, table, memo, median, worst] =
            [compiling, table, memo, wrong[wrong.len() / 2], wrong[wrong.len() - 1]]
                .map(|t| t.as_secs_f64());
        println!("{language:12}{compiling:9.2}{table:9.2}{memo:9.2}{median:15.2}{worst:8.2}");
    }

    println!("\n{:18}{:>9}{:>9}", "seconds in Python", "listing", "memo");
    for sample in include_str!("../tests/samples/right.txt").split("\n=== ").skip(1) {
        let (_, text) = sample.split_once('\n').ok_or("a sample is empty")?;
        let problem = recognise(text, Language::Python)?;
        let Some(listing) = problem.solution(Language::Python) else { continue };
        print!("{:18}", problem.slug);
        for text in [listing, text] {
            let (_, took, verdict) = measure(text, Language::Python)?;
            assert_eq!(verdict, Verdict::Accepted);
            print!("{:9.2}", took.as_secs_f64());
        }
        println!();
    }
    Ok(())
}
