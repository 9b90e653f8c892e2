//! The limits that candidates are screened under.

use super::Failing;
use crate::prepared::ReadyCase;
use crate::problem::Reference;
use crate::runner::Runner;
use seedjudge_core::model::{CaseResult, Limits, Verdict};

/// Many candidates never end, and should be found out at once.
pub fn tight_limits(failing: &Failing, case: &ReadyCase, result: Option<&CaseResult>) -> Limits {
    let limits = failing.prepared.problem.limits;
    let ended = |it: &&CaseResult| {
        matches!(it.verdict, Some(Verdict::Accepted | Verdict::WrongAnswer | Verdict::Presentation))
    };
    let slowest =
        || failing.grade.cases.iter().filter(ended).map(|it| it.cpu_ms).fold(0.0, f64::max);
    let own_ms = result.filter(ended).map_or_else(slowest, |it| it.cpu_ms) as u64;
    // A wrong answer can come far sooner than the right one.
    let has_failed = result.is_some_and(|it| it.verdict != Some(Verdict::Accepted));
    let usual_ms = if has_failed { reference_ms(failing, case).unwrap_or(0) } else { 0 };
    let (input, answer) = (case.invocation.input.len() as u64, case.answer().len() as u64);
    // Without an answer there is no telling how much a right program prints.
    let output_bytes = if answer == 0 { 1 << 20 } else { 4 * (answer + input) + (16 << 10) };
    let time_ms = failing.budget.start_ms + 8 * own_ms.max(usual_ms) + (input + answer) / 2000;
    Limits {
        time_ms: limits.time_ms.min(time_ms),
        output_bytes: limits.output_bytes.min(output_bytes),
        ..limits
    }
}

fn reference_ms(failing: &Failing, case: &ReadyCase) -> Option<u64> {
    let prepared = failing.prepared;
    let Some(Reference::Program(tool)) = &prepared.problem.answers.reference else { return None };
    let runner = Runner::new(prepared, prepared.tool(tool).ok()?);
    let cpu = runner.judge(case).ok()?.cpu;
    runner.records.save();
    Some(cpu.as_millis() as u64)
}
