//! One hand-in's page: its receipt, and its feedback once there is any.

use super::{Visit, views};
use crate::extract::{Confirmation, Number};
use crate::store::Depth;
use crate::{Refusal, Reply, problem_page};
use axum::Form;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::{SourceFile, Verdict};
use seedjudge_grades::report;

pub async fn page(visit: Visit, Number(id): Number) -> Reply {
    visit.hand_in(id)?;
    visit.site.clone().blocking(move |_| Ok(render(&visit, id))).await?
}

fn render(visit: &Visit, id: i64) -> Reply {
    let ((work, run), site) = (visit.hand_in(id)?, &visit.site);
    let (assignment, edition) = (work.assignment, visit.problem(&run.problem)?);
    let files = site.store().files(id).map_err(|error| site.fault(error))?;
    let judged = site.served.feedback(&work, &edition, run).map_err(|error| site.fault(error))?;
    let audience = visit.audience(assignment);
    // Why the judge failed can name and quote the problem's own files.
    let is_shown = |verdict| audience.is_teacher() || verdict != Verdict::JudgeError;
    let judged = judged.filter(|it| is_shown(it.submissions[0].verdict));
    let grade = judged.as_ref().map(|problem| (problem, &problem.submissions[0]));
    let sources = grade.iter().flat_map(|(_, grade)| &grade.sources);
    let has_hidden_cases = edition.cases.iter().any(|case| case.hidden);
    let content = context! {
        title => edition.problem().title.as_str(),
        name => assignment.name(),
        student => Serde(work.student),
        decision_address => views::decision_address(assignment, work.student),
        run => views::run(&work, &edition, run),
        attempt => work.runs.iter().position(|other| other.id == id).map(|index| index + 1),
        terms => views::terms(assignment, Some(&work), visit.now),
        files => files.iter().map(file_view).collect::<Vec<_>>(),
        feedback => grade.map(|(problem, grade)| report::grade_html(problem, grade, audience)),
        sources => sources.map(|it| report::source_html(&it.path, &it.text)).collect::<Vec<_>>(),
        looking_for => site.look_into(run, Depth::Fix).then_some(match run.depth {
            Depth::Verdict => "the cause",
            _ => "a small change that passes every case",
        }),
        earlier_score => run.earlier_score.filter(|&earlier| Some(earlier) != run.score),
        is_outdated => run.is_older_than(&edition.id),
        withholds => has_hidden_cases && !audience.sees_hidden_cases(),
        can_hand_in => work.obstacle(visit.now).is_none(),
    };
    visit.page("receipt.html", content)
}

fn file_view(file: &SourceFile) -> Value {
    let hash = blake3::hash(&file.bytes).to_string();
    context! { name => file.path.as_str(), bytes => file.bytes.len(), hash }
}

pub async fn file(visit: Visit, Path((id, name)): Path<(i64, String)>) -> Reply {
    visit.hand_in(id)?;
    let files = visit.site.blocking(move |site| site.store().files(id)).await?;
    let file = files.into_iter().find(|file| file.path == name).ok_or_else(Refusal::not_found)?;
    Ok(problem_page::download(&name, "application/octet-stream", file.bytes))
}

pub async fn regrade(visit: Visit, Number(id): Number, Form(form): Form<Confirmation>) -> Reply {
    visit.require_staff_form(&form.token)?;
    visit.hand_in(id)?;
    visit.site.repeat(id).await?;
    Ok(Redirect::to(&format!("/hand-ins/{id}")).into_response())
}
