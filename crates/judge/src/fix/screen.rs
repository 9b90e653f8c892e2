//! The quick test of a candidate: a few cases, under tight limits.

use super::Patient;
use super::entrant::Entrant;
use super::limits::{start_ms, tight_limits};
use crate::error::JudgeError;
use crate::memory_check;
use crate::prepared::ReadyCase;
use seedjudge_core::model::{CaseResult, End, Limit, Limits, Verdict};
use seedjudge_lang::fix::words;

const FIRST_FAILING_CASES: usize = 8;
const FIRST_PASSING_CASES: usize = 8;
/// A run counts as one more candidate for each so many milliseconds, once it takes ten times that.
const MILLISECONDS_A_CANDIDATE: u128 = 10;
const CANDIDATES_A_TIMEOUT: i64 = 8;
const CANDIDATES_A_MEMORY_CHECK: i64 = 4;

pub struct Screen<'a> {
    patient: &'a Patient<'a>,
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
    ran_out_of_time: bool,
}

impl<'a> Screen<'a> {
    pub fn new(patient: &'a Patient<'a>, budget: i64) -> Self {
        let results = patient.prepared.cases.iter().zip(&patient.grade.cases);
        let (mut passing, mut failing): (Vec<_>, Vec<_>) =
            results.partition(|(_, result)| result.verdict == Some(Verdict::Accepted));
        let slowness = |(case, result): &(&ReadyCase, &CaseResult)| {
            let is_stopped = matches!(result.verdict, None | Some(Verdict::TimeLimit));
            (is_stopped, case.invocation.input.len() + case.answer().len())
        };
        failing.sort_by_key(slowness);
        passing.sort_by_key(slowness);
        let mut reserve = failing.split_off(failing.len().min(FIRST_FAILING_CASES));
        reserve.extend(passing.split_off(passing.len().min(FIRST_PASSING_CASES)));
        let trial = |(case, result)| (case, tight_limits(patient, case, Some(result)));
        let trials = failing.into_iter().chain(passing).map(trial).collect();
        Self { patient, trials, reserve, budget }
    }

    pub fn run(&mut self, entrant: &Entrant, trial: usize) -> Result<Outcome, JudgeError> {
        let (case, limits) = self.trials[trial];
        self.run_on(entrant, case, limits)
    }

    /// The outcome of the first case in reserve that it fails, which is now the last trial.
    /// A slow case is left to the proof, which builds for speed.
    pub fn new_failure(&mut self, entrant: &Entrant) -> Result<Option<Outcome>, JudgeError> {
        for index in 0..self.reserve.len() {
            let (case, result) = self.reserve[index];
            let limits = tight_limits(self.patient, case, Some(result));
            let outcome = self.run_on(entrant, case, limits)?;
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
        entrant: &Entrant,
        before: [&Entrant; 2],
    ) -> Result<bool, JudgeError> {
        for case in self.patient.nearby() {
            let limits = tight_limits(self.patient, case, None);
            let outcome = self.run_on(entrant, case, limits)?;
            if outcome.ran_out_of_time {
                break;
            }
            for earlier in before.iter().filter(|_| !outcome.is_accepted) {
                if self.run_on(earlier, case, limits)?.is_accepted {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn run_on(
        &mut self,
        entrant: &Entrant,
        case: &ReadyCase,
        limits: Limits,
    ) -> Result<Outcome, JudgeError> {
        let chosen = ReadyCase { choice: entrant.choice, ..case.clone() };
        let (mut ruling, execution) = entrant.runner.try_once(&chosen, limits)?;
        let prepared = self.patient.prepared;
        if ruling.is_accepted() && prepared.problem.suite.groups[case.group].memory_check {
            self.budget -= CANDIDATES_A_MEMORY_CHECK;
            ruling = memory_check::after(ruling, prepared, &entrant.runner.build, &chosen)?;
        }
        let slow = execution.cpu.as_millis() / MILLISECONDS_A_CANDIDATE;
        self.budget -= match execution.end {
            End::Exited(_) if execution.cpu.as_millis() <= start_ms(self.patient).into() => 0,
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
