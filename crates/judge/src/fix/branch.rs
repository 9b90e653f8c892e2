//! A version of the program, and what its candidates have shown so far.

use super::builds::Shared;
use super::version::Version;
use seedjudge_core::model::Program;
use seedjudge_lang::fix::{Candidate, EditKind};
use std::collections::HashMap;

/// More than nearly any candidate costs, so what has it waits until little else is left.
pub const LAST_RESORT: i32 = 100;
/// Once so many of one kind on one line have been endless, the others there are put off.
const MOST_ENDLESS: usize = 2;
/// A candidate that helps is joined with so many others, those that help most.
const MOST_PARTNERS: usize = 2;

/// A candidate, its program, and what a shared build made of it.
pub type Attempt<'a> = (Candidate, Program, Shared<'a>);

pub struct Branch<'a> {
    pub version: Version<'a>,
    /// Candidates that are likely to cost much of the budget.
    pub put_off: Vec<Attempt<'a>>,
    /// Each is two candidates that help, for two faults that are independent.
    pub pairs: Vec<Candidate>,
    pub is_started: bool,
    /// Each with the badness that it leaves, the least first.
    helpers: Vec<(usize, Candidate)>,
    endless: HashMap<(EditKind, usize, usize), usize>,
}

impl<'a> Branch<'a> {
    pub fn new(version: Version<'a>) -> Self {
        let (put_off, pairs, helpers, endless) = Default::default();
        Self { version, put_off, pairs, is_started: false, helpers, endless }
    }

    /// Nothing when it has nothing left to try.
    pub fn next_cost(&self) -> Option<i32> {
        if !self.pairs.is_empty() {
            return Some(self.version.extra_cost);
        }
        let put_off = (!self.put_off.is_empty()).then_some(self.version.extra_cost + LAST_RESORT);
        self.version.next_cost().or(put_off)
    }

    pub fn note_helper(&mut self, candidate: &Candidate, badness: usize) {
        let others = self.helpers.iter().filter(|(_, other)| are_apart(candidate, other));
        for (_, other) in others.take(MOST_PARTNERS) {
            let splices = [&other.splices[..], &candidate.splices].concat();
            self.pairs.push(Candidate { splices, ..other.clone() });
        }
        let position = self.helpers.partition_point(|&(other, _)| other <= badness);
        self.helpers.insert(position, (badness, candidate.clone()));
    }

    pub fn note_endless(&mut self, candidate: &Candidate) {
        *self.endless.entry(self.family(candidate)).or_default() += 1;
    }

    pub fn seems_endless(&self, candidate: &Candidate) -> bool {
        self.endless.get(&self.family(candidate)).is_some_and(|&count| count >= MOST_ENDLESS)
    }

    /// Its kind, its file and its line.
    fn family(&self, candidate: &Candidate) -> (EditKind, usize, usize) {
        let text = &self.version.program.files[candidate.file].bytes;
        let before = &text[..candidate.splices[0].bytes.start];
        (candidate.kind, candidate.file, before.iter().filter(|&&byte| byte == b'\n').count())
    }
}

fn are_apart(a: &Candidate, b: &Candidate) -> bool {
    let mut pairs = a.splices.iter().flat_map(|a| b.splices.iter().map(|b| (&a.bytes, &b.bytes)));
    a.file == b.file && pairs.all(|(a, b)| a.end < b.start || b.end < a.start)
}
