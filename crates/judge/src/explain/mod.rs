//! Gathers the evidence that hints rest on.
//!
//! Nothing here can change a grade: a build or a run that goes wrong only costs a hint.

mod fresh;
mod guess;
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
use super::prepared::{Prepared, ReadyCase};
use inquiry::Inquiry;
use seedjudge_core::model::{Grade, HIDDEN_NOTE, Hint, Verdict};
use seedjudge_lang::diagnose::habit::{self, Symptom};
use seedjudge_lang::diagnose::{Cause, Code, Finding, build};
use seedjudge_lang::toolchain::{Build, BuildPlan, Variant};
use std::sync::{Arc, OnceLock};
use witness::{UNEXPLAINED, Witness};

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

    /// Students get what is found without reading any hidden case. Whatever a second look with
    /// the hidden cases adds to that is marked, and is for the teacher.
    pub fn add_hints(&self, subject: &Subject, depth: Explain, grade: &mut Grade) {
        // Hints rest on builds of our own, and a command makes its own.
        if self.prepared.problem.suite.has_only_commands() {
            return;
        }
        if grade.verdict == Verdict::Accepted {
            return grade.notes.extend(luck::note(self.prepared, subject.program));
        }
        let (prepared, code) = (self.prepared, Code::new(subject.program));
        let mut inquiry = Inquiry { prepared, subject, code, reads_hidden_cases: false };
        let Some(build) = subject.build else {
            let messages = grade.build.as_ref().map_or("", |build| &build.messages);
            grade.hints = distinct(inquiry.about_rejection(messages));
            return;
        };
        grade.hints = distinct(self.about_failures(&inquiry, build, depth, &mut grade.notes));
        if !grade.cases.iter().any(|case| case.hidden && case.failed()) {
            return;
        }
        inquiry.reads_hidden_cases = true;
        let mut notes = Vec::new();
        let mut hints = distinct(self.about_failures(&inquiry, build, depth, &mut notes));
        notes.retain(|note| !grade.notes.contains(note));
        grade.notes.extend(notes.iter().map(|note| format!("{HIDDEN_NOTE}{note}")));
        hints.retain(|hint| !grade.hints.iter().any(|given| adds_nothing(hint, given)));
        // Where the student's hints come from the source alone, a failing case says more.
        let fails_in_public = grade.cases.iter().any(|case| !case.hidden && case.failed());
        let place = if fails_in_public { grade.hints.len() } else { 0 };
        grade.hints.splice(place..place, hints.into_iter().map(Hint::withheld));
        if !fails_in_public && depth == Explain::Deep {
            let mut hints = inquiry.on_a_fresh_seed().unwrap_or_default();
            hints.retain(|hint| !grade.hints.contains(hint));
            grade.hints.extend(hints);
        }
    }

    fn about_failures(
        &self,
        inquiry: &Inquiry,
        build: &Arc<Build>,
        depth: Explain,
        notes: &mut Vec<String>,
    ) -> Vec<Hint> {
        let mut witnesses = inquiry.witnesses();
        if inquiry.reads_hidden_cases {
            witnesses.retain(|witness| witness.case.record.hidden);
        }
        let unexplained = witnesses.iter().find(|witness| witness.needs_explaining());
        if let Some(hint) =
            unexplained.and_then(|witness| inquiry.about_seed(witness, &self.answers_are_seeded))
        {
            return vec![hint];
        }
        let mut hints = inquiry.known_mistakes(&self.mistakes);
        // With no public failure to look at, a verdict is reason enough to look at the source.
        let fails_unseen = inquiry.cases().all(|(.., judged)| judged.ruling.is_accepted())
            && UNEXPLAINED.iter().any(|&verdict| inquiry.count(verdict) > 0);
        let fails_unexplained = unexplained.is_some() || fails_unseen;
        hints.extend(inquiry.habits(fails_unexplained).into_iter().map(Finding::shown));
        hints.extend(
            witnesses.iter().filter_map(|witness| Some(witness.hint(witness.finding.clone()?))),
        );

        let unstable =
            unexplained.filter(|it| hints.is_empty() && inquiry.prints_otherwise_again(build, it));
        if fails_unexplained && depth == Explain::Deep {
            hints.extend(inquiry.with_sanitizers(&witnesses, notes));
        }
        let text = "the output changes from one run to the next on the same input. Look for a variable that is read before it is set, or for a use of the clock.";
        hints.extend(unstable.map(|it| it.hint(Finding::new(Cause::UnstableOutput, text))));
        if depth == Explain::Deep {
            let place = hints.len().min(CAUSES_BEFORE_THE_LINE);
            let lines = inquiry.about_the_line(&witnesses, &hints);
            hints.splice(place..place, lines);
        }
        hints
    }
}

fn distinct(hints: Vec<Hint>) -> Vec<Hint> {
    let mut kept = Vec::new();
    for hint in hints {
        if kept.len() < Hint::MOST_SHOWN && !kept.contains(&hint) {
            kept.push(hint);
        }
    }
    kept
}

/// One hint of a kind is enough, but each known mistake is a kind of its own.
fn adds_nothing(hint: &Hint, given: &Hint) -> bool {
    if hint.code == Cause::KnownMistake {
        return hint == given;
    }
    hint.code == given.code || hint.code.is_observation() && given.code.is_observation()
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

    fn habits(&self, fails_unexplained: bool) -> Vec<Finding> {
        let never_ends = self.count(Verdict::TimeLimit) + self.count(Verdict::OutputLimit);
        let passes_none = self.count(Verdict::Accepted) + self.count(Verdict::Presentation) == 0;
        let has_files = |it: &ReadyCase| !it.invocation.is_plain() || it.expected.names_files();
        let (code, mut habits) = (&self.code, Vec::new());
        if passes_none && !self.prepared.cases.iter().any(has_files) {
            habits.extend(habit::opens_file(code));
        }
        if passes_none && never_ends > 0 {
            habits.extend(code.support().habit(code, Symptom::NeverEnds));
        }
        // A format that is not understood may only pad the numbers.
        if fails_unexplained || self.count(Verdict::Presentation) > 0 {
            habits.extend(code.support().habit(code, Symptom::WrongValues));
        }
        habits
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
