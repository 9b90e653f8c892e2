//! The scoreboard, which needs no signing in, so that a projector holds no one's session.

use super::unfreeze::Doubts;
use crate::contest::Elapsed;
use crate::contest::web::Visit;
use crate::contest::web::snapshot::Standings;
use crate::{Reply, Watched};
use axum::extract::Query;
use axum::http::header;
use axum::response::IntoResponse;
use minijinja::context;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Layout {
    projector: Option<String>,
}

/// Frozen for the judge too, whose laptop may be the one on the projector.
pub async fn public(visit: Visit, Query(layout): Query<Layout>) -> Reply {
    page(&visit, &visit.snapshot.public, layout.projector.is_some(), false)
}

pub async fn unfrozen(visit: Visit) -> Reply {
    page(&visit, &visit.snapshot.unfrozen, false, true)
}

pub async fn clics(visit: Visit) -> Reply {
    let at = Elapsed::between(visit.settings().schedule.start, visit.now);
    let board = visit.snapshot.log.clone().board(at, visit.snapshot.freeze);
    let json = board.after_thaw(visit.snapshot.thaw).clics();
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}

fn page(visit: &Visit, standings: &Standings, projector: bool, unfrozen: bool) -> Reply {
    let table = standings.html().map_err(|error| visit.site.fault(error))?;
    let doubts = if projector { Doubts::default() } else { Doubts::known(visit) };
    visit.page_watching(
        Watched::Everyone,
        "board.html",
        context! { table, projector, unfrozen, ..doubts.view() },
    )
}
