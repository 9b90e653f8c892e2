//! Which answers say what a result looks like, where prompts are ignored.

use super::ready_case::ReadyCase;
use crate::problem::Problem;
use seedjudge_core::compare::ResultForms;
use std::sync::Arc;

/// A student reads which lines counted in a public case, and could so try guesses at a hidden answer.
/// So those cases know a hidden line only if it is in the problem's own fixed wording.
#[derive(Clone, Default)]
pub struct KnownForms {
    for_public: Arc<ResultForms>,
    for_hidden: Arc<ResultForms>,
}

impl KnownForms {
    pub fn of(problem: &Problem, cases: &[ReadyCase]) -> Self {
        if !problem.suite.groups.iter().any(|group| group.ignores_prompts) {
            return Self::default();
        }
        let (mut public, mut all) = (ResultForms::default(), ResultForms::default());
        for case in cases {
            all.learn(case.answer());
            if !case.record.hidden {
                public.learn(case.answer());
            }
        }
        if let Some(statement) = &problem.statement {
            public.learn_worded_in(&all, statement.as_bytes());
        }
        if let Some(reference) = problem.answers.reference_program() {
            reference.files.iter().for_each(|file| public.learn_worded_in(&all, &file.bytes));
        }
        Self { for_public: public.into(), for_hidden: all.into() }
    }

    pub fn give_to(&self, case: &mut ReadyCase) {
        let forms = if case.record.hidden { &self.for_hidden } else { &self.for_public };
        case.expected.result_forms = Arc::clone(forms);
        case.retries.iter_mut().for_each(|(_, retry)| self.give_to(retry));
    }
}
