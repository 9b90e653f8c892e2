//! From a submission's outcomes to its entry in the gradebook. Pure.

use super::attempt::{CaseOutcome, verdict_of};
use super::prepared::{Prepared, ReadyCase};
use super::rules;
use super::runner::Judged;
use super::score::{self, Credit, breakdown};
use super::student_tests;
use crate::problem::{Form, Judging, Problem};
use seedjudge_core::cache::Key;
use seedjudge_core::model::{
    CaseRecord, CaseResult, Evidence, Excerpt, Grade, HIDDEN_NOTE, Program, SourceFile, SourceText,
    Submission, Verdict, text,
};
use seedjudge_lang::diagnose::errors::first_error;
use seedjudge_lang::source::file_name;
use std::collections::BTreeMap;
use std::time::Duration;

const NEAR_LINES: usize = 10;
const SOURCE_CHARACTERS: usize = 100_000;

/// The cases, and then the rules.
pub fn case_records(prepared: &Prepared) -> Vec<CaseRecord> {
    let cases = prepared.cases.iter().map(|case| case.record.clone());
    cases.chain(rules::records(&prepared.problem)).collect()
}

/// A grade with no case run: `JE` until something better is known.
pub fn blank(prepared: &Prepared, submission: &Submission, program: Option<&Program>) -> Grade {
    let as_text = |file: &SourceFile| SourceText {
        path: file.path.clone(),
        text: text::shortened(&String::from_utf8_lossy(&file.bytes), SOURCE_CHARACTERS),
    };
    let (cases, max_score) = (case_records(prepared), score::max_score(&prepared.problem));
    let mut sources = program.map(|program| program.files.clone()).unwrap_or_default();
    for tests in student_tests::sources(&prepared.problem, &submission.files) {
        if sources.iter().all(|file| file_name(&file.path) != tests.path) {
            sources.push(tests);
        }
    }
    let on_program = program.iter().flat_map(|program| &program.notes);
    let on_tests = student_tests::notes_on_unused(&prepared.problem, &submission.files);
    Grade {
        origin: submission.origin.clone(),
        language: program.map(|program| program.language),
        late: submission.late,
        notes: submission.notes.iter().chain(on_program).cloned().chain(on_tests).collect(),
        source_digest: Key::of_files(submission.files.iter().map(SourceFile::named_bytes)).hex(),
        sources: sources.iter().map(as_text).collect(),
        ..Grade::unjudged(&submission.id, &submission.name, cases.iter(), max_score)
    }
}

/// `outcomes` are those of the first cases. The rest were skipped. `program` is one that built.
pub fn add_cases(
    grade: &mut Grade,
    prepared: &Prepared,
    program: Option<&Program>,
    outcomes: &[CaseOutcome],
    verbose: bool,
) {
    let excerpt_bytes = if verbose { 16 << 10 } else { 2 << 10 };
    for ((result, case), outcome) in grade.cases.iter_mut().zip(&prepared.cases).zip(outcomes) {
        result.verdict = Some(verdict_of(outcome));
        match outcome {
            Ok(judged) => {
                fill_in(result, judged, evidence(&prepared.problem, case, judged, excerpt_bytes))
            }
            Err(error) => result.reason = Some(error.to_string()),
        }
    }
    let skipped = match outcomes.last().map(verdict_of) {
        Some(Verdict::TimeLimit) => "skipped after running out of time",
        _ => "skipped after an earlier failure",
    };
    grade.cases[outcomes.len()..]
        .iter_mut()
        .for_each(|result| result.reason = Some(skipped.to_owned()));

    let judged: Vec<_> = outcomes.iter().flatten().collect();
    grade.notes.extend(notes_on_retries(&prepared.cases, outcomes));
    let mut credits: Vec<_> = judged.iter().map(|judged| judged.ruling.credit()).collect();
    credits.resize(prepared.cases.len(), Credit::default());
    credits.extend(match program {
        Some(program) => rules::add_results(grade, prepared, program),
        None => rules::without_a_program(grade, prepared),
    });
    match fault(grade).map_or_else(|| score::score(&prepared.problem, &credits), Err) {
        Ok(score) => {
            let failure = judged.iter().find(|judged| !judged.ruling.is_accepted());
            grade.verdict =
                grade.first_failure().and_then(|(_, it)| it.verdict).unwrap_or(Verdict::Accepted);
            (grade.score, grade.raw_score) = (Some(score), Some(score));
            grade.groups = breakdown::groups(&prepared.problem.suite.scoring, &credits);
            let has_own_tests = prepared.problem.suite.has_student_tests();
            grade.behaviour = failure.map(|first| behaviour(&judged, first, has_own_tests));
        }
        Err(cause) => grade.notes.insert(0, cause),
    }
}

