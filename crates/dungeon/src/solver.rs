//! The questions that can be asked of a grid, and which algorithm answers each.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::board::{Board, IMPOSSIBLE, NO_CAP, possible};
use crate::four_way;
use crate::four_way::once::{Bounds, Clock};
use crate::four_way::repeat::{self, Extent};
use crate::kernel::{self, Kernel};
use crate::methods::{self, Silent};
use crate::{
    Effort, Error, Grid, GridView, Loss, Method, Moves, Needs, Outcome, Rooms, Route, Rules, Step,
};

/// Asks questions of a grid under some [`Rules`].
///
/// ```
/// use dungeon::{Grid, Method, Outcome, Rules, Solver};
///
/// let grid = Grid::from_rows([[1, -3], [0, -2]])?;
/// let rules = Rules::default();
/// let solver = Solver::new(&grid, &rules).method(Method::Table);
/// assert_eq!(solver.answer()?, Outcome::Won(2));
/// # Ok::<(), dungeon::Error>(())
/// ```
///
/// # Errors
/// Every question fails if the rules do not fit the grid (a start in a wall, say), if the method
/// cannot follow them or would not finish, or if memory runs out.
#[derive(Clone, Copy)]
#[must_use]
pub struct Solver<'a> {
    source: Source<'a>,
    rules: &'a Rules,
    method: Method,
    threads: Option<NonZeroUsize>,
    budget: Duration,
    progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Solver<'a> {
    /// A solver with [`Method::Auto`], as many threads as help, and a budget of ten seconds.
    pub fn new(grid: &'a Grid<'a>, rules: &'a Rules) -> Self {
        Self::with_source(Source::Grid(grid), rules)
    }

    /// A solver that converts the rooms of `view` as it goes, and keeps no copy of them.
    ///
    /// It gives answers and routes by [`Method::Auto`], moving right and down, with the view's
    /// own walls. Anything else fails with [`Error::NeedsGrid`].
    pub fn for_view(view: &'a GridView<'a>, rules: &'a Rules) -> Self {
        Self::with_source(Source::View(view), rules)
    }

    fn with_source(source: Source<'a>, rules: &'a Rules) -> Self {
        Self {
            source,
            rules,
            method: Method::Auto,
            threads: None,
            budget: Duration::from_secs(10),
            progress: &|_| {},
        }
    }

    /// Uses this method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Uses at most this many threads, the caller's included. No result depends on the number.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Gives up after this long, in four directions with rooms that act once.
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget, ..self }
    }

    /// Calls `report` now and then, from any thread, with the share of the work done, from 0 to 1.
    /// Work of several passes starts again from 0 for each.
    pub fn progress(self, report: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress: report, ..self }
    }

    /// The least starting health. No route is worked out.
    pub fn answer(&self) -> Result<Outcome<i64>, Error> {
        self.least_health(None)
    }

    /// Whether `health` is enough. No route is worked out.
    pub fn is_enough(&self, health: i64) -> Result<Outcome<()>, Error> {
        let outcome = self.least_health(Some(health))?;
        Ok(outcome.map(drop))
    }

    /// A route from the least starting health.
    ///
    /// Moving right and down, it steps to the neighbour that needs less, and right on a tie.
    pub fn route(&self) -> Result<Outcome<Route>, Error> {
        self.route_from(None)
    }

    /// A route from `health`, if that is enough.
    pub fn route_with(&self, health: i64) -> Result<Outcome<Route>, Error> {
        self.route_from(Some(health))
    }

    /// The least health on entering each room. The table is the same whatever the method, and
    /// is always filled the fastest way.
    ///
    /// # Errors
    /// Also [`Error::NeedsDependOnRoute`], in four directions with rooms that act once.
    pub fn needs(&self) -> Result<Needs, Error> {
        let board = self.board(None)?;
        let needs = match (self.rules.moves, self.rules.rooms) {
            _ if board.view.is_some() => return Err(Error::NeedsGrid),
            (Moves::RightDown, _) => kernel::needs(&board, self.progress)?,
            (Moves::Four, Rooms::Repeat) => {
                repeat::Dijkstra::run(&board, Extent::EveryRoom, self.progress)?.needs()?
            }
            (Moves::Four, Rooms::Once) => return Err(Error::NeedsDependOnRoute),
        };
        Ok(Needs { cols: board.cols, needs })
    }

    /// Runs a textbook method and shows each [`Step`] to `observer`.
    /// The result is the answer, or `None` if there is no route.
    ///
    /// Plain recursion is not refused here, however long it would take: the observer can end the
    /// run, which then fails with [`Error::Stopped`].
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// # use dungeon::{Grid, Method, Rules, Solver, Step};
    /// let grid = Grid::from_rows([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?;
    /// let mut hits = 0;
    /// let answer = Solver::new(&grid, &Rules::default()).method(Method::Memo).watch(|step| {
    ///     if let Step::Recalled { .. } = step {
    ///         hits += 1;
    ///     }
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((answer, hits), (Some(7), 4));
    /// # Ok::<(), dungeon::Error>(())
    /// ```
    pub fn watch(
        &self,
        mut observer: impl FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Option<i64>, Error> {
        let board = self.board(None)?;
        if board.goal_is_behind() {
            return Ok(None);
        }
        methods::check_depth(&board, self.method)?;
        methods::answer(&board, self.method, &mut observer).map(possible)
    }

    /// Whether walls cut the goal off from the start in all four directions, whatever the health
    /// and the moves that the rules allow.
    pub fn is_walled_off(&self) -> Result<bool, Error> {
        match self.source {
            Source::Grid(grid) => four_way::is_walled_off(&Board::new(grid, self.rules)?),
            Source::View(_) => Err(Error::NeedsGrid),
        }
    }

    /// What a textbook method would cost, without running it.
    pub fn effort(&self) -> Result<Effort, Error> {
        methods::effort(&self.board(None)?, self.method)
    }

    /// The least starting health; or, if `asked` about a health, some health up to it that wins.
    fn least_health(&self, asked: Option<i64>) -> Result<Outcome<i64>, Error> {
        let board = &self.board(asked)?;
        let need = match self.algorithm(board)? {
            Algorithm::None => IMPOSSIBLE,
            Algorithm::Textbook => methods::answer(board, self.method, &mut Silent)?,
            Algorithm::Kernel => self.kernel(board).answer()?,
            Algorithm::Repeat => {
                repeat::Dijkstra::run(board, Extent::Start(board.cap), self.progress)?
                    .need(board.start)
            }
            Algorithm::Once => {
                let clock = Clock::start(self.budget, self.progress);
                let bounds = Bounds::search(board, asked, &clock)?;
                return self.judge(board, bounds.low, bounds.high, asked, Ok);
            }
        };
        self.judge(board, need, need, asked, Ok)
    }

    fn route_from(&self, asked: Option<i64>) -> Result<Outcome<Route>, Error> {
        let board = &self.board(asked)?;
        let (need, rooms) = match self.algorithm(board)? {
            Algorithm::None => (IMPOSSIBLE, Vec::new()),
            Algorithm::Textbook => methods::route(board, self.method)?,
            Algorithm::Kernel => self.kernel(board).route()?,
            Algorithm::Repeat => {
                let search = repeat::Dijkstra::run(board, Extent::Route, self.progress)?;
                let need = search.need(board.start);
                return self.judge(board, need, need, asked, |health| search.route(health));
            }
            Algorithm::Once => {
                let clock = Clock::start(self.budget, self.progress);
                let mut bounds = Bounds::search(board, asked, &clock.leaving_time_for_route())?;
                let route = bounds.route(asked, &clock)?;
                return self.judge(board, bounds.low, bounds.high, asked, |_| {
                    Ok(route.expect("the upper bound comes with its route"))
                });
            }
        };
        self.judge(board, need, need, asked, |health| Route::walk(board, health, rooms))
    }

    /// The outcome, given that the least starting health lies in `low..=high`.
    /// `win` makes what was asked for from a health that is enough.
    fn judge<T>(
        &self,
        board: &Board,
        low: i64,
        high: i64,
        asked: Option<i64>,
        win: impl FnOnce(i64) -> Result<T, Error>,
    ) -> Result<Outcome<T>, Error> {
        Ok(match asked {
            _ if low > asked.unwrap_or(board.cap) => {
                Outcome::Lost(self.why_lost(board, low, asked)?)
            }
            Some(health) if health >= high => Outcome::Won(win(health)?),
            Some(_) => Outcome::Undecided { at_least: low, best: None },
            None if low >= high => Outcome::Won(win(high)?),
            None => {
                Outcome::Undecided { at_least: low, best: possible(high).map(win).transpose()? }
            }
        })
    }

    fn why_lost(&self, board: &Board, low: i64, asked: Option<i64>) -> Result<Loss, Error> {
        if asked.is_some() && low <= board.cap {
            return Ok(Loss::TooLittleHealth);
        }
        let walled_off = match self.rules.moves {
            Moves::RightDown if board.goal_is_behind() => return Ok(Loss::GoalBehind),
            _ if board.cap == NO_CAP => true,
            _ if !board.may_have_walls() => false,
            Moves::RightDown => {
                self.kernel(&Board { cap: NO_CAP, ..*board }).answer()? == IMPOSSIBLE
            }
            Moves::Four => four_way::is_walled_off(board)?,
        };
        Ok(if walled_off { Loss::WalledOff } else { Loss::OverCap })
    }

    /// The grid under its rules, if the method can follow them and `asked` is a possible health.
    fn board(&self, asked: Option<i64>) -> Result<Board<'a>, Error> {
        let Self { rules, method, .. } = *self;
        if method != Method::Auto && rules.moves == Moves::Four {
            return Err(Error::Unsupported { method, rule: "moves in four directions" });
        }
        if method != Method::Auto && rules.max_health.is_some() {
            return Err(Error::Unsupported { method, rule: "a maximum health" });
        }
        let board = match self.source {
            Source::Grid(grid) => Board::new(grid, rules)?,
            Source::View(view) => self.board_of_view(view)?,
        };
        if rules.moves == Moves::Four {
            four_way::check_size(&board)?;
        }
        if let Some(health) = asked {
            board.check_health("starting health", health)?;
        }
        Ok(board)
    }

    fn board_of_view(&self, view: &'a GridView) -> Result<Board<'a>, Error> {
        let Self { rules, method, .. } = *self;
        if method != Method::Auto || rules.moves != Moves::RightDown || rules.walls.is_some() {
            return Err(Error::NeedsGrid);
        }
        let board = Board::of_view(view, rules)?;
        // The kernel checks only the items between the start and the goal.
        if board.span() != (board.rows, board.cols) {
            view.check(self.threads)?;
        }
        Ok(board)
    }

    fn algorithm(&self, board: &Board) -> Result<Algorithm, Error> {
        Ok(match (self.rules.moves, self.rules.rooms) {
            (Moves::RightDown, _) if board.goal_is_behind() => Algorithm::None,
            (Moves::RightDown, _) if self.method != Method::Auto => {
                methods::check_depth(board, self.method)?;
                methods::check_calls(board, self.method)?;
                Algorithm::Textbook
            }
            (Moves::RightDown, _) => Algorithm::Kernel,
            // A walk of one room is the same under every rule.
            (Moves::Four, _) if board.start == board.goal => Algorithm::Kernel,
            (Moves::Four, Rooms::Repeat) => Algorithm::Repeat,
            (Moves::Four, Rooms::Once) => Algorithm::Once,
        })
    }

    fn kernel<'b>(&'b self, board: &'b Board) -> Kernel<'b> {
        Kernel::new(board, self.threads, self.progress)
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("method", &self.method)
            .field("threads", &self.threads)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Grid(&'a Grid<'a>),
    View(&'a GridView<'a>),
}

enum Algorithm {
    /// The goal is behind a knight who moves right and down.
    None,
    Textbook,
    Kernel,
    Repeat,
    Once,
}
