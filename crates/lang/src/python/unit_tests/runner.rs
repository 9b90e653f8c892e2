//! Making a student's program a runner of the tests.

use super::reading::{CONFTEST, has_examples};
use super::source::{imports, imports_of_examples, is_python, mentions};
use crate::harness::Assembly;
use crate::python::build::RUNNER_SCRIPT;
use crate::python::harness;
use crate::source::file_name;
use crate::unit_tests::{Framework, SELECTION_FILE, TestSuite};
use seedjudge_core::model::SourceFile;
use serde_json::json;
use std::collections::BTreeSet;

/// After the name of the teacher's module of doctests, which must not replace the student's.
pub const DOCSTRINGS: &str = ".docstrings";
const MODULES: [(&str, &str); 9] = [
    ("seedjudge_doctest.py", include_str!("../harness/runtime/seedjudge_doctest.py")),
    ("seedjudge_found.py", include_str!("../harness/runtime/seedjudge_found.py")),
    ("seedjudge_guard.py", include_str!("../harness/runtime/seedjudge_guard.py")),
    ("seedjudge_imports.py", include_str!("../harness/runtime/seedjudge_imports.py")),
    ("seedjudge_layout.py", include_str!("../harness/runtime/seedjudge_layout.py")),
    ("seedjudge_pytest.py", include_str!("../harness/runtime/seedjudge_pytest.py")),
    ("seedjudge_session.py", include_str!("../harness/runtime/seedjudge_session.py")),
    ("seedjudge_stand_ins.py", include_str!("../harness/runtime/seedjudge_stand_ins.py")),
    ("seedjudge_unittest.py", include_str!("../harness/runtime/seedjudge_unittest.py")),
];
const CONFIGURATIONS: [&str; 4] = ["pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"];
/// That the course runs unittest with its output captured, so that tests can read it.
const SIGNS_OF_A_BUFFER: [&str; 4] =
    ["buffer=True", "buffer = True", "sys.stdout.getvalue", "gradescope_utils"];
const DOCTEST_FLAGS: [&str; 3] = ["ELLIPSIS", "NORMALIZE_WHITESPACE", "IGNORE_EXCEPTION_DETAIL"];

pub fn add(assembly: &mut Assembly, suite: &TestSuite) {
    let is_doctest = suite.framework == Framework::PythonDoctest;
    let in_folder =
        |path: &str| format!("{}/{path}", suite.folder).trim_start_matches('/').to_owned();
    let place = |file: &SourceFile| match is_doctest && is_python(file) && has_examples(file) {
        true => in_folder(&file.path) + DOCSTRINGS,
        false => in_folder(&file.path),
    };
    let provided = assembly.provided.iter().map(|file| file.path.clone());
    let teachers: Vec<_> = suite.files.iter().map(place).chain(provided).collect();
    let helpers: Vec<_> = (suite.files.iter().skip(suite.own_files))
        .filter(|it| file_name(&it.path) != CONFTEST)
        .collect();
    assembly.program.files.retain(|file| !helpers.iter().any(|it| is_copy(file, it)));
    let is_handed_in = |helper: &&&SourceFile| {
        assembly.program.files.iter().any(|it| file_name(&it.path) == file_name(&helper.path))
    };
    let contested = helpers.iter().find(is_handed_in).map(|it| &it.path);
    // pytest would run these of the student's as a part of the tests.
    let packages = ["__init__.py".to_owned(), in_folder("__init__.py")];
    assembly.program.files.retain(|file| {
        teachers.contains(&file.path)
            || (file_name(&file.path) != CONFTEST && !packages.contains(&file.path))
    });
    let mut own: Vec<_> = (assembly.program.files.iter())
        .filter(|file| is_python(file) && !teachers.contains(&file.path))
        .map(|file| file.path.clone())
        .collect();
    own.sort_by_key(|path| Some(path) != assembly.program.units.first());

    let tests: Vec<_> = suite.files.iter().filter(|file| holds_tests(suite, file)).collect();
    let mut imported: BTreeSet<_> = suite.files.iter().flat_map(imports).collect();
    for file in tests.iter().filter(|_| is_doctest) {
        imported.extend(imports_of_examples(file));
        imported.extend(file_name(&file.path).strip_suffix(".py").map(str::to_owned));
    }
    let says = |text: &str| tests.iter().any(|file| is_python(file) && mentions(file, text));
    let has_flag = |flag: &&str| says("optionflags") && says(&format!("doctest.{flag}"));
    let wants_buffer = |file: &SourceFile| SIGNS_OF_A_BUFFER.iter().any(|it| mentions(file, it));
    let buffers = suite.files.iter().chain(&assembly.provided).any(wants_buffer);
    let is_configuration = |path: &&String| CONFIGURATIONS.contains(&file_name(path));
    let settings = json!({
        "framework": match suite.framework {
            Framework::Pytest => "pytest",
            Framework::PythonDoctest => "doctest",
            _ => "unittest",
        },
        "selection": SELECTION_FILE,
        "own": own,
        "teachers": teachers.iter().filter(|it| it.ends_with(".py")).collect::<Vec<_>>(),
        "tests": tests.iter().map(|file| place(file)).collect::<Vec<_>>(),
        "folder": suite.folder,
        "imports": imported,
        "helpers": helpers.iter().map(|it| &it.path).collect::<Vec<_>>(),
        "contested": contested,
        "is_proven": suite.is_proven,
        "is_students": suite.is_students,
        "configuration": teachers.iter().find(is_configuration),
        "buffers": buffers,
        "doctest_flags": DOCTEST_FLAGS.into_iter().filter(has_flag).collect::<Vec<_>>(),
    });
    for file in &suite.files {
        assembly.put(&place(file), file.bytes.clone());
    }
    for (path, text) in harness::MODULES.into_iter().chain(MODULES) {
        assembly.put(path, text);
    }
    // A string of JSON's is one of Python's too.
    let (script, settings) =
        (include_str!("../harness/runtime/seedjudge_runner.py"), json!(settings.to_string()));
    assembly.put(RUNNER_SCRIPT, format!("{script}\n\nmain({settings})\n"));
    assembly.program.units = vec![RUNNER_SCRIPT.to_owned()];
}

fn is_copy(file: &SourceFile, original: &SourceFile) -> bool {
    file_name(&file.path) == file_name(&original.path)
        && file.bytes.trim_ascii_end() == original.bytes.trim_ascii_end()
}

/// In a folder, those that the framework would discover.
fn holds_tests(suite: &TestSuite, file: &SourceFile) -> bool {
    if suite.framework == Framework::PythonDoctest {
        return has_examples(file);
    }
    let name = file_name(&file.path);
    let start = if suite.framework == Framework::Pytest { "test_" } else { "test" };
    let is_discovered = name.starts_with(start) || name.ends_with("_test.py");
    let is_brought = suite.files.iter().skip(suite.own_files).any(|it| it.path == file.path);
    is_python(file)
        && ![CONFTEST, "__init__.py"].contains(&name)
        && (suite.named.contains(&file.path) || (is_discovered && !is_brought))
}
