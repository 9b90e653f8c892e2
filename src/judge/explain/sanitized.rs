//! A second build of a C or C++ program, with sanitizers and warnings, run on one failing case.

use super::{Inquiry, Witness};
use crate::diagnose::{Cause, Finding, sanitizer, warning};
use crate::judge::tool::{Run, flags_for};
use crate::model::{Hint, Limits, Verdict};
use crate::toolchain::{Build, Built};

/// Uninitialised reads show only when optimising, and more than `-O1` blurs the line numbers.
const WARNING_FLAGS: [&str; 3] = ["-O1", "-Wall", "-Wextra"];
const SANITIZER_FLAGS: [&str; 4] = [
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize=alignment,nonnull-attribute,vptr",
    "-D_GLIBCXX_SANITIZE_VECTOR",
];
const SKIPPED: &str = "no memory check was made: the compiler's sanitizer runtime (libasan, libubsan) is missing or does not start";

impl Inquiry<'_> {
    pub(super) fn with_sanitizers(&self, witness: &Witness, notes: &mut Vec<String>) -> Vec<Hint> {
        let Some(mut built) = self.rebuild(&SANITIZER_FLAGS) else { return Vec::new() };
        let mut hints = Vec::new();
        match &built.build {
            Some(_) if self.is_interactive() => {}
            Some(build) => hints.extend(self.run_sanitized(build, witness, notes)),
            None if sanitizer::is_unavailable(built.messages.as_bytes()) => {
                notes.push(SKIPPED.to_owned());
                built = self.rebuild(&[]).unwrap_or(built);
            }
            None => {}
        }
        hints
            .extend(warning::diagnose(&self.code, &built.messages).into_iter().map(Finding::shown));
        hints
    }

    fn rebuild(&self, more_flags: &[&str]) -> Option<Built> {
        let (problem, program) = (&self.prepared.problem, self.subject.program);
        let is_in_the_way = |flag: &str| {
            matches!(flag, "-w" | "-s" | "-static" | "-pedantic-errors")
                || flag.starts_with("-Werror")
        };
        let mut flags = flags_for(problem, program.language);
        flags.retain(|flag| !is_in_the_way(flag));
        flags.extend(WARNING_FLAGS.iter().chain(more_flags).map(|&flag| flag.to_owned()));
        self.judge.build(problem, program, Some(&flags)).ok()
    }

    fn run_sanitized(
        &self,
        build: &Build,
        witness: &Witness,
        notes: &mut Vec<String>,
    ) -> Option<Hint> {
        let limits = self.prepared.problem.limits;
        let limits = Limits {
            time_ms: limits.time_ms.saturating_mul(3).saturating_add(2000),
            memory_bytes: limits.memory_bytes.saturating_mul(2).saturating_add(512 << 20),
            ..limits
        };
        let stderr = self
            .judge
            .run_cached(&Run::new(build, limits, &witness.case.input))
            .ok()?
            .execution
            .stderr;
        let Some(finding) = sanitizer::diagnose(&self.code, &stderr) else {
            notes.extend(sanitizer::is_unavailable(&stderr).then(|| SKIPPED.to_owned()));
            return None;
        };
        // The checks make each call's frame larger, so they can overflow a stack that sufficed.
        let is_artefact =
            finding.cause == Cause::StackOverflow && witness.verdict() == Verdict::WrongAnswer;
        (!is_artefact).then(|| witness.hint(finding))
    }
}
