//! The LMS's sheet goes in, and comes back with the grades in it.

use super::{Visit, views};
use crate::upload::{Body, SIZE_LIMIT, Upload};
use crate::{Refusal, Reply, problem_page};
use axum::extract::Path;
use minijinja::{Value, context};
use seedjudge_core::intake::Table;
use seedjudge_core::model::SourceFile;
use seedjudge_grades::{Filled, fill_sheet};
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

/// By assignment.
pub type SentSheets = Mutex<HashMap<String, SentSheet>>;

/// An LMS's sheet as the teacher sent it. Each download fills it afresh.
#[derive(Clone)]
pub struct SentSheet {
    file: SourceFile,
    column: Option<String>,
}

pub async fn form(visit: Visit, Path(name): Path<String>) -> Reply {
    visit.page("sheet.html", content(&visit, &name)?)
}

pub async fn fill(visit: Visit, Path(name): Path<String>, body: Body) -> Reply {
    let content = content(&visit, &name)?;
    let (visit, upload, read) = visit.receive(body, SIZE_LIMIT).await;
    let content = context! { column => upload.text("column"), ..content };
    match read.and_then(|()| take_in(&visit, name, upload)) {
        Ok(filled) => visit.page("sheet.html", context! { filled, ..content }),
        Err(refusal) => visit.page_refusing(refusal, "sheet.html", content),
    }
}

pub async fn download(visit: Visit, Path(name): Path<String>) -> Reply {
    let sheets = &visit.site.memory.sheets;
    let sheet = sheets.lock().unwrap_or_else(PoisonError::into_inner).get(&name).cloned();
    let sheet = sheet.ok_or_else(Refusal::not_found)?;
    let filled = filled(&visit, &name, &sheet)?;
    Ok(problem_page::download(&name_when_filled(&sheet), "text/csv", filled.bytes))
}

fn name_when_filled(sheet: &SentSheet) -> String {
    let path = &sheet.file.path;
    format!("{}-graded.csv", path.rsplit_once('.').map_or(&**path, |it| it.0))
}

fn content(visit: &Visit, name: &str) -> Result<Value, Refusal> {
    let (assignment, edition) = (visit.assignment(name)?, visit.problem(name)?);
    let title = edition.problem().title.as_str();
    Ok(context! { name, title, class => views::class_address(assignment) })
}

fn take_in(visit: &Visit, name: String, mut upload: Upload) -> Result<Value, Refusal> {
    let file = upload.files.pop().ok_or_else(|| Refusal::bad("Choose the sheet."))?;
    let column = Some(upload.text("column").trim().to_owned()).filter(|it| !it.is_empty());
    let sheet = SentSheet { file, column };
    let Filled { summary, remarks, .. } = filled(visit, &name, &sheet)?;
    let file = name_when_filled(&sheet);
    visit.site.memory.sheets.lock().unwrap_or_else(PoisonError::into_inner).insert(name, sheet);
    Ok(context! { file, summary, remarks })
}

/// With the scores as they are at this moment.
fn filled(visit: &Visit, name: &str, sheet: &SentSheet) -> Result<Filled, Refusal> {
    let (assignment, snapshot) = (visit.assignment(name)?, &visit.snapshot);
    if snapshot.is_held(assignment) {
        let why = "The marks are held, and the LMS would show them. Release them first.";
        return Err(Refusal::conflict(why));
    }
    if snapshot.class(assignment).flat_map(|work| work.runs).any(|run| run.waiting) {
        return Err(Refusal::bad("Some hand-ins are still being judged. Try again shortly."));
    }
    let filled = visit.site.blocking(|| {
        let class = visit.site.served.class(assignment, visit.class(assignment))?;
        let edition = visit.site.served.grader.current(&assignment.problem)?;
        let in_doubt = class.submissions.iter().flat_map(|grade| {
            let doubts = grade.adjustments.iter().filter(|it| it.needs_attention || it.stale);
            doubts.map(|it| format!("look at {} first: {}", grade.id, it.reason))
        });
        let mut in_doubt: Vec<_> = in_doubt.collect();
        if edition.is_edited() {
            in_doubt.push("the problem's files have changed; these scores are from before, until you press Regrade".into());
        }
        let table = Table::parse(sheet.file.path.as_ref(), &sheet.file.bytes);
        let (column, roster) = (sheet.column.as_deref(), &snapshot.course.identities);
        let filled = table.and_then(|table| fill_sheet(table, column, roster, &class));
        Ok(filled.map(|filled| Filled { remarks: [in_doubt, filled.remarks].concat(), ..filled }))
    });
    filled?.map_err(|error| {
        let refusal = Refusal::from(error);
        Refusal::bad(refusal.message.replace("--sheet-column", "the field below"))
    })
}
