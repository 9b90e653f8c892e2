//! A folder of `NAME.in` files and their answers.

use crate::problem::saved::{self, Saved};
use crate::problem::{Case, Problem, tool};
use seedjudge_core::compare::{Expected, Matcher};
use seedjudge_core::model::{InputError, Mode};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The folder's cases in natural order, for the problem's next group.
pub fn cases(folder: &Path, mode: Mode, problem: &mut Problem) -> Result<Vec<Case>, InputError> {
    let warnings = &mut problem.checks.warnings;
    if folder.is_file() {
        return Err(InputError::in_file(folder, "this is a file, not a folder of cases")
            .with_hint("name the folder that holds NAME.in and NAME.out"));
    }
    let (mut inputs, mut answers) = (Vec::new(), Vec::new());
    for (name, path) in tool::files_under(folder)? {
        match split(&name) {
            Some((stem, Side::Input)) => inputs.push((stem.to_owned(), path)),
            Some((stem, Side::Answer)) => answers.push((stem.to_owned(), path)),
            None => warnings.push(format!("{} is not an input or an answer", path.display())),
        }
    }
    inputs.sort_by(|(a, _), (b, _)| natord::compare(a, b).then_with(|| a.cmp(b)));
    if let Some([(_, one), (_, other)]) = inputs.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(twice(one, other, "inputs"));
    }
    if inputs.is_empty() {
        return Err(InputError::in_file(folder, "there is no NAME.in file in this folder")
            .with_hint("a case is a file NAME.in, with its answer in NAME.out or NAME.ans"));
    }
    let answers = paired(&inputs, answers, warnings);
    let mut cases = Vec::new();
    for ((name, path), answers) in inputs.into_iter().zip(answers) {
        let input = case_file(&path, problem)?;
        let stdout = answer(&answers, problem)?.map_or(Matcher::AskReference, Matcher::from);
        let (group, expected) =
            (problem.suite.groups.len(), Expected { stdout, ..Expected::default() });
        let mut case = Case { name, group, expected, file: Some(path), ..Case::default() };
        case.set_input(&input, mode);
        case.forgive_editors(&input, mode);
        cases.push(case);
    }
    Ok(cases)
}

enum Side {
    Input,
    Answer,
}

fn split(name: &str) -> Option<(&str, Side)> {
    let (stem, ending) = name.rsplit_once('.')?;
    match ending.to_ascii_lowercase().as_str() {
        "in" => Some((stem, Side::Input)),
        "out" | "ans" => Some((stem, Side::Answer)),
        // Notepad adds this unasked, and Windows hides it.
        "txt" => split(stem),
        _ => None,
    }
}

/// The answer files of each input. Letter case counts only where it tells two inputs apart.
fn paired(
    inputs: &[(String, PathBuf)],
    answers: Vec<(String, PathBuf)>,
    warnings: &mut Vec<String>,
) -> Vec<Vec<PathBuf>> {
    let stems = || inputs.iter().map(|(stem, _)| stem).zip(0..);
    let exact: HashMap<_, usize> = stems().collect();
    let folded: HashMap<_, _> = stems().map(|(stem, at)| (stem.to_lowercase(), at)).collect();
    let mut paired = vec![Vec::new(); inputs.len()];
    for (stem, path) in answers {
        match exact.get(&stem).or_else(|| folded.get(&stem.to_lowercase())) {
            Some(&index) => paired[index].push(path),
            None => warnings.push(format!("{} is unpaired: there is no {stem}.in", path.display())),
        }
    }
    paired
}

fn answer(paths: &[PathBuf], problem: &mut Problem) -> Result<Option<Saved>, InputError> {
    let Some((first, others)) = paths.split_first() else { return Ok(None) };
    let answer = case_file(first, problem)?;
    for other in others {
        if case_file(other, problem)?.clean != answer.clean {
            return Err(twice(first, other, "answers"));
        }
    }
    Ok(Some(answer))
}

/// An input or an answer, read as sources are. Its oddities become a warning.
pub fn case_file(path: &Path, problem: &mut Problem) -> Result<Saved, InputError> {
    let mut saved = Saved::new(saved::read(path, saved::CASE_LIMIT)?);
    if problem.build.repair {
        saved.decode(problem.build.encoding);
    }
    problem.checks.warnings.extend(saved.warning(path));
    Ok(saved)
}

fn twice(one: &Path, other: &Path, what: &str) -> InputError {
    let cause = format!("{} and {} are two {what} of one case", one.display(), other.display());
    InputError::new(cause).with_hint("remove or rename one of them")
}
