//! The calling conventions of checkers and interactors.

mod testlib;

use super::complaint::{failure_of, last_words, one_line};
use super::error::JudgeError;
use super::plan::{Executed, Plan};
use super::prepared::{Prepared, ReadyCase};
use super::score::Partial;
use super::verdict::Ruling;
use crate::problem::{Judging, Problem, Protocol, Tool};
use seedjudge_core::model::{End, Execution, Invocation, Limits, Verdict, text::decode};
use seedjudge_lang::toolchain::Build;
use testlib::Quit;

const INPUT: &str = "judge.in";
const ANSWER: &str = "judge.ans";
const OUTPUT: &str = "team.out";
const REJECTED: &str = "the checker rejected the output";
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
    Plan { collect: &FEEDBACK, ..Plan::new(build, limits(problem), invocation) }
}

fn limits(problem: &Problem) -> Limits {
    let (usual, rules) = (problem.tool_limits(), &problem.tool_rules);
    // The wall clock follows from this, and an interactor must outwait the submission.
    let least_ms = match problem.answers.judging {
        Judging::Interactor(_) => usual.time_ms,
        _ => 0,
    };
    Limits {
        time_ms: rules.checker_time_ms.unwrap_or(usual.time_ms).max(least_ms),
        memory_bytes: rules.checker_memory_bytes.unwrap_or(usual.memory_bytes),
        output_bytes: rules.checker_output_bytes.unwrap_or(0).max(usual.output_bytes),
        ..usual
    }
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
    let file = |index: usize| Some(executed.collected.get(index)?.as_deref()?.trim());
    let message = |index| file(index).filter(|text| !text.is_empty()).map(one_line);
    let (for_team, for_judge) = (message(0), message(1));
    let ruling = match executed.execution.end {
        ICPC_ACCEPTED => Ruling { reason: for_team, ..Ruling::ACCEPTED },
        ICPC_REJECTED => {
            let shown = for_judge.clone().filter(|_| problem.tool_rules.shows_judge_message);
            Ruling::failed(Verdict::WrongAnswer, for_team.or(shown).unwrap_or(REJECTED.into()))
        }
        _ => return broken(checker, &failure_of(&executed.execution, &limits(problem))),
    };
    let judge_message = for_judge.filter(|message| Some(message) != ruling.reason.as_ref());
    match icpc_score(file(2), file(3)) {
        Ok(partial) => Ruling { partial, judge_message, ..ruling },
        Err(how) => broken(checker, &how),
    }
}

fn icpc_score(points: Option<&str>, fraction: Option<&str>) -> Result<Option<Partial>, String> {
    let number = |text: &str| {
        text.parse()
            .map_err(|_| format!("gave the score `{}`, which is not a number", one_line(text)))
    };
    match (points, fraction) {
        (Some(_), Some(_)) => Err("wrote both score.txt and score_multiplier.txt".into()),
        (Some(text), None) => Ok(Some(Partial::Points(number(text)?))),
        (None, Some(text)) => Ok(Some(Partial::Fraction(number(text)?))),
        (None, None) => Ok(None),
    }
}

fn testlib_ruling(problem: &Problem, checker: &Tool, execution: &Execution) -> Ruling {
    let said = Some(last_words(execution)).filter(|message| !message.is_empty());
    let failed = |verdict| Ruling::failed(verdict, said.as_deref().unwrap_or(REJECTED));
    let outcome = match execution.end {
        End::Exited(status) => testlib::outcome(status, &decode(&execution.stderr, None).text),
        _ => Quit::Fault,
    };
    match outcome {
        Quit::Right => Ruling::ACCEPTED,
        Quit::Wrong => failed(Verdict::WrongAnswer),
        Quit::WrongFormat => failed(Verdict::Presentation),
        Quit::Scored(partial @ (Partial::Points(score) | Partial::Fraction(score))) => {
            let verdict = if score > 0.0 { Verdict::Accepted } else { Verdict::WrongAnswer };
            Ruling { partial: Some(partial), ..failed(verdict) }
        }
        Quit::Fault => broken(checker, &failure_of(execution, &limits(problem))),
    }
}

fn broken(checker: &Tool, how: &str) -> Ruling {
    Ruling::failed(Verdict::JudgeError, format!("{} {how}", checker.path.display()))
}
