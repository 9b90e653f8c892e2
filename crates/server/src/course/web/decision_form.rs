//! The three forms on a student's work: what each shows of a decision, and what it changes.

use crate::course::work::{Work, most_points};
use crate::extract::typed_text;
use crate::{Edition, Refusal, fingerprint};
use seedjudge_core::model::text::{points, shortened, visible};
use seedjudge_core::model::{Extension, Marks};
use seedjudge_grades::{Decision, Figure, SetScore};
use serde::Serialize;
use std::collections::HashMap;

pub type Fields = HashMap<String, String>;
type Amendment = Box<dyn FnOnce(&mut Decision) + Send>;

#[derive(Clone, Copy)]
pub enum Part {
    Time,
    Marks,
    Score,
}

/// What is stored for one form.
#[derive(PartialEq, Serialize)]
pub struct Saved {
    /// For the teacher to read.
    lines: Vec<String>,
    /// Empty when nothing is stored.
    pub version: String,
}

/// A form that has been read, and is not stored yet.
pub struct Draft {
    part: Part,
    amendment: Amendment,
    /// The versions that its sender has seen.
    seen: Vec<String>,
}

impl Part {
    pub fn saved(self, decision: &Decision) -> Saved {
        let (mut lines, mut source) = (Vec::new(), "");
        match self {
            Self::Time => {
                lines.extend(decision.extension.as_ref().map(|it| format!("Extension: {it}")));
                if decision.more_attempts > 0 {
                    lines.push(format!("More attempts: {}", decision.more_attempts));
                }
            }
            Self::Marks => {
                lines.extend(decision.marks.iter().map(|(item, mark)| format!("{item}: {mark}")));
                if !decision.comment.is_empty() {
                    lines.push(format!("Comment: {}", decision.comment));
                }
                source = &decision.marked;
            }
            Self::Score => {
                if let Some(set) = &decision.set_score {
                    lines =
                        vec![format!("Score: {}", set.score), format!("Reason: {}", set.reason)];
                    source = &set.source;
                }
            }
        }
        let version = (!lines.is_empty()).then(|| format!("{:x}", fingerprint((&lines, source))));
        Saved { lines, version: version.unwrap_or_default() }
    }
}

impl Draft {
    pub fn read(work: &Work, edition: &Edition, fields: &Fields) -> Result<Self, Refusal> {
        let (part, amendment) = match field(fields, "what") {
            "time" => (Part::Time, more_time(work, fields)?),
            "marks" => {
                require_same_scale(edition, fields)?;
                (Part::Marks, marks(work, &edition.problem().rubric, fields)?)
            }
            "score" => {
                require_same_scale(edition, fields)?;
                (Part::Score, set_score(work, most_points(edition), fields)?)
            }
            _ => return Err(Refusal::unreadable()),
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

/// Differs when the points that a form offers do.
pub fn scale(edition: &Edition) -> String {
    let items = edition.problem().rubric.items.iter().map(|it| (&it.name, it.max_points.to_bits()));
    format!("{:x}", fingerprint((Vec::from_iter(items), most_points(edition).to_bits())))
}

pub fn require_same_scale(edition: &Edition, fields: &Fields) -> Result<(), Refusal> {
    if fields.get("scale").is_some_and(|shown| *shown != scale(edition)) {
        return Err(Refusal::conflict(
            "The problem's points or its rubric have changed since this page was opened, so \
             nothing was saved. Load the page again.",
        ));
    }
    Ok(())
}

/// The hash of the sources on the form's page, which another hand-in may have outdone since.
fn shown_source(work: &Work, fields: &Fields) -> String {
    let run = match fields.get("run") {
        Some(id) => work.runs.iter().copied().find(|run| run.id.to_string() == *id),
        None => work.counting(),
    };
    run.map(|run| run.source.clone()).unwrap_or_default()
}

/// A field that the form did not have changes nothing.
fn more_time(work: &Work, fields: &Fields) -> Result<Amendment, Refusal> {
    let extension = fields.get("extension").map(|it| extension(work, it.trim())).transpose()?;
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

fn extension(work: &Work, typed: &str) -> Result<Option<Extension>, Refusal> {
    if typed.is_empty() {
        return Ok(None);
    }
    match (Extension::try_from(typed.to_owned()), &work.assignment.due) {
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
    Ok(Box::new(|it| {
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

pub fn field<'a>(fields: &'a Fields, name: &str) -> &'a str {
    fields.get(name).map_or("", |text| text.trim())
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
