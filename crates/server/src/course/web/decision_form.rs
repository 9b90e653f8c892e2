//! The three forms on a student's work: what each changes of a decision.

use super::fields::{Fields, field, not_a, require_same_scale, shown_run};
use crate::course::assignment::Assignment;
use crate::course::parts::{Part, Saved};
use crate::course::work::{Work, most_points};
use crate::extract::typed_text;
use crate::{Edition, Refusal};
use seedjudge_core::model::text::points;
use seedjudge_core::model::{Extension, Marks};
use seedjudge_grades::{Decision, Figure, SetScore, StrayMark};

type Amendment = Box<dyn FnOnce(&mut Decision) + Send>;

/// A form that has been read, and is not stored yet.
pub struct Draft {
    part: Part,
    amendment: Amendment,
    /// The versions that its sender has seen.
    seen: Vec<String>,
}

pub fn part_in(fields: &Fields) -> Result<Part, Refusal> {
    match field(fields, "what") {
        "time" => Ok(Part::Time),
        "marks" => Ok(Part::Marks),
        "score" => Ok(Part::Score),
        _ => Err(Refusal::unreadable()),
    }
}

impl Draft {
    pub fn read(work: &Work, edition: &Edition, fields: &Fields) -> Result<Self, Refusal> {
        let part = part_in(fields)?;
        if part != Part::Time {
            require_same_scale(edition, fields)?;
        }
        let amendment = match part {
            Part::Time => more_time(work, fields)?,
            Part::Marks => marks(work, &edition.problem().rubric, fields)?,
            Part::Score => set_score(work, most_points(edition), fields)?,
        };
        let seen = [field(fields, "seen").to_owned()].into_iter();
        Ok(Self { part, amendment, seen: seen.chain(fields.get("replace").cloned()).collect() })
    }

    /// Changes nothing, and gives what is stored, if that would be overwritten unseen. A form that
    /// is sent twice overwrites nothing.
    pub fn apply(self, decision: &mut Decision) -> Result<(), Saved> {
        let (saved, mut amended) = (self.part.saved(decision), decision.clone());
        (self.amendment)(&mut amended);
        if !self.seen.contains(&saved.version) && self.part.saved(&amended) != saved {
            return Err(saved);
        }
        *decision = amended;
        Ok(())
    }
}

fn shown_source(work: &Work, fields: &Fields) -> String {
    shown_run(work, fields).map(|run| run.source.clone()).unwrap_or_default()
}

/// A field that the form did not have changes nothing.
fn more_time(work: &Work, fields: &Fields) -> Result<Amendment, Refusal> {
    let extension =
        fields.get("extension").map(|it| extension(work.assignment, it.trim())).transpose()?;
    let attempts = fields.get("more_attempts").map(|typed| match typed.trim() {
        "" => Ok(0),
        typed => typed.parse().map_err(|_| not_a(typed, "a number of attempts")),
    });
    let attempts = attempts.transpose()?;
    Ok(Box::new(move |it| {
        it.extension = extension.unwrap_or(it.extension.take());
        it.more_attempts = attempts.unwrap_or(it.more_attempts);
    }))
}

pub fn extension(assignment: &Assignment, typed: &str) -> Result<Option<Extension>, Refusal> {
    if typed.is_empty() {
        return Ok(None);
    }
    match (Extension::try_from(typed.to_owned()), &assignment.due) {
        (Ok(it), Some(due)) if it.end(due).is_ok_and(|end| end > due.timestamp()) => Ok(Some(it)),
        _ => Err(not_a(
            typed,
            "an extension. Write a length such as `2d`, or a time after the due time such as \
             `2027-02-11 12:00`",
        )),
    }
}

fn marks(work: &Work, rubric: &Marks, fields: &Fields) -> Result<Amendment, Refusal> {
    let mut given = Decision::default();
    for item in &rubric.items {
        let typed = field(fields, &format!("mark {}", item.name));
        if let Some(mark) = number(typed, item.max_points)? {
            given.set_mark(item, mark);
        }
    }
    let (comment, marked) = (typed_text(field(fields, "comment"))?, shown_source(work, fields));
    if marked.is_empty() {
        return Err(Refusal::bad("There is no judged hand-in on this page to mark yet."));
    }
    let (is_whole, rubric) = (given.marks.len() == rubric.items.len(), rubric.clone());
    Ok(Box::new(move |it| {
        // Marks from an earlier rubric wait for the teacher, unless this work is marked in full anew.
        if !is_whole && [&marked, ""].contains(&it.marked.as_str()) {
            for StrayMark { item, points, out_of } in it.stray_marks(&rubric) {
                if !given.marks.contains_key(&item) {
                    given.marks_out_of.extend(out_of.map(|most| (item.clone(), most)));
                    given.marks.insert(item, points);
                }
            }
        }
        (it.marks, it.marks_out_of) = (given.marks, given.marks_out_of);
        (it.comment, it.marked) = (comment, marked);
    }))
}

fn set_score(work: &Work, most: f64, fields: &Fields) -> Result<Amendment, Refusal> {
    let (score, reason) =
        (number(field(fields, "score"), most)?, typed_text(field(fields, "reason"))?);
    if score.is_some() && reason.is_empty() {
        return Err(Refusal::bad("Give the reason, which the student reads."));
    }
    if score.is_none() && !reason.is_empty() {
        return Err(Refusal::bad("Give the score. To remove an override, empty its reason too."));
    }
    let set = score.map(|score| SetScore { score, reason, source: shown_source(work, fields) });
    Ok(Box::new(move |it| (it.set_score, it.score_out_of) = (set, score.map(|_| most))))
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
