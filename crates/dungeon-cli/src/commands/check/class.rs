//! Many solutions at once, a line each.

use std::path::PathBuf;

use dungeon_app::Result;
use dungeon_read::words::printable;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::checker::Checker;
use crate::render::verdict;
use crate::status::Status;
use crate::{interrupt, output, solutions};

/// Judges the files side by side, and prints their lines in order.
pub fn check_all(checker: &Checker, files: &[PathBuf]) -> Result<Status> {
    let as_json = checker.args.json;
    let judge = |file: &PathBuf| checker.judge(file, None).map(|judged| judged.checked);
    let widths = files.iter().map(|file| printable(&file.to_string_lossy()).width());
    let name_width = widths.max().unwrap_or(0);
    let statuses = solutions::in_parallel(files, judge, |file, result| {
        let Some(result) = result else { return Ok(Status::Error) };
        let name = &*file.to_string_lossy();
        match (result.as_ref().map_err(ToString::to_string), as_json) {
            (Ok(checked), true) => output::json_line(Some(name), checked.json()),
            (Err(error), true) => output::json_line(Some(name), json!({ "error": error })),
            (result, false) => output::print(verdict::line(name, name_width, result)),
        }?;
        result.iter().for_each(|checked| checker.print_notes(file, checked));
        Ok(result.as_ref().map_or(Status::Error, Status::from))
    })?;
    if !as_json && !interrupt::is_caught() {
        let accepted = statuses.iter().filter(|&&status| status == Status::Success).count();
        output::note(format_args!("{accepted} of {} accepted", files.len()));
    }
    Ok(statuses.into_iter().max().unwrap_or_default())
}
