//! A copy of the database as it is at one moment, while others go on writing to it.

use super::{APPLICATION_ID, BUSY_WAIT, Result, is_damage, not_ours};
use crate::ServerError;
use rusqlite::{Connection, OpenFlags};
use seedjudge_core::model::InputError;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// Gives how many runs the copy holds. The format stays as it is, so that a copy can be made before
/// an upgrade. `copy` appears whole or not at all, and replaces no file.
pub fn back_up(database: &Path, copy: &Path) -> Result<u32> {
    if !database.exists() {
        let error = InputError::in_file(database, "there is no database yet");
        return Err(error.with_hint("the first `seedjudge serve` makes it").into());
    }
    if copy.exists() {
        let error = InputError::in_file(copy, "it is there already, and nothing was written");
        return Err(error.with_hint("give --out the name of a new file").into());
    }
    let failed = |error| InputError::io("write", copy, &error);
    let whole = std::path::absolute(copy).map_err(failed)?;
    let folder = whole.parent().unwrap_or(&whole);
    std::fs::create_dir_all(folder).map_err(failed)?;
    // Its owner alone can read it.
    let partial = tempfile::NamedTempFile::new_in(folder).map_err(failed)?;
    let runs = copy_into(database, partial.path()).map_err(|error| match error {
        ServerError::Store(cause) if is_damage(&cause) => not_ours(database, cause).into(),
        other => other,
    })?;
    partial.as_file().sync_all().map_err(failed)?;
    partial.persist_noclobber(copy).map_err(|it| failed(it.error))?;
    File::open(folder).and_then(|it| it.sync_all()).map_err(failed)?;
    Ok(runs)
}

fn copy_into(database: &Path, empty: &Path) -> Result<u32> {
    let source = Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    source.busy_timeout(BUSY_WAIT)?;
    if source.query_one("PRAGMA application_id", [], |row| row.get::<_, i64>(0))? != APPLICATION_ID
    {
        return Err(not_ours(database, "another program wrote it").into());
    }
    source.execute("VACUUM INTO CAST(? AS TEXT)", [empty.as_os_str().as_bytes()])?;
    Ok(Connection::open(empty)?.query_one("SELECT count(*) FROM runs", [], |row| row.get(0))?)
}
