//! A package's time limit, inferred from its accepted solutions.

use super::error::JudgeError;
use super::pool;
use super::prepared::Prepared;
use super::runner::Runner;
use crate::model::InputError;
use crate::problem::Tool;
use std::time::Duration;

/// In milliseconds. A solution that cannot be built here is passed over.
pub fn infer_time_limit(prepared: &mut Prepared, multiplier: f64) -> Result<u64, JudgeError> {
    // The solutions are timed under a limit that only a hang would reach.
    prepared.problem.limits.time_ms = prepared.problem.tool_limits().time_ms;
    let (prepared, problem) = (&*prepared, &prepared.problem);
    let accepted: Vec<_> =
        problem.checks.solutions.iter().filter(|solution| solution.sets_time_limit).collect();
    let times = pool::map(&accepted, prepared.executor.jobs, |solution| {
        slowest_case(prepared, &solution.tool)
    });
    let slowest = times.into_iter().flatten().max().ok_or_else(|| {
        InputError::in_file(
            &problem.path,
            "the time limit is to come from the accepted solutions, and none passes here",
        )
        .with_hint(
            "install a compiler for one of them, or set `limits: time_limit` in problem.yaml",
        )
    })?;
    Ok(problem.inferred_time.limit_for(slowest, multiplier))
}

fn slowest_case(prepared: &Prepared, solution: &Tool) -> Option<Duration> {
    let runner = Runner::new(prepared, prepared.tool(solution).ok()?);
    let slowest = prepared.cases.iter().try_fold(Duration::ZERO, |slowest, case| {
        let judged = runner.judge(case).ok().filter(|judged| judged.ruling.is_accepted())?;
        Some(slowest.max(judged.cpu))
    });
    runner.remember();
    slowest
}
