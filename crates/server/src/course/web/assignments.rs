//! The list of assignments, and each assignment's page.

use super::{Visit, editor, time_left::time_left, views};
use crate::course::Course;
use crate::course::assignment::Assignment;
use crate::upload::SIZE_LIMIT;
use crate::{Refusal, Reply, problem_page};
use axum::extract::{Path, Query};
use minijinja::{Value, context};
use seedjudge_core::model::Verdict;
use serde::Deserialize;

pub async fn home(visit: Visit) -> Reply {
    let assignments = visit.snapshot.course.assignments.iter().map(|it| row(&visit, it));
    visit.page("home.html", context! { assignments => assignments.collect::<Vec<_>>() })
}

/// One that is not open yet shows a student its dates, and not even its title.
fn row(visit: &Visit, assignment: &Assignment) -> Value {
    let work = visit.member().map(|student| visit.work(assignment, student));
    let terms = views::terms(assignment, work.as_ref(), visit.now);
    let Ok(edition) = visit.problem(assignment.name()) else { return context! { terms } };
    let known =
        context! { terms, name => assignment.name(), title => edition.problem().title.as_str() };
    if let Some(work) = work {
        let run = work.counting().map(|run| views::run(&work, &edition, run));
        let left = time_left(work.window, visit.now);
        let requests = visit.snapshot.requests_of(work.student).iter();
        let asked =
            requests.filter(|it| it.problem == assignment.name()).map(|it| it.answer.is_some());
        let is_answered = asked.min();
        return context! { run, left, is_answered, score => views::score(&work, &edition, work.counting()), ..known };
    }
    let class: Vec<_> = visit.class(assignment).collect();
    let counting = || class.iter().filter_map(|work| work.counting());
    let mut runs = class.iter().flat_map(|work| work.runs);
    context! {
        students => class.len(),
        handed_in => counting().count(),
        unmarked => class.iter().filter(|work| work.needs_marks(&edition)).count(),
        is_held => visit.snapshot.is_held(assignment),
        accepted => counting().filter(|run| run.verdict == Some(Verdict::Accepted)).count(),
        needs_regrade => runs.any(|run| run.verdict == Some(Verdict::JudgeError) || run.is_older_than(&edition.id)),
        ..known
    }
}

/// The hand-in to go on from.
#[derive(Deserialize)]
pub struct Origin {
    from: Option<i64>,
}

pub async fn assignment(
    visit: Visit,
    Path(name): Path<String>,
    Query(origin): Query<Origin>,
) -> Reply {
    visit.page("assignment.html", content_from(&visit, &name, origin.from)?)
}

pub fn content(visit: &Visit, name: &str) -> Result<Value, Refusal> {
    content_from(visit, name, None)
}

fn content_from(visit: &Visit, name: &str, from: Option<i64>) -> Result<Value, Refusal> {
    let (assignment, edition) = (visit.assignment(name)?, visit.problem(name)?);
    let work = visit.member().map(|student| visit.work(assignment, student));
    let latest_anywhere =
        visit.member().and_then(|it| visit.snapshot.runs_of(it).max_by_key(|run| run.at));
    let latest = work.as_ref().and_then(|work| work.runs.last()).or(latest_anywhere);
    let usual = latest.map(|run| run.language);
    let editor = |work| editor::content(visit, work, edition.problem(), from, usual);
    Ok(context! {
        name,
        editor => work.as_ref().map(editor).transpose()?,
        terms => views::terms(assignment, work.as_ref(), visit.now),
        closed => work.as_ref().and_then(|work| work.obstacle(visit.now)),
        runs => work.as_ref().map(|work| views::runs(work, &edition)),
        // With no hand-in, there is no feedback page to give the reason.
        set_score => work.as_ref().filter(|it| it.runs.is_empty()).and_then(|work| {
            let set = work.decision.set_score.as_ref().filter(|_| work.question(&edition).is_none())?;
            Some(context! { points => set.score, reason => set.reason.as_str() })
        }),
        last_language => latest.map(|run| run.language.id().to_owned()),
        source_limit => SIZE_LIMIT.0,
        ..problem_page::content::<Course>(name, &edition)
    })
}
