//! JUnit 4 and 5, whose own launchers list and run the tests.

mod assemble;
mod doubts;
mod hidden;
mod jars;
pub(super) mod own_tests;
mod packages;
pub(super) mod source;
mod unbuilt;

use super::Java;
use super::harness::classes::{Class, package};
use crate::harness::Assembly;
use crate::source::patterns::regex;
use crate::syntax::{Node, Tree};
use crate::unit_tests::{Framework, SuiteFault, TestFolder, TestSuite, UnitTest, UnitTests};
use seedjudge_core::model::Language;
use source::{Uses, binary_name};

/// The folder on the class path that holds the tests' data.
pub(super) const RESOURCES: &str = ".seedjudge-resources/";

impl UnitTests for Java {
    fn read_suite(&self, folder: &TestFolder) -> Result<Option<TestSuite>, SuiteFault> {
        let uses = Uses::of(folder.files.iter().chain(folder.provided));
        let has_java = folder.files.iter().any(|file| file.path.ends_with(".java"));
        if !has_java || !uses.junit() {
            return Ok(None);
        }
        let framework = if uses.junit_5 { Framework::JUnit5 } else { Framework::JUnit4 };
        let mut suite = TestSuite::of(folder, Language::Java, framework);
        suite.files.retain(|file| !file.path.ends_with(".jar"));
        suite.framework_files = jars::gather(folder, uses)?;
        Ok(Some(suite))
    }

    fn is_framework_file(&self, name: &str) -> bool {
        regex(r"^(junit|hamcrest|opentest4j|apiguardian|univocity).*\.jar$").is_match(name)
    }

    fn add_runner(&self, assembly: &mut Assembly, suite: &TestSuite) {
        assemble::add_runner(assembly, suite);
    }

    fn leave_out_unbuilt(&self, runner: &mut Assembly, _: &TestSuite, said: &str) -> bool {
        unbuilt::leave_out(runner, said)
    }

    fn remove_tests(&self, suite: &mut TestSuite, tests: &[UnitTest]) {
        for file in &mut suite.files {
            hidden::remove(file, tests);
        }
    }

    /// The runner gives as `file` the class that declares the test's method.
    fn describe_tests(&self, suite: &TestSuite, tests: &mut [UnitTest]) {
        let owners: Vec<_> = tests.iter_mut().map(|it| std::mem::take(&mut it.file)).collect();
        for (path, text) in suite.sources() {
            let Ok(tree) = Tree::parse(&text, Language::Java) else { continue };
            for class in Class::all_in(path, &tree) {
                let name = binary_name(&package(&tree), &class);
                for (test, _) in tests.iter_mut().zip(&owners).filter(|(_, it)| **it == name) {
                    let method = class.methods(&test.name).min_by_key(|it| !source::is_test(*it));
                    test.file = path.to_owned();
                    test.line = method.map_or(0, Node::line);
                    let body = method.and_then(|it| it.child("body")).map(source::inside);
                    test.code = text[body.unwrap_or_default()].to_owned();
                }
            }
        }
        if suite.sources().count() > 1 {
            for test in tests {
                let unqualified = test.id.rsplit('.').next().unwrap_or_default();
                test.name = unqualified.replace(['$', '#'], ".");
            }
        }
    }
}
