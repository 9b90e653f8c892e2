//! Gathers the evidence that hints rest on.
//!
//! Nothing here can change a grade: a build or a run that goes wrong only costs a hint.

mod mistake;
mod sanitized;
mod seed;
mod witness;

use super::runner::Judged;
use super::tool::{Run, flags_for};
use super::{Explain, Judge, Prepared};
use crate::diagnose::{Cause, Code, Finding, build, habit};
use crate::model::{Grade, Hint, Program, Verdict};
use crate::problem::Judging;
use crate::toolchain::{Build, default_flags};
use std::sync::{Arc, OnceLock};
use witness::Witness;

/// More would bury the one that matters.
const MOST_HINTS: usize = 4;

/// What is worked out once for a problem.
#[derive(Default)]
pub struct Memo {
    mistakes: mistake::Behaviours,
    reference_is_seeded: OnceLock<bool>,
}

/// A submission that failed.
pub struct Subject<'a> {
    pub program: &'a Program,
    /// Absent when it did not build. The compiler's messages are in the grade.
    pub build: Option<&'a Arc<Build>>,
    /// Its first cases, in the problem's order. The rest were skipped.
    pub judged: &'a [Judged],
}

/// The search for why one submission failed.
struct Inquiry<'a> {
    judge: &'a Judge,
    prepared: &'a Prepared,
    subject: &'a Subject<'a>,
    code: Code<'a>,
}

pub fn add_hints(
    judge: &Judge,
    prepared: &Prepared,
    subject: &Subject,
    depth: Explain,
    grade: &mut Grade,
) {
    let inquiry = Inquiry { judge, prepared, subject, code: Code::new(subject.program) };
    let hints = match subject.build {
        Some(build) => inquiry.about_failures(build, depth, &mut grade.notes),
        None => inquiry.about_rejection(grade.build.as_ref().map_or("", |build| &build.messages)),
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

impl Inquiry<'_> {
    fn about_rejection(&self, messages: &str) -> Vec<Hint> {
        let (problem, program) = (&self.prepared.problem, self.subject.program);
        let (strict, usual) =
            (flags_for(problem, program.language), default_flags(program.language));
        let builds_as_usual = strict != usual
            && self
                .judge
                .build(problem, program, Some(&usual))
                .is_ok_and(|built| built.build.is_some());
        let strict = builds_as_usual.then(|| build::strict_flags(&strict));
        strict
            .into_iter()
            .chain(build::diagnose(&self.code, messages))
            .map(Finding::shown)
            .collect()
    }

    fn about_failures(&self, build: &Build, depth: Explain, notes: &mut Vec<String>) -> Vec<Hint> {
        let witnesses = self.witnesses();
        let unexplained = witnesses.iter().find(|witness| witness.needs_explaining());
        if let Some(hint) = unexplained.and_then(|witness| self.about_seed(witness)) {
            return vec![hint];
        }
        let mut hints = Vec::from_iter(self.known_mistake());
        hints.extend(self.habits(unexplained.is_some()).map(Finding::shown));
        hints.extend(
            witnesses.iter().filter_map(|witness| Some(witness.hint(witness.finding.clone()?))),
        );

        let Some(witness) = unexplained else { return hints };
        let is_unstable = hints.is_empty() && self.prints_otherwise_again(build, witness);
        if depth == Explain::Deep && self.code.is_c_family() {
            hints.extend(self.with_sanitizers(&witnesses, notes));
        }
        let text = "the output changes from one run to the next on the same input. Look for a variable that is read before it is set, or for a use of the clock.";
        hints.extend(is_unstable.then(|| witness.hint(Finding::new(Cause::UnstableOutput, text))));
        hints
    }

    fn habits(&self, fails_unexplained: bool) -> impl Iterator<Item = Finding> {
        let never_ends = self.count(Verdict::TimeLimit) + self.count(Verdict::OutputLimit);
        let passes_none = self.count(Verdict::Accepted) + self.count(Verdict::Presentation) == 0;
        let pads_numbers = self.count(Verdict::Presentation) > 0;
        [
            passes_none.then(|| habit::opens_file(&self.code)),
            (passes_none && never_ends > 0).then(|| habit::end_of_input(&self.code)),
            (fails_unexplained || pads_numbers).then(|| habit::windows_format(&self.code)),
        ]
        .into_iter()
        .flatten()
        .flatten()
    }

    fn prints_otherwise_again(&self, build: &Build, witness: &Witness) -> bool {
        let limits = self.prepared.problem.limits;
        // This run is cached apart from the first, so a regrade gives the same hint at no cost.
        let again = || self.judge.run_cached(&Run::new(build, limits, &witness.case.input));
        witness.verdict() == Verdict::WrongAnswer
            && !self.is_interactive()
            && again().is_ok_and(|ran| {
                ran.execution.succeeded() && ran.execution.stdout != witness.execution.stdout
            })
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.subject.judged.iter().filter(|judged| judged.ruling.verdict == verdict).count()
    }

    fn is_interactive(&self) -> bool {
        matches!(self.prepared.problem.judging, Judging::Interactor(_))
    }
}
