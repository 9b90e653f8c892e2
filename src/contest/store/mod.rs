//! The contest's SQLite database. Several processes may have it open at once.

mod accounts;
mod messages;
mod runs;
#[cfg(test)]
mod tests;

pub use messages::Message;
pub use runs::{NewRun, StoredRun, Ticket};

use super::ContestError;
use crate::model::InputError;
use jiff::Timestamp;
use rusqlite::{Connection, ErrorCode, Result, Row, Transaction, TransactionBehavior};
use std::fs::OpenOptions;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub const FILE_NAME: &str = "contest.db";
/// The version of the schema, kept as SQLite's `user_version`.
const FORMAT: i64 = 1;
/// "SdJg", which tells our database from another program's.
const APPLICATION_ID: i64 = 0x5364_4a67;

pub struct Store {
    connection: Mutex<Connection>,
}

impl Store {
    /// Opens the database in a contest's folder, or makes it.
    pub fn open(folder: &Path) -> Result<Self, ContestError> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            // It holds every team's source. SQLite gives its side files the same mode.
            let created = OpenOptions::new().create(true).append(true).mode(0o600).open(&path);
            created.map_err(|error| InputError::io("create", &path, &error))?;
        }
        let opened = Connection::open(&path).map_err(ContestError::from);
        opened.and_then(|connection| Self::new(connection, &path)).map_err(|error| match error {
            ContestError::Store(cause) if is_damage(&cause) => not_ours(&path, cause).into(),
            other => other,
        })
    }

    /// For a command that only reads, and so should leave no database behind.
    pub fn open_or_empty(folder: &Path) -> Result<Self, ContestError> {
        if folder.join(FILE_NAME).exists() { Self::open(folder) } else { Self::in_memory() }
    }

    pub fn in_memory() -> Result<Self, ContestError> {
        Self::new(Connection::open_in_memory()?, Path::new(FILE_NAME))
    }

    fn new(mut connection: Connection, path: &Path) -> Result<Self, ContestError> {
        connection.busy_timeout(Duration::from_secs(30))?;
        // FULL: a commit is on the disk before it returns, and so before a run is acknowledged.
        connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let number = |query| transaction.query_one(query, [], |row| row.get::<_, i64>(0));
        let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
        match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (APPLICATION_ID, FORMAT) => {}
            (APPLICATION_ID, format) if format > FORMAT => return Err(too_new(path, format).into()),
            (0, 0) if is_empty => {
                transaction.execute_batch(include_str!("schema.sql"))?;
                transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
                transaction.pragma_update(None, "user_version", FORMAT)?;
            }
            _ => return Err(not_ours(path, "another program wrote it").into()),
        }
        transaction.commit()?;
        match connection.execute_batch("PRAGMA journal_mode = WAL") {
            // Another process is opening it too, and will switch it. Either journal is safe.
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {}
            switched => switched?,
        }
        Ok(Self { connection: Mutex::new(connection) })
    }

    /// A number that changes when another process has written.
    pub fn outside_version(&self) -> Result<i64> {
        self.connection().query_one("PRAGMA data_version", [], |row| row.get(0))
    }

    pub fn unfreeze(&self, at: Timestamp) -> Result<()> {
        let insert = "INSERT INTO unfreezings VALUES (?)";
        self.connection().execute(insert, [at.as_millisecond()]).map(drop)
    }

    pub fn unfrozen_at(&self) -> Result<Option<Timestamp>> {
        let latest = "SELECT at FROM unfreezings ORDER BY at DESC LIMIT 1";
        Ok(self.rows(latest, [], |row| moment(row, 0))?.pop())
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn rows<T>(
        &self,
        query: &str,
        parameters: impl rusqlite::Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.connection().prepare(query)?.query_map(parameters, read)?.collect()
    }

    /// Takes the write lock first, so that what `change` reads cannot go stale.
    fn write<T>(&self, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = change(&transaction)?;
        transaction.commit().map(|()| result)
    }
}

fn moment(row: &Row, column: usize) -> Result<Timestamp> {
    Timestamp::from_millisecond(row.get(column)?).map_err(|error| unreadable(column, error))
}

fn unreadable(
    column: usize,
    cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, cause.into())
}

fn is_damage(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt))
}

fn not_ours(path: &Path, cause: impl std::fmt::Display) -> InputError {
    InputError::in_file(path, format_args!("this is not a sound contest database: {cause}"))
        .with_hint("put back a copy, or move the file away to start with no runs")
}

fn too_new(path: &Path, format: i64) -> InputError {
    let cause = format!("a newer seedjudge wrote this (format {format}; this one reads {FORMAT})");
    InputError::in_file(path, cause).with_hint("upgrade seedjudge to open it")
}
