//! A version of the program that still fails, and its candidates.

use super::Patient;
use super::entrant::Entrant;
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
    pub entrant: Entrant<'a>,
    /// One for each of the screen's trials that it has been run on.
    pub outcomes: Vec<Outcome>,
    /// Added to the cost of each of its candidates.
    pub handicap: i32,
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
        entrant: Entrant<'a>,
        outcomes: Vec<Outcome>,
        handicap: i32,
    ) -> Self {
        Self { program, entrant, outcomes, handicap, candidates: None, batch_size: FIRST_BATCH }
    }

    pub fn first_failure(&self) -> usize {
        self.outcomes.iter().position(|outcome| !outcome.is_accepted).unwrap_or(0)
    }

    /// Nothing when it has no candidate left.
    pub fn next_cost(&self) -> Option<i32> {
        let next = self.candidates.as_ref().map_or(Some(0), |all| Some(all.front()?.cost));
        Some(self.handicap + next?)
    }

    /// The cheapest candidates whose programs are wanted, each with its program.
    pub fn next_batch(
        &mut self,
        patient: &Patient,
        screen: &Screen,
        most: usize,
        mut is_wanted: impl FnMut(&Program) -> bool,
    ) -> Vec<(Candidate, Program)> {
        let mut waiting =
            self.candidates.take().unwrap_or_else(|| self.candidates(patient, screen).into());
        let each = std::iter::from_fn(|| waiting.pop_front());
        let made = each.map(|candidate| (candidate.applied_to(&self.program), candidate));
        let wanted = made.filter(|(program, _)| is_wanted(program)).take(self.batch_size.min(most));
        let batch = wanted.map(|(program, candidate)| (candidate, program)).collect();
        self.candidates = Some(waiting);
        self.batch_size = LARGEST_BATCH.min(2 * self.batch_size);
        batch
    }

    fn candidates(&self, patient: &Patient, screen: &Screen) -> Vec<Candidate> {
        let trials = screen.trials.iter().map(|(case, _)| case).zip(&self.outcomes);
        let misses = trials.filter(|(case, it)| !it.is_accepted && !case.answer().is_empty());
        let mut clues = Clues {
            donors: &patient.donors,
            misses: misses.take(3).map(|(case, it)| (case.answer(), &it.output[..])).collect(),
            answers: patient.answers,
            ..Clues::default()
        };
        let tracer = Tracer::new(patient.prepared, &self.program, Speed::QuickToBuild);
        let (case, _) = screen.trials[self.first_failure()];
        if let Some((end, report)) = tracer.as_ref().and_then(|tracer| tracer.run(case)) {
            clues.unreached = report.unreached();
            clues.stuck_in = report.running_loop().filter(|_| end != End::Exited(0));
        }
        fix::candidates(&self.program, &clues)
    }
}
