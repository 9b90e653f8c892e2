//! Building candidates, together where they can be.

use super::interpreted::Interpreted;
use crate::error::JudgeError;
use crate::prepared::Prepared;
use crate::rewritten::Speed;
use crate::runner::Runner;
use seedjudge_core::model::Program;
use seedjudge_lang::fix::batch::Batch;
use seedjudge_lang::fix::{Candidate, Chooser};
use std::rc::Rc;

/// A compiler may stop at the first kind of error that it finds.
const MOST_BUILDS_FOR_A_BATCH: usize = 8;

/// A program that builds.
#[derive(Clone)]
pub struct Runnable<'a> {
    pub runner: Rc<Runner<'a>>,
    /// The number that chooses it in a shared build.
    pub choice: Option<usize>,
    /// Its batch, where that needs no build. `choice` is then its position there.
    pub interpreted: Option<Rc<Interpreted<'a>>>,
}

#[derive(Clone)]
pub enum Shared<'a> {
    Built(Runnable<'a>),
    Rejected,
    NeedsOwnBuild,
}

/// Nothing if it does not build.
pub fn alone<'a>(
    prepared: &'a Prepared,
    program: &Program,
    speed: Speed,
) -> Result<Option<Runnable<'a>>, JudgeError> {
    let built = match speed {
        Speed::AsGraded => prepared.build_program(program)?,
        Speed::QuickToBuild => prepared.build_rewritten(program, speed)?,
    };
    let runner = built.build.map(|build| Rc::new(Runner::new(prepared, build)));
    Ok(runner.map(|runner| Runnable { runner, choice: None, interpreted: None }))
}

/// One for each candidate.
pub fn together<'a>(
    prepared: &'a Prepared,
    base: &Program,
    candidates: &[&Candidate],
) -> Result<Vec<Shared<'a>>, JudgeError> {
    let mut shared = vec![Shared::Rejected; candidates.len()];
    let chooser = seedjudge_lang::of(base.language).rewriting().chooser;
    if let Some(Chooser::Interpreter(screener)) = chooser {
        let Some(Runnable { runner, .. }) = alone(prepared, base, Speed::QuickToBuild)? else {
            return Ok(shared);
        };
        let batch = Rc::new(Interpreted::new(runner.clone(), screener, base, candidates));
        let member = |position| {
            let (runner, interpreted) = (runner.clone(), Some(batch.clone()));
            Shared::Built(Runnable { runner, choice: Some(position), interpreted })
        };
        return Ok((0..candidates.len()).map(member).collect());
    }
    let mut waiting = vec![Vec::from_iter(0..candidates.len())];
    for _ in 0..MOST_BUILDS_FOR_A_BATCH {
        let Some(positions) = waiting.pop() else { break };
        let members: Vec<_> = positions.iter().map(|&position| candidates[position]).collect();
        let batch = Batch::new(base, &members);
        let choices = || positions.iter().zip(&batch.choices);
        for (&position, _) in choices().filter(|(_, choice)| choice.is_none()) {
            shared[position] = Shared::NeedsOwnBuild;
        }
        if batch.choices.iter().all(Option::is_none) {
            continue;
        }
        let built = prepared.build_rewritten(&batch.program, Speed::QuickToBuild)?;
        let Some(build) = built.build else {
            waiting.extend(left_to_build(&positions, &batch, &built.messages));
            continue;
        };
        let runner = Rc::new(Runner::new(prepared, build));
        for (&position, &choice) in choices().filter(|(_, choice)| choice.is_some()) {
            shared[position] =
                Shared::Built(Runnable { runner: runner.clone(), choice, interpreted: None });
        }
    }
    Ok(shared)
}

/// Where no candidate is blamed, each half is tried.
fn left_to_build(positions: &[usize], batch: &Batch, messages: &str) -> Vec<Vec<usize>> {
    let rejected = batch.rejected(messages);
    if rejected.is_empty() {
        let halves = positions.chunks(positions.len().div_ceil(2)).rev();
        return halves.filter(|half| *half != positions).map(<[usize]>::to_vec).collect();
    }
    let kept = positions.iter().enumerate().filter(|(member, _)| !rejected.contains(member));
    vec![kept.map(|(_, &position)| position).collect()]
}
