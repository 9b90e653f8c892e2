//! Giving a case its input and its answer.

use super::complaint::{failure_of, last_words};
use super::error::JudgeError;
use super::prepared::{Prepared, ReadyCase};
use crate::cache::Key;
use crate::compare::Expected;
use crate::model::{CaseRecord, Content, End, Excerpt, InputError, Invocation};
use crate::monster;
use crate::problem::{Case, Judging, Reference, Tool};

pub const INPUT_EXCERPT_BYTES: usize = 2048;

/// Generates, validates and answers one case, which the problem need not list.
pub fn make_case(prepared: &Prepared, case: &Case) -> Result<ReadyCase, JudgeError> {
    let (problem, suite) = (&prepared.problem, &prepared.problem.suite);
    let mut invocation = case.invocation.clone();
    if let (Some(generator), Some(_)) = (&suite.generator, case.seed) {
        invocation.input = output_of(prepared, generator, case, &for_generator(prepared, case))?;
    }
    if let Some(objection) = objection_to(prepared, case.group, &invocation.input)? {
        let source = case.file.as_ref().or(suite.generator.as_ref().map(|it| &it.path));
        let cause = format!("the input of case {} is not valid: {objection}", case.name);
        return Err(InputError::in_file(source.unwrap_or(&problem.path), cause).into());
    }
    let answer = match case.expected.answer() {
        Some(answer) => answer.clone(),
        None => answer_of(prepared, case, &invocation)?,
    };
    let group = &suite.groups[case.group];
    let record = CaseRecord {
        name: case.name.clone(),
        group: group.name.clone(),
        hidden: group.hidden,
        seed: case.seed,
        input: Excerpt::head(&invocation.input, INPUT_EXCERPT_BYTES),
        digest: Key::of("case", (Key::from(&invocation.input), Key::from(&answer))).hex(),
    };
    Ok(ReadyCase { record, group: case.group, invocation, expected: Expected::output(answer) })
}

/// The generator reads the seed, and takes its group's arguments.
pub fn for_generator(prepared: &Prepared, case: &Case) -> Invocation {
    let arguments = prepared.problem.suite.groups[case.group].generator_args.clone();
    Invocation { arguments, ..Invocation::with_input(case.invocation.input.clone()) }
}

/// What a validator has against the input, if any has.
fn objection_to(
    prepared: &Prepared,
    group: usize,
    input: &Content,
) -> Result<Option<String>, JudgeError> {
    let problem = &prepared.problem;
    for validator in &problem.suite.validators {
        let arguments = problem.suite.groups[group].validator_args.of(validator).to_vec();
        let invocation = Invocation { arguments, ..Invocation::with_input(input.clone()) };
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

/// The reference's answer, whatever answer is stored.
pub fn answer_of(
    prepared: &Prepared,
    case: &Case,
    invocation: &Invocation,
) -> Result<Content, JudgeError> {
    let problem = &prepared.problem;
    let unanswered = |why| {
        InputError::in_file(
            case.file.as_ref().unwrap_or(&problem.path),
            format!("case {} has no answer: {why}", case.name),
        )
    };
    match (&problem.answers.judging, &problem.answers.reference) {
        (Judging::Interactor(_), _) => Ok(Content::default()),
        (_, Some(Reference::Program(tool))) => output_of(prepared, tool, case, invocation),
        (_, Some(Reference::Monster)) => Ok(monster::answer(&invocation.input, problem.build.rand)
            .ok_or_else(|| unanswered("its input is not one signed 32-bit seed"))?
            .into()),
        (_, None) => Err(unanswered("the problem has no reference")
            .with_hint("add `reference = \"FILE\"` to the problem file")
            .into()),
    }
}

fn output_of(
    prepared: &Prepared,
    tool: &Tool,
    case: &Case,
    invocation: &Invocation,
) -> Result<Content, JudgeError> {
    let execution = prepared.execute_tool(tool, invocation)?;
    if execution.succeeded() {
        return Ok(execution.stdout.into());
    }
    let failure = failure_of(&execution, &prepared.problem.tool_limits());
    Err(InputError::in_file(&tool.path, format!("on case {} it {failure}", case.name)).into())
}
