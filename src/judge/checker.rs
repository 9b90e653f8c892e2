//! The calling conventions of checkers and interactors.

use super::complaint::{failure_of, last_words, one_line};
use super::error::JudgeError;
use super::plan::{Executed, Plan};
use super::prepared::{Prepared, ReadyCase};
use super::score::Partial;
use super::verdict::Ruling;
use crate::model::{End, Execution, Invocation, Verdict};
use crate::problem::{Problem, Protocol, Tool};
use crate::toolchain::Build;

const INPUT: &str = "judge.in";
const ANSWER: &str = "judge.ans";
const OUTPUT: &str = "team.out";
const FEEDBACK: [&str; 4] =
    ["teammessage.txt", "judgemessage.txt", "score.txt", "score_multiplier.txt"];

pub const ICPC_ACCEPTED: End = End::Exited(42);
pub const ICPC_REJECTED: End = End::Exited(43);

/// What a checker or an interactor is given on one case. `paths` are its first arguments.
fn invocation(problem: &Problem, case: &ReadyCase, paths: [&str; 3]) -> Invocation {
    let own = &problem.suite.groups[case.group].checker_args;
    let answer = case.expected.answer().cloned().unwrap_or_default();
    Invocation {
        arguments: [&paths.map(str::to_owned)[..], own].concat(),
        files: vec![(INPUT.into(), case.invocation.input.clone()), (ANSWER.into(), answer)],
        ..Invocation::default()
    }
}

/// The feedback folder is its working folder.
pub fn icpc_invocation(problem: &Problem, case: &ReadyCase) -> Invocation {
    invocation(problem, case, [INPUT, ANSWER, "./"])
}

pub fn plan<'a>(problem: &Problem, build: &'a Build, invocation: &'a Invocation) -> Plan<'a> {
    Plan { collect: &FEEDBACK, ..Plan::new(build, problem.tool_limits(), invocation) }
}

pub fn ask(
    prepared: &Prepared,
    checker: &Tool,
    protocol: Protocol,
    case: &ReadyCase,
    output: &[u8],
) -> Result<Ruling, JudgeError> {
    let (problem, build) = (&prepared.problem, prepared.tool(checker)?);
    let execute = |given| prepared.executor.execute_cached(&plan(problem, &build, &given));
    Ok(match protocol {
        Protocol::Icpc => {
            let given = Invocation { input: output.into(), ..icpc_invocation(problem, case) };
            icpc_ruling(problem, checker, &execute(given)?)
        }
        Protocol::Testlib => {
            let mut given = invocation(problem, case, [INPUT, OUTPUT, ANSWER]);
            given.files.push((OUTPUT.into(), output.into()));
            testlib_ruling(problem, checker, &execute(given)?.execution)
        }
    })
}

pub fn icpc_ruling(problem: &Problem, checker: &Tool, executed: &Executed) -> Ruling {
    let file = |index: usize| {
        executed.collected.get(index)?.as_deref().map(str::trim).filter(|text| !text.is_empty())
    };
    let (for_team, for_judge) = (file(0), file(1));
    let score = file(2)
        .map(|text| (text, Partial::Points as fn(_) -> _))
        .or(file(3).map(|text| (text, Partial::Fraction as _)));
    let partial =
        match score.map(|(text, kind)| text.parse().map(kind).map_err(|_| text)).transpose() {
            Ok(partial) => partial,
            Err(text) => {
                return broken(
                    checker,
                    &format!("gave the score `{}`, which is not a number", one_line(text)),
                );
            }
        };
    let ruling = match executed.execution.end {
        ICPC_ACCEPTED => Ruling::ACCEPTED,
        ICPC_REJECTED => {
            let message = for_team.or(for_judge.filter(|_| problem.tool_rules.shows_judge_message));
            Ruling::failed(
                Verdict::WrongAnswer,
                message.map_or("the checker rejected the output".to_owned(), one_line),
            )
        }
        _ => return broken(checker, &failure_of(&executed.execution, &problem.tool_limits())),
    };
    let judge_message =
        for_judge.map(one_line).filter(|message| Some(message) != ruling.reason.as_ref());
    Ruling { partial, judge_message, ..ruling }
}

fn testlib_ruling(problem: &Problem, checker: &Tool, execution: &Execution) -> Ruling {
    let message = last_words(execution);
    let failed = |verdict| {
        Ruling::failed(
            verdict,
            if message.is_empty() { "the checker rejected the output" } else { &message },
        )
    };
    // An uncaught Python exception exits with 1 too.
    let crashed =
        memchr::memmem::find(&execution.stderr, b"Traceback (most recent call last)").is_some();
    let points = message
        .trim_start_matches("points")
        .split_whitespace()
        .next()
        .and_then(|word| word.parse::<f64>().ok());
    match (execution.end, points) {
        (End::Exited(0), _) => Ruling::ACCEPTED,
        (End::Exited(1), _) if !crashed => failed(Verdict::WrongAnswer),
        (End::Exited(2), _) => failed(Verdict::Presentation),
        (End::Exited(7), Some(points)) => {
            let ruling = if points > 0.0 { Ruling::ACCEPTED } else { failed(Verdict::WrongAnswer) };
            Ruling { partial: Some(Partial::Points(points)), ..ruling }
        }
        _ => broken(checker, &failure_of(execution, &problem.tool_limits())),
    }
}

fn broken(checker: &Tool, how: &str) -> Ruling {
    Ruling::failed(Verdict::JudgeError, format!("{} {how}", checker.path.display()))
}
