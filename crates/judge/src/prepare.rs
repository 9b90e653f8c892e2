//! Building a problem's programs and making every case. Any fault in them stops here.

use super::error::JudgeError;
use super::executor::Executor;
use super::fixed_paths;
use super::make_case::make_cases;
use super::pool;
use super::prepared::Prepared;
use super::result_forms::KnownForms;
use super::runner::Runner;
use super::time_limit::infer_time_limit;
use super::unit_tests::list_tests;
use super::verdict::Ruling;
use crate::Judge;
use crate::problem::scoring::Scoring;
use crate::problem::{Case, Judging, Problem, Tool};
use seedjudge_core::model::{InputError, Verdict};
use seedjudge_lang::toolchain::Variant;
use std::sync::Arc;

pub fn all_cases(executor: &Arc<Executor>, problem: Problem) -> Result<Prepared, JudgeError> {
    let prepared = listed_cases(executor, problem)?;
    let extracting = prepared.cases.iter().filter(|case| case.expected.extract.is_some());
    let finds: Vec<_> = extracting
        .map(|case| case.expected.extracts_nothing(prepared.comparison(case)).is_none())
        .collect();
    if !finds.is_empty() && !finds.contains(&true) {
        let cause = "`extract` finds nothing in any answer, so an empty output would pass";
        let hint = "the pattern is applied to answers too: write each as a program would print it";
        return Err(InputError::in_file(&prepared.problem.path, cause).with_hint(hint).into());
    }
    Ok(prepared)
}

fn listed_cases(executor: &Arc<Executor>, problem: Problem) -> Result<Prepared, JudgeError> {
    executor.sandbox.check_allowance(problem.limits.processes, &problem.build.programs)?;
    executor.sandbox.check_private_folders(|| fixed_paths::first_use(&problem))?;
    if problem.suite.groups.iter().any(|group| group.ignores_prompts) {
        executor.sandbox.check_typing()?;
    }
    for (&language, flags) in &problem.build.flags {
        if seedjudge_lang::of(language).meanings_of(flags).is_empty()
            && let Some(objection) =
                executor.toolchains.objection_to(problem.build.description(language), flags)
        {
            let cause = format!("nothing builds with the flags for {language}: {objection}");
            let hint = format!("correct `flags` under [languages.{}]", language.id());
            return Err(InputError::in_file(&problem.path, cause).with_hint(hint).into());
        }
    }
    let mut prepared = Prepared::without_cases(executor, list_tests(executor, problem)?);
    // Side by side now: later every worker would wait for the same one.
    let built = pool::map(&needed_tools(&prepared.problem), executor.jobs, |it| prepared.tool(it));
    built.into_iter().try_for_each(|built| built.map(drop))?;
    prepared.set_cases(make_cases(&prepared).into_iter().collect::<Result<_, _>>()?);
    prove_probes(&prepared)?;
    prove_parted_tests(&prepared)?;
    prepared.record_samples_as_shown();
    if let Some(multiplier) = prepared.problem.inferred_time.multiplier {
        infer_time_limit(&mut prepared, multiplier)?;
    }
    Ok(prepared)
}

impl Judge {
    /// Gives each unit test its case, which takes a build and a run. `prepare` does it too.
    #[doc(hidden)]
    pub fn list_tests(&self, problem: Problem) -> Result<Problem, JudgeError> {
        list_tests(&self.executor, problem)
    }

    /// In place of the cases that the problem lists. A score would mislead, so it is worth nothing.
    #[doc(hidden)]
    pub fn prepare_only(&self, mut problem: Problem, case: Case) -> Result<Prepared, JudgeError> {
        problem = self.list_tests(problem)?;
        // An inferred time limit depends on every case, and so does what is a prompt.
        let mut forms = KnownForms::default();
        if problem.inferred_time.multiplier.is_some()
            || problem.suite.groups.iter().any(|group| group.ignores_prompts)
        {
            let whole = self.prepare(problem)?;
            (problem, forms) = (whole.problem, whole.known_forms);
            problem.inferred_time.multiplier = None;
        }
        (problem.suite.cases, problem.suite.scoring) = (vec![case], Scoring::default());
        problem.suite.rules.clear();
        let mut prepared = listed_cases(&self.executor, problem)?;
        prepared.set_forms(forms);
        Ok(prepared)
    }
}

/// A slip in the teacher's call or test must not become every student's failure.
fn prove_probes(prepared: &Prepared) -> Result<(), JudgeError> {
    let Problem { answers, suite, .. } = &prepared.problem;
    let Some(reference) = answers.reference_program() else { return Ok(()) };
    for case in suite.cases.iter().filter(|case| case.invocation.probe.is_some()) {
        let build =
            prepared.build_for(&prepared.tool(reference)?, &case.invocation, Variant::Plain)?;
        // One for another language than the reference's is `JE`, and proves nothing.
        if let Err(Ruling { verdict: Verdict::WrongAnswer, reason: Some(reason), .. }) = build {
            let cause = format!("with the reference, {reason}");
            return Err(prepared.problem.error_about(case, cause).into());
        }
    }
    Ok(())
}

/// Hidden tests run apart from the public ones of their file, and one may need another to have run.
fn prove_parted_tests(prepared: &Prepared) -> Result<(), JudgeError> {
    let Problem { answers, suite, .. } = &prepared.problem;
    let Some(reference) = answers.reference_program() else { return Ok(()) };
    let is_parted = |name: &str| suite.groups.iter().filter(|it| it.name == name).count() > 1;
    let cases = prepared.cases.iter().zip(&suite.cases);
    let parted: Vec<_> =
        cases.filter(|(it, _)| it.tests.is_some() && is_parted(&it.record.group)).collect();
    if parted.is_empty() {
        return Ok(());
    }
    let runner = Runner::new(prepared, prepared.tool(reference)?);
    for (ready, case) in parted {
        let ruling = runner.judge(ready)?.ruling;
        if matches!(ruling.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            let (reason, name) = (ruling.reason.unwrap_or_default(), &case.name);
            let cause = format!("with the reference, {reason} (`{name}`)");
            let hint = "hidden and public tests run apart, so neither may need the other";
            return Err(prepared.problem.error_about(case, cause).with_hint(hint).into());
        }
    }
    runner.records.save();
    Ok(())
}

fn needed_tools(problem: &Problem) -> Vec<&Tool> {
    let is_unanswered = problem.suite.cases.iter().any(|case| case.expected.needs_reference());
    tools(problem, is_unanswered && problem.answers.interactor().is_none())
}

/// The programs that make and judge its cases.
pub fn tools(Problem { answers, suite, checks, .. }: &Problem, with_reference: bool) -> Vec<&Tool> {
    let mut tools: Vec<_> = suite.generator.iter().chain(&suite.validators).collect();
    if with_reference || suite.has_student_tests() {
        tools.extend(answers.reference_program());
    }
    if suite.has_student_tests() {
        tools.extend(checks.mistakes.iter().map(|mistake| &mistake.tool));
    }
    if let Judging::Checker(tool, _) | Judging::Interactor(tool) = &answers.judging {
        tools.push(tool);
    }
    tools
}
