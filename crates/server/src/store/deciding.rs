//! The one way in which the staff change anything. Each change is stored with its entry in the
//! history, or neither is.

use super::runs::{insert_run, with_key};
use super::{Answer, Comment, NewRun, Result, Sql, Step, Store, Ticket};
use super::{decisions, from_json, to_json};
use crate::{Account, Refusal};
use jiff::Timestamp;
use rusqlite::{OptionalExtension, Transaction, TransactionBehavior, params};
use seedjudge_grades::Decision;

/// A transaction on one assignment.
pub struct Deciding<'a> {
    transaction: &'a Transaction<'a>,
    by: &'a Account,
    problem: &'a str,
    /// Each with its student, if it is about one.
    steps: Vec<(Option<String>, Step)>,
    undoes: Option<i64>,
}

/// Why nothing was stored.
pub enum Undecided {
    Refused(Refusal),
    Failed(rusqlite::Error),
}

impl From<Refusal> for Undecided {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<rusqlite::Error> for Undecided {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(error)
    }
}

impl Store {
    pub fn decide<T>(
        &self,
        by: &Account,
        problem: &str,
        decide: impl FnOnce(&mut Deciding) -> std::result::Result<T, Undecided>,
    ) -> Result<std::result::Result<T, Refusal>> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut deciding =
            Deciding { transaction: &transaction, by, problem, steps: Vec::new(), undoes: None };
        let outcome = match decide(&mut deciding) {
            Ok(outcome) => outcome,
            Err(Undecided::Refused(refusal)) => return Ok(Err(refusal)),
            Err(Undecided::Failed(error)) => return Err(error.into()),
        };
        deciding.enter()?;
        transaction.commit()?;
        Ok(Ok(outcome))
    }
}

