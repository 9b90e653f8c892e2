//! Every known mistake must fail some case. For one that does not, a seed is looked for.

use super::findings::{Check, Finding, Level};
use super::reference::failure;
use crate::problem::Tool;
use crate::runner::Runner;
use crate::stress::{Search, find_miss, seeded_groups};
use crate::{error::JudgeError, pool, prepared::ReadyCase};
use seedjudge_core::model::{Verdict, text::counted};
use std::time::Duration;

/// A fixed master seed, so that `check` gives the same advice each time.
const SEARCH: Search = Search { master_seed: 0, count: 2000, budget: Duration::from_secs(10) };

impl Check {
    pub(super) fn try_mistakes(&mut self) {
        let findings = pool::map(
            &self.prepared.problem.checks.mistakes,
            self.prepared.executor.jobs,
            |mistake| self.try_mistake(&mistake.tool).unwrap_or_else(Finding::from),
        );
        self.findings.extend(findings);
    }

    fn try_mistake(&self, mistake: &Tool) -> Result<Finding, JudgeError> {
        let runner = Runner::of_tool(&self.prepared, mistake)?;
        let mut rulings =
            self.prepared.cases.iter().map(|case| runner.judge(case).map(|it| (case, it.ruling)));
        let caught = rulings.find(|it| !it.as_ref().is_ok_and(|(_, ruling)| ruling.is_accepted()));
        runner.records.save();
        let name = format!("the mistake {}", mistake.path.display());
        Ok(match caught.transpose()? {
            Some((case, ruling)) if ruling.verdict == Verdict::JudgeError => {
                failure(Level::Failed, &name, case, &ruling)
            }
            Some((case, ruling)) => Level::Passed
                .of(format!("{name} is caught: {} on case {}", ruling.verdict, case.record.name)),
            None if self.prepared.problem.suite.has_student_tests() => {
                Level::Passed.of(format!("{name} builds, and is left for students' tests to catch"))
            }
            None => Level::Failed.of(format!(
                "{name} is not caught: it passes every case\n{}",
                self.advice(&runner)
            )),
        })
    }

    fn advice(&self, runner: &Runner) -> String {
        let by_hand = "write a case that it fails";
        if seeded_groups(&self.prepared.problem).is_empty() {
            return format!(
                "{by_hand}; with a generator and a reference, a seed would be searched for"
            );
        }
        match find_miss(&self.prepared, runner, &SEARCH) {
            Ok((_, Some((case, judged)))) if judged.ruling.verdict != Verdict::JudgeError => {
                self.line_to_add(&case)
            }
            Ok((tried, _)) => {
                format!("{} did not catch it either: {by_hand}", counted(tried, "fresh seed"))
            }
            Err(error) => format!("the search for a seed stopped: {error}"),
        }
    }

    fn line_to_add(&self, found: &ReadyCase) -> String {
        let in_group = self.prepared.cases.iter().filter(|case| case.group == found.group);
        let seeds = in_group.chain([found]).filter_map(|case| case.record.seed);
        let seeds: Vec<_> = seeds.map(|seed| seed.to_string()).collect();
        let place = match found.record.group.as_str() {
            "public" => "at the top of".to_owned(),
            group => format!("in the group `{group}` of"),
        };
        let (name, path) = (&found.record.name, self.prepared.problem.path.display());
        format!(
            "{name} catches it. Make this the `seeds` line {place} {path}:\nseeds = [{}]",
            seeds.join(", ")
        )
    }
}
