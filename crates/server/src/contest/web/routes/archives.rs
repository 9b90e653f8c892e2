//! All of a problem's cases as a zip, after the end.

use crate::contest::web::Visit;
use crate::{Refusal, Reply, problem_page};
use axum::extract::Path;

pub async fn all_cases(visit: Visit, Path(letter): Path<String>) -> Reply {
    if !visit.audience().sees_hidden_cases() {
        return Err(Refusal::forbidden("The test data can be had after the end."));
    }
    let edition = visit.problem(&letter)?;
    let cases = edition.prepared.cases.iter();
    let files = cases.flat_map(|it| it.own_files().named(&it.file_stem())).collect();
    problem_page::zip(&visit, &format!("{letter}-data.zip"), files)
}
