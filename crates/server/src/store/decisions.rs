//! What the staff have decided: about each student's work, and about an assignment as a whole.

use super::{Result, Sql, Store, from_json, to_json};
use rusqlite::{Connection, params, params_from_iter};
use seedjudge_grades::Decision;
use serde::{Deserialize, Serialize};

/// What can be said on any number of students' lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comment {
    pub text: String,
    pub points: Option<CommentPoints>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommentPoints {
    /// The name of a rubric's item, and the points that it had at the time.
    pub item: String,
    pub out_of: f64,
    /// What is added to the item's mark.
    pub change: f64,
}

impl Store {
    /// One account's or everyone's, each with its account and its problem.
    pub fn decisions(&self, account: Option<&str>) -> Result<Vec<(String, String, Decision)>> {
        let only = if account.is_some() { "WHERE account = ?" } else { "" };
        let query = format!("SELECT account, problem, decision FROM decisions {only}");
        self.rows(&query, params_from_iter(account), |row| {
            Ok((row.get(0)?, row.get(1)?, from_json(&row.get::<_, String>(2)?)?))
        })
    }

    /// Adds what an older format did not store. That is nobody's decision, and is in no history.
    pub fn complete_decision(
        &self,
        account: &str,
        problem: &str,
        complete: impl FnOnce(&mut Decision),
    ) -> Result<()> {
        self.write(|transaction| {
            let mut decision = read(transaction, account, problem)?;
            complete(&mut decision);
            write(transaction, account, problem, &decision)
        })
    }

    /// Each with its problem and its number.
    pub fn comments(&self) -> Result<Vec<(String, i64, Comment)>> {
        self.rows("SELECT problem, id, comment FROM comments", [], |row| {
            Ok((row.get(0)?, row.get(1)?, from_json(&row.get::<_, String>(2)?)?))
        })
    }

    /// The problems whose marks have been released.
    pub fn released(&self) -> Result<Vec<String>> {
        self.rows("SELECT problem FROM released", [], |row| row.get(0))
    }
}

pub(super) fn read(connection: &Connection, account: &str, problem: &str) -> Sql<Decision> {
    let query =
        "SELECT coalesce(max(decision), '{}') FROM decisions WHERE account = ? AND problem = ?";
    from_json(&connection.query_one(query, [account, problem], |row| row.get::<_, String>(0))?)
}

pub(super) fn write(
    connection: &Connection,
    account: &str,
    problem: &str,
    decision: &Decision,
) -> Sql<()> {
    let values = params![account, problem, to_json(decision)?];
    connection.execute("REPLACE INTO decisions VALUES (?, ?, ?)", values).map(drop)
}
