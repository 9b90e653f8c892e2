//! The addresses that the LMS calls, or sends browsers to. Only their pages can be framed, and none
//! of them shows anyone's work.

pub mod arrival;
pub mod login;
pub mod picking;

use super::fields::{Fields, field};
use super::{TEMPLATES, Visit};
use crate::course::lms::tool::Tool;
use crate::course::lms::{Connection, registration, worker};
use crate::{Refusal, Reply, ServerError};
use axum::Json;
use axum::extract::{Path, Query};
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::{Html, IntoResponse};
use minijinja::{Value, context};
use serde_json::json;
use tokio::task::block_in_place;

/// For a page that holds nothing and can do nothing. An LMS that is not ours must show it too.
const ANY_SITE: &str = "*";

pub async fn keys(visit: Visit) -> Reply {
    let key = || visit.site.store().lms_record::<Tool>()?.map(|it| it.public_key()).transpose();
    let key = visit.site.blocking(key)?.ok_or_else(Refusal::not_found)?;
    Ok(Json(json!({ "keys": [key] })).into_response())
}

pub async fn register(
    visit: Visit,
    Path(secret): Path<String>,
    Query(sent): Query<Fields>,
) -> Reply {
    explaining(&visit, || {
        let token = sent.get("registration_token").map(String::as_str);
        registration::register(&visit.site, &secret, field(&sent, "openid_configuration"), token)?;
        block_in_place(|| worker::announce(&visit.site));
        page(&visit, ANY_SITE, context! { is_registered => true })
    })
}

fn connection(visit: &Visit) -> Result<Connection, Refusal> {
    let connection =
        visit.site.blocking(|| Connection::read(visit.settings(), visit.site.store()))?;
    connection.ok_or_else(|| Refusal::forbidden("No LMS is registered with this course yet."))
}

/// A refusal has to be readable inside the LMS's frame. A course with no LMS has none of these pages.
fn explaining(visit: &Visit, answer: impl FnOnce() -> Reply) -> Reply {
    if !visit.site.blocking(|| visit.site.store().lms_record::<Tool>()).is_ok_and(|it| it.is_some())
    {
        return Err(Refusal::not_found());
    }
    answer().or_else(|Refusal { status, message }| {
        Ok((status, page(visit, ANY_SITE, context! { refusal => message })?).into_response())
    })
}

/// `ancestors` are the origins that may frame it. Its forms may lead to the LMS, and on from there.
fn page(visit: &Visit, ancestors: &str, content: Value) -> Reply {
    let content =
        context! { noun => "course", title => visit.settings().title.as_str(), ..content };
    let page = TEMPLATES.get_template("lti.html").and_then(|template| template.render(content));
    let page = page.map_err(|error| visit.site.fault(ServerError::from(error)))?;
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; \
         frame-ancestors {ancestors}"
    );
    Ok(([(CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response())
}
