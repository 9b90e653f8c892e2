//! Who decided what and when, and what it replaced. Nothing is ever taken out of it.

use super::{Answer, Comment, Result, Store, from_json, moment, to_json};
use crate::Account;
use jiff::Timestamp;
use rusqlite::params;
use seedjudge_grades::Decision;
use serde::{Deserialize, Serialize};

pub struct Entry {
    pub id: i64,
    pub at: Timestamp,
    pub by: Account,
    pub problem: String,
    pub undoes: Option<i64>,
    pub undone_by: Option<i64>,
    /// Each with its student, if it is about one.
    pub steps: Vec<(Option<String>, Step)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Decision { before: Box<Decision>, after: Box<Decision> },
    Comment { id: i64, before: Comment, after: Comment },
    Release { is_released: bool },
    HandIn { run: i64, is_withdrawn: bool },
    Answer { request: i64, before: Option<Answer>, after: Option<Answer> },
}

/// Which entries are wanted.
pub struct Span<'a> {
    /// The number of the latest.
    pub from: i64,
    pub most: u32,
    pub problem: Option<&'a str>,
    /// Those about one of these students, or about an assignment as a whole.
    pub students: Option<Vec<&'a str>>,
}

impl Store {
    /// The latest first, each with all its steps.
    pub fn history(&self, span: &Span) -> Result<Vec<Entry>> {
        let query = "
            SELECT id, at, staff, staff_name, problem, undoes,
                (SELECT id FROM history AS later WHERE later.undoes = history.id)
            FROM history WHERE id <= ?1 AND problem = coalesce(?2, problem)
                AND (?3 IS NULL OR EXISTS (SELECT 1 FROM steps WHERE entry = history.id
                    AND (account IS NULL OR account IN (SELECT value FROM json_each(?3)))))
            ORDER BY id DESC LIMIT ?4";
        let students = span.students.as_ref().map(to_json).transpose()?;
        let values = params![span.from, span.problem, students, span.most];
        let mut entries = self.rows(query, values, |row| {
            Ok(Entry {
                id: row.get(0)?,
                at: moment(row, 1)?,
                by: Account::new(&row.get::<_, String>(2)?, &row.get::<_, String>(3)?),
                problem: row.get(4)?,
                undoes: row.get(5)?,
                undone_by: row.get(6)?,
                steps: Vec::new(),
            })
        })?;
        for entry in &mut entries {
            let query = "SELECT account, step FROM steps WHERE entry = ? ORDER BY rowid";
            entry.steps = self.rows(query, [entry.id], |row| {
                Ok((row.get(0)?, from_json(&row.get::<_, String>(1)?)?))
            })?;
        }
        Ok(entries)
    }

    /// 0 if there is none.
    pub fn latest_entry(&self) -> Result<i64> {
        self.row("SELECT coalesce(max(id), 0) FROM history", [], |row| row.get(0))
    }

    /// The students that the entries after this one are about.
    pub fn decided_since(&self, entry: i64) -> Result<Vec<String>> {
        let query = "SELECT DISTINCT account FROM steps WHERE entry > ? AND account IS NOT NULL";
        self.rows(query, [entry], |row| row.get(0))
    }
}
