//! Judgements, and the rounds in which they are made.

use super::{Result, Sql, Store, StoredRun, Ticket, from_json, to_json, unreadable};
use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlResult, ValueRef};
use rusqlite::{Row, Transaction, params};
use seedjudge_core::model::{CaseRecord, Verdict};
use serde::{Serialize, de::DeserializeOwned};
use std::ops::Range;

/// How much has been looked for. Each step takes further builds, so no verdict waits for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Depth {
    Verdict = 0,
    Hints = 1,
    Fix = 2,
}

/// A judgement as it is stored.
pub struct Record {
    pub verdict: Verdict,
    pub depth: Depth,
    pub score: Option<f64>,
    /// That of the problem which it was made on.
    pub edition: Option<String>,
    /// JSON, in the layout of a contest or of a course.
    pub(super) findings: String,
}

/// Which runs of a problem are judged again.
pub enum Runs {
    /// Those that were made in this time.
    During(Range<Timestamp>),
    /// Those that have no verdict from this edition, a `JE` being none.
    NotJudgedOn(String),
}

impl Record {
    pub fn new(
        verdict: Verdict,
        depth: Depth,
        score: Option<f64>,
        edition: Option<String>,
        findings: &impl Serialize,
    ) -> Result<Self> {
        Ok(Self { verdict, depth, score, edition, findings: to_json(findings)? })
    }

    pub fn findings<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(from_json(&self.findings)?)
    }
}

impl Store {
    /// The latest first.
    pub fn judgements(&self, run: i64, most: u32) -> Result<Vec<Record>> {
        self.judgements_until(run, i64::MAX, most)
    }

    /// The one that stood when `run` was read, so that a page does not mix two moments.
    pub fn standing_judgement(&self, run: &StoredRun) -> Result<Option<Record>> {
        Ok(self.judgements_until(run.id, run.round - i64::from(run.waiting), 1)?.pop())
    }

    fn judgements_until(&self, run: i64, round: i64, most: u32) -> Result<Vec<Record>> {
        let query = "SELECT verdict, explained, score, edition, findings FROM judgements
                     WHERE run = ? AND round <= ? ORDER BY round DESC LIMIT ?";
        self.rows(query, params![run, round, most], |row| {
            let (code, depth, score, edition, findings) = row.try_into()?;
            Ok(Record { verdict: verdict(code)?, depth, score, edition, findings })
        })
    }

    /// That of the ticket's round, unless there is none yet or a later round has been opened.
    pub fn judgement_of(&self, ticket: &Ticket) -> Result<Option<Record>> {
        match self.state_of(ticket)? {
            (true, true) => Ok(self.judgements(ticket.run, 1)?.pop()),
            _ => Ok(None),
        }
    }

    /// The runs that are owed a judgement, in the order in which they were made.
    pub fn waiting(&self) -> Result<Vec<Ticket>> {
        let query = "SELECT id, round, team, problem FROM runs WHERE NOT withdrawn
            AND NOT EXISTS (SELECT 1 FROM judgements WHERE run = id AND round = runs.round)
            ORDER BY at, id";
        self.rows(query, [], |row| {
            let (run, round, account, problem) = row.try_into()?;
            Ok(Ticket { run, round, account, problem })
        })
    }

    pub fn is_waiting(&self, ticket: &Ticket) -> Result<bool> {
        Ok(self.state_of(ticket)? == (true, false))
    }

    /// Whether its round is the latest, and whether that has a judgement.
    fn state_of(&self, ticket: &Ticket) -> Result<(bool, bool)> {
        let query =
            "SELECT round = ?2, EXISTS (SELECT 1 FROM judgements WHERE run = ?1 AND round = ?2)
                     FROM runs WHERE id = ?1";
        self.row(query, [ticket.run, ticket.round], |row| row.try_into())
    }

    /// The first judgement of a round stands, and a second is dropped.
    pub fn record(&self, ticket: &Ticket, judgement: &Record) -> Result<()> {
        self.write(|transaction| insert_judgement(transaction, ticket, judgement))
    }

