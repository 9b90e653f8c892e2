//! A submission's files as the program that a problem builds.

use crate::problem::Problem;
use seedjudge_core::model::{Language, Program, SourceFile, text::decode};
use seedjudge_lang::source::{self, Repair, Shape, SourceError, file_name};
use seedjudge_lang::unit_tests::is_framework_file;

/// Sources made ready under the problem's rules for repair.
pub fn program_of(problem: &Problem, files: &[SourceFile]) -> Result<Program, SourceError> {
    let rules = &problem.build;
    let repair = Repair { enabled: rules.repair, encoding: rules.encoding };
    if problem.suite.probes.is_empty() && rules.provided.is_empty() {
        return source::prepare(Shape::Program, files, &rules.languages, &repair);
    }
    let is_source = |file: &SourceFile| Language::of_file(&file.path).is_some();
    let teachers: Vec<_> = rules.provided.iter().map(|file| file_name(&file.path)).collect();
    // A student's copies of the teacher's sources are neither rivals of the program nor parts of it.
    let is_copy = |file: &&SourceFile| {
        is_framework_file(&file.path)
            || problem.suite.test_suites().any(|it| it.original_of(&file.path).is_some())
            || (is_source(file) && teachers.contains(&file_name(&file.path)))
    };
    let mut own: Vec<_> = files.iter().filter(|file| !is_copy(file)).cloned().collect();
    if !own.iter().any(is_source) {
        let paths: Vec<_> =
            own.iter().map(|it| &*it.path).filter(|it| !teachers.contains(it)).collect();
        // The last one, since C++ reads the headers of C too.
        let allowed = Language::all().filter(|language| rules.allow.contains(language));
        match allowed.filter_map(|it| seedjudge_lang::of(it).unit_for_headers(&paths)).last() {
            Some(unit) => own.push(unit),
            None => own = files.to_vec(),
        }
    }
    let shape = Shape::Library { is_run: problem.suite.runs_main() };
    let mut program = source::prepare(shape, &own, &rules.languages, &repair)?;
    // A file may be built by another name than it came with, as Java's are by their class's.
    let renamed = program.files.iter().filter(|it| files.iter().all(|file| file.path != it.path));
    let all: Vec<_> = files.iter().chain(renamed).cloned().collect();
    program.notes.extend(notes_on_replaced(problem, &all));
    Ok(program)
}

/// One for each file that the teacher's replaces. An unchanged copy loses nothing, so it gets none.
fn notes_on_replaced(problem: &Problem, files: &[SourceFile]) -> Vec<String> {
    let is_changed = |file: &&SourceFile| {
        let provided = problem.build.provided.iter();
        let provided = provided.filter(|it| file_name(&it.path) == file_name(&file.path));
        let tests = problem.suite.test_suites().filter_map(|it| it.original_of(&file.path));
        let namesakes: Vec<_> = provided.chain(tests).collect();
        let is_copy = |original: &&SourceFile| {
            let [own, theirs] =
                [file, original].map(|it| decode(&it.bytes, problem.build.encoding));
            own.text.split_whitespace().eq(theirs.text.split_whitespace())
        };
        !namesakes.is_empty() && !namesakes.iter().any(is_copy)
    };
    let note = |file: &SourceFile| {
        format!(
            "{} is replaced by the teacher's file of that name, so nothing in it counts",
            file.path
        )
    };
    files.iter().filter(is_changed).map(note).collect()
}
