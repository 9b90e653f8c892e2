//! One hand-in's page: its receipt, and its feedback once there is any.

use super::{Visit, requests, views};
use crate::extract::{Confirmation, Number};
use crate::store::Depth;
use crate::upload::new_sending;
use crate::{Refusal, Reply, problem_page};
use axum::Form;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context};
use seedjudge_core::model::SourceFile;

pub async fn page(visit: Visit, Number(id): Number) -> Reply {
    visit.page("receipt.html", content(&visit, id)?)
}

pub fn content(visit: &Visit, id: i64) -> Result<Value, Refusal> {
    let ((work, run), site) = (visit.hand_in(id)?, &visit.site);
    let (assignment, edition) = (work.assignment, visit.problem(&run.problem)?);
    let (files, handed_in_by) =
        site.blocking(|| Ok((site.store().files(id)?, site.store().handed_in_by(id)?)))?;
    let feedback = views::feedback(visit, &work, &edition, Some(run))?;
    let has_hidden_cases = edition.cases.iter().any(|case| case.hidden);
    Ok(context! {
        handed_in_by,
        requests => requests::of_work(visit, &work),
        sending => new_sending(),
        decision_address => views::decision_address(assignment, work.student),
        run => views::run(&work, &edition, run),
        files => files.iter().map(file_view).collect::<Vec<_>>(),
        looking_for => site.look_into(run, Depth::Fix).then_some(match run.depth {
            Depth::Verdict => "the cause",
            _ => "a small change that passes every case",
        }),
        earlier_score => run.earlier_score.filter(|&earlier| Some(earlier) != run.score),
        is_outdated => run.is_older_than(&edition.id),
        withholds => has_hidden_cases && !visit.audience(assignment).sees_hidden_cases(),
        can_hand_in => work.obstacle(visit.now).is_none(),
        ..feedback
    })
}

fn file_view(file: &SourceFile) -> Value {
    let hash = blake3::hash(&file.bytes).to_string();
    context! { name => file.path.as_str(), bytes => file.bytes.len(), hash }
}

pub async fn file(visit: Visit, Path((id, name)): Path<(i64, String)>) -> Reply {
    visit.hand_in(id)?;
    let files = visit.site.blocking(|| visit.site.store().files(id))?;
    let file = files.into_iter().find(|file| file.path == name).ok_or_else(Refusal::not_found)?;
    Ok(problem_page::download(&name, "application/octet-stream", file.bytes))
}

pub async fn regrade(visit: Visit, Number(id): Number, Form(form): Form<Confirmation>) -> Reply {
    visit.require_own_form(&form.token)?;
    visit.hand_in(id)?;
    visit.site.repeat(id)?;
    Ok(Redirect::to(&format!("/hand-ins/{id}")).into_response())
}
