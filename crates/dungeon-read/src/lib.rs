//! Turns the bytes that people have into grids, telling the form from the content.
//!
//! Part of the `dungeon` command; this interface is internal and may change in any release.
//!
//! ```
//! use dungeon_read::{Options, read};
//!
//! let input = read(b"[[-2,-3,3],[-5,-10,1],[10,30,-5]]", &Options::default())?;
//! assert_eq!(dungeon::min_health(&input.items[0].grid), 7);
//! # Ok::<(), dungeon_read::ReadError>(())
//! ```
//!
//! Text is a `literal` in brackets, a `table` of lines, or a `map` of characters, and a
//! `workbook` is turned into a table. Each reader finds cells and hands them to one `builder`,
//! so a room means the same in every form. After the first row of a literal or a table,
//! `simd_rows` reads ahead with vectors and threads. It decides nothing and reports no errors.

mod advice;
mod builder;
mod context;
mod error;
mod foreign;
mod legend;
mod level;
mod literal;
mod map;
mod memory;
mod notation;
mod note;
mod npy;
mod number;
mod options;
mod shape;
mod simd_rows;
mod table;
mod text;
mod tiles;
mod vocabulary;
mod walls;
pub mod words;
mod workbook;

pub use advice::{Advice, Phrase, Setting};
pub use error::{Excerpt, Place, ReadError};
pub use legend::Legend;
pub use level::{Contents, Input, Level, Symbols};
pub use literal::Argument;
pub use note::Note;
pub use npy::Array;
pub use options::Options;
pub use text::decode;

use context::{Context, ReadMode};
use error::Fault;
use shape::Shape;

/// Reads one grid, or the several of a contest file.
///
/// # Errors
/// Whatever is not a grid, or could be read as two different ones.
pub fn read<'a>(bytes: &'a [u8], options: &Options) -> Result<Input<'a>, ReadError> {
    read_in(ReadMode::Vector, bytes, options)
}

/// [`read`] without the vector reader: what tests and benchmarks hold it against.
///
/// # Errors
/// The same as [`read`].
pub fn read_carefully<'a>(bytes: &'a [u8], options: &Options) -> Result<Input<'a>, ReadError> {
    read_in(ReadMode::Careful, bytes, options)
}

/// The array in `bytes`, if [`read`] would have to copy it or to search it for walls.
/// Moving right and down, its view can be solved without either.
///
/// # Errors
/// Those of [`read`] that the array's header shows.
pub fn open_array<'a>(bytes: &'a [u8], options: &Options) -> Result<Option<Array<'a>>, ReadError> {
    if !npy::is_array(bytes) || options.legend.is_some() {
        return Ok(None);
    }
    refuse_sheet(options)?;
    refuse_index(options)?;
    let array = Array::parse(bytes, options)?;
    Ok((array.rooms_in_place.is_none() || !options.walls.is_empty()).then_some(array))
}

/// Reads rows of 1, 2, 3 and so on numbers, in brackets, as lines or from a workbook,
/// and gives them with the notes.
///
/// # Errors
/// Whatever is not a triangle of whole numbers.
pub fn read_triangle(
    bytes: &[u8],
    options: &Options,
) -> Result<(Vec<Vec<i32>>, Vec<Note>), ReadError> {
    if npy::is_array(bytes) {
        return Err(ReadError::new("a .npy array is a rectangle, not a triangle")
            .help("write the triangle as text, a row a line"));
    }
    refuse_index(options)?;
    let options = Options { walls: Vec::new(), no_walls: true, ..options.clone() };
    with_text(ReadMode::Careful, bytes, &options, |context| {
        let builder = match literal::read(context, Shape::triangle())? {
            Some(builder) => builder,
            None => table::read_triangle(context)?,
        };
        builder.into_triangle()
    })
}

/// Reads `coins = [1,2,5], amount = 11`, or one value a line.
///
/// # Errors
/// Whatever is not a list of at least one value.
pub fn read_arguments(bytes: &[u8]) -> Result<Vec<Argument>, ReadError> {
    let decoded = decode(bytes);
    let text = decoded.as_bytes();
    foreign::refuse(bytes, text)?;
    literal::read_arguments(text)
        .map_err(|fault| fault.or_undecoded(text).locate(false, |span| Place::in_text(text, span)))
}

fn read_in<'a>(mode: ReadMode, bytes: &'a [u8], options: &Options) -> Result<Input<'a>, ReadError> {
    if npy::is_array(bytes) {
        refuse_sheet(options)?;
        refuse_index(options)?;
        return npy::read(bytes, options);
    }
    let (levels, notes) = with_text(mode, bytes, options, |context| {
        let level = if let Some(level) = table::esri::read(context)? {
            level
        } else if let Some(builder) = literal::read(context, Shape::rectangle())? {
            builder.into_level()?
        } else if map::is_characters(context) {
            map::read(context)?
        } else {
            return table::read(context);
        };
        refuse_index(options)?;
        Ok(vec![level])
    })?;
    Ok(Input { items: levels, notes })
}

/// Runs `read` on the text that `bytes` stand for, and gives its faults and notes their places.
fn with_text<T>(
    mode: ReadMode,
    bytes: &[u8],
    options: &Options,
    read: impl FnOnce(&Context) -> Result<T, Fault>,
) -> Result<(T, Vec<Note>), ReadError> {
    if workbook::is_archive(bytes) {
        let sheet = workbook::read_sheet(bytes, options)?;
        Context::for_sheet(&sheet, options, mode).run(read)
    } else {
        let decoded = decode(bytes);
        let text = decoded.as_bytes();
        foreign::refuse(bytes, text)?;
        refuse_sheet(options)?;
        Context::new(text, options, mode).run(read).map_err(|error| foreign::explain(error, text))
    }
}

/// Fails if row labels were promised in a form that has none.
fn refuse_index(options: &Options) -> Result<(), ReadError> {
    match options.index {
        Some(true) => Err(ReadError::new("only a rectangular table can have row labels")
            .help(Advice::new("{}", [Phrase::SetIndex(false)]))),
        _ => Ok(()),
    }
}

/// Fails if a sheet was asked of an input that has none.
fn refuse_sheet(options: &Options) -> Result<(), ReadError> {
    match options.sheet {
        Some(_) => Err(ReadError::new("this input is not a workbook, so it has no sheets")
            .help(Advice::new("{}, or give the .xlsx file", [Phrase::Unset(Setting::Sheet)]))),
        None => Ok(()),
    }
}

/// Every set of vector instructions that this machine has.
#[cfg(test)]
fn back_ends() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;

    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}
