//! A request that is turned down, and the page that says why.

use super::templates;
use axum::Extension;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use minijinja::context;
use seedjudge_core::model::InputError;
use std::fmt::Display;

pub type Reply = Result<Response, Refusal>;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: StatusCode,
    /// Whole sentences.
    pub message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    /// Sends the browser to the sign-in page.
    pub fn not_signed_in() -> Self {
        Self::new(StatusCode::SEE_OTHER, "Sign in first.")
    }

    pub fn bad(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn forbidden(message: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    /// What the form was filled in for has changed since.
    pub fn conflict(message: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "There is no such page.")
    }

    pub fn unreadable() -> Self {
        Self::bad("This address or form is not one that the server can read.")
    }

    pub fn fault(staff: &str) -> Self {
        let message = format!("Something went wrong on our side. Please tell the {staff}.");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        let parts = [Some(error.to_string()), error.hint().map(str::to_owned)];
        Self::bad(parts.into_iter().flatten().map(sentence).collect::<Vec<_>>().join(" "))
    }
}

fn sentence(mut text: String) -> String {
    // A file's name keeps its case.
    if text.split(' ').next().is_some_and(|word| word.bytes().all(|b| b.is_ascii_lowercase()))
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    format!("{}.", text.trim_end_matches('.'))
}

/// The guard makes the page, since it knows the request.
impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Extension(self)).into_response()
    }
}

impl Refusal {
    /// `noun` is what is served, and `wanted` the page to come back to after signing in.
    pub(super) fn page(self, noun: &str, wanted: Option<&str>) -> Response {
        if self.status == StatusCode::SEE_OTHER {
            let next = wanted
                .filter(|it| *it != "/")
                .map(|it| format!("?next={}", templates::segment(it)));
            return Redirect::to(&format!("/sign-in{}", next.unwrap_or_default())).into_response();
        }
        let context = context! { message => self.message.as_str(), noun };
        let page = templates::render("refusal.html", context);
        (self.status, page.map(Html).map_err(|_| self.message)).into_response()
    }
}
