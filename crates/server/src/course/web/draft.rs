//! Saves what a student has in the editor.

use super::Visit;
use crate::store::{Draft, TextFile};
use crate::upload::{Body, MOST_FILES};
use crate::{Refusal, Reply};
use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use seedjudge_core::model::Size;
use serde_json::json;

/// For the names and texts of one draft, which is sent whole at each pause in the typing.
pub const DRAFT_LIMIT: Size = Size(1 << 20);

/// Answers with the revision that is stored, and with its files if they are another tab's.
pub async fn save(visit: Visit, Path(name): Path<String>, body: Body) -> Reply {
    let account = visit.require_member()?.id.clone();
    let (visit, upload, read) = visit.receive(body, DRAFT_LIMIT).await;
    read?;
    let (problem, site) = (visit.assignment(&name)?.name(), &visit.site);
    site.drafts.count(&account, "saves")?;
    let files: Vec<TextFile> =
        serde_json::from_str(upload.text("files")).map_err(|_| Refusal::unreadable())?;
    let size: usize = files.iter().map(|file| file.path.len() + file.text.len()).sum();
    if size as u64 > DRAFT_LIMIT.0 || !(1..=MOST_FILES).contains(&files.len()) {
        return Err(Refusal::bad(format!(
            "A draft has 1 to {MOST_FILES} files, of up to {DRAFT_LIMIT} in all."
        )));
    }
    let draft = Draft { at: visit.now, files };
    let save = || site.store().save_draft(&account, problem, upload.text("basis"), &draft);
    Ok(match site.blocking(save)? {
        None => Json(json!({ "revision": draft.revision() })).into_response(),
        Some(other) => {
            let other = json!({ "revision": other.revision(), "files": other.files });
            (StatusCode::CONFLICT, Json(other)).into_response()
        }
    })
}
