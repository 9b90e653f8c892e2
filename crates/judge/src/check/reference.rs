//! The checks on the reference, the generator and the checker.

use super::findings::{Check, Finding, Level};
use crate::checker;
use crate::error::JudgeError;
use crate::make_case::for_generator;
use crate::plan::Plan;
use crate::prepared::ReadyCase;
use crate::problem::{Case, Judging, Proof, Reference, Tool};
use crate::runner::Runner;
use crate::verdict::Ruling;
use crate::{expectation, reference};
use seedjudge_core::compare::Expected;
use seedjudge_core::model::{End, Invocation, Verdict, text::counted};
use seedjudge_lang::toolchain::Variant;
use std::time::{Duration, Instant};

/// The reference may use this part of the time limit, since students' programs and machines vary.
const SHARE_OF_TIME: u32 = 2;
/// `srand(time(0))` gives the same output twice within a second.
const CLOCK_TICK: Duration = Duration::from_millis(1020);

impl Check {
    pub(super) fn try_checker(&mut self) {
        let prepared = &self.prepared;
        let Judging::Checker(checker, protocol) = &prepared.problem.answers.judging else { return };
        let ask = |case: &ReadyCase, output: &[u8]| {
            checker::ask(prepared, checker, *protocol, case, output)
        };
        let mut findings = Vec::new();
        // A reference or a jury solution tries the checker better, since an answer need not be an output.
        let has_solution = prepared.problem.answers.reference_program().is_some();
        if !has_solution && prepared.problem.checks.proof == Proof::Reference {
            let tried = self.on_each_case(|_, case| match ask(case, case.expected.answer()?) {
                Ok(ruling) if ruling.is_accepted() => None,
                Ok(ruling) => {
                    Some(failure(Level::Warning, "the checker rejects the answer", case, &ruling))
                }
                Err(error) => Some(error.into()),
            });
            findings.extend(tried.into_iter().flatten());
        }
        let answered = prepared.cases.iter().find(|case| !case.answer().trim_ascii().is_empty());
        if let Some((case, Ok(ruling))) = answered.map(|case| (case, ask(case, b""))) {
            let on = format!("an empty output on case {}", case.record.name);
            findings.extend(match (ruling.verdict, ruling.reason.unwrap_or_default()) {
                (Verdict::Accepted, _) => {
                    Some(Level::Warning.of(format!("the checker accepts {on}")))
                }
                (Verdict::JudgeError, why) => {
                    Some(Level::Warning.of(format!("{on} would be JE: {why}")))
                }
                _ => None,
            });
        }
        self.list(findings);
    }

    pub(super) fn try_reference(&mut self) {
        let own_cases = self.prepared.cases.iter().filter(|case| case.mistake.is_none()).count();
        if own_cases == 0 && self.prepared.problem.suite.has_student_tests() {
            return self.add(Level::Skipped, "the reference builds, but no case proves it right");
        }
        let listed = &self.prepared.problem.suite.cases;
        let stored = listed.iter().filter(|case| case.expected.answer().is_some()).count();
        let faults = match self.prepared.problem.answers.reference.clone() {
            Some(Reference::Program(reference)) => {
                self.judge_reference(&reference).unwrap_or_else(|error| vec![error.into()])
            }
            Some(Reference::Monster) => self.compare_with_built_in(),
            None if self.prepared.problem.checks.proof == Proof::AcceptedSolutions => return,
            None => {
                return self
                    .add(Level::Skipped, "the answers are not proved: there is no reference");
            }
        };
        if !self.list(faults) {
            let cases = counted(own_cases, "case");
            let agrees = format!(", and agrees with {}", counted(stored, "stored answer"));
            self.add(
                Level::Passed,
                format!("the reference solves {cases}{}", if stored > 0 { &agrees } else { "" }),
            );
        }
    }

    /// Judges it as a submission, and says how much time it has to spare.
    fn judge_reference(&mut self, reference: &Tool) -> Result<Vec<Finding>, JudgeError> {
        let (problem, path) = (&self.prepared.problem, reference.path.display());
        let runner = Runner::of_tool(&self.prepared, reference)?;
        let results = self.on_each_case(|_, case| runner.judge(case).map(|it| (it.ruling, it.cpu)));
        runner.records.save();
        let (mut faults, mut slowest) = (Vec::new(), (Duration::ZERO, ""));
        for ((result, case), listed) in
            results.into_iter().zip(&self.prepared.cases).zip(&problem.suite.cases)
        {
            let (ruling, cpu) = result?;
            match &case.command {
                // Its cases share one run, and the limit is for that.
                Some((command, _)) if command.limits == problem.limits => {
                    let count = command.listing.as_ref().map_or(1, |it| it.tests.len());
                    slowest = slowest.max((cpu * count as u32, &case.record.name));
                }
                Some(_) => {}
                None => slowest = slowest.max((cpu, &case.record.name)),
            }
            let differs = matches!(ruling.verdict, Verdict::WrongAnswer | Verdict::Presentation);
            let what = if differs && !listed.expected.needs_reference() {
                format!("the reference {path} disagrees with the stored answer")
            } else {
                format!("the reference {path} gets {}", ruling.verdict)
            };
            if !ruling.is_accepted() {
                faults.push(failure(Level::Failed, &what, case, &ruling));
            }
        }
        let ((cpu, case), limit) = (slowest, problem.limits.time());
        let takes = format!("{cpu:.0?} of the {limit:?} allowed, on case {case}");
        if faults.is_empty() && cpu * SHARE_OF_TIME > limit {
            let fix = format!(
                "make `time` under [limits] at least {SHARE_OF_TIME} times that, or the case smaller"
            );
            faults.push(
                Level::Failed
                    .of(format!("the reference {path} has no time to spare: {takes}\n{fix}")),
            );
        } else if faults.is_empty() {
            self.add(Level::Passed, format!("the reference has time to spare: at most {takes}"));
        }
        Ok(faults)
    }

