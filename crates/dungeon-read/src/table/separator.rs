//! Tells what separates the cells.

use std::ops::Range;

use super::cells::{Cells, Separator};
use super::titles::MAX_TITLES;
use crate::context::Context;
use crate::error::{Fault, quoted};
use crate::notation::Notation;
use crate::text;
use crate::vocabulary::CellKind;

/// How much of the text is sampled: this many lines, and this many cells and bytes of each.
const SAMPLE_LINES: usize = 40;
const SAMPLE_CELLS: usize = 16;
const SAMPLE_BYTES: usize = 1 << 12;

impl Separator {
    /// In the order that settles a tie: a cell may hold a later one, as in `1,0;2,0`.
    const ALL: [Self; 5] = [Self::Bar, Self::Semicolon, Self::Tab, Self::Comma, Self::Space];

    pub fn notation(self) -> Notation {
        match self {
            Self::Comma | Self::Space => Notation::POINT,
            Self::Tab | Self::Bar => Notation::LIKELY_POINT,
            Self::Semicolon => Notation::LIKELY_COMMA,
        }
    }

    /// The separator, and where the table starts: after Excel's `sep=;` line, if there is one.
    pub fn find(context: &Context) -> Result<(Self, usize), Fault> {
        if context.sheet.is_some() {
            return Ok((Self::Tab, 0));
        }
        let Some([b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', named, ..]) =
            Some(context.text.strip_prefix(b"\"").unwrap_or(context.text))
        else {
            return Ok((Self::by_vote(context), 0));
        };
        let line = text::records(context.text, 0).next().unwrap_or_default();
        match Self::ALL.into_iter().find(|&separator| separator as u8 == *named) {
            Some(separator) => Ok((separator, text::after_line(context.text, line.end))),
            None => Err(Fault::new(line, format!("{} cannot separate cells", quoted(&[*named])))
                .help("use commas, semicolons, tabs, bars or spaces")),
        }
    }

    /// Each line votes for the separator that finds the most rooms in it.
    fn by_vote(context: &Context) -> Self {
        let mut votes = Self::ALL.map(|separator| (separator, 0));
        let mut present = None;
        let lines = text::records(context.text, 0)
            .filter(|line| !context.text[line.clone()].trim_ascii().is_empty());
        let (mut voters, mut others) = (0, 0);
        for line in lines {
            let line = line.start..line.end.min(line.start + SAMPLE_BYTES);
            let is_comment = context.text[line.clone()].trim_ascii_start().starts_with(b"#");
            let (winner, score) =
                best(Self::ALL.map(|separator| (separator, separator.score(context, &line))));
            if score > 0 && !(is_comment && winner == Self::Space) {
                votes.iter_mut().filter(|vote| vote.0 == winner).for_each(|vote| vote.1 += score);
            } else if !is_comment
                && context.vocabulary.kind(&context.text[line.clone()]) != CellKind::Word
            {
                // A row with a typo in it may be all there is.
                present = present.or(Self::ALL
                    .into_iter()
                    .find(|it| Cells::new(context.text, &line, *it).nth(1).is_some()));
            }
            if !is_comment {
                *(if score > 0 { &mut voters } else { &mut others }) += 1;
            }
            if voters == SAMPLE_LINES || others > MAX_TITLES {
                break;
            }
        }
        match best(votes) {
            (winner, 1..) => winner,
            _ => present.unwrap_or(Self::Space),
        }
    }

    fn score(self, context: &Context, line: &Range<usize>) -> i32 {
        let cells = Cells::new(context.text, line, self).take(SAMPLE_CELLS);
        if cells.clone().nth(1).is_none() {
            return 0;
        }
        let score = |cell: &[u8]| match context.vocabulary.kind(cell) {
            CellKind::Room if self != Self::Semicolon && cell.contains(&b' ') => -3,
            // `1,` is a number only to those who end one with a decimal comma.
            CellKind::Room if cell.ends_with(b",") || cell.starts_with(b",") => -3,
            CellKind::Room => 1,
            // Or else a title such as `Level 3` would vote for spaces.
            CellKind::Word if self == Self::Space => -1,
            CellKind::Broken if cell.iter().any(|&byte| Self::ALL.iter().any(|it| it.is(byte))) => {
                -3
            }
            _ => 0,
        };
        cells.map(|cell| score(&context.text[cell])).sum()
    }
}

/// The first with the highest score.
fn best(scores: [(Separator, i32); 5]) -> (Separator, i32) {
    scores.into_iter().fold(scores[0], |best, next| if next.1 > best.1 { next } else { best })
}
