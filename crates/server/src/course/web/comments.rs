//! Putting a comment on a line, taking it off, and changing it for all who have it.

use super::fields::{Fields, field, not_a, require_same_scale, scale, shown_run};
use super::{Visit, decision, views};
use crate::course::assignment::Assignment;
use crate::course::undo::require_all_holders;
use crate::course::work::Work;
use crate::extract::typed_text;
use crate::store::{Comment, CommentPoints, Deciding, StoredRun, Undecided};
use crate::{Edition, Refusal, Reply, fingerprint};
use axum::Form;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::SourceText;
use seedjudge_core::model::text::{points, shortened};
use seedjudge_core::notebook::{Cells, path_and_number};
use seedjudge_grades::{Figure, PlacedComment, tidy};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// For one student on one assignment: more than anyone reads.
const MOST_COMMENTS: usize = 200;
/// In characters: as much of a line as feedback shows.
const LONGEST_CODE: usize = 200;

pub async fn place(
    visit: Visit,
    Path((name, page)): Path<(String, String)>,
    Form(fields): Form<Fields>,
) -> Reply {
    let (work, edition) = (visit.work_at(&name, &page)?, visit.problem(&name)?);
    visit.require_own_form(field(&fields, "token"))?;
    let done = match fields.get("remove") {
        Some(key) => remove(&visit, &work, key),
        None => add(&visit, &work, &edition, &fields),
    };
    match done {
        Ok(()) => Ok(decision::back_to(&work)),
        Err(refusal) => decision::refusing(&visit, &work, refusal, Serde(&fields).into()),
    }
}

fn add(visit: &Visit, work: &Work, edition: &Edition, fields: &Fields) -> Result<(), Refusal> {
    let reused = field(fields, "reuse").parse().ok();
    let reused = reused.filter(|id| visit.comments(work.assignment).contains_key(id));
    if reused.is_some() && ["text", "change"].iter().any(|name| !field(fields, name).is_empty()) {
        return Err(Refusal::bad("Choose an earlier comment or write a new one, and not both."));
    }
    let run = shown_run(work, fields).ok_or_else(nothing_to_comment_on)?;
    let placed = placed_in(visit, run, field(fields, "file"), field(fields, "line"))?;
    visit.decide(work.assignment, |deciding| {
        let comment = match reused {
            Some(id) => id,
            None => deciding.add_comment(&typed_comment(edition, fields)?)?,
        };
        give(deciding, &work.student.id, PlacedComment { comment, ..placed })
    })
}

fn remove(visit: &Visit, work: &Work, key: &str) -> Result<(), Refusal> {
    visit.decide(work.assignment, |deciding| {
        let mut decision = deciding.decision(&work.student.id)?;
        decision.line_comments.retain(|placed| key_of(placed) != key);
        Ok(deciding.set_decision(&work.student.id, decision)?)
    })
}

/// Giving it twice on one line gives it once.
pub fn give(deciding: &mut Deciding, student: &str, new: PlacedComment) -> Result<(), Undecided> {
    let mut decision = deciding.decision(student)?;
    if decision.line_comments.contains(&new) {
        return Ok(());
    }
    if decision.line_comments.len() >= MOST_COMMENTS {
        let why = format!("The limit is {MOST_COMMENTS} comments for one student.");
        return Err(Refusal::bad(why).into());
    }
    decision.line_comments.push(new);
    Ok(deciding.set_decision(student, decision)?)
}

/// A line of a hand-in, with no comment chosen yet. With one source, `file` may be empty.
pub fn placed_in(
    visit: &Visit,
    run: &StoredRun,
    file: &str,
    line: &str,
) -> Result<PlacedComment, Refusal> {
    let judged = visit.site.blocking(|| visit.site.served.judged(run))?;
    let sources = judged.ok_or_else(nothing_to_comment_on)?.1.sources;
    let is_meant =
        |it: &&SourceText| it.path.trim() == file || file.is_empty() && sources.len() == 1;
    let source =
        sources.iter().find(is_meant).ok_or_else(|| not_a(file, "a source of this work"))?;
    // A notebook's margin names a line as `3:2`, and nobody sees the numbers of its script.
    let (cells, plain) = (Cells::of(&source.text), line.trim_start_matches('0'));
    let is_named =
        |(number, _): &(usize, &str)| !plain.is_empty() && cells.number(*number) == plain;
    let Some((number, code)) = (1..).zip(source.text.lines()).find(is_named) else {
        let wanted = match cells.is_notebook() {
            true => "a cell and a line of this notebook, as in 3:2".to_owned(),
            false => format!("a line from 1 to {}", source.text.lines().count()),
        };
        return Err(not_a(line, &wanted));
    };
    Ok(PlacedComment {
        comment: 0,
        source: run.source.clone(),
        file: source.path.clone(),
        line: number,
        cell: cells.place(number),
        code: shortened(code, LONGEST_CODE),
    })
}

fn nothing_to_comment_on() -> Refusal {
    Refusal::bad("There is no judged hand-in on this page to comment on yet.")
}

