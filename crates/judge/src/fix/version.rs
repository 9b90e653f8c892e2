//! A version of the program that still fails, and its candidates.

use super::Failing;
use super::builds::Runnable;
use super::screen::{Outcome, Screen};
use crate::rewritten::{Speed, Tracer};
use seedjudge_core::model::{End, Program};
use seedjudge_lang::fix::{self, Candidate, Clues};
use std::collections::VecDeque;

/// Most fixes are among the first few candidates, so the first batch is small.
const FIRST_BATCH: usize = 32;
const LARGEST_BATCH: usize = 128;

pub struct Version<'a> {
    pub program: Program,
    pub runnable: Runnable<'a>,
    /// One for each of the screen's trials that it has been run on.
    pub outcomes: Vec<Outcome>,
    /// Added to the cost of each of its candidates.
    pub extra_cost: i32,
    /// Made when they are first needed.
    candidates: Option<VecDeque<Candidate>>,
    batch_size: usize,
}

pub fn badness(outcomes: &[Outcome]) -> usize {
    outcomes.iter().map(|outcome| outcome.badness).sum()
}

impl<'a> Version<'a> {
    pub fn new(
        program: Program,
        runnable: Runnable<'a>,
        outcomes: Vec<Outcome>,
        extra_cost: i32,
    ) -> Self {
        Self { program, runnable, outcomes, extra_cost, candidates: None, batch_size: FIRST_BATCH }
    }

    /// The same program afresh, with only the candidates that swap one word and borrow no piece.
    pub fn with_own_words(&self, failing: &Failing, screen: &Screen) -> Self {
        let all = self.candidates(failing, screen).into_iter();
        let candidates = Some(all.filter(|it| it.swaps_one_word() && !it.is_borrowed()).collect());
        let (program, outcomes) = (self.program.clone(), self.outcomes.clone());
        Self { candidates, ..Self::new(program, self.runnable.clone(), outcomes, 0) }
    }

    pub fn first_failure(&self) -> usize {
        self.outcomes.iter().position(|outcome| !outcome.is_accepted).unwrap_or(0)
    }

    /// Nothing when it has no candidate left.
    pub fn next_cost(&self) -> Option<i32> {
        let next = self.candidates.as_ref().map_or(Some(0), |all| Some(all.front()?.cost));
        Some(self.extra_cost + next?)
    }

    /// The cheapest candidates whose programs are wanted, each with its program.
    pub fn next_batch(
        &mut self,
        failing: &Failing,
        screen: &Screen,
        most: usize,
        mut is_wanted: impl FnMut(&Program) -> bool,
    ) -> Vec<(Candidate, Program)> {
        let mut waiting =
            self.candidates.take().unwrap_or_else(|| self.candidates(failing, screen).into());
        let each = std::iter::from_fn(|| waiting.pop_front());
        let made = each.map(|candidate| {
            let program = candidate.applied_to(&self.program);
            (candidate, program)
        });
        let batch = made.filter(|it| is_wanted(&it.1)).take(self.batch_size.min(most)).collect();
        self.candidates = Some(waiting);
        self.batch_size = LARGEST_BATCH.min(2 * self.batch_size);
        batch
    }

    fn candidates(&self, failing: &Failing, screen: &Screen) -> Vec<Candidate> {
        let trials = screen.trials.iter().map(|(case, _)| case).zip(&self.outcomes);
        let misses = trials.filter(|(case, it)| !it.is_accepted && !case.answer().is_empty());
        let mut clues = Clues {
            donors: &failing.donors,
            misses: misses.take(3).map(|(case, it)| (case.answer(), &it.output[..])).collect(),
            answers: &failing.class.answers,
            ..Clues::default()
        };
        let tracer = Tracer::new(failing.prepared, &self.program, Speed::QuickToBuild);
        let (case, _) = screen.trials[self.first_failure()];
        if let Some((end, report)) = tracer.as_ref().and_then(|tracer| tracer.run(case)) {
            clues.unreached = report.unreached();
            clues.stuck_in = if end == End::Exited(0) { None } else { report.running_loop() };
        }
        fix::candidates(&self.program, &clues)
    }
}
