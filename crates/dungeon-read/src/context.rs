//! What every reader of one text shares.

use std::cell::RefCell;
use std::ops::Range;

use crate::error::Fault;
use crate::vocabulary::Vocabulary;
use crate::workbook::Sheet;
use crate::{Note, Options, Place, ReadError, text};

/// Whether the vector reader may help the careful one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReadMode {
    Vector,
    Careful,
}

pub(crate) struct Context<'a> {
    /// UTF-8, as bytes: cells are cut at ASCII marks, and samples anywhere.
    pub text: &'a [u8],
    pub options: &'a Options<'a>,
    pub vocabulary: Vocabulary<'a>,
    pub mode: ReadMode,
    /// The sheet that `text` stands for, if it does.
    pub sheet: Option<&'a Sheet>,
    notes: RefCell<Vec<(usize, Note)>>,
}

impl<'a> Context<'a> {
    pub fn new(text: &'a [u8], options: &'a Options<'a>, mode: ReadMode) -> Self {
        let vocabulary = Vocabulary::new(options);
        Self { text, options, vocabulary, mode, sheet: None, notes: RefCell::default() }
    }

    pub fn for_sheet(sheet: &'a Sheet, options: &'a Options<'a>, mode: ReadMode) -> Self {
        Self { sheet: Some(sheet), ..Self::new(&sheet.text, options, mode) }
    }

    /// What `read` makes of the text, and the notes that it left.
    pub fn run<T>(
        self,
        read: impl FnOnce(&Self) -> Result<T, Fault>,
    ) -> Result<(T, Vec<Note>), ReadError> {
        let result = read(&self).map_err(|fault| {
            fault.or_undecoded(self.text).locate(self.options.no_walls, |span| self.place(span))
        })?;
        let in_sheet = self.sheet.is_some();
        let placed = self.notes.take().into_iter().map(|(at, note)| Note {
            line: Some(text::line_of(self.text, at).0),
            in_sheet,
            ..note
        });
        let about_sheet = self.sheet.into_iter().flat_map(|sheet| sheet.notes.clone());
        Ok((result, about_sheet.chain(placed).collect()))
    }

    /// Takes over the notes of another reading of the same text.
    pub fn take_notes(&self, other: &Context) {
        self.notes.borrow_mut().extend(other.notes.take());
    }

    fn place(&self, span: Range<usize>) -> Place {
        match self.sheet {
            Some(sheet) => sheet.place(span),
            None => Place::in_text(self.text, span),
        }
    }

    /// Tells the user of a choice made at byte `at`, once for each wording.
    pub fn note(&self, at: usize, wording: &'static str) {
        self.add_note(at, Note::new(wording, &[]));
    }

    /// Like [`note`](Self::note), for one with details or advice.
    pub fn add_note(&self, at: usize, note: Note) {
        let mut notes = self.notes.borrow_mut();
        if notes.iter().all(|(_, known)| known.kind != note.kind) {
            notes.push((at, note));
        }
    }
}
