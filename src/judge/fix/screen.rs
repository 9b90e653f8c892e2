//! The quick test of a candidate: a shared build, a few cases and tight limits.

use super::Patient;
use crate::judge::error::JudgeError;
use crate::judge::prepared::ReadyCase;
use crate::judge::rewritten::Speed;
use crate::judge::runner::Runner;
use crate::mend::batch::Batch;
use crate::mend::{Candidate, words};
use crate::model::{CaseResult, End, Language, Limit, Limits, Program, Verdict};
use std::rc::Rc;

const MOST_FAILING_CASES: usize = 8;
const MOST_PASSING_CASES: usize = 8;
/// A run counts as one more candidate for each so many milliseconds, once it takes ten times that.
const MILLISECONDS_A_CANDIDATE: u128 = 10;
const CANDIDATES_A_TIMEOUT: i64 = 8;

pub struct Screen<'a> {
    patient: &'a Patient<'a>,
    /// Those that the submission fails come first, and the shortest before the others.
    pub trials: Vec<(&'a ReadyCase, Limits)>,
    /// Whether candidates share builds.
    pub is_batched: bool,
    /// How many more candidates may be tried.
    pub budget: i64,
}

/// A candidate that builds.
pub struct Entrant<'a> {
    runner: Rc<Runner<'a>>,
    /// Its position in a batch.
    copy: Option<usize>,
}

#[derive(Clone)]
pub struct Outcome {
    pub is_accepted: bool,
    /// 0 when accepted, and otherwise the larger the further it is from the answer.
    pub badness: usize,
    pub output: Vec<u8>,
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
        let chosen = failing
            .into_iter()
            .take(MOST_FAILING_CASES)
            .chain(passing.into_iter().take(MOST_PASSING_CASES));
        let trials =
            chosen.map(|(case, result)| (case, tight_limits(patient, case, result))).collect();
        Self { patient, trials, is_batched: true, budget }
    }

    /// One for each candidate, absent if it does not build.
    pub fn build(
        &mut self,
        base: &Program,
        candidates: &[&Candidate],
    ) -> Result<Vec<Option<Entrant<'a>>>, JudgeError> {
        let prepared = self.patient.prepared;
        if !self.is_batched {
            let alone = |candidate: &&Candidate| {
                let built = prepared.build(prepared.build_plan(&candidate.applied_to(base)))?;
                Ok(built.build.map(|build| Entrant {
                    runner: Rc::new(Runner::new(prepared, build)),
                    copy: None,
                }))
            };
            return candidates.iter().map(alone).collect();
        }
        let mut entrants: Vec<_> = candidates.iter().map(|_| None).collect();
        let mut waiting = vec![Vec::from_iter(0..candidates.len())];
        // A compiler may stop at the first kind of error that it finds.
        for _ in 0..8 {
            let Some(positions) = waiting.pop().filter(|it| !it.is_empty()) else { break };
            let members: Vec<_> = positions.iter().map(|&position| candidates[position]).collect();
            let Some(batch) = Batch::new(base, &members) else { break };
            let built = prepared.build_rewritten(&batch.program, Speed::QuickToBuild)?;
            let Some(build) = built.build else {
                waiting.extend(without(&positions, &batch, &built.messages));
                continue;
            };
            let runner = Rc::new(Runner::new(prepared, build));
            for (copy, position) in positions.into_iter().enumerate() {
                entrants[position] = Some(Entrant { runner: runner.clone(), copy: Some(copy) });
            }
        }
        Ok(entrants)
    }

    pub fn run(&mut self, entrant: &Entrant, trial: usize) -> Result<Outcome, JudgeError> {
        let (case, limits) = self.trials[trial];
        let mut chosen = case.clone();
        chosen.invocation.arguments.extend(entrant.copy.map(|copy| copy.to_string()));
        let (ruling, execution) = entrant.runner.try_once(&chosen, limits)?;
        let slow = execution.cpu.as_millis() / MILLISECONDS_A_CANDIDATE;
        self.budget -= match execution.end {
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
        Ok(Outcome { is_accepted, badness, output: execution.stdout })
    }
}

/// What is left to build of a rejected batch. Where no copy is blamed, each half is tried.
fn without(positions: &[usize], batch: &Batch, messages: &str) -> Vec<Vec<usize>> {
    let rejected = batch.rejected(messages);
    if rejected.is_empty() {
        let halves = positions.chunks(positions.len().div_ceil(2)).filter(|_| positions.len() > 1);
        return halves.map(<[usize]>::to_vec).collect();
    }
    let kept = positions.iter().enumerate().filter(|(copy, _)| !rejected.contains(copy));
    vec![kept.map(|(_, &position)| position).collect()]
}

/// Many candidates never end, and should be found out at once.
fn tight_limits(patient: &Patient, case: &ReadyCase, result: &CaseResult) -> Limits {
    let limits = patient.prepared.problem.limits;
    let ended = |it: &&CaseResult| {
        matches!(it.verdict, Some(Verdict::Accepted | Verdict::WrongAnswer | Verdict::Presentation))
    };
    let slowest =
        || patient.grade.cases.iter().filter(ended).map(|it| it.cpu_ms).fold(0.0, f64::max);
    let usual_ms = Some(result).filter(ended).map_or_else(slowest, |it| it.cpu_ms) as u64;
    let is_native =
        matches!(patient.program.language, Language::C | Language::Cpp | Language::Rust);
    let start_ms = if is_native { 25 } else { 200 };
    let (input, answer) = (case.invocation.input.len() as u64, case.answer().len() as u64);
    // Without an answer there is no telling how much a right program prints.
    let output_bytes = if answer == 0 { 1 << 20 } else { 4 * (answer + input) + (16 << 10) };
    Limits {
        time_ms: limits.time_ms.min(start_ms + 8 * usual_ms + (input + answer) / 2000),
        output_bytes: limits.output_bytes.min(output_bytes),
        ..limits
    }
}
