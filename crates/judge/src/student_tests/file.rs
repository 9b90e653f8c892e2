//! Finding the student's tests in a hand-in, and keeping them apart from the program.

use super::fault::Fault;
use crate::problem::{Problem, saved::Saved};
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Language, Program, SourceFile};
use seedjudge_core::notebook::is_notebook;
use seedjudge_lang::source::file_name;
use seedjudge_lang::unit_tests::{TestFolder, TestSuite};
use std::path::Path;

/// The file, and in Python its `conftest.py` and helpers.
pub fn read(problem: &Problem, wanted: &str, files: &[SourceFile]) -> Result<TestSuite, Fault> {
    let tests = find(problem, wanted, files)?;
    let helper = |path: &str| {
        let near = Path::new(&tests.path).with_file_name(path);
        let at = |path: &Path| files.iter().find(|it| Path::new(&it.path) == path);
        let file = at(&near).or_else(|| at(Path::new(path)))?;
        let bytes = clean(problem, path, file).bytes;
        may_be_a_helper(problem, file).then(|| SourceFile { path: path.to_owned(), bytes })
    };
    suite_with(problem, wanted, tests, &helper)
}

/// Nothing of the student's program may stand in for the teacher's.
fn may_be_a_helper(problem: &Problem, file: &SourceFile) -> bool {
    let mut references = problem.answers.reference_program().into_iter().flat_map(|it| &it.files);
    Language::of_file(&file.path) == Some(Language::Python)
        && !references.any(|it| is_named(file, &it.path))
}

/// By its path, or else its name. An LMS renames files, so the only file of tests will do too.
fn find<'a>(
    problem: &Problem,
    wanted: &str,
    files: &'a [SourceFile],
) -> Result<&'a SourceFile, Fault> {
    let signs: [&dyn Fn(&SourceFile) -> bool; 3] =
        [&|file| file.path == wanted, &|file| is_named(file, wanted), &|file| {
            Path::new(&file.path).extension() == Path::new(wanted).extension()
                && !is_teachers(problem, file)
                && suite_of(problem, wanted, file)
                    .is_ok_and(|suite| files.len() == 1 || has_only_tests(&suite))
        }];
    for sign in signs {
        let mut found = files.iter().filter(|file| sign(file));
        let Some(first) = found.next() else { continue };
        let is_clear = found.all(|other| other.bytes == first.bytes);
        return if is_clear { Ok(first) } else { Err(Fault::SeveralFiles) };
    }
    Err(Fault::Missing)
}

fn is_named(file: &SourceFile, wanted: &str) -> bool {
    file_name(&file.path).eq_ignore_ascii_case(file_name(wanted))
}

fn is_teachers(problem: &Problem, file: &SourceFile) -> bool {
    problem.suite.test_suites().any(|suite| suite.original_of(&file.path).is_some())
        || problem.build.provided.iter().any(|it| is_named(file, &it.path))
}

/// Doctests and Rust's tests may stand in the program itself.
fn has_only_tests(suite: &TestSuite) -> bool {
    suite.original_of(&suite.files[0].path).is_some()
}

fn clean(problem: &Problem, wanted: &str, file: &SourceFile) -> SourceFile {
    let mut saved = Saved::new(file.bytes.clone());
    saved.decode(problem.build.encoding);
    SourceFile { path: file_name(wanted).to_owned(), bytes: saved.clean.to_vec() }
}

fn suite_of(problem: &Problem, wanted: &str, file: &SourceFile) -> Result<TestSuite, Fault> {
    suite_with(problem, wanted, file, &|_| None)
}

