//! `.xlsx` workbooks. A sheet is written out with tabs, so that titles, labels and numbers kept
//! as text follow the same rules as in any table.

use std::fmt::Write as _;
use std::io::{Cursor, Read};
use std::ops::Range;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use crate::Phrase::Name;
use crate::error::quoted;
use crate::words::printable;
use crate::{Advice, Note, Options, Place, ReadError, Setting, memory, number, text};

/// The most cells in the rectangle from A1 to the last row and column in use.
const MAX_CELLS: u64 = 100_000_000;
/// The most of them that may be empty and have something to their right.
const MAX_GAPS: usize = 10_000_000;
/// How many times its size an archive may unpack to. Sheets of numbers reach about 15.
const MAX_EXPANSION: u64 = 100;
/// An archive that unpacks to no more than this is harmless whatever its size.
const SMALL_CONTENT: u64 = 8 << 20;
/// Characters kept of a cell's text. A shared string could otherwise be copied without end.
const MAX_TEXT: usize = 64;

const AS_CSV: &str = "save the sheet as CSV instead";
const CALCULATE: &str = "open the workbook in a spreadsheet program, recalculate, and save it";

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// A sheet as text: line `n` is row `n`, with a tab after each cell but the last.
pub(crate) struct Sheet {
    name: String,
    pub text: Vec<u8>,
    has_number: bool,
    pub notes: Vec<Note>,
}

impl Sheet {
    /// The cell where `span` starts. An empty span at the end of a cell means the next one.
    pub fn place(&self, span: Range<usize>) -> Place {
        let (line, start) = text::line_of(&self.text, span.start);
        let before = &self.text[start..span.start];
        let is_past_cell = span.is_empty() && before.last().is_some_and(|&byte| byte != b'\t');
        self.cell(line - 1, memchr::memchr_iter(b'\t', before).count() + usize::from(is_past_cell))
    }

    fn cell(&self, row: usize, col: usize) -> Place {
        let letters = std::iter::successors(Some(col), |col| (col / 26).checked_sub(1))
            .fold(String::new(), |rest, col| {
                format!("{}{rest}", char::from(b'A' + (col % 26) as u8))
            });
        Place::Cell(printable(&format!("{}!{letters}{}", self.name, row + 1)).into())
    }

    fn pad(&mut self, byte: u8, count: usize) -> Result<(), ReadError> {
        memory::reserve(&mut self.text, count)?;
        self.text.resize(self.text.len() + count, byte);
        Ok(())
    }
}

pub(crate) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The sheet that was asked for, or else the first visible one with a number in it.
pub(crate) fn read_sheet(bytes: &[u8], options: &Options) -> Result<Sheet, ReadError> {
    let is_uncalculated = check_archive(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();

    if let Some(wanted) = &options.sheet {
        let name = (names.iter().find(|&name| name == wanted))
            .or_else(|| names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase()))
            .or_else(|| names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?));
        let Some(name) = name else {
            let message = format!("the workbook has no sheet {}", quoted(wanted.as_bytes()));
            return Err(ReadError::new(message).help(format!("its sheets are {}", listed(&names))));
        };
        return write_out(&mut workbook, name, is_uncalculated, options);
    }
    for candidate in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
        let mut sheet = write_out(&mut workbook, &candidate.name, is_uncalculated, options)?;
        if sheet.has_number || (options.legend.is_some() && !sheet.text.is_empty()) {
            let name = quoted(sheet.name.as_bytes());
            if names.len() > 1 {
                let note = Note::new("read sheet {} of {}", &[&name, &listed(&names)]);
                sheet
                    .notes
                    .insert(0, note.help(Advice::new("{} picks another", [Name(Setting::Sheet)])));
            }
            return Ok(sheet);
        }
    }
    Err(ReadError::new("no visible sheet of the workbook holds a number")
        .help(Advice::new("pick one of {} with {}", [listed(&names).into(), Name(Setting::Sheet)])))
}

fn listed(names: &[&str]) -> String {
    const SHOWN: usize = 12;
    let shown: Vec<String> = names.iter().take(SHOWN).map(|name| quoted(name.as_bytes())).collect();
    shown.join(", ") + if names.len() > SHOWN { " and more" } else { "" }
}

fn unreadable(cause: impl std::fmt::Display) -> ReadError {
    let cause: String = cause.to_string().chars().take(200).collect();
    ReadError::new(format!("the workbook cannot be read as it is ({cause})"))
        .help("open it in a spreadsheet program, and save it again as .xlsx or as CSV")
}

