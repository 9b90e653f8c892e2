//! A pasted or uploaded source becomes a run.

use super::problems;
use crate::contest::admission::{Attempt, SOURCE_LIMIT};
use crate::contest::web::Visit;
use crate::store::NewRun;
use crate::upload::{Body, Upload, shown};
use crate::{Refusal, Reply, source_name};
use axum::extract::Path;
use seedjudge_core::intake::is_archive;
use seedjudge_core::model::{Description, SourceFile};
use seedjudge_core::notebook::is_notebook;
use seedjudge_judge::problem::Problem;
use seedjudge_lang::source::script_of;

pub async fn submit(visit: Visit, Path(letter): Path<String>, body: Body) -> Reply {
    let admit = |visit: &_, upload: &_| admit(visit, &letter, upload);
    visit
        .take_run(body, SOURCE_LIMIT, admit, "problem.html", |it| problems::content(it, &letter))
        .await
}

fn admit(visit: &Visit, letter: &str, upload: &Upload) -> Result<i64, Refusal> {
    let (team, edition) = (&visit.require_member()?.id, visit.problem(letter)?);
    let source = visit.site.blocking(|| Ok(source(upload, edition.problem())))??;
    let stored_name = source.path.clone();
    let attempt = Attempt { at: visit.now, team, letter, files: vec![source] };
    let run = attempt.admit(visit.settings(), edition.problem()).map_err(|error| {
        let refusal = Refusal::from(error);
        let Some(file) = upload.files.first() else { return refusal };
        let (name, cause) = (shown(&file.path), refusal.message.replace(&stored_name, "it"));
        Refusal::bad(format!("{name} was not taken. {cause}"))
    })?;
    visit.count_run()?;
    visit.check_language(upload, edition.problem())?;
    visit.add_run(&NewRun { sending: upload.key(), ..run }, None)
}

/// The team's name for a file says its language, and is not stored.
fn source(upload: &Upload, problem: &Problem) -> Result<SourceFile, Refusal> {
    let languages = &problem.build.languages;
    let chosen = upload.language(languages);
    let (language, bytes) = match (&upload.files[..], upload.pasted()?) {
        ([], Some(pasted)) => (chosen, pasted),
        ([file], _) if is_archive(&file.path) => {
            let name = shown(&file.path);
            return Err(Refusal::bad(format!("{name} is an archive. Send the source itself.")));
        }
        ([file], _) if is_notebook(&file.path) => {
            let script = script_of(file).map_err(Refusal::bad)?;
            (Description::of_file(languages, &script.path), script.bytes)
        }
        ([file], _) => match (Description::of_file(languages, &file.path), chosen) {
            (Some(named), Some(chosen)) if named.id != chosen.id => {
                let (name, named, chosen) = (shown(&file.path), named.id, chosen.id);
                return Err(Refusal::bad(format!(
                    "{name} is {named} by its name, but {chosen} is chosen. Choose {named}, or rename the file."
                )));
            }
            (named, _) => (named.or(chosen), file.bytes.clone()),
        },
        _ => return Err(Refusal::bad("Send one file.")),
    };
    let language = language.ok_or_else(|| Refusal::bad("Choose the language."))?;
    Ok(SourceFile { path: source_name(problem, language), bytes })
}