fn suite_with(
    problem: &Problem,
    wanted: &str,
    file: &SourceFile,
    beside: &dyn Fn(&str) -> Option<SourceFile>,
) -> Result<TestSuite, Fault> {
    let file = clean(problem, wanted, file);
    let folder = TestFolder {
        name: String::new(),
        named: vec![file.path.clone()],
        files: vec![file],
        folders: Vec::new(),
        provided: &problem.build.provided,
        provided_framework: &problem.build.framework,
        beside,
    };
    let mut read = Language::all().map(|it| seedjudge_lang::of(it).read_suite(&folder));
    let suite = read.find_map(Result::transpose).ok_or(Fault::NoTest)?.map_err(Fault::Unfit)?;
    // What the reference lacks is then the student's slip, and no library that is missing.
    Ok(TestSuite { is_proven: true, is_students: true, ..suite })
}

/// Each file of tests that was handed in, under the name that the problem gives it, and its helpers.
pub fn sources(problem: &Problem, files: &[SourceFile]) -> Vec<SourceFile> {
    let found = |wanted| Some(clean(problem, wanted, find(problem, wanted, files).ok()?));
    let helpers = |wanted| {
        read(problem, wanted, files).ok().map(|it| it.files.into_iter().skip(it.own_files))
    };
    let wanted = || problem.suite.student_tests();
    wanted().filter_map(found).chain(wanted().filter_map(helpers).flatten()).collect()
}

/// One for each further file of tests, which earns nothing.
pub fn notes_on_unused(problem: &Problem, files: &[SourceFile]) -> Vec<String> {
    let (mut notes, used) = (Vec::new(), sources(problem, files));
    for wanted in problem.suite.student_tests() {
        let Ok(chosen) = find(problem, wanted, files) else { continue };
        let is_unused = |file: &&SourceFile| {
            Path::new(&file.path).extension() == Path::new(wanted).extension()
                && !is_teachers(problem, file)
                && !used.iter().any(|it| it.bytes == clean(problem, wanted, file).bytes)
                && suite_of(problem, wanted, file).is_ok_and(|suite| has_only_tests(&suite))
        };
        for file in files.iter().filter(is_unused) {
            let (other, chosen) = (visible(&file.path), visible(&chosen.path));
            notes
                .push(format!("the tests in {other} do not count: only those in {chosen} are run"));
        }
    }
    notes
}

/// The hand-in without its files that are only tests. One under another name stays if nothing
/// else could be the program.
pub fn without_tests(problem: &Problem, files: &[SourceFile]) -> Vec<SourceFile> {
    let mut rest = files.to_vec();
    for wanted in problem.suite.student_tests() {
        let Ok(file) = find(problem, wanted, files) else { continue };
        let is_only_tests = match suite_of(problem, wanted, file) {
            Ok(suite) => has_only_tests(&suite),
            Err(_) => file_name(wanted).to_lowercase().contains("test"),
        };
        let has_other_source = files.iter().any(|it| it.path != file.path && is_source(it));
        if is_only_tests && (is_named(file, wanted) || has_other_source) {
            rest.retain(|it| it.path != file.path);
        }
    }
    rest
}

fn is_source(file: &SourceFile) -> bool {
    seedjudge_lang::syntax::grammar_for(&file.path).is_some() || is_notebook(&file.path)
}

/// Whether the tests are all there is to grade: the problem asks for no program, or none came.
pub fn are_alone(problem: &Problem, files: &[SourceFile]) -> bool {
    let is_own_source = |file: &SourceFile| is_source(file) && !is_teachers(problem, file);
    let rest = || without_tests(problem, files);
    problem.suite.has_student_tests()
        && (!problem.suite.grades_a_program()
            || (rest().len() < files.len() && !rest().iter().any(is_own_source)))
}

/// What a grade shows as the work, where the tests [are alone](are_alone). It is never built.
pub fn program_of_tests(problem: &Problem, files: &[SourceFile]) -> Program {
    let language = problem.suite.student_tests().find_map(Language::of_file);
    // A text file of tests is one of doctests.
    let program = Program::new(language.unwrap_or(Language::Python));
    Program { files: sources(problem, files), ..program }
}
