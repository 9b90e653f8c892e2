//! Gives one comment to those who fail as one student does, each at their own line.

use super::fields::{Fields, field};
use super::{Visit, comments, views};
use crate::course::work::Work;
use crate::store::Depth;
use crate::{Refusal, Reply};
use axum::Form;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::Grade;
use seedjudge_core::model::text::{shortened, visible, visible_lines};
use seedjudge_core::notebook::Cells;
use seedjudge_grades::PlacedComment;
use seedjudge_grades::report::{CommonCause, common_causes};
use serde::Deserialize;

/// The lines that are shown on each side of a student's.
const AROUND: usize = 2;
/// In characters.
const LONGEST_LINE: usize = 160;

#[derive(Deserialize)]
pub struct Model {
    student: String,
    comment: i64,
    /// Which of the student's causes, if they have several.
    #[serde(default)]
    cause: usize,
}

pub async fn page(visit: Visit, Path(name): Path<String>, Query(model): Query<Model>) -> Reply {
    visit.page("alike.html", content(&visit, &name, &model)?)
}

fn content(visit: &Visit, name: &str, model: &Model) -> Result<Value, Refusal> {
    let (assignment, site) = (visit.assignment(name)?, &visit.site);
    let student = visit.student(&model.student)?;
    let comment = visit.comments(assignment).remove(&model.comment);
    let comment = comment.ok_or_else(Refusal::not_found)?;
    let works = Vec::from_iter(visit.class(assignment));
    let counting = works.iter().filter_map(Work::counting);
    let unexplained =
        counting.filter(|run| site.look_into(run, Depth::Hints) || run.waiting).count();
    let class = site.blocking(|| site.served.class(assignment, visit.class(assignment)))?;
    let mut causes = common_causes(&class);
    causes.retain(|cause| cause.grades.iter().any(|grade| grade.id == student.id));
    let classmates = |cause: &CommonCause| -> Vec<_> {
        let others = cause.grades.iter().zip(&cause.lines).filter(|(it, _)| it.id != student.id);
        let view = |(grade, line): (&&Grade, _)| {
            let work = works.iter().find(|work| work.student.id == grade.id)?;
            classmate(work, grade, line, model.comment)
        };
        others.filter_map(view).collect()
    };
    Ok(context! {
        name,
        title => class.title.as_str(),
        student => views::who(assignment, student),
        comment => context! { id => model.comment, ..Value::from(Serde(comment)) },
        causes => causes.iter().map(|cause| visible(&cause.title)).collect::<Vec<_>>(),
        cause => model.cause,
        classmates => causes.get(model.cause).map(classmates),
        unexplained,
    })
}

fn classmate(
    work: &Work,
    grade: &Grade,
    place: &Option<(&str, usize)>,
    comment: i64,
) -> Option<Value> {
    let run = work.counting()?;
    let place = place.and_then(|(file, line)| {
        Some((grade.sources.iter().find(|source| source.path == file)?, line))
    });
    let cells = place.map(|(source, _)| Cells::of(&source.text)).unwrap_or_default();
    let lines = place.map(|(source, meant)| {
        let near = (1_usize..).zip(source.text.lines()).filter(|it| it.0.abs_diff(meant) <= AROUND);
        let shown =
            |text: &str| shortened(&visible_lines(text.replace('\t', "    ")), LONGEST_LINE);
        Vec::from_iter(
            near.map(
                |(number, text)| context! { number => cells.number(number), code => shown(text) },
            ),
        )
    });
    let has_it = |it: &PlacedComment| it.comment == comment && it.source == run.source;
    Some(context! {
        student => views::who(work.assignment, work.student),
        run => run.id,
        paths => Serde(Vec::from_iter(grade.sources.iter().map(|source| &source.path))),
        file => place.map(|(source, _)| source.path.as_str()),
        line => place.map(|(_, line)| cells.number(line)),
        lines,
        has_it => work.decision.line_comments.iter().any(has_it),
    })
}

/// To all who are ticked or to none. The fields are named after the hand-ins that the page showed.
pub async fn give(
    visit: Visit,
    Path(name): Path<String>,
    Query(model): Query<Model>,
    Form(fields): Form<Fields>,
) -> Reply {
    visit.require_own_form(field(&fields, "token"))?;
    let work = visit.work(visit.assignment(&name)?, visit.student(&model.student)?);
    if let Err(refusal) = give_to_ticked(&visit, &work, model.comment, &fields) {
        let content = context! { typed => Serde(&fields), ..content(&visit, &name, &model)? };
        return visit.page_refusing(refusal, "alike.html", content);
    }
    Ok(Redirect::to(&views::decision_address(work.assignment, work.student)).into_response())
}

fn give_to_ticked(visit: &Visit, of: &Work, comment: i64, fields: &Fields) -> Result<(), Refusal> {
    visit.comments(of.assignment).get(&comment).ok_or_else(Refusal::not_found)?;
    let mut ticked = Vec::new();
    for id in fields.keys().filter_map(|name| name.strip_prefix("give")?.parse().ok()) {
        let (work, run) = visit.hand_in(id)?;
        if run.problem != of.assignment.name() {
            return Err(Refusal::not_found());
        }
        let typed = |name| field(fields, &format!("{name}{id}"));
        let placed =
            comments::placed_in(visit, run, typed("file"), typed("line")).map_err(|why| {
                Refusal::bad(format!("Nobody got it. For {}: {}", work.student.id, why.message))
            })?;
        ticked.push((&work.student.id, PlacedComment { comment, ..placed }));
    }
    if ticked.is_empty() {
        return Err(Refusal::bad("Tick those who should get the comment."));
    }
    ticked.sort_by_key(|(student, _)| *student);
    visit.decide(of.assignment, |deciding| {
        for (student, new) in ticked {
            // A colleague may have given it on another line meanwhile, and its points would count twice.
            let has_it = |it: &PlacedComment| it.comment == comment && it.source == new.source;
            if !deciding.decision(student)?.line_comments.iter().any(has_it) {
                comments::give(deciding, student, new)?;
            }
        }
        Ok(())
    })
}
