//! The step from format 2 that takes the problems, and so cannot be made in SQL.

use super::snapshot::Snapshot;
use super::work::most_points;
use crate::{Grader, ServerError};
use seedjudge_grades::Decision;

/// Records what older marks and overrides were given out of, so that a later change is noticed.
pub fn record_points(snapshot: &Snapshot, grader: &Grader) -> Result<(), ServerError> {
    for assignment in &snapshot.course.assignments {
        let edition = grader.current(&assignment.problem)?;
        let complete = |decision: &mut Decision| {
            decision.assume_out_of(&edition.problem().rubric, most_points(&edition));
        };
        for work in snapshot.class(assignment) {
            let mut completed = work.decision.clone();
            complete(&mut completed);
            if completed != *work.decision {
                grader.store.decide(&work.student.id, assignment.name(), complete)?;
            }
        }
    }
    Ok(())
}
