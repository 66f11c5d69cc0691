//! The readers speak of a dungeon's rooms. Any other problem's matrix has cells.

use dungeon_read::{Advice, Note, Phrase, Place, ReadError};

/// An error that speaks of cells.
pub fn in_error(mut error: ReadError) -> ReadError {
    error.message = reworded(&error.message);
    error.help.iter_mut().for_each(in_advice);
    match &mut error.place {
        Some(Place::Text(excerpt)) => excerpt.label = reworded(&excerpt.label),
        // What stands before `!` is the name of a sheet.
        Some(Place::Cell(cell)) if !cell.contains('!') => *cell = reworded(cell).into(),
        _ => {}
    }
    error
}

/// A note that speaks of cells.
pub fn in_note(mut note: Note) -> Note {
    note.advice.iter_mut().for_each(in_advice);
    Note { text: reworded(&note.text), ..note }
}

fn in_advice(Advice(phrases): &mut Advice) {
    for phrase in phrases {
        if let Phrase::Words(words) = phrase {
            *words = reworded(words);
        }
    }
}

/// What stands between backticks is quoted from the input, and stays as it is.
fn reworded(text: &str) -> String {
    let mut is_quoted = false;
    let words = text.split_inclusive(|letter: char| !letter.is_alphabetic()).map(|word| {
        let bare = word.trim_end_matches(|letter: char| !letter.is_alphabetic());
        let is_room = !is_quoted && matches!(bare, "room" | "rooms");
        is_quoted ^= word.ends_with('`');
        if is_room { word.replace("room", "cell") } else { word.to_owned() }
    });
    words.collect()
}
