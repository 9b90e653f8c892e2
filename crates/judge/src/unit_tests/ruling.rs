//! The ruling on one unit test, from its outcome. Pure.

use super::outcomes::Outcome;
use crate::complaint::one_line;
use crate::score::Partial;
use crate::verdict::{self, Ruling};
use regex_lite::Regex;
use seedjudge_core::model::{Execution, Limits, Verdict};
use seedjudge_lang::unit_tests::Failure;
use std::sync::LazyLock;

/// `is_proven` says that the reference passes the test. What the framework would print about a
/// failure is added to the execution's standard error.
pub fn ruling(
    outcome: &Outcome,
    execution: &mut Execution,
    limits: &Limits,
    is_proven: bool,
) -> Ruling {
    let wrong = |reason: String| Ruling::failed(Verdict::WrongAnswer, reason);
    if let Outcome::Failed { failure, .. } | Outcome::NotLoaded(failure) = outcome {
        execution.stderr.splice(..0, without_working_folder(&failure.details).into_bytes());
    }
    match outcome {
        Outcome::Passed => Ruling::ACCEPTED,
        Outcome::Failed { failure, .. } if failure.timed_out => {
            Ruling::failed(Verdict::TimeLimit, format!("the test fails{}", told(failure)))
        }
        Outcome::Failed { failure, credit } => Ruling {
            partial: credit.map(Partial::Fraction),
            ..wrong(format!("the test fails{}", told(failure)))
        },
        Outcome::NotLoaded(failure) => wrong(format!("the tests cannot load it{}", told(failure))),
        Outcome::Unbuilt(why) => wrong(format!("the test does not build: {}", one_line(why))),
        Outcome::Skipped { why, by_student } if *by_student || is_proven => {
            wrong(format!("the test fails: it was skipped{}", after_a_colon(why)))
        }
        Outcome::Skipped { why, .. } => Ruling::failed(
            Verdict::JudgeError,
            format!(
                "only a `reference` can tell whether the test is skipped for every program{}",
                after_a_colon(why)
            ),
        ),
        Outcome::Interrupted { was_loaded } => verdict::of_end(execution.end, limits)
            .unwrap_or_else(|| {
                let moment = if *was_loaded { "test has ended" } else { "tests have begun" };
                wrong(format!("the program exits before the {moment}"))
            }),
        Outcome::InDoubt(why) => {
            Ruling::failed(Verdict::JudgeError, one_line(&without_working_folder(why)))
        }
    }
}

/// The rest of a sentence about it.
pub fn told(failure: &Failure) -> String {
    let place = match (&failure.file, failure.line) {
        (Some(file), Some(line)) => format!(" at line {line} of {}", one_line(file)),
        _ => String::new(),
    };
    without_working_folder(&place) + &after_a_colon(&failure.message)
}

fn after_a_colon(message: &str) -> String {
    let message = one_line(&without_working_folder(message));
    if message.is_empty() { message } else { format!(": {message}") }
}

/// Its name is chance, and means nothing to a reader.
pub fn without_working_folder(text: &str) -> String {
    static FOLDER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(/[^\s/'"]+)*/seedjudge-[0-9A-Za-z]{6}\b/?"#).expect("the pattern is valid")
    });
    match text.contains("/seedjudge-") {
        true => FOLDER.replace_all(text, "").into_owned(),
        false => text.to_owned(),
    }
}
