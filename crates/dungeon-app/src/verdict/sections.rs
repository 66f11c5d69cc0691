//! Which sections a report has, and what each says.

use dungeon_judge::{
    Conclusion, Diagnosis, FailedCase, Nature, Outcome, Sentence, Verdict, size_of_case,
};
use dungeon_learn::{Evidence, Figure, Value};
use dungeon_read::words::{shell_quoted, shortened};

use super::checked::{Checked, RIGHT_ON_SMALL, Reveal, STOPPED_EARLY};
use super::code::{LONGEST_LINE, unindented};
use super::section::{Block, Section, Span, Tone, plain};
use super::terminal::WIDEST_TEXT;

/// An input that is longer is cut short.
const LONGEST_INPUT: usize = 1200;
const MOST_LINES: usize = 40;

impl Checked {
    /// The report for people, up to the search.
    pub fn sections(&self) -> Vec<Section> {
        let text = |words: &str| Section::new("").saying([plain(words)]);
        let mut sections = match &self.report.conclusion {
            Conclusion::Accepted => {
                [Some(text(&self.right_on_all())), self.ladder()].into_iter().flatten().collect()
            }
            Conclusion::NotBuilt(errors) => {
                errors.iter().map(|it| text(&it.message).with(self.excerpt(it.line))).collect()
            }
            Conclusion::Failed(failure) => self.failed(failure),
        };
        sections.extend(self.caveat().as_deref().map(text));
        sections.extend(self.report.chosen_line.map(|line| {
            let words = "The file has several solutions; this is about the one at ";
            let spans = self.spans(&[Sentence::at(words, line, ".")]).into_iter();
            Section::new("").saying(Vec::from_iter(spans.map(|it| Span { tone: Tone::Dim, ..it })))
        }));
        sections
    }

