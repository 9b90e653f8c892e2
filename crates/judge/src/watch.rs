//! The values at the line that a student is pointed to, as a watched copy of the program shows them.
//!
//! It runs only a public case. Whatever goes wrong only costs the table.

use crate::prepared::{Prepared, ReadyCase};
use crate::rewritten::Speed;
use crate::runner::Runner;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{
    CaseResult, Cause, Disclosure, End, Grade, Hint, Limits, Program, Values, Verdict,
};
use seedjudge_lang::trace::Watched;

/// The log counts as output, and is never larger.
const LOG_BYTES: u64 = 4 << 20;

/// To the first of the student's hints whose line has a variable.
pub fn add_to_hint(prepared: &Prepared, program: &Program, grade: &mut Grade) {
    let is_always_shown = |hint: &&mut Hint| !hint.is_withheld() && hint.code != Cause::ProvenFix;
    for hint in grade.hints.iter_mut().filter(is_always_shown) {
        if let (Some(file), Some(line)) = (&hint.file, hint.line)
            && Watched::new(program, file, line).is_some()
        {
            hint.values = values_at(prepared, program, (file, line), &grade.cases);
            return;
        }
    }
}

/// To the teacher's fix and the student's, each at its first line.
pub fn add_to_fixes(prepared: &Prepared, program: &Program, grade: &mut Grade) {
    let at = |file: &str, line| values_at(prepared, program, (file, line), &grade.cases);
    if let Some(hint) = grade.hints.iter_mut().find(|hint| hint.code == Cause::ProvenFix) {
        hint.values = hint.file.as_ref().zip(hint.line).and_then(|(file, line)| at(file, line));
    }
    if let Some(public) = &mut grade.public_fix {
        public.values = public.fix.edits.first().and_then(|edit| at(&edit.file, edit.line));
    }
    // Without a fix that the student sees, the search may still have moved the guess to another line.
    let is_all_public = !prepared.cases.iter().any(|case| case.record.hidden);
    let is_shown =
        grade.fix.as_ref().is_some_and(|it| is_all_public && it.shown != Disclosure::Off);
    if !is_shown && grade.public_fix.is_none() {
        add_to_hint(prepared, program, grade);
    }
}

/// On the smallest public case that failed, if the copy fails it in the same way.
fn values_at(
    prepared: &Prepared,
    program: &Program,
    (file, line): (&str, usize),
    results: &[CaseResult],
) -> Option<Values> {
    let failures = prepared.cases.iter().zip(results).filter(|(case, it)| is_watchable(case, it));
    let (case, result) = failures.min_by_key(|(case, _)| size(case, program, prepared))?;
    let watched = Watched::new(program, file, line)?;
    let build = prepared.build_rewritten(&watched.program, Speed::AsGraded).ok()?.build?;
    let (problem, executor) = (&prepared.problem, &prepared.executor);
    let output_bytes = problem.limits.output_bytes.saturating_add(LOG_BYTES);
    let limits = Limits { output_bytes, ..problem.limits };
    let (plan, setting) = (case.plan(&build, limits).key(), executor.sandbox.isolation());
    let failure = (&case.record.digest, &result.name, result.verdict, &result.reason);
    let key = Key::of("values", (plan, problem.digest(), setting, failure));
    if let Some(known) = executor.cache.get(key) {
        return known;
    }
    let (ruling, execution) = Runner::new(prepared, build).try_once(case, limits).ok()?;
    // The reason for a limit holds a measurement, and which limit comes first depends on speed.
    let was_stopped = matches!(execution.end, End::Exceeded(_));
    let fails_alike = match was_stopped {
        true => is_limit(result.verdict),
        false => Some(ruling.verdict) == result.verdict && ruling.reason == result.reason,
    };
    let values = watched.read(&result.name, &execution.stderr, was_stopped).filter(|_| fails_alike);
    // A busy machine may have stopped a copy that would have ended.
    if fails_alike || !was_stopped {
        executor.cache.put(key, &values);
    }
    values
}

fn is_watchable(case: &ReadyCase, result: &CaseResult) -> bool {
    let is_secret = case.record.hidden || case.record.beside_hidden || result.hidden;
    let runs_the_program = case.command.is_none() && case.mistake.is_none();
    let has_failed = result.failed() && result.verdict.is_some_and(|it| it != Verdict::JudgeError);
    !is_secret && runs_the_program && has_failed
}

fn is_limit(verdict: Option<Verdict>) -> bool {
    matches!(verdict, Some(Verdict::TimeLimit | Verdict::OutputLimit | Verdict::MemoryLimit))
}

/// Of what it gives the program, and then of its answer.
fn size(case: &ReadyCase, program: &Program, prepared: &Prepared) -> (usize, usize) {
    let given = &case.invocation;
    let probe = given.probe.map(|number| &prepared.problem.suite.probes[number]);
    let call = probe.and_then(|it| it.text(program.language)).map_or(0, |text| text.len());
    let arguments: usize = given.arguments.iter().map(|it| it.len()).sum();
    let files: usize = given.files.iter().map(|(_, bytes)| bytes.len()).sum();
    (given.input.len() + call + arguments + files, case.answer().len())
}
