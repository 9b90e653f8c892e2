//! What every kind of evidence about one submission starts from.

use crate::plan::Plan;
use crate::prepared::{Prepared, ReadyCase};
use crate::runner::Judged;
use seedjudge_core::model::{Execution, Limits, Program, Verdict};
use seedjudge_lang::diagnose::Code;
use seedjudge_lang::toolchain::{Build, Variant};
use std::sync::Arc;

/// A submission that failed.
pub struct Subject<'a> {
    pub program: &'a Program,
    /// Absent when it did not build. The compiler's messages are in the grade.
    pub build: Option<&'a Arc<Build>>,
    /// Its first cases, in the problem's order. The rest were skipped.
    pub judged: &'a [Judged],
}

/// The search for why one submission failed.
pub struct Inquiry<'a> {
    pub prepared: &'a Prepared,
    pub subject: &'a Subject<'a>,
    pub code: Code<'a>,
    /// Without them, all that is known of a hidden case is its verdict.
    pub reads_hidden_cases: bool,
}

impl<'a> Inquiry<'a> {
    pub fn may_read(&self, case: &ReadyCase) -> bool {
        case.command.is_none() && (self.reads_hidden_cases || !case.record.hidden)
    }

    /// The judged cases that it may read, each with its position in the problem.
    pub fn cases(&self) -> impl Iterator<Item = (usize, &'a ReadyCase, &'a Judged)> + Clone {
        let all = self.prepared.cases.iter().zip(self.subject.judged).enumerate();
        all.map(|(index, (case, judged))| (index, case, judged)).filter(|it| self.may_read(it.1))
    }

    /// Nothing where it goes wrong, which only costs a hint.
    pub fn execute(&self, plan: &Plan) -> Option<Execution> {
        Some(self.prepared.executor.execute_cached(plan).ok()?.execution)
    }

    /// With the build of `solution` that the case needs, which for a probe is not its first.
    pub fn execute_case(
        &self,
        solution: &Arc<Build>,
        variant: Variant,
        case: &ReadyCase,
        limits: Limits,
    ) -> Option<Execution> {
        let build = self.prepared.build_for(solution, &case.invocation, variant).ok()?.ok()?;
        self.execute(&case.plan(&build, limits))
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.subject.judged.iter().filter(|judged| judged.ruling.verdict == verdict).count()
    }

    pub fn is_interactive(&self) -> bool {
        self.prepared.problem.answers.interactor().is_some()
    }
}
