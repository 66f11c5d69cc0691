//! The report as a page.

use dungeon_judge::{FailedCase, Verdict};
use dungeon_learn::Refusal;
use dungeon_learn::frames::DryRun;
use serde_json::{Value, json};

use super::checked::{Checked, Reveal};
use super::section::{Block, Section, plain};
use crate::error::Result;
use crate::page::{self, Page};

impl Checked {
    /// A page with the sections above the dry runs of the failing case.
    ///
    /// # Errors
    /// If the case is too large for a dry run.
    pub fn page(&self) -> Result<String> {
        let runs = self.runs().into_iter().collect::<Result<Vec<_>, _>>()?;
        self.page_of(&self.about(), &runs, &self.all_sections())
    }

    /// The same under a `score`, for a student who may not have the command.
    pub(crate) fn feedback(&self, title: &str, score: &Section) -> Result<String> {
        let sections = self.sections_after(Some(score));
        self.page_of(title, &Vec::from_iter(self.runs().into_iter().flatten()), &sections)
    }

    fn page_of(&self, title: &str, runs: &[DryRun], sections: &[Section]) -> Result<String> {
        let verdict = json!({
            "accepted": self.report.verdict() == Verdict::Accepted,
            "slow": self.is_right_but_slow(),
            "headline": self.headline(),
            "sections": sections,
        });
        let language = self.report.language;
        page::render(&Page { title, runs, open: 0, language, verdict: Some(verdict) })
    }

    /// The report with every step of help: the twin of `Report` in `web/playground/judge.js`.
    /// Each step begins with `first`.
    pub fn view(&mut self, first: Option<&Section>) -> Value {
        let mut steps = Vec::new();
        let mut next = Some(self.report.failure().map_or(Reveal::All, |_| Reveal::Case));
        while let Some(reveal) = next {
            self.reveal = reveal;
            let sections = self.sections_after(first);
            steps.push(json!({ "reveal": reveal, "lines": self.lines(), "sections": sections }));
            next = self.next_step();
        }
        // Of a case that is too slow, only the first few steps could be recorded.
        let is_followed =
            self.report.failure().is_some_and(|it| it.trace.is_some()) && !self.is_right_but_slow();
        let runs = is_followed.then(|| self.runs());
        json!({
            "accepted": self.report.verdict() == Verdict::Accepted,
            "slow": self.is_right_but_slow(),
            "headline": self.headline(),
            "input": self.report.failure().map(|it| self.report.problem.show(&it.input)),
            "steps": steps,
            "repair": self.new_lines(),
            "rung": self.rung(),
            "followed": is_followed,
            "runs": Vec::from_iter(runs.into_iter().flatten().flatten()),
            "json": self.json(),
        })
    }

    /// The dry runs of the failing case: the solution's own, its mistake's, and a right one.
    fn runs(&self) -> Vec<Result<DryRun, Refusal>> {
        let Some(FailedCase { input, expected, trace, .. }) =
            self.report.failure().filter(|_| !self.is_hint())
        else {
            return Vec::new();
        };
        let own = trace.iter().map(|trace| Ok(trace.run.clone()));
        let mistake = self.walkthrough().filter(|it| it.fails_on(input, expected));
        let right = self.report.problem.dry_run(input, self.report.problem.usual_method());
        own.chain(mistake.map(|it| it.dry_run(input))).chain([right]).collect()
    }

    /// A terminal has to wait for the search; here its result follows the case.
    fn all_sections(&self) -> Vec<Section> {
        let mut sections = self.sections();
        if self.reveal != Reveal::Case {
            sections.splice(1..1, self.last_sections());
        }
        sections
    }

    /// For a reader who may not have the command. The page has the runs that it would play.
    fn sections_after(&self, first: Option<&Section>) -> Vec<Section> {
        let sections = first.cloned().into_iter().chain(self.all_sections());
        sections.filter(|section| !matches!(section.blocks[..], [Block::Commands(_)])).collect()
    }
}

/// A page that says only why nothing was judged.
pub(crate) fn notice(title: &str, headline: &str, paragraphs: &[&str]) -> Result<String> {
    let text = Block::Text(paragraphs.iter().map(|it| vec![plain(it)]).collect());
    let verdict = Some(json!({ "headline": headline, "sections": [Section::new("").with(text)] }));
    page::render(&Page { title, runs: &[], open: 0, language: Default::default(), verdict })
}
