//! How a page learns that it is out of date: a request that is answered when something changes.

use super::{Service, Visit, Watched};
use axum::extract::Query;
use serde::Deserialize;
use std::time::Duration;
use tokio::time::{Instant, timeout_at};

/// Shorter than a proxy's patience.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

#[derive(Deserialize)]
pub struct Seen {
    version: String,
    /// Present when the page shows everyone's work.
    board: Option<String>,
}

/// Answers with the visitor's version, once it is not the one seen or the wait is up.
pub async fn wait<S: Service>(mut visit: Visit<S>, Query(seen): Query<Seen>) -> String {
    let mut changes = visit.site.reading.subscribe();
    let watched = if seen.board.is_some() { Watched::Everyone } else { Watched::Own };
    let deadline = Instant::now() + LONGEST_WAIT;
    loop {
        // After subscribing, so that no change falls between the look and the wait.
        visit = visit.renewed();
        let version = visit.version(watched);
        if version != seen.version || Instant::now() >= deadline {
            return version;
        }
        let next_change = S::next_change(&visit);
        let wait =
            next_change.map_or(LONGEST_WAIT, |at| at.duration_since(visit.now).unsigned_abs());
        // Either way, the next look tells what happened.
        let _ =
            timeout_at(deadline.min(Instant::now() + wait.min(LONGEST_WAIT)), changes.changed())
                .await;
    }
}
