//! What the dry runs of a declared problem share: the panels, and the frame for one entry.

use std::collections::{BTreeSet, HashMap, HashSet};

use dungeon::Method;
use dungeon_rule::{Branch, Memory, Part, Place, Result, State, Table, Type, Working, show};

use crate::frames::{At, Cell, Panel, PanelId, Recorder, Role, Tone, Truth};
use crate::tables::finite;
use crate::{Kind, Problem};

/// A longer formula is shown with its values alone.
const LONGEST_NAMED: usize = 72;

pub struct Stage<'a> {
    pub problem: &'a Problem,
    pub method: Method,
    pub table: Table<'a>,
    pub recorder: &'a mut Recorder,
    /// A panel for each list, grid or string of the input, in order.
    pub inputs: Vec<PanelId>,
    /// The cell of each item of those, by its place in the memory.
    pub items: HashMap<usize, At>,
    pub branches: Vec<Branch<'a>>,
    /// The first part of the state that was last worked out.
    row: i64,
    /// The branches whose comment has been told.
    told: HashSet<usize>,
}

/// A panel with a cell for each entry, or for each entry of a row.
#[derive(Clone)]
pub struct Sheet {
    pub panel: PanelId,
    pub cells: HashMap<State, At>,
}

impl Sheet {
    pub fn at(&self, state: State) -> Option<At> {
        self.cells.get(&state).copied()
    }
}

impl<'a> Stage<'a> {
    pub fn new(
        problem: &'a Problem,
        method: Method,
        table: Table<'a>,
        recorder: &'a mut Recorder,
    ) -> Self {
        let (mut inputs, mut items) = (Vec::new(), HashMap::new());
        let (memory, values) = table.input();
        for (at, (name, ty)) in problem.signature.scope.variables().iter().enumerate() {
            let (Some(item), param) = (ty.item(), problem.params.get(at)) else { continue };
            if item.item().and_then(Type::item).is_some_and(|it| it != Type::TEXT) {
                continue;
            }
            let is_grid = item != Type::TEXT && !item.is_number()
                || param.is_some_and(|it| it.kind == Kind::Bits);
            let (rows, list) =
                if is_grid { (memory.items(values[at]), item) } else { (&values[at..=at], *ty) };
            let cols = rows.iter().map(|&row| memory.items(row).len()).max().unwrap_or(0);
            let panel =
                if is_grid { Panel::grid(name, rows.len(), cols) } else { Panel::row(name, cols) };
            let panel =
                recorder.panel(panel.filled(|row, col| match memory.items(rows[row]).get(col) {
                    None => Cell::text("", Tone::Absent),
                    Some(&letter) if list == Type::TEXT => Cell::text(
                        char::from_u32(letter as u32).unwrap_or('?').escape_debug(),
                        Tone::Plain,
                    ),
                    Some(&word) if list == Type::TEXT.list() => {
                        Cell::text(memory.string(word).escape_debug(), Tone::Plain)
                    }
                    Some(&wall) if param.is_some_and(|it| it.wall == Some(wall)) => {
                        Cell::new(wall, Tone::Wall)
                    }
                    Some(&number) => Cell::new(number, Tone::Plain),
                }));
            for (row, &list) in rows.iter().enumerate() {
                items.extend(Memory::places(list).zip((0..).map(|col| panel.at(row, col))));
            }
            inputs.push(panel);
        }
        let branches = table.recurrence.branches();
        Self {
            problem,
            method,
            table,
            recorder,
            inputs,
            items,
            branches,
            row: 0,
            told: HashSet::new(),
        }
    }

    /// Adds a panel for the table, without its first `skipped` axes. States that `fold` makes equal
    /// share a cell. The last axis goes across, and all others go down.
    pub fn sheet(&mut self, title: &str, skipped: usize, fold: impl Fn(State) -> State) -> Sheet {
        let last = self.table.recurrence.axes.len() - 1;
        let states =
            Vec::from_iter(self.table.states([false; 3]).map(|state| (state, fold(state))));
        let rows =
            Vec::from_iter(BTreeSet::from_iter(states.iter().map(|(_, it)| &it[skipped..last])));
        let cols = Vec::from_iter(BTreeSet::from_iter(states.iter().map(|(_, it)| it[last])));
        let axes = &self.table.recurrence.axes[skipped..];
        let label = |row: &&[i64]| match row {
            [outer, inner] => format!("{}={outer} {}={inner}", axes[0].name, axes[1].name),
            _ => crate::words::listed(*row, ""),
        };
        let mut panel = Panel::labelled(title, rows.iter().map(label), &cols)
            .filled(|_, _| Cell::text("", Tone::Absent));
        let places = states.iter().filter_map(|(state, it)| {
            let (row, col) = (
                rows.binary_search(&&it[skipped..last]).ok()?,
                cols.binary_search(&it[last]).ok()?,
            );
            panel.cells[row * cols.len() + col] = Cell::default();
            Some((*state, row * cols.len() + col))
        });
        let (places, panel) = (Vec::from_iter(places), self.recorder.panel(panel));
        Sheet {
            panel,
            cells: places.into_iter().map(|(state, at)| (state, panel.cell(at))).collect(),
        }
    }

