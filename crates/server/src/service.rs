//! What a contest or a course gives the server.

use super::store::{Depth, Ticket};
use super::{Account, Edition, Grader, Refusal, ServerError, Site, Visit};
use axum::Router;
use jiff::Timestamp;
use minijinja::{Environment, Value};
use std::path::PathBuf;
use std::sync::Arc;

/// What a page waits for a change in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watched {
    Own,
    /// Also what everyone's work adds up to, as on a scoreboard.
    Everyone,
}

pub trait Service: Sized + Send + Sync + 'static {
    /// The settings and the database at one moment, so that a page never waits for the disk.
    type Snapshot: Send + Sync;

    /// The id of the one account that sees everything.
    const STAFF: &str;
    /// `contest` or `course`.
    const NOUN: &str;
    /// What it calls its runs.
    const RUNS: &str;
    const COOKIE: &str;
    /// The address under which each problem has its page.
    const PROBLEMS: &str;

    fn grader(&self) -> &Grader;

    /// With `only`, nothing has changed since `previous` but that account's runs.
    fn snapshot(
        &self,
        previous: Option<&Self::Snapshot>,
        only: Option<&str>,
    ) -> Result<Self::Snapshot, ServerError>;

    /// The teams or the students.
    fn members(snapshot: &Self::Snapshot) -> &[Account];

    fn settings_files(&self) -> Vec<PathBuf>;

    /// Reads the settings again. After an error the old ones hold.
    fn reload(&self) -> Result<(), ServerError>;

    /// Reads again each problem that some process has asked a rejudge of.
    fn prepare_all(&self) -> Result<(), ServerError>;

    /// Judges a stored run and records the result. For a `JE`, gives the cause.
    fn judge(&self, ticket: &Ticket) -> Result<Option<String>, ServerError>;

    /// Adds to a judgement, and changes no verdict. `give_way` is called between its steps.
    fn explain(
        &self,
        ticket: &Ticket,
        depth: Depth,
        give_way: &(dyn Fn() + Sync),
    ) -> Result<(), ServerError>;

    fn routes() -> Router<Arc<Site<Self>>>;

    fn templates() -> &'static Environment<'static>;

    /// What its `frame.html` needs.
    fn frame(visit: &Visit<Self>) -> Value;

    /// Changes when a page should be fetched again. It is made only of what the visitor may see.
    fn version(visit: &Visit<Self>, watched: Watched) -> u64;

    /// When the clock alone next changes the version.
    fn next_change(visit: &Visit<Self>) -> Option<Timestamp>;

    /// The only way from a request to a problem.
    fn problem(visit: &Visit<Self>, key: &str) -> Result<Arc<Edition>, Refusal>;
}