    fn failed(&self, failure: &FailedCase) -> Vec<Section> {
        let (case, advice) = (Some(self.case(failure)), self.advice().filter(|_| !self.is_vague()));
        let printed = first_lines(failure.printed.trim_end().lines());
        let output = verbatim(printed.clone());
        let output = output.map(|it| Section::new("What your code printed on this case").with(it));
        let ladder = self.ladder();
        if self.is_hint() {
            return [case, advice, output, ladder].into_iter().flatten().collect();
        }
        let (evidence, trace) = (self.evidence.as_ref(), failure.trace.as_ref());
        let watched = trace.and_then(|trace| self.watched(trace));
        let table = evidence.and_then(|it| it.table.as_ref());
        let table = match table.filter(|_| trace.is_none_or(|it| it.comparison.is_none())) {
            Some(table) => Some(right_table(table, printed, watched.is_some()).or(output)),
            None => output,
        };
        let ours = evidence.and_then(|_| self.explain_command(failure));
        let commands = Vec::from_iter(self.watch_command(failure).into_iter().chain(ours));
        let commands = (!commands.is_empty())
            .then(|| Section::new("See it run").with(Block::Commands(commands)));
        // A count has no witness, and would only be said again.
        let proves = |it: &&Evidence| {
            it.text != format!("The answer is {}.", failure.expected) || !it.steps.is_empty()
        };
        [case, evidence.filter(proves).map(proof), watched, table, advice, ladder, commands]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The sections that follow those, once the search has ended.
    pub fn last_sections(&self) -> Vec<Section> {
        let has_line = self.found().is_some() || self.blamed_line().is_some();
        let advice = self.advice().filter(|_| self.is_vague() && !has_line);
        advice.into_iter().chain(self.search_section()).collect()
    }

    /// The diagnosis, or a hint of it.
    fn advice(&self) -> Option<Section> {
        match &self.report.failure()?.diagnosis {
            _ if self.reveal == Reveal::Case || self.report.only_here.is_some() => None,
            _ if self.is_hint() => Some(Section::new("Hint").saying([plain(self.hint())])),
            found => found.as_ref().map(|it| self.diagnosis(it)),
        }
    }

    fn diagnosis(
        &self,
        Diagnosis { mistake, nature, cause, line, fix, .. }: &Diagnosis,
    ) -> Section {
        let (heading, label) = match (mistake, nature) {
            (Some(name), _) => (format!("The mistake: {name}"), "Fix:"),
            (None, Nature::Observation) => ("What it does".into(), "Try:"),
            (None, _) => ("The cause".into(), "Fix:"),
        };
        let fix = fix.map(|fix| {
            Block::Text(vec![vec![Tone::Good.span(label), plain(format_args!(" {fix}"))]])
        });
        Section::new(heading).saying([plain(cause)]).with(self.excerpt(*line)).with(fix)
    }

    /// Whether that advice is so general that it would only lead away from a line, if one is found.
    fn is_vague(&self) -> bool {
        self.report.verdict() != Verdict::TimeLimit
            && self.report.diagnosis().is_none_or(|it| it.nature == Nature::Observation)
    }

    fn case(&self, failure: &FailedCase) -> Section {
        let FailedCase { input, expected, outcome, shrinking, .. } = failure;
        let literal = self.report.problem.show(input);
        let shown = if literal.len() > LONGEST_INPUT {
            let aside = format!("({})", size_of_case(input));
            vec![plain(shortened(&literal, 36) + " "), Tone::Dim.span(aside)]
        } else if literal.len() > WIDEST_TEXT {
            // Spaces let it wrap: between rows if those are short, or else between numbers.
            let is_short =
                |row: &Vec<i32>| Value::Ints(row.clone()).to_string().len() < WIDEST_TEXT;
            let has_short_rows =
                !input[0].rows().is_empty() && input[0].rows().iter().all(is_short);
            let joint = if has_short_rows { "]," } else { "," };
            vec![plain(literal.replace(joint, &format!("{joint} ")))]
        } else {
            vec![plain(literal)]
        };
        let mut text = vec![shown, mismatch(expected, outcome)];
        if self.is_right_but_slow() {
            text.insert(
                0,
                vec![Tone::Good.span(RIGHT_ON_SMALL), plain(" This one is too much for it:")],
            );
        }
        let mut heading = format!("Case {}", self.report.cases);
        if let Some(shrinking) = shrinking {
            if size_of_case(&shrinking.from) != size_of_case(input) {
                heading += &format!(", shrunk from {}", size_of_case(&shrinking.from));
            } else if shrinking.from != *input {
                heading += ", with smaller numbers";
            }
            if shrinking.stopped_early {
                text.push(vec![plain(STOPPED_EARLY)]);
            }
        }
        Section::new(heading).with(Block::Text(text)).with(self.excerpt(self.report.line()))
    }

    fn watch_command(&self, failure: &FailedCase) -> Option<String> {
        failure.trace.as_ref().filter(|trace| !trace.is_cut)?;
        let problem = self.report.problem;
        let input = match &failure.input[..] {
            [Value::Grid(_)] => failure.input[0].to_string(),
            args => problem.show(args),
        };
        let (file, quoted) = (shell_quoted(&self.name), shell_quoted(&input));
        let flag = match dungeon_judge::recognise_in_code(&self.text, self.report.language) {
            Ok(found) if found == problem => problem.folder_flag(),
            _ => format!(" --problem {}", problem.argument()),
        };
        (input.len() <= LONGEST_LINE)
            .then(|| format!("dungeon explain --code {file}{flag} {quoted}"))
    }

    fn explain_command(&self, failure: &FailedCase) -> Option<String> {
        let problem = self.report.problem;
        let (flags, input) = match self.walkthrough() {
            Some(mistake) if !mistake.fails_on(&failure.input, &failure.expected) => {
                return Some(format!("dungeon explain --mistake {}", mistake.name));
            }
            Some(mistake) => (format!("--mistake {}", mistake.name), failure.input[0].to_string()),
            None => (format!("--problem {}", problem.argument()), problem.show(&failure.input)),
        };
        (input.len() <= LONGEST_LINE)
            .then(|| format!("dungeon explain {flags} {}", shell_quoted(&input)))
    }
}

/// The proof with its grids, or else in words.
fn proof(Evidence { heading, text, steps, illustrated, .. }: &Evidence) -> Section {
    let steps = verbatim(first_lines(steps.iter().map(String::as_str)));
    let in_words = Section::new(heading).saying([plain(text)]).with(steps);
    let Some((text, figures)) = illustrated else { return in_words };
    let mut grids = figures.clone();
    if let [only] = &mut grids[..] {
        only.title.clear();
    }
    let grids = Block::Grids { printed: vec![], grids, key: vec![] };
    Section::new(heading).saying([plain(text)]).with(grids).or(Some(in_words))
}

/// What came of an input that the learner chose, whatever the verdict.
pub(crate) fn own_input(expected: &Value, outcome: &Outcome, printed: &str) -> Section {
    let mut result = match outcome.is(expected) {
        true => vec![plain("Your solution "), Tone::Good.span(outcome), plain(", which is right.")],
        false => mismatch(expected, outcome),
    };
    let printed = verbatim(first_lines(printed.trim_end().lines()));
    result.extend(printed.is_some().then(|| plain(" It printed:")));
    Section::new("Your own input").saying(result).with(printed)
}

fn mismatch(expected: &Value, outcome: &Outcome) -> Vec<Span> {
    let (expected, outcome) = (Tone::Good.span(expected), Tone::Bad.span(outcome));
    vec![plain("Expected "), expected, plain(", but your solution "), outcome, plain('.')]
}

/// The table that the solution should have, beside what it printed.
fn right_table((meaning, table): &(&str, Figure), printed: Vec<Span>, has_own: bool) -> Section {
    let offer = match has_own {
        true => " Yours need not match it, as it may be laid out in another way.",
        false => " Print yours, and it appears beside this one.",
    };
    let (section, title) = match printed.is_empty() {
        true => (Section::new("The right table").saying([plain(format!("{meaning}.{offer}"))]), ""),
        false => (Section::new("Your output, and the right table"), &*table.title),
    };
    let grids = vec![Figure { title: title.into(), ..table.clone() }];
    section.with(Block::Grids { printed, grids, key: vec![] })
}

fn first_lines<'a>(mut lines: impl Iterator<Item = &'a str>) -> Vec<Span> {
    let shown = |line| plain(shortened(&unindented(line, 0), LONGEST_LINE));
    let mut first = Vec::from_iter(lines.by_ref().take(MOST_LINES).map(shown));
    first.extend(lines.next().map(|_| Tone::Dim.span("... and more")));
    first
}

fn verbatim(lines: Vec<Span>) -> Option<Block> {
    (!lines.is_empty()).then_some(Block::Printed(lines))
}
