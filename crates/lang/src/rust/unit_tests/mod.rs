//! `#[test]`, as rustc builds it and libtest runs it.

mod assemble;
mod cargo_only;
mod doubts;
mod items;
mod paths;
mod solution;
#[cfg(test)]
mod tests;
mod unbuilt;

use super::Rust;
use crate::harness::Assembly;
use crate::source::file_name;
use crate::syntax::Node;
use crate::unit_tests::{Framework, SuiteFault, TestFolder, TestSuite, UnitTest, UnitTests};
use assemble::module_files;
use items::{holds_tests, is_test, name_of, read};
use seedjudge_core::model::Language;
use solution::holds_a_solution;

/// Where the teacher's files are in a build.
const TESTS_FOLDER: &str = "seedjudge_tests/";

impl UnitTests for Rust {
    fn read_suite(&self, folder: &TestFolder) -> Result<Option<TestSuite>, SuiteFault> {
        let mut suite = TestSuite::of(folder, Language::Rust, Framework::Rust);
        // `tests/stack.rs` tests `src/stack.rs`, which is no copy of it.
        let may_name_a_module = |copy: &&mut String| !copy.contains('/') && !copy.contains("test");
        if folder.name == "tests" {
            suite
                .copies
                .iter_mut()
                .filter(may_name_a_module)
                .for_each(|it| it.insert_str(0, "tests/"));
        }
        let mut waiting: Vec<_> = test_files(&suite).into_iter().map(|it| (it, true)).collect();
        while let Some(((path, text), is_root)) = waiting.pop() {
            if is_root && read(&text, holds_a_solution) {
                // The student's file of this name is their answer.
                suite.copies.retain(|copy| file_name(copy) != file_name(&path));
                continue;
            }
            for module in module_files(&path, &text, is_root) {
                if suite.files.iter().all(|file| file.path != module)
                    && let Some(file) = (folder.beside)(&module)
                {
                    waiting.push(((module, String::from_utf8_lossy(&file.bytes).into()), false));
                    suite.files.push(file);
                }
            }
        }
        let has_tests = sources(&suite).any(|(_, text)| read(&text, holds_tests));
        if !has_tests {
            return Ok(None);
        }
        let fault = sources(&suite)
            .find_map(|(path, text)| read(&text, |root| cargo_only::fault_in(&path, root)));
        fault.map_or(Ok(Some(suite)), Err)
    }

    fn add_runner(&self, assembly: &mut Assembly, suite: &TestSuite) {
        assemble::add_runner(assembly, suite)
    }

    fn leave_out_unbuilt(&self, runner: &mut Assembly, _: &TestSuite, said: &str) -> bool {
        unbuilt::leave_out(runner, said)
    }

    fn describe_tests(&self, suite: &TestSuite, tests: &mut [UnitTest]) {
        for (path, text) in sources(suite) {
            read(&text, |root| {
                let functions: Vec<_> = root.descendants().filter(|it| is_test(*it)).collect();
                for test in tests.iter_mut().filter(|test| test.file == path) {
                    let is_it = |it: &&Node| {
                        name_of(**it) == test.name
                            && (it.line()..=it.last_line()).contains(&test.line)
                    };
                    // For one that a macro makes, the line that names it.
                    let code = match functions.iter().find(is_it).and_then(|it| it.child("body")) {
                        Some(body) => body.text().get(1..body.text().len() - 1),
                        None => text.lines().nth(test.line.saturating_sub(1)),
                    };
                    test.code = code.unwrap_or_default().to_owned();
                }
            });
        }
    }
}

fn sources(suite: &TestSuite) -> impl Iterator<Item = (String, String)> {
    let in_rust = suite.sources().filter(|(path, _)| path.ends_with(".rs"));
    in_rust.map(|(path, text)| (path.to_owned(), text.into_owned()))
}

/// The path and the text of each file that Cargo would build as a crate of tests.
fn test_files(suite: &TestSuite) -> Vec<(String, String)> {
    let modules: Vec<_> = sources(suite).flat_map(|it| module_files(&it.0, &it.1, true)).collect();
    let is_root = |(path, _): &(String, String)| {
        let is_on_top = path.rsplit_once('/').is_none_or(|(folder, name)| {
            name == "main.rs" || suite.folders.iter().any(|it| it == folder)
        });
        (is_on_top || suite.named.contains(path)) && !modules.contains(path)
    };
    sources(suite).filter(is_root).collect()
}

/// Of the test file with this number. A test's id is its path from here.
fn module_name(number: usize) -> String {
    format!("seedjudge_tests_{number}")
}
