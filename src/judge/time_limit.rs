//! A package's time limit, inferred from its accepted solutions.

use super::tool::tool_limits;
use super::{Judge, JudgeError, Prepared, pool};
use crate::model::InputError;
use crate::problem::Tool;
use std::time::Duration;

impl Judge {
    /// In milliseconds. A solution that cannot be built here is passed over.
    pub(super) fn infer_time_limit(
        &self,
        prepared: &mut Prepared,
        multiplier: f64,
    ) -> Result<u64, JudgeError> {
        // The solutions are timed under a limit that only a hang would reach.
        prepared.problem.limits.time_ms = tool_limits(&prepared.problem).time_ms;
        let (prepared, problem) = (&*prepared, &prepared.problem);
        let accepted: Vec<_> =
            problem.solutions.iter().filter(|solution| solution.sets_time_limit).collect();
        let times =
            pool::map(&accepted, self.jobs, |solution| self.slowest_case(prepared, &solution.tool));
        let slowest = times.into_iter().flatten().max().ok_or_else(|| {
            InputError::in_file(
                &problem.path,
                "the time limit is to come from the accepted solutions, and none passes here",
            )
            .with_hint(
                "install a compiler for one of them, or set `limits: time_limit` in problem.yaml",
            )
        })?;
        Ok(problem.time_limit_for(slowest, multiplier))
    }

    fn slowest_case(&self, prepared: &Prepared, solution: &Tool) -> Option<Duration> {
        let runner = self.runner(prepared, self.tool(prepared, solution).ok()?);
        let slowest = prepared.cases.iter().try_fold(Duration::ZERO, |slowest, case| {
            let judged = runner.judge(case).ok().filter(|judged| judged.ruling.is_accepted())?;
            Some(slowest.max(judged.cpu))
        });
        runner.remember();
        slowest
    }
}
