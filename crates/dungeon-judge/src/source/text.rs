//! A solution's text, beside the same without its comments and strings.

use std::ops::Range;

use dungeon_learn::Language;
use regex_lite::Regex;

use super::{mask, outline};

/// The text of a solution.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) language: Language,
    pub(super) text: String,
    /// The text with its comments and strings turned to spaces.
    pub(super) code: String,
}

impl Source {
    /// The part of `text` that an editor's markers enclose, or all of it.
    pub fn new(text: &str, language: Language) -> Self {
        let start = regex!(r"@lc code=start.*|leetcode submit region begin.*").find(text);
        let start = start.map_or(0, |marker| marker.end());
        let end = regex!(r"(#|//)?[ \t]*(@lc code=end|leetcode submit region end)");
        let end = end.find_at(text, start).map_or(text.len(), |marker| marker.start());
        let text = mask::spaces(&text[..start]) + &text[start..end];
        Self { language, code: mask::code_of(&text, language), text }
    }

    /// Its language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The text, with its comments and strings.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text without its comments and strings.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The matches in its code that lie outside all braces.
    pub(super) fn at_top_level(&self, pattern: &Regex) -> Vec<Range<usize>> {
        let mut found = matches(&self.code, pattern);
        found.retain(|found| outline::depth(&self.code, found.start) == 0);
        found
    }

    /// Erases a header that ends in an opening brace, and its block.
    pub(super) fn erase_block(&mut self, header: Range<usize>) {
        if let Some(body) = outline::inside(&self.code, header.end - 1) {
            self.erase(header.start..body.end + 1);
        }
    }

    pub(super) fn erase(&mut self, range: Range<usize>) {
        self.replace(range.clone(), &mask::spaces(&self.text[range]));
    }

    pub(super) fn erase_all(&mut self, ranges: impl IntoIterator<Item = Range<usize>>) {
        ranges.into_iter().for_each(|range| self.erase(range));
    }

    pub(super) fn replace(&mut self, range: Range<usize>, code: &str) {
        self.text.replace_range(range.clone(), code);
        self.code.replace_range(range, code);
    }
}

pub fn matches(text: &str, pattern: &Regex) -> Vec<Range<usize>> {
    pattern.find_iter(text).map(|found| found.range()).collect()
}
