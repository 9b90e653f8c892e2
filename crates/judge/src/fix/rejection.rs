//! Getting a program that the compiler rejects to build.

use super::{Failing, Searched};
use crate::error::JudgeError;
use seedjudge_core::model::Program;
use seedjudge_lang::diagnose::errors::{errors, gets_further};
use seedjudge_lang::diagnose::{Code, Diagnostic};
use seedjudge_lang::fix::{self, edits};

/// For each error.
const MOST_CANDIDATES: usize = 8;

/// Answers one error after another, for as long as each answer gets further.
pub fn made_to_build(failing: &Failing, start: &Program) -> Result<Option<Program>, JudgeError> {
    let mut program = start.clone();
    let Some(mut before) = rejection(failing, &program)? else { return Ok(Some(program)) };
    for _ in 0..edits::MOST_LINES {
        let Some(first) = before.first() else { break };
        let changes =
            fix::for_rejection(&program, first).into_iter().map(|it| it.applied_to(&program));
        let small = changes.filter(|it| edits::size(failing.program, it) <= edits::MOST_LINES);
        let mut further = None;
        for changed in small.take(MOST_CANDIDATES) {
            (failing.class.on_progress)(Searched::Candidate);
            let Some(after) = rejection(failing, &changed)? else { return Ok(Some(changed)) };
            if further.is_none() && gets_further(&before, &after) {
                further = Some((changed, after));
            }
        }
        let Some(next) = further else { break };
        (program, before) = next;
    }
    Ok(None)
}

/// Nothing when it builds.
fn rejection(failing: &Failing, program: &Program) -> Result<Option<Vec<Diagnostic>>, JudgeError> {
    let built = failing.prepared.build_program(program)?;
    Ok(built.build.is_none().then(|| errors(&Code::new(program), &built.messages)))
}
