//! Gathers the evidence that hints rest on.
//!
//! Nothing here can change a grade: a build or a run that goes wrong only costs a hint.

mod inquiry;
mod line;
pub mod luck;
mod mistake;
mod sanitized;
mod seed;
mod witness;

pub use inquiry::Subject;
pub use sanitized::roomy;

use super::options::Explain;
use super::prepared::Prepared;
use crate::diagnose::{Cause, Code, Finding, MOST_HINTS, build, habit};
use crate::model::{Grade, Hint, Verdict};
use crate::toolchain::{Build, BuildPlan, Variant};
use inquiry::Inquiry;
use std::sync::{Arc, OnceLock};
use witness::Witness;

/// A cause says more than an observation, but the line must not be crowded out.
const CAUSES_BEFORE_THE_LINE: usize = 2;

/// Finds the hints for a class, and keeps what is worked out once for its problem.
pub struct Explainer<'a> {
    prepared: &'a Prepared,
    mistakes: mistake::Behaviours,
    answers_are_seeded: OnceLock<bool>,
}

impl<'a> Explainer<'a> {
    pub fn new(prepared: &'a Prepared) -> Self {
        Self { prepared, mistakes: Default::default(), answers_are_seeded: OnceLock::new() }
    }

    pub fn add_hints(&self, subject: &Subject, depth: Explain, grade: &mut Grade) {
        if grade.verdict == Verdict::Accepted {
            return grade.notes.extend(luck::unset_variable(self.prepared, subject.program));
        }
        let inquiry =
            Inquiry { prepared: self.prepared, subject, code: Code::new(subject.program) };
        let hints = match subject.build {
            Some(build) => self.about_failures(&inquiry, build, depth, &mut grade.notes),
            None => {
                inquiry.about_rejection(grade.build.as_ref().map_or("", |build| &build.messages))
            }
        };
        for hint in hints {
            // A second hint of a kind adds something only if a student can read both in full.
            let repeats = |given: &Hint| {
                given.code == hint.code && (hint.withheld_text.is_some() || given.text == hint.text)
            };
            if grade.hints.len() < MOST_HINTS && !grade.hints.iter().any(repeats) {
                grade.hints.push(hint);
            }
        }
    }

    fn about_failures(
        &self,
        inquiry: &Inquiry,
        build: &Arc<Build>,
        depth: Explain,
        notes: &mut Vec<String>,
    ) -> Vec<Hint> {
        let witnesses = inquiry.witnesses();
        let unexplained = witnesses.iter().find(|witness| witness.needs_explaining());
        if let Some(hint) =
            unexplained.and_then(|witness| inquiry.about_seed(witness, &self.answers_are_seeded))
        {
            return vec![hint];
        }
        let mut hints = inquiry.known_mistakes(&self.mistakes);
        hints.extend(inquiry.habits(unexplained.is_some()).map(Finding::shown));
        hints.extend(
            witnesses.iter().filter_map(|witness| Some(witness.hint(witness.finding.clone()?))),
        );

        if let Some(witness) = unexplained {
            let is_unstable = hints.is_empty() && inquiry.prints_otherwise_again(build, witness);
            if depth == Explain::Deep && inquiry.code.is_c_family() {
                hints.extend(inquiry.with_sanitizers(&witnesses, notes));
            }
            let text = "the output changes from one run to the next on the same input. Look for a variable that is read before it is set, or for a use of the clock.";
            hints.extend(
                is_unstable.then(|| witness.hint(Finding::new(Cause::UnstableOutput, text))),
            );
        }
        if depth == Explain::Deep {
            let place = hints.len().min(CAUSES_BEFORE_THE_LINE);
            hints.splice(place..place, inquiry.about_the_line(&witnesses));
        }
        hints
    }
}

impl Inquiry<'_> {
    fn about_rejection(&self, messages: &str) -> Vec<Hint> {
        let strict = self.prepared.build_plan(self.subject.program);
        let usual = BuildPlan { flags: &strict.language.flags, ..strict };
        let builds_as_usual = strict.flags != usual.flags
            && self.prepared.build(usual).is_ok_and(|built| built.build.is_some());
        let strict = builds_as_usual.then(|| build::strict_flags(strict.flags));
        strict
            .into_iter()
            .chain(build::diagnose(&self.code, messages))
            .map(Finding::shown)
            .collect()
    }

    fn habits(&self, fails_unexplained: bool) -> impl Iterator<Item = Finding> {
        let never_ends = self.count(Verdict::TimeLimit) + self.count(Verdict::OutputLimit);
        let passes_none = self.count(Verdict::Accepted) + self.count(Verdict::Presentation) == 0;
        let uses_files = self
            .prepared
            .cases
            .iter()
            .any(|case| !case.invocation.is_plain() || case.expected.names_files());
        let pads_numbers = self.count(Verdict::Presentation) > 0;
        [
            (passes_none && !uses_files).then(|| habit::opens_file(&self.code)),
            (passes_none && never_ends > 0).then(|| habit::end_of_input(&self.code)),
            (fails_unexplained || pads_numbers).then(|| habit::windows_format(&self.code)),
        ]
        .into_iter()
        .flatten()
        .flatten()
    }

    fn prints_otherwise_again(&self, build: &Arc<Build>, witness: &Witness) -> bool {
        let limits = self.prepared.problem.limits;
        // This run is cached apart from the first, so a regrade gives the same hint at no cost.
        let again = || self.execute_case(build, Variant::Plain, witness.case, limits);
        witness.verdict() == Verdict::WrongAnswer
            && !self.is_interactive()
            && again()
                .is_some_and(|again| again.succeeded() && again.stdout != witness.execution.stdout)
    }
}
