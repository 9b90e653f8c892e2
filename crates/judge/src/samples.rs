//! The public cases as teams and students get them.

use super::checker;
use super::error::JudgeError;
use super::make_case::INPUT_EXCERPT_BYTES;
use super::prepared::{Prepared, ReadyCase};
use crate::problem::{Judging, Sample};
use seedjudge_core::compare::Expected;
use seedjudge_core::model::Excerpt;

impl Prepared {
    /// One for each public case, then those that have no case. None of them is empty.
    pub fn samples(&self) -> Vec<Sample> {
        let (suite, public) = (
            &self.problem.suite,
            self.cases.iter().filter(|it| !it.record.hidden && it.mistake.is_none()),
        );
        let of_case = |case: &ReadyCase| {
            let (name, own) = (case.record.name.clone(), case.own_files());
            suite.sample(&name).cloned().unwrap_or(Sample {
                name: case.file_stem(),
                shown: own.clone(),
                download: own,
            })
        };
        let has_no_case = |it: &&Sample| self.cases.iter().all(|case| case.record.name != it.name);
        let all = public.map(of_case).chain(suite.samples.iter().filter(has_no_case).cloned());
        all.filter(|sample| !sample.download.named("").is_empty()).collect()
    }

    /// A public case with the files that students may have, unless it cannot be judged with those.
    pub fn handed_out(&self, case: &ReadyCase) -> Result<Option<ReadyCase>, JudgeError> {
        if case.mistake.is_some() {
            return Ok(None);
        }
        if case.command.as_ref().is_some_and(|(command, _)| !command.may_be_handed_out()) {
            return Ok(None);
        }
        let Some(sample) = self.problem.suite.sample(&case.record.name) else {
            return Ok(Some(case.clone()));
        };
        let (Some(input), Some(output)) = (&sample.download.input, &sample.download.output) else {
            return Ok(None);
        };
        let expected = Expected::output(output.clone());
        let mut handed = ReadyCase { expected, retries: Vec::new(), ..case.clone() };
        handed.invocation.input = input.clone();
        let is_the_same = *input == case.invocation.input && **output == *case.answer();
        // A checker may need what only the jury's answer holds.
        let works = match &self.problem.answers.judging {
            Judging::Checker(tool, protocol) if !is_the_same => {
                checker::ask(self, tool, *protocol, &handed, output)?.is_accepted()
            }
            Judging::Interactor(_) => is_the_same,
            _ => true,
        };
        Ok(works.then_some(handed))
    }

    /// A failure on a public case shows its recorded input, so that must not be the jury's own.
    pub(super) fn record_samples_as_shown(&mut self) {
        for case in &mut self.cases {
            if let Some(Sample { shown, .. }) = self.problem.suite.sample(&case.record.name) {
                let input = shown.input.as_deref().or(shown.interaction.as_deref());
                case.record.input = Excerpt::head(input.unwrap_or_default(), INPUT_EXCERPT_BYTES);
            }
        }
    }
}