fn typed_comment(edition: &Edition, fields: &Fields) -> Result<Comment, Refusal> {
    require_same_scale(edition, fields)?;
    let (text, typed) = (typed_text(field(fields, "text"))?, field(fields, "change"));
    if text.is_empty() {
        return Err(Refusal::bad("Write the comment."));
    }
    let figure = Figure::parse(typed.strip_prefix(['-', '−', '+']).unwrap_or(typed).trim_start());
    if typed.is_empty() || figure.is_some_and(|it| it.value == 0.0) {
        return Ok(Comment { text, points: None });
    }
    let items = &edition.problem().rubric.items;
    let item = items.iter().find(|item| item.name.trim() == field(fields, "item"));
    let item = item.ok_or_else(|| Refusal::bad("Choose the item that the points are for."))?;
    // Markers write `2` for "two off" as often as for "two more".
    let is_signed = typed.starts_with(['-', '−', '+']);
    let Some(figure) = figure.filter(|it| is_signed && it.value <= item.max_points) else {
        let most = points(item.max_points);
        return Err(not_a(typed, &format!("a number from -{most} to +{most}, with its sign")));
    };
    let change = tidy(if typed.starts_with('+') { figure.value } else { -figure.value });
    let points = CommentPoints { item: item.name.clone(), out_of: item.max_points, change };
    Ok(Comment { text, points: Some(points) })
}

pub async fn list(visit: Visit, Path(name): Path<String>) -> Reply {
    visit.page("comments.html", list_content(&visit, &name)?)
}

pub async fn edit(visit: Visit, Path(name): Path<String>, Form(fields): Form<Fields>) -> Reply {
    visit.require_own_form(field(&fields, "token"))?;
    let (assignment, edition) = (visit.assignment(&name)?, visit.problem(&name)?);
    let id = field(&fields, "id").parse().map_err(|_| Refusal::unreadable())?;
    let edited = visit.decide(assignment, |deciding| {
        let (old, new) = (deciding.comment(id)?, typed_comment(&edition, &fields)?);
        let old = old.ok_or_else(Refusal::not_found)?;
        require_all_holders(deciding, id, &visit.snapshot.course, visit.marker()?)?;
        let is_seen = ["seen", "replace"].iter().any(|it| field(&fields, it) == version_of(&old));
        if old != new && !is_seen {
            let why =
                format!("Someone has changed this comment since you began, to \"{}\".", old.text);
            return Err(Refusal::conflict(why).into());
        }
        Ok(deciding.set_comment(id, new)?)
    });
    if let Err(refusal) = edited {
        let content = context! { typed => Serde(&fields), ..list_content(&visit, &name)? };
        return visit.page_refusing(refusal, "comments.html", content);
    }
    Ok(Redirect::to(&format!("{}comments", views::class_address(assignment))).into_response())
}

fn list_content(visit: &Visit, name: &str) -> Result<Value, Refusal> {
    let (assignment, edition) = (visit.assignment(name)?, visit.problem(name)?);
    Ok(context! {
        name,
        title => edition.problem().title.as_str(),
        rubric => Serde(&edition.problem().rubric.items),
        scale => scale(&edition),
        library => library(visit, assignment),
    })
}

/// The assignment's comments, each with those of the visitor's students who have it, the commonest first.
pub fn library(visit: &Visit, assignment: &Assignment) -> Vec<Value> {
    let mut holders = BTreeMap::<_, Vec<_>>::new();
    for work in visit.class(assignment) {
        for placed in &work.decision.line_comments {
            holders.entry(placed.comment).or_default().push(work.student);
        }
    }
    holders.values_mut().for_each(Vec::dedup);
    let mut all = Vec::from_iter(visit.comments(assignment));
    all.sort_by_key(|(id, _)| Reverse(holders.get(id).map_or(0, Vec::len)));
    let view = |(id, comment): (i64, &Comment)| {
        let students = Serde(holders.get(&id).map_or(&[][..], Vec::as_slice));
        context! { id, students, seen => version_of(comment), ..Value::from(Serde(comment)) }
    };
    all.into_iter().map(view).collect()
}

/// In the order of their lines. Those on work that no longer counts come last.
pub fn of_work(work: &Work) -> Vec<Value> {
    let is_replaced =
        |it: &PlacedComment| work.counting().is_none_or(|run| run.source != it.source);
    let mut all = Vec::from_iter(work.comments());
    all.sort_by_key(|(it, _)| (is_replaced(it), &it.file, it.line));
    let view = |(placed, comment): (&PlacedComment, &Comment)| {
        let run = work.runs.iter().rfind(|run| run.source == placed.source);
        context! {
            key => key_of(placed),
            placed => Serde(placed),
            path => path_and_number(&placed.file, placed.line, placed.cell).0,
            is_replaced => is_replaced(placed),
            run => run.map(|run| context! { id => run.id, attempt => work.attempt(run) }),
            ..Value::from(Serde(comment))
        }
    };
    all.into_iter().map(view).collect()
}

fn key_of(placed: &PlacedComment) -> String {
    format!("{:x}", fingerprint((placed.comment, &placed.source, &placed.file, placed.line)))
}

fn version_of(comment: &Comment) -> String {
    format!("{:x}", fingerprint(format!("{comment:?}")))
}
