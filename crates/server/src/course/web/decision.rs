//! The staff's page on one student's work: its code, its results and its rubric, and every decision.

use super::decision_form::{Draft, part_in};
use super::fields::{Fields, field, scale};
use super::{Visit, comments, marking, requests, views};
use crate::course::parts::Part;
use crate::course::work::{Work, most_points};
use crate::store::Depth;
use crate::upload::{SIZE_LIMIT, new_sending};
use crate::{Refusal, Reply};
use axum::Form;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::Mark;

pub async fn page(visit: Visit, Path((name, page)): Path<(String, String)>) -> Reply {
    visit.page("decision.html", content(&visit, &visit.work_at(&name, &page)?)?)
}

pub async fn decide(
    visit: Visit,
    Path((name, page)): Path<(String, String)>,
    Form(fields): Form<Fields>,
) -> Reply {
    let (work, edition) = (visit.work_at(&name, &page)?, visit.problem(&name)?);
    visit.require_own_form(field(&fields, "token"))?;
    if part_in(&fields)?.is_for_teachers() {
        visit.require_teacher()?;
    }
    let draft = match Draft::read(&work, &edition, &fields) {
        Ok(draft) => draft,
        Err(refusal) => return refusing(&visit, &work, refusal, Serde(&fields).into()),
    };
    let outcome = visit.decide(work.assignment, |deciding| {
        let mut decision = deciding.decision(&work.student.id)?;
        let outcome = draft.apply(&mut decision);
        deciding.set_decision(&work.student.id, decision)?;
        Ok(outcome)
    })?;
    let visit = visit.renewed();
    let work = visit.work_at(&name, &page)?;
    if let Err(unseen) = outcome {
        let content = content(&visit, &work)?;
        let content = context! { typed => Serde(&fields), unseen => Serde(unseen), ..content };
        return Ok((StatusCode::CONFLICT, visit.page("decision.html", content)?).into_response());
    }
    if fields.contains_key("next") {
        return marking::go_on(&visit, work.assignment, Some(&work.student.id));
    }
    Ok(back_to(&work))
}

pub fn back_to(work: &Work) -> Response {
    Redirect::to(&views::decision_address(work.assignment, work.student)).into_response()
}

/// The page again, with what was `typed` into one of its forms.
pub fn refusing(visit: &Visit, work: &Work, refusal: Refusal, typed: Value) -> Reply {
    visit.page_refusing(refusal, "decision.html", context! { typed, ..content(visit, work)? })
}

fn content(visit: &Visit, work: &Work) -> Result<Value, Refusal> {
    let (assignment, decision, run) = (work.assignment, work.decision, work.counting());
    let edition = visit.problem(assignment.name())?;
    let (rubric, source) = (&edition.problem().rubric, run.map_or("", |run| &run.source));
    if let Some(run) = run {
        visit.site.look_into(run, Depth::Hints);
    }
    let item = |item: &Mark| {
        context! { change => work.comment_points(source, &item.name), ..Value::from(Serde(item)) }
    };
    let place = visit.students().position(|it| it == work.student).unwrap_or_default();
    let address_at = |place| visit.students().nth(place).map(|it| views::who(assignment, it));
    Ok(context! {
        address => views::decision_address(assignment, work.student),
        previous => place.checked_sub(1).and_then(address_at),
        following => address_at(place + 1),
        runs => views::runs(work, &edition),
        shown => run.map_or(0, |run| run.id),
        has_failed => run.is_some_and(|run| run.has_failed()),
        seen => context! {
            time => Part::Time.saved(decision).version,
            marks => Part::Marks.saved(decision).version,
            score => Part::Score.saved(decision).version,
        },
        scale => scale(&edition),
        marks_question => work.marks_question(rubric),
        score_question => decision.score_question(most_points(&edition)),
        are_marks_stale => run.is_some() && decision.marks_on(rubric, source).stale,
        decision => Serde(decision),
        rubric => decision.marks_on(rubric, source).items.iter().map(item).collect::<Vec<_>>(),
        most => most_points(&edition),
        has_closed_for_all => visit.snapshot.last_close(assignment).is_some_and(|at| at <= visit.now),
        progress => marking::progress(visit, assignment, &edition)?,
        claim => marking::claim_on(visit, work, &edition)?,
        comments => comments::of_work(work),
        library => comments::library(visit, assignment),
        requests => requests::of_work(visit, work),
        obstacle => work.obstacle(visit.now),
        sending => new_sending(),
        source_limit => SIZE_LIMIT.0,
        ..views::feedback(visit, work, &edition, run)?
    })
}
