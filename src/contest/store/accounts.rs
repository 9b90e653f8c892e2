//! Hashed passwords and sessions.

use super::Store;
use crate::contest::secrets::{Password, SessionToken, StoredPassword};
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Result, params};
use std::collections::HashMap;

/// Signing in once more than this ends the account's oldest session.
const SESSIONS_PER_ACCOUNT: i64 = 20;
const SESSION_LIFE: SignedDuration = SignedDuration::from_hours(7 * 24);

impl Store {
    /// Whoever was signed in with an old password is signed out.
    pub fn set_passwords<'a>(
        &self,
        passwords: impl IntoIterator<Item = (&'a str, &'a Password)>,
    ) -> Result<()> {
        self.write(|transaction| {
            for (account, password) in passwords {
                let StoredPassword { salt, hash } = password.stored();
                transaction
                    .execute("REPLACE INTO passwords VALUES (?, ?, ?)", [account, &salt, &hash])?;
                transaction.execute("DELETE FROM sessions WHERE account = ?", [account])?;
            }
            Ok(())
        })
    }

    /// By account.
    pub fn passwords(&self) -> Result<HashMap<String, StoredPassword>> {
        let passwords = self.rows("SELECT account, salt, hash FROM passwords", [], |row| {
            let (account, salt, hash) = row.try_into()?;
            Ok((account, StoredPassword { salt, hash }))
        });
        passwords.map(HashMap::from_iter)
    }

    pub fn start_session(&self, token: &SessionToken, account: &str) -> Result<()> {
        self.write(|transaction| {
            let values = params![token.hash(), account, Timestamp::now().as_millisecond()];
            transaction.execute("INSERT INTO sessions VALUES (?, ?, ?)", values)?;
            let end_oldest = "DELETE FROM sessions WHERE account = ?1 AND rowid NOT IN
                (SELECT rowid FROM sessions WHERE account = ?1 ORDER BY rowid DESC LIMIT ?2)";
            transaction.execute(end_oldest, params![account, SESSIONS_PER_ACCOUNT]).map(drop)
        })
    }

    pub fn end_session(&self, token: &SessionToken) -> Result<()> {
        self.connection().execute("DELETE FROM sessions WHERE hash = ?", [token.hash()]).map(drop)
    }

    /// The account of each live session, by the hash of its token.
    pub fn sessions(&self) -> Result<HashMap<String, String>> {
        let oldest = (Timestamp::now() - SESSION_LIFE).as_millisecond();
        let query = "SELECT hash, account FROM sessions WHERE at > ?";
        self.rows(query, [oldest], |row| <(String, String)>::try_from(row)).map(HashMap::from_iter)
    }
}
