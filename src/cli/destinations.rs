//! Refuses, before the grading, a destination that would fail or destroy something after it.

use super::output;
use rustix::fs::{Access, access};
use seedjudge_core::disk::real;
use seedjudge_core::model::InputError;
use std::path::Path;

pub fn check_destinations(written: &[&Path], read: &[&Path]) -> Result<(), InputError> {
    let mut taken: Vec<_> = read.iter().map(|path| real(path)).collect();
    for &path in written.iter().filter(|path| !output::is_stdout(path)) {
        let target = real(path);
        if target.is_dir() {
            return Err(InputError::in_file(path, "is a folder").with_hint("name a file in it"));
        }
        if target.exists() && !target.is_file() {
            continue;
        }
        if taken.contains(&target) {
            return Err(InputError::in_file(
                path,
                "this command already reads or writes that file",
            )
            .with_hint("give the new file a name of its own"));
        }
        if let Some(folder) = target.ancestors().skip(1).find(|folder| folder.exists()) {
            // The `.` makes a file that stands where a folder should fail too.
            access(folder.join("."), Access::WRITE_OK)
                .map_err(|error| InputError::io("write", path, &error.into()))?;
        }
        taken.push(target);
    }
    Ok(())
}
