//! A batch of candidates that need no build, and that share an interpreter where they can.

use super::Failing;
use crate::error::JudgeError;
use crate::prepared::ReadyCase;
use crate::problem::Judging;
use crate::runner::Runner;
use crate::verdict::Ruling;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{End, Execution, Limits, Program, SourceFile, Verdict};
use seedjudge_lang::fix::Candidate;
use seedjudge_lang::fix::screening::{self, Screener, Screening, ScreeningCase};
use seedjudge_lang::syntax::tree_of;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

/// Starting the interpreter counts as so many candidates.
const CANDIDATES_A_PROCESS: i64 = 8;
/// A process that is stopped, or takes longer than this, counts by its time too.
const SLOW_MS: i64 = 200;
const MILLISECONDS_A_CANDIDATE: i64 = 2;
/// So many steps take about as long as one candidate that does next to nothing.
const STEPS_A_CANDIDATE: u64 = 5000;
/// An original that ends on a case is followed this far: about a third of a second.
const ORIGINAL_STEPS: u64 = 2_000_000;
/// Ample for the steps after which a job ends by itself.
const JOB_MS: u64 = 1500;
const JOB_OUTPUT_BYTES: u64 = 16 << 20;

pub type Trial<'a> = (&'a ReadyCase, Limits);
/// A candidate's position, and a case.
type Run<'a> = (usize, Trial<'a>);
type Ruled = (Ruling, Execution);

pub struct Interpreted<'a> {
    /// Of the program that the candidates change.
    runner: Rc<Runner<'a>>,
    original: SourceFile,
    /// The file that each candidate changes.
    changed: Vec<SourceFile>,
    /// Absent where each run needs a process of its own.
    screener: Cell<Option<Screener>>,
    /// Nothing for a run that its job did not survive.
    results: RefCell<HashMap<(usize, Key), Option<Ruled>>>,
    /// The candidates that have passed a case.
    promising: RefCell<BTreeSet<usize>>,
}

impl<'a> Interpreted<'a> {
    pub fn new(
        runner: Rc<Runner<'a>>,
        screener: Screener,
        base: &Program,
        candidates: &[&Candidate],
    ) -> Self {
        let (problem, original) = (&runner.prepared.problem, base.files[0].clone());
        let can_screen = base.files.len() == 1
            && problem.build.provided.is_empty()
            && !matches!(problem.answers.judging, Judging::Checker(..) | Judging::Interactor(_))
            && tree_of(base, &original).is_some_and(|tree| (screener.can_screen)(&tree));
        let changed = candidates.iter().map(|it| it.applied_to(base).files.swap_remove(it.file));
        let (screener, changed) = (Cell::new(can_screen.then_some(screener)), changed.collect());
        let (results, promising) = Default::default();
        Self { runner, original, changed, screener, results, promising }
    }

    /// What the search will probably ask next is run in the same job. The work comes off `budget`.
    pub fn try_once(
        &self,
        failing: &Failing,
        (member, (case, limits)): Run,
        trials: &[Trial],
        budget: &mut i64,
    ) -> Result<Ruled, JudgeError> {
        let key = (member, key_of(case));
        if let Some(screener) = self.screener.get()
            && self.is_plain(case)
            && !self.results.borrow().contains_key(&key)
        {
            let runs = self.likely_runs((member, (case, limits)), trials);
            *budget -= self.screen(failing, screener, &runs)?;
        }
        let known = self.results.borrow().get(&key).cloned().flatten();
        // The bound on steps is a guess, which a promising candidate may rightly pass.
        let is_promising = self.promising.borrow().contains(&member);
        if let Some(known) = known
            && !(is_promising
                && known.0.verdict == Verdict::TimeLimit
                && was_stopped(failing, case))
        {
            return Ok(known);
        }
        let (mut case, file) = (case.clone(), &self.changed[member]);
        case.invocation.files.push((file.path.clone(), file.bytes.clone().into()));
        let (ruling, execution) = self.runner.try_once(&case, limits)?;
        *budget -= cost_of_process(&execution);
        Ok((ruling, execution))
    }

    /// It needs no file and no framework.
    fn is_plain(&self, case: &ReadyCase) -> bool {
        let probes = &self.runner.prepared.problem.suite.probes;
        case.invocation.probe.is_none_or(|number| probes[number].suite().is_none())
            && case.invocation.files.is_empty()
            && !case.expected.names_files()
            && str::from_utf8(&case.invocation.input).is_ok()
    }

