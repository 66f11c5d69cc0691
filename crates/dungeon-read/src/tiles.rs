//! The symbols of a map as they are read, and its start and goal.

use std::collections::BTreeMap;
use std::ops::Range;

use dungeon::Pos;

use crate::Phrase::{Name, SetHeader, SetIndex, Unset};
use crate::context::Context;
use crate::error::{Fault, quoted};
use crate::legend::{Meaning, tile_number};
use crate::words::{counted, printable};
use crate::{Advice, Legend, Level, Note, ReadError, Setting, Symbols, memory, text};

/// More unknown symbols and ranges than this would fill the screen.
const MAX_LISTED: usize = 200;

/// A symbol that the map uses.
struct Symbol {
    /// Its place among the names of [`Symbols`].
    index: u16,
    /// `None` if the legend does not name it.
    meaning: Option<Meaning>,
    first: Range<usize>,
    uses: usize,
}

pub(crate) struct Tiles<'c> {
    context: &'c Context<'c>,
    legend: &'c Legend,
    symbols: BTreeMap<Vec<u8>, Symbol>,
    /// For each room, the index of its symbol.
    rooms: Vec<u16>,
    start: Option<usize>,
    goal: Option<usize>,
}

impl<'c> Tiles<'c> {
    pub fn new(context: &'c Context<'c>, legend: &'c Legend) -> Self {
        let (symbols, rooms) = Default::default();
        Self { context, legend, symbols, rooms, start: None, goal: None }
    }

    /// Records the next room's symbol, and gives its value or `None` for a wall.
    /// Unknown symbols wait for [`check`](Self::check), so that all are reported at once.
    pub fn push(&mut self, name: &[u8], span: Range<usize>) -> Result<Option<i32>, Fault> {
        let symbol = match self.symbols.get_mut(name) {
            Some(symbol) => symbol,
            None => self.add(name, &span)?,
        };
        symbol.uses += 1;
        let Symbol { index, meaning, .. } = *symbol;
        let room = self.rooms.len();
        memory::push(&mut self.rooms, index)?;
        let (marked, what) = match meaning.or(self.legend.other) {
            Some(Meaning::Room(value)) => return Ok(Some(value)),
            Some(Meaning::Wall) | None => return Ok(None),
            Some(Meaning::Start) => (&mut self.start, "start"),
            Some(Meaning::Goal) => (&mut self.goal, "goal"),
        };
        if marked.replace(room).is_some() {
            return Err(Fault::new(span, format!("the map has a second {what}"))
                .label(format!("the second {what}"))
                .help(format!("keep one {}", quoted(name))));
        }
        Ok(Some(0))
    }

    fn add(&mut self, name: &[u8], span: &Range<usize>) -> Result<&mut Symbol, Fault> {
        if text::has_lost(name) {
            return Err(Fault::undecoded(span.clone()));
        }
        let is_wall = self.context.vocabulary.is_wall(name);
        let meaning = self.legend.find(name).or(is_wall.then_some(Meaning::Wall));
        if name.is_empty() && meaning.is_none() {
            return Err(
                Fault::new(span.clone(), "a cell is empty").help("give every room a symbol")
            );
        }
        let index = u16::try_from(self.symbols.len()).map_err(|_| {
            Fault::new(span.clone(), "the map has more than 65,536 different symbols")
                .advise("if its cells are gains and losses, {}", [Unset(Setting::Legend)])
        })?;
        let symbol = Symbol { index, meaning, first: span.clone(), uses: 0 };
        Ok(self.symbols.entry(name.into()).or_insert(symbol))
    }

    /// Refuses the symbols that the legend does not cover.
    pub fn check(&self) -> Result<(), Fault> {
        let unnamed = || self.symbols.iter().filter(|(_, symbol)| symbol.meaning.is_none());
        let Some((_, first)) = unnamed().min_by_key(|(_, symbol)| symbol.index) else {
            return Ok(());
        };
        if self.legend.other.is_none() {
            let names: Vec<&[u8]> = unnamed().map(|(name, _)| &name[..]).collect();
            let message = match names.len() {
                1 => format!("{} is not in the legend", listed(&names)),
                len => {
                    format!("{} are not in the legend: {}", counted(len, "symbol"), listed(&names))
                }
            };
            let (meanings, rest) = match self.context.options.no_walls {
                true => ("a number", "0"),
                false => ("a number, wall, start or goal", "wall"),
            };
            let wording = "give each {} in {}; 1-48=0 covers a range of tile numbers, \
                           and other={} all the rest";
            let advice =
                Advice::new(wording, [meanings.into(), Name(Setting::Legend), rest.into()]);
            return Err(Fault::new(first.first.clone(), message)
                .label("unknown symbol")
                .help(advice));
        }
        // Among tile numbers, a word is more likely a label or a slip than a tile.
        let numbers = self.symbols.iter().filter(|(name, _)| tile_number(name).is_some());
        let words = unnamed().filter(|(name, _)| tile_number(name).is_none());
        if 2 * numbers.map(|(_, symbol)| symbol.uses).sum::<usize>() >= self.rooms.len()
            && let Some((name, word)) = words.min_by_key(|(_, symbol)| symbol.index)
        {
            if word.index == 0 {
                let message = format!("{} could be a label or a tile", quoted(name));
                return Err(Fault::ambiguous(word.first.clone(), message).advise(
                    "{} if this line is labels, {} if this column is, or name the tile in {}",
                    [SetHeader(true), SetIndex(true), Name(Setting::Legend)],
                ));
            }
            let note = "{} is no tile number, but was read as a room, by the legend's `other`";
            self.context.add_note(word.first.start, Note::new(note, &[&quoted(name)]));
        }
        Ok(())
    }

