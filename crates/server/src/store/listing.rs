//! Who and what a course listed when its settings were last taken up.

use super::{Result, Store};
use std::collections::{BTreeMap, BTreeSet};

#[derive(PartialEq)]
pub struct Listing {
    /// By id. Empty for a student who goes by their id.
    pub names: BTreeMap<String, String>,
    pub assignments: BTreeSet<String>,
}

impl Store {
    pub fn listing(&self) -> Result<Listing> {
        let names: Vec<(String, String)> =
            self.rows("SELECT account, name FROM enrolled", [], |row| row.try_into())?;
        let ids: Vec<String> = self.rows("SELECT problem FROM assigned", [], |row| row.get(0))?;
        Ok(Listing { names: BTreeMap::from_iter(names), assignments: BTreeSet::from_iter(ids) })
    }

    pub fn set_listing(&self, listing: &Listing) -> Result<()> {
        if *listing == self.listing()? {
            return Ok(());
        }
        self.write(|transaction| {
            transaction.execute_batch("DELETE FROM enrolled; DELETE FROM assigned")?;
            for (id, name) in &listing.names {
                transaction.execute("INSERT INTO enrolled VALUES (?, ?)", [id, name])?;
            }
            for id in &listing.assignments {
                transaction.execute("INSERT INTO assigned VALUES (?)", [id])?;
            }
            Ok(())
        })
    }
}
