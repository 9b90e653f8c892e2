//! A submission's files as the program that a problem builds.

use super::replaced::notes_on_replaced;
use crate::problem::Problem;
use seedjudge_core::model::{Language, Program, SourceFile};
use seedjudge_lang::harness::is_framework_file;
use seedjudge_lang::source::{self, Repair, Shape, SourceError};

/// Sources made ready under the problem's rules for repair.
pub fn program_of(problem: &Problem, files: &[SourceFile]) -> Result<Program, SourceError> {
    let rules = &problem.build;
    let repair = Repair { enabled: rules.repair, encoding: rules.encoding };
    if problem.suite.probes.is_empty() && rules.provided.is_empty() {
        return source::prepare(files, &rules.languages, &repair);
    }
    let name = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
    let is_source = |file: &SourceFile| Language::of_file(&file.path).is_some();
    let tests =
        problem.suite.probes.iter().filter_map(|probe| Some(probe.test_file()?.name.clone()));
    let teachers: Vec<_> =
        rules.provided.iter().map(|file| name(&file.path)).chain(tests).collect();
    // A student's copies of the teacher's sources are neither rivals of the program nor parts of it.
    let is_copy = |file: &&SourceFile| {
        is_framework_file(&file.path) || (is_source(file) && teachers.contains(&name(&file.path)))
    };
    let mut own: Vec<_> = files.iter().filter(|file| !is_copy(file)).cloned().collect();
    if !own.iter().any(is_source) {
        match unit_for_headers(problem, &own, &teachers) {
            Some(unit) => own.push(unit),
            None => own = files.to_vec(),
        }
    }
    let has_binary = own.iter().any(|file| name(&file.path) == "main.rs");
    let shape =
        if has_binary && problem.suite.runs_main() { Shape::Program } else { Shape::Library };
    let mut program = source::prepare_as(shape, &own, &rules.languages, &repair)?;
    program.notes.extend(notes_on_replaced(problem, files));
    Ok(program)
}

/// Templates are handed in as headers alone, which a compiler needs a unit for.
fn unit_for_headers(
    problem: &Problem,
    files: &[SourceFile],
    teachers: &[String],
) -> Option<SourceFile> {
    let is_header = |file: &&SourceFile| {
        [".h", ".hpp", ".hh"].iter().any(|ending| file.path.ends_with(ending))
            && !teachers.contains(&file.path)
    };
    let includes: String =
        files.iter().filter(is_header).map(|it| format!("#include \"{}\"\n", it.path)).collect();
    let path =
        if problem.build.allow.contains(&Language::Cpp) { "headers.cpp" } else { "headers.c" };
    (!includes.is_empty()).then(|| SourceFile { path: path.into(), bytes: includes.into() })
}
