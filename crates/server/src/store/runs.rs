//! Runs and their sources.

use super::judgements::{Depth, Record, insert_judgement, verdict};
use super::{Result, Sql, Store, moment, unreadable};
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, Transaction, params, params_from_iter};
use seedjudge_core::model::{Language, Size, SourceFile, Verdict};
use std::hash::{Hash, Hasher};

/// For all that one account has ever sent, so that nobody can fill the disk.
const ROOM: Size = Size(256 << 20);

#[derive(Clone, Debug)]
pub struct NewRun {
    pub at: Timestamp,
    pub account: String,
    pub problem: String,
    pub language: Language,
    pub files: Vec<SourceFile>,
    /// Equal for one form that is sent twice.
    pub sending: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredRun {
    pub id: i64,
    pub at: Timestamp,
    pub account: String,
    pub problem: String,
    pub language: Language,
    pub round: i64,
    /// It has no judgement of this round yet.
    pub waiting: bool,
    /// This and the next three are of its latest judgement, which stands while a rejudge waits.
    pub verdict: Option<Verdict>,
    pub depth: Depth,
    pub score: Option<f64>,
    pub edition: Option<String>,
    /// That of the judgement before.
    pub earlier_score: Option<f64>,
    /// In a course, the hash of its sources. Empty until it is judged.
    pub source: String,
}

/// One round of judging for one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub run: i64,
    pub round: i64,
    pub account: String,
    pub problem: String,
}

pub enum Added {
    New(Ticket),
    /// The same sending made this run.
    Already(i64),
    NoAttemptLeft,
    NoRoomLeft(Size),
}

impl StoredRun {
    pub fn ticket(&self) -> Ticket {
        let (account, problem) = (self.account.clone(), self.problem.clone());
        Ticket { run: self.id, round: self.round, account, problem }
    }

    pub fn has_failed(&self) -> bool {
        self.verdict.is_some_and(|it| !matches!(it, Verdict::Accepted | Verdict::JudgeError))
    }

    /// Its verdict stands, and came from other tests than those of this edition.
    pub fn is_older_than(&self, edition: &str) -> bool {
        !self.waiting && self.edition.as_ref().is_some_and(|own| own != edition)
    }
}

/// The rest follows from these.
impl Hash for StoredRun {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.id, self.round, self.waiting, self.verdict, self.depth).hash(hasher);
    }
}

impl Store {
    /// Stores a run that waits to be judged, or one together with its judgement.
    pub fn add_run(&self, run: &NewRun, judgement: Option<&Record>) -> Result<Ticket> {
        self.write(|transaction| {
            let ticket = insert_run(transaction, run)?;
            judgement.map(|it| insert_judgement(transaction, &ticket, it)).transpose()?;
            Ok(ticket)
        })
    }

    /// Counts and stores in one step, so that two runs sent at once cannot share the last attempt.
    pub fn admit(&self, run: &NewRun, attempts: Option<u32>) -> Result<Added> {
        self.write(|transaction| {
            let known = run.sending.as_ref().map(|key| with_key(transaction, &run.account, key));
            if let Some(known) = known.transpose()?.flatten() {
                return Ok(Added::Already(known));
            }
            let usage =
                "SELECT count(DISTINCT id) FILTER (WHERE problem = ?2 AND NOT withdrawn), total(length(bytes))
                         FROM runs LEFT JOIN files ON run = id WHERE team = ?1";
            let (used, bytes): (u32, f64) =
                transaction.query_one(usage, [&run.account, &run.problem], |row| row.try_into())?;
            Ok(match attempts {
                Some(most) if used >= most => Added::NoAttemptLeft,
                _ if bytes >= ROOM.0 as f64 => Added::NoRoomLeft(ROOM),
                _ => Added::New(insert_run(transaction, run)?),
            })
        })
    }

    pub fn run_with_key(&self, account: &str, sending: &str) -> Result<Option<i64>> {
        Ok(with_key(&self.connection(), account, sending)?)
    }

    /// One account's or everyone's, in the order in which they were made.
    pub fn runs(&self, account: Option<&str>) -> Result<Vec<StoredRun>> {
        let query = format!(
            "SELECT id, runs.at, team, problem, language, runs.round, latest.round IS NOT runs.round,
                    verdict, coalesce(explained, 0), score, edition,
                    (SELECT score FROM judgements INDEXED BY judgements_in_brief
                     WHERE run = id AND round < latest.round ORDER BY round DESC),
                    coalesce(source, '')
             FROM runs LEFT JOIN judgements AS latest INDEXED BY judgements_in_brief
                 ON latest.run = id AND latest.round = (SELECT max(round) FROM judgements WHERE run = id)
             WHERE NOT withdrawn {} ORDER BY runs.at, id",
            if account.is_some() { "AND team = ?" } else { "" }
        );
        self.rows(&query, params_from_iter(account), stored_run)
    }

    /// The name of whoever handed it in for the student.
    pub fn handed_in_by(&self, run: i64) -> Result<Option<String>> {
        self.row("SELECT staff FROM runs WHERE id = ?", [run], |row| row.get(0))
    }

    pub fn files(&self, run: i64) -> Result<Vec<SourceFile>> {
        self.rows("SELECT path, bytes FROM files WHERE run = ? ORDER BY path", [run], |row| {
            Ok(SourceFile { path: row.get(0)?, bytes: row.get(1)? })
        })
    }
}

pub(super) fn with_key(connection: &Connection, account: &str, sending: &str) -> Sql<Option<i64>> {
    let query = "SELECT id FROM runs WHERE team = ? AND sending = ?";
    connection.query_one(query, [account, sending], |row| row.get(0)).optional()
}

pub(super) fn insert_run(transaction: &Transaction, run: &NewRun) -> Sql<Ticket> {
    transaction.execute(
        "INSERT INTO runs (at, team, problem, language, sending) VALUES (?, ?, ?, ?, ?)",
        params![run.at.as_millisecond(), run.account, run.problem, run.language.id(), run.sending],
    )?;
    let (account, problem) = (run.account.clone(), run.problem.clone());
    let ticket = Ticket { run: transaction.last_insert_rowid(), round: 1, account, problem };
    for file in &run.files {
        let values = params![ticket.run, file.path, file.bytes];
        transaction.execute("INSERT INTO files VALUES (?, ?, ?)", values)?;
    }
    Ok(ticket)
}

fn stored_run(row: &Row) -> Sql<StoredRun> {
    let language = Language::with_id(&row.get::<_, String>(4)?);
    Ok(StoredRun {
        id: row.get(0)?,
        at: moment(row, 1)?,
        account: row.get(2)?,
        problem: row.get(3)?,
        language: language.ok_or_else(|| unreadable(4, "an unknown language"))?,
        round: row.get(5)?,
        waiting: row.get(6)?,
        verdict: row.get::<_, Option<_>>(7)?.map(verdict).transpose()?,
        depth: row.get(8)?,
        score: row.get(9)?,
        edition: row.get(10)?,
        earlier_score: row.get(11)?,
        source: row.get(12)?,
    })
}
