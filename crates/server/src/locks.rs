//! Locks beside the database. The system lets go of each when its process dies, however that happens.

use seedjudge_core::model::InputError;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

/// Keeps a second server off a database for as long as the result is held.
pub fn claim(database: &Path) -> Result<File, InputError> {
    let (path, file) = open(database, "-server")?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            Err(InputError::in_file(database, "this is being served already")
                .with_hint("stop the other server first"))
        }
        Err(TryLockError::Error(error)) => Err(InputError::io("lock", &path, &error)),
    }
}

/// While the result is held, a live server leaves the rejudging to this process.
pub fn claim_rejudging(database: &Path) -> Result<File, InputError> {
    let (path, file) = open(database, "-rejudge")?;
    file.lock_shared().map_err(|error| InputError::io("lock", &path, &error))?;
    Ok(file)
}

pub fn is_being_rejudged(database: &Path) -> bool {
    let file = File::open(beside(database, "-rejudge"));
    file.is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}

fn open(database: &Path, ending: &str) -> Result<(PathBuf, File), InputError> {
    let path = beside(database, ending);
    let file = File::create(&path).map_err(|error| InputError::io("create", &path, &error))?;
    Ok((path, file))
}

fn beside(database: &Path, ending: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
