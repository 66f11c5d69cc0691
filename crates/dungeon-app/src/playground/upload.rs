//! Bytes from the page: a dropped file, pasted text, or the grid in a link; and how to read them.

use base64::prelude::{BASE64_STANDARD, Engine};
use dungeon_read::Options;
use serde::Deserialize;

use crate::error::{Error, Result};

/// The largest file that the page sends.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// The longest question, which has room for the largest file in base 64.
pub const MAX_QUESTION_BYTES: usize = MAX_FILE_BYTES / 2 * 3;

/// The name is for messages alone, and is never opened.
#[derive(Deserialize)]
pub struct Upload {
    name: String,
    base64: String,
}

impl Upload {
    /// Gives the bytes to `reader`, and this name to its error.
    pub fn read<T>(&self, reader: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        let bytes = BASE64_STANDARD.decode(&self.base64).map_err(Error::new)?;
        reader(&bytes).map_err(|error| error.within(&self.name))
    }
}

/// The twin of `Reading` in `web/playground/options.js`. Each field is one of the [`Options`].
#[derive(Default, Deserialize)]
pub struct Reading {
    header: Option<bool>,
    index: Option<bool>,
    sheet: Option<String>,
    wall: Option<String>,
    legend: Option<String>,
}

impl Reading {
    pub fn options(self) -> Result<Options<'static>> {
        let Self { header, index, sheet, wall, legend } = self;
        let legend = legend.map(|legend| legend.parse()).transpose()?;
        Ok(Options {
            header,
            index,
            sheet,
            walls: Vec::from_iter(wall),
            legend,
            ..Options::default()
        })
    }
}
