//! The pages of a contest or a course, as the server needs them.

use super::{Change, Refusal, Routes, Served, ServerError, Settings, Site, Visit};
use jiff::Timestamp;
use minijinja::{Environment, Value};
use std::sync::Arc;

/// What a page waits for a change in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watched {
    Own,
    /// Also what everyone's work adds up to, as on a scoreboard.
    Everyone,
}

pub trait Service: Settings {
    /// The settings and the database at one moment, so that a page never waits for the disk.
    type Snapshot: Send + Sync;
    /// What its pages keep for as long as the server runs.
    type Memory: Default + Send + Sync;

    /// What it calls its runs, and the address under which each has its page.
    const RUNS: &str;
    const COOKIE: &str;
    /// The address under which each problem has its page.
    const PROBLEMS: &str;
    /// The addresses to which another site may send a form.
    const OPEN_TO_OTHER_SITES: &[&str] = &[];

    /// `change` is all that has happened since `previous`.
    fn snapshot(
        served: &Served<Self>,
        previous: Option<&Self::Snapshot>,
        change: &Change,
    ) -> Result<Self::Snapshot, ServerError>;

    fn settings_in(snapshot: &Self::Snapshot) -> &Self;

    /// Adds its own.
    fn routes(routes: Routes<Self>) -> Routes<Self>;

    /// Starts its own threads.
    fn start(_: &Arc<Site<Self>>) {}

    fn templates() -> &'static Environment<'static>;

    /// What its `frame.html` needs.
    fn frame(visit: &Visit<Self>) -> Value;

    /// Changes when a page should be fetched again. It is made only of what the visitor may see.
    fn version(visit: &Visit<Self>, watched: Watched) -> u64;

    /// When the clock alone next changes the version.
    fn next_change(visit: &Visit<Self>) -> Option<Timestamp>;

    /// Refuses a visitor who may not read this problem yet.
    fn require_open(visit: &Visit<Self>, key: &str) -> Result<(), Refusal>;
}
