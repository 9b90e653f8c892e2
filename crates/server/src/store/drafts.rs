//! What students have in their editors.

use super::{Result, Sql, Store, from_json, moment, to_json};
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, params};
use seedjudge_core::cache::Key;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextFile {
    pub path: String,
    pub text: String,
}

pub struct Draft {
    pub at: Timestamp,
    pub files: Vec<TextFile>,
}

impl Draft {
    /// Equal for equal files.
    pub fn revision(&self) -> String {
        Key::of_files(self.files.iter().map(|it| (it.path.as_str(), it.text.as_bytes()))).hex()
    }
}

impl Store {
    pub fn draft(&self, account: &str, problem: &str) -> Result<Option<Draft>> {
        Ok(stored(&self.connection(), account, problem)?)
    }

    /// Replaces the revision `basis`. If another is there, nothing is saved, and that one is given.
    pub fn save_draft(
        &self,
        account: &str,
        problem: &str,
        basis: &str,
        draft: &Draft,
    ) -> Result<Option<Draft>> {
        self.write(|transaction| {
            let is_unseen = |old: &Draft| old.revision() != basis && old.files != draft.files;
            if let Some(unseen) = stored(transaction, account, problem)?.filter(is_unseen) {
                return Ok(Some(unseen));
            }
            let remove = "DELETE FROM drafts WHERE account = ? AND problem = ?";
            transaction.execute(remove, [account, problem])?;
            let row = params![account, problem, draft.at.as_millisecond(), to_json(&draft.files)?];
            transaction.execute("INSERT INTO drafts VALUES (?, ?, ?, ?)", row)?;
            Ok(None)
        })
    }
}

fn stored(connection: &Connection, account: &str, problem: &str) -> Sql<Option<Draft>> {
    let query =
        "SELECT at, files FROM drafts WHERE account = ? AND problem = ? ORDER BY at DESC LIMIT 1";
    let draft = connection.query_one(query, [account, problem], |row| {
        Ok(Draft { at: moment(row, 0)?, files: from_json(&row.get::<_, String>(1)?)? })
    });
    draft.optional()
}
