//! The teacher's page on one student's work: every hand-in, more time, marks and an override.

use super::decision_form::{Draft, Fields, Part, TEXT_LIMIT, field, scale};
use super::{Visit, views};
use crate::course::work::{Work, most_points};
use crate::{Change, Refusal, Reply};
use axum::Form;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context, value::Serde};

pub async fn page(visit: Visit, Path((name, page)): Path<(String, String)>) -> Reply {
    visit.page("decision.html", content(&visit, &name, &page).await?)
}

pub async fn decide(
    visit: Visit,
    Path((name, page)): Path<(String, String)>,
    Form(fields): Form<Fields>,
) -> Reply {
    let (work, edition) = (work_of(&visit, &name, &page)?, visit.problem(&name)?);
    visit.require_own_form(field(&fields, "token"))?;
    let draft = match Draft::read(&work, &edition, &fields) {
        Ok(draft) => draft,
        Err(refusal) => {
            let content =
                context! { typed => Serde(&fields), ..content(&visit, &name, &page).await? };
            return visit.page_refusing(refusal, "decision.html", content);
        }
    };
    let (id, key) = (work.student.id.clone(), work.assignment.name().to_owned());
    let stored = visit.site.change(Change::Any, move |site| {
        let mut outcome = Ok(());
        site.store().decide(&id, &key, |decision| outcome = draft.apply(decision))?;
        Ok(outcome)
    });
    if let Err(unseen) = stored.await? {
        let content = content(&visit, &name, &page).await?;
        let content = context! { typed => Serde(&fields), unseen => Serde(unseen), ..content };
        return Ok((StatusCode::CONFLICT, visit.page("decision.html", content)?).into_response());
    }
    Ok(Redirect::to(&views::decision_address(work.assignment, work.student)).into_response())
}

fn work_of<'a>(visit: &'a Visit, name: &str, page: &str) -> Result<Work<'a>, Refusal> {
    visit.require_staff()?;
    let student = visit.students().find(|it| Some(it.id.as_str()) == page.strip_suffix(".html"));
    Ok(visit.snapshot.work(visit.assignment(name)?, student.ok_or_else(Refusal::not_found)?))
}

async fn content(visit: &Visit, name: &str, page: &str) -> Result<Value, Refusal> {
    let (work, edition) = (work_of(visit, name, page)?, visit.problem(name)?);
    let (snapshot, assignment, student) =
        (visit.snapshot.clone(), work.assignment.clone(), work.student.clone());
    let read = edition.clone();
    let counting = visit.site.blocking(move |site| {
        let work = snapshot.work(&assignment, &student);
        Ok(work
            .counting()
            .map(|run| site.served.feedback(&work, &read, run))
            .transpose()?
            .flatten())
    });
    let counting = counting.await?;
    let grade = counting.as_ref().map(|problem| (problem, &problem.submissions[0]));
    let sources = grade.iter().flat_map(|(_, grade)| &grade.sources);
    let (audience, decision) = (visit.audience(work.assignment), work.decision);
    let rubric = &edition.problem().rubric;
    Ok(context! {
        name,
        title => edition.problem().title.as_str(),
        student => Serde(work.student),
        address => views::decision_address(work.assignment, work.student),
        terms => views::terms(work.assignment, Some(&work), visit.now),
        runs => views::runs(&work, &edition),
        feedback => grade.map(|(problem, grade)| seedjudge_grades::report::grade_html(problem, grade, audience)),
        sources => sources.map(|it| seedjudge_grades::report::source_html(&it.path, &it.text)).collect::<Vec<_>>(),
        shown => work.counting().map_or(0, |run| run.id),
        seen => context! {
            time => Part::Time.saved(decision).version,
            marks => Part::Marks.saved(decision).version,
            score => Part::Score.saved(decision).version,
        },
        scale => scale(&edition),
        marks_question => decision.marks_question(rubric),
        score_question => decision.score_question(most_points(&edition)),
        are_marks_stale => work.counting().is_some_and(|it| decision.marks_on(rubric, &it.source).stale),
        decision => Serde(decision),
        rubric => Serde(&rubric.items),
        most => most_points(&edition),
        is_released => visit.snapshot.release(work.assignment).is_some_and(|at| at <= visit.now),
        text_limit => TEXT_LIMIT,
    })
}
