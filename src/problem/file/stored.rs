//! A folder of `NAME.in` files and their answers.

use crate::compare::Expected;
use crate::model::{InputError, Invocation};
use crate::problem::{Case, saved, tool};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The folder's cases in natural order. Oddities in its files go to `warnings`.
pub fn cases(
    folder: &Path,
    group: usize,
    warnings: &mut Vec<String>,
) -> Result<Vec<Case>, InputError> {
    if folder.is_file() {
        return Err(InputError::in_file(folder, "this is a file, not a folder of cases")
            .with_hint("name the folder that holds NAME.in and NAME.out"));
    }
    let (mut inputs, mut answers) = (Vec::new(), Vec::new());
    for (name, path) in tool::files_under(folder)? {
        match split(&name) {
            Some((stem, Role::Input)) => inputs.push((stem.to_owned(), path)),
            Some((stem, Role::Answer)) => answers.push((stem.to_owned(), path)),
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
        let mut input = read(&path, warnings)?;
        if input.lacks_final_newline() {
            input.bytes.push(b'\n');
        }
        let expected = answer(&answers, warnings)?.map(Expected::output).unwrap_or_default();
        let invocation = Invocation::with_input(input.bytes);
        cases.push(Case { name, group, seed: None, invocation, expected, file: Some(path) });
    }
    Ok(cases)
}

enum Role {
    Input,
    Answer,
}

fn split(name: &str) -> Option<(&str, Role)> {
    let (stem, ending) = name.rsplit_once('.')?;
    match ending.to_ascii_lowercase().as_str() {
        "in" => Some((stem, Role::Input)),
        "out" | "ans" => Some((stem, Role::Answer)),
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

fn answer(paths: &[PathBuf], warnings: &mut Vec<String>) -> Result<Option<Vec<u8>>, InputError> {
    let Some((first, others)) = paths.split_first() else { return Ok(None) };
    let answer = read(first, warnings)?.bytes;
    for other in others {
        if read(other, warnings)?.bytes != answer {
            return Err(twice(first, other, "answers"));
        }
    }
    Ok(Some(answer))
}

fn read(path: &Path, warnings: &mut Vec<String>) -> Result<saved::Cleaned, InputError> {
    let cleaned = saved::clean(saved::read(path, saved::CASE_LIMIT)?);
    warnings.extend(cleaned.warning(path));
    Ok(cleaned)
}

fn twice(one: &Path, other: &Path, what: &str) -> InputError {
    let cause = format!("{} and {} are two {what} of one case", one.display(), other.display());
    InputError::new(cause).with_hint("remove or rename one of them")
}
