//! Refuses what a declaration can say but the rest of the program could not use safely: text that
//! commands a terminal, and names that some language would not compile.

use dungeon_read::words::printable_lines;
use dungeon_rule::Result;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::format::File;
use super::{Loader, fault, in_toml, names};

const LARGEST_SHEET: usize = 60;
const MOST_DRAWS: usize = 100_000;

pub fn declaration(loader: Loader) -> Result<()> {
    let (document, errors) = DeTable::parse_recoverable(loader.text);
    // A quote that is left open makes errors of the lines after it too.
    if let Some(first) = errors.into_iter().map(in_toml).min_by_key(|error| error.span.start) {
        let is_pasted = |rest: &str| rest.starts_with(['\u{a0}', '“', '”', '‘', '’']);
        let pasted = "this is a no-break space or a curly quote; type a plain one in its place";
        return match loader.text.get(first.span.start..).is_some_and(is_pasted) {
            true => fault(first.span, pasted),
            false => Err(first),
        };
    }
    document.as_ref().values().try_for_each(strings)?;
    let file = loader.file()?;
    if file.title.as_ref().trim().is_empty() || file.title.as_ref().contains('\n') {
        return fault(file.title.span(), "give the problem a title of one line");
    }
    if let Some(draws) = file.cases.draws.as_ref().filter(|it| *it.as_ref() > MOST_DRAWS) {
        return fault(draws.span(), "up to 100,000 cases can be drawn");
    }
    identifiers(&file)?;
    letters(&file)?;
    mistakes(&file, loader.folder.path.is_none())?;
    worksheet(&file)
}

/// Looks at every string within a value, with its escapes undone.
fn strings(value: &Spanned<DeValue>) -> Result<()> {
    let cause = match value.as_ref() {
        DeValue::Array(items) => return items.iter().try_for_each(strings),
        DeValue::Table(table) => return table.values().try_for_each(strings),
        DeValue::String(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
            "this holds a character that is not UTF-8; save the file as UTF-8"
        }
        DeValue::String(text) if printable_lines(text) != *text => {
            "this holds a control character; remove it, or write a backslash as two"
        }
        _ => return Ok(()),
    };
    fault(value.span(), cause)
}

fn identifiers(file: &File) -> Result<()> {
    let params = file.param.iter().map(|param| &param.as_ref().name);
    let all = Vec::from_iter([&file.function].into_iter().chain(params));
    for (at, written) in all.iter().enumerate() {
        let name = written.as_ref();
        let suits = if at == 0 { names::suits_a_function } else { names::suits_a_parameter };
        if !suits(name) {
            let way_out = "choose a name of letters, digits and `_` that none has a use for";
            return fault(written.span(), format!("not every language allows `{name}`; {way_out}"));
        }
        if let Some(other) = all[..at].iter().find(|other| names::clash(name, other.as_ref())) {
            let cause =
                format!("`{name}` would clash with `{other}` in a starter; choose another name");
            return fault(written.span(), cause);
        }
    }
    Ok(())
}

/// The drivers pass a string byte by byte, and undo no escapes.
fn letters(file: &File) -> Result<()> {
    let is_plain = |letter: char| matches!(letter, ' '..='~') && !"\"\\".contains(letter);
    let mut all = file.param.iter().filter_map(|param| param.as_ref().letters.as_ref());
    match all.find(|letters| !letters.as_ref().chars().all(is_plain)) {
        Some(letters) => fault(letters.span(), "choose letters of ASCII, other than `\"` and `\\`"),
        None => Ok(()),
    }
}

fn mistakes(file: &File, is_built_in: bool) -> Result<()> {
    for (at, mistake) in file.mistake.iter().enumerate() {
        let name = &mistake.name;
        let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphanumeric);
        if !name.as_ref().split(['-', '_']).all(is_word) {
            return fault(name.span(), "name a mistake with words and hyphens, such as `one-cut`");
        } else if file.mistake[..at].iter().any(|earlier| earlier.name == *name) {
            return fault(name.span(), "an earlier mistake has this name; choose another");
        } else if mistake.walkthrough.is_some() && !is_built_in {
            return fault(
                name.span(),
                "only the Dungeon Game has a `walkthrough`; remove this one's",
            );
        }
    }
    Ok(())
}

fn worksheet(file: &File) -> Result<()> {
    let Some(written) = &file.worksheet else { return Ok(()) };
    let sheet = written.as_ref();
    let is_known = |name: &&String| file.mistake.iter().any(|it| it.name.as_ref() == *name);
    if let Some(name) = sheet.defeats.iter().find(|name| !is_known(name)) {
        return fault(
            written.span(),
            format!("`defeats` has `{name}`, which names no [[mistake]]"),
        );
    } else if sheet.usual.iter().flatten().flatten().any(|&size| size > LARGEST_SHEET) {
        return fault(written.span(), "no page has room for a `usual` size above 60");
    } else if sheet.table >= file.table.len().max(1) {
        return fault(written.span(), "`table` is past the last [[table]]; they count from 0");
    }
    Ok(())
}
