//! What the loaders' tests share.

use super::Problem;
use tempfile::TempDir;
pub use test_support::{folder, mangled, seeded};

/// Loads `name`. An error is its message and its hint, without the folder's path.
pub fn load(folder: &TempDir, name: &str) -> Result<Problem, String> {
    Problem::load(folder.path().join(name)).map_err(|error| {
        let said = format!("{error} / {}", error.hint().unwrap_or_default());
        said.replace(&format!("{}/", folder.path().display()), "")
    })
}

/// Each case as `name: input -> answer`.
pub fn cases(problem: &Problem) -> Vec<String> {
    let shown = |case: &super::Case| match case.seed {
        Some(_) => case.name.clone(),
        None => {
            let answer = case.expected.answer().map_or(&b"?"[..], |answer| answer);
            let input = &case.invocation.input;
            format!("{}: {} -> {}", case.name, input.escape_ascii(), answer.escape_ascii())
        }
    };
    problem.suite.cases.iter().map(shown).collect()
}
