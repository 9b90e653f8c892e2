//! A problem's cases as a zip: the samples from the start, and all of them after the end.

use crate::contest::Audience;
use crate::contest::web::refusal::{Refusal, Reply};
use crate::contest::web::visit::Visit;
use crate::judge::ReadyCase;
use axum::body::Bytes;
use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;
use std::collections::HashMap;
use std::io::{self, Cursor, Write};
use std::sync::{Mutex, PoisonError};
use zip::{ZipWriter, write::SimpleFileOptions};

/// Each is packed once, since the whole room asks in the same minute. The key is the names and
/// digests of its cases.
#[derive(Default)]
pub struct Archives(Mutex<HashMap<Vec<[String; 2]>, Bytes>>);

pub async fn samples(visit: Visit, Path(letter): Path<String>) -> Reply {
    download(&visit, &letter, "samples", |case| !case.record.hidden).await
}

pub async fn all_cases(visit: Visit, Path(letter): Path<String>) -> Reply {
    visit.require_account()?;
    if matches!(visit.audience(), Audience::TeamDuringContest { .. }) {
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

impl Archives {
    fn of(&self, cases: &[ReadyCase]) -> io::Result<Bytes> {
        let key =
            cases.iter().map(|it| [it.record.name.clone(), it.record.digest.clone()]).collect();
        let mut packed = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(zip) = packed.get(&key) {
            return Ok(zip.clone());
        }
        Ok(packed.entry(key).or_insert(pack(cases)?).clone())
    }
}

fn pack(cases: &[ReadyCase]) -> io::Result<Bytes> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for case in cases {
        for (ending, bytes) in [("in", &case.input), ("out", &case.answer)] {
            zip.start_file(format!("{}.{ending}", case.record.name), SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner().into())
}
