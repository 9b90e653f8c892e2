//! The addresses that a contest and a course both answer.

use super::guard::guard;
use super::{Refusal, Service, Site, changes, problem_page, session};
use axum::http::header;
use axum::routing::{MethodRouter, get, post};
use axum::{Router, middleware};
use std::sync::Arc;

pub fn router<S: Service>(site: Arc<Site<S>>) -> Router {
    let of_problem = |rest: &str| format!("{}/{{key}}/{rest}", S::PROBLEMS);
    let script = |text| static_file("text/javascript", text);
    S::routes()
        .route("/sign-in", get(session::form).post(session::sign_in))
        .route("/sign-out", post(session::sign_out))
        .route("/changes", get(changes::wait))
        .route(&of_problem("samples.zip"), get(problem_page::samples))
        .route(&of_problem("starter.zip"), get(problem_page::starter))
        .route(&of_problem("files/{name}"), get(problem_page::figure))
        .route("/static/live.js", script(include_str!("static/live.js")))
        .route("/static/forms.js", script(include_str!("static/forms.js")))
        .route("/static/page.js", script(include_str!("static/page.js")))
        .route("/static/icon.svg", static_file("image/svg+xml", include_str!("static/icon.svg")))
        .fallback(async || Refusal::not_found())
        .method_not_allowed_fallback(async || Refusal::not_found())
        .layer(middleware::from_fn_with_state(site.clone(), guard))
        .with_state(site)
}

pub fn static_file<S: Service>(
    kind: &'static str,
    text: &'static str,
) -> MethodRouter<Arc<Site<S>>> {
    let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=600")];
    get(async move || (headers, text))
}
