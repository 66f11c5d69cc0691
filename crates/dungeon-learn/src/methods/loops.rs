//! The table and the rolling row, as they fill.

use dungeon::{Count, Method};
use dungeon_rule::{Result, State};

use super::stage::{Sheet, Stage, line};
use crate::frames::{Role, Tone};

const TABLE_FRAMES: usize = 20_000;
/// Fewer, so that a page which holds all four methods stays small.
const ROW_FRAMES: usize = 2000;

/// Records the method's run, and returns its table if it keeps one.
pub fn record(stage: &mut Stage) -> Result<Option<Sheet>> {
    let (plan, axes) = (stage.problem.plan(), &stage.table.recurrence.axes);
    let (rolls, name) = (stage.method == Method::Rolling, &stage.table.recurrence.name);
    let (title, kept) = (stage.title(), plan.reach as i64 + 1);
    let (sheet, old, opening) = if !rolls {
        let opening =
            "Each entry is worked out after those that it needs, so nothing is asked twice.";
        (stage.sheet(&title, 0, |state| state), None, opening.to_owned())
    } else if axes.len() == 1 {
        let sheet = stage
            .sheet(&format!("{name}, the last {kept}"), 0, |it| [it[0].rem_euclid(kept), 0, 0]);
        (
            sheet,
            None,
            format!(
                "An entry looks only {} back, so {kept} places can be used in turn.",
                plan.reach
            ),
        )
    } else if plan.in_place.is_some() {
        let opening =
            "One row stands in for the whole table: no entry is needed once it is overwritten.";
        (stage.sheet(&format!("{name}, one row"), 1, |state| state), None, opening.to_owned())
    } else {
        let [old, new] = ["old, the row before", &format!("{name}, this row")]
            .map(|title| stage.sheet(title, 1, |it| it));
        (
            new,
            Some(old),
            "An entry needs only its own row and the one before, so two rows are enough."
                .to_owned(),
        )
    };
    let panels = Vec::from_iter(old.iter().chain([&sheet]).map(|sheet| sheet.panel));
    match rolls {
        true => stage.chapter("Roll the row", &panels, ROW_FRAMES),
        false => stage.chapter("Fill the table", &panels, TABLE_FRAMES),
    }
    stage.recorder.meaning(Tone::Old, "old: the row before");
    stage.recorder.meaning(Tone::New, "new: this row");
    stage.open(&opening);

    let (mut row, mut earlier, mut written) = (Vec::<(State, i64)>::new(), Vec::new(), 0_u64);
    for state in stage.table.states(plan.directions(stage.method)) {
        if rolls && axes.len() > 1 && row.first().is_some_and(|(first, _)| first[0] != state[0]) {
            if let Some(old) = &old {
                earlier.iter().for_each(|&(state, _)| {
                    stage.recorder.set_text(old.at(state), "", Tone::Plain)
                });
                row.iter().for_each(|&(state, _)| {
                    stage.recorder.set_text(sheet.at(state), "", Tone::Plain)
                });
            }
            earlier = std::mem::take(&mut row);
            for &(state, entry) in &earlier {
                stage.set(old.as_ref().unwrap_or(&sheet).at(state), entry, Tone::Old);
            }
            let caption = format_args!(
                "On to {} = {}. The row that was just filled is now the old one.",
                axes[0].name, state[0]
            );
            stage.recorder.frame("row", caption);
        }
        let (entry, tone) =
            (stage.table.entry(state)?, if rolls { Tone::New } else { Tone::Plain });
        row.push((state, entry));
        written += 1;
        if stage.recorder.is_full() {
            stage.set(sheet.at(state), entry, tone);
            stage.recorder.frame("", "");
            continue;
        }
        let working = stage.working(Some(state))?;
        stage.mark(&working, |it| {
            old.as_ref().filter(|_| it[0] != state[0]).unwrap_or(&sheet).at(it)
        });
        stage.set(sheet.at(state), entry, stage.tone(&working, tone));
        stage.recorder.mark(sheet.at(state), Role::Write);
        let caption = stage.caption(state, &working);
        stage.recorder.frame(&line(working.branch), caption);
    }
    let entries = if written == 1 { "entry" } else { "entries" };
    stage.answer(
        &format!("Done, with {} {entries} written.", Count::from(written)),
        Some(&sheet).filter(|_| !rolls),
    )?;
    Ok((!rolls).then_some(sheet))
}