fn notes_on_retries(cases: &[ReadyCase], outcomes: &[CaseOutcome]) -> impl Iterator<Item = String> {
    let mut counts = BTreeMap::new();
    for (case, outcome) in cases.iter().zip(outcomes) {
        if let Ok(Judged { passed_as: Some(form), .. }) = outcome {
            *counts.entry((case.record.hidden, *form)).or_insert(0) += 1;
        }
    }
    counts.into_iter().map(|((hidden, form), count)| {
        let start = if hidden { HIDDEN_NOTE } else { "" };
        let when = match form {
            Form::FinalNewline => "when a final newline is added to the input",
            Form::AsStored => "with the input's line ends and encoding as they are stored",
            Form::Cleaned => "with the teacher's files changed to UTF-8 and plain line ends",
        };
        format!("{start}it passes {} only {when}", text::counted(count, "case"))
    })
}

/// Programs that the compiler rejects with the same first complaint fail alike.
pub fn behaviour_of_rejection(grade: &Grade) -> Option<String> {
    let error = first_error(grade.language?, &grade.build.as_ref()?.messages)?;
    Some(Key::of("rejection", error.text).hex())
}

fn fill_in(result: &mut CaseResult, judged: &Judged, evidence: Option<Evidence>) {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    (result.cpu_ms, result.wall_ms) = (milliseconds(judged.cpu), milliseconds(judged.wall));
    result.memory_kib = judged.memory_kib;
    result.reason.clone_from(&judged.ruling.reason);
    result.forbidden = judged.ruling.forbidden;
    result.evidence = evidence.map(Box::new);
}

fn evidence(
    problem: &Problem,
    case: &ReadyCase,
    judged: &Judged,
    bytes: usize,
) -> Option<Evidence> {
    let (execution, difference) = (judged.execution.as_ref()?, judged.ruling.difference);
    let (answer_offset, output_offset) =
        difference.map_or((0, 0), |at| (at.answer_offset, at.output_offset));
    let compared = matches!(problem.answers.judging, Judging::Compare)
        && case.expected.compared_text().is_some();
    Some(Evidence {
        input: difference.and_then(|_| input_near(case, answer_offset)),
        answer: compared.then(|| Excerpt::around(case.answer(), answer_offset, bytes)),
        output: Excerpt::around(&execution.stdout, output_offset, bytes),
        stderr: Excerpt::head(&execution.stderr, bytes),
        comparison: problem.suite.groups[case.group].comparison,
        difference,
        side: judged.ruling.side.clone(),
        dialogue: execution.dialogue.as_ref().map(|dialogue| {
            dialogue.excerpt(&case.invocation.input, difference.map(|at| at.output_offset))
        }),
        judge_message: judged.ruling.judge_message.clone(),
    })
}

/// Where each line of the answer is for the next few of the input, this holds those of the line
/// that differs. Absent where the start of the input, which every report shows, has them.
fn input_near(case: &ReadyCase, answer_offset: usize) -> Option<Excerpt> {
    let (input, answer) = (&case.invocation.input[..], case.answer());
    let lines = |text: &[u8]| memchr::memchr_iter(b'\n', text).count() + 1;
    let differing = lines(&answer[..answer_offset.min(answer.len())]);
    let all = lines(input.trim_ascii_end());
    let line = (differing * all).div_ceil(lines(answer.trim_ascii_end())).min(all);
    let start = memchr::memchr_iter(b'\n', input).nth(line.checked_sub(2)?)? + 1;
    let is_far = line > NEAR_LINES || start >= case.record.input.bytes.len();
    // A single line of answer says nothing about where in the input to look.
    (is_far && lines(answer.trim_ascii_end()) > 1).then(|| Excerpt::around(input, start, 1 << 10))
}

/// Why a case could not be judged. Students read notes, so a hidden case is not named or quoted.
fn fault(grade: &Grade) -> Option<String> {
    let case = grade.cases.iter().find(|case| case.verdict == Some(Verdict::JudgeError))?;
    if case.hidden {
        return Some("a hidden case could not be judged".to_owned());
    }
    let why = case.reason.as_deref().unwrap_or_default();
    Some(format!("case {} could not be judged: {why}", case.name))
}

fn behaviour(judged: &[&Judged], first_failure: &Judged, has_own_tests: bool) -> String {
    let verdicts: Vec<_> = judged.iter().map(|judged| judged.ruling.verdict).collect();
    // How much a stopped or crashed program had printed is chance.
    let finished =
        matches!(first_failure.ruling.verdict, Verdict::WrongAnswer | Verdict::Presentation);
    let seen = (verdicts, first_failure.end, finished.then_some(first_failure.output_key));
    match &first_failure.ruling.reason {
        // A student's own tests leave no run to compare, so only the reason tells causes apart.
        Some(reason) if has_own_tests && first_failure.execution.is_none() => {
            Key::of("behaviour", (seen, reason))
        }
        _ => Key::of("behaviour", seen),
    }
    .hex()
}
