//! Many variants of a solution in a few programs, so that a compiler starts only a few times.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::time::Duration;
use std::{panic, thread};

use dungeon_judge::protocol::Mode;
use dungeon_judge::{Call, Error, Fault, FaultKind, Outcome, Session, Submission, Variants};
use dungeon_learn::Value;

use crate::compile::{Rejection, compile};
use crate::compiler_errors::errors_in;
use crate::folder::Folder;
use crate::recipe::Recipe;
use crate::worker::Worker;

/// Fewer copies are not worth a compiler of their own.
const FEWEST_COPIES: usize = 100;
/// More take too much of a compiler's memory.
const MOST_COPIES: usize = 500;
/// How often a share of the variants may be compiled before the rest of it is given up.
const MOST_COMPILES: usize = 20;

/// Variants that are ready to be called.
pub struct Batch {
    /// Each program, with the copies in it.
    programs: Vec<(Worker<Folder>, HashSet<usize>)>,
}

impl Batch {
    pub fn build(recipe: &Recipe, variants: &[Submission]) -> Result<Self, Error> {
        let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let numbers: Vec<_> = (0..variants.len()).collect();
        let share_size = variants.len().div_ceil(threads).clamp(FEWEST_COPIES, MOST_COPIES);
        let shares: Vec<_> = numbers.chunks(share_size).collect();
        let mut programs = Vec::new();
        for together in shares.chunks(threads) {
            let built: Vec<_> = thread::scope(|scope| {
                let start = |&share| scope.spawn(move || build_share(recipe, variants, share));
                let running: Vec<_> = together.iter().map(start).collect();
                running.into_iter().map(|thread| thread.join()).collect()
            });
            for share in built {
                let share = share.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
                programs.extend(share.into_iter().map(|(folder, copies)| {
                    (Worker::new(folder, Mode::Screen, Duration::ZERO), HashSet::from_iter(copies))
                }));
            }
        }
        Ok(Self { programs })
    }
}

/// Compiles, drops the copies that are blamed, and compiles again. If none is, it tries each half.
fn build_share(
    recipe: &Recipe,
    variants: &[Submission],
    share: &[usize],
) -> Result<Vec<(Folder, Vec<usize>)>, Error> {
    let (mut waiting, mut built, mut compiles) = (vec![share.to_vec()], Vec::new(), 0);
    while let Some(mut copies) = waiting.pop().filter(|_| compiles < MOST_COMPILES) {
        let folder = Folder::new(recipe.clone(), true)?;
        // An open bracket would make the compiler blame the copies after it.
        copies.retain(|&copy| variants[copy].source.is_balanced());
        for &copy in &copies {
            folder.write_copy(copy, &variants[copy].source.as_copy(recipe.problem, copy))?;
        }
        while !copies.is_empty() && compiles < MOST_COMPILES {
            compiles += 1;
            let blamed: HashSet<_> = match compile(&folder, &copies)? {
                None => {
                    built.push((folder, copies));
                    break;
                }
                Some(Rejection::Errors(output)) => {
                    errors_in(&output).iter().map(|error| error.copy).collect()
                }
                Some(_) => HashSet::new(),
            };
            if blamed.is_empty() {
                let halves = copies.chunks(copies.len().div_ceil(2)).map(<[_]>::to_vec);
                waiting.extend(halves.filter(|half| *half != copies));
                break;
            }
            copies.retain(|copy| !blamed.contains(copy));
        }
    }
    Ok(built)
}

impl Variants for Batch {
    fn call(&mut self, variant: usize, args: &[Value], limit: Duration) -> Result<Call, Error> {
        match self.programs.iter_mut().find(|(_, copies)| copies.contains(&variant)) {
            Some((worker, _)) => {
                worker.choose(variant, limit);
                worker.call(args)
            }
            None => {
                let fault = Fault::new(FaultKind::Syntax, None, "");
                let outcome = Outcome::Failed(fault);
                Ok(Call { outcome, took: Duration::ZERO, ended_session: false })
            }
        }
    }
}
