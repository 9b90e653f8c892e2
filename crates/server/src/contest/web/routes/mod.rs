//! The contest's own addresses.

mod archives;
mod board;
mod judge;
mod messages;
mod problems;
mod runs;
mod submit;
mod unfreeze;

use crate::contest::{Contest, templates};
use crate::{Site, static_file, upload};
use axum::Router;
use axum::routing::{get, post};
use std::sync::Arc;

pub fn all() -> Router<Arc<Site<Contest>>> {
    Router::new()
        .route("/", get(problems::home))
        .route("/problems/{key}", post(submit::submit).layer(upload::room()).get(problems::problem))
        .route("/problems/{key}/data.zip", get(archives::all_cases))
        .route("/runs/{id}", get(runs::run))
        .route("/messages", get(messages::list).post(messages::send))
        .route("/messages/{id}", get(messages::list).post(messages::answer))
        .route("/messages/{id}/withdraw", post(messages::withdraw))
        .route("/board", get(board::public))
        .route("/board.json", get(board::clics))
        .route("/judge", get(judge::runs))
        .route("/judge/board", get(board::unfrozen))
        .route("/judge/rejudge", post(judge::rejudge))
        .route("/judge/unfreeze", get(unfreeze::page).post(unfreeze::unfreeze))
        .route("/static/contest.css", static_file("text/css; charset=utf-8", &templates::STYLE))
}
