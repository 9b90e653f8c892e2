//! Questions, answers and announcements, and the lifting of the freeze.

use super::{Result, Store, moment};
use jiff::Timestamp;
use rusqlite::params;
use seedjudge_core::cache::Key;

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
    /// An answer or an announcement that was taken back. A question then waits for another.
    pub withdrawn: Option<String>,
}

/// Without a team it is an announcement.
pub struct NewMessage {
    pub team: Option<String>,
    pub letter: Option<String>,
    pub text: String,
    /// Names the form that it was written in.
    pub sending: String,
}

impl Store {
    /// Adds nothing if the same form has sent the same words already.
    pub fn add_message(&self, message: &NewMessage, start: Timestamp) -> Result<()> {
        let NewMessage { team, letter, text, sending } = message;
        // With the start, so that a rehearsal's message is not taken for this one.
        let key = Key::of("message", (team, letter, text, sending, start.as_millisecond())).hex();
        let insert =
            "INSERT INTO messages (at, team, problem, question, answer, public, after_start, sending)
             SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8
             WHERE NOT EXISTS (SELECT 1 FROM messages WHERE sending = ?8)";
        let (now, is_question) = (Timestamp::now(), team.is_some());
        let (question, answer) = (is_question.then_some(text), (!is_question).then_some(text));
        let (at, after_start) = (now.as_millisecond(), now >= start);
        let values = params![at, team, letter, question, answer, !is_question, after_start, key];
        self.execute(insert, values)
    }

    /// False when there is no such question, or another judge has answered it otherwise meanwhile.
    pub fn answer(&self, id: i64, answer: &str, public: bool) -> Result<bool> {
        self.write(|transaction| {
            let update =
                "UPDATE messages SET answer = ?, public = ?, answered_at = ?, withdrawn = 0
                          WHERE id = ? AND question IS NOT NULL AND (answer IS NULL OR withdrawn)";
            let now = Timestamp::now().as_millisecond();
            transaction.execute(update, params![answer, public, now, id])?;
            let stands = "SELECT EXISTS (SELECT 1 FROM messages
                          WHERE id = ? AND answer = ? AND public = ? AND NOT withdrawn)";
            transaction.query_one(stands, params![id, answer, public], |row| row.get(0))
        })
    }

    pub fn withdraw(&self, id: i64) -> Result<()> {
        let update = "UPDATE messages SET withdrawn = 1 WHERE id = ? AND answer IS NOT NULL";
        self.execute(update, [id])
    }

    /// The newest first. A rehearsal's are left out: they came after a start, but before this one.
    pub fn messages(&self, start: Timestamp) -> Result<Vec<Message>> {
        let query = "
            SELECT id, coalesce(answered_at, at) AS latest, team, problem, question,
                iif(withdrawn, NULL, answer), public AND NOT withdrawn, iif(withdrawn, answer, NULL)
            FROM messages WHERE NOT (after_start AND at < ?) ORDER BY latest DESC, id DESC";
        self.rows(query, [start.as_millisecond()], |row| {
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
        self.execute(insert, [at.as_millisecond()])
    }

    pub fn unfrozen_at(&self) -> Result<Option<Timestamp>> {
        let latest = "SELECT at FROM unfreezings ORDER BY at DESC LIMIT 1";
        Ok(self.rows(latest, [], |row| moment(row, 0))?.pop())
    }
}
