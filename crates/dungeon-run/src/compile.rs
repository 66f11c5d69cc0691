//! Compiles what is in a folder, trying other flags and an adapted text where that fails.

use std::sync::OnceLock;
use std::time::Duration;

use dungeon_judge::{Build, BuildError, Error, Submission, lacks_a_name, regex};
use dungeon_learn::Language;

use crate::compiler_errors::{build_errors, unplaced_error};
use crate::fault;
use crate::folder::Folder;
use crate::process::Stop;
use crate::recipe::Recipe;
use crate::toolchain::ADDRESS_SANITIZER;

const COMPILE_LIMIT: Duration = Duration::from_secs(120);
const START_LIMIT: Duration = Duration::from_secs(2);

/// Why there is no program.
pub enum Rejection {
    /// The compiler printed this.
    Errors(String),
    /// The compiler passed a limit.
    TooMuch,
    /// The program ends or hangs before it reaches `main`.
    DoesNotStart,
}

/// Builds one solution as it is written. Only if that fails is it adapted, and then also tried
/// without the files beside it.
pub fn solution(submission: &Submission, recipe: Recipe) -> Result<Build, Error> {
    let Submission { problem, source, .. } = submission;
    let written = source.as_written(problem);
    let mut first = match build(submission, &written, recipe.clone()) {
        Ok(Ok(folder)) => return Ok(Ok(Box::new(folder))),
        failed => Some(failed),
    };
    let adapted = source.adapted(problem);
    let mut built = match first.take_if(|_| adapted == written) {
        Some(same) => same,
        None => build(submission, &adapted, recipe.clone().for_adapted()),
    };
    if !matches!(built, Ok(Ok(_))) && !recipe.setting.helpers.is_empty() {
        let mut alone = recipe;
        alone.setting.helpers = Default::default();
        if let Ok(Ok(folder)) = build(submission, &adapted, alone) {
            built = Ok(Ok(folder));
        }
    }
    // An unknown name may come from a missing import that adapting erased. If so, report that too.
    if let (Ok(Err(errors)), Some(Ok(Err(as_written)))) = (&mut built, first)
        && lacks_a_name(&errors[0].message)
    {
        let is_import = |error: &BuildError| {
            let line = error.line.and_then(|line| source.code().lines().nth(line - 1));
            line.is_some_and(|it| regex!(r"^\s*(import|#\s*include|use|mod)\b").is_match(it))
        };
        let import = as_written.into_iter().find(|it| is_import(it) && !errors.contains(it));
        errors.extend(import);
    }
    Ok(built?.map(|folder| Box::new(folder) as _))
}

/// Builds `text` as copy 0. An optional flag that the compiler's errors point to gives way to its
/// fallback, until the build works or no flag is left to blame.
fn build(
    submission: &Submission,
    text: &str,
    recipe: Recipe,
) -> Result<Result<Folder, Vec<BuildError>>, Error> {
    let mut folder = Folder::new(recipe, false)?;
    folder.write_copy(0, text)?;
    let mut errors = Vec::new();
    let output = loop {
        let output = match compile_alone(&mut folder)? {
            // If it does not start, a global cannot be made, which its first call will report.
            None | Some(Rejection::DoesNotStart) => return Ok(Ok(folder)),
            Some(Rejection::TooMuch) => {
                let message = "the compiler ran out of time or memory on this file".into();
                return Ok(Err(vec![BuildError { line: None, message }]));
            }
            Some(Rejection::Errors(output)) => output,
        };
        // The errors with the preferred flags are the ones to show.
        if errors.is_empty() {
            errors = build_errors(&output, submission);
        }
        if !folder.recipe.fall_back(&output) {
            break output;
        }
    };
    if errors.is_empty() {
        let broken = || folder.broken(folder.toolchain().main_command(), &output);
        errors.push(unplaced_error(&output, submission).ok_or_else(broken)?);
    }
    if let Some(age) = folder.too_old() {
        errors[0].message += &format!(" (this may be because {age})");
    }
    Ok(Err(errors))
}

/// Compiles copy 0, without AddressSanitizer on a system where no program starts with that.
fn compile_alone(folder: &mut Folder) -> Result<Option<Rejection>, Error> {
    if sanitizer_fails(folder.recipe.language).get() == Some(&true) {
        folder.recipe.flags.retain(|&flags| flags != ADDRESS_SANITIZER);
    }
    match compile(folder, &[0])? {
        Some(Rejection::DoesNotStart) if is_the_sanitizer_to_blame(&folder.recipe)? => {
            compile_alone(folder)
        }
        rejection => Ok(rejection),
    }
}

/// Whether even an empty program fails to start with AddressSanitizer, once that has been tried.
fn sanitizer_fails(language: Language) -> &'static OnceLock<bool> {
    static BY_COMPILER: [OnceLock<bool>; 2] = [const { OnceLock::new() }; 2];
    &BY_COMPILER[usize::from(language == Language::C)]
}

/// On some systems it crashes or spins before `main`, whatever the program.
fn is_the_sanitizer_to_blame(recipe: &Recipe) -> Result<bool, Error> {
    let known = sanitizer_fails(recipe.language);
    if !recipe.flags.contains(&ADDRESS_SANITIZER) {
        return Ok(false);
    } else if let Some(&fails) = known.get() {
        return Ok(fails);
    }
    let mut empty = recipe.clone();
    empty.setting.helpers = Default::default();
    let built = compile(&Folder::new(empty, false)?, &[])?;
    Ok(*known.get_or_init(|| matches!(built, Some(Rejection::DoesNotStart))))
}

/// Makes one program of these copies.
pub fn compile(folder: &Folder, copies: &[usize]) -> Result<Option<Rejection>, Error> {
    folder.write_driver(copies)?;
    let toolchain = folder.toolchain();
    let Some(compiler) = &toolchain.compiler else { return Ok(None) };
    let files: Vec<_> = copies.iter().map(|&copy| folder.file_of(copy)).collect();
    let flags = folder.recipe.flags.iter().flat_map(|flags| flags.split_whitespace());
    let for_batch = if folder.is_batch { compiler.for_batch } else { &[] };
    let linked = folder.recipe.linked();
    let arguments = compiler.command.arguments.split_whitespace().flat_map(|word| match word {
        "FLAGS" => flags.clone().chain(for_batch.iter().copied()).collect(),
        "SOLUTIONS" => files.iter().map(String::as_str).collect(),
        "LINKED" => linked.iter().map(String::as_str).collect(),
        word => vec![word],
    });
    match folder.run(&compiler.command, &Vec::from_iter(arguments), COMPILE_LIMIT)? {
        (Some(Stop::Exited(status)), _) if status.success() => {}
        (Some(Stop::Exited(_)), output) => {
            fault::require_room(&output)?;
            return Ok(Some(Rejection::Errors(output)));
        }
        _ => return Ok(Some(Rejection::TooMuch)),
    }
    if !toolchain.run.programs[0].starts_with("./") {
        return Ok(None);
    }
    // Without arguments, a compiled driver only starts and ends.
    Ok(match folder.run(&toolchain.run, &[], START_LIMIT)? {
        (Some(Stop::Exited(status)), _) if status.success() => None,
        _ => Some(Rejection::DoesNotStart),
    })
}
