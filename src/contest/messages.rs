//! Questions, answers and announcements, and the lifting of the freeze, as they are stored.

use super::schedule::Schedule;
use crate::server::Store;
use crate::server::store::moment;
use jiff::Timestamp;
use rusqlite::{Result, params};

/// A team's question, or an announcement, which has no team and no question.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub id: i64,
    /// That of the answer, once there is one.
    pub at: Timestamp,
    pub team: Option<String>,
    pub letter: Option<String>,
    pub question: Option<String>,
    pub answer: Option<String>,
    /// Every team may read it.
    pub public: bool,
    /// No team may read it any more.
    pub withdrawn: bool,
}

impl Store {
    /// Without a team it is an announcement.
    pub fn add_message(
        &self,
        team: Option<&str>,
        letter: Option<&str>,
        text: &str,
        start: Timestamp,
    ) -> Result<()> {
        let insert =
            "INSERT INTO messages (at, team, problem, question, answer, public, after_start)
                      VALUES (?, ?, ?, ?, ?, ?, ?)";
        let (now, is_question) = (Timestamp::now(), team.is_some());
        let (question, answer) = (is_question.then_some(text), (!is_question).then_some(text));
        let values = params![
            now.as_millisecond(),
            team,
            letter,
            question,
            answer,
            !is_question,
            now >= start
        ];
        self.connection().execute(insert, values).map(drop)
    }

    /// False when there is no such question, or another judge has answered it meanwhile.
    pub fn answer(&self, id: i64, answer: &str, public: bool) -> Result<bool> {
        let update = "UPDATE messages SET answer = ?, public = ?, answered_at = ?
                      WHERE id = ? AND answer IS NULL";
        let values = params![answer, public, Timestamp::now().as_millisecond(), id];
        Ok(self.connection().execute(update, values)? == 1)
    }

    pub fn withdraw(&self, id: i64) -> Result<()> {
        self.connection().execute("UPDATE messages SET withdrawn = 1 WHERE id = ?", [id]).map(drop)
    }

    /// The newest first. A rehearsal's are left out: they came after a start, but before this one.
    pub fn messages(&self, schedule: &Schedule) -> Result<Vec<Message>> {
        let query = "
            SELECT id, coalesce(answered_at, at) AS latest, team, problem, question, answer, public, withdrawn
            FROM messages WHERE NOT (after_start AND at < ?) ORDER BY latest DESC, id DESC";
        self.rows(query, [schedule.start.as_millisecond()], |row| {
            Ok(Message {
                id: row.get(0)?,
                at: moment(row, 1)?,
                team: row.get(2)?,
                letter: row.get(3)?,
                question: row.get(4)?,
                answer: row.get(5)?,
                public: row.get(6)?,
                withdrawn: row.get(7)?,
            })
        })
    }

    pub fn unfreeze(&self, at: Timestamp) -> Result<()> {
        let insert = "INSERT INTO unfreezings VALUES (?)";
        self.connection().execute(insert, [at.as_millisecond()]).map(drop)
    }

    pub fn unfrozen_at(&self) -> Result<Option<Timestamp>> {
        let latest = "SELECT at FROM unfreezings ORDER BY at DESC LIMIT 1";
        Ok(self.rows(latest, [], |row| moment(row, 0))?.pop())
    }
}
