//! The learner's own table, beside the right one where the two can be compared.

use dungeon_judge::{Comparison, Sentence, Trace, Verdict};
use dungeon_learn::text::NO_BREAK;
use dungeon_learn::{Figure, Look};

use super::checked::Checked;
use super::section::{Block, Section, Span, Tone, plain};

/// What the looks in the learner's table mean.
const KEY: [(Look, &str); 4] = [
    (Look::FirstWrong, "first wrong"),
    (Look::Read, "read"),
    (Look::Wrong, "also wrong"),
    (Look::Blank, "not worked out"),
];

impl Checked {
    /// What the run has to show, if anything.
    pub(super) fn watched(&self, trace: &Trace) -> Option<Section> {
        let grids = trace.tables.iter().enumerate().filter_map(|(at, table)| {
            Figure::of_panel(table, &Vec::from_iter(trace.marks.iter().filter(|mark| mark.0 == at)))
        });
        let grids = Vec::from_iter(grids.filter(|_| !trace.is_cut));
        let has = |look| grids.iter().flat_map(|grid| &grid.cells).any(|cell| cell.1 == look);
        let key =
            KEY.into_iter().filter(|&(look, _)| trace.comparison.is_some() && has(look)).collect();
        let grids = (!grids.is_empty()).then_some(Block::Grids { printed: vec![], grids, key });
        let Some(comparison) = &trace.comparison else {
            let text = trace.last_steps.clone().map(|it| Block::Text(vec![self.spans(&[it])]));
            let (heading, has_content) = match self.report.verdict() {
                Verdict::WrongAnswer => ("What your code leaves in its table", grids.is_some()),
                _ => ("Your run, up to there", grids.is_some() || text.is_some()),
            };
            return has_content.then(|| Section::new(heading).with(text).with(grids));
        };
        let Comparison { meaning, difference, line, is_blamed, is_table_wrong } = comparison;
        let mut text = vec![self.spans(difference)];
        if !is_blamed && *is_table_wrong {
            let doubt = "The cause may be on that line, or on one that leads to it.";
            text.push(vec![Tone::Dim.span(doubt)]);
        }
        let heading = match is_table_wrong {
            true => "Where your table first goes wrong",
            false => "Your table, and your result",
        };
        let section = Section::new(heading).with(Block::Text(text)).with(self.excerpt(Some(*line)));
        Some(section.saying([plain(format_args!("{meaning}:"))]).with(grids))
    }

    /// Sentences as a paragraph, in which `dp[0][1] = 3` is never broken.
    pub(super) fn spans(&self, sentences: &[Sentence]) -> Vec<Span> {
        let mut spans = Vec::new();
        for sentence in sentences {
            let opening = sentence.opening(self.report.numbering);
            spans.extend(opening.map(|(words, line)| Tone::Plain.before_line(words, line)));
            let rest = sentence.after.replace(" = ", &format!("{NO_BREAK}={NO_BREAK}"));
            spans.extend([plain(rest), plain(' ')]);
        }
        spans.pop();
        spans
    }
}
