//! One run of a command as a ruling on each listed test. Pure.

use super::results::{self, Doubt, Results, Status, TestResult};
use super::{Command, ResultsIn, blame, memory_tools};
use crate::complaint::one_line;
use crate::score::Partial;
use crate::unit_tests::{Listing, without_working_folder};
use crate::verdict::Ruling;
use seedjudge_core::model::{End, Execution, Program, Verdict, text::points};
use seedjudge_lang::unit_tests::UnitTest;
use std::collections::{HashMap, HashSet};

/// The id of the one case that an exit status or a score for the whole decides. A test's has a `:`.
pub const WHOLE: &str = "whole";
/// Autograders round their scores, or add them up in another order.
pub const SCORE_SLACK: f64 = 1e-6;
/// Of what the command printed, each test without a result keeps this much.
const SHARED_OUTPUT_BYTES: usize = 16 << 10;

#[derive(Clone, Debug)]
pub struct Outcome {
    pub ruling: Ruling,
    /// What is shown under a failure.
    pub details: String,
}

/// One for each of the listed tests. An error says why none of the results can be trusted.
pub fn outcomes(
    command: &Command,
    listing: &Listing,
    program: &Program,
    execution: &Execution,
) -> Result<Vec<Outcome>, String> {
    memory_tools::check_run(execution)?;
    let run = Run { command, program, execution, printed: blame::printed(execution) };
    if command.results == ResultsIn::ExitStatus {
        return Ok(vec![run.by_exit_status()]);
    }
    let results = results::read(&command.results, execution)?;
    let ids: HashSet<_> = listing.tests.iter().map(|test| &*test.id).collect();
    let (mut given, mut unknown) = (HashMap::new(), Vec::new());
    for result in &results.tests {
        match result.id() {
            id if ids.contains(&*id) || listing.skipped.contains(&id) => {
                drop(given.insert(id, result.clone()))
            }
            _ if result.namesakes > 0 => {
                return Err(format!("the result of `{}` is repeated", result.name));
            }
            _ => unknown.push(result),
        }
    }
    let scores = results.tests.iter().filter_map(|it| it.score).reduce(|a, b| a + b);
    let sum = scores.map(|sum| TestResult {
        score: Some(sum),
        status: Status::Passed,
        ..TestResult::default()
    });
    if ids.contains(WHOLE) {
        given.extend(results.total.clone().or(sum).map(|it| (WHOLE.to_owned(), it)));
    } else if let Some(total) = results.total.as_ref().and_then(|it| it.score)
        && (total - scores.unwrap_or(0.0)).abs() > SCORE_SLACK
    {
        let total = points(total);
        return Err(format!(
            "the score {total} is not that of the tests, and the reference has none"
        ));
    }

    let is_complete = ids.iter().all(|id| given.contains_key(*id));
    let mut lacking = listing.tests.iter().filter(|test| !given.contains_key(&test.id));
    if command.results == ResultsIn::Tap && lacking.any(|test| run.has_buried(test)) {
        return Err(Doubt::Interleaved.to_string());
    }
    // A runner that cannot load or set up some tests gives one failure in their place.
    let stands_for_missing = |it: &TestResult| {
        !is_complete && it.status == Status::Failed && it.score.is_none_or(|score| score == 0.0)
    };
    if let Some(result) = unknown.iter().find(|it| !stands_for_missing(it)) {
        return Err(format!("there is a result `{}`, which the reference has not", result.name));
    }
    let missing = match is_complete {
        true => run.check_ending(&results).map(|()| None)?,
        false => Some(run.of_missing(&results, unknown.first().copied())?),
    };
    let has_total = ids.contains(WHOLE);
    let outcome = |test: &UnitTest| match (given.get(&test.id), &missing) {
        (Some(result), _) => of_result(test, result, !has_total || test.id == WHOLE),
        (None, missing) => Ok(missing.clone().expect("some test has no result")),
    };
    listing.tests.iter().map(outcome).collect()
}

/// `is_scored` is false where a score for the whole goes before the test's own.
fn of_result(test: &UnitTest, result: &TestResult, is_scored: bool) -> Result<Outcome, String> {
    let details = without_working_folder(&result.message);
    let (score, most) = (result.score.filter(|_| is_scored), test.weight.unwrap_or(0.0));
    if let Some(score) = score
        && !(-SCORE_SLACK..=most + SCORE_SLACK).contains(&score)
    {
        let (score, most) = (points(score), points(most));
        return Err(format!("`{}` scores {score}, and its points are from 0 to {most}", test.name));
    }
    let short = score.filter(|score| *score < most - SCORE_SLACK);
    let wrong = |what: String| {
        let gist = one_line(details.split("\n\n").next().unwrap_or_default());
        let reason = if gist.is_empty() { what } else { format!("{what}: {gist}") };
        Ruling::failed(Verdict::WrongAnswer, reason)
    };
    let mut ruling = match (result.status, short) {
        (Status::Skipped, _) => wrong("the test was skipped".into()),
        (Status::Failed | Status::ToDo { passed: false }, _)
            if score.is_none_or(|it| it <= 0.0) =>
        {
            wrong("the test fails".into())
        }
        (_, Some(score)) => wrong(format!("it scores {} of {}", points(score), points(most))),
        (Status::Failed, None) => wrong("the test fails".into()),
        _ => Ruling::ACCEPTED,
    };
    ruling.partial = score.filter(|_| most > 0.0).map(|score| Partial::Fraction(score / most));
    Ok(Outcome { ruling, details })
}

struct Run<'a> {
    command: &'a Command,
    program: &'a Program,
    execution: &'a Execution,
    printed: String,
}

