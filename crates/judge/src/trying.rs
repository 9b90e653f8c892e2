//! A student's try: a program on the public cases or on their own input, for no score.
//!
//! It runs on a copy of the problem that has no other cases, so no step of it can reach one.

use super::attempt::{CaseOutcome, verdict_of};
use super::error::JudgeError;
use super::explain::{Explainer, Subject};
use super::grade::MESSAGE_CHARACTERS;
use super::options::Explain;
use super::plan::Plan;
use super::prepared::{Prepared, ReadyCase, program_of};
use super::runner::Runner;
use super::{cells, student_tests, verdict, write_up};
use seedjudge_core::model::{
    BuildRecord, CaseRecord, Execution, Grade, Invocation, Program, Submission, Verdict, text,
};
use seedjudge_lang::toolchain::{Build, Built};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// For one run. A program that only waits is stopped after 7 s, and a hand-in may be behind it.
pub const TRY_TIME_LIMIT_MS: u64 = 3000;
/// Once the cases have taken this long, no other is begun.
const TIME_FOR_CASES: Duration = Duration::from_secs(5);
/// As in a student's feedback.
const FAILURES_SHOWN: usize = 3;

pub struct Tried {
    /// It has no score.
    pub grade: Grade,
    /// One for each of the grade's.
    pub cases: Vec<CaseRecord>,
    pub own_run: Option<OwnRun>,
}

pub struct OwnRun {
    pub execution: Execution,
    /// The rest of a sentence about the program.
    pub ending: String,
}

impl ReadyCase {
    /// A student's tests run the teacher's programs, and so are no part of a try.
    pub fn may_be_tried(&self) -> bool {
        !self.record.hidden && !self.record.beside_hidden && self.mistake.is_none()
    }
}

impl Prepared {
    /// `may_go_on` is asked before each case. It may wait, and ends the try by giving false.
    /// Absent where there is nothing that a try may build or run.
    pub fn try_public_cases(
        &self,
        submission: &Submission,
        may_go_on: &dyn Fn() -> bool,
    ) -> Result<Option<Tried>, JudgeError> {
        let (suite, files) = (&self.problem.suite, &submission.files);
        let Ok(program) = program_of(&self.problem, files) else { return Ok(None) };
        if !suite.grades_a_program() || student_tests::are_alone(&self.problem, files) {
            return Ok(None);
        }
        let mut part = self.for_a_try(ReadyCase::may_be_tried);
        let mut grade = write_up::blank(&part, submission, Some(&program));
        let build = if suite.has_only_commands() {
            let first = part.cases.first().and_then(|case| case.command.as_ref());
            let Some((command, _)) = first else { return Ok(None) };
            Some(command.build(&part, files)?)
        } else {
            part.note_build(&program, self.build_program(&program)?, &mut grade)
        };
        let cases = write_up::case_records(&part);
        if let Some(build) = &build {
            let runner = Runner::new(&part, build.clone()).with_files(files).without_second_runs();
            let outcomes = run_cases(&runner, may_go_on);
            drop(runner);
            write_up::add_cases(&mut grade, &part, Some(&program), &outcomes, false);
            for result in &mut grade.cases[outcomes.len()..] {
                result.reason = Some("the try had run out of time".to_owned());
            }
            if !matches!(grade.verdict, Verdict::Accepted | Verdict::JudgeError) && may_go_on() {
                // Or the search for hints would run the cases that there was no time for.
                part.cases.truncate(outcomes.len());
                let judged: Vec<_> = outcomes.into_iter().flatten().collect();
                let subject = Subject { program: &program, build: Some(build), judged: &judged };
                Explainer::new(&part).add_hints(&subject, Explain::Quick, &mut grade);
            }
        }
        Ok(Some(Tried { grade: without_score(grade), cases, own_run: None }))
    }

    /// Runs the program's `main`, and none of the problem's programs. Absent where only the
    /// teacher's command knows how to run it.
    pub fn try_own_input(
        &self,
        submission: &Submission,
        input: Vec<u8>,
    ) -> Result<Option<Tried>, JudgeError> {
        let program = program_of(&self.problem, &submission.files).ok();
        let is_built_by_us = |it: &Program| self.problem.build.allow.contains(&it.language);
        let Some(program) = program.filter(is_built_by_us) else { return Ok(None) };
        let part = self.for_a_try(|_| false);
        let mut grade = write_up::blank(&part, submission, Some(&program));
        let built =
            self.executor.toolchains.build_solution(self.build_plan(&program), &[], true)?;
        let mut own_run = None;
        if let Some(build) = part.note_build(&program, built, &mut grade) {
            let (limits, invocation) = (part.problem.limits, Invocation::with_input(input));
            let execution =
                self.executor.execute(&Plan::new(&build, limits, &invocation))?.execution;
            let ending = verdict::describe(build.end_of(&execution), &limits);
            own_run = Some(OwnRun { execution, ending });
            grade.verdict = Verdict::Accepted;
        }
        Ok(Some(Tried { grade: without_score(grade), cases: Vec::new(), own_run }))
    }

    fn for_a_try(&self, is_kept: fn(&ReadyCase) -> bool) -> Self {
        let mut part = self.with_only(is_kept);
        part.problem.limits.time_ms = part.problem.limits.time_ms.min(TRY_TIME_LIMIT_MS);
        part
    }

    /// Gives the build, or else gives the grade its verdict and the hints on the compiler's errors.
    fn note_build(&self, program: &Program, built: Built, grade: &mut Grade) -> Option<Arc<Build>> {
        let flags = self.build_plan(program).flags.to_vec();
        grade.build = Some(BuildRecord { flags, messages: built.messages });
        if built.build.is_none() {
            grade.verdict = Verdict::CompileError;
            let subject = Subject { program, build: None, judged: &[] };
            Explainer::new(self).add_hints(&subject, Explain::Quick, grade);
        }
        built.build
    }
}

/// One at a time, and none after a timeout, so that an endless program costs one time limit.
fn run_cases(runner: &Runner, may_go_on: &dyn Fn() -> bool) -> Vec<CaseOutcome> {
    let (mut outcomes, mut spent, mut failures) = (Vec::new(), Duration::ZERO, 0);
    let mut is_out_of_time = false;
    let cases = &runner.prepared.cases;
    for (index, case) in cases.iter().enumerate() {
        // One run of a command gives all its results.
        let has_run = index > 0 && case.command.is_some() && case.group == cases[index - 1].group;
        if !has_run && (is_out_of_time || !may_go_on()) {
            break;
        }
        let began = Instant::now();
        let mut outcome = runner.judge(case);
        spent += began.elapsed();
        let verdict = verdict_of(&outcome);
        is_out_of_time |= verdict == Verdict::TimeLimit || spent > TIME_FOR_CASES;
        failures += usize::from(verdict != Verdict::Accepted);
        if let Ok(judged) = &mut outcome
            && (verdict == Verdict::Accepted || failures > FAILURES_SHOWN)
        {
            judged.execution = None;
        }
        outcomes.push(outcome);
        if verdict == Verdict::JudgeError {
            break;
        }
    }
    outcomes
}

fn without_score(mut grade: Grade) -> Grade {
    if let Some(build) = &mut grade.build {
        build.messages = text::shortened(&build.messages, MESSAGE_CHARACTERS);
    }
    cells::name_in(&mut grade);
    Grade { score: None, raw_score: None, groups: Vec::new(), ..grade }
}
