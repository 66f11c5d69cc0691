//! NumPy's `.npy` files, versions 1.0 to 3.0.

mod dtype;
#[cfg(test)]
mod tests;
mod vectors;

use dungeon::{Grid, GridView, Pos};
use fearless_simd::dispatch;

use self::dtype::{Dtype, WallItems};
use crate::builder::Builder;
use crate::context::{Context, ReadMode};
use crate::error::{Fault, quoted};
use crate::notation::Notation;
use crate::shape::Shape;
use crate::vocabulary::{Vocabulary, not_a_room};
use crate::walls::WallBits;
use crate::words::counted;
use crate::{Input, Level, Note, Options, Place, ReadError, literal, number};

const MAGIC: &[u8] = b"\x93NUMPY";

pub(crate) fn is_array(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub(crate) fn read<'a>(bytes: &'a [u8], options: &Options) -> Result<Input<'a>, ReadError> {
    let array = Array::parse(bytes, options)?;
    let level = match options.legend {
        Some(_) => array.read_tiles(options)?,
        None => array.read_rooms(options)?,
    };
    Ok(Input { items: vec![level], notes: array.notes })
}

/// A `.npy` array whose items have not been converted, nor checked.
pub struct Array<'a> {
    /// Its rooms and walls.
    pub view: GridView<'a>,
    /// What the user should hear of.
    pub notes: Vec<Note>,
    /// The rooms, if the file holds them just as they lie in memory.
    pub(crate) rooms_in_place: Option<&'a [i32]>,
    dtype: Dtype,
    column_major: bool,
    data: &'a [u8],
}

