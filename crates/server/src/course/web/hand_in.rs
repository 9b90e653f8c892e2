//! The editor's tabs, pasted text, files or a zip become a hand-in. What is refused is not stored and costs no attempt.

use super::fields::not_a;
use super::{Visit, assignments, decision};
use crate::course::work::Work;
use crate::store::NewRun;
use crate::upload::{Body, SIZE_LIMIT, Upload, shown};
use crate::{Refusal, Reply, new_run, source_name};
use axum::extract::Path;
use jiff::Timestamp;
use minijinja::context;
use seedjudge_core::intake;
use seedjudge_core::model::text::{is_invisible, listed};
use seedjudge_core::model::{InputError, Language, SourceFile, moment};
use seedjudge_judge::problem::Problem;
use seedjudge_judge::reading_of;
use unicode_normalization::UnicodeNormalization;

/// In bytes, as a file system counts.
const LONGEST_NAME: usize = 255;

pub async fn hand_in(visit: Visit, Path(name): Path<String>, body: Body) -> Reply {
    let admit = |visit: &_, upload: &_| admit(visit, &name, upload);
    visit
        .take_run(body, SIZE_LIMIT, admit, "assignment.html", |it| assignments::content(it, &name))
        .await
}

fn admit(visit: &Visit, name: &str, upload: &Upload) -> Result<i64, Refusal> {
    let work = visit.work(visit.assignment(name)?, visit.require_member()?);
    if let Some(obstacle) = work.obstacle(visit.now) {
        return Err(Refusal::forbidden(obstacle));
    }
    visit.add_run(&run_of(visit, &work, upload, visit.now)?, work.attempts())
}

pub async fn for_student(
    visit: Visit,
    Path((name, page)): Path<(String, String)>,
    body: Body,
) -> Reply {
    visit.work_at(&name, &page)?;
    let (visit, upload, read) = visit.receive(body, SIZE_LIMIT).await;
    let work = visit.work_at(&name, &page)?;
    if let Err(refusal) = read.and_then(|()| admit_for(&visit, &work, &upload)) {
        let typed = context! { received => upload.text("received") };
        return decision::refusing(&visit, &work, refusal, typed);
    }
    Ok(decision::back_to(&work))
}

/// An assistant can do it when the student could. A teacher always can, and may say when it came.
fn admit_for(visit: &Visit, work: &Work, upload: &Upload) -> Result<(), Refusal> {
    let (received, assignment) = (upload.text("received").trim(), work.assignment);
    let is_barred = work.obstacle(visit.now).is_some() || !assignment.has_opened(visit.now);
    if (is_barred || !received.is_empty()) && !visit.is_teacher() {
        let why = "Only a teacher can hand in when the student cannot, or give another time.";
        return Err(Refusal::forbidden(why));
    }
    if upload.files.is_empty() {
        return Err(Refusal::bad("Choose the student's files."));
    }
    let at = match moment::in_zone(received, &assignment.zone) {
        _ if received.is_empty() => visit.now,
        Ok(at) if at.timestamp() <= visit.now => at.timestamp(),
        _ => return Err(not_a(received, "a time that has passed, such as `2027-02-08 23:50`")),
    };
    let run = run_of(visit, work, upload, at)?;
    if let Some(ticket) = visit.decide(assignment, |deciding| Ok(deciding.hand_in(&run)?))? {
        visit.site.to_judge.push(ticket);
    }
    Ok(())
}

fn run_of(visit: &Visit, work: &Work, upload: &Upload, at: Timestamp) -> Result<NewRun, Refusal> {
    let edition = visit.problem(work.assignment.name())?;
    let files = files_of(upload, edition.problem())?;
    // Before a zip is opened, which is the costly part of a refusal.
    visit.count_run()?;
    if upload.files.is_empty() || upload.is_from_editor {
        visit.check_language(upload, edition.problem())?;
    }
    let language = visit.site.blocking(|| Ok(language_of(&files, edition.problem())))?;
    let language = language.map_err(|error| {
        let sent = match &upload.files[..] {
            [] => "The pasted text was".to_owned(),
            [file] => format!("{} was", shown(&file.path)),
            files => format!("{} were", listed(files.iter().map(|file| shown(&file.path)))),
        };
        Refusal::bad(format!(
            "{sent} not taken, and no attempt was used. {}",
            Refusal::from(error).message
        ))
    })?;
    let (account, problem) = (work.student.id.clone(), work.assignment.name().to_owned());
    Ok(NewRun { at, account, problem, language, files, sending: upload.key() })
}

/// As they were sent, under names that a folder can hold.
pub fn files_of(upload: &Upload, problem: &Problem) -> Result<Vec<SourceFile>, Refusal> {
    if let Some(bytes) = upload.pasted()? {
        let language = upload.language(&problem.build.languages);
        let language = language.ok_or_else(|| Refusal::bad("Choose the language."))?;
        return Ok(vec![SourceFile { path: source_name(problem, language), bytes }]);
    }
    if upload.is_from_editor && upload.files.iter().all(|it| it.bytes.trim_ascii().is_empty()) {
        return Err(Refusal::bad("The editor is empty. Write your program, or choose its files."));
    }
    let mut files = Vec::<SourceFile>::new();
    for file in &upload.files {
        let (path, name): (String, _) = (file.path.nfc().collect(), shown(&file.path));
        let is_odd = |part: &str| matches!(part, "" | "." | "..") || part.contains('\\');
        if path.len() > LONGEST_NAME || path.contains(is_invisible) || path.split('/').any(is_odd) {
            return Err(Refusal::bad(format!("{name} cannot be a file's name. Rename it.")));
        }
        if files.iter().any(|other| other.path == path) {
            return Err(Refusal::bad(format!(
                "Two files are called {name}. Send the folder as a zip."
            )));
        }
        let nests = |other: &&SourceFile| {
            other.path.starts_with(&format!("{path}/"))
                || path.starts_with(&format!("{}/", other.path))
        };
        if let Some(other) = files.iter().find(nests) {
            let other = shown(&other.path);
            return Err(Refusal::bad(format!(
                "{other} and {name} give one name to a file and a folder."
            )));
        }
        files.push(SourceFile { path, bytes: file.bytes.clone() });
    }
    Ok(files)
}

pub fn language_of(files: &[SourceFile], problem: &Problem) -> Result<Language, InputError> {
    let submission = intake::sent("", files, reading_of(problem));
    if let Some(cause) = submission.unusable {
        return Err(InputError::new(cause));
    }
    new_run::language_of(&submission.files, problem, "this assignment")
}
