//! The step from format 2 that takes the problems, and so cannot be made in SQL.

use super::Course;
use super::work::most_points;
use crate::{Grader, ServerError};
use seedjudge_grades::Decision;

/// Records what older marks and overrides were given out of, so that a later change is noticed.
pub fn record_points(course: &Course, grader: &Grader) -> Result<(), ServerError> {
    for (student, name, decision) in grader.store.decisions(None)? {
        let Some(assignment) = course.assignment(&name) else { continue };
        let edition = grader.current(&assignment.problem)?;
        let complete = |decision: &mut Decision| {
            decision.assume_out_of(&edition.problem().rubric, most_points(&edition));
        };
        let mut completed = decision.clone();
        complete(&mut completed);
        if completed != decision {
            grader.store.complete_decision(&student, &name, complete)?;
        }
    }
    Ok(())
}
