//! Hashed passwords and sessions.

use super::lms::{LmsRecord, change_records};
use super::{Result, Sql, Store, moment};
use crate::secrets::{Password, SessionToken, StoredPassword};
use crate::{Account, ServerError};
use jiff::Timestamp;
use rusqlite::{ErrorCode, OptionalExtension, Transaction, params};
use std::collections::HashMap;

/// Signing in once more than this ends the account's oldest session.
const SESSIONS_PER_ACCOUNT: i64 = 20;

pub struct Session {
    pub account: String,
    pub ends: Timestamp,
}

impl Store {
    /// Whoever was signed in with an old password is signed out.
    pub fn set_passwords<'a>(
        &self,
        passwords: impl IntoIterator<Item = (&'a str, &'a Password)>,
    ) -> Result<()> {
        self.write(|transaction| {
            passwords.into_iter().try_for_each(|(id, new)| set_password(transaction, id, new))
        })
    }

    /// Sets a password in place of the one whose `version` is given, and of no other. Tells whether
    /// the account has it afterwards.
    pub fn replace_password(&self, account: &str, version: &str, new: &Password) -> Result<bool> {
        self.write(|transaction| {
            let query = "SELECT salt, hash FROM passwords WHERE account = ?";
            let read =
                |row: &rusqlite::Row| Ok(StoredPassword { salt: row.get(0)?, hash: row.get(1)? });
            match transaction.query_one(query, [account], read).optional()? {
                Some(stored) if stored.version() != version => Ok(new.matches(&stored)),
                _ => set_password(transaction, account, new).map(|()| true),
            }
        })
    }

    /// Each table that holds an account's id, with the column. The schema is asked, so that a new
    /// table cannot be forgotten.
    fn account_columns(&self) -> Result<Vec<(String, String)>> {
        let query = "SELECT tables.name, columns.name
                     FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
                     WHERE tables.type = 'table' AND columns.name IN ('account', 'team')";
        self.rows(query, [], |row| row.try_into())
    }

    /// Gives everything that is stored under an id to the account that has it in another letter case.
    pub fn respell(&self, accounts: &[Account]) -> Result<()> {
        let spellings: HashMap<_, _> =
            accounts.iter().map(|it| (it.login.to_lowercase(), &it.login)).collect();
        for (table, column) in self.account_columns()? {
            let query = format!("SELECT DISTINCT {column} FROM {table} WHERE {column} IS NOT NULL");
            for old in self.rows(&query, [], |row| row.get::<_, String>(0))? {
                if let Some(new) = spellings.get(&old.to_lowercase()).filter(|new| ***new != old) {
                    // A password that the new spelling has already is the one that was handed out last.
                    let update =
                        format!("UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?");
                    self.execute(&update, [new, &old])?;
                }
            }
        }
        Ok(())
    }

    /// Moves all that is stored under `old` to `new`, once the `cleared` decisions are gone: each is
    /// an account and a problem. False, with nothing changed, where both have a row that only one can.
    /// `follow` changes the records that name the account inside themselves, in the same step.
    pub fn move_account<T: LmsRecord>(
        &self,
        old: &str,
        new: &str,
        cleared: &[[&str; 2]],
        follow: impl FnOnce(&mut Vec<T>),
    ) -> Result<bool> {
        let columns = self.account_columns()?;
        let moved = self.write(|transaction| {
            for key in cleared {
                transaction
                    .execute("DELETE FROM decisions WHERE account = ? AND problem = ?", *key)?;
            }
            // A password that the new id has already is the one that was handed out last.
            for table in ["passwords", "enrolled"] {
                let keep_new = format!(
                    "DELETE FROM {table} WHERE account = ?1 AND ?2 IN (SELECT account FROM {table})"
                );
                transaction.execute(&keep_new, [old, new])?;
            }
            for (table, column) in &columns {
                let update = format!("UPDATE {table} SET {column} = ?2 WHERE {column} = ?1");
                transaction.execute(&update, [old, new])?;
            }
            change_records(transaction, follow)
        });
        let clash = Some(ErrorCode::ConstraintViolation);
        match moved {
            Err(ServerError::Store(error)) if error.sqlite_error_code() == clash => Ok(false),
            moved => moved.map(|()| true),
        }
    }

    pub fn accounts_with_work(&self) -> Result<Vec<String>> {
        let query = "SELECT DISTINCT team FROM runs UNION SELECT account FROM decisions";
        self.rows(query, [], |row| row.get(0))
    }

    /// By account.
    pub fn passwords(&self) -> Result<HashMap<String, StoredPassword>> {
        let passwords = self.rows("SELECT account, salt, hash FROM passwords", [], |row| {
            let (account, salt, hash) = row.try_into()?;
            Ok((account, StoredPassword { salt, hash }))
        });
        passwords.map(HashMap::from_iter)
    }

    pub fn start_session(&self, token: &SessionToken, session: &Session) -> Result<()> {
        let Session { account, ends } = session;
        self.write(|transaction| {
            let values = params![token.hash(), account, ends.as_millisecond()];
            transaction.execute("INSERT INTO sessions VALUES (?, ?, ?)", values)?;
            let end_oldest = "DELETE FROM sessions WHERE account = ?1 AND rowid NOT IN
                (SELECT rowid FROM sessions WHERE account = ?1 ORDER BY rowid DESC LIMIT ?2)";
            transaction.execute(end_oldest, params![account, SESSIONS_PER_ACCOUNT]).map(drop)
        })
    }

    pub fn end_session(&self, token: &SessionToken) -> Result<()> {
        self.execute("DELETE FROM sessions WHERE hash = ?", [token.hash()])
    }

    pub fn end_sessions_of(&self, account: &str) -> Result<()> {
        self.execute("DELETE FROM sessions WHERE account = ?", [account])
    }

    /// Those that have not ended, by the hash of their token.
    pub fn sessions(&self) -> Result<HashMap<String, Session>> {
        let query = "SELECT hash, account, ends FROM sessions WHERE ends > ?";
        let sessions = self.rows(query, [Timestamp::now().as_millisecond()], |row| {
            Ok((row.get(0)?, Session { account: row.get(1)?, ends: moment(row, 2)? }))
        });
        sessions.map(HashMap::from_iter)
    }
}

fn set_password(transaction: &Transaction, account: &str, password: &Password) -> Sql<()> {
    let StoredPassword { salt, hash } = password.stored();
    transaction.execute("REPLACE INTO passwords VALUES (?, ?, ?)", [account, &salt, &hash])?;
    transaction.execute("DELETE FROM sessions WHERE account = ?", [account]).map(drop)
}
