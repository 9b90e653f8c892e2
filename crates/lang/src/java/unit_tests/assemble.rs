//! One build of the student's program, the teacher's tests and the runner.

use super::RESOURCES;
use super::jars::holds;
use super::packages::{Unit, imports_for, move_program};
use super::source::{Outline, Uses, annotation_name, is_library, line_ends, literal};
use crate::harness::Assembly;
use crate::java::harness::classes::package_declaration;
use crate::java::harness::{add_first, relax_flags, snippets};
use crate::source::file_name;
use crate::syntax::{Node, Splice, Tree, spliced};
use crate::unit_tests::{SELECTION_FILE, TestSuite};
use seedjudge_core::model::SourceFile;

/// Where all the teacher's sources go, the provided ones too.
pub const TEACHERS_FOLDER: &str = "seedjudge_tests/";
pub const SUITE_FILE: &str = "seedjudge_harness/SeedjudgeSuite.java";
/// A note about the teacher's code would cost each student a second build. All errors are needed at once.
const FLAGS: [&str; 3] = ["-XDsuppressNotes", "-Xmaxerrs", "10000"];

pub fn add_runner(assembly: &mut Assembly, suite: &TestSuite) {
    relax_flags(assembly);
    assembly.flags.extend(FLAGS.map(String::from));
    add_libraries(assembly, suite);
    let provided = assembly.provided.clone();
    let own_units = assembly.program.units.clone();
    snippets::complete_compact_files(assembly, &own_units);
    let mut teachers = add_sources(assembly, &suite.files, "");
    let test_classes: Vec<_> =
        teachers.iter().flat_map(|(_, it)| it.binary_names.clone()).collect();
    let is_other = |file: &&SourceFile| {
        suite.files.iter().all(|it| file_name(&it.path) != file_name(&file.path))
    };
    teachers.extend(add_sources(assembly, provided.iter().filter(is_other), "provided/"));

    let mut students: Vec<_> = own_units.into_iter().map(|path| unit(assembly, path)).collect();
    students.retain(|student| is_tested(student, &teachers, assembly));
    move_program(assembly, &mut students, &teachers);
    let mut assumptions = Vec::new();
    for (path, outline) in &teachers {
        let imports = imports_for(outline, &students, assembly);
        assumptions.extend(assembly.read(path, |tree| assumptions_about(&students, path, tree)));
        if let Some(text) = assembly.read(path, |tree| Some(fitted(tree, &imports, suite))) {
            assembly.put(path, text);
        }
    }
    assembly.program.units =
        students.iter().chain(&teachers).map(|(path, _)| path.clone()).collect();
    let lists = [
        ("TEST_CLASSES", test_classes),
        ("TEACHERS_CLASSES", full_names(&teachers)),
        ("STUDENTS_CLASSES", full_names(&students)),
        ("ASSUMPTIONS_ABOUT_STUDENT", assumptions),
    ];
    add_own_classes(
        assembly,
        Uses::of(suite.files.iter().chain(&provided)),
        &lists,
        suite.is_proven,
    );
}

/// Data is in the working folder, with and without its folder's name, and on the class path.
fn add_libraries(assembly: &mut Assembly, suite: &TestSuite) {
    let is_data = |file: &&SourceFile| !file.path.ends_with(".java");
    let mut libraries = suite.framework_files.clone();
    libraries.extend(assembly.provided.iter().filter(is_data).cloned());
    for SourceFile { path, bytes } in suite.files.iter().filter(is_data) {
        let in_folder = format!("{}/{path}", suite.folder).trim_start_matches('/').to_owned();
        let resource = path.rsplit("resources/").next().unwrap_or(path);
        for path in [path.clone(), in_folder, format!("{RESOURCES}{resource}")] {
            libraries.push(SourceFile { path, bytes: bytes.clone() });
        }
    }
    let mut seen = std::collections::HashSet::new();
    libraries.retain(|file| seen.insert(file.path.clone()));
    assembly.libraries = libraries;
}

fn add_sources<'a>(
    assembly: &mut Assembly,
    files: impl IntoIterator<Item = &'a SourceFile>,
    folder: &str,
) -> Vec<Unit> {
    let is_source =
        |it: &&SourceFile| it.path.ends_with(".java") && file_name(&it.path) != "module-info.java";
    let add = |file: &SourceFile| {
        let path = format!("{TEACHERS_FOLDER}{folder}{}", file.path);
        assembly.put(&path, file.bytes.clone());
        unit(assembly, path)
    };
    files.into_iter().filter(is_source).map(add).collect()
}

