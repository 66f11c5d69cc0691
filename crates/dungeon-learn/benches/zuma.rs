//! Hunts for the Zuma input within the constraints that takes longest, and fails if any takes a
//! second. A search for hard inputs is not a job for criterion, which times a fixed one.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use dungeon_learn::{Args, Problem, Random, Value};

const KNOWN_HARD: [(&str, &str); 5] = [
    ("RRGGBBYYWWRRGGBB", "RGBYW"),
    ("RRYGGYYRRYYGGYRR", "GGBBB"),
    ("RYBGWRYBGWRYBGWR", "RYBGW"),
    ("RYBGRYBGRYBGRYBG", "RYBGG"),
    ("RYRYRYRYRYRYRYRY", "RYBBB"),
];
const MUTATIONS: usize = 40;

fn main() -> ExitCode {
    let zuma = Problem::find("zuma-game").expect("it is in the table");
    let mut random = Random::new(0);
    let mut slowest = Duration::ZERO;
    for (board, hand) in KNOWN_HARD {
        let mut hardest: Args = vec![board.into(), hand.into()];
        let mut longest = time(zuma, &hardest);
        println!("{longest:>8.0?}  {}", zuma.show(&hardest));
        for _ in 0..MUTATIONS {
            let args = mutated(&mut random, &hardest);
            let taken = if zuma.allows(&args) { time(zuma, &args) } else { Duration::ZERO };
            if taken > longest {
                (hardest, longest) = (args, taken);
            }
        }
        println!("{longest:>8.0?}  {}, the hardest found from there", zuma.show(&hardest));
        slowest = slowest.max(longest);
    }
    if slowest < Duration::from_secs(1) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn time(zuma: &Problem, args: &[Value]) -> Duration {
    let start = Instant::now();
    zuma.solve(args).expect("no input within the constraints is refused");
    start.elapsed()
}

/// The same game with one ball recoloured.
fn mutated(random: &mut Random, args: &[Value]) -> Args {
    let mut rows: Vec<_> = args.iter().map(|arg| arg.text().to_owned()).collect();
    let row = &mut rows[usize::from(random.chance(20))];
    let at = random.size(0..=row.len() - 1);
    let &colour = random.pick(&["R", "Y", "B", "G", "W"]);
    row.replace_range(at..=at, colour);
    rows.into_iter().map(Value::Text).collect()
}
