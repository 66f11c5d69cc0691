//! Lays a section out as lines of styled text.

use anstyle::Style;
use dungeon::Pos;
use dungeon_learn::text::{
    ACCENT, BAD, Cell, DIM, GOOD, Line, NO_BREAK, STRONG, Table, WARN, around, side_by_side,
};
use dungeon_learn::{Figure, Look};
use dungeon_read::words::{ELLIPSIS, shortened};

use super::code::{Code, CodeLine, Mark, Role};
use super::section::{Block, Section, Span, Tone};

/// The most columns for a paragraph.
pub const WIDEST_TEXT: usize = 88;
/// Between two grids.
const GAP: usize = 6;
/// The most rows of a grid that is drawn whole, and of the part that is drawn around a focus.
const MOST_ROWS: usize = 16;
const ROWS_AROUND: usize = 12;

impl Section {
    /// Its heading, and then its blocks in `width` columns to the right of a `margin`.
    /// `None` if there is no room for it, nor for its fallback.
    pub fn lines(&self, margin: usize, width: usize) -> Option<Vec<Line>> {
        let blocks = self.blocks.iter().map(|it| block(it, width)).collect::<Option<Vec<_>>>();
        let Some(blocks) = blocks else { return self.fallback.as_ref()?.lines(margin, width) };
        let heading = (!self.heading.is_empty()).then(|| Line::new(&self.heading, STRONG));
        let indented = |line| Line::default().padded(margin).then(line);
        let body = blocks.join(&Line::default()).into_iter().map(indented);
        Some(heading.into_iter().chain(body).collect())
    }
}

fn block(block: &Block, width: usize) -> Option<Vec<Line>> {
    let wrapped = |spans: &Vec<Span>| {
        spans.iter().map(styled).fold(Line::default(), Line::then).wrap(width.min(WIDEST_TEXT))
    };
    Some(match block {
        Block::Text(paragraphs) => paragraphs.iter().flat_map(wrapped).collect(),
        Block::Printed(lines) => lines.iter().map(styled).collect(),
        Block::Commands(commands) => commands.iter().map(|it| Line::new(it, ACCENT)).collect(),
        Block::Table(rows) => rows.iter().map(|row| Line::plain(row.join("  "))).collect(),
        Block::Code(lines) => code(lines, width)?,
        Block::Grids { printed, grids, key } => {
            let printed = ("Your code printed", Vec::from_iter(printed.iter().map(styled)));
            let mut parts = Vec::from_iter(Some(printed).filter(|(_, lines)| !lines.is_empty()));
            for each in grids {
                parts.push((&*each.title, grid(each, width)?));
            }
            let key = key.iter().map(|&(look, words)| {
                // A look's sign is what it puts around a blank cell.
                let sign = cell(" ", look).line().text();
                format!("{} {words}", sign.trim()).replace(' ', NO_BREAK)
            });
            let key = key.reduce(|all, next| all + "   " + &next);
            let key = key.map_or(Vec::new(), |key| Line::new(key, DIM).wrap(width));
            [arrange(parts, width), key].concat()
        }
    })
}

fn styled(Span { text, tone, line }: &Span) -> Line {
    let style = match tone {
        Tone::Plain => Style::new(),
        Tone::Dim => DIM,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
    };
    Line::new(line.map_or(text.clone(), |line| format!("{text}{line}")), style)
}

/// Titled parts side by side or, if that is wider than `width`, one under another.
fn arrange(parts: Vec<(&str, Vec<Line>)>, width: usize) -> Vec<Line> {
    let parts = Vec::from_iter(parts.into_iter().map(|(title, mut lines)| {
        lines.splice(..0, (!title.is_empty()).then(|| Line::new(title, DIM)));
        let widest = lines.iter().map(Line::width).max().unwrap_or(0);
        (lines, widest)
    }));
    if parts.iter().map(|(_, widest)| widest + GAP).sum::<usize>() <= width + GAP {
        side_by_side(parts, GAP)
    } else {
        Vec::from_iter(parts.into_iter().map(|(lines, _)| lines)).join(&Line::default())
    }
}