fn unit(assembly: &Assembly, path: String) -> Unit {
    let outline = assembly.read(&path, |tree| Outline::of(&path, tree));
    (path, outline)
}

/// False for the student's own tests, and for what would take the place of the teacher's classes,
/// a library's or ours.
fn is_tested((path, student): &Unit, teachers: &[Unit], assembly: &Assembly) -> bool {
    let folder = student.package.replace('.', "/");
    let is_in_library =
        is_library(&student.package) && assembly.libraries.iter().any(|jar| holds(jar, &folder));
    let is_copy = teachers.iter().any(|(other, _)| file_name(other) == file_name(path));
    let is_named = |class: &String| {
        teachers.iter().any(|(_, it)| {
            it.mentions(class) && !it.annotations.contains(class) && !it.classes.contains(class)
        })
    };
    let is_own_test = student.has_tests && !student.classes.iter().any(is_named);
    !(is_in_library || is_copy || is_own_test || student.package == "seedjudge_harness.")
}

/// With the `imports`. A teacher's tests that are switched off all count.
fn fitted(tree: &Tree, imports: &str, suite: &TestSuite) -> String {
    let is_switch = |node: &Node| {
        !suite.is_students && matches!(annotation_name(*node), Some("Ignore" | "Disabled"))
    };
    let remove = |node: Node| Splice::new(node.bytes(), line_ends(node.text()));
    let mut splices: Vec<_> = tree.root().descendants().filter(is_switch).map(remove).collect();
    splices.push(Splice::insert(package_declaration(tree).map_or(0, |it| it.bytes().end), imports));
    spliced(tree.text, &splices)
}

/// The places, as in `LabTest.java:7`, of assumptions that name one of the student's classes.
fn assumptions_about(students: &[Unit], path: &str, tree: &Tree) -> Vec<String> {
    let is_students =
        |word: Node| students.iter().any(|(_, it)| it.classes.iter().any(|it| it == word.text()));
    let is_about_student = |call: &Node| {
        call.kind() == "method_invocation"
            && call.child("name").is_some_and(|name| name.text().starts_with("assume"))
            && call.tokens().any(is_students)
    };
    let calls = tree.root().descendants().filter(is_about_student);
    let lines = calls.flat_map(|call| call.line()..=call.last_line());
    lines.map(|line| format!("{}:{line}", file_name(path))).collect()
}

fn full_names(units: &[Unit]) -> Vec<String> {
    let names =
        units.iter().flat_map(|(_, it)| it.classes.iter().map(|class| it.package.clone() + class));
    names.collect()
}

fn add_own_classes(
    assembly: &mut Assembly,
    uses: Uses,
    lists: &[(&str, Vec<String>)],
    is_proven: bool,
) {
    let mut engines = String::new();
    for (is_used, class, source) in [
        (uses.junit_4, "SeedjudgeJUnit4", include_str!("runner/SeedjudgeJUnit4.java")),
        (uses.junit_5, "SeedjudgeJUnit5", include_str!("runner/SeedjudgeJUnit5.java")),
    ] {
        if is_used {
            add_first(assembly, class, source);
            engines += &format!("new {class}(), ");
        }
    }
    let mut suite = include_str!("runner/SeedjudgeSuite.java")
        .replace("SELECTION_FILE = \"\"", &format!("SELECTION_FILE = {SELECTION_FILE:?}"))
        .replace("IS_PROVEN = false", &format!("IS_PROVEN = {is_proven}"))
        .replace("Engine[] {}", &format!("Engine[] {{{engines}}}"));
    for (name, items) in lists {
        let items: Vec<_> = items.iter().map(|item| literal(item)).collect();
        let filled = format!("{name} = {{{}}}", items.join(", "));
        suite = suite.replacen(&format!("{name} = {{}}"), &filled, 1);
    }
    add_first(assembly, "SeedjudgeSuite", &suite);
    add_first(assembly, "SeedjudgeChannel", include_str!("runner/SeedjudgeChannel.java"));
    add_first(assembly, "SeedjudgeFailure", include_str!("runner/SeedjudgeFailure.java"));
    add_first(assembly, "SeedjudgeMarks", include_str!("runner/SeedjudgeMarks.java"));
    add_first(assembly, "SeedjudgeResults", include_str!("runner/SeedjudgeResults.java"));
    add_first(assembly, "SeedjudgeRunner", include_str!("runner/SeedjudgeRunner.java"));
}
