//! Questions, answers and announcements.

use super::{Store, moment};
use jiff::Timestamp;
use rusqlite::{Result, params};

/// A team's question, or an announcement, which has no team and no question.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub id: i64,
    pub at: Timestamp,
    pub team: Option<String>,
    pub letter: Option<String>,
    pub question: Option<String>,
    pub answer: Option<String>,
    /// Every team may read it.
    pub public: bool,
}

impl Store {
    pub fn ask(&self, team: &str, letter: Option<&str>, question: &str) -> Result<()> {
        let insert =
            "INSERT INTO messages (at, team, problem, question, public) VALUES (?, ?, ?, ?, 0)";
        let values = params![Timestamp::now().as_millisecond(), team, letter, question];
        self.connection().execute(insert, values).map(drop)
    }

    pub fn announce(&self, letter: Option<&str>, text: &str) -> Result<()> {
        let insert = "INSERT INTO messages (at, problem, answer, public) VALUES (?, ?, ?, 1)";
        let values = params![Timestamp::now().as_millisecond(), letter, text];
        self.connection().execute(insert, values).map(drop)
    }

    /// False when there is no such question, or another judge has answered it meanwhile.
    pub fn answer(&self, id: i64, answer: &str, public: bool) -> Result<bool> {
        let update = "UPDATE messages SET answer = ?, public = ? WHERE id = ? AND answer IS NULL";
        Ok(self.connection().execute(update, params![answer, public, id])? == 1)
    }

    /// The newest first.
    pub fn messages(&self) -> Result<Vec<Message>> {
        let query =
            "SELECT id, at, team, problem, question, answer, public FROM messages ORDER BY id DESC";
        self.rows(query, [], |row| {
            Ok(Message {
                id: row.get(0)?,
                at: moment(row, 1)?,
                team: row.get(2)?,
                letter: row.get(3)?,
                question: row.get(4)?,
                answer: row.get(5)?,
                public: row.get(6)?,
            })
        })
    }
}
