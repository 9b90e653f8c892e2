//! From one unmarked student to the next, with no two markers sent to the same one.

use super::fields::{Fields, field};
use super::{Visit, views};
use crate::course::assignment::Assignment;
use crate::course::work::Work;
use crate::extract::Confirmation;
use crate::store::Claims;
use crate::{Edition, Refusal, Reply};
use axum::Form;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context};

pub async fn next(visit: Visit, Path(name): Path<String>, Form(fields): Form<Fields>) -> Reply {
    visit.require_own_form(field(&fields, "token"))?;
    go_on(&visit, visit.assignment(&name)?, fields.get("after").map(String::as_str))
}

/// To the first unmarked student `after` this one, going round. With none free, to the class.
pub fn go_on(visit: &Visit, assignment: &Assignment, after: Option<&str>) -> Reply {
    let (edition, marker) = (visit.problem(assignment.name())?, &visit.marker()?.account.id);
    let mut works = Vec::from_iter(visit.class(assignment));
    let place = works.iter().position(|work| Some(&*work.student.id) == after);
    works.rotate_left(place.map_or(0, |place| place + 1));
    works.retain(|work| work.needs_marks(&edition));
    let (mut ids, mut left) = (Vec::from_iter(works.iter().map(|it| &*it.student.id)), after);
    let claim =
        |ids: &[_], left| visit.site.store().claim_first(assignment.name(), marker, ids, left);
    while let Some(id) = visit.site.blocking(|| claim(&ids, left))? {
        // A colleague may have marked this one and gone on since the request began.
        let student = visit.student(id)?;
        if visit.site.snapshot().work(assignment, student).needs_marks(&edition) {
            return Ok(Redirect::to(&views::decision_address(assignment, student)).into_response());
        }
        ids.retain(|other| *other != id);
        left = Some(id);
    }
    Ok(Redirect::to(&views::class_address(assignment)).into_response())
}

/// For a page on which someone is at work. Answers with the name of a colleague who is too.
pub async fn claim(
    visit: Visit,
    Path((name, page)): Path<(String, String)>,
    Form(form): Form<Confirmation>,
) -> Reply {
    let (work, edition) = (visit.work_at(&name, &page)?, visit.problem(&name)?);
    visit.require_own_form(&form.token)?;
    let (marker, store) = (&visit.marker()?.account.id, visit.site.store());
    visit.site.blocking(|| store.claim(&name, marker, &work.student.id))?;
    let colleague = colleague_on(&visit, &work, &edition, &claims(&visit, work.assignment)?);
    Ok(colleague.unwrap_or_default().to_owned().into_response())
}

pub fn claim_on(visit: &Visit, work: &Work, edition: &Edition) -> Result<Value, Refusal> {
    let (claims, own) = (claims(visit, work.assignment)?, &visit.marker()?.account.id);
    Ok(context! {
        is_own => claims.markers_of(&work.student.id).any(|id| id == own),
        colleague => colleague_on(visit, work, edition, &claims),
    })
}

/// Absent for an assignment without a rubric.
pub fn progress(
    visit: &Visit,
    assignment: &Assignment,
    edition: &Edition,
) -> Result<Option<Value>, Refusal> {
    if edition.problem().rubric.is_empty() {
        return Ok(None);
    }
    let claims = claims(visit, assignment)?;
    let left = Vec::from_iter(visit.class(assignment).filter(|work| work.needs_marks(edition)));
    let taken = left.iter().filter_map(|work| colleague_on(visit, work, edition, &claims));
    Ok(Some(context! { left => left.len(), taken => taken.count() }))
}

fn claims(visit: &Visit, assignment: &Assignment) -> Result<Claims, Refusal> {
    visit.site.blocking(|| visit.site.store().claims(assignment.name()))
}

/// The name of another marker who has this work, while it is not marked.
fn colleague_on<'a>(
    visit: &'a Visit,
    work: &Work,
    edition: &Edition,
    claims: &Claims,
) -> Option<&'a str> {
    let (staff, own) = (&visit.snapshot.course.staff, &visit.staff()?.account.id);
    let mut others = claims.markers_of(&work.student.id).filter(|id| id != own);
    let colleague = others.find_map(|id| staff.iter().find(|it| it.account.id == id))?;
    work.needs_marks(edition).then_some(&colleague.account.name)
}
