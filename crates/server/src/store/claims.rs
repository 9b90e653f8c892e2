//! Who is marking whom. It is on the disk, since a marker's page outlives a restart of the server.

use super::{Result, Sql, Store};
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, params};
use std::collections::HashMap;

/// A page that is in view renews its claim each minute. This allows for a short break.
const CLAIM_LIFE: SignedDuration = SignedDuration::from_mins(15);

impl Store {
    /// Each marker's id, by the id of the student.
    pub fn claims(&self, problem: &str) -> Result<HashMap<String, String>> {
        Ok(live(&self.connection(), problem)?)
    }

    /// Claims the first of the students whom no other marker has. `left` is given up.
    pub fn claim_first<'a>(
        &self,
        problem: &str,
        marker: &str,
        students: &[&'a str],
        left: Option<&str>,
    ) -> Result<Option<&'a str>> {
        self.write(|transaction| {
            let claims = live(transaction, problem)?;
            let is_free = |id: &&str| claims.get(*id).is_none_or(|holder| holder == marker);
            let first = students.iter().copied().find(is_free);
            let end = "DELETE FROM claims WHERE at <= ?
                       OR (problem = ? AND marker = ? AND account IN (?, ?))";
            transaction.execute(end, params![oldest(), problem, marker, first, left])?;
            if first.is_some() {
                let values = params![first, problem, marker, Timestamp::now().as_millisecond()];
                transaction.execute("INSERT INTO claims VALUES (?, ?, ?, ?)", values)?;
            }
            Ok(first)
        })
    }
}

fn live(connection: &Connection, problem: &str) -> Sql<HashMap<String, String>> {
    let query = "SELECT account, marker FROM claims WHERE problem = ? AND at > ?";
    let mut query = connection.prepare(query)?;
    query.query_map(params![problem, oldest()], |row| <(String, String)>::try_from(row))?.collect()
}

fn oldest() -> i64 {
    (Timestamp::now() - CLAIM_LIFE).as_millisecond()
}
