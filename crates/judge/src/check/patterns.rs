//! Patterns that tell no right program from a wrong one.

use super::findings::{Check, Level};
use crate::prepared::ReadyCase;
use crate::runner::Runner;
use seedjudge_core::compare::quoted;
use seedjudge_core::model::{Channel, Execution};

impl Check {
    pub(super) fn try_patterns(&mut self) {
        let mistakes = &self.prepared.problem.checks.mistakes;
        let builds = mistakes.iter().filter_map(|mistake| self.prepared.tool(&mistake.tool).ok());
        let runners: Vec<_> = builds.map(|build| Runner::new(&self.prepared, build)).collect();
        let warnings = self.on_each_case(|_, case| self.weaknesses(case, &runners));
        runners.iter().for_each(|runner| runner.records.save());
        self.list(warnings.into_iter().flatten().map(|warning| Level::Warning.of(warning)));
    }

    fn weaknesses(&self, case: &ReadyCase, mistakes: &[Runner]) -> Vec<String> {
        let comparison = self.prepared.comparison(case);
        let name = &case.record.name;
        let mut warnings = Vec::from_iter(case.expected.extracts_nothing(comparison).map(|pattern| {
            let pattern = quoted(pattern.as_str());
            format!("case {name}: `extract` finds nothing in the answer, so an empty output satisfies {pattern}")
        }));
        for (channel, matcher) in case.expected.matchers() {
            let Some(demand) = matcher.demand() else { continue };
            let is_satisfied = |mistake: &Runner| {
                let execution = mistake.judge(case).ok().and_then(|judged| judged.execution);
                let found = execution.as_ref().and_then(|it| held(it, channel.as_ref()));
                found.is_some_and(|found| matcher.miss(comparison, found).is_none())
            };
            let who = if matcher.miss(comparison, b"").is_none() {
                "an empty output"
            } else if !mistakes.is_empty() && mistakes.iter().all(is_satisfied) {
                "every known mistake"
            } else {
                continue;
            };
            let place = channel.as_ref().map_or("the output".to_owned(), Channel::to_string);
            warnings.push(format!(
                "case {name}: {who} satisfies the pattern that {place} should {demand}"
            ));
        }
        warnings
    }
}

fn held<'a>(execution: &'a Execution, channel: Option<&Channel>) -> Option<&'a [u8]> {
    match channel {
        None | Some(Channel::Extracted) => Some(&execution.stdout),
        Some(Channel::Stderr) => Some(&execution.stderr),
        Some(Channel::File(path)) => {
            execution.written.iter().find(|it| it.path == *path)?.bytes.as_deref()
        }
    }
}
