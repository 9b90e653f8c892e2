//! Building a problem's programs and making every case. Any fault in them stops here.

use super::error::JudgeError;
use super::executor::Executor;
use super::make_case::make_case;
use super::pool;
use super::prepared::Prepared;
use super::result_forms::KnownForms;
use super::time_limit::infer_time_limit;
use super::verdict::Ruling;
use crate::problem::scoring::Scoring;
use crate::problem::{Case, Judging, Problem, Reference, Tool};
use seedjudge_core::model::{InputError, Verdict};
use seedjudge_lang::toolchain::Variant;
use std::sync::Arc;

pub fn all_cases(executor: &Arc<Executor>, problem: Problem) -> Result<Prepared, JudgeError> {
    let prepared = listed_cases(executor, problem)?;
    let Problem { path, suite, .. } = &prepared.problem;
    let extracting = prepared.cases.iter().filter(|case| case.expected.extract.is_some());
    let mut finds = extracting
        .map(|case| case.expected.extracts_nothing(&suite.groups[case.group].comparison).is_none())
        .peekable();
    if finds.peek().is_some() && !finds.any(|finds| finds) {
        let cause = "`extract` finds nothing in any answer, so an empty output would pass";
        let hint = "the pattern is applied to answers too: write each as a program would print it";
        return Err(InputError::in_file(path, cause).with_hint(hint).into());
    }
    Ok(prepared)
}

fn listed_cases(executor: &Arc<Executor>, problem: Problem) -> Result<Prepared, JudgeError> {
    executor.sandbox.check_allowance(problem.limits.processes, &problem.build.programs)?;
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
    let mut prepared = Prepared::without_cases(executor, problem);
    // Side by side now: later every worker would wait for the same one.
    let built = pool::map(&needed_tools(&prepared.problem), executor.jobs, |it| prepared.tool(it));
    built.into_iter().try_for_each(|built| built.map(drop))?;
    let listed = &prepared.problem.suite.cases;
    let cases = pool::map(listed, executor.jobs, |case| make_case(&prepared, case));
    prepared.set_cases(cases.into_iter().collect::<Result<_, _>>()?);
    prove_probes(&prepared)?;
    prepared.record_samples_as_shown();
    if let Some(multiplier) = prepared.problem.inferred_time.multiplier {
        infer_time_limit(&mut prepared, multiplier)?;
    }
    Ok(prepared)
}

/// In place of the cases that the problem lists. A score would mislead, so it is worth nothing.
pub fn one_case(
    executor: &Arc<Executor>,
    mut problem: Problem,
    case: Case,
) -> Result<Prepared, JudgeError> {
    // An inferred time limit depends on every case, and so does what is a prompt.
    let mut forms = KnownForms::default();
    if problem.inferred_time.multiplier.is_some()
        || problem.suite.groups.iter().any(|group| group.ignores_prompts)
    {
        let whole = all_cases(executor, problem)?;
        (problem, forms) = (whole.problem, whole.known_forms);
        problem.inferred_time.multiplier = None;
    }
    (problem.suite.cases, problem.suite.scoring) = (vec![case], Scoring::default());
    problem.suite.rules.clear();
    let mut prepared = listed_cases(executor, problem)?;
    prepared.set_forms(forms);
    Ok(prepared)
}

/// A slip in the teacher's call or test must not become every student's failure.
fn prove_probes(prepared: &Prepared) -> Result<(), JudgeError> {
    let Problem { answers, suite, .. } = &prepared.problem;
    let Some(Reference::Program(reference)) = &answers.reference else { return Ok(()) };
    for case in suite.cases.iter().filter(|case| case.invocation.probe.is_some()) {
        let build =
            prepared.build_for(&prepared.tool(reference)?, &case.invocation, Variant::Plain)?;
        // One for another language than the reference's is `JE`, and proves nothing.
        if let Err(Ruling { verdict: Verdict::WrongAnswer, reason: Some(reason), .. }) = build {
            return Err(prepared
                .problem
                .error_about(case, format!("with the reference, {reason}"))
                .into());
        }
    }
    Ok(())
}

fn needed_tools(Problem { answers, suite, .. }: &Problem) -> Vec<&Tool> {
    let unanswered = suite.cases.iter().any(|case| case.expected.needs_reference());
    let reference = match (&answers.reference, &answers.judging) {
        (_, Judging::Interactor(_)) => None,
        (Some(Reference::Program(reference)), _) if unanswered => Some(reference),
        _ => None,
    };
    let referee = match &answers.judging {
        Judging::Checker(tool, _) | Judging::Interactor(tool) => Some(tool),
        Judging::Compare => None,
    };
    suite.generator.iter().chain(&suite.validators).chain(reference).chain(referee).collect()
}
