//! Telling the framework, and gathering the files that the tests need.

use super::source::{imports, is_python, keep_docstrings, mentions, name_of, read, undecorated};
use crate::source::file_name;
use crate::syntax::Node;
use crate::unit_tests::{Framework, SuiteFault, TestFolder, TestSuite};
use seedjudge_core::intake::stem;
use seedjudge_core::model::{Language, SourceFile};

pub const CONFTEST: &str = "conftest.py";
const TEXT_ENDINGS: [&str; 5] = [".txt", ".rst", ".md", ".doctest", ".doctests"];
/// A module with one of these words in its name serves the tests.
const HELPER_WORDS: [&str; 8] =
    ["test", "tests", "testing", "testutils", "helper", "helpers", "fixtures", "mocks"];

pub fn read_suite(folder: &TestFolder) -> Result<Option<TestSuite>, SuiteFault> {
    if !folder.files.iter().any(|file| is_python(file) || has_examples(file)) {
        return Ok(None);
    }
    let mut suite = TestSuite::of(folder, Language::Python, Framework::Unittest);
    // Any package has one, so a student's is no copy.
    suite.copies.retain(|it| it != "__init__.py");
    let has_tests = folder.files.iter().any(defines_tests);
    if !has_tests && folder.files.iter().any(has_examples) {
        suite.framework = Framework::PythonDoctest;
        for file in suite.files.iter_mut().filter(|it| is_python(it) && has_examples(it)) {
            suite.copies.retain(|it| file_name(it) != file_name(&file.path));
            keep_docstrings(file);
        }
        return Ok(Some(suite));
    }
    if !has_tests {
        return Ok(None);
    }
    bring_helpers(folder, &mut suite);
    let all = || suite.files.iter().chain(folder.provided).filter(|it| is_python(it));
    if !all().any(can_fail) && suite.files.iter().any(|it| mentions(it, "print")) {
        return Err(SuiteFault::new(
            "its tests only print, so every program would pass them",
            "make each test assert what it expects, as in `assert twice(2) == 4`",
        ));
    }
    // A helper may have a function such as `test_recursion`.
    let is_of_tests = |it: &&SourceFile| folder.named.contains(&it.path) || is_named_as_tests(it);
    if !all().any(|it| mentions(it, "TestCase") || mentions(it, "load_tests"))
        || suite.files.iter().filter(is_of_tests).any(needs_pytest)
    {
        suite.framework = Framework::Pytest;
    }
    Ok(Some(suite))
}

pub fn has_examples(file: &SourceFile) -> bool {
    let is_text = is_python(file) || TEXT_ENDINGS.iter().any(|it| file.path.ends_with(it));
    is_text && mentions(file, ">>> ")
}

fn is_named_as_tests(file: &SourceFile) -> bool {
    let name = stem(file_name(&file.path));
    name.starts_with("test") || name.ends_with("_test") || file_name(&file.path) == CONFTEST
}

fn imports_a_framework(file: &SourceFile) -> bool {
    imports(file).iter().any(|it| it.starts_with("unittest") || it.starts_with("pytest"))
}

fn is_test(statement: Node) -> bool {
    let function = undecorated(statement);
    function.is_function() && name_of(function).starts_with("test")
}

fn defines_tests(file: &SourceFile) -> bool {
    // A module of doctests may have a function such as `test_prime`.
    let may_have_tests = !has_examples(file) || is_named_as_tests(file);
    let is_test_class =
        |it: Node| it.kind() == "class_definition" && name_of(it).starts_with("Test");
    imports_a_framework(file)
        || (may_have_tests
            && read(file, |root| root.descendants().any(|it| is_test(it) || is_test_class(it))))
}

fn can_fail(file: &SourceFile) -> bool {
    let fails = |word: &str| {
        ["assert", "raise", "fail", "set_score", "warns"].iter().any(|it| word.starts_with(it))
    };
    read(file, |root| root.tokens().any(|it| it.kind() != "string_content" && fails(it.text())))
}

fn needs_pytest(file: &SourceFile) -> bool {
    let has_plain_tests = |root: Node| {
        let classes = || root.children().map(undecorated).filter(|it| !it.is_function());
        let is_base = |name: &str| {
            classes().filter_map(|it| it.child("superclasses")).any(|it| it.has_token(name))
        };
        let is_plain_class = |class: Node| {
            let bases = class.child("superclasses").map_or("()", Node::text);
            name_of(class).starts_with("Test")
                && ["()", "(object)"].contains(&bases)
                && class.descendants().any(is_test)
                && !is_base(name_of(class))
        };
        root.children().any(is_test) || classes().any(is_plain_class)
    };
    imports(file).iter().any(|it| it == "pytest") || read(file, has_plain_tests)
}

/// Files that are named one by one bring the conftest.py beside them, and the helpers they import.
fn bring_helpers(folder: &TestFolder, suite: &mut TestSuite) {
    let bring = |suite: &mut TestSuite, path: &str, fits: &dyn Fn(&SourceFile) -> bool| {
        let is_there = suite.files.iter().any(|it| it.path == path)
            || folder.provided.iter().any(|it| file_name(&it.path) == file_name(path));
        if !is_there && let Some(file) = (folder.beside)(path).filter(fits) {
            if path == CONFTEST {
                suite.copies.push(path.to_owned());
            }
            suite.files.push(file);
        }
    };
    if folder.named.is_empty() {
        return;
    }
    if suite.files.iter().any(|it| needs_pytest(it) || !mentions(it, "TestCase")) {
        bring(suite, CONFTEST, &|_| true);
    }
    let mut next = 0;
    while let Some(file) = suite.files.get(next) {
        for module in imports(file) {
            let inside = module.strip_prefix(&format!("{}.", folder.name)).unwrap_or(&module);
            bring(suite, &format!("{}.py", inside.replace('.', "/")), &|it| is_helper(folder, it));
        }
        next += 1;
    }
}

/// A solution may lie beside the tests without being the `reference`, and would pass for everyone.
fn is_helper(folder: &TestFolder, file: &SourceFile) -> bool {
    let modules = folder.files.iter().filter(|it| is_python(it));
    let tested: Vec<_> = modules.map(|it| tested_by(stem(file_name(&it.path)))).collect();
    let name = stem(file_name(&file.path));
    if tested.iter().any(|it| it.eq_ignore_ascii_case(name)) {
        return false;
    }
    let imported: Vec<_> = folder.files.iter().flat_map(imports).collect();
    let is_elsewhere = |module: &&str| {
        imported.iter().any(|it| it.split('.').any(|part| part == *module))
            && (folder.beside)(&format!("{module}.py")).is_none()
    };
    tested.iter().any(is_elsewhere)
        || imports_a_framework(file)
        || name.split('_').any(|word| HELPER_WORDS.contains(&word))
}

/// `test_lab` and `lab_test` are about `lab`.
fn tested_by(stem: &str) -> &str {
    let without = |word| stem.strip_prefix(word).or_else(|| stem.strip_suffix(word));
    ["tests", "test", "Test"].into_iter().find_map(without).unwrap_or(stem).trim_matches('_')
}
