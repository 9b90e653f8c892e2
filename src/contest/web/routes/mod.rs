//! Every address that the server answers.

mod archives;
mod board;
mod changes;
mod extract;
mod judge;
mod messages;
mod problems;
mod runs;
mod session;
mod submit;

use super::guard::guard;
use super::refusal::Refusal;
use super::site::Site;
use crate::contest::templates;
use axum::extract::DefaultBodyLimit;
use axum::http::header;
use axum::routing::{MethodRouter, get, post};
use axum::{Router, middleware};
use std::sync::Arc;

const FORM_LIMIT: usize = 64 << 10;
/// Well above the limit on a source, so that most uploads over that are read to their end: a
/// browser that is cut off shows its own error instead of ours.
const UPLOAD_LIMIT: usize = 4 << 20;

pub fn router(site: Arc<Site>) -> Router {
    let submit = post(submit::submit).layer(DefaultBodyLimit::max(UPLOAD_LIMIT));
    Router::new()
        .route("/", get(problems::home))
        .route("/sign-in", get(session::form).post(session::sign_in))
        .route("/sign-out", post(session::sign_out))
        .route("/problems/{letter}", submit.get(problems::problem))
        .route("/problems/{letter}/samples.zip", get(archives::samples))
        .route("/problems/{letter}/data.zip", get(archives::all_cases))
        .route("/runs/{id}", get(runs::run))
        .route("/messages", get(messages::list).post(messages::send))
        .route("/messages/{id}", get(messages::list).post(messages::answer))
        .route("/board", get(board::public))
        .route("/board.json", get(board::clics))
        .route("/changes", get(changes::wait))
        .route("/judge", get(judge::runs))
        .route("/judge/board", get(board::unfrozen))
        .route("/judge/rejudge", post(judge::rejudge))
        .route("/judge/unfreeze", post(judge::unfreeze))
        .route("/static/contest.css", file("text/css; charset=utf-8", &templates::STYLE))
        .route("/static/live.js", file("text/javascript", include_str!("../static/live.js")))
        .route("/static/page.js", file("text/javascript", include_str!("../static/page.js")))
        .route("/static/icon.svg", file("image/svg+xml", include_str!("../static/icon.svg")))
        .fallback(async || Refusal::not_found())
        .method_not_allowed_fallback(async || Refusal::not_found())
        .layer(DefaultBodyLimit::max(FORM_LIMIT))
        .layer(middleware::from_fn_with_state(site.clone(), guard))
        .with_state(site)
}

fn file(kind: &'static str, text: &'static str) -> MethodRouter<Arc<Site>> {
    let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=600")];
    get(async move || (headers, text))
}
