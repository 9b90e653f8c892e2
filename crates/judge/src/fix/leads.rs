//! What a search learns from changes that help, though they may fix nothing.

use super::Failing;
use super::screen::Outcome;
use super::version::Version;
use seedjudge_core::model::Program;
use seedjudge_lang::fix::edits;
use seedjudge_lang::trace::Line;
use serde::{Deserialize, Serialize};

/// A change to one line that brings the program closer to the answers, and spoils no case tried.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lead {
    pub line: Line,
    /// How many more of the cases that were tried pass with it.
    pub cases_gained: usize,
    pub cost: i32,
}

impl Failing<'_> {
    /// `changed` is `version` after a change that costs `cost`, and does better with `outcomes`.
    pub(super) fn note_lead(
        &self,
        version: &Version,
        changed: &Program,
        cost: i32,
        outcomes: &[Outcome],
    ) {
        if version.program != *self.program {
            return;
        }
        let pairs = version.outcomes.iter().zip(outcomes);
        let cases_gained = pairs.filter(|(old, new)| !old.is_accepted && new.is_accepted).count();
        if let Some(edit) = edits::between(self.program, changed).first()
            && let Some(file) = self.program.files.iter().position(|it| it.path == edit.file)
        {
            let line = Line { file, number: edit.line };
            self.leads.borrow_mut().push(Lead { line, cases_gained, cost });
        }
    }
}
