//! One build's executions. They share a cache entry, since a file for each would cost as much as
//! running a small case again.

use super::plan::Executed;
use seedjudge_core::cache::{Cache, CachedExecution, Key};
use seedjudge_core::model::Execution;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What happened on one case.
pub struct Facts {
    pub execution: Execution,
    /// What it did, and whether it ended first.
    pub interactor: Option<(Executed, bool)>,
}

pub struct Records<'a> {
    cache: &'a Cache,
    key: Key,
    state: Mutex<State>,
}

struct State {
    records: HashMap<Key, Record>,
    has_new_records: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    execution: CachedExecution,
    interactor: Option<(CachedExecution, Vec<Option<String>>, bool)>,
}

impl<'a> Records<'a> {
    pub fn load(cache: &'a Cache, key: Key) -> Self {
        let state = State { records: cache.get(key).unwrap_or_default(), has_new_records: false };
        Self { cache, key, state: Mutex::new(state) }
    }

    pub fn recall(&self, key: Key) -> Option<Facts> {
        let record = self.state().records.get(&key)?.clone();
        let interactor = match record.interactor {
            Some((cached, collected, first)) => {
                Some((Executed { execution: self.cache.load_execution(cached)?, collected }, first))
            }
            None => None,
        };
        Some(Facts { execution: self.cache.load_execution(record.execution)?, interactor })
    }

    pub fn add(&self, key: Key, facts: &Facts) {
        let interactor = facts.interactor.as_ref().map(|(executed, first)| {
            (self.cache.store_execution(&executed.execution), executed.collected.clone(), *first)
        });
        let record = Record { execution: self.cache.store_execution(&facts.execution), interactor };
        let mut state = self.state();
        state.records.insert(key, record);
        state.has_new_records = true;
    }

    /// Drops the executions that came from the cache, so that new ones replace them.
    pub fn forget(&self) {
        self.state().records.clear();
    }

    pub fn save(&self) {
        let state = self.state();
        if state.has_new_records {
            self.cache.put(self.key, &state.records);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
