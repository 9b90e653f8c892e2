//! Building and running copies of a submission that we have rewritten.

use super::error::JudgeError;
use super::prepared::{Prepared, ReadyCase};
use seedjudge_core::cache::Key;
use seedjudge_core::model::{End, Limit, Limits, Program};
use seedjudge_lang::toolchain::{Build, BuildPlan, Built, Variant};
use seedjudge_lang::trace::{Report, Traced};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speed {
    QuickToBuild,
    AsGraded,
}

impl Prepared {
    /// No warning stops it: the problem's flags are meant for what students write.
    pub(super) fn build_rewritten(
        &self,
        program: &Program,
        speed: Speed,
    ) -> Result<Built, JudgeError> {
        let (plan, language) = (self.build_plan(program), seedjudge_lang::of(program.language));
        let mut flags = plan.flags.to_vec();
        language.rewriting().lenient_flags.apply(&mut flags);
        if speed == Speed::QuickToBuild {
            language.rewriting().quick_flags.apply(&mut flags);
        }
        self.build(BuildPlan { flags: &flags, ..plan })
    }
}

/// A traced copy, ready to run.
pub struct Tracer<'a> {
    prepared: &'a Prepared,
    traced: Traced,
    build: Arc<Build>,
}

impl<'a> Tracer<'a> {
    pub fn new(prepared: &'a Prepared, program: &Program, speed: Speed) -> Option<Self> {
        let traced = Traced::new(program, prepared.problem.limits.time())?;
        let build = prepared.build_rewritten(&traced.program, speed).ok()?.build?;
        Some(Self { prepared, traced, build })
    }

    pub fn run(&self, case: &ReadyCase) -> Option<(End, Report<'_>)> {
        let (own, executor) = (self.prepared.problem.limits, &self.prepared.executor);
        // Counting takes time, and the marks are output.
        let limits = Limits {
            time_ms: own.time_ms.saturating_mul(2),
            output_bytes: own.output_bytes.saturating_mul(4),
            ..own
        };
        let build = self.prepared.build_for(&self.build, &case.invocation, Variant::Plain);
        let build = build.ok()?.ok()?;
        let plan = case.plan(&build, limits);
        // The executor keeps no execution that was stopped, and a regrade should not wait for one.
        let key = Key::of("stopped trace", (plan.key(), executor.sandbox.isolation()));
        if let Some((end, log)) = executor.cache.get::<(End, Vec<u8>)>(key) {
            return Some((end, Report::read(&self.traced, b"", &log)));
        }
        let execution = executor.execute_cached(&plan).ok()?.execution;
        let (end, log) = (execution.end, &execution.stderr);
        let is_stopped = matches!(end, End::Exceeded(limit) if limit != Limit::Wall);
        if is_stopped {
            executor.cache.put(key, &(end, log));
        }
        let printed = if is_stopped { b"" } else { execution.printed() };
        Some((end, Report::read(&self.traced, printed, log)))
    }
}
