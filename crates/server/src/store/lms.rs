//! What is known of the LMS, as records of a few kinds.

use super::{Result, Sql, Store, from_json, to_json};
use rusqlite::{Connection, params};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeSet;

pub trait LmsRecord: Serialize + DeserializeOwned {
    const KIND: &str;

    /// Empty where there is only one of the kind.
    fn key(&self) -> String {
        String::new()
    }

    /// Kept in a column of its own, so that it follows a change of id.
    fn account(&mut self) -> Option<&mut Option<String>> {
        None
    }
}

/// A key, an account and JSON.
type Row = (String, Option<String>, String);

impl Store {
    pub fn lms_records<T: LmsRecord>(&self) -> Result<Vec<T>> {
        Ok(records(&rows::<T>(&self.connection())?)?)
    }

    pub fn lms_record<T: LmsRecord>(&self) -> Result<Option<T>> {
        Ok(self.lms_records()?.pop())
    }

    /// Each replaces the one with its key.
    pub fn put_lms_records<T: LmsRecord>(&self, all: impl IntoIterator<Item = T>) -> Result<()> {
        self.write(|transaction| {
            all.into_iter().try_for_each(|it| put::<T>(transaction, &row(it)?))
        })
    }

    /// Reads and changes all of a kind in one step. Only what differs is written.
    pub fn change_lms_records<T: LmsRecord, R>(
        &self,
        change: impl FnOnce(&mut Vec<T>) -> R,
    ) -> Result<R> {
        self.write(|transaction| change_records(transaction, change))
    }

    pub fn clear_lms_records<T: LmsRecord>(&self) -> Result<()> {
        self.execute("DELETE FROM lms WHERE kind = ?", [T::KIND])
    }
}

pub(super) fn change_records<T: LmsRecord, R>(
    connection: &Connection,
    change: impl FnOnce(&mut Vec<T>) -> R,
) -> Sql<R> {
    let before = rows::<T>(connection)?;
    let mut all = records(&before)?;
    let result = change(&mut all);
    let after = all.into_iter().map(row).collect::<Sql<BTreeSet<_>>>()?;
    for (key, ..) in before.difference(&after) {
        connection.execute("DELETE FROM lms WHERE kind = ? AND key = ?", [T::KIND, key])?;
    }
    after.difference(&before).try_for_each(|row| put::<T>(connection, row))?;
    Ok(result)
}

fn rows<T: LmsRecord>(connection: &Connection) -> Sql<BTreeSet<Row>> {
    let mut query = connection.prepare("SELECT key, account, record FROM lms WHERE kind = ?")?;
    query.query_map([T::KIND], |row| Row::try_from(row))?.collect()
}

fn records<T: LmsRecord>(rows: &BTreeSet<Row>) -> Sql<Vec<T>> {
    let record = |(_, account, json): &Row| {
        let mut record: T = from_json(json)?;
        if let Some(own) = record.account() {
            own.clone_from(account);
        }
        Ok(record)
    };
    rows.iter().map(record).collect()
}

fn row<T: LmsRecord>(mut record: T) -> Sql<Row> {
    Ok((record.key(), record.account().and_then(|it| it.clone()), to_json(&record)?))
}

fn put<T: LmsRecord>(connection: &Connection, (key, account, json): &Row) -> Sql<()> {
    let insert = "INSERT INTO lms VALUES (?1, ?2, ?3, ?4)
                  ON CONFLICT (kind, key) DO UPDATE SET account = ?3, record = ?4";
    connection.execute(insert, params![T::KIND, key, account, json]).map(drop)
}