    /// Adds to a judgement, whose verdict and score stay as they are.
    pub fn record_explanation(
        &self,
        ticket: &Ticket,
        depth: Depth,
        findings: &impl Serialize,
    ) -> Result<()> {
        let update =
            "UPDATE judgements SET explained = ?, findings = ? WHERE run = ? AND round = ?";
        let values = params![depth as u8, to_json(findings)?, ticket.run, ticket.round];
        self.execute(update, values)
    }

    /// Opens a new round for runs of a problem. The problem's revision rises in the same step, so
    /// that every run either is in this round or meets the new tests.
    pub fn open_round(&self, problem: &str, runs: Runs) -> Result<Vec<Ticket>> {
        let (from, until, edition) = match runs {
            Runs::During(time) => (time.start.as_millisecond(), time.end.as_millisecond(), None),
            Runs::NotJudgedOn(edition) => (i64::MIN, i64::MAX, Some(edition)),
        };
        self.write(|transaction| {
            let revise = "INSERT INTO revisions VALUES (?, 1)
                          ON CONFLICT DO UPDATE SET revision = revision + 1";
            transaction.execute(revise, [problem])?;
            let reopen = "UPDATE runs SET round = round + 1
                WHERE problem = ?1 AND at >= ?3 AND at < ?4
                AND NOT EXISTS (SELECT 1 FROM judgements
                    WHERE run = id AND round = runs.round AND edition = ?2 AND verdict != 'JE')
                RETURNING id, round, team";
            let ticket = |row: &Row| {
                let (run, round, account) = row.try_into()?;
                Ok(Ticket { run, round, account, problem: problem.to_owned() })
            };
            let values = params![problem, edition, from, until];
            transaction.prepare(reopen)?.query_map(values, ticket)?.collect()
        })
    }

    /// Opens a new round for one run. Its problem is not read again, so it meets the same tests.
    pub fn repeat(&self, run: i64) -> Result<Ticket> {
        let reopen =
            "UPDATE runs SET round = round + 1 WHERE id = ? RETURNING round, team, problem";
        let (round, account, problem) =
            self.write(|transaction| transaction.query_one(reopen, [run], |row| row.try_into()))?;
        Ok(Ticket { run, round, account, problem })
    }

    pub fn add_edition(&self, id: &str, cases: &[CaseRecord]) -> Result<()> {
        let insert = "INSERT INTO editions VALUES (?, ?) ON CONFLICT DO NOTHING";
        self.execute(insert, [id, &to_json(&cases)?])
    }

    /// The cases of an edition that a judgement was made on.
    pub fn cases_of(&self, edition: &str) -> Result<Vec<CaseRecord>> {
        let query = "SELECT coalesce(max(cases), '[]') FROM editions WHERE id = ?";
        self.row(query, [edition], |row| from_json(&row.get::<_, String>(0)?))
    }

    pub fn revision(&self, problem: &str) -> Result<i64> {
        let query = "SELECT coalesce(max(revision), 0) FROM revisions WHERE problem = ?";
        self.row(query, [problem], |row| row.get(0))
    }
}

pub(super) fn insert_judgement(
    transaction: &Transaction,
    ticket: &Ticket,
    Record { verdict, depth, score, edition, findings }: &Record,
) -> Sql<()> {
    let insert = "INSERT INTO judgements VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?6 ->> 'source_digest')
                  ON CONFLICT DO NOTHING";
    let (now, code) = (Timestamp::now().as_millisecond(), verdict.code());
    let values =
        params![ticket.run, ticket.round, now, code, *depth as u8, findings, score, edition];
    transaction.execute(insert, values).map(drop)
}

impl FromSql for Depth {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Ok(match value.as_i64()? {
            0 => Self::Verdict,
            1 => Self::Hints,
            _ => Self::Fix,
        })
    }
}

pub(super) fn verdict(code: String) -> Sql<Verdict> {
    Verdict::from_code(&code).ok_or_else(|| unreadable(0, "an unknown verdict"))
}
