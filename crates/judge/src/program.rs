//! A submission's files as the program that a problem builds.

use crate::commands::program_as_handed_in;
use crate::problem::Problem;
use crate::student_tests::without_tests;
use seedjudge_core::intake::Wanted;
use seedjudge_core::model::text::{decode, visible};
use seedjudge_core::model::{Language, Program, SourceFile};
use seedjudge_core::notebook::{holds_notebook, script_path};
use seedjudge_lang::source::{self, Repair, Shape, SourceError, file_name};
use seedjudge_lang::unit_tests::is_framework_file;

/// The files that count, at their places: those that `hand_in` names, or else all.
/// A notebook that `hand_in` names by its path is a script from here on, so nothing displaces it.
pub fn handed_in(problem: &Problem, files: &[SourceFile]) -> Result<Vec<SourceFile>, SourceError> {
    let wanted = &problem.build.hand_in;
    if wanted.is_empty() || is_own_solution(problem, files) {
        return Ok(files.to_vec());
    }
    let placed = |(path, file): (String, &SourceFile)| {
        let file = SourceFile { path, bytes: file.bytes.clone() };
        let is_named = wanted.iter().any(|it| script_path(it) == script_path(&file.path));
        if is_named { source::script_of(&file) } else { Ok(file) }
    };
    Wanted(wanted).places(files)?.into_iter().map(placed).collect()
}

/// The reference and the mistakes are placed when they are read, and keep their support files.
fn is_own_solution(problem: &Problem, files: &[SourceFile]) -> bool {
    let mistakes = problem.checks.mistakes.iter().map(|mistake| &mistake.tool);
    problem.answers.reference_program().into_iter().chain(mistakes).any(|tool| tool.files == files)
}

/// The files with each notebook that counts as its script, and a note on each other one.
pub fn with_scripts(
    problem: &Problem,
    files: &[SourceFile],
) -> Result<(Vec<SourceFile>, Vec<String>), SourceError> {
    let tests = problem.suite.test_suites().flat_map(|suite| &suite.files);
    let tests = tests.map(|file| String::from_utf8_lossy(&file.bytes).into_owned());
    let calls = problem
        .suite
        .probes
        .iter()
        .filter_map(|probe| Some(probe.text(Language::Python)?.to_owned()));
    source::with_scripts(
        files,
        &problem.build.languages,
        &Vec::from_iter(tests.chain(calls)).join("\n"),
    )
}

/// The files that count, made ready under the problem's rules for repair.
pub fn program_of(problem: &Problem, files: &[SourceFile]) -> Result<Program, SourceError> {
    let mut program = program_of_all(problem, &handed_in(problem, files)?)?;
    if problem.build.hand_in.is_empty() {
        return Ok(program);
    }
    let places = Wanted(&problem.build.hand_in).places(files)?;
    for (place, file) in &places {
        for other in Wanted::passed_over(file, files, &places) {
            let (other, chosen) = (visible(&other.path), visible(&file.path));
            program.notes.push(format!("{other} is left out: {chosen} is graded"));
        }
        if !file.path.ends_with(place) {
            program.notes.push(format!("{} is graded as {}", visible(&file.path), visible(place)));
        }
    }
    Ok(program)
}

/// For the problem's own programs, of which every file counts.
pub fn program_of_all(problem: &Problem, files: &[SourceFile]) -> Result<Program, SourceError> {
    if !files.iter().any(holds_notebook) {
        return program_of_sources(problem, files);
    }
    let (files, mut notes) = with_scripts(problem, files)?;
    let mut program = program_of_sources(problem, &files)?;
    program.notes.append(&mut notes);
    Ok(program)
}

fn program_of_sources(problem: &Problem, files: &[SourceFile]) -> Result<Program, SourceError> {
    if problem.suite.has_only_commands() {
        return Ok(program_as_handed_in(problem, files));
    }
    let rules = &problem.build;
    let repair = Repair { enabled: rules.repair, encoding: rules.encoding };
    if problem.suite.probes.is_empty()
        && rules.provided.is_empty()
        && !problem.suite.has_student_tests()
        && problem.suite.commands().next().is_none()
    {
        return source::prepare(Shape::Program, files, &rules.languages, &repair);
    }
    let is_source = |file: &SourceFile| Language::of_file(&file.path).is_some();
    let teachers: Vec<_> = rules.provided.iter().map(|file| file_name(&file.path)).collect();
    // A student's copies of the teacher's sources are neither rivals of the program nor parts of it.
    let is_copy = |file: &&SourceFile| {
        is_framework_file(&file.path)
            || problem.suite.commands().any(|it| !it.takes(problem, &file.path))
            || problem.suite.test_suites().any(|it| it.original_of(&file.path).is_some())
            || (is_source(file) && teachers.contains(&file_name(&file.path)))
    };
    let mut own = without_tests(problem, files);
    own.retain(|file| !is_copy(&file));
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
