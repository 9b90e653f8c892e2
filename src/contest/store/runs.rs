//! Runs, their sources and their judgements.

use super::{Store, moment, unreadable};
use crate::contest::judgement::Judgement;
use crate::model::{Language, SourceFile, Verdict};
use jiff::Timestamp;
use rusqlite::{Result, Row, Transaction, params};

#[derive(Clone, Debug)]
pub struct NewRun {
    pub at: Timestamp,
    pub team: String,
    pub letter: String,
    pub language: Language,
    pub files: Vec<SourceFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StoredRun {
    pub id: i64,
    pub at: Timestamp,
    pub team: String,
    pub letter: String,
    pub language: Language,
    /// That of its latest judgement, which stands while a rejudge waits.
    pub verdict: Option<Verdict>,
    pub round: i64,
    /// It has no judgement of this round yet.
    pub waiting: bool,
    /// The latest judgement has its hints.
    pub explained: bool,
}

/// One round of judging for one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub run: i64,
    pub round: i64,
    pub team: String,
    pub letter: String,
}

impl StoredRun {
    pub fn ticket(&self) -> Ticket {
        let (team, letter) = (self.team.clone(), self.letter.clone());
        Ticket { run: self.id, round: self.round, team, letter }
    }
}

impl Store {
    /// Stores a run that waits to be judged, or one together with its judgement.
    pub fn add_run(&self, run: &NewRun, judgement: Option<&Judgement>) -> Result<Ticket> {
        self.write(|transaction| {
            transaction.execute(
                "INSERT INTO runs (at, team, problem, language) VALUES (?, ?, ?, ?)",
                params![run.at.as_millisecond(), run.team, run.letter, run.language.id()],
            )?;
            let (team, letter) = (run.team.clone(), run.letter.clone());
            let ticket = Ticket { run: transaction.last_insert_rowid(), round: 1, team, letter };
            for file in &run.files {
                let values = params![ticket.run, file.path, file.bytes];
                transaction.execute("INSERT INTO files VALUES (?, ?, ?)", values)?;
            }
            if let Some(judgement) = judgement {
                insert_judgement(transaction, &ticket, judgement)?;
            }
            Ok(ticket)
        })
    }

    /// In the order in which they were made.
    pub fn runs(&self) -> Result<Vec<StoredRun>> {
        let query = "
            SELECT id, runs.at, team, problem, language, verdict, runs.round,
                   latest.round IS NOT runs.round, explained IS 1
            FROM runs LEFT JOIN judgements AS latest ON latest.run = id
                AND latest.round = (SELECT max(round) FROM judgements WHERE run = id)
            ORDER BY runs.at, id";
        self.rows(query, [], stored_run)
    }

    pub fn files(&self, run: i64) -> Result<Vec<SourceFile>> {
        self.rows("SELECT path, bytes FROM files WHERE run = ? ORDER BY path", [run], |row| {
            Ok(SourceFile { path: row.get(0)?, bytes: row.get(1)? })
        })
    }

    /// The latest first.
    pub fn judgements(&self, run: i64) -> Result<Vec<Judgement>> {
        let query =
            "SELECT verdict, explained, findings FROM judgements WHERE run = ? ORDER BY round DESC";
        self.rows(query, [run], |row| {
            let findings = serde_json::from_str(&row.get::<_, String>(2)?);
            Ok(Judgement {
                verdict: verdict(&row.get::<_, String>(0)?, 0)?,
                explained: row.get(1)?,
                findings: findings.map_err(|error| unreadable(2, error))?,
            })
        })
    }

    /// The first judgement of a round stands, and a second is dropped.
    pub fn record(&self, ticket: &Ticket, judgement: &Judgement) -> Result<()> {
        self.write(|transaction| insert_judgement(transaction, ticket, judgement))
    }

    /// Adds hints to a judgement, whose verdict stays as it is.
    pub fn record_explanation(&self, ticket: &Ticket, judgement: &Judgement) -> Result<()> {
        let update =
            "UPDATE judgements SET explained = 1, findings = ? WHERE run = ? AND round = ?";
        let values = params![findings_json(judgement)?, ticket.run, ticket.round];
        self.connection().execute(update, values).map(drop)
    }

    /// Opens a new round for the runs of a problem, or for one of them. The problem's revision
    /// rises in the same step, so that every run either is in this round or meets the new tests.
    pub fn open_round(&self, letter: &str, only: Option<i64>) -> Result<Vec<Ticket>> {
        self.write(|transaction| {
            let revise = "INSERT INTO revisions VALUES (?, 1)
                          ON CONFLICT DO UPDATE SET revision = revision + 1";
            transaction.execute(revise, [letter])?;
            let reopen = "UPDATE runs SET round = round + 1
                          WHERE problem = ?1 AND id = coalesce(?2, id) RETURNING id, round, team";
            let ticket = |row: &Row| {
                let (run, round, team) = row.try_into()?;
                Ok(Ticket { run, round, team, letter: letter.to_owned() })
            };
            transaction.prepare(reopen)?.query_map(params![letter, only], ticket)?.collect()
        })
    }

    pub fn revision(&self, letter: &str) -> Result<i64> {
        let query = "SELECT coalesce(max(revision), 0) FROM revisions WHERE problem = ?";
        self.connection().query_one(query, [letter], |row| row.get(0))
    }
}

fn insert_judgement(transaction: &Transaction, ticket: &Ticket, judged: &Judgement) -> Result<()> {
    let insert = "INSERT INTO judgements VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
    let (now, findings) = (Timestamp::now().as_millisecond(), findings_json(judged)?);
    let values =
        params![ticket.run, ticket.round, now, judged.verdict.code(), judged.explained, findings];
    transaction.execute(insert, values).map(drop)
}

fn findings_json(judgement: &Judgement) -> Result<String> {
    serde_json::to_string(&judgement.findings)
        .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

fn stored_run(row: &Row) -> Result<StoredRun> {
    let language: String = row.get(4)?;
    let language = Language::with_id(&language);
    Ok(StoredRun {
        id: row.get(0)?,
        at: moment(row, 1)?,
        team: row.get(2)?,
        letter: row.get(3)?,
        language: language.ok_or_else(|| unreadable(4, "an unknown language"))?,
        verdict: row.get::<_, Option<String>>(5)?.map(|code| verdict(&code, 5)).transpose()?,
        round: row.get(6)?,
        waiting: row.get(7)?,
        explained: row.get(8)?,
    })
}

fn verdict(code: &str, column: usize) -> Result<Verdict> {
    Verdict::from_code(code).ok_or_else(|| unreadable(column, "an unknown verdict"))
}
