//! From the facts of a case to its ruling, with a checker's help where the problem has one.

use super::Runner;
use crate::checker::{self, ICPC_ACCEPTED, ICPC_REJECTED, icpc_ruling};
use crate::error::JudgeError;
use crate::prepared::ReadyCase;
use crate::problem::Judging;
use crate::records::Facts;
use crate::unit_tests::ruling_on_one;
use crate::verdict::Ruling;
use crate::{expectation, probe};
use seedjudge_core::model::Execution;

impl Runner<'_> {
    /// The ruling on an execution that was made in some other way.
    pub fn rule_on(
        &self,
        case: &ReadyCase,
        mut execution: Execution,
    ) -> Result<(Ruling, Execution), JudgeError> {
        case.expected.drop_prompts(&mut execution);
        let facts = Facts { execution, interactor: None };
        Ok((self.rule(case, &facts)?, facts.execution))
    }

    pub(super) fn rule(&self, case: &ReadyCase, facts: &Facts) -> Result<Ruling, JudgeError> {
        Ok(probe::unless_doubted(self.rule_as_seen(case, facts)?, &facts.execution))
    }

    fn rule_as_seen(&self, case: &ReadyCase, facts: &Facts) -> Result<Ruling, JudgeError> {
        let (problem, execution) = (&self.prepared.problem, &facts.execution);
        let (expected, comparison) = (&case.expected, self.prepared.comparison(case));
        if let (Some(number), Some(origin)) = (case.invocation.probe, &self.build.origin) {
            let probe = &problem.suite.probes[number];
            if let Some(suite) = probe.suite() {
                return Ok(ruling_on_one(self.prepared, case, suite, execution));
            }
            if let Some(ruling) = probe::ruling(probe, origin, expected, comparison, execution) {
                return Ok(ruling);
            }
        }
        if let Some(ruling) = expectation::of_crash(expected.exit, &self.build, execution) {
            return Ok(ruling);
        }
        let ended_badly = expectation::of_end(expected.exit, execution.end, &problem.limits);
        let on_stdout = match (&problem.answers.judging, &facts.interactor, ended_badly) {
            (Judging::Interactor(tool), Some((executed, ended_first)), ended_badly) => {
                let end = executed.execution.end;
                let overrules = (end == ICPC_REJECTED && *ended_first)
                    || ![ICPC_ACCEPTED, ICPC_REJECTED].contains(&end);
                match ended_badly {
                    Some(ruling) if !overrules => ruling,
                    _ => icpc_ruling(problem, tool, executed),
                }
            }
            (Judging::Checker(..), _, Some(ruling)) => ruling,
            (Judging::Checker(tool, protocol), _, None) if expected.answer().is_some() => {
                checker::ask(self.prepared, tool, *protocol, case, &execution.stdout)?
            }
            _ => expectation::by_comparison(expected, comparison, execution, &problem.limits),
        };
        Ok(expectation::with_side_effects(on_stdout, expected, comparison, execution))
    }
}
