//! The public cases as teams and students get them.

use super::checker;
use super::error::JudgeError;
use super::make_case::INPUT_EXCERPT_BYTES;
use super::prepared::{Prepared, ReadyCase};
use crate::problem::{Judging, Sample, SampleFiles};
use seedjudge_core::compare::Expected;
use seedjudge_core::model::{Content, Excerpt};

impl Prepared {
    /// One for each public case, then those that have no case. None of them is empty.
    pub fn samples(&self) -> Vec<Sample> {
        let suite = &self.problem.suite;
        let is_public = |it: &&ReadyCase| !it.record.hidden && !it.record.beside_hidden;
        // Of a mistake to catch, or of a command's result, there is only a name to show.
        let has_content = |it: &&ReadyCase| it.mistake.is_none() && it.command.is_none();
        let public = self.cases.iter().filter(is_public).filter(has_content);
        let of_case = |case: &ReadyCase| {
            let (name, own) = (case.record.name.clone(), files_to_read(case));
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

/// A call or a test comes as `code`, or as `code-ID` for each language, and without empty files.
fn files_to_read(case: &ReadyCase) -> SampleFiles {
    let mut files = case.own_files();
    for (id, text) in &case.record.code {
        let ending = if id.is_empty() { "code".to_owned() } else { format!("code-{id}") };
        files.others.push((ending, Content::from(format!("{text}\n"))));
        files.input.take_if(|it| it.is_empty());
        files.output.take_if(|it| it.is_empty());
    }
    files
}
