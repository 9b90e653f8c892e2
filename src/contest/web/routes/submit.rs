//! A pasted or uploaded source becomes a run.

use super::problems;
use crate::contest::admission::{self, Attempt};
use crate::contest::store::NewRun;
use crate::contest::web::refusal::{Refusal, Reply};
use crate::contest::web::visit::Visit;
use crate::model::{Description, SourceFile};
use axum::extract::multipart::MultipartError;
use axum::extract::{Multipart, Path};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use minijinja::context;
use std::time::Instant;

#[derive(Default)]
struct Fields {
    token: String,
    language: String,
    pasted: String,
    /// The file's name on the entrant's computer, and its bytes.
    upload: Option<(String, Vec<u8>)>,
}

pub async fn submit(visit: Visit, Path(letter): Path<String>, body: Multipart) -> Reply {
    visit.require_team()?;
    let mut fields = Fields::default();
    let read = fields.read(body).await.map_err(|error| match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => admission::too_large().into(),
        _ => Refusal::bad("The form did not arrive whole. Send it again."),
    });
    // A run's time is when its last byte came, or a slow upload would stop the clock.
    let visit = visit.renewed();
    let run = match read.and_then(|()| admit(&visit, &letter, &fields)) {
        Ok(run) => run,
        Err(refusal) => {
            let typed = context! { pasted => fields.pasted, chosen => fields.language };
            let content = context! { typed, ..problems::content(&visit, &letter)? };
            return visit.page_refusing(refusal, "problem.html", content);
        }
    };
    let stored = visit.site.change(move |site| {
        let ticket = site.jury.store.add_run(&run, None)?;
        site.to_judge.push(ticket.clone());
        Ok(ticket.run)
    });
    Ok(Redirect::to(&format!("/runs/{}", stored.await?)).into_response())
}

fn admit(visit: &Visit, letter: &str, fields: &Fields) -> Result<NewRun, Refusal> {
    let team = &visit.require_team()?.id;
    visit.require_own_form(&fields.token)?;
    let prepared = visit.problem(letter)?;
    let attempt = Attempt {
        at: visit.now,
        team,
        letter,
        files: vec![fields.source(&prepared.problem.build.languages)?],
    };
    let run = attempt.admit(visit.contest(), &prepared.problem)?;
    let throttle = &visit.site.runs;
    let too_often = |wait| Refusal::too_often(throttle.limit, "runs", wait);
    throttle.take(team, Instant::now()).map_err(too_often)?;
    Ok(run)
}

impl Fields {
    async fn read(&mut self, mut body: Multipart) -> Result<(), MultipartError> {
        while let Some(field) = body.next_field().await? {
            match (field.name(), field.file_name().unwrap_or_default().to_owned()) {
                (Some("token"), _) => self.token = field.text().await?,
                (Some("language"), _) => self.language = field.text().await?,
                (Some("source"), _) => self.pasted = field.text().await?,
                (Some("file"), name) if !name.is_empty() => {
                    self.upload = Some((name, field.bytes().await?.into()));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The entrant's name for a file says its language, and is used for nothing else.
    fn source(&self, languages: &[Description]) -> Result<SourceFile, Refusal> {
        let chosen = languages.iter().find(|language| language.id.id() == self.language);
        let (language, bytes) = match (&self.upload, self.pasted.trim().is_empty()) {
            (Some((name, bytes)), true) => {
                (Description::of_file(languages, name).or(chosen), bytes.clone())
            }
            // A browser sends every pasted line with CRLF, whatever it had.
            (None, false) => (chosen, self.pasted.replace("\r\n", "\n").into_bytes()),
            (None, true) => return Err(Refusal::bad("Paste a source, or choose a file.")),
            (Some(_), false) => {
                return Err(Refusal::bad("There is both pasted text and a file. Send just one."));
            }
        };
        let language = language.ok_or_else(|| Refusal::bad("Choose the language."))?;
        Ok(SourceFile { path: format!("main.{}", language.extensions[0]), bytes })
    }
}
