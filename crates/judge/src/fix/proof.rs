//! What a changed program must pass before it is called a fix.

use super::{Failing, rejection};
use crate::error::JudgeError;
use crate::explain::{luck, roomy};
use crate::options::{Explain, GradeOptions};
use crate::prepared::{Prepared, ReadyCase, program_of_all};
use crate::program::{handed_in, with_scripts};
use crate::runner::Runner;
use crate::{grade, stress};
use seedjudge_core::compare::Returns;
use seedjudge_core::model::{Edit, Program, SourceFile, Submission, Verdict};
use seedjudge_lang::diagnose::{Cause, Code, Kind};
use seedjudge_lang::fix::edits;
use seedjudge_lang::toolchain::{BuildPlan, Variant};
use std::time::Duration;

const FRESH_SEEDS: stress::Search =
    stress::Search { master_seed: 0, count: 20, budget: Duration::from_secs(3600) };
const CASES_WITH_MEMORY_CHECKS: usize = 3;

/// Its edits, less any that it can do without.
pub fn prove(failing: &Failing, changed: &Program) -> Result<Option<Vec<Edit>>, JudgeError> {
    // It was screened under lenient flags. The problem's own may object to what the change leaves,
    // such as a variable that is not used.
    let Some(changed) = &rejection::made_to_build(failing, changed)? else { return Ok(None) };
    // What is proved is what will be reported: the edits, and not the text that they came from.
    let mut edits = edits::between(failing.program, changed);
    if !holds(failing, &edits)? {
        // It may have passed the screen only because a total happened to start at 0.
        let zeroed = luck::with_zeros(changed);
        edits = edits::between(failing.program, &zeroed);
        let is_small = edits::size(failing.program, &zeroed) <= edits::MOST_LINES;
        if zeroed == *changed || !is_small || !holds(failing, &edits)? {
            return Ok(None);
        }
    }
    for index in (0..edits.len()).rev() {
        let mut fewer = edits.clone();
        fewer.remove(index);
        if !fewer.is_empty() && holds(failing, &fewer)? {
            edits = fewer;
        }
    }
    Ok(Some(edits))
}

fn holds(failing: &Failing, edits: &[Edit]) -> Result<bool, JudgeError> {
    let program = edits::applied(failing.program, edits);
    Ok(!spells_an_answer(failing, &program)
        && is_accepted(failing, &program)?
        && failing_seed(failing.prepared, &program)?.is_none()
        && luck::note(failing.prepared, &program).is_none()
        && passes_memory_checks(failing, &program)?)
}

/// A number that is new to the program and is some case's whole answer.
fn spells_an_answer(failing: &Failing, program: &Program) -> bool {
    let words = edits::new_words(failing.program, program);
    let mut numbers =
        words.iter().filter(|word| word.parse::<u128>().is_ok_and(|number| number > 1));
    let is_answer = |case: &ReadyCase, number: &str| match &case.expected.returns {
        Some(Returns::Value(value)) if value.is_number() => value.as_u64() == number.parse().ok(),
        _ => case.answer().trim_ascii() == number.as_bytes(),
    };
    numbers.any(|number| failing.prepared.cases.iter().any(|case| is_answer(case, number)))
}

/// By the very path that graded the submission, so every flag, rule and kind of case applies.
fn is_accepted(failing: &Failing, program: &Program) -> Result<bool, JudgeError> {
    let problem = &failing.prepared.problem;
    let counted = handed_in(problem, &failing.submission.files);
    let scripts = counted.and_then(|files| with_scripts(problem, &files));
    let Ok((mut files, _)) = scripts else { return Ok(false) };
    for (changed, original) in program.files.iter().zip(&failing.program.files) {
        // It may be built under another name, as `lab.c.txt` and a misnamed Java class are.
        let is_renamed = |file: &SourceFile| {
            let alone = program_of_all(problem, std::slice::from_ref(file));
            alone.is_ok_and(|it| it.files.iter().any(|it| it.bytes == original.bytes))
        };
        if changed != original
            && let Some(index) = (files.iter().position(|file| file.path == original.path))
                .or_else(|| files.iter().position(is_renamed))
        {
            files[index].bytes.clone_from(&changed.bytes);
        }
    }
    let submission = Submission { files, ..failing.submission.clone() };
    let options = GradeOptions {
        stop_at_first_failure: true,
        explain: Explain::Nothing,
        ..GradeOptions::default()
    };
    let graded = grade::grade(failing.prepared, &[submission], &options, &|_| {}).submissions;
    match graded.first().map(|grade| grade.verdict) {
        Some(Verdict::JudgeError) => Err(JudgeError::Machine(graded[0].notes.join("; "))),
        verdict => Ok(verdict == Some(Verdict::Accepted)),
    }
}

/// The first of a few fresh seeds that the program fails.
pub fn failing_seed(
    prepared: &Prepared,
    program: &Program,
) -> Result<Option<stress::Miss>, JudgeError> {
    let Some(build) = prepared.build_program(program)?.build else { return Ok(None) };
    let (_, miss) = stress::find_miss(prepared, &Runner::new(prepared, build), &FRESH_SEEDS)?;
    Ok(miss)
}

/// Moving an access that is out of bounds to where it does no harm fixes nothing. Nor does a `%d`
/// that reads into a `long long`, which passes as long as the other half happens to be 0.
fn passes_memory_checks(failing: &Failing, program: &Program) -> Result<bool, JudgeError> {
    let (prepared, code) = (failing.prepared, Code::new(program));
    let Some(sanitizers) = code.support().sanitizers() else { return Ok(true) };
    let checked = |program| {
        prepared
            .build(BuildPlan { variant: Variant::MemoryChecked, ..prepared.build_plan(program) })
    };
    let misfits = |messages: &str| -> usize {
        code.diagnostics(messages).filter(|it| it.kind == Kind::FormatMismatch).count()
    };
    let built = checked(program)?;
    let after = misfits(&built.messages);
    if after > 0 && after > misfits(&checked(failing.program)?.messages) {
        return Ok(false);
    }
    let Some(build) = built.build else { return Ok(true) };
    let failed =
        prepared.cases.iter().zip(&failing.grade.cases).filter(|(_, result)| result.failed());
    for (case, _) in failed.take(CASES_WITH_MEMORY_CHECKS) {
        let Ok(build) = prepared.build_for(&build, &case.invocation, Variant::MemoryChecked)?
        else {
            continue;
        };
        let plan = case.plan(&build, roomy(prepared.problem.limits));
        let execution = prepared.executor.execute_cached(&plan)?.execution;
        let fault = sanitizers.fault(&code, &execution.stderr).map(|finding| finding.cause);
        if matches!(fault, Some(Cause::OutOfBounds | Cause::BadPointer | Cause::MissingReturn)) {
            return Ok(false);
        }
    }
    Ok(true)
}
