//! The list of every decision, with who made it and what it replaced, and the way to undo one.

use super::{Visit, views};
use crate::course::assignment::Assignment;
use crate::course::parts::Part;
use crate::course::undo;
use crate::extract::{Confirmation, Number};
use crate::store::{Answer, Comment, Entry, Span, Step};
use crate::{Refusal, Reply};
use axum::Form;
use axum::extract::Query;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::notebook::path_and_number;
use seedjudge_grades::report::signed;
use seedjudge_grades::{Decision, PlacedComment};
use serde::{Deserialize, Serialize};

const ENTRIES_ON_A_PAGE: u32 = 50;

#[derive(Deserialize, Serialize)]
pub struct Wanted {
    student: Option<String>,
    assignment: Option<String>,
    /// The number of the latest entry.
    from: Option<i64>,
}

/// One thing that a step changed, in words.
#[derive(Serialize)]
struct Difference {
    what: String,
    before: Vec<String>,
    after: Vec<String>,
}

pub async fn page(visit: Visit, Query(wanted): Query<Wanted>) -> Reply {
    let student = wanted.student.as_deref().map(|id| visit.student(id)).transpose()?;
    let students = match student {
        Some(student) => Some(vec![student.id.as_str()]),
        None if visit.is_teacher() => None,
        None => Some(visit.students().map(|it| it.id.as_str()).collect()),
    };
    let (from, problem) = (wanted.from.unwrap_or(i64::MAX), wanted.assignment.as_deref());
    let span = Span { from, most: ENTRIES_ON_A_PAGE + 1, problem, students };
    let mut entries = visit.site.blocking(|| visit.site.store().history(&span))?;
    let earlier = entries.get(ENTRIES_ON_A_PAGE as usize).map(|entry| entry.id);
    entries.truncate(ENTRIES_ON_A_PAGE as usize);
    let entries = Vec::from_iter(entries.iter().filter_map(|it| view(&visit, it, &span)));
    let content =
        context! { entries, earlier, student => Serde(student), wanted => Serde(&wanted) };
    visit.page("history.html", content)
}

/// Absent while its assignment is not listed, or if it is about other sections alone.
fn view(visit: &Visit, entry: &Entry, span: &Span) -> Option<Value> {
    let (assignment, course) = (visit.assignment(&entry.problem).ok()?, &visit.snapshot.course);
    let is_wanted = |id: &str| span.students.as_ref().is_none_or(|wanted| wanted.contains(&id));
    let is_shown = |(student, step): &&(Option<String>, Step)| match step {
        Step::Comment { id, .. } => visit.comments(assignment).contains_key(id),
        _ => student.as_deref().is_none_or(is_wanted),
    };
    let steps = Vec::from_iter(entry.steps.iter().filter(is_shown));
    if steps.is_empty() {
        return None;
    }
    let step = |(id, step): &(Option<String>, Step)| {
        let listed = |id| visit.student(id).ok().map(|it| views::who(assignment, it));
        context! {
            student => id.as_deref().map(|id| listed(id).unwrap_or(context! { id, name => id })),
            differences => Serde(differences(visit, assignment, step)),
        }
    };
    Some(context! {
        id => entry.id,
        time => assignment.shown(entry.at, true),
        by => Serde(&entry.by),
        title => visit.problem(&entry.problem).ok()?.problem().title.as_str(),
        undoes => entry.undoes,
        undone_by => entry.undone_by,
        may_undo => undo::may_undo(entry, course, visit.staff()?),
        steps => steps.into_iter().map(step).collect::<Vec<_>>(),
        all_steps => entry.steps.len(),
    })
}

fn differences(visit: &Visit, assignment: &Assignment, step: &Step) -> Vec<Difference> {
    let one = |what: &str, before, after| vec![Difference { what: what.into(), before, after }];
    let text = |it: &Option<Answer>| Vec::from_iter(it.iter().map(|it| it.text.clone()));
    match step {
        Step::Decision { before, after } => of_decision(visit, assignment, before, after),
        Step::Comment { before, after, .. } => {
            one("A comment, for all who have it", vec![worded(before)], vec![worded(after)])
        }
        Step::Release { is_released: true } => one("Released the marks", vec![], vec![]),
        Step::Release { is_released: false } => one("Held the marks again", vec![], vec![]),
        Step::HandIn { run, is_withdrawn } => {
            let verb = if *is_withdrawn { "Took back" } else { "Handed in for them:" };
            one(&format!("{verb} hand-in {run}"), vec![], vec![])
        }
        Step::Answer { before, after, .. } => one("Answer", text(before), text(after)),
    }
}

fn of_decision(
    visit: &Visit,
    assignment: &Assignment,
    before: &Decision,
    after: &Decision,
) -> Vec<Difference> {
    let mut differences = Vec::new();
    for part in Part::ALL.into_iter().filter(|part| part.differs(before, after)) {
        let [before, after] = [before, after].map(|it| part.saved(it).lines);
        let confirmed = if before == after { ", confirmed" } else { "" };
        differences.push(Difference {
            what: format!("{}{confirmed}", part.title()),
            before,
            after,
        });
    }
    let only_in = |one: &Decision, other: &Decision| -> Vec<_> {
        let line = |it: &PlacedComment| {
            let comment = visit.snapshot.comments(assignment).get(&it.comment)?;
            let (path, number) = path_and_number(&it.file, it.line, it.cell);
            Some(format!("{path}, line {number}: {}", worded(comment)))
        };
        let placed = one.line_comments.iter().filter(|it| !other.line_comments.contains(it));
        placed.filter_map(line).collect()
    };
    if before.line_comments != after.line_comments {
        let (before, after) = (only_in(before, after), only_in(after, before));
        differences.push(Difference { what: "Comment".into(), before, after });
    }
    differences
}

fn worded(Comment { text, points }: &Comment) -> String {
    let points = points.as_ref().map(|it| format!(" ({} {})", it.item, signed(it.change)));
    format!("{text}{}", points.unwrap_or_default())
}

pub async fn undo(visit: Visit, Number(id): Number, Form(form): Form<Confirmation>) -> Reply {
    visit.require_own_form(&form.token)?;
    let span = Span { from: id, most: 1, problem: None, students: None };
    let entry = visit.site.blocking(|| visit.site.store().history(&span))?.pop();
    let entry = entry.filter(|entry| entry.id == id).ok_or_else(Refusal::not_found)?;
    let (course, staff) = (&visit.snapshot.course, visit.marker()?);
    visit.decide(visit.assignment(&entry.problem)?, |it| undo::undo(it, &entry, course, staff))?;
    // A hand-in that is put back may have been taken back before it was judged.
    let visit = visit.renewed();
    let runs = visit.class(visit.assignment(&entry.problem)?).flat_map(|work| work.runs);
    runs.filter(|run| run.waiting).for_each(|run| visit.site.to_judge.push(run.ticket()));
    Ok(Redirect::to("/history").into_response())
}
