//! How a page learns that it is out of date: a request that is answered when something changes.

use crate::contest::web::visit::Visit;
use axum::extract::Query;
use serde::Deserialize;
use std::time::Duration;
use tokio::time::{Instant, timeout_at};

/// Shorter than a proxy's patience.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

#[derive(Deserialize)]
pub struct Seen {
    version: String,
    /// Present when the page shows the board.
    board: Option<String>,
}

/// Answers with the visitor's version, once it is not the one seen or the wait is up.
pub async fn wait(mut visit: Visit, Query(seen): Query<Seen>) -> String {
    let mut changes = visit.site.snapshot.subscribe();
    let deadline = Instant::now() + LONGEST_WAIT;
    loop {
        // After subscribing, so that no change falls between the look and the wait.
        visit = visit.renewed();
        let version = visit.version(seen.board.is_some());
        if version != seen.version || Instant::now() >= deadline {
            return version;
        }
        let next_phase = visit.contest().schedule.next_phase_at(visit.now);
        let wait =
            next_phase.map_or(LONGEST_WAIT, |at| at.duration_since(visit.now).unsigned_abs());
        // Either way, the next look tells what happened.
        let _ = timeout_at(deadline.min(Instant::now() + wait), changes.changed()).await;
    }
}
