//! A second execution of a case, which only looks for leaks and invalid accesses.

use super::error::JudgeError;
use super::plan::Plan;
use super::prepared::Prepared;
use super::ready_case::ReadyCase;
use super::verdict::{Ruling, describe};
use seedjudge_core::model::{Limits, Verdict};
use seedjudge_lang::diagnose::{Code, Memory};
use seedjudge_lang::toolchain::{Build, Variant};
use std::sync::Arc;

/// The runtime names it as well.
const REPORT_FILE: [&str; 1] = ["seedjudge-memory"];

/// The plain execution decides output, time and memory, so that the checks cost no program those.
pub fn after(
    ruling: Ruling,
    prepared: &Prepared,
    solution: &Arc<Build>,
    case: &ReadyCase,
) -> Result<Ruling, JudgeError> {
    let Some(origin) = &solution.origin else { return Ok(ruling) };
    let is_asked = prepared.problem.suite.groups[case.group].memory_check;
    if !is_asked || !matches!(ruling.verdict, Verdict::Accepted | Verdict::RuntimeError) {
        return Ok(ruling);
    }
    let code = Code::new(&origin.program);
    let Some(sanitizers) = code.support().sanitizers() else { return Ok(ruling) };
    let unchecked = |ruling: Ruling, why: String| match ruling.is_accepted() {
        true => {
            Ruling::failed(Verdict::JudgeError, format!("its memory could not be checked: {why}"))
        }
        false => ruling,
    };
    let build = match prepared.build_for(solution, &case.invocation, Variant::LeakChecked)? {
        Ok(build) => build,
        Err(failure) => {
            let why = failure.reason.unwrap_or_default();
            return Ok(unchecked(ruling, format!("with AddressSanitizer (libasan), {why}")));
        }
    };
    let own = prepared.problem.limits;
    let limits = Limits {
        time_ms: own.time_ms.saturating_mul(20).saturating_add(5000),
        memory_bytes: own.memory_bytes.saturating_mul(4).saturating_add(1 << 30),
        ..own
    };
    let plan = Plan { collect: &REPORT_FILE, ..case.plan(&build, limits) };
    let executed = prepared.executor.execute_cached(&plan)?;
    let report = executed.collected[0].as_deref().unwrap_or_default();
    Ok(match sanitizers.memory(&code, report, &executed.execution.stderr) {
        Memory::InvalidAccess(reason) => Ruling::failed(Verdict::RuntimeError, reason),
        Memory::Aborted(reason) if ruling.is_accepted() => {
            Ruling::failed(Verdict::RuntimeError, reason)
        }
        Memory::Leak(reason) if ruling.is_accepted() => {
            Ruling::failed(Verdict::WrongAnswer, reason)
        }
        Memory::Unknown => unchecked(
            ruling,
            format!("under the checks it {}", describe(executed.execution.end, &limits)),
        ),
        _ => ruling,
    })
}
