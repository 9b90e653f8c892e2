//! The problem's own programs.

use super::hand_in::placed;
use super::keys::ProblemFile;
use super::paths::open;
use super::values::FilePath;
use crate::problem::tool::{self, Tool};
use crate::problem::{Judging, Mistake, Problem, Protocol, Reference};
use seedjudge_core::model::{InputError, SourceFile};
use seedjudge_core::toml_file::TomlFile;
use std::path::Path;

pub fn read(toml: TomlFile, file: &ProblemFile, problem: &mut Problem) -> Result<(), InputError> {
    let mut support = Vec::new();
    for path in file.support.iter().flatten() {
        support.extend(open(toml, path, support_files)?);
    }
    let languages = problem.build.languages.clone();
    let program =
        |named: &FilePath| open(toml, named, |path| Tool::read(path, &support, &languages));
    // What only a command builds may be in any language.
    let solution = |named: &FilePath| match super::commands::has_only_commands(file) {
        true => open(toml, named, Tool::of_any_files),
        false => program(named),
    };
    problem.answers.reference = match &file.reference {
        Some(named) if **named == "builtin:monster" => Some(Reference::Monster),
        Some(named) if named.starts_with("builtin:") => {
            let hint = "the only built-in one is \"builtin:monster\"";
            return Err(toml.error(named, "`reference` takes a source file", hint));
        }
        Some(named) => Some(Reference::Program(placed(problem, solution(named)?)?)),
        None => None,
    };
    problem.suite.generator = file.generator.as_ref().map(program).transpose()?;
    problem.suite.validators.extend(file.validator.as_ref().map(program).transpose()?);
    problem.answers.judging = judging(toml, file, program)?;
    for mistake in file.mistake.iter().flatten() {
        let usual = "It fails in the same way as a mistake that the teacher knows.";
        let hint = mistake.hint.as_deref().unwrap_or(usual).trim().to_owned();
        let tool = placed(problem, solution(&mistake.source)?)?;
        problem.checks.mistakes.push(Mistake { tool, hint });
    }
    Ok(())
}

/// A support folder keeps its name, so that `#include "lib/a.h"` reads as it does on disk.
pub fn support_files(path: &Path) -> Result<Vec<SourceFile>, InputError> {
    let mut files = tool::sources(path)?;
    if let Some(folder) = path.file_name()
        && path.is_dir()
    {
        files.iter_mut().for_each(|file| file.path = format!("{}/{}", folder.display(), file.path));
    }
    Ok(files)
}

fn judging(
    toml: TomlFile,
    file: &ProblemFile,
    program: impl Fn(&FilePath) -> Result<Tool, InputError>,
) -> Result<Judging, InputError> {
    let checker = file.compare.as_ref().and_then(|table| table.checker.as_ref());
    let protocol = file.compare.as_ref().and_then(|table| table.protocol.as_ref());
    match (&file.interactor, checker, protocol) {
        (Some(_), Some(checker), _) => Err(toml.error(
            checker,
            "there is both a checker and an interactor",
            "remove the checker: the interactor gives the verdict",
        )),
        (_, None, Some(protocol)) => Err(toml.error(
            protocol,
            "`protocol` is how a checker is called, and there is no checker",
            "add checker = \"FILE\" under [compare], or remove this line",
        )),
        (Some(interactor), None, None) => Ok(Judging::Interactor(program(interactor)?)),
        (None, Some(checker), protocol) => {
            Ok(Judging::Checker(program(checker)?, protocol.map_or(Protocol::Icpc, |it| it.0)))
        }
        (None, None, None) => Ok(Judging::Compare),
    }
}
