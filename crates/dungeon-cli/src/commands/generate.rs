//! `dungeon generate`: a random input.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dungeon::Grid;
use dungeon_app::{Error, Flags, Result};
use dungeon_learn::dungeon_game::{DEFAULT_SIZE, random_rooms};
use dungeon_learn::{Random, Size};

use crate::export::{self, has_extension};
use crate::flags::{self, ProblemFlag};
use crate::output::{self, Force, Target};
use crate::progress;
use crate::status::Status;

/// Keeps a mistyped size from filling the disk.
const MAX_ROOMS: usize = 1_000_000_000;

/// Endings that promise a format which is not written here.
const OTHER_FORMATS: &str = "xlsx xlsm xlsb xls ods numbers tsv npz parquet feather arrow h5 hdf5 mat \
    pkl rds db sqlite xml tmx toml html htm pdf doc docx png svg jpg jpeg gif bmp tif tiff webp \
    zip gz bz2 xz zst tar 7z";

const EXAMPLES: &str = "\
Examples:
  dungeon generate --size 4x6 --seed 7 | dungeon solve
  dungeon generate --size 10000x10000 -o large.npy
  dungeon generate --problem coin-change";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rows and columns, or one number for both [default: 5x5 for a dungeon]
    #[arg(long, value_name = "RxC", value_parser = flags::size)]
    size: Option<Size>,

    /// The same seed gives the same input [default: a new one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write to a file; a dungeon is JSON unless the name ends in .csv or .npy
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    problem: ProblemFlag,
}

pub fn run(args: Args) -> Result<Status> {
    let seed = args.seed.unwrap_or_else(Random::fresh_seed);
    let path = args.output.as_deref().filter(|&path| path != "-");
    path.map_or(Ok(()), check_name)?;
    let mut targets = args.force.targets(path.is_some(), []);
    let target = path.map(|path| targets.claim("--output", path, |_| args.seed.is_some()));
    let target = target.transpose()?;
    let is_table =
        path.is_some_and(|path| has_extension(path, "csv") || has_extension(path, "npy"));
    match Flags::for_problem(args.problem.problem).related {
        None => write_dungeon(target.as_ref(), args.size.unwrap_or(DEFAULT_SIZE), seed)?,
        Some(_) if is_table => {
            let error = Error::new("only a dungeon can be written as .csv or .npy");
            return Err(error.help("name a .txt file"));
        }
        Some(problem) => {
            let input = problem.generate(&mut Random::new(seed), args.size)?;
            write(target.as_ref(), |out| writeln!(out, "{}", problem.show(&input)))?;
        }
    }
    if args.seed.is_none() {
        output::note(format_args!("--seed {seed} makes this input again"));
    }
    Ok(Status::Success)
}

fn check_name(path: &Path) -> Result<()> {
    match OTHER_FORMATS.split(' ').find(|ending| has_extension(path, ending)) {
        Some(ending) => Err(Error::new(format_args!("generate cannot write .{ending} files"))
            .help("name a .txt file or, for a dungeon, a .json, .csv or .npy file")),
        None => Ok(()),
    }
}

fn room_count(Size { rows, cols }: Size) -> Result<usize> {
    let count = rows.checked_mul(cols).filter(|&count| count <= MAX_ROOMS);
    count.filter(|_| rows.max(cols) <= Grid::MAX_SIDE).ok_or_else(|| {
        Error::new(format_args!("a {rows} x {cols} dungeon is too large to generate"))
            .help(format_args!("keep to {MAX_ROOMS} rooms, and {} a side", Grid::MAX_SIDE))
    })
}

fn write_dungeon(target: Option<&Target>, size: Size, seed: u64) -> Result<()> {
    let count = room_count(size)?;
    let is = |extension| target.is_some_and(|it| has_extension(&it.path, extension));
    // On standard output the rooms themselves show the progress.
    progress::during("generating", target.map_or(0, |_| count), |report| {
        let mut random = Random::new(seed);
        let rooms = random_rooms(&mut random).zip(0..count).map(|(room, done)| {
            if done % (1 << 20) == 0 {
                report(done as f64 / count as f64);
            }
            room
        });
        write(target, |out| {
            if is("npy") {
                return export::npy(out, (size.rows, size.cols), rooms.map(i32::to_le_bytes));
            }
            let punctuation = if is("csv") { &export::CSV } else { &export::JSON };
            export::text(out, punctuation, size.cols, rooms.map(|room| Some(room.into())))
        })
    })
}

fn write(
    target: Option<&Target>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    match target {
        Some(target) => target.write(fill),
        None => output::data(fill),
    }
}
