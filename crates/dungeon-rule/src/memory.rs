//! Where lists and strings lie.

use std::ops::Range;

/// The items of all lists and the letters of all strings, in one array.
///
/// A list or a string is then one `i64`, like a number: where it starts, and its length. So a slice
/// copies nothing. An empty one is always 0, which makes it false as it is in Python.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub(crate) items: Vec<i64>,
}

impl Memory {
    /// Stores a list of values.
    pub fn list(&mut self, items: impl IntoIterator<Item = i64>) -> i64 {
        let start = self.items.len();
        self.items.extend(items);
        Self::stretch(start..self.items.len())
    }

    /// Stores a string.
    pub fn text(&mut self, text: &str) -> i64 {
        self.list(text.chars().map(|letter| letter as i64))
    }

    /// The items of a list, or the code points of a string.
    pub fn items(&self, list: i64) -> &[i64] {
        &self.items[Self::places(list)]
    }

    /// A string that is stored here.
    pub fn string(&self, text: i64) -> String {
        self.items(text).iter().filter_map(|&letter| char::from_u32(letter as u32)).collect()
    }

    /// Where in the array the items of a list or a string are.
    pub fn places(list: i64) -> Range<usize> {
        let (start, length) = ((list >> 32) as usize, list as u32 as usize);
        start..start + length
    }

    /// The list or the string whose items are in these places.
    pub(crate) fn stretch(places: Range<usize>) -> i64 {
        if places.is_empty() { 0 } else { (places.start as i64) << 32 | places.len() as i64 }
    }
}
