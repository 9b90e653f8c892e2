//! The SQLite database of a contest or a course. Several processes may have it open at once.

mod accounts;
mod backup;
mod claims;
mod deciding;
mod decisions;
mod drafts;
mod history;
mod judgements;
mod listing;
mod lms;
mod messages;
mod requests;
mod runs;
#[cfg(test)]
mod tests;

pub use accounts::Session;
pub use backup::back_up;
pub use claims::Claims;
pub use deciding::{Deciding, Undecided};
pub use decisions::{Comment, CommentPoints};
pub use drafts::{Draft, TextFile};
pub use history::{Entry, Span, Step};
pub use judgements::{Depth, Record, Runs};
pub use listing::Listing;
pub use lms::LmsRecord;
pub use messages::{Message, NewMessage};
pub use requests::{Answer, NewRequest, Request};
pub use runs::{Added, NewRun, StoredRun, Ticket};
pub use rusqlite::Error as DatabaseError;

use super::ServerError;
use jiff::Timestamp;
use rusqlite::{Connection, ErrorCode, Params, Row, Transaction, TransactionBehavior};
use seedjudge_core::model::InputError;
use serde::{Serialize, de::DeserializeOwned};
use std::fs::OpenOptions;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What makes each format of the schema from the one before it.
const MIGRATIONS: [&str; 3] =
    [include_str!("format-1.sql"), include_str!("format-2.sql"), include_str!("format-3.sql")];
/// The version of the schema, kept as SQLite's `user_version`.
const FORMAT: i64 = MIGRATIONS.len() as i64;
/// "SdJg", which tells our database from another program's.
const APPLICATION_ID: i64 = 0x5364_4a67;
/// For another process to finish writing.
const BUSY_WAIT: Duration = Duration::from_secs(30);

type Result<T> = std::result::Result<T, ServerError>;
/// The result of a step inside a query or a transaction.
type Sql<T> = rusqlite::Result<T>;

pub struct Store {
    /// Where it is, or would be if it were not in memory.
    pub path: PathBuf,
    connection: Mutex<Connection>,
}

impl Store {
    /// Opens the database, or makes it.
    pub fn open(path: PathBuf) -> Result<Self> {
        if !path.exists() {
            // It holds everyone's sources. SQLite gives its side files the same mode.
            let created = OpenOptions::new().create(true).append(true).mode(0o600).open(&path);
            created.map_err(|error| InputError::io("create", &path, &error))?;
        }
        let opened = Connection::open(&path).map_err(ServerError::from);
        opened.and_then(|connection| Self::new(connection, &path)).map_err(|error| match error {
            ServerError::Store(cause) if is_damage(&cause) => not_ours(&path, cause).into(),
            other => other,
        })
    }

    /// For a command that only reads, and so should leave no database behind.
    pub fn open_or_empty(path: PathBuf) -> Result<Self> {
        if path.exists() { Self::open(path) } else { Self::in_memory(path) }
    }

    pub fn in_memory(path: PathBuf) -> Result<Self> {
        Self::new(Connection::open_in_memory()?, &path)
    }

    fn new(mut connection: Connection, path: &Path) -> Result<Self> {
        connection.busy_timeout(BUSY_WAIT)?;
        // FULL: a commit is on the disk before it returns, and so before a run is acknowledged.
        connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let number = |query| transaction.query_one(query, [], |row| row.get::<_, i64>(0));
        let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
        match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (APPLICATION_ID, FORMAT) => {}
            (APPLICATION_ID, format) if format > FORMAT => return Err(too_new(path, format).into()),
            (APPLICATION_ID, format @ 1..) => migrate(&transaction, format)?,
            (0, 0) if is_empty => {
                transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
                migrate(&transaction, 0)?;
            }
            _ => return Err(not_ours(path, "another program wrote it").into()),
        }
        transaction.commit()?;
        match connection.execute_batch("PRAGMA journal_mode = WAL") {
            // Another process is opening it too, and will switch it. Either journal is safe.
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {}
            switched => switched?,
        }
        Ok(Self { path: path.to_owned(), connection: Mutex::new(connection) })
    }

    /// A number that changes when another process has written.
    pub fn outside_version(&self) -> Result<i64> {
        self.row("PRAGMA data_version", [], |row| row.get(0))
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn execute(&self, statement: &str, parameters: impl Params) -> Result<()> {
        Ok(self.connection().execute(statement, parameters).map(drop)?)
    }

    fn row<T>(&self, query: &str, parameters: impl Params, read: fn(&Row) -> Sql<T>) -> Result<T> {
        Ok(self.connection().query_one(query, parameters, read)?)
    }

    fn rows<T>(
        &self,
        query: &str,
        parameters: impl Params,
        read: fn(&Row) -> Sql<T>,
    ) -> Result<Vec<T>> {
        self.connection().prepare(query)?.query_map(parameters, read)?.map(|row| Ok(row?)).collect()
    }

    /// Takes the write lock first, so that what `change` reads cannot go stale.
    fn write<T>(&self, change: impl FnOnce(&Transaction) -> Sql<T>) -> Result<T> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = change(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }
}

fn migrate(transaction: &Transaction, from: i64) -> Sql<()> {
    for migration in &MIGRATIONS[from as usize..] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "user_version", FORMAT)
}

fn to_json(value: &impl Serialize) -> Sql<String> {
    serde_json::to_string(value).map_err(|it| rusqlite::Error::ToSqlConversionFailure(it.into()))
}

fn from_json<T: DeserializeOwned>(text: &str) -> Sql<T> {
    serde_json::from_str(text).map_err(|error| unreadable(0, error))
}

fn moment(row: &Row, column: usize) -> Sql<Timestamp> {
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
    let kind = path.file_stem().unwrap_or_default().display();
    InputError::in_file(path, format_args!("this is not a sound {kind} database: {cause}"))
        .with_hint("put back a copy, or move the file away to start with no runs")
}

fn too_new(path: &Path, format: i64) -> InputError {
    let cause = format!("a newer seedjudge wrote this (format {format}; this one reads {FORMAT})");
    InputError::in_file(path, cause).with_hint("upgrade seedjudge to open it")
}
