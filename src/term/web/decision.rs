//! The teacher's page on one student's work: every hand-in, more time, marks and an override.

use super::{Visit, views};
use crate::course::{Decision, Figure, SetScore};
use crate::model::text::{points, shortened, visible};
use crate::model::{Extension, Marks};
use crate::server::{Change, Edition, Refusal, Reply};
use crate::term::work::Work;
use axum::Form;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context, value::Serde};
use std::collections::{BTreeMap, HashMap};

/// In characters.
const TEXT_LIMIT: usize = 2000;

/// `what` says which of the page's forms it is.
type Fields = HashMap<String, String>;
type Amendment = Box<dyn FnOnce(&mut Decision) + Send>;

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
    let amendment = match field(&fields, "what") {
        "time" => more_time(&work, &fields),
        "marks" => marks(&edition.problem().rubric, &fields),
        "score" => set_score(&edition, &fields),
        _ => Err(Refusal::unreadable()),
    };
    let amendment = match amendment {
        Ok(amendment) => amendment,
        Err(refusal) => {
            let content =
                context! { typed => Serde(&fields), ..content(&visit, &name, &page).await? };
            return visit.page_refusing(refusal, "decision.html", content);
        }
    };
    let id = work.student.id.clone();
    visit.site.change(Change::Any, move |site| site.store().rule(&id, &name, amendment)).await?;
    Ok(Redirect::to(&views::decision_address(work.assignment, work.student)).into_response())
}

fn work_of<'a>(visit: &'a Visit, name: &str, page: &str) -> Result<Work<'a>, Refusal> {
    visit.require_staff()?;
    let student = visit.students().find(|it| Some(it.id.as_str()) == page.strip_suffix(".html"));
    Ok(visit.snapshot.work(visit.assignment(name)?, student.ok_or_else(Refusal::not_found)?))
}

async fn content(visit: &Visit, name: &str, page: &str) -> Result<Value, Refusal> {
    let (work, edition) = (work_of(visit, name, page)?, visit.problem(name)?);
    let (register, assignment, student) =
        (visit.snapshot.clone(), work.assignment.clone(), work.student.clone());
    let read = edition.clone();
    let counting = visit.site.blocking(move |site| {
        let work = register.work(&assignment, &student);
        Ok(work
            .counting()
            .map(|run| site.service.feedback(&work, &read, run))
            .transpose()?
            .flatten())
    });
    let counting = counting.await?;
    let grade = counting.as_ref().map(|problem| (problem, &problem.submissions[0]));
    let sources = grade.iter().flat_map(|(_, grade)| &grade.sources);
    let (audience, decision) = (visit.audience(work.assignment), work.decision);
    Ok(context! {
        name,
        title => edition.problem().title.as_str(),
        student => Serde(work.student),
        address => views::decision_address(work.assignment, work.student),
        terms => views::terms(work.assignment, Some(&work), visit.now),
        runs => views::runs(&work, &edition),
        feedback => grade.map(|(problem, grade)| crate::report::grade_html(problem, grade, audience)),
        sources => sources.map(|it| crate::report::source_html(&it.path, &it.text)).collect::<Vec<_>>(),
        source => grade.map_or("", |(_, grade)| &grade.source_digest),
        decision => Serde(decision),
        rubric => Serde(decision.marks_on(&edition.problem().rubric, "").items),
        most => most_points(&edition),
        is_released => visit.snapshot.release(work.assignment).is_some_and(|at| at <= visit.now),
        text_limit => TEXT_LIMIT,
    })
}

fn more_time(work: &Work, fields: &Fields) -> Result<Amendment, Refusal> {
    let typed = Some(field(fields, "extension")).filter(|typed| !typed.is_empty());
    let extension = typed.map(|typed| {
        let extension = Extension::try_from(typed.to_owned()).ok().zip(work.assignment.due.as_ref());
        let later = extension.filter(|(it, due)| it.end(due).is_ok_and(|end| end > due.timestamp()));
        later.map(|(extension, _)| extension).ok_or_else(|| {
            not_a(typed, "an extension. Write a length such as `2d`, or a time after the due time such as `2027-02-11 12:00`")
        })
    });
    let (extension, attempts) = (extension.transpose()?, field(fields, "more_attempts"));
    let more_attempts = if attempts.is_empty() { Ok(0) } else { attempts.parse() };
    let more_attempts = more_attempts.map_err(|_| not_a(attempts, "a number of attempts"))?;
    Ok(Box::new(move |it| (it.extension, it.more_attempts) = (extension, more_attempts)))
}

fn marks(rubric: &Marks, fields: &Fields) -> Result<Amendment, Refusal> {
    let mut marks = BTreeMap::new();
    for item in &rubric.items {
        let given = number(field(fields, &format!("mark {}", item.name)), item.max_points)?;
        marks.extend(given.map(|given| (item.name.clone(), given)));
    }
    let (comment, marked) = (text(fields, "comment")?, field(fields, "source").to_owned());
    Ok(Box::new(|it| (it.marks, it.comment, it.marked) = (marks, comment, marked)))
}

fn set_score(edition: &Edition, fields: &Fields) -> Result<Amendment, Refusal> {
    let (score, reason) =
        (number(field(fields, "score"), most_points(edition))?, text(fields, "reason")?);
    if score.is_some() && reason.is_empty() {
        return Err(Refusal::bad("Give the reason, which the student reads."));
    }
    let set = score.map(|score| SetScore { score, reason, source: field(fields, "source").into() });
    Ok(Box::new(|it| it.set_score = set))
}

fn most_points(edition: &Edition) -> f64 {
    edition.heading.max_score + edition.problem().rubric.max_points()
}

fn field<'a>(fields: &'a Fields, name: &str) -> &'a str {
    fields.get(name).map_or("", |text| text.trim())
}

fn text(fields: &Fields, name: &str) -> Result<String, Refusal> {
    let text = field(fields, name).replace("\r\n", "\n");
    if text.chars().count() > TEXT_LIMIT {
        return Err(Refusal::bad(format_args!("The limit is {TEXT_LIMIT} characters.")));
    }
    Ok(text)
}

/// Absent when nothing is typed.
fn number(typed: &str, most: f64) -> Result<Option<f64>, Refusal> {
    match Figure::parse(typed).map(|figure| figure.value).filter(|&value| value <= most) {
        None if !typed.is_empty() => {
            Err(not_a(typed, &format!("a number from 0 to {}", points(most))))
        }
        value => Ok(value),
    }
}

fn not_a(typed: &str, what: &str) -> Refusal {
    Refusal::bad(format_args!("`{}` is not {what}.", visible(shortened(typed, 40))))
}
