//! `dungeon check --watch`: checks on every save, and tells more on every Enter.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};
use dungeon_app::verdict::{Checked, Reveal};
use dungeon_app::{Error, Result};

use super::checker::Checker;
use crate::status::Status;
use crate::{interrupt, output, solutions};

const LOOK_EVERY: Duration = Duration::from_millis(100);

pub fn watch(checker: &Checker, file: &Path) -> Result<Status> {
    // A file that cannot be checked at all is an error now; later it may be mid-save.
    solutions::read(file)?;
    let is_screen = io::stdout().is_terminal() && !checker.args.json;
    let enters = (checker.args.hint && io::stdin().is_terminal()).then(enters);
    let look =
        || Some((fs::metadata(file).ok()?.modified().ok(), solutions::read(file).ok()?.text));
    let (mut judged, mut seen) = (None, look());
    let (mut shown, mut last_failure) = (None::<Checked>, None);
    while !interrupt::is_caught() && !output::is_closed() {
        let now = look();
        let is_asked = enters.as_ref().is_some_and(|enters| enters.try_recv().is_ok());
        let next_step = shown.as_ref().and_then(Checked::next_step).filter(|_| is_asked);
        // Only a file that has stood still for a moment is saved in full.
        let is_saved = now.is_some() && now == seen && now != judged;
        if is_saved || next_step.is_some() {
            if is_screen {
                crossterm::execute!(io::stdout(), Clear(ClearType::All), MoveTo(0, 0))
                    .map_err(Error::output)?;
            }
            let result = match (shown.take(), next_step) {
                (Some(mut checked), Some(reveal)) if !is_saved => {
                    checked.reveal = reveal;
                    show(checker, checked)
                }
                _ => {
                    judged.clone_from(&now);
                    checker.once(file, last_failure.as_ref(), &|| look() == now)
                }
            };
            match result {
                Ok(checked) => shown = Some(checked),
                Err(error) if error.is_output_failure() || interrupt::is_caught() => {
                    return Err(error);
                }
                Err(error) => output::error(&error),
            }
            // An Enter that was pressed while waiting asks for nothing that has been offered.
            enters.iter().flat_map(Receiver::try_iter).for_each(drop);
            let report = shown.as_ref().map(|checked| &checked.report);
            last_failure = report.filter(|it| it.failure().is_some()).cloned().or(last_failure);
            let offer =
                match shown.as_ref().and_then(Checked::next_step).filter(|_| enters.is_some()) {
                    Some(Reveal::All) => "Enter shows everything, ",
                    Some(_) => "Enter shows where on the line, ",
                    None => "",
                };
            output::note(format_args!("watching {}; {offer}Ctrl-C stops", file.display()));
        }
        seen = now;
        thread::sleep(LOOK_EVERY);
    }
    Ok(Status::Success)
}

fn show(checker: &Checker, checked: Checked) -> Result<Checked> {
    checker.show_verdict(&checked)?;
    checker.show_rest(&checked)?;
    Ok(checked)
}

/// A message for each line typed. The terminal stays as it is, so Ctrl-C works as ever.
fn enters() -> Receiver<()> {
    let (sender, receiver) = mpsc::channel();
    let forward = move || io::stdin().lines().try_for_each(|_| sender.send(()));
    // Without the thread, the hints only stay hints.
    let _ = thread::Builder::new().spawn(forward);
    receiver
}
