//! The calling conventions of checkers and interactors.

use super::score::Partial;
use super::tool::{Ran, Run, failure_of, last_words, one_line, tool_limits};
use super::verdict::Ruling;
use super::{Judge, JudgeError, Prepared, ReadyCase};
use crate::model::{End, Execution, Verdict};
use crate::problem::{Problem, Protocol, Tool};
use crate::toolchain::Build;

const INPUT: &str = "judge.in";
const ANSWER: &str = "judge.ans";
const OUTPUT: &str = "team.out";
const FEEDBACK: [&str; 4] =
    ["teammessage.txt", "judgemessage.txt", "score.txt", "score_multiplier.txt"];

pub const ICPC_ACCEPTED: End = End::Exited(42);
pub const ICPC_REJECTED: End = End::Exited(43);

/// The files and arguments of a checker or an interactor on one case.
pub struct Call<'a> {
    problem: &'a Problem,
    arguments: Vec<String>,
    files: Vec<(&'a str, &'a [u8])>,
}

impl<'a> Call<'a> {
    /// The feedback folder is its working folder.
    pub fn icpc(problem: &'a Problem, case: &'a ReadyCase) -> Self {
        Self::new(problem, case, [INPUT, ANSWER, "./"])
    }

    fn new(problem: &'a Problem, case: &'a ReadyCase, paths: [&str; 3]) -> Self {
        let arguments =
            [&paths.map(str::to_owned)[..], &problem.groups[case.group].checker_args].concat();
        Self { problem, arguments, files: vec![(INPUT, &case.input), (ANSWER, &case.answer)] }
    }

    pub fn run<'b>(&'b self, build: &'b Build, input: &'b [u8]) -> Run<'b> {
        let run = Run::new(build, tool_limits(self.problem), input);
        Run { arguments: &self.arguments, files: &self.files, collect: &FEEDBACK, ..run }
    }
}

impl Judge {
    pub(super) fn ask_checker(
        &self,
        prepared: &Prepared,
        checker: &Tool,
        protocol: Protocol,
        case: &ReadyCase,
        output: &[u8],
    ) -> Result<Ruling, JudgeError> {
        let (problem, build) = (&prepared.problem, self.tool(prepared, checker)?);
        Ok(match protocol {
            Protocol::Icpc => icpc_ruling(
                problem,
                checker,
                &self.run_cached(&Call::icpc(problem, case).run(&build, output))?,
            ),
            Protocol::Testlib => {
                let mut call = Call::new(problem, case, [INPUT, OUTPUT, ANSWER]);
                call.files.push((OUTPUT, output));
                testlib_ruling(
                    problem,
                    checker,
                    &self.run_cached(&call.run(&build, b""))?.execution,
                )
            }
        })
    }
}

pub fn icpc_ruling(problem: &Problem, checker: &Tool, ran: &Ran) -> Ruling {
    let file = |index: usize| {
        ran.collected.get(index)?.as_deref().map(str::trim).filter(|text| !text.is_empty())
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
    let ruling = match ran.execution.end {
        ICPC_ACCEPTED => Ruling::ACCEPTED,
        ICPC_REJECTED => {
            // A package's judge message is not for teams. A course's hidden cases are withheld whole.
            let message = for_team.or(for_judge.filter(|_| !problem.is_package));
            Ruling::failed(
                Verdict::WrongAnswer,
                message.map_or("the checker rejected the output".to_owned(), one_line),
            )
        }
        _ => return broken(checker, &failure_of(&ran.execution, &tool_limits(problem))),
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
        _ => broken(checker, &failure_of(execution, &tool_limits(problem))),
    }
}

fn broken(checker: &Tool, how: &str) -> Ruling {
    Ruling::failed(Verdict::JudgeError, format!("{} {how}", checker.path.display()))
}
