//! Keeping hidden tests out of the starter, which every student gets. Pure.

use crate::problem::Problem;
use seedjudge_core::model::{SourceFile, text::decode};
use seedjudge_lang::unit_tests::TestSuite;

/// A copy of a file with hidden tests becomes its public part, or goes if it has none.
pub fn take_out_hidden_tests(problem: &mut Problem) {
    let Problem { suite, starter, build, .. } = problem;
    let (mut hidden, mut public) = (Vec::<&SourceFile>::new(), Vec::<&TestSuite>::new());
    for case in &suite.cases {
        let Some(probe) = case.invocation.probe.map(|it| &suite.probes[it]) else { continue };
        let (Some(tests), Some(test)) = (probe.suite(), probe.test()) else { continue };
        match suite.groups[case.group].hidden {
            true => hidden.extend(tests.files.iter().find(|file| file.path == test.file)),
            false => public.push(tests),
        }
    }
    hidden.dedup_by(|a, b| std::ptr::eq(*a, *b));
    starter.retain_mut(|file| {
        let own = decode(&file.bytes, build.encoding).text.into_owned();
        let is_copy = |it: &SourceFile| {
            String::from_utf8_lossy(&it.bytes).split_whitespace().eq(own.split_whitespace())
        };
        let Some(original) = hidden.iter().find(|it| is_copy(it)) else { return true };
        let mut parts = public.iter().flat_map(|suite| &suite.files);
        let Some(part) = parts.find(|it| it.path == original.path) else { return false };
        file.bytes.clone_from(&part.bytes);
        true
    });
}
