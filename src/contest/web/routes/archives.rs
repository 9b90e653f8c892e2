//! A problem's cases as a zip: the samples from the start, and all of them after the end.

use crate::contest::web::refusal::{Refusal, Reply};
use crate::contest::web::visit::Visit;
use crate::judge::ReadyCase;
use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;

pub async fn samples(visit: Visit, Path(letter): Path<String>) -> Reply {
    download(&visit, &letter, "samples", |case| !case.record.hidden).await
}

pub async fn all_cases(visit: Visit, Path(letter): Path<String>) -> Reply {
    visit.require_account()?;
    if !visit.audience().sees_hidden_cases() {
        return Err(Refusal::forbidden("The test data can be had after the end."));
    }
    download(&visit, &letter, "data", |_| true).await
}

async fn download(
    visit: &Visit,
    letter: &str,
    name: &str,
    wanted: fn(&ReadyCase) -> bool,
) -> Reply {
    let cases: Vec<_> =
        visit.problem(letter)?.cases.iter().filter(|it| wanted(it)).cloned().collect();
    let zip = visit.site.blocking(move |site| Ok(site.archives.of(&cases)?)).await?;
    let disposition = format!("attachment; filename=\"{letter}-{name}.zip\"");
    let headers =
        [(header::CONTENT_TYPE, "application/zip"), (header::CONTENT_DISPOSITION, &disposition)];
    Ok((headers, zip).into_response())
}