impl Deciding<'_> {
    pub fn decision(&self, account: &str) -> Sql<Decision> {
        decisions::read(self.transaction, account, self.problem)
    }

    pub fn set_decision(&mut self, account: &str, after: Decision) -> Sql<()> {
        let before = self.decision(account)?;
        if before != after {
            decisions::write(self.transaction, account, self.problem, &after)?;
            let (before, after) = (before.into(), after.into());
            self.steps.push((Some(account.to_owned()), Step::Decision { before, after }));
        }
        Ok(())
    }

    pub fn comment(&self, id: i64) -> Sql<Option<Comment>> {
        let query = "SELECT comment FROM comments WHERE id = ? AND problem = ?";
        let read = |row: &rusqlite::Row| from_json(&row.get::<_, String>(0)?);
        self.transaction.query_one(query, params![id, self.problem], read).optional()
    }

    /// Gives its number, which is that of an equal comment if there is one.
    pub fn add_comment(&self, comment: &Comment) -> Sql<i64> {
        let values = [self.problem, &to_json(comment)?];
        let query = "SELECT min(id) FROM comments WHERE problem = ? AND comment = ?";
        if let Some(id) = self.transaction.query_one(query, values, |row| row.get(0))? {
            return Ok(id);
        }
        let insert = "INSERT INTO comments (problem, comment) VALUES (?, ?) RETURNING id";
        self.transaction.query_one(insert, values, |row| row.get(0))
    }

    pub fn set_comment(&mut self, id: i64, after: Comment) -> Sql<()> {
        if let Some(before) = self.comment(id)?.filter(|before| *before != after) {
            let update = "UPDATE comments SET comment = ? WHERE id = ?";
            self.transaction.execute(update, params![to_json(&after)?, id])?;
            self.steps.push((None, Step::Comment { id, before, after }));
        }
        Ok(())
    }

    /// The students who have a comment.
    pub fn holders(&self, comment: i64) -> Sql<Vec<String>> {
        let query = "SELECT DISTINCT account FROM decisions, json_each(decision, '$.line_comments')
                     WHERE problem = ? AND value ->> 'comment' = ?";
        let mut query = self.transaction.prepare(query)?;
        query.query_map(params![self.problem, comment], |row| row.get(0))?.collect()
    }

    pub fn set_released(&mut self, is_released: bool) -> Sql<()> {
        let change = match is_released {
            true => "INSERT OR IGNORE INTO released VALUES (?)",
            false => "DELETE FROM released WHERE problem = ?",
        };
        if self.transaction.execute(change, [self.problem])? > 0 {
            self.steps.push((None, Step::Release { is_released }));
        }
        Ok(())
    }

    /// For a student. Absent if the same form has been taken already.
    pub fn hand_in(&mut self, run: &NewRun) -> Sql<Option<Ticket>> {
        let known = run.sending.as_ref().map(|key| with_key(self.transaction, &run.account, key));
        if known.transpose()?.flatten().is_some() {
            return Ok(None);
        }
        let ticket = insert_run(self.transaction, run)?;
        let sign = "UPDATE runs SET staff = ? WHERE id = ?";
        self.transaction.execute(sign, params![self.by.name, ticket.run])?;
        let step = Step::HandIn { run: ticket.run, is_withdrawn: false };
        self.steps.push((Some(run.account.clone()), step));
        Ok(Some(ticket))
    }

    pub fn set_withdrawn(&mut self, account: &str, run: i64, is_withdrawn: bool) -> Sql<()> {
        let update = "UPDATE runs SET withdrawn = ?1 WHERE id = ?2 AND withdrawn != ?1";
        if self.transaction.execute(update, params![is_withdrawn, run])? > 0 {
            self.steps.push((Some(account.to_owned()), Step::HandIn { run, is_withdrawn }));
        }
        Ok(())
    }

    /// The hash of a run's sources, if every run that has them has been taken back.
    pub fn withdrawn_source(&self, run: i64) -> Sql<Option<String>> {
        let query = "SELECT max(source) FROM judgements AS own WHERE run = ?1 AND NOT EXISTS (
            SELECT 1 FROM runs JOIN judgements ON run = id WHERE source = own.source AND NOT withdrawn
            AND (team, problem) = (SELECT team, problem FROM runs WHERE id = ?1))";
        self.transaction.query_one(query, [run], |row| row.get(0))
    }

    pub fn answer(&self, request: i64) -> Sql<Option<Answer>> {
        let query = "SELECT answer FROM requests WHERE id = ?";
        from_json(&self.transaction.query_one(query, [request], |row| row.get::<_, String>(0))?)
    }

    pub fn set_answer(&mut self, account: &str, request: i64, after: Option<Answer>) -> Sql<()> {
        let before = self.answer(request)?;
        if before != after {
            let update = "UPDATE requests SET answer = ? WHERE id = ?";
            self.transaction.execute(update, params![to_json(&after)?, request])?;
            self.steps.push((Some(account.to_owned()), Step::Answer { request, before, after }));
        }
        Ok(())
    }

    /// Says that this undoes an entry. False if another has done that already.
    pub fn undoes(&mut self, entry: i64) -> Sql<bool> {
        self.undoes = Some(entry);
        let query = "SELECT NOT EXISTS (SELECT 1 FROM history WHERE undoes = ?)";
        self.transaction.query_one(query, [entry], |row| row.get(0))
    }

    pub fn has_changed_anything(&self) -> bool {
        !self.steps.is_empty()
    }

    fn enter(self) -> Sql<()> {
        if !self.has_changed_anything() {
            return Ok(());
        }
        let insert = "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id";
        let now = Timestamp::now().as_millisecond();
        let values = params![now, self.by.id, self.by.name, self.problem, self.undoes];
        let entry: i64 = self.transaction.query_one(insert, values, |row| row.get(0))?;
        for (account, step) in &self.steps {
            let values = params![entry, account, to_json(step)?];
            self.transaction.execute("INSERT INTO steps VALUES (?, ?, ?)", values)?;
        }
        Ok(())
    }
}
