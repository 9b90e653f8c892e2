//! Puts back what an entry of the history replaced, as a new entry.

use super::Course;
use super::parts::Part;
use crate::store::{Deciding, Entry, Step, Undecided};
use crate::{Refusal, Role, Staff};
use seedjudge_grades::Decision;

/// All of it or nothing. What has been changed again since is never overwritten.
pub fn undo(
    deciding: &mut Deciding,
    entry: &Entry,
    course: &Course,
    staff: &Staff,
) -> Result<(), Undecided> {
    if !may_undo(entry, course, staff) {
        return Err(Refusal::forbidden("Only a teacher can undo this.").into());
    }
    if !deciding.undoes(entry.id)? {
        return Ok(());
    }
    for (student, step) in &entry.steps {
        let student = student.as_deref().unwrap_or_default();
        match step {
            Step::Decision { before, after } => {
                let earlier = put_back(deciding.decision(student)?, before, after);
                let earlier = earlier
                    .map_err(|part| changed_since(&format!("{student}'s \"{}\"", part.title())))?;
                deciding.set_decision(student, earlier)?;
            }
            Step::Comment { id, before, after } => {
                require_all_holders(deciding, *id, course, staff)?;
                if deciding.comment(*id)?.as_ref() != Some(after) {
                    return Err(changed_since("The comment"));
                }
                deciding.set_comment(*id, before.clone())?;
            }
            Step::Release { is_released } => deciding.set_released(!is_released)?,
            Step::HandIn { run, is_withdrawn } => {
                deciding.set_withdrawn(student, *run, !is_withdrawn)?;
            }
            Step::Answer { request, before, after } => {
                if deciding.answer(*request)? != *after {
                    return Err(changed_since("The answer"));
                }
                deciding.set_answer(student, *request, before.clone())?;
            }
        }
    }
    for step in &entry.steps {
        if let (Some(student), Step::HandIn { run, .. }) = step {
            take_off_withdrawn(deciding, student, *run)?;
        }
    }
    if !deciding.has_changed_anything() {
        return Err(Refusal::conflict("A later change has put this back already.").into());
    }
    Ok(())
}

/// It may have been a classmate's work, of which the student must not read a line.
fn take_off_withdrawn(deciding: &mut Deciding, student: &str, run: i64) -> Result<(), Undecided> {
    let Some(source) = deciding.withdrawn_source(run)? else { return Ok(()) };
    let mut decision = deciding.decision(student)?;
    decision.line_comments.retain(|placed| placed.source != source);
    if decision.marked == source {
        decision = Part::Marks.copied(&Decision::default(), &decision);
    }
    Ok(deciding.set_decision(student, decision)?)
}

/// An assistant undoes only what they could have done themselves.
pub fn may_undo(entry: &Entry, course: &Course, staff: &Staff) -> bool {
    let is_theirs = |(student, step): &(Option<String>, Step)| {
        let is_for_teachers = match step {
            Step::Decision { before, after } => {
                Part::ALL.iter().any(|part| part.is_for_teachers() && part.differs(before, after))
            }
            // Taking a hand-in back gives its attempt back, and putting one back may be after closing.
            Step::HandIn { is_withdrawn, .. } => *is_withdrawn || entry.by.id != staff.account.id,
            Step::Release { .. } => true,
            Step::Comment { .. } | Step::Answer { .. } => false,
        };
        !is_for_teachers && student.as_ref().is_none_or(|id| course.is_theirs(staff, id))
    };
    staff.role == Role::Teacher || entry.steps.iter().all(is_theirs)
}

/// To change a comment is to mark everyone who has it.
pub fn require_all_holders(
    deciding: &Deciding,
    comment: i64,
    course: &Course,
    staff: &Staff,
) -> Result<(), Undecided> {
    let (holders, is_theirs) =
        (deciding.holders(comment)?, |id: &String| course.is_theirs(staff, id));
    if !staff.sections.is_empty() && !holders.iter().any(is_theirs) {
        return Err(Refusal::not_found().into());
    }
    if holders.iter().all(is_theirs) {
        return Ok(());
    }
    let why =
        "Students outside your sections have this comment. Ask a teacher, or write a new one.";
    Err(Refusal::forbidden(why).into())
}

/// The error is a part that is no longer as `after` has it.
fn put_back(mut now: Decision, before: &Decision, after: &Decision) -> Result<Decision, Part> {
    for part in Part::ALL.into_iter().filter(|part| part.differs(before, after)) {
        if part.differs(&now, after) {
            return Err(part);
        }
        now = part.copied(before, &now);
    }
    let (before, after) = (&before.line_comments, &after.line_comments);
    now.line_comments.retain(|it| before.contains(it) || !after.contains(it));
    for removed in before.iter().filter(|it| !after.contains(it)) {
        if !now.line_comments.contains(removed) {
            now.line_comments.push(removed.clone());
        }
    }
    Ok(now)
}

fn changed_since(what: &str) -> Undecided {
    let why =
        format!("{what} has changed since, so nothing was undone. Undo the later change first.");
    Refusal::conflict(why).into()
}
