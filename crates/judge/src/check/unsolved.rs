//! Rust's tests may sit beside a solution, or be the exercise. Then they test nothing of a student's.

use super::findings::{Check, Level};
use crate::prepared::program_of;
use crate::runner::Runner;
use seedjudge_core::model::{Language, SourceFile, text::listed};

impl Check {
    pub(super) fn try_unsolved(&mut self) {
        let suite = &self.prepared.problem.suite;
        let is_rust_test = |at: &usize| {
            let tests = suite.cases[*at].invocation.probe.and_then(|it| suite.probes[it].suite());
            tests.is_some_and(|it| it.language == Language::Rust)
        };
        let tests: Vec<_> = (0..suite.cases.len()).filter(is_rust_test).collect();
        if tests.is_empty() {
            return;
        }
        let empty = SourceFile { path: "main.rs".into(), bytes: "fn main() {}".into() };
        let passed = self.passed_by(&[empty], &tests);
        if !passed.is_empty() {
            let text = format!("an empty program earns the points of {}", listed(&passed));
            self.add(Level::Warning, text);
        }
        if self.passed_by(&self.prepared.problem.starter, &tests).len() == tests.len() {
            self.add(Level::Warning, "the starter passes every test, with no work done");
        }
    }

    /// The names of those among `cases` that it passes. One that does not build passes none.
    fn passed_by(&self, files: &[SourceFile], cases: &[usize]) -> Vec<String> {
        let Ok(program) = program_of(&self.prepared.problem, files) else { return Vec::new() };
        let built = self.prepared.build_program(&program);
        let Some(build) = built.ok().and_then(|it| it.build) else { return Vec::new() };
        let runner = Runner::new(&self.prepared, build);
        let cases = cases.iter().map(|&at| &self.prepared.cases[at]);
        let passed =
            cases.filter(|case| runner.judge(case).is_ok_and(|it| it.ruling.is_accepted()));
        let names = passed.map(|case| case.record.name.clone()).collect();
        runner.records.save();
        names
    }
}
