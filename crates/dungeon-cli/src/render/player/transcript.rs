//! A whole dry run as text, for a pipe.

use std::io::{self, Write};

use anstyle::Style;
use dungeon_learn::Language;
use dungeon_learn::frames::{self, DryRun, Listing};
use dungeon_learn::text::{ACCENT, Line, STRONG};

use super::code;
use super::layout::Scene;
use super::panels::Size;

/// A longer chapter has its panels drawn only at its end.
const MOST_PICTURES: usize = 60;

const PICTURE_HEIGHT: usize = 24;

/// Writes the listing with its notes, and then every step with its panels.
pub fn transcript(
    out: &mut dyn Write,
    run: &DryRun,
    language: Language,
    width: usize,
) -> io::Result<()> {
    let mut write = |lines: &[Line]| lines.iter().try_for_each(|line| writeln!(out, "{line}"));
    let blank = [Line::default()];
    write(&[Line::new(&run.title, ACCENT)])?;
    let listing = code::listing(run, language);
    if let Some(listing) = listing {
        write(
            &[&blank, &code::numbered(listing, "", false)[..], &blank, &notes(listing, width)]
                .concat(),
        )?;
    }

    let mut scene = Scene::new(run);
    for (index, chapter) in run.chapters.iter().enumerate() {
        let frames = run.frames_of(index);
        scene.playback.seek(frames.start);
        write(&[Line::default(), Line::new(format_args!("== {} ==", chapter.title), ACCENT)])?;
        write(&[&scene.key(width)[..], &blank].concat())?;
        for step in frames.clone() {
            scene.playback.seek(step);
            let (frame, last) = (scene.playback.frame(), step + 1 == frames.end);
            let acts = step == frames.start || !frame.changes.is_empty() || !frame.marks.is_empty();
            let short = frames.len() <= MOST_PICTURES;
            if (short && acts) || (!short && last) {
                let mut picture = scene.draw(Size { width, height: PICTURE_HEIGHT });
                picture.retain(|line| !line.to_string().is_empty());
                write(&[if short { &[][..] } else { &blank }, &picture].concat())?;
            }
            let line = listing.and_then(|it| it.lines[code::find(it, &frame.line)?].number);
            let line = line.map_or(String::new(), |line| format!(" (line {line})"));
            write(&[Line::new(format_args!("Step {}{line}. ", step + 1), STRONG)
                .with(&frame.caption, Style::new())])?;
            if short && !last {
                write(&blank)?;
            }
        }
    }
    Ok(())
}

/// Each note once, under the number of the first line that it is for.
fn notes(listing: &Listing, width: usize) -> Vec<Line> {
    let first_of_key = |(at, line): &(usize, &frames::Line)| {
        line.key.as_ref().is_some_and(|key| code::find(listing, key) == Some(*at))
    };
    let noted = listing.lines.iter().enumerate().filter(first_of_key);
    let notes =
        noted.filter_map(|(at, line)| Some(format!("Line {}: {}", at + 1, line.note.as_ref()?)));
    notes.flat_map(|note| Line::wrapped(&note, Style::new(), width)).collect()
}
