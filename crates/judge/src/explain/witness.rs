//! The few failing cases that are looked at closely.

use super::inquiry::Inquiry;
use crate::expectation;
use crate::prepared::ReadyCase;
use crate::problem::Judging;
use crate::runner::Judged;
use seedjudge_core::compare::{Exit, Outcome, compare};
use seedjudge_core::model::{End, Execution, Hint, Limit, Verdict};
use seedjudge_lang::diagnose::{Cause, Finding, ending, output};

/// The verdicts that do not say by themselves what went wrong.
pub const UNEXPLAINED: [Verdict; 3] =
    [Verdict::WrongAnswer, Verdict::RuntimeError, Verdict::MemoryLimit];

pub struct Witness<'a> {
    pub case: &'a ReadyCase,
    pub judged: &'a Judged,
    pub execution: &'a Execution,
    /// What the execution shows by itself.
    pub finding: Option<Finding>,
    /// It is the failure that a report describes first, so a hint need not name it.
    pub is_first: bool,
}

impl Witness<'_> {
    pub fn verdict(&self) -> Verdict {
        self.judged.ruling.verdict
    }

    /// Whether it is a wrong answer or a crash with more behind it than the form of the output.
    pub fn needs_explaining(&self) -> bool {
        UNEXPLAINED.contains(&self.verdict())
            && !self.finding.as_ref().is_some_and(|finding| finding.cause.is_cosmetic())
    }

    pub fn hint(&self, finding: Finding) -> Hint {
        let finding = if self.is_first { finding } else { finding.on_case(&self.case.record.name) };
        finding.shown()
    }
}

impl<'a> Inquiry<'a> {
    /// One for each way of failing, on a public case wherever there is one.
    pub(super) fn witnesses(&self) -> Vec<Witness<'a>> {
        let first_failure = self.subject.judged.iter().position(|it| !it.ruling.is_accepted());
        let failures = self.cases().filter(|(.., judged)| !judged.ruling.is_accepted());
        // No more than every grading keeps, so that `grade` and `diff` give the same hints.
        let first = |hidden, count| {
            failures.clone().filter(move |(_, case, _)| case.record.hidden == hidden).take(count)
        };
        let mut witnesses: Vec<Witness> = Vec::new();
        for (index, case, judged) in first(false, 3).chain(first(true, 1)) {
            let Some(execution) = &judged.execution else { continue };
            // The reason says what a probe did, and its output is mostly a framework's.
            let is_probe = case.invocation.probe.is_some();
            if is_probe && judged.ruling.difference.is_none() && execution.succeeded() {
                continue;
            }
            // Where the sandbox refused a call, that is the likelier cause of an empty output.
            let finding = self.examine(case, execution, judged.ruling.verdict).filter(|finding| {
                judged.ruling.forbidden.is_none() || finding.cause != Cause::NoOutput
            });
            let is_first = Some(index) == first_failure;
            let witness = Witness { case, judged, execution, finding, is_first };
            let is_like = |other: &Witness| {
                (other.verdict(), other.needs_explaining())
                    == (witness.verdict(), witness.needs_explaining())
            };
            if !witnesses.iter().any(is_like) {
                witnesses.push(witness);
            }
        }
        witnesses
    }

    fn examine(
        &self,
        case: &ReadyCase,
        execution: &Execution,
        verdict: Verdict,
    ) -> Option<Finding> {
        let problem = &self.prepared.problem;
        let (answer, printed) = (case.answer(), &execution.stdout[..]);
        let comparison = self.prepared.comparison(case);
        let is_compared = matches!(problem.answers.judging, Judging::Compare)
            && case.expected.compared_text().is_some();
        let wants_output = !expectation::of_stdout(&case.expected, comparison, b"").is_accepted()
            || matches!(problem.answers.judging, Judging::Checker(..));
        let is_right = || !matches!(compare(comparison, answer, printed), Outcome::Wrong(_));
        let (code, stderr) = (&self.code, String::from_utf8_lossy(&execution.stderr));
        let exception = || code.support().exception(code, &stderr, is_compared && is_right());
        match execution.end {
            // Once the interactor has given up, whatever the program does next is beside the point.
            _ if self.is_interactive() && verdict == Verdict::WrongAnswer => None,
            End::Exited(_)
                if verdict == Verdict::RuntimeError && case.expected.exit != Exit::Status(0) =>
            {
                exception()
            }
            End::Exited(status) if case.expected.exit.allows(status) => match is_compared {
                true => output::diagnose(comparison, answer, printed),
                false if wants_output && !self.is_interactive() => output::no_output(printed),
                false => None,
            },
            End::Exited(status) if case.expected.exit == Exit::Status(0) => {
                exception().or_else(|| {
                    code.support().failing_status(code, status, is_compared.then(is_right))
                })
            }
            End::Exited(_) | End::Signalled(_) => exception(),
            End::Exceeded(Limit::Stdout) => ending::endless_output(answer, printed),
            End::Exceeded(Limit::Cpu) => ending::endless_output(answer, printed).or_else(|| {
                let passed = self.cases().filter(|(.., judged)| judged.ruling.is_accepted());
                let sizes = passed.map(|(_, case, _)| case.invocation.input.len());
                ending::too_slow(case.invocation.input.len(), sizes)
            }),
            End::Exceeded(_) => None,
        }
    }
}
