//! One submission's cases while several workers judge them.

use super::error::JudgeError;
use super::options::GradeOptions;
use super::runner::{Judged, Runner};
use super::score;
use seedjudge_core::model::Verdict;
use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

pub type CaseOutcome = Result<Judged, JudgeError>;

pub struct Attempt<'a> {
    pub runner: Runner<'a>,
    options: &'a GradeOptions,
    next_case: AtomicUsize,
    /// Cases from here on need not run.
    cutoff: AtomicUsize,
    outcomes: Mutex<Vec<Option<CaseOutcome>>>,
}

impl<'a> Attempt<'a> {
    pub fn new(runner: Runner<'a>, options: &'a GradeOptions) -> Self {
        if options.run_again {
            runner.records.forget();
        }
        let count = runner.prepared.cases.len();
        let outcomes = Mutex::new(vec![None; count]);
        Self { runner, options, next_case: 0.into(), cutoff: count.into(), outcomes }
    }

    /// Judges one more case. Returns whether that ran a program, or `None` if no case is left.
    pub fn judge_next_case(&self) -> Option<bool> {
        let index = self.next_case.fetch_add(1, Ordering::SeqCst);
        if index >= self.cutoff.load(Ordering::SeqCst) {
            return None;
        }
        let mut outcome = self.runner.judge(&self.runner.prepared.cases[index]);
        let ran = outcome.as_ref().is_ok_and(|judged| !judged.from_cache);
        let accepted = verdict_of(&outcome) == Verdict::Accepted;
        if let (true, Ok(judged)) = (accepted, &mut outcome) {
            judged.execution = None;
        }
        let mut outcomes = self.outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        outcomes[index] = Some(outcome);
        if !accepted {
            self.drop_later_outputs(&mut outcomes);
            self.cutoff.fetch_min(self.cutoff_of(&outcomes), Ordering::SeqCst);
        }
        Some(ran)
    }

    /// The cases that count, in order. One that a worker had already begun past the cutoff is
    /// left out, so that the number of workers never shows in a grade.
    pub fn into_outcomes(self) -> (Runner<'a>, Vec<CaseOutcome>) {
        let outcomes =
            mem::take(&mut *self.outcomes.lock().unwrap_or_else(PoisonError::into_inner));
        let cutoff = self.cutoff_of(&outcomes);
        (self.runner, outcomes.into_iter().take(cutoff).flatten().collect())
    }

    fn cutoff_of(&self, outcomes: &[Option<CaseOutcome>]) -> usize {
        let suite = &self.runner.prepared.problem.suite;
        // A slow program must not cost the student's tests their points.
        let give_up_after = suite.give_up_after.filter(|_| !suite.has_student_tests());
        let mut timeouts = 0;
        let is_last = |outcome: &Option<CaseOutcome>| {
            let verdict = outcome.as_ref().map(verdict_of);
            timeouts = if verdict == Some(Verdict::TimeLimit) { timeouts + 1 } else { 0 };
            let failed = verdict.is_some_and(|verdict| verdict != Verdict::Accepted);
            verdict == Some(Verdict::JudgeError)
                || (failed
                    && (self.options.stop_at_first_failure || Some(timeouts) == give_up_after))
        };
        let cutoff = outcomes.iter().position(is_last).map_or(outcomes.len(), |last| last + 1);
        self.timeout_that_settles_the_score(&outcomes[..cutoff]).map_or(cutoff, |last| last + 1)
    }

    /// More timeouts are likely to follow it, and would only cost time.
    fn timeout_that_settles_the_score(&self, outcomes: &[Option<CaseOutcome>]) -> Option<usize> {
        if !self.options.stop_once_settled {
            return None;
        }
        let rulings = || outcomes.iter().map_while(|it| Some(&it.as_ref()?.as_ref().ok()?.ruling));
        let timeouts = rulings().enumerate().filter(|(_, it)| it.verdict == Verdict::TimeLimit);
        let timeouts: Vec<_> = timeouts.map(|(index, _)| index).collect();
        let is_open = |&last: &usize| {
            let credits: Vec<_> = rulings().take(last + 1).map(|ruling| ruling.credit()).collect();
            !score::is_settled(&self.runner.prepared.problem, &credits)
        };
        timeouts.get(timeouts.partition_point(is_open)).copied()
    }

    /// Keeps the output of the first few failures, of public and of hidden cases.
    fn drop_later_outputs(&self, outcomes: &mut [Option<CaseOutcome>]) {
        let mut room = if self.options.verbose { [10, 10] } else { [3, 1] };
        for (outcome, case) in outcomes.iter_mut().zip(&self.runner.prepared.cases) {
            if let Some(Ok(judged)) = outcome
                && judged.execution.is_some()
            {
                match &mut room[usize::from(case.record.hidden)] {
                    0 => judged.execution = None,
                    left => *left -= 1,
                }
            }
        }
    }
}

pub fn verdict_of(outcome: &CaseOutcome) -> Verdict {
    outcome.as_ref().map_or(Verdict::JudgeError, |judged| judged.ruling.verdict)
}