impl Run<'_> {
    fn by_exit_status(&self) -> Outcome {
        let (end, limits) = (self.execution.end, &self.command.limits);
        let ruling = match end {
            End::Exited(0) => Ruling::ACCEPTED,
            End::Exceeded(_) => blame::of_limit(end, limits).expect("it passed a limit"),
            _ => blame::of_crash(self.program, self.execution, limits).unwrap_or_else(|| {
                // A shell says so with 126 and 127.
                let has_run = matches!(end, End::Exited(status) if !(126..=127).contains(&status));
                let verdict = if has_run { Verdict::WrongAnswer } else { Verdict::JudgeError };
                let unbuilt = blame::of_build(self.program, &self.printed);
                unbuilt.unwrap_or_else(|| Ruling::failed(verdict, self.ending()))
            }),
        };
        self.with_output(ruling)
    }

    /// Whether its line of TAP came after something that the student's code printed.
    fn has_buried(&self, test: &UnitTest) -> bool {
        let name = test.name.rsplit(" / ").next().unwrap_or_default();
        let ends = ["ok ", "ok - "].map(|start| format!("{start}{name}"));
        let is_buried = |line: &str| {
            ends.iter().any(|end| line.strip_suffix(end).is_some_and(|it| !it.is_empty()))
        };
        self.printed.lines().any(is_buried)
    }

    /// Every result is there. Only a failure among them explains a bad end.
    fn check_ending(&self, results: &Results) -> Result<(), String> {
        if let Some(doubt @ Doubt::Plan { .. }) = results.doubt {
            return Err(doubt.to_string());
        }
        let has_failure = results.tests.iter().chain(&results.total).any(|it| {
            matches!(it.status, Status::Failed | Status::Skipped)
                || it.score.zip(it.max_score).is_some_and(|(score, most)| score < most)
        });
        match self.execution.end {
            _ if results.bailed_out.is_some() => Err("it bails out after the last test".into()),
            End::Exited(0) => Ok(()),
            End::Exited(_) if has_failure => Ok(()),
            _ => Err(format!("every result was given, and then {}", self.ending_with_words())),
        }
    }

    /// What each test without a result comes to.
    fn of_missing(
        &self,
        results: &Results,
        instead: Option<&TestResult>,
    ) -> Result<Outcome, String> {
        let (execution, limits) = (self.execution, &self.command.limits);
        let wrong = |reason: String| Ruling::failed(Verdict::WrongAnswer, reason);
        let not_run = |why: &str| Outcome {
            ruling: wrong(format!("the test did not run: {}", gist_of(why))),
            details: without_working_folder(why),
        };
        if let Some(doubt @ Doubt::Interleaved) = results.doubt {
            return Err(doubt.to_string());
        }
        if let Some(failure) = instead {
            return Ok(not_run(&format!("`{}` fails\n{}", failure.name, failure.message)));
        }
        let has_none = results.tests.is_empty();
        let blamed = blame::of_limit(execution.end, limits)
            .or_else(|| blame::of_build(self.program, &self.printed).filter(|_| has_none))
            .or_else(|| blame::of_crash(self.program, execution, limits));
        if let Some(ruling) = blamed {
            return Ok(self.with_output(ruling));
        }
        if let Some(why) = &results.bailed_out {
            return Ok(not_run(&format!("Bail out! {why}")));
        }
        if let Some(total) = &results.total {
            return Ok(not_run(&format!(
                "the autograder gave no result for it\n{}",
                total.message
            )));
        }
        // A file of results is written when the tests are over, so a status says only that some failed.
        let has_finished = match self.command.results {
            ResultsIn::Tap => execution.succeeded(),
            _ => matches!(execution.end, End::Exited(_)),
        };
        match (has_none, has_finished) {
            (false, true) => Ok(self.with_output(wrong("the test gave no result".into()))),
            (false, false) => {
                Err(format!("some results are missing: {}", self.ending_with_words()))
            }
            (true, _) => Err(format!("there are no results: {}", self.ending_with_words())),
        }
    }

    fn with_output(&self, mut ruling: Ruling) -> Outcome {
        let Execution { stdout, stderr, .. } = self.execution;
        // Errors first, since only the start is shown.
        let mut both = [stderr.trim_ascii(), b"\n", stdout.trim_ascii()].concat();
        both.truncate(SHARED_OUTPUT_BYTES);
        ruling.reason = ruling.reason.as_deref().map(without_working_folder);
        Outcome { ruling, details: without_working_folder(String::from_utf8_lossy(&both).trim()) }
    }

    fn ending(&self) -> String {
        let ending = blame::describe(self.execution.end, &self.command.limits);
        format!("`{}` {ending}", one_line(&self.command.line()))
    }

    fn ending_with_words(&self) -> String {
        let stderr = String::from_utf8_lossy(&self.execution.stderr);
        let said = if stderr.trim().is_empty() { &self.printed } else { &*stderr };
        let lines: Vec<_> = said.trim().lines().collect();
        // A traceback ends with its cause, and `make` adds a line of its own.
        match one_line(&without_working_folder(&lines[lines.len().saturating_sub(3)..].join(" "))) {
            words if words.is_empty() => self.ending(),
            words => format!("{}: {words}", self.ending()),
        }
    }
}

/// The first line and the last, which in a traceback is the cause.
fn gist_of(text: &str) -> String {
    let mut lines = text.trim().lines();
    let ends: Vec<_> = lines.next().into_iter().chain(lines.last()).collect();
    one_line(&without_working_folder(&ends.join(": ")))
}