impl<'a> Array<'a> {
    /// Reads the header.
    pub(crate) fn parse(bytes: &'a [u8], options: &Options) -> Result<Self, ReadError> {
        const AGAIN: &str = "save it again with numpy.save";
        let damaged = || ReadError::new("the .npy header is damaged or cut short").help(AGAIN);
        let (len, rest) = match bytes[MAGIC.len()..] {
            [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
            [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
            [version @ 4..=u8::MAX, ..] => {
                let message = format!("the .npy file is of version {version}; 1 to 3 can be read");
                return Err(ReadError::new(message).help(AGAIN));
            }
            _ => return Err(damaged()),
        };
        let (header, data) = rest.split_at_checked(len as usize).ok_or_else(damaged)?;
        let header = literal::read_value(header).map_err(|_| damaged())?;
        let column_major = header["fortran_order"].as_bool().ok_or_else(damaged)?;
        let shape = header["shape"].as_array().ok_or_else(damaged)?;
        let shape: Option<Vec<usize>> =
            shape.iter().map(|side| side.as_u64()?.try_into().ok()).collect();

        let name = header["descr"].as_str();
        let dtype = name.and_then(Dtype::parse).ok_or_else(|| {
            let what = name.map_or("records".into(), |name| {
                format!("items of type {}", quoted(name.as_bytes()))
            });
            ReadError::new(format!(
                "the array holds {what}, not integers or floats of up to 64 bits"
            ))
            .help("save array.astype('int32')")
        })?;
        let (rows, cols) = match shape.ok_or_else(damaged)?[..] {
            [0, _] | [_, 0] => return Err(dungeon::Error::Empty.into()),
            [rows, cols] if rows.max(cols) > Grid::MAX_SIDE => {
                let message = format!(
                    "a {rows} x {cols} array is too large; a side may be {} rooms long",
                    Grid::MAX_SIDE
                );
                return Err(ReadError::new(message).help("save a part of it"));
            }
            [rows, cols] => (rows, cols),
            ref shape => {
                let message = format!(
                    "the array has {}, and a grid has 2",
                    counted(shape.len(), "dimension")
                );
                return Err(ReadError::new(message).help("save array.reshape(rows, cols)"));
            }
        };
        let len = rows.checked_mul(cols).and_then(|rooms| rooms.checked_mul(dtype.size));
        let (data, unread) = len.and_then(|len| data.split_at_checked(len)).ok_or_else(|| {
            let held = data.len() / dtype.size;
            ReadError::new(format!(
                "the header claims {rows} x {cols} rooms, but the file holds {held}"
            ))
            .help("the file is cut short; save or copy it again")
        })?;
        let view_of = match dtype.size {
            1 => view::<1>,
            2 => view::<2>,
            4 => view::<4>,
            _ => view::<8>,
        };
        let walls = dtype.walls(&Vocabulary::new(options));
        let column_major = column_major && rows.min(cols) > 1;
        let stride = if column_major { rows } else { cols };
        let native = bytemuck::try_cast_slice(data).ok().filter(|_| dtype == Dtype::ROOM);
        let view = match native {
            Some(rooms) if walls.bits.is_empty() => GridView::from_slice(rows, cols, rooms)?,
            _ => view_of((rows, cols), stride, data, dtype, walls)?,
        };
        let view = if column_major { view.column_major() } else { view };
        let unread = Some(unread.len()).filter(|&bytes| bytes > 0).map(|it| counted(it, "byte"));
        let note = unread.map(|bytes| Note::new("{} after the array went unread", &[&bytes]));
        let rooms_in_place = native.filter(|_| !column_major);
        Ok(Self { view, notes: Vec::from_iter(note), rooms_in_place, dtype, column_major, data })
    }

    /// Why the item at `pos` is no room.
    pub fn refusal(&self, pos: Pos, options: &Options) -> ReadError {
        let (text, room) = (self.spell(pos), pos.row * self.view.cols() + pos.col);
        self.locate(not_a_room(text.as_bytes(), room..room, number::any(text.as_bytes())), options)
    }

    fn read_rooms(&self, options: &Options) -> Result<Level<'a>, ReadError> {
        if let Some(rooms) = self.rooms_in_place {
            let mut level =
                Level::plain(Grid::from_slice(self.view.rows(), self.view.cols(), rooms)?);
            let (mut walls, values) = (WallBits::default(), Vocabulary::new(options).wall_rooms);
            dispatch!(fearless_simd::Level::new(), simd => walls.insert_equal(simd, rooms, &values))?;
            level.walls = walls.into_walls(self.view.rows(), self.view.cols())?;
            return Ok(level);
        }
        match self.view.to_grid(options.threads) {
            Ok((grid, walls)) => Ok(Level { walls, ..Level::plain(grid) }),
            Err(dungeon::Error::InvalidItem { pos, .. }) => Err(self.refusal(pos, options)),
            Err(error) => Err(error.into()),
        }
    }

    /// Reads the items as tile numbers. A room's index stands in for its place in a text.
    fn read_tiles(&self, options: &Options) -> Result<Level<'a>, ReadError> {
        let options = Options { progress: None, ..options.clone() };
        let context = Context::new(&[], &options, ReadMode::Careful);
        let read = || {
            let mut builder = Builder::new(&context, Shape::rectangle(), Notation::POINT);
            for row in 0..self.view.rows() {
                for col in 0..self.view.cols() {
                    let room = row * self.view.cols() + col;
                    builder.push(self.spell(Pos::new(row, col)).as_bytes(), room..room)?;
                }
                builder.shape.end_row(0)?;
            }
            builder.into_level()
        };
        read().map_err(|fault| self.locate(fault, &options))
    }

    fn spell(&self, Pos { row, col }: Pos) -> String {
        let (rows, cols) = (self.view.rows(), self.view.cols());
        let index = if self.column_major { col * rows + row } else { row * cols + col };
        self.dtype.spell(self.dtype.bits(&self.data[index * self.dtype.size..]))
    }

    fn locate(&self, fault: Fault, options: &Options) -> ReadError {
        let cols = self.view.cols();
        fault.locate(options.no_walls, |room| {
            Place::Cell(format!("room {}", Pos::new(room.start / cols, room.start % cols)).into())
        })
    }
}

fn view<const SIZE: usize>(
    (rows, cols): (usize, usize),
    stride: usize,
    data: &[u8],
    dtype: Dtype,
    walls: WallItems,
) -> Result<GridView<'_>, dungeon::Error> {
    let (level, same_walls) = (fearless_simd::Level::new(), walls.clone());
    let read = move |item: [u8; SIZE]| {
        let dtype = Dtype { size: SIZE, ..dtype };
        dtype.item(dtype.bits(&item), &same_walls)
    };
    GridView::with_batches(rows, cols, data.as_chunks().0, read, move |items, rooms| {
        vectors::convert(level, dtype, &walls, items, stride, rooms)
    })
}
