//! A problem's cases as a zip: the samples from the start, and all of them after the end.

use crate::contest::web::refusal::{Refusal, Reply};
use crate::contest::web::visit::Visit;
use crate::model::Content;
use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;

pub async fn samples(visit: Visit, Path(letter): Path<String>) -> Reply {
    let samples = visit.problem(&letter)?.samples();
    let files = samples.iter().flat_map(|sample| sample.download.named(&sample.name)).collect();
    download(&visit, &letter, "samples", files).await
}

pub async fn all_cases(visit: Visit, Path(letter): Path<String>) -> Reply {
    visit.require_account()?;
    if !visit.audience().sees_hidden_cases() {
        return Err(Refusal::forbidden("The test data can be had after the end."));
    }
    let prepared = visit.problem(&letter)?;
    let files =
        prepared.cases.iter().flat_map(|it| it.own_files().named(&it.file_stem())).collect();
    download(&visit, &letter, "data", files).await
}

async fn download(visit: &Visit, letter: &str, name: &str, files: Vec<(String, Content)>) -> Reply {
    let zip = visit.site.blocking(move |site| Ok(site.archives.of(&files)?)).await?;
    let disposition = format!("attachment; filename=\"{letter}-{name}.zip\"");
    let headers =
        [(header::CONTENT_TYPE, "application/zip"), (header::CONTENT_DISPOSITION, &disposition)];
    Ok((headers, zip).into_response())
}
