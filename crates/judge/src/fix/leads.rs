//! What a search learns from changes that help, though they may fix nothing.

use super::Failing;
use super::screen::Outcome;
use super::version::Version;
use seedjudge_core::model::{Cause, Hint, Program};
use seedjudge_lang::diagnose::{Code, likely};
use seedjudge_lang::fix::edits;
use seedjudge_lang::trace::Line;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// A change to one line that brings the program closer to the answers, and spoils no case tried.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lead {
    pub line: Line,
    /// How many more of the cases that were tried pass with it.
    pub cases_gained: usize,
    pub cost: i32,
}

/// A fix takes the place of the guess, and otherwise the best lead does.
pub fn revise_guess(hints: &mut Vec<Hint>, program: &Program, is_fixed: bool, leads: &[Lead]) {
    // A cause with a line says more, and a slip in the form of the output is where it was printed.
    let is_explained = hints
        .iter()
        .filter(|hint| !hint.is_withheld())
        .any(|hint| hint.code.is_cosmetic() || hint.line.is_some() && !hint.code.is_observation());
    let gaining = leads.iter().filter(|lead| lead.cases_gained > 0 && !is_explained);
    let best = gaining.min_by_key(|lead| (Reverse(lead.cases_gained), lead.cost));
    if is_fixed || best.is_some() {
        hints.retain(|hint| hint.code != Cause::LikelyLine || hint.is_withheld());
    }
    if let Some(lead) = best.filter(|_| !is_fixed) {
        let seen = hints.iter().position(|it| it.code.is_observation() && !it.is_withheld());
        let guess = likely::from_a_change(&Code::new(program), lead.line).shown();
        hints.insert(seen.unwrap_or(hints.len()), guess);
    }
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
