//! A contest: its settings, its log of runs, the standings, and its pages.

mod admission;
mod board;
mod elapsed;
mod judgement;
mod replay;
mod roster;
mod runs_csv;
mod schedule;
mod served;
mod settings;
mod standings;
mod templates;
mod terminal;
mod web;

pub use admission::Attempt;
pub use board::RunLog;
pub use elapsed::Elapsed;
pub use judgement::Judgement;
pub use replay::{REPLAY_SCRIPT, replay};
pub use schedule::Phase;
pub use served::ServedContest;
pub use settings::{Contest, DEFAULT_PENALTY};
pub use terminal::runs_table;

pub type Team = crate::Account;
