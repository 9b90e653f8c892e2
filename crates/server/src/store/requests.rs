//! What students ask about their hand-ins.

use super::{Result, Store, StoredRun, from_json, moment};
use jiff::Timestamp;
use rusqlite::{params, params_from_iter};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Hash)]
pub struct Request {
    pub id: i64,
    pub at: Timestamp,
    pub account: String,
    pub problem: String,
    pub run: i64,
    /// If not, it is a question.
    pub is_second_look: bool,
    pub text: String,
    /// It is open until it has one.
    pub answer: Option<Answer>,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Answer {
    pub text: String,
    /// A name.
    pub by: String,
    pub at: Timestamp,
}

pub struct NewRequest<'a> {
    pub run: &'a StoredRun,
    pub is_second_look: bool,
    pub text: &'a str,
    /// Names the form that it was written in.
    pub sending: &'a str,
}

impl Store {
    /// Adds nothing if the same form has sent the same words already. False, with nothing added,
    /// if the student has `most_open` on that assignment.
    pub fn add_request(&self, request: &NewRequest, most_open: u32) -> Result<bool> {
        let &NewRequest { run, is_second_look, text, sending } = request;
        self.write(|transaction| {
            let query = "SELECT count(*) FILTER (WHERE run = ? AND sending = ? AND text = ?) > 0,
                                count(*) FILTER (WHERE answer = 'null')
                         FROM requests WHERE account = ? AND problem = ?";
            let values = params![run.id, sending, text, run.account, run.problem];
            let (is_known, open): (bool, u32) =
                transaction.query_one(query, values, |row| row.try_into())?;
            if is_known || open >= most_open {
                return Ok(is_known);
            }
            let insert =
                "INSERT INTO requests (at, account, problem, run, second_look, text, sending)
                          VALUES (?, ?, ?, ?, ?, ?, ?)";
            let now = Timestamp::now().as_millisecond();
            let row = params![now, run.account, run.problem, run.id, is_second_look, text, sending];
            transaction.execute(insert, row).map(|_| true)
        })
    }

    /// One account's or everyone's, the oldest first.
    pub fn requests(&self, account: Option<&str>) -> Result<Vec<Request>> {
        let query = format!(
            "SELECT id, at, account, problem, run, second_look, text, answer FROM requests {}
             ORDER BY id",
            if account.is_some() { "WHERE account = ?" } else { "" }
        );
        self.rows(&query, params_from_iter(account), |row| {
            Ok(Request {
                id: row.get(0)?,
                at: moment(row, 1)?,
                account: row.get(2)?,
                problem: row.get(3)?,
                run: row.get(4)?,
                is_second_look: row.get(5)?,
                text: row.get(6)?,
                answer: from_json(&row.get::<_, String>(7)?)?,
            })
        })
    }
}
