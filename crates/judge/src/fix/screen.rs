//! The quick test of a candidate: a few cases, under tight limits.

use super::builds::Runnable;
use super::{Failing, nearby};
use crate::error::JudgeError;
use crate::memory_check;
use crate::prepared::ReadyCase;
use crate::runner::judge_tool;
use seedjudge_core::model::{CaseResult, End, Limit, Limits, Verdict};
use seedjudge_lang::fix::words;

const FIRST_FAILING_CASES: usize = 8;
const FIRST_PASSING_CASES: usize = 8;
/// A run counts as one more candidate for each so many milliseconds, once it takes ten times that.
const MILLISECONDS_A_CANDIDATE: u128 = 10;
const CANDIDATES_A_TIMEOUT: i64 = 8;
const CANDIDATES_A_MEMORY_CHECK: i64 = 4;

pub struct Screen<'a> {
    failing: &'a Failing<'a>,
    /// Those that the submission fails come first, and the shortest before the others.
    pub trials: Vec<(&'a ReadyCase, Limits)>,
    /// The other cases, each of which becomes a trial once it has caught a candidate.
    reserve: Vec<(&'a ReadyCase, &'a CaseResult)>,
    /// How many more candidates may be tried.
    pub budget: i64,
}

#[derive(Clone)]
pub struct Outcome {
    pub is_accepted: bool,
    /// 0 when accepted, and otherwise the larger the further it is from the answer.
    pub badness: usize,
    pub output: Vec<u8>,
    pub ran_out_of_time: bool,
}

impl<'a> Screen<'a> {
    pub fn new(failing: &'a Failing<'a>, budget: i64) -> Self {
        let results = failing.prepared.cases.iter().zip(&failing.grade.cases);
        let (mut passed, mut failed): (Vec<_>, Vec<_>) =
            results.partition(|(_, result)| result.verdict == Some(Verdict::Accepted));
        let slowness = |(case, result): &(&ReadyCase, &CaseResult)| {
            let is_stopped = matches!(result.verdict, None | Some(Verdict::TimeLimit));
            (is_stopped, case.invocation.input.len() + case.answer().len())
        };
        failed.sort_by_key(slowness);
        passed.sort_by_key(slowness);
        let mut reserve = failed.split_off(failed.len().min(FIRST_FAILING_CASES));
        reserve.extend(passed.split_off(passed.len().min(FIRST_PASSING_CASES)));
        let trial = |(case, result)| (case, tight_limits(failing, case, Some(result)));
        let trials = failed.into_iter().chain(passed).map(trial).collect();
        Self { failing, trials, reserve, budget }
    }

    pub fn run(&mut self, runnable: &Runnable, trial: usize) -> Result<Outcome, JudgeError> {
        let (case, limits) = self.trials[trial];
        self.run_on(runnable, case, limits)
    }

    /// The outcome of the first case in reserve that it fails, which is now the last trial.
    /// A slow case is left to the proof, which builds for speed.
    pub fn new_failure(&mut self, runnable: &Runnable) -> Result<Option<Outcome>, JudgeError> {
        for index in 0..self.reserve.len() {
            let (case, result) = self.reserve[index];
            let limits = tight_limits(self.failing, case, Some(result));
            let outcome = self.run_on(runnable, case, limits)?;
            if outcome.ran_out_of_time || self.budget < 0 {
                break;
            }
            if !outcome.is_accepted {
                self.reserve.remove(index);
                self.trials.push((case, limits));
                return Ok(Some(outcome));
            }
        }
        Ok(None)
    }

    /// Whether it fails a nearby input that a program `before` it passed.
    pub fn spoils_nearby(
        &mut self,
        runnable: &Runnable,
        before: [&Runnable; 2],
    ) -> Result<bool, JudgeError> {
        for case in self.failing.class.nearby.get_or_init(|| nearby::cases(self.failing.prepared)) {
            let limits = tight_limits(self.failing, case, None);
            let outcome = self.run_on(runnable, case, limits)?;
            if outcome.ran_out_of_time {
                break;
            }
            for earlier in before {
                if !outcome.is_accepted && self.run_on(earlier, case, limits)?.is_accepted {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn run_on(
        &mut self,
        runnable: &Runnable,
        case: &ReadyCase,
        limits: Limits,
    ) -> Result<Outcome, JudgeError> {
        let chosen = ReadyCase { choice: runnable.choice, ..case.clone() };
        let (mut ruling, execution) = match (&runnable.interpreted, runnable.choice) {
            (Some(batch), Some(member)) => batch.try_once(
                self.failing,
                (member, (case, limits)),
                &self.trials,
                &mut self.budget,
            )?,
            _ => runnable.runner.try_once(&chosen, limits)?,
        };
        let prepared = self.failing.prepared;
        if ruling.is_accepted() && prepared.problem.suite.groups[case.group].memory_check {
            self.budget -= CANDIDATES_A_MEMORY_CHECK;
            ruling = memory_check::after(ruling, prepared, &runnable.runner.build, &chosen)?;
        }
        let slow = execution.cpu.as_millis() / MILLISECONDS_A_CANDIDATE;
        self.budget -= match execution.end {
            End::Exited(_) if execution.cpu.as_millis() <= self.failing.budget.start_ms.into() => 0,
            _ if slow >= 10 => slow as i64,
            End::Exceeded(Limit::Cpu) => CANDIDATES_A_TIMEOUT,
            End::Exceeded(Limit::Wall) => 10 * CANDIDATES_A_TIMEOUT,
            _ => 0,
        };
        let is_accepted = ruling.is_accepted();
        let badness = match execution.end {
            _ if is_accepted => 0,
            End::Exceeded(_) | End::Signalled(_) => 100,
            _ if ruling.difference.is_none() || case.expected.compared_text().is_none() => 20,
            End::Exited(status) => {
                20 + words::distance(case.answer(), &execution.stdout).min(70)
                    + 5 * usize::from(status != 0)
            }
        };
        let ran_out_of_time = ruling.verdict == Verdict::TimeLimit;
        Ok(Outcome { is_accepted, badness, output: execution.stdout, ran_out_of_time })
    }
}

/// Many candidates never end, and should be found out at once.
fn tight_limits(failing: &Failing, case: &ReadyCase, result: Option<&CaseResult>) -> Limits {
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
    let reference = failing.prepared.problem.answers.reference_program()?;
    Some(judge_tool(failing.prepared, reference, case)?.cpu.as_millis() as u64)
}
