//! Dry runs as data: the one format that the terminal player and the page draw.
//!
//! A [`DryRun`] declares [`Panel`]s, each a list of [`Cell`]s and a way to lay them out. A
//! [`Frame`] holds only what changed, what to highlight and what to say, so a player knows nothing
//! of any problem: it applies changes to go forward and undoes them to go back ([`Playback`]).
//!
//! ```
//! use dungeon_learn::frames::{Panel, Recorder, Role, Tone};
//!
//! let mut recorder = Recorder::new("doubling", "Doubling", []);
//! let powers = recorder.panel(Panel::row("powers", 2));
//! recorder.chapter("Fill the row", &[powers], 100);
//! recorder.write(powers.cell(0), 1);
//! recorder.frame("base", "Start from 1.");
//! recorder.mark(powers.cell(0), Role::Read);
//! recorder.write(powers.cell(1), 2);
//! recorder.frame("fill", format_args!("2 x {} = {}", 1, 2));
//! let run = recorder.finish(2, "The answer is 2.");
//! assert_eq!(run.frames.len(), 3);
//! ```

mod listing;
mod number;
mod panel;
mod playback;
mod recorder;
mod run;

pub use listing::{Line, Listing};
pub use number::{Number, OrInfinity, Truth};
pub use panel::{Cell, Layout, Panel, Tone};
pub use playback::Playback;
pub use recorder::{At, PanelId, Recorder};
pub use run::{Change, Chapter, DryRun, Frame, Mark, Role};
