//! The teacher's page on one student's work: every hand-in, more time, marks and an override.

use super::decision_form::{Draft, Fields, Part, field, scale};
use super::{Visit, views};
use crate::course::work::{Work, most_points};
use crate::extract::TEXT_LIMIT;
use crate::{Change, Refusal, Reply};
use axum::Form;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context, value::Serde};

pub async fn page(visit: Visit, Path((name, page)): Path<(String, String)>) -> Reply {
    visit.page("decision.html", content(&visit, &name, &page)?)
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
            let content = context! { typed => Serde(&fields), ..content(&visit, &name, &page)? };
            return visit.page_refusing(refusal, "decision.html", content);
        }
    };
    let (id, key, mut outcome) = (&work.student.id, work.assignment.name(), Ok(()));
    visit
        .site
        .change(Change::Any, |store| store.decide(id, key, |it| outcome = draft.apply(it)))?;
    if let Err(unseen) = outcome {
        let content = content(&visit, &name, &page)?;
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

fn content(visit: &Visit, name: &str, page: &str) -> Result<Value, Refusal> {
    let (work, edition) = (work_of(visit, name, page)?, visit.problem(name)?);
    let feedback = views::feedback(visit, &work, &edition, work.counting())?;
    let decision = work.decision;
    let rubric = &edition.problem().rubric;
    Ok(context! {
        address => views::decision_address(work.assignment, work.student),
        runs => views::runs(&work, &edition),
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
        ..feedback
    })
}
