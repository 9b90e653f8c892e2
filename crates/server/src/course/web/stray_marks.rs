//! The teacher's page on marks and overrides that were given before the problem's points changed.

use super::fields::{Fields, field, require_same_scale, scale};
use super::{Visit, views};
use crate::store::{Comment, CommentPoints};
use crate::{Refusal, Reply};
use axum::Form;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use minijinja::{context, value::Serde};
use seedjudge_core::model::text::points;
use seedjudge_core::model::{Mark, Marks};
use seedjudge_grades::{Decision, StrayMark, tidy};
use std::collections::BTreeMap;

/// What becomes of a class's marks for one item.
enum Answer {
    /// The same share of this item's points.
    Scale(Mark),
    /// The same number of points.
    Keep(Mark),
    Drop,
}

impl Answer {
    fn read(typed: &str, rubric: &Marks) -> Option<Self> {
        let item = |name: &str| rubric.items.iter().find(|item| item.name == name).cloned();
        match typed.split_once(' ') {
            Some(("scale", name)) => item(name).map(Self::Scale),
            Some(("keep", name)) => item(name).map(Self::Keep),
            _ => (typed == "drop").then_some(Self::Drop),
        }
    }

    /// A mark stays in question where it would not fit, or would land on another mark.
    fn apply(&self, mark: &StrayMark, decision: &mut Decision) {
        let (item, points) = match (self, mark.out_of) {
            (Self::Drop, _) => return decision.remove_mark(&mark.item),
            (Self::Keep(item), _) => (item, mark.points),
            (Self::Scale(item), Some(old)) => (item, mark.points / old * item.max_points),
            (Self::Scale(_), None) => return,
        };
        let is_free = item.name == mark.item || !decision.marks.contains_key(&item.name);
        if is_free && points <= item.max_points {
            decision.remove_mark(&mark.item);
            decision.set_mark(item, points);
        }
    }

    /// A comment's points go the way of the marks.
    fn for_comment(&self, old: &CommentPoints) -> Option<CommentPoints> {
        let (item, change) = match self {
            Self::Drop => return None,
            Self::Keep(item) => (item, old.change),
            Self::Scale(item) => (item, tidy(old.change / old.out_of * item.max_points)),
        };
        Some(CommentPoints { item: item.name.clone(), out_of: item.max_points, change })
    }
}

fn stray_in(comment: &Comment, rubric: &Marks) -> Option<StrayMark> {
    let it = comment.points.as_ref().filter(|it| !it.fits(rubric))?;
    Some(StrayMark { item: it.item.clone(), points: it.change, out_of: Some(it.out_of) })
}

/// The marks that one answer is for: their item, and what they were given out of.
fn question_of(mark: &StrayMark) -> String {
    mark.out_of.map_or(mark.item.clone(), |most| format!("{} ({})", mark.item, points(most)))
}

pub async fn page(visit: Visit, Path(name): Path<String>) -> Reply {
    let (assignment, edition) = (visit.assignment(&name)?, visit.problem(&name)?);
    let rubric = &edition.problem().rubric;
    let (mut marks, mut students) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for work in visit.snapshot.class(assignment) {
        for mark in work.decision.stray_marks(rubric) {
            marks.entry(question_of(&mark)).or_default().push(mark);
        }
        let row = |why| context! { why, ..views::who(assignment, work.student) };
        students.extend(work.question(&edition).map(row));
    }
    for mark in visit.snapshot.comments(assignment).values().filter_map(|it| stray_in(it, rubric)) {
        marks.entry(question_of(&mark)).or_default().push(mark);
    }
    let question = |(title, marks): (String, Vec<StrayMark>)| {
        let own = rubric.items.iter().find(|item| item.name == marks[0].item);
        let items = own.map_or(&rubric.items[..], std::slice::from_ref);
        context! {
            title,
            count => marks.len(),
            out_of => marks[0].out_of,
            is_gone => own.is_none(),
            items => Serde(items),
        }
    };
    let content = context! {
        name,
        title => edition.problem().title.as_str(),
        questions => marks.into_iter().map(question).collect::<Vec<_>>(),
        scale => scale(&edition),
        students,
    };
    visit.page("stray-marks.html", content)
}

pub async fn answer(visit: Visit, Path(name): Path<String>, Form(fields): Form<Fields>) -> Reply {
    visit.require_own_form(field(&fields, "token"))?;
    let (assignment, edition) = (visit.assignment(&name)?, visit.problem(&name)?);
    require_same_scale(&edition, &fields)?;
    let (rubric, question) = (&edition.problem().rubric, field(&fields, "marks"));
    let answer = Answer::read(field(&fields, "answer"), rubric);
    let answer = answer.ok_or_else(|| Refusal::bad("Choose what becomes of these marks."))?;
    let asked = |decision: &Decision| {
        decision.stray_marks(rubric).into_iter().find(|mark| question_of(mark) == question)
    };
    let works = visit.snapshot.class(assignment).filter(|work| asked(work.decision).is_some());
    let ids: Vec<_> = works.map(|work| &work.student.id).collect();
    let is_asked =
        |it: &Comment| stray_in(it, rubric).is_some_and(|it| question_of(&it) == question);
    let comments = visit.snapshot.comments(assignment);
    if ids.is_empty() && !comments.values().any(is_asked) {
        return Err(Refusal::conflict("These marks have been decided on already."));
    }
    // Each is asked again, since someone may have changed it meanwhile.
    visit.decide(assignment, |deciding| {
        for id in ids {
            let mut decision = deciding.decision(id)?;
            if let Some(mark) = asked(&decision) {
                answer.apply(&mark, &mut decision);
                deciding.set_decision(id, decision)?;
            }
        }
        for &id in comments.keys() {
            if let Some(comment) = deciding.comment(id)?.filter(is_asked) {
                let points = comment.points.as_ref().and_then(|old| answer.for_comment(old));
                deciding.set_comment(id, Comment { points, ..comment })?;
            }
        }
        Ok(())
    })?;
    Ok(Redirect::to(&format!("{}marks", views::class_address(assignment))).into_response())
}
