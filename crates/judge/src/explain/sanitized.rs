//! A second build of a program, with sanitizers and warnings, run on a failing case.

use super::inquiry::Inquiry;
use super::witness::Witness;
use seedjudge_core::model::{Hint, Limits, Verdict};
use seedjudge_lang::diagnose::{Cause, Finding};
use seedjudge_lang::toolchain::{Build, BuildPlan, Built, Variant};
use std::sync::Arc;

const SKIPPED: &str = "no memory check was made: the compiler's sanitizer runtime (libasan, libubsan) is missing or does not start";

impl Inquiry<'_> {
    pub(super) fn with_sanitizers(
        &self,
        witnesses: &[Witness],
        notes: &mut Vec<String>,
    ) -> Vec<Hint> {
        let Some(sanitizers) = self.code.support().sanitizers() else { return Vec::new() };
        let Some(mut built) = self.rebuild(Variant::MemoryChecked) else { return Vec::new() };
        let mut is_skipped = false;
        let mut report = None;
        match &built.build {
            Some(_) if self.is_interactive() => {}
            Some(build) => {
                let mut unexplained = witnesses.iter().filter(|witness| witness.needs_explaining());
                report = unexplained.find_map(|witness| {
                    let stderr = self.run_sanitized(build, witness)?;
                    is_skipped |= sanitizers.are_unavailable(&stderr);
                    let finding = sanitizers.fault(&self.code, &stderr)?;
                    (!is_artefact(&finding, witness)).then_some((witness, finding))
                });
            }
            None if sanitizers.are_unavailable(built.messages.as_bytes()) => {
                is_skipped = true;
                built = self.rebuild(Variant::Warned).unwrap_or(built);
            }
            None => {}
        }
        notes.extend(is_skipped.then(|| SKIPPED.to_owned()));

        let mut warnings = self.code.support().telling_warnings(&self.code, &built.messages);
        if let Some((_, finding)) = &report {
            warnings
                .retain(|warning| warning.place != finding.place && warning.cause != finding.cause);
        }
        let report = report.map(|(witness, finding)| witness.hint(finding));
        report.into_iter().chain(warnings.into_iter().map(Finding::shown)).collect()
    }

    fn rebuild(&self, variant: Variant) -> Option<Built> {
        let plan = self.prepared.build_plan(self.subject.program);
        self.prepared.build(BuildPlan { variant, ..plan }).ok()
    }

    /// Its standard error.
    fn run_sanitized(&self, build: &Arc<Build>, witness: &Witness) -> Option<Vec<u8>> {
        let limits = roomy(self.prepared.problem.limits);
        Some(self.execute_case(build, Variant::MemoryChecked, witness.case, limits)?.stderr)
    }
}

/// The checks make each call's frame larger, so they can overflow a stack that sufficed.
fn is_artefact(finding: &Finding, witness: &Witness) -> bool {
    finding.cause == Cause::StackOverflow && witness.verdict() == Verdict::WrongAnswer
}

/// The checks take time and memory of their own.
pub fn roomy(limits: Limits) -> Limits {
    Limits {
        time_ms: limits.time_ms.saturating_mul(3).saturating_add(2000),
        memory_bytes: limits.memory_bytes.saturating_mul(2).saturating_add(512 << 20),
        ..limits
    }
}
