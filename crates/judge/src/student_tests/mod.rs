//! The student's own tests, run against the reference and against each known mistake.
//!
//! They run beside those programs and can read them. So a ruling holds nothing that a run said,
//! but for a name or a line number that is found in the student's file.

mod fault;
mod file;
mod programs;
mod trial;

pub use file::{are_alone, notes_on_unused, program_of_tests, sources, without_tests};
pub use programs::look_alikes;

use crate::attempt::CaseOutcome;
use crate::prepared::Prepared;
use crate::runner::Judged;
use crate::verdict::Ruling;
use seedjudge_core::model::text::counted;
use seedjudge_core::model::{SourceFile, Verdict};

/// Puts in the outcome of each case that is a mistake to catch. `outcomes` are of the first cases.
pub fn judge(prepared: &Prepared, files: &[SourceFile], again: bool, outcomes: &mut [CaseOutcome]) {
    for (index, group) in prepared.problem.suite.groups.iter().enumerate() {
        let Some(wanted) = &group.student_tests else { continue };
        let cases = prepared.cases.iter().zip(&mut *outcomes).filter(|it| it.0.group == index);
        let (mistakes, outcomes): (Vec<_>, Vec<_>) =
            cases.filter_map(|(case, outcome)| Some((case.mistake?, outcome))).unzip();
        if mistakes.is_empty() {
            continue;
        }
        let caught = file::read(&prepared.problem, wanted, files)
            .and_then(|suite| trial::catches(prepared, &suite, &mistakes, again));
        let ruling = |at: usize| match &caught {
            Ok(caught) if caught[at] => Ruling::ACCEPTED,
            Ok(caught) => {
                let count = caught.iter().filter(|it| **it).count();
                let all = counted(caught.len(), "mistake");
                let reason = format!("the tests catch {count} of {all}, and not this one");
                Ruling::failed(Verdict::WrongAnswer, reason)
            }
            Err(fault) => fault.ruling(wanted),
        };
        for (at, outcome) in outcomes.into_iter().enumerate() {
            *outcome = Ok(Judged::without_execution(ruling(at)));
        }
    }
}
