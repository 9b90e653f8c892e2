//! A case that leaves nothing to the generator or the reference.

use super::plan::Plan;
use crate::problem::{Command, Form, SampleFiles};
use seedjudge_core::cache::Key;
use seedjudge_core::compare::Expected;
use seedjudge_core::model::{CaseRecord, Content, Invocation, Limits, text};
use seedjudge_lang::toolchain::Build;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct ReadyCase {
    pub record: CaseRecord,
    /// An index into the suite's groups.
    pub group: usize,
    pub invocation: Invocation,
    pub expected: Expected,
    /// A program that fails is tried on each of these, and a pass counts.
    pub retries: Vec<(Form, ReadyCase)>,
    /// Set by the search for a fix: which candidate runs, in a build that several share.
    pub choice: Option<usize>,
    /// The id of its unit test, or those of several that run together, one on each line.
    pub tests: Option<String>,
    /// The position of the known mistake that the student's tests are to catch.
    pub mistake: Option<usize>,
    /// With the id of its result.
    pub command: Option<(Arc<Command>, String)>,
}

impl ReadyCase {
    /// Judging, hints, stress and the search for a fix all execute this.
    pub(super) fn plan<'a>(&'a self, build: &'a Build, limits: Limits) -> Plan<'a> {
        Plan {
            choice: self.choice,
            tests: self.tests.as_deref(),
            command: self.command.as_ref().map(|(command, _)| &**command),
            ..Plan::of_case(build, limits, &self.invocation, &self.expected)
        }
    }

    /// A command has limits of its own, for all its cases together.
    pub(super) fn limits(&self, usual: Limits) -> Limits {
        self.command.as_ref().map_or(usual, |(command, _)| command.limits)
    }

    /// Read again from these bytes, the case has the same forms.
    pub fn input_as_stored(&self) -> &Content {
        let stored = self.retries.iter().find(|(form, _)| *form == Form::AsStored);
        &stored.map_or(self, |(_, case)| case).invocation.input
    }

    /// What it is judged with.
    pub fn own_files(&self) -> SampleFiles {
        let (Invocation { arguments, input, files, .. }, expected) =
            (&self.invocation, &self.expected);
        let words: Vec<_> = arguments.iter().map(|word| text::shell_word(word)).collect();
        let line = |text: String| Some(Content::from(text + "\n")).filter(|line| line.len() > 1);
        let parts =
            [("args", line(words.join(" "))), ("expects", line(expected.demands().join("\n")))];
        let parts =
            parts.into_iter().filter_map(|(ending, bytes)| Some((ending.to_owned(), bytes?)));
        let given = files.iter().map(|(path, bytes)| (format!("files/{path}"), bytes.clone()));
        let written = expected.files.iter().filter_map(|(path, matcher)| {
            Some((format!("writes/{path}"), matcher.whole()?.clone()))
        });
        SampleFiles {
            input: Some(input.clone()),
            output: expected.answer().cloned(),
            interaction: None,
            others: parts.chain(given).chain(written).collect(),
        }
    }

    /// Its name as a relative path, which leads out of no folder and fits any file system.
    pub fn file_stem(&self) -> String {
        let part = |part: &str| match part {
            "" | "." | ".." => "_".to_owned(),
            _ => {
                let fitting = part.char_indices().take_while(|(at, _)| *at < 220);
                fitting.map(|(_, c)| if c.is_control() { '_' } else { c }).collect()
            }
        };
        let parts: Vec<_> = self.record.name.split('/').map(part).collect();
        let stem = parts.join("/");
        // Two names must not become one.
        if stem == self.record.name {
            stem
        } else {
            format!("{stem}-{}", &Key::of("name", &self.record.name).hex()[..6])
        }
    }

    /// The whole of the right output, or nothing where no one output is the right one.
    pub fn answer(&self) -> &[u8] {
        self.expected.answer().map_or(&[], |answer| answer)
    }
}
