//! The files and folders that a problem file names.

use super::values::FilePath;
use seedjudge_core::model::InputError;
use seedjudge_core::toml_file::TomlFile;
use std::path::{Path, PathBuf};

/// Reads what `named` names. Its errors gain this line.
pub fn open<T>(
    toml: TomlFile,
    named: &FilePath,
    read: impl FnOnce(&Path) -> Result<T, InputError>,
) -> Result<T, InputError> {
    open_at(toml, named.offset(), named, read)
}

pub fn open_at<T>(
    toml: TomlFile,
    offset: usize,
    named: &str,
    read: impl FnOnce(&Path) -> Result<T, InputError>,
) -> Result<T, InputError> {
    if named.is_empty() {
        let hint = "name a file or a folder, or remove the setting";
        return Err(toml.error_at(offset, "this path is empty", hint));
    }
    read(&located(toml, named)).map_err(|error| {
        let hint = error.hint().unwrap_or("paths are relative to the problem file's folder");
        toml.error_at(offset, &error, hint)
    })
}

pub fn located(toml: TomlFile, named: &str) -> PathBuf {
    let folder = toml.path.parent().unwrap_or("".as_ref());
    folder.join(named.replace('\\', "/")).components().collect()
}
