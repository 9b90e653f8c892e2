//! A command runs once for a submission, and each case takes its own result from that run.

use super::outcomes::{Outcome, outcomes};
use super::{Command, program_as_handed_in};
use crate::error::JudgeError;
use crate::prepared::{ReadyCase, program_of};
use crate::runner::{Judged, Runner};
use crate::verdict::Ruling;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{Execution, Verdict};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

type ById = HashMap<String, Judged>;

/// The commands that have run so far.
#[derive(Default)]
pub struct SharedResults(Mutex<Vec<(Arc<Command>, ById)>>);

impl SharedResults {
    pub fn judge(
        &self,
        runner: &Runner,
        case: &ReadyCase,
        (command, id): &(Arc<Command>, String),
    ) -> Result<Judged, JudgeError> {
        let mut ended = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, results)) = ended.iter().find(|(it, _)| Arc::ptr_eq(it, command)) {
            return Ok(Judged { from_cache: true, ..results[id].clone() });
        }
        let results = run(runner, case, command)?;
        let judged = results[id].clone();
        ended.push((command.clone(), results));
        Ok(judged)
    }
}

fn run(runner: &Runner, case: &ReadyCase, command: &Command) -> Result<ById, JudgeError> {
    let (Some(files), Some(listing)) = (runner.files, &command.listing) else {
        return Err(JudgeError::Machine("a command needs the files that were handed in".into()));
    };
    let problem = &runner.prepared.problem;
    let build = command.build(runner.prepared, files)?;
    let (facts, unstored) = runner.facts(&build, case)?;
    let run = &facts.execution;
    let program =
        program_of(problem, files).unwrap_or_else(|_| program_as_handed_in(problem, files));
    let outcomes = outcomes(command, listing, &program, run);
    let outcomes = outcomes.unwrap_or_else(|why| {
        let ruling = Ruling::failed(Verdict::JudgeError, why).after(run.forbidden);
        vec![Outcome { ruling, details: String::new() }; listing.tests.len()]
    });
    let has = |verdict| outcomes.iter().any(|it| it.ruling.verdict == verdict);
    let worst = [Verdict::JudgeError, Verdict::RuntimeError].into_iter().find(|it| has(*it));
    runner.take_note(&facts, unstored, worst.unwrap_or(Verdict::Accepted))?;

    // No format that all tools write has each test's own time.
    let share = outcomes.len() as u32;
    let judged = |Outcome { mut ruling, details }: Outcome| {
        if problem.suite.groups[case.group].all_or_nothing {
            ruling.partial = None;
        }
        let execution = Execution {
            cpu: run.cpu / share,
            wall: run.wall / share,
            memory_kib: run.memory_kib,
            stderr: details.into_bytes(),
            ..Execution::default()
        };
        let output_key = Key::of("reason", &ruling.reason);
        Judged::of(ruling, execution, output_key, unstored.is_none())
    };
    let ids = listing.tests.iter().map(|test| test.id.clone());
    Ok(ids.zip(outcomes.into_iter().map(judged)).collect())
}
