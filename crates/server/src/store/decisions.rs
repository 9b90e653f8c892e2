//! What a teacher has decided about one student's work on one assignment.

use super::{Result, Store, from_json, to_json};
use rusqlite::params;
use seedjudge_grades::Decision;

impl Store {
    /// Each with its account and its problem, in the order of those.
    pub fn decisions(&self) -> Result<Vec<(String, String, Decision)>> {
        let query = "SELECT account, problem, decision FROM decisions ORDER BY account, problem";
        self.rows(query, [], |row| {
            Ok((row.get(0)?, row.get(1)?, from_json(&row.get::<_, String>(2)?)?))
        })
    }

    /// Changes a decision in one step, so that two forms about one student do not undo each other.
    pub fn decide(
        &self,
        account: &str,
        problem: &str,
        change: impl FnOnce(&mut Decision),
    ) -> Result<()> {
        self.write(|transaction| {
            let query =
                "SELECT coalesce(max(decision), '{}') FROM decisions WHERE account = ? AND problem = ?";
            let json: String =
                transaction.query_one(query, [account, problem], |row| row.get(0))?;
            let mut decision = from_json(&json)?;
            change(&mut decision);
            let values = params![account, problem, to_json(&decision)?];
            transaction.execute("REPLACE INTO decisions VALUES (?, ?, ?)", values).map(drop)
        })
    }
}