/// Refuses other archives, and bombs. `zip` stops reading an entry at its declared size.
/// Says whether the program that wrote the workbook left its formulas for another to calculate.
fn check_archive(bytes: &[u8]) -> Result<bool, ReadError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| {
        ReadError::new("the workbook is cut short or damaged: its zip directory cannot be read")
            .help("copy or save it again")
    })?;
    let (mut unpacked, mut has_workbook, mut has_array) = (0_u64, false, false);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(unreadable)?;
        let name = entry.name_raw().to_ascii_lowercase();
        has_workbook |=
            name.ends_with(b".xml") && memchr::memmem::find(&name, b"workbook").is_some();
        has_array |= name.ends_with(b".npy");
        unpacked = unpacked.saturating_add(entry.size());
    }
    if !has_workbook {
        return Err(if has_array {
            ReadError::new("the input is a .npz archive of arrays")
                .help("save one array with numpy.save")
        } else {
            ReadError::new("the input is a zip archive, but not an .xlsx workbook")
                .help("unpack it, or save the sheet as .xlsx or CSV")
        });
    }
    if unpacked > SMALL_CONTENT.max(MAX_EXPANSION * bytes.len() as u64) {
        let message = format!(
            "the workbook would unpack to {unpacked} bytes; the limit is {MAX_EXPANSION} times its size"
        );
        return Err(ReadError::new(message).help(AS_CSV));
    }
    let mut settings = String::new();
    if let Ok(mut entry) = archive.by_name("xl/workbook.xml") {
        entry.read_to_string(&mut settings).map_err(unreadable)?;
    }
    Ok(settings.contains("fullCalcOnLoad=\"1\"") || settings.contains("fullCalcOnLoad=\"true\""))
}

fn write_out(
    workbook: &mut Workbook,
    name: &str,
    is_uncalculated: bool,
    options: &Options,
) -> Result<Sheet, ReadError> {
    let mut sheet =
        Sheet { name: name.into(), text: Vec::new(), has_number: false, notes: Vec::new() };
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let declared_rows = f64::from(cells.dimensions().end.0) + 1.0;
    let mut last: Option<(usize, usize)> = None;
    let (mut widest, mut gaps, mut written) = (0, 0, String::new());

    // Programs that cannot calculate a formula write 0 for its result.
    let (mut first_zero, mut has_results) = (None, false);

    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        let (row, col) = (cell.pos.0 as usize, cell.pos.1 as usize);
        if cell.value == DataRef::Empty && cell.formula.is_some() {
            let error = ReadError::new("this formula has never been calculated");
            return Err(error.at(sheet.cell(row, col)).help(CALCULATE));
        }
        if cell.formula.is_some() {
            match cell.value {
                DataRef::Float(0.0) | DataRef::Int(0) => _ = first_zero.get_or_insert((row, col)),
                _ => has_results = true,
            }
        }
        write_cell(&cell.value, &mut written);
        if written.is_empty() {
            continue;
        }
        if last >= Some((row, col)) {
            return Err(unreadable("its cells are out of order").at(sheet.cell(row, col)));
        }
        let (last_row, last_col) = last.replace((row, col)).unwrap_or_default();
        let tabs = if row == last_row { col - last_col } else { col };
        widest = widest.max(col);
        gaps += tabs.saturating_sub(1);
        if (row as u64 + 1).saturating_mul(widest as u64 + 1) > MAX_CELLS || gaps > MAX_GAPS {
            let message = format!(
                "with this cell the sheet passes the limit of {MAX_CELLS} cells from A1, or {MAX_GAPS} empty ones"
            );
            return Err(ReadError::new(message)
                .at(sheet.cell(row, col))
                .help(format!("delete the cell if it is a stray, or {AS_CSV}")));
        }
        if row > last_row {
            options.progress.inspect(|report| report((row as f64 / declared_rows).min(1.0)));
        }
        sheet.pad(b'\n', row - last_row)?;
        sheet.pad(b'\t', tabs)?;
        memory::reserve(&mut sheet.text, written.len())?;
        sheet.text.extend_from_slice(written.as_bytes());
        sheet.has_number = sheet.has_number || number::any(written.as_bytes()).is_some();
    }
    if let Some((row, col)) = first_zero.filter(|_| is_uncalculated || !has_results) {
        return Err(ReadError::new("this formula holds 0, and may never have been calculated")
            .at(sheet.cell(row, col))
            .help(format!("{CALCULATE}; if 0 is right, {AS_CSV}")));
    }
    if options.walls.iter().any(String::is_empty) {
        let note = "a sheet does not keep the empty rows and columns after its last value; \
                    if some are walls, write # in them";
        sheet.notes.push(Note::new(note, &[]));
    }
    Ok(sheet)
}

fn write_cell(value: &DataRef, out: &mut String) {
    out.clear();
    let mut write_text = |text: &str| {
        let mut characters =
            text.trim().chars().map(|c| if c.is_control() || c == '"' { ' ' } else { c });
        out.extend(characters.by_ref().take(MAX_TEXT));
        out.extend(characters.next().map(|_| '\u{2026}'));
    };
    match value {
        DataRef::Empty => {}
        DataRef::String(text) => write_text(text),
        DataRef::SharedString(text) => write_text(text),
        DataRef::Bool(value) => write_text(if *value { "TRUE" } else { "FALSE" }),
        DataRef::Error(error) => write_text(&error.to_string()),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            write_text("(a date)")
        }
        // Writing to a string cannot fail.
        DataRef::Int(value) => _ = write!(out, "{value}"),
        DataRef::Float(value) if value.abs() < 1e16 => _ = write!(out, "{value}"),
        DataRef::Float(value) => _ = write!(out, "{value:e}"),
    }
}
