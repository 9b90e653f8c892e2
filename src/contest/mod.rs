//! A contest: its settings, its log of runs, the standings, and the web server.

mod admission;
mod board;
mod elapsed;
mod error;
mod judgement;
mod jury;
mod password_sheet;
mod replay;
mod roster;
mod runs_csv;
mod schedule;
mod secrets;
mod settings;
mod standings;
mod store;
mod templates;
mod terminal;
pub mod web;

pub use admission::Attempt;
pub use board::RunLog;
pub use elapsed::Elapsed;
pub use error::ContestError;
pub use jury::Jury;
pub use password_sheet::PasswordSheet;
pub use replay::{REPLAY_SCRIPT, replay};
pub use roster::Team;
pub use schedule::Phase;
pub use settings::{Contest, DEFAULT_PENALTY};
pub use store::{Store, StoredRun};
pub use terminal::runs_table;

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(2008), failure_persistence: None, ..Config::default() }
}
