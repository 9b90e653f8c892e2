//! What the reference says about a case.

use super::complaint::{failure_of, last_words};
use super::error::JudgeError;
use super::expectation;
use super::plan::Plan;
use super::prepared::Prepared;
use crate::problem::{Case, Judging, Reference, Tool};
use seedjudge_core::compare::{
    Exit, Expected, Matcher, Returns, glob_matches, is_opaque, returned_in,
};
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{End, Execution, InputError, Invocation};
use seedjudge_core::monster;
use seedjudge_lang::harness::Report;
use seedjudge_lang::toolchain::Variant;
use serde_json::Value;
use std::mem;

/// What the case expects, with all that it leaves to the reference filled in.
pub fn answered(
    prepared: &Prepared,
    case: &Case,
    invocation: &Invocation,
) -> Result<Expected, JudgeError> {
    let (problem, mut expected) = (&prepared.problem, case.expected.clone());
    let group = &problem.suite.groups[case.group];
    expected.ignoring_prompts = group.ignores_prompts.then_some(group.comparison);
    if !expected.needs_reference() {
        return Ok(expected);
    }
    let unanswered =
        |why: &str| problem.error_about(case, format!("case {} has no answer: {why}", case.name));
    let (stdout, written) = match (&problem.answers.judging, &problem.answers.reference) {
        (Judging::Interactor(_), _) => Default::default(),
        (_, Some(Reference::Program(tool))) => {
            let execution = execute(prepared, tool, case, invocation, &expected)?;
            if matches!(expected.returns, Some(Returns::AskReference)) {
                let mut value = returned(&execution).map_err(unanswered)?;
                if let Some(origin) = &prepared.tool(tool)?.origin {
                    value = returned_in(origin.program.language, value);
                }
                // Printing is what a function that returns nothing is for. Any other may chatter.
                if !value.is_null() && matches!(expected.stdout, Matcher::AskReference) {
                    expected.stdout = Matcher::Anything;
                }
                expected.returns = Some(Returns::Value(value));
            }
            (execution.stdout, execution.written)
        }
        (_, Some(Reference::Monster)) => {
            let answer = monster::answer(&invocation.input, problem.build.rand)
                .ok_or_else(|| unanswered("its input is not one signed 32-bit seed"))?;
            (answer, Vec::new())
        }
        (_, None) => {
            let hint = "add `reference = \"FILE\"` to the problem file";
            return Err(unanswered("the problem has no reference").with_hint(hint).into());
        }
    };
    if matches!(expected.stdout, Matcher::AskReference) {
        // Answer files and seeds are compared as text, whatever they hold.
        expected.stdout =
            if case.line.is_some() { Matcher::like(stdout) } else { Matcher::text(stdout) };
    }
    let globs = mem::take(&mut expected.reference_files);
    let is_asked = |path: &str| globs.iter().any(|glob| glob_matches(glob, path));
    let written = written.into_iter().filter(|file| is_asked(&file.path));
    expected.files.extend(written.filter_map(|file| Some((file.path, Matcher::like(file.bytes?)))));
    if expected.files.is_empty() && !globs.is_empty() {
        let why = format!("the reference writes no file like {}", visible(globs.join(" or ")));
        let hint = "correct `writes`; `writes_no_other` says that a file must not be written";
        return Err(unanswered(&why).with_hint(hint).into());
    }
    expected.no_other_files.extend(globs);
    Ok(expected)
}

fn returned(execution: &Execution) -> Result<Value, &'static str> {
    match Report::of(execution) {
        Report::Value(value) if !is_opaque(&value) => Ok(value),
        Report::Value(_) => Err(
            "a pointer or an object cannot be compared, nor an iterator of more than 100000 items; print it with `code`",
        ),
        _ => Err("the reference's call does not return"),
    }
}

fn execute(
    prepared: &Prepared,
    reference: &Tool,
    case: &Case,
    invocation: &Invocation,
    expected: &Expected,
) -> Result<Execution, JudgeError> {
    let failed =
        |why: &str| InputError::in_file(&reference.path, format!("on case {}, {why}", case.name));
    let solution = prepared.tool(reference)?;
    let build = prepared.build_for(&solution, invocation, Variant::Plain)?;
    let build = build.map_err(|ruling| failed(&ruling.reason.unwrap_or_default()))?;
    let limits = prepared.problem.tool_limits();
    let plan = Plan::of_case(&build, limits, invocation, expected);
    let execution = prepared.executor.execute_cached(&plan)?.execution;
    if let Report::Failed(why) | Report::CannotRun(why) = Report::of(&execution) {
        return Err(failed(&why).into());
    }
    let exit = expected.exit;
    if expectation::of_crash(exit, &solution, &execution).is_some() {
        let error = failed(&format!("it crashed: {}", last_words(&execution)));
        return Err(error
            .with_hint("a crash passes no case: catch the error, and then exit")
            .into());
    }
    if matches!(execution.end, End::Exited(status) if exit.allows(status)) {
        let probe = invocation.probe.map(|number| &prepared.problem.suite.probes[number]);
        if probe.is_some_and(|it| !it.may_exit) && matches!(Report::of(&execution), Report::Missing)
        {
            let error = failed("it exits before the call or the code has ended");
            return Err(error.with_hint("if it should, add exit = 0 to the case").into());
        }
        return Ok(execution);
    }
    let cause = format!("on case {} it {}", case.name, failure_of(&execution, &limits));
    let error = InputError::in_file(&reference.path, cause);
    Err(JudgeError::Problem(match (execution.end, case.line) {
        (End::Exited(status), Some(line)) if exit == Exit::Status(0) => {
            error.with_hint(format!("if it should, add exit = {status} to the case on line {line}"))
        }
        (End::Exited(_), Some(line)) => {
            error.with_hint(format!("the case on line {line} expects {exit}"))
        }
        _ => error,
    }))
}