/// As much as fits around a grid's focus. One without a focus is drawn whole, or not at all.
fn grid(figure: &Figure, width: usize) -> Option<Vec<Line>> {
    let Figure { rows, cols, cells, route, focus, .. } = figure;
    let route = Vec::from_iter(route.iter().map(|&(row, col)| Pos::new(row, col)));
    let part = |middle: usize, down, across| {
        let shown_rows = around(middle / cols.len(), down, rows.len());
        let shown_cols = around(middle % cols.len(), across, cols.len());
        let table = Table::new(shown_rows, shown_cols, |pos| {
            let (text, look) = &cells[pos.row * cols.len() + pos.col];
            cell(text, *look)
        });
        table.labelled(rows, cols, 0).with_route(&route)
    };
    match *focus {
        None if rows.len() > MOST_ROWS || cols.len() > width => None,
        None => part(0, rows.len(), cols.len()).within(width),
        Some(focus) => (2..=cols.len().min(width / 3))
            .rev()
            .find_map(|across| part(focus, ROWS_AROUND, across).within(width))
            .or_else(|| Some(part(focus, ROWS_AROUND, 1).lines())),
    }
}

fn cell(text: &str, look: Look) -> Cell {
    match look {
        Look::Plain | Look::Absent => Cell::new(text, Style::new()),
        Look::Blank => Cell::new('·', DIM),
        Look::Gain => Cell::new(text, GOOD),
        Look::Loss => Cell::new(text, BAD),
        Look::Dead => Cell::new(text, BAD.bold()).between('(', ')'),
        Look::FirstWrong => Cell::new(text, BAD.bold()).between('[', ']'),
        Look::Right => Cell::new(text, GOOD.bold()).between('[', ']'),
        Look::Read => Cell::new(text, WARN).flanked(('(', WARN), (')', WARN)),
        Look::Wrong => Cell::new(text, BAD).flanked((' ', BAD), ('!', BAD)),
    }
}

fn code(Code { title, lines, .. }: &Code, width: usize) -> Option<Vec<Line>> {
    let digits = lines.iter().filter_map(|line| line.number).max().unwrap_or(0).to_string().len();
    let no_pointer = if lines.iter().any(|line| line.role == Role::Blamed) { "  " } else { "" };
    let mut drawn = Vec::from_iter(title.iter().map(styled));
    for CodeLine { number, role, text, mark } in lines {
        let (pointer, sign, margin_style, style) = match role {
            Role::Plain => (no_pointer, '|', DIM, Style::new()),
            Role::Blamed => ("> ", '|', BAD.bold(), Style::new()),
            Role::Removed => ("", '-', BAD, BAD),
            Role::Added => ("", '+', GOOD, GOOD),
        };
        let margin =
            |number: &str| Line::new(format!("{pointer}{number:>digits$} {sign} "), margin_style);
        let start = margin(&number.map_or(String::new(), |number| number.to_string()));
        if let Some(mark) = mark {
            let [line, under] = marked(text, mark, width.saturating_sub(start.width()))?;
            drawn.extend([start.then(line), margin("").then(under)]);
        } else {
            drawn.push(start.with(text, style));
        }
    }
    Some(drawn)
}

/// A line, and carets under a part of it. Those cannot wrap, so a long line loses its ends instead.
fn marked(before: &str, Mark { part, after, advice }: &Mark, room: usize) -> Option<[Line; 2]> {
    let carets = "^".repeat(Line::plain(part).width());
    let advice = advice.as_ref().map_or(String::new(), |advice| format!(" {advice}"));
    let most_before = room.checked_sub(carets.len() + advice.len() + ELLIPSIS.len())?;
    let before = match before.chars().count().checked_sub(most_before) {
        Some(excess) if excess > ELLIPSIS.len() => {
            ELLIPSIS.chars().chain(before.chars().skip(excess)).collect()
        }
        _ => before.to_owned(),
    };
    let under = Line::default().padded(Line::plain(&before).width()).with(carets, BAD.bold());
    let code = before + part + after;
    let longest = if code.chars().count() > room { room - ELLIPSIS.len() } else { room };
    Some([Line::plain(shortened(&code, longest)), under.with(advice, GOOD)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::plain;

    #[test]
    fn a_marked_line_loses_its_ends_and_then_gives_way_to_the_fallback() {
        let (part, after) = ("max".into(), "(need[c], need[c + 1]) - row[c])".into());
        let mark = Some(Mark { part, after, advice: Some("try min".into()) });
        let text = "need[c] = max(1, ".into();
        let lines = vec![CodeLine { number: Some(7), role: Role::Plain, text, mark }];
        let code = Block::Code(Code { title: None, language: Default::default(), lines });
        let section = Section::new("").with(code).or(Some(Section::new("").saying([plain("no")])));
        let at = |width| Vec::from_iter(section.lines(0, width).unwrap().iter().map(Line::text));
        let cut = ["7 | need[c] = max(1, max(need[c], nee...", "  |                  ^^^ try min"];
        assert_eq!(at(40), cut);
        assert_eq!(at(25), ["7 | ...max(1, max(need...", "  |           ^^^ try min"]);
        assert_eq!(at(17), ["no"]);
    }
}
