//! A case as files that a person can run a program on.

use super::output;
use seedjudge_core::model::InputError;
use seedjudge_judge::ReadyCase;
use std::path::{Path, PathBuf};

/// Writes `STEM.in` and whatever else the case has, and returns the path of that first file.
pub fn write(folder: &Path, stem: &str, case: &ReadyCase) -> Result<PathBuf, InputError> {
    for (name, bytes) in case.own_files().named(stem) {
        output::write(&folder.join(name), &bytes)?;
    }
    Ok(folder.join(format!("{stem}.in")))
}
