//! Giving a case its input and its answer.

use super::complaint::{failure_of, last_words};
use super::error::JudgeError;
use super::pool;
use super::prepared::{Prepared, ReadyCase};
use super::reference::answered;
use crate::problem::{Case, Tool};
use seedjudge_core::cache::Key;
use seedjudge_core::compare::{Exit, Matcher};
use seedjudge_core::model::{CaseRecord, Content, End, Excerpt, GivenFile, InputError, Invocation};

pub const INPUT_EXCERPT_BYTES: usize = 2048;
const FILE_EXCERPT_BYTES: usize = 512;
const FILES_RECORDED: usize = 8;

pub fn make_cases(prepared: &Prepared) -> Vec<Result<ReadyCase, JudgeError>> {
    let cases = &prepared.problem.suite.cases;
    pool::map(cases, prepared.executor.jobs, |case| make_case(prepared, case))
}

/// Generates, validates and answers one case, which the problem need not list.
pub fn make_case(prepared: &Prepared, case: &Case) -> Result<ReadyCase, JudgeError> {
    let (problem, suite) = (&prepared.problem, &prepared.problem.suite);
    let mut invocation = case.invocation.clone();
    if let (Some(generator), Some(_)) = (&suite.generator, case.seed) {
        invocation.input = generate(prepared, generator, case)?;
    }
    let input = case.input_to_validate.as_ref().unwrap_or(&invocation.input);
    // A `[[case]]` that expects an error, or has no input, is outside what a validator knows.
    let is_exempt =
        case.line.is_some() && (input.is_empty() || case.expected.exit != Exit::Status(0));
    if !is_exempt && let Some(objection) = objection_to(prepared, case, input)? {
        let cause = format!("the input of case {} is not valid: {objection}", case.name);
        return Err(match (&suite.generator, case.seed) {
            (Some(generator), Some(_)) => InputError::in_file(&generator.path, cause),
            _ => problem.error_about(case, cause),
        }
        .into());
    }
    let mut retries = Vec::new();
    for retry in &case.retries {
        match ready(prepared, case, retry.invocation.clone()) {
            Ok(ready) => retries.push((retry.form, ready)),
            Err(JudgeError::Problem(_)) => {}
            Err(error) => return Err(error),
        }
    }
    let first = match ready(prepared, case, invocation) {
        // A reference that needs a final newline, say, gets one. So do the students.
        Err(JudgeError::Problem(_)) if !retries.is_empty() => retries.remove(0).1,
        first => first?,
    };
    let mut made = ReadyCase { retries, ..first };
    prepared.known_forms.give_to(&mut made);
    Ok(made)
}

fn ready(
    prepared: &Prepared,
    case: &Case,
    invocation: Invocation,
) -> Result<ReadyCase, JudgeError> {
    let group = &prepared.problem.suite.groups[case.group];
    let mut expected = answered(prepared, case, &invocation)?;
    expected.extract =
        group.extract.clone().filter(|_| matches!(expected.stdout, Matcher::Text { .. }));
    let probe = invocation.probe.map(|number| &prepared.problem.suite.probes[number]);
    let is_plain = invocation.is_plain() && expected.is_plain();
    let command = prepared.problem.suite.command_of(case).cloned().zip(case.result.clone());
    let digest = match expected.answer() {
        _ if case.mistake.is_some() => {
            let problem = &prepared.problem;
            let mistake = case.mistake.map(|index| &problem.checks.mistakes[index].tool);
            let files = |it: &Tool| Key::of_files(it.files.iter().map(|file| file.named_bytes()));
            let programs = [problem.answers.reference_program(), mistake].map(|it| it.map(files));
            Key::of("mistake", (&group.student_tests, programs))
        }
        _ if command.is_some() => {
            Key::of("result", command.as_ref().map(|(command, id)| (command.key(), id)))
        }
        Some(answer) if is_plain => {
            Key::of("case", (Key::from(&invocation.input), Key::from(answer)))
        }
        _ => Key::of("case", (&invocation, &expected, probe.map(|it| it.digested_sources()))),
    };
    let file = |(path, bytes): &(String, Content)| GivenFile {
        path: path.clone(),
        start: Excerpt::head(bytes, FILE_EXCERPT_BYTES),
    };
    // Of a whole folder, the files that the arguments name are the ones worth showing.
    let mut files: Vec<_> = invocation.files.iter().collect();
    files.sort_by_key(|(path, _)| !invocation.arguments.contains(path));
    let mut code = probe.map(|it| it.sources()).unwrap_or_default();
    // A test that a macro or a loop makes has no code of its own to show.
    if let Some(test) = probe.and_then(|it| it.test()).filter(|_| code.is_empty()) {
        code.insert(String::new(), test.name.clone());
    }
    code.extend(command.iter().map(|(command, _)| (String::new(), command.line())));
    let record = CaseRecord {
        name: case.name.clone(),
        group: group.name.clone(),
        hidden: group.hidden,
        beside_hidden: command.as_ref().is_some_and(|(command, _)| command.has_hidden_tests),
        seed: case.seed,
        arguments: invocation.arguments.clone(),
        files: files.into_iter().take(FILES_RECORDED).map(file).collect(),
        code,
        input: Excerpt::head(&invocation.input, INPUT_EXCERPT_BYTES),
        digest: digest.hex(),
    };
    let (group, tests) = (case.group, probe.and_then(|it| Some(it.test()?.id.clone())));
    Ok(ReadyCase {
        record,
        group,
        invocation,
        expected,
        retries: Vec::new(),
        choice: None,
        tests,
        mistake: case.mistake,
        command,
    })
}

fn generate(prepared: &Prepared, generator: &Tool, case: &Case) -> Result<Content, JudgeError> {
    let execution = prepared.execute_tool(generator, &for_generator(prepared, case))?;
    if execution.succeeded() {
        return Ok(execution.stdout.into());
    }
    let failure = failure_of(&execution, &prepared.problem.tool_limits());
    Err(InputError::in_file(&generator.path, format!("on case {} it {failure}", case.name)).into())
}

/// The generator reads the seed, and takes its group's arguments.
pub fn for_generator(prepared: &Prepared, case: &Case) -> Invocation {
    let arguments = prepared.problem.suite.groups[case.group].generator_args.clone();
    Invocation { arguments, ..Invocation::with_input(case.invocation.input.clone()) }
}

/// What a validator has against the input, if any has.
fn objection_to(
    prepared: &Prepared,
    case: &Case,
    input: &Content,
) -> Result<Option<String>, JudgeError> {
    let problem = &prepared.problem;
    for validator in &problem.suite.validators {
        let arguments = problem.suite.groups[case.group].validator_args.of(validator);
        let invocation = Invocation {
            arguments: [arguments, &case.invocation.arguments].concat(),
            input: input.clone(),
            files: case.invocation.files.clone(),
            probe: None,
        };
        let execution = prepared.execute_tool(validator, &invocation)?;
        let objection = match (execution.end, last_words(&execution)) {
            (End::Exited(code), _) if problem.tool_rules.valid_exits.contains(&code) => continue,
            (End::Exited(_), said) if !said.is_empty() => format!("says: {said}"),
            _ => failure_of(&execution, &problem.tool_limits()),
        };
        return Ok(Some(format!("{} {objection}", validator.path.display())));
    }
    Ok(None)
}
