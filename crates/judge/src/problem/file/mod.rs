//! The TOML problem file: read into a [`ProblemFile`], then lowered to a [`Problem`].

pub mod case_keys;
mod commands;
mod functions;
mod groups;
mod hand_in;
pub mod keys;
pub mod languages;
mod named;
mod paths;
mod programs;
mod rules;
mod settings;
mod stored;
mod student_tests;
#[cfg(test)]
mod tests;
mod unit_tests;
pub mod values;
mod withheld;

use super::{Problem, figures, saved};
use keys::{FORMAT, ProblemFile};
use seedjudge_core::model::InputError;
use seedjudge_core::toml_file::TomlFile;
use std::path::Path;

pub fn load(path: &Path, name: String) -> Result<Problem, InputError> {
    let text = saved::read_text(path)?;
    let toml = TomlFile { path, text: &text };
    let file: ProblemFile = toml.parse(FORMAT)?;

    let mut problem = Problem::blank(path, name);
    problem.title = file.title.clone().unwrap_or(problem.title);
    if let Some(named) = &file.statement {
        paths::open(toml, named, |path| read_statement(path, &mut problem))?;
    }
    problem.build = settings::build_rules(toml, &file)?;
    problem.limits = file.limits.as_ref().map(settings::limits).unwrap_or_default();
    problem.suite.give_up_after = file.give_up_after.map(usize::from);
    problem.checks.fixes = file.fixes.as_ref().map(|it| it.0).unwrap_or_default();
    functions::read_files(toml, &file, &mut problem)?;
    programs::read(toml, &file, &mut problem)?;
    groups::read(toml, &file, &mut problem)?;
    problem.build.student_tests = problem.suite.student_tests().map(str::to_owned).collect();
    if problem.suite.has_student_tests() {
        crate::student_tests::look_alikes(&problem)?;
    }
    if commands::has_only_commands(&file) {
        problem.limits = commands::limits(&file, problem.limits);
    }
    problem.late = settings::late(toml, &file)?;
    problem.rubric = settings::rubric(toml, &file)?;
    Ok(problem)
}

fn read_statement(path: &Path, problem: &mut Problem) -> Result<(), InputError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if figures::is_pdf(&name) {
        problem.figures.push((name.into_owned(), saved::read(path, saved::TEXT_LIMIT)?.into()));
    } else {
        problem.statement = Some(saved::read_text(path)?);
        figures::read_pictures(problem, |it| {
            saved::read(&path.with_file_name(it), saved::TEXT_LIMIT)
        });
    }
    Ok(())
}
