//! What a changed program must pass before it is called a fix.

use super::Patient;
use crate::diagnose::{Cause, Code, sanitizer};
use crate::judge::error::JudgeError;
use crate::judge::explain::{luck, roomy};
use crate::judge::options::{Explain, GradeOptions};
use crate::judge::runner::Runner;
use crate::judge::{grade, stress};
use crate::mend::edits;
use crate::model::{Edit, Program, Submission, Verdict};
use crate::toolchain::{BuildPlan, Variant};
use std::time::Duration;

const FRESH_SEEDS: stress::Search =
    stress::Search { master_seed: 0, count: 20, budget: Duration::from_secs(3600) };
const CASES_WITH_MEMORY_CHECKS: usize = 3;

/// Its edits, less any that it can do without.
pub fn prove(patient: &Patient, changed: &Program) -> Result<Option<Vec<Edit>>, JudgeError> {
    // What is proved is what will be reported: the edits, and not the text that they came from.
    let mut edits = edits::between(patient.program, changed);
    if !holds(patient, &edits)? {
        // It may have passed the screen only because a total happened to start at 0.
        let zeroed = luck::with_zeros(changed);
        edits = edits::between(patient.program, &zeroed);
        let is_small = edits::size(patient.program, &zeroed) <= edits::MOST_LINES;
        if zeroed == *changed || !is_small || !holds(patient, &edits)? {
            return Ok(None);
        }
    }
    for index in (0..edits.len()).rev() {
        let mut fewer = edits.clone();
        fewer.remove(index);
        if !fewer.is_empty() && holds(patient, &fewer)? {
            edits = fewer;
        }
    }
    Ok(Some(edits))
}

fn holds(patient: &Patient, edits: &[Edit]) -> Result<bool, JudgeError> {
    let program = edits::applied(patient.program, edits);
    Ok(!spells_an_answer(patient, &program)
        && is_accepted(patient, &program)?
        && passes_fresh_seeds(patient, &program)?
        && luck::unset_variable(patient.prepared, &program).is_none()
        && keeps_to_its_memory(patient, &program)?)
}

/// A number that is new to the program and is some case's whole answer.
fn spells_an_answer(patient: &Patient, program: &Program) -> bool {
    let words = edits::new_words(patient.program, program);
    let mut numbers =
        words.iter().filter(|word| word.parse::<u128>().is_ok_and(|number| number > 1));
    numbers.any(|number| {
        patient.prepared.cases.iter().any(|it| it.answer().trim_ascii() == number.as_bytes())
    })
}

/// By the very path that graded the submission, so every flag, rule and kind of case applies.
fn is_accepted(patient: &Patient, program: &Program) -> Result<bool, JudgeError> {
    let mut files = patient.submission.files.clone();
    for (changed, original) in program.files.iter().zip(&patient.program.files) {
        // `lab.c.txt` is built as `lab.c`.
        let handed_in = files.iter_mut().filter(|file| file.path.starts_with(&changed.path));
        if let Some(file) =
            handed_in.min_by_key(|file| file.path.len()).filter(|_| changed != original)
        {
            file.bytes.clone_from(&changed.bytes);
        }
    }
    let submission = Submission { files, ..patient.submission.clone() };
    let options = GradeOptions {
        stop_at_first_failure: true,
        explain: Explain::Nothing,
        ..GradeOptions::default()
    };
    let graded = grade::grade(patient.prepared, &[submission], &options, &|_| {}).submissions;
    match graded.first().map(|grade| grade.verdict) {
        Some(Verdict::JudgeError) => Err(JudgeError::Machine(graded[0].notes.join("; "))),
        verdict => Ok(verdict == Some(Verdict::Accepted)),
    }
}

fn passes_fresh_seeds(patient: &Patient, program: &Program) -> Result<bool, JudgeError> {
    let prepared = patient.prepared;
    let Some(build) = prepared.build(prepared.build_plan(program))?.build else { return Ok(true) };
    Ok(stress::find_miss(prepared, &Runner::new(prepared, build), &FRESH_SEEDS)?.1.is_none())
}

/// Moving an access that is out of bounds to where it does no harm mends nothing.
fn keeps_to_its_memory(patient: &Patient, program: &Program) -> Result<bool, JudgeError> {
    let (prepared, code) = (patient.prepared, Code::new(program));
    if !code.is_c_family() {
        return Ok(true);
    }
    let plan = BuildPlan { variant: Variant::MemoryChecked, ..prepared.build_plan(program) };
    let Some(build) = prepared.build(plan)?.build else { return Ok(true) };
    let runner = Runner::new(prepared, build);
    let failed =
        prepared.cases.iter().zip(&patient.grade.cases).filter(|(_, result)| result.failed());
    for (case, _) in failed.take(CASES_WITH_MEMORY_CHECKS) {
        let (_, execution) = runner.try_once(case, roomy(prepared.problem.limits))?;
        let fault = sanitizer::diagnose(&code, &execution.stderr).map(|finding| finding.cause);
        if matches!(fault, Some(Cause::OutOfBounds | Cause::BadPointer | Cause::MissingReturn)) {
            return Ok(false);
        }
    }
    Ok(true)
}