    /// Gives `level` its start, goal and symbols.
    pub fn mark(self, level: &mut Level) -> Result<(), Fault> {
        let cols = level.grid.cols();
        self.check_spaces(cols)?;
        let place = |room: Option<usize>, meaning, what, setting| {
            let Some(symbol) = self.legend.symbol_for(meaning).filter(|_| room.is_none()) else {
                return Ok(room.map(|room| Pos::new(room / cols, room % cols)));
            };
            let symbol = quoted(symbol.as_bytes());
            let mut advice = Advice::from(format!("add one, or take {symbol} out of the legend"));
            if !self.context.options.no_walls {
                advice.0.extend([" and use ".into(), Name(setting)]);
            }
            Err(ReadError::new(format!("the map has no {what}: {symbol} is nowhere in it"))
                .help(advice))
        };
        level.start = place(self.start, Meaning::Start, "start", Setting::Start)?;
        level.goal = place(self.goal, Meaning::Goal, "goal", Setting::Goal)?;
        let mut names = vec![String::new(); self.symbols.len()];
        for (name, symbol) in &self.symbols {
            names[usize::from(symbol.index)] = match tile_number(name) {
                _ if symbol.meaning.is_some() && self.legend.find(name).is_none() => "#".into(),
                Some(tile) if name.is_ascii() => tile.to_string(),
                _ => printable(&String::from_utf8_lossy(name)).into_owned(),
            };
        }
        level.symbols = Some(Symbols { cols, names, rooms: self.rooms });
        Ok(())
    }

    /// Refuses spaces that may only set the symbols apart, and notes those that may pad the lines.
    fn check_spaces(&self, cols: usize) -> Result<(), Fault> {
        let space = self.symbols.get(&b" "[..]).filter(|_| !self.legend.names_space);
        let Some(space) = space else { return Ok(()) };
        let is_blank = |col| self.rooms.iter().skip(col).step_by(cols).all(|&it| it == space.index);
        // There must be two columns of symbols to stand between.
        let is_spaced_from = |first| cols + first >= 4 && (first..cols).step_by(2).all(is_blank);
        if self.rooms.len() > cols && (is_spaced_from(0) || is_spaced_from(1)) {
            let message = "every second column is all spaces: they could be floor, or no rooms";
            return Err(Fault::ambiguous(space.first.clone(), message).advise(
                "remove them, or put space=0 in {} if they are floor",
                [Name(Setting::Legend)],
            ));
        }
        if let Some((edge, _)) = [("last", cols - 1), ("first", 0)].iter().find(|it| is_blank(it.1))
        {
            let note = "the {} column is all spaces, which were read as floor and may lead round \
                        the walls; if they only pad the map, remove them";
            self.context.add_note(space.first.start, Note::new(note, &[edge]));
        }
        Ok(())
    }
}

/// Symbols for a message, with neighbouring tile numbers as ranges.
fn listed(names: &[&[u8]]) -> String {
    let mut tiles: Vec<i64> = names.iter().filter_map(|name| tile_number(name)).collect();
    tiles.sort_unstable();
    let ranges = tiles.chunk_by(|a, b| a.abs_diff(*b) <= 1).map(|run| match run {
        [first, .., last] if first != last => format!("`{first}-{last}`"),
        _ => format!("`{}`", run[0]),
    });
    let words = names.iter().filter(|name| tile_number(name).is_none());
    let mut all =
        ranges.chain(words.map(|&name| if name == b"\t" { "a tab".into() } else { quoted(name) }));
    let shown: Vec<String> = all.by_ref().take(MAX_LISTED).collect();
    shown.join(", ") + if all.next().is_some() { " and more" } else { "" }
}
