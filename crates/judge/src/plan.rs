//! One execution, as data: the only place that makes a sandbox job and its cache key.

use crate::commands::Command;
use seedjudge_core::cache::Key;
use seedjudge_core::compare::Expected;
use seedjudge_core::model::{Execution, Invocation, Language, Limits};
use seedjudge_lang::fix::CHOICE_VARIABLE;
use seedjudge_lang::harness::{PROBE_VARIABLE, REPORT_FILE};
use seedjudge_lang::toolchain::Build;
use seedjudge_lang::unit_tests::SELECTION_FILE;
use seedjudge_sandbox::{Finished, Job, Steps};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// How much of each collected file is read.
const COLLECTED_BYTES: u64 = 64 << 10;
/// A framework and the libraries that tests import take seconds to load, and no test is to blame.
const TIME_TO_LOAD_TESTS: Duration = Duration::from_secs(5);
/// A runner says that a test starts and how it ends, and a few things about the whole run.
const EVENTS_FOR_A_TEST: u32 = 4;
const OTHER_EVENTS: u32 = 8;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub build: &'a Build,
    pub limits: Limits,
    pub invocation: &'a Invocation,
    /// Read from its working folder afterwards.
    pub collect: &'a [&'a str],
    /// Says whether its input is typed, and which of the files that it writes are judged.
    pub expected: Option<&'a Expected>,
    /// Which candidate runs, in a build that several share.
    pub choice: Option<usize>,
    /// For a runner: the ids of the tests to run, one on each line. With none, it lists them.
    pub tests: Option<&'a str>,
    /// For the build of a teacher's command, whose files of results are judged.
    pub command: Option<&'a Command>,
}

pub struct Executed {
    pub execution: Execution,
    /// One for each name in [`Plan::collect`].
    pub collected: Vec<Option<String>>,
}

impl<'a> Plan<'a> {
    pub fn new(build: &'a Build, limits: Limits, invocation: &'a Invocation) -> Self {
        let (expected, choice, tests, command) = Default::default();
        Self { build, limits, invocation, collect: &[], expected, choice, tests, command }
    }

    pub fn of_case(
        build: &'a Build,
        limits: Limits,
        invocation: &'a Invocation,
        expected: &'a Expected,
    ) -> Self {
        let expected = Some(expected).filter(|it| {
            it.names_files() || it.ignoring_prompts.is_some() || invocation.probe.is_some()
        });
        Self { expected, ..Self::new(build, limits, invocation) }
    }

    pub fn job(&self) -> Job<'a> {
        let mut job = self.build.job(&self.limits, &self.invocation.arguments);
        let given = &self.invocation.files;
        let clash = |a: &str, b: &str| Path::new(a).starts_with(b) || Path::new(b).starts_with(a);
        job.files.retain(|(own, _)| !given.iter().any(|(path, _)| clash(own, path)));
        if self.expected.is_some_and(|it| it.ignoring_prompts.is_some()) {
            job.is_typed = true;
            job.environment_when_typed = Build::variables_when_typed();
        }
        if let Some(number) = self.invocation.probe {
            job.environment.push(format!("{PROBE_VARIABLE}={number}"));
        }
        if let Some(expected) =
            self.expected.filter(|it| it.names_files() || self.invocation.probe.is_some())
        {
            // An output file that was handed in must not pass for one that was written.
            job.files
                .retain(|(own, _)| !expected.covers_file(own) || Language::of_file(own).is_some());
            let own: Vec<_> = job.files.iter().map(|(path, _)| *path).collect();
            job.is_judged = Some(Arc::new(move |path| {
                path == REPORT_FILE || (expected.covers_file(path) && !own.contains(&path))
            }));
        }
        job.files.extend(given.iter().map(|(path, bytes)| (&**path, &**bytes)));
        job.environment.extend(self.choice.map(|number| format!("{CHOICE_VARIABLE}={number}")));
        if let Some(tests) = self.tests {
            job.files.retain(|(own, _)| !clash(own, SELECTION_FILE));
            job.files.push((SELECTION_FILE, tests.as_bytes()));
            let most = tests.lines().count() as u32 * EVENTS_FOR_A_TEST + OTHER_EVENTS;
            job.steps = Some(Steps { most, to_start: TIME_TO_LOAD_TESTS });
            job.is_typed = false;
        }
        if let Some(command) = self.command {
            job.is_judged = Some(Arc::new(|path| command.is_results_file(path)));
        }
        Job { collect: self.collect, ..job }
    }

    /// As it is judged: without the prompts, where its input was typed.
    pub fn as_judged(&self, mut executed: Executed) -> Executed {
        self.expected.iter().for_each(|expected| expected.drop_prompts(&mut executed.execution));
        executed
    }

    /// Equal for plans that behave alike. What the files should hold is no part of it.
    pub fn key(&self) -> Key {
        let Self { build, limits, invocation, collect, expected, choice, tests, command } = self;
        let results = command.and_then(|it| it.results.as_written());
        let judged_files = expected.map(|it| {
            let named: Vec<_> = it.files.iter().map(|(path, _)| path).collect();
            (named, &it.reference_files, &it.no_other_files, it.ignoring_prompts.is_some())
        });
        Key::of(
            "plan",
            (build.key, limits, invocation, collect, judged_files, choice, tests, results),
        )
    }
}

impl From<Finished> for Executed {
    fn from(Finished { execution, collected }: Finished) -> Self {
        let read = |file: std::fs::File| {
            let mut bytes = Vec::new();
            file.take(COLLECTED_BYTES).read_to_end(&mut bytes).ok()?;
            Some(String::from_utf8_lossy(&bytes).into_owned())
        };
        Self {
            execution,
            collected: collected.into_iter().map(|file| file.and_then(read)).collect(),
        }
    }
}