    /// The title of a panel that holds entries: `best[r][c]: the least sum`.
    pub fn title(&self) -> String {
        let (recurrence, meaning) = (self.table.recurrence, self.problem.tables[0].meaning);
        let axes = String::from_iter(recurrence.axes.iter().map(|axis| format!("[{}]", axis.name)));
        format!("{}{axes}: {}", recurrence.name, crate::words::uncapitalised(meaning))
    }

    /// Begins a chapter that shows the input and these panels.
    pub fn chapter(&mut self, title: &str, panels: &[PanelId], budget: usize) {
        self.recorder.chapter(title, &[&self.inputs, panels].concat(), budget);
        self.recorder.meaning(Tone::Border, "base case");
        self.recorder.meaning(Tone::Wall, "blocked");
    }

    pub fn name(&self, state: State) -> String {
        self.spelling()(state)
    }

    /// Names an entry as the method's listing does.
    pub fn spelling(&self) -> impl Fn(State) -> String + use<'a> {
        let (recurrence, plan, method, row) =
            (self.table.recurrence, self.problem.plan(), self.method, self.row);
        move |state| match (method, &state[1..recurrence.axes.len()]) {
            (Method::Recursive | Method::Memo, _) => recurrence.call(state),
            (Method::Rolling, []) if plan.fits_lists => {
                recurrence.entry([state[0] % (plan.reach as i64 + 1), 0, 0])
            }
            (Method::Rolling, indexes) if plan.fits_lists => {
                let name = if state[0] != row && plan.in_place.is_none() {
                    "old"
                } else {
                    &recurrence.name
                };
                indexes.iter().fold(name.to_owned(), |so_far, at| format!("{so_far}[{at}]"))
            }
            _ => recurrence.entry(state),
        }
    }

    /// The working of an entry, or with `None` of the answer.
    pub fn working(&mut self, state: Option<State>) -> Result<Working> {
        self.row = state.map_or(self.row, |state| state[0]);
        self.table.working(state, &self.spelling())
    }

    /// The first frame: how the method goes about it, and what the declaration adds.
    pub fn open(&mut self, words: &str) {
        self.recorder
            .frame("define", format!("{words} {}", self.problem.tables[0].intro).trim_end());
    }

    /// Puts an entry in a cell.
    pub fn set(&mut self, at: Option<At>, entry: i64, tone: Tone) {
        match (finite(entry), self.table.recurrence.rule.root.ty) {
            (Some(number), Type::INT) => self.recorder.set(at, number, tone),
            (Some(truth), _) => self.recorder.set(at, Truth(truth != 0), tone),
            (_, ty) => self.recorder.set_text(at, show(entry, ty), tone),
        }
    }

    /// The tone of an entry that has just been worked out.
    pub fn tone(&self, working: &Working, otherwise: Tone) -> Tone {
        if self.branches[working.branch].is_base_case { Tone::Border } else { otherwise }
    }

    /// Marks what a working read, each cell once. `cell` says where an entry is drawn.
    pub fn mark(&mut self, working: &Working, cell: impl Fn(State) -> Option<At>) {
        let mut roles: Vec<(At, Role)> = Vec::new();
        for &(place, part) in &working.reads {
            let (at, role) = match place {
                Place::Entry(state) => (cell(state), Role::Read),
                Place::Item(place) if part == Part::Used => {
                    (self.items.get(&place).copied(), Role::Here)
                }
                Place::Item(place) => (self.items.get(&place).copied(), Role::Read),
            };
            let role = if part == Part::Won { Role::Chosen } else { role };
            match roles.iter_mut().find(|(other, _)| Some(*other) == at) {
                Some(marked) if role == Role::Chosen => marked.1 = role,
                Some(_) => {}
                None => roles.extend(at.map(|at| (at, role))),
            }
        }
        roles.into_iter().for_each(|(at, role)| self.recorder.mark(at, role));
    }

    /// `best[1][0] = 3 + min(best[2][0], best[2][1]) = 3 + min(7, 6) = 9.` The reason for it follows
    /// if it is a base case, or the first of its kind.
    pub fn caption(&mut self, state: State, working: &Working) -> String {
        let said = self.problem.tables[0].say(&mut self.table, state, working);
        let Branch { comment, is_base_case, .. } = &self.branches[working.branch];
        let why =
            Some(comment.clone()).filter(|_| self.told.insert(working.branch) || *is_base_case);
        let sum = format!("{} = {}.", self.name(state), formula(working));
        crate::words::listed([Some(sum), said, why].into_iter().flatten(), " ")
            .trim_end()
            .to_owned()
    }
}

/// The forms of a working that differ, with `=` between them.
pub fn formula(Working { named, valued, result, .. }: &Working) -> String {
    let mut forms = vec![if named.len() <= LONGEST_NAMED { named } else { valued }, valued, result];
    forms.dedup();
    crate::words::listed(forms, " = ")
}

/// The key of the listing's lines for a branch of the rule.
pub fn line(branch: usize) -> String {
    format!("case{branch}")
}