    fn compare_with_built_in(&self) -> Vec<Finding> {
        let problem = &self.prepared.problem;
        let disagreement = |index: usize, case: &ReadyCase| {
            let listed =
                Case { expected: Expected::default(), ..problem.suite.cases[index].clone() };
            let output = match reference::answered(&self.prepared, &listed, &case.invocation) {
                Ok(expected) => expected.answer().cloned()?,
                Err(error) => return Some(error.into()),
            };
            let comparison = self.prepared.comparison(case);
            let ruling = expectation::of_stdout(&case.expected, comparison, &output);
            let what = "the reference disagrees with the stored answer";
            (!ruling.is_accepted()).then(|| failure(Level::Failed, what, case, &ruling))
        };
        self.on_each_case(disagreement).into_iter().flatten().collect()
    }

    /// Runs the generator and the reference past the cache, and expects the same bytes.
    pub(super) fn run_again(&mut self, cases_made: Instant) {
        let problem = &self.prepared.problem;
        let is_interactive = problem.answers.interactor().is_some();
        let is_unrepeated = is_interactive || problem.suite.has_only_commands();
        let reference = if is_unrepeated { None } else { problem.answers.reference_program() };
        if problem.suite.generator.iter().chain(reference).any(may_read_the_clock) {
            std::thread::sleep(CLOCK_TICK.saturating_sub(cases_made.elapsed()));
        }
        let first_fault = |role: &str, faults: Vec<Option<Finding>>| {
            let passed = Level::Passed.of(format!("the {role} is deterministic"));
            faults.into_iter().flatten().next().unwrap_or(passed)
        };
        let listed = &problem.suite.cases;
        if let Some(generator) = &problem.suite.generator {
            let faults = self.on_each_case(|index, case| {
                let given =
                    listed[index].seed.map(|_| for_generator(&self.prepared, &listed[index]))?;
                self.differs(generator, case, &given, &Expected::default())
            });
            self.findings.push(first_fault("generator", faults));
        }
        let has_only_tests = problem.suite.has_student_tests() && !problem.suite.grades_a_program();
        if let Some(reference) = reference.filter(|_| !has_only_tests) {
            let faults = self.on_each_case(|index, case| {
                // Nothing that a unit test prints is compared.
                if case.command.is_some() || case.tests.is_some() || case.mistake.is_some() {
                    return None;
                }
                self.differs(reference, case, &case.invocation, &listed[index].expected)
            });
            self.findings.push(first_fault("reference", faults));
        }
    }

    fn differs(
        &self,
        tool: &Tool,
        case: &ReadyCase,
        invocation: &Invocation,
        expected: &Expected,
    ) -> Option<Finding> {
        let (executor, limits) = (&self.prepared.executor, self.prepared.problem.tool_limits());
        let build = self.prepared.tool(tool);
        let build = build.and_then(|it| self.prepared.build_for(&it, invocation, Variant::Plain));
        // One that does not build has been reported already.
        let twice = build.map(Result::ok).transpose()?.and_then(|build| {
            let plan = Plan::of_case(&build, limits, invocation, expected);
            Ok([executor.execute_cached(&plan)?, executor.execute(&plan)?].map(|it| it.execution))
        });
        let [first, second] = match twice {
            Ok(executions) => executions,
            Err(error) => return Some(error.into()),
        };
        // One that was stopped has been reported already, and a pattern may allow for a difference.
        let is_pattern = !expected.is_plain() && expected.answer().is_none();
        let is_alike = first.end == second.end
            && first.written == second.written
            && (is_pattern || first.stdout == second.stdout);
        (!is_alike && matches!(first.end, End::Exited(_))).then(|| {
            Level::Failed.of(format!(
                "{} is not deterministic: on case {} a second run printed something else\n\
             look for the clock, an unseeded generator, a hash table's order or an unset variable",
                tool.path.display(),
                case.record.name,
            ))
        })
    }
}

/// Spares the wait for most programs.
fn may_read_the_clock(tool: &Tool) -> bool {
    let mentions = |word: &str| {
        tool.files.iter().any(|file| memchr::memmem::find(&file.bytes, word.as_bytes()).is_some())
    };
    ["time(", "time (", "SystemTime", "datetime", "timeofday", "chrono"].into_iter().any(mentions)
}

/// A ruling against something that should have passed. A `JE` outranks `level`.
pub fn failure(level: Level, what: &str, case: &ReadyCase, ruling: &Ruling) -> Finding {
    let (name, why) = (&case.record.name, ruling.reason.as_deref().unwrap_or_default());
    match ruling.verdict {
        Verdict::JudgeError => {
            Level::NotJudged.of(format!("case {name} could not be judged: {why}"))
        }
        _ => level.of(format!("{what} on case {name}: {why}")),
    }
}
