//! The step from format 2 that takes the problems, and so cannot be made in SQL.

use super::register::Register;
use super::work::most_points;
use crate::{Office, ServerError};
use seedjudge_grades::Decision;

/// Records what older marks and overrides were given out of, so that a later change is noticed.
pub fn record_points(register: &Register, office: &Office) -> Result<(), ServerError> {
    for assignment in &register.term.assignments {
        let edition = office.current(&assignment.problem)?;
        let complete = |decision: &mut Decision| {
            decision.assume_out_of(&edition.problem().rubric, most_points(&edition));
        };
        for work in register.class(assignment) {
            let mut completed = work.decision.clone();
            complete(&mut completed);
            if completed != *work.decision {
                office.store.rule(&work.student.id, assignment.name(), complete)?;
            }
        }
    }
    Ok(())
}
