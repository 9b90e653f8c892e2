//! The LMS's sheet goes in, and comes back with the grades in it.

use super::{Visit, views};
use crate::course::fill_sheet;
use crate::intake::Table;
use crate::model::SourceFile;
use crate::server::upload::{Body, SIZE_LIMIT, Upload};
use crate::server::{Refusal, Reply, problem_page};
use axum::extract::Path;
use minijinja::{Value, context};
use std::sync::PoisonError;

pub async fn form(visit: Visit, Path(name): Path<String>) -> Reply {
    visit.page("sheet.html", content(&visit, &name)?)
}

pub async fn fill(visit: Visit, Path(name): Path<String>, body: Body) -> Reply {
    let content = content(&visit, &name)?;
    let (visit, upload, read) = visit.receive(body, SIZE_LIMIT).await;
    let content = context! { column => upload.text("column"), ..content };
    match async {
        read.and(visit.require_staff())?;
        filled(&visit, name, upload).await
    }
    .await
    {
        Ok(filled) => visit.page("sheet.html", context! { filled, ..content }),
        Err(refusal) => visit.page_refusing(refusal, "sheet.html", content),
    }
}

pub async fn download(visit: Visit, Path(name): Path<String>) -> Reply {
    visit.require_staff()?;
    let sheets = visit.site.service.filled_sheets.lock().unwrap_or_else(PoisonError::into_inner);
    let (file, bytes) = sheets.get(&name).cloned().ok_or_else(Refusal::not_found)?;
    Ok(problem_page::download(&file, "text/csv", bytes))
}

fn content(visit: &Visit, name: &str) -> Result<Value, Refusal> {
    visit.require_staff()?;
    let (assignment, edition) = (visit.assignment(name)?, visit.problem(name)?);
    Ok(
        context! { name, title => edition.problem().title.as_str(), class => views::class_address(assignment) },
    )
}

async fn filled(visit: &Visit, name: String, mut upload: Upload) -> Result<Value, Refusal> {
    let (assignment, register) = (visit.assignment(&name)?.clone(), visit.snapshot.clone());
    if register.class(&assignment).flat_map(|work| work.runs).any(|run| run.waiting) {
        return Err(Refusal::bad("Some hand-ins are still being judged. Try again shortly."));
    }
    let SourceFile { path, bytes } =
        upload.files.pop().ok_or_else(|| Refusal::bad("Choose the sheet."))?;
    let filled = visit.site.blocking(move |site| {
        let class = site.service.class(&register, &assignment)?;
        let in_doubt = class.submissions.iter().flat_map(|grade| {
            let doubts = grade.adjustments.iter().filter(|it| it.needs_attention || it.stale);
            doubts.map(|it| format!("look at {} first: {}", grade.id, it.reason))
        });
        let in_doubt: Vec<_> = in_doubt.collect();
        let column = Some(upload.text("column").trim()).filter(|column| !column.is_empty());
        let table = Table::parse(path.as_ref(), &bytes);
        Ok(table.and_then(|table| fill_sheet(table, column, class)).map(|filled| {
            let file = format!("{}-graded.csv", path.rsplit_once('.').map_or(&*path, |it| it.0));
            let mut sheets = site.service.filled_sheets.lock().unwrap_or_else(PoisonError::into_inner);
            sheets.insert(name, (file.clone(), filled.bytes));
            context! { file, summary => filled.summary, remarks => [in_doubt, filled.remarks].concat() }
        }))
    });
    filled.await?.map_err(|error| {
        let refusal = Refusal::from(error);
        Refusal::bad(refusal.message.replace("--sheet-column", "the field below"))
    })
}