    /// The search goes through the candidates in order, and tries the promising on every trial.
    fn likely_runs<'t>(&self, asked: Run<'t>, trials: &[Trial<'t>]) -> Vec<Run<'t>> {
        let (member, trial) = asked;
        let (promising, mut runs) = (self.promising.borrow(), vec![asked]);
        if !trials.iter().any(|(case, _)| std::ptr::eq(*case, trial.0)) {
            return runs;
        }
        let plain = trials.iter().filter(|(case, _)| self.is_plain(case));
        let plain: Vec<_> = plain.map(|&trial| (trial, key_of(trial.0))).collect();
        let (results, asked_key) = (self.results.borrow(), key_of(trial.0));
        for later in member..self.changed.len() {
            for &(other, key) in &plain {
                let is_likely = match promising.contains(&member) {
                    true => promising.contains(&later),
                    false => key == asked_key,
                };
                let is_asked = (later, key) == (member, asked_key);
                if is_likely && !is_asked && !results.contains_key(&(later, key)) {
                    runs.push((later, other));
                }
            }
        }
        runs
    }

    /// Returns how many candidates the job counts as.
    fn screen(
        &self,
        failing: &Failing,
        screener: Screener,
        runs: &[Run],
    ) -> Result<i64, JudgeError> {
        let prepared = self.runner.prepared;
        let files = (screener.files)(&self.screening(failing, runs));
        let limits =
            Limits { time_ms: JOB_MS, output_bytes: JOB_OUTPUT_BYTES, ..prepared.problem.limits };
        let mut job = self.runner.build.job(&limits, &[]);
        job.files = files.iter().map(|(path, text)| (*path, text.as_bytes())).collect();
        job.arguments.pop();
        job.arguments.push(files[0].0.to_owned());
        let whole = prepared.executor.sandbox.run(&job, b"")?.execution;
        let (mut results, mut steps, mut finished) = (self.results.borrow_mut(), 0, 0);
        for (&(member, (case, _)), screened) in runs.iter().zip(screening::results(&whole.stdout)) {
            let (ruling, execution) = self.runner.rule_on(case, screened.execution)?;
            if ruling.is_accepted() {
                self.promising.borrow_mut().insert(member);
            }
            results.insert((member, key_of(case)), Some((ruling, execution)));
            (steps, finished) = (steps + screened.steps, finished + 1);
        }
        let mut cost = CANDIDATES_A_PROCESS + (steps / STEPS_A_CANDIDATE) as i64;
        if whole.end != End::Exited(0) {
            results.extend(
                runs.get(finished).map(|(member, (case, _))| ((*member, key_of(case)), None)),
            );
            cost += cost_of_process(&whole);
        }
        if finished == 0 {
            self.screener.set(None);
        }
        Ok(cost)
    }

    fn screening<'s>(&'s self, failing: &Failing, runs: &[Run<'s>]) -> Screening<'s> {
        let text = |bytes| str::from_utf8(bytes).unwrap_or_default();
        let (path, sources) = (&self.original.path, vec![text(&self.original.bytes)]);
        let mut screening = Screening { path, sources, cases: Vec::new(), runs: Vec::new() };
        let (mut sources, mut cases) = (HashMap::new(), HashMap::new());
        for &(member, (case, limits)) in runs {
            let source = *sources.entry(member).or_insert_with(|| {
                screening.sources.push(text(&self.changed[member].bytes));
                screening.sources.len() - 1
            });
            let number = *cases.entry(std::ptr::from_ref(case)).or_insert_with(|| {
                let probes = &self.runner.prepared.problem.suite.probes;
                screening.cases.push(ScreeningCase {
                    probe: case.invocation.probe.map(|number| &probes[number]),
                    input: text(&case.invocation.input),
                    arguments: &case.invocation.arguments,
                    original_steps: if was_stopped(failing, case) { 0 } else { ORIGINAL_STEPS },
                    output_bytes: limits.output_bytes,
                });
                screening.cases.len() - 1
            });
            screening.runs.push((source, number));
        }
        screening
    }
}

fn key_of(case: &ReadyCase) -> Key {
    Key::of("screened", (&case.record.name, &case.invocation))
}

fn cost_of_process(execution: &Execution) -> i64 {
    let milliseconds = execution.cpu.as_millis() as i64;
    let is_slow = matches!(execution.end, End::Exceeded(_)) || milliseconds > SLOW_MS;
    CANDIDATES_A_PROCESS + if is_slow { milliseconds / MILLISECONDS_A_CANDIDATE } else { 0 }
}

/// Whether the submission itself did not end on it, so that its steps say nothing.
fn was_stopped(failing: &Failing, case: &ReadyCase) -> bool {
    let mut results = failing.prepared.cases.iter().zip(&failing.grade.cases);
    results.any(|(it, result)| {
        it.record.name == case.record.name
            && matches!(
                result.verdict,
                Some(Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
            )
    })
}
