//! Finding the programs that a problem lets submissions run.

use super::SandboxError;
use std::os::unix::fs::PermissionsExt;
use std::{env, path::PathBuf};

/// Where students and their scripts expect the usual programs to be.
pub const USUAL_FOLDERS: [&str; 2] = ["/usr/bin", "/bin"];

/// Each path by which these may be run: `ls` is both `/usr/bin/ls` and `/bin/ls` on most machines.
/// A name that is in neither folder is looked for on our own `PATH`.
pub fn locate_programs(names: &[String]) -> Result<Vec<PathBuf>, SandboxError> {
    let is_program = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    let own_path = env::var_os("PATH").unwrap_or_default();
    let mut paths = Vec::new();
    for name in names {
        // Joining a full path to a folder gives that path.
        let usual = USUAL_FOLDERS.map(|folder| PathBuf::from(folder).join(name));
        let mut found: Vec<_> = usual.into_iter().filter(is_program).collect();
        if found.is_empty() {
            // A relative entry could find a "program" among the submissions.
            let folders = env::split_paths(&own_path).filter(|folder| folder.is_absolute());
            let other = folders.map(|folder| folder.join(name)).find(is_program);
            found.push(other.ok_or_else(|| SandboxError::MissingProgram(name.clone()))?);
        }
        paths.extend(found);
    }
    Ok(paths)
}
