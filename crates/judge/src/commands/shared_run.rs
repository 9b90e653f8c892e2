//! A command runs once for a submission, and each case takes its own result from that run.

use super::outcomes::{Outcome, outcomes};
use super::{Command, program_as_handed_in};
use crate::attempt::CaseOutcome;
use crate::error::JudgeError;
use crate::prepared::{Prepared, ReadyCase, program_of};
use crate::problem::Problem;
use crate::program::handed_in;
use crate::runner::{Judged, Runner};
use crate::verdict::Ruling;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{Execution, SourceFile, Verdict, text};
use seedjudge_lang::source::file_name;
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

/// Every case of work that has no build of ours. Those that are no command's come to `otherwise`.
pub fn judge_alone(
    prepared: &Prepared,
    files: &[SourceFile],
    run_again: bool,
    otherwise: &Judged,
) -> Vec<CaseOutcome> {
    let runner = prepared.problem.suite.commands().next().map(|first| {
        let runner = Runner::new(prepared, first.build(prepared, files)?).with_files(files);
        if run_again {
            runner.records.forget();
        }
        Ok::<_, JudgeError>(runner)
    });
    let judge = |case: &ReadyCase| match (&case.command, &runner) {
        (Some(_), Some(runner)) => runner.as_ref().map_err(Clone::clone)?.judge(case),
        _ => Ok(otherwise.clone()),
    };
    let outcomes = prepared.cases.iter().map(judge).collect();
    if let Some(Ok(runner)) = runner {
        runner.records.save();
    }
    outcomes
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
    let outcomes = outcomes(command, listing, &program, run)
        .and_then(|outcomes| unless_misnamed(outcomes, command, problem, files));
    let outcomes = outcomes.unwrap_or_else(|why| {
        let refusal = run.forbidden.filter(|it| build.is_to_blame(*it, &run.stderr));
        let ruling = Ruling::failed(Verdict::JudgeError, why).after(refusal);
        vec![Outcome { ruling, details: String::new() }; listing.tests.len()]
    });
    let verdicts: Vec<_> = outcomes.iter().map(|it| it.ruling.verdict).collect();
    runner.take_note(&facts, unstored, &verdicts)?;

    // No format that all tools write has each test's own time.
    let share = outcomes.len() as u32;
    let judged = |Outcome { ruling, details }: Outcome| {
        let ruling = ruling.counted_in(&problem.suite.groups[case.group]);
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

/// Work that earns nothing for want of a file of the reference's may only have another name.
fn unless_misnamed(
    outcomes: Vec<Outcome>,
    command: &Command,
    problem: &Problem,
    files: &[SourceFile],
) -> Result<Vec<Outcome>, String> {
    let Some(reference) = problem.answers.reference_program() else { return Ok(outcomes) };
    if outcomes.iter().any(|it| it.ruling.earns_something()) {
        return Ok(outcomes);
    }
    let taken = |files: &[SourceFile]| {
        let files = handed_in(problem, files).unwrap_or_else(|_| files.to_vec());
        let paths = files.into_iter().map(|file| file.path);
        paths.filter(|path| command.takes(problem, path)).collect::<Vec<_>>()
    };
    let (wanted, own) = (taken(&reference.files), taken(files));
    let is_missed = |path: &&String| {
        let name = file_name(path);
        // Python names a module, in quotes.
        let module = format!("'{}'", name.strip_suffix(".py").unwrap_or(name));
        !own.contains(path)
            && outcomes.iter().any(|it| it.details.contains(name) || it.details.contains(&module))
    };
    match wanted.iter().find(is_missed) {
        Some(path) => {
            Err(format!("the tests need {path}, and the work has {}", text::listed(&own)))
        }
        None => Ok(outcomes),
    }
}
