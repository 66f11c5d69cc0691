//! The evidence against a wrong answer: a route that survives on less, or where every route dies.

use dungeon::{Grid, Pos, Rules, Solver};

use super::dry_run::{Fate, fates};
use crate::builtin::grids::to_grid;
use crate::{Evidence, Figure, Look, Refusal, Value};

pub fn evidence(args: &[Value], got: Option<i64>) -> Result<Evidence, Refusal> {
    let (grid, rules) = (&to_grid(args)?, Rules::default());
    let solver = Solver::new(grid, &rules);
    let route = solver.route()?.won().expect("the classic rules always leave a route");
    let (answer, needs) = (route.starting_health(), solver.needs()?);
    let need = |pos| (needs.get(pos).unwrap_or(0).to_string(), Look::Plain);
    let size = (grid.rows(), grid.cols());
    let table =
        Some(("The least health on entering each room", Figure::new("Health needed", size, need)));
    let rooms = Figure::new("The rooms", size, |pos| match grid.get(pos).unwrap_or(0) {
        room @ ..0 => (room.to_string(), Look::Loss),
        room @ 0 => (room.to_string(), Look::Plain),
        room @ 1.. => (room.to_string(), Look::Gain),
    });
    let (heading, opening) = match got {
        Some(got) if got < 1 => (
            format!("Why {got} is not enough"),
            format!("With {got} health the knight is dead before he sets out. "),
        ),
        Some(got) if got < answer => return Ok(Evidence { table, ..deaths(grid, rooms, got) }),
        _ => (format!("Why {answer} is enough"), String::new()),
    };
    let opening = format!("{opening}From {answer} he survives this route.");
    let health = Vec::from_iter(route.health().iter().map(i64::to_string)).join(" → ");
    let rooms = rooms.with_route(route.rooms());
    Ok(Evidence {
        heading,
        text: format!("{opening} His moves are {}.", route.moves()),
        illustrated: Some((format!("{opening} His health goes {health}."), vec![rooms])),
        table,
        ..Evidence::default()
    })
}

fn deaths(grid: &Grid, rooms: Figure, health: i64) -> Evidence {
    let fates = fates(grid, &Rules::default(), health);
    let left =
        Figure::new("The most health left after each room", (grid.rows(), grid.cols()), |pos| {
            match fates[pos.row * grid.cols() + pos.col] {
                Fate::Alive(left) => (left.to_string(), Look::Plain),
                Fate::Dead(left) => (left.to_string(), Look::Dead),
                Fate::Unreached => (String::new(), Look::Blank),
            }
        });
    let dead = (0..fates.len()).filter(|&at| matches!(fates[at], Fate::Dead(_)));
    let places = dead.map(|at| Pos::new(at / grid.cols(), at % grid.cols()));
    let furthest = places.max_by_key(|pos| pos.row + pos.col).unwrap_or_default();
    let opening = format!("From {health}, every route dies.");
    Evidence {
        heading: format!("Why {health} is not enough"),
        text: format!("{opening} None gets further than room {furthest}."),
        illustrated: Some((format!("{opening} Parentheses mark where."), vec![rooms, left])),
        ..Evidence::default()
    }
}
