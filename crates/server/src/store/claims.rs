//! Who is marking whom. It is on the disk, since a marker's page outlives a restart of the server.

use super::{Result, Sql, Store};
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, params};

/// A page that is in view renews its claim each minute. This allows for a short break.
const CLAIM_LIFE: SignedDuration = SignedDuration::from_mins(15);

/// The ids of a student and a marker. A student has several where markers opened the page by hand.
pub struct Claims(Vec<(String, String)>);

impl Claims {
    pub fn markers_of<'a>(&'a self, student: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(id, _)| id == student).map(|(_, marker)| marker.as_str())
    }
}

impl Store {
    pub fn claims(&self, problem: &str) -> Result<Claims> {
        Ok(live(&self.connection(), problem)?)
    }

    /// Whoever else has the student: a marker who is at work there keeps them away too.
    pub fn claim(&self, problem: &str, marker: &str, student: &str) -> Result<()> {
        self.write(|transaction| exchange(transaction, problem, marker, Some(student), None))
    }

    /// Claims the first of the students whom no other marker has. `left` is given up, and so is any
    /// that another marker has too: else each of the two would keep the other away.
    pub fn claim_first<'a>(
        &self,
        problem: &str,
        marker: &str,
        students: &[&'a str],
        left: Option<&str>,
    ) -> Result<Option<&'a str>> {
        self.write(|transaction| {
            let claims = live(transaction, problem)?;
            let is_free = |id: &&str| claims.markers_of(id).all(|holder| holder == marker);
            let first = students.iter().copied().find(is_free);
            exchange(transaction, problem, marker, first, left)?;
            let leave_shared =
                "DELETE FROM claims WHERE problem = ?1 AND marker = ?2 AND account IN
                (SELECT account FROM claims WHERE problem = ?1 AND marker <> ?2)";
            transaction.execute(leave_shared, [problem, marker])?;
            Ok(first)
        })
    }
}

fn exchange(
    connection: &Connection,
    problem: &str,
    marker: &str,
    taken: Option<&str>,
    left: Option<&str>,
) -> Sql<()> {
    let end = "DELETE FROM claims WHERE at <= ?
               OR (problem = ? AND marker = ? AND account IN (?, ?))";
    connection.execute(end, params![oldest(), problem, marker, taken, left])?;
    if taken.is_some() {
        let values = params![taken, problem, marker, Timestamp::now().as_millisecond()];
        connection.execute("INSERT INTO claims VALUES (?, ?, ?, ?)", values)?;
    }
    Ok(())
}

/// The latest first, since that marker is the likeliest to be there still.
fn live(connection: &Connection, problem: &str) -> Sql<Claims> {
    let query = "SELECT account, marker FROM claims WHERE problem = ? AND at > ? ORDER BY at DESC";
    let mut query = connection.prepare(query)?;
    let rows = query.query_map(params![problem, oldest()], |row| row.try_into())?;
    Ok(Claims(rows.collect::<Sql<_>>()?))
}

fn oldest() -> i64 {
    (Timestamp::now() - CLAIM_LIFE).as_millisecond()
}
