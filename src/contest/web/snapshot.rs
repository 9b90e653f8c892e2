//! The database at one moment, in memory, so that reading a page never waits for the disk.

use crate::contest::board::Board;
use crate::contest::secrets::StoredPassword;
use crate::contest::store::Message;
use crate::contest::{ContestError, Elapsed, Jury, RunLog, StoredRun};
use minijinja::Value;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

pub struct Snapshot {
    /// Those inside the contest's hours, oldest first.
    pub runs: Vec<StoredRun>,
    pub log: RunLog,
    pub messages: Vec<Message>,
    pub sessions: HashMap<String, String>,
    pub passwords: HashMap<String, StoredPassword>,
    /// Absent once the judge has lifted it.
    pub freeze: Option<Elapsed>,
    pub public: Arc<Standings>,
    /// For the judge alone.
    pub unfrozen: Arc<Standings>,
}

/// A board, drawn at most once however many ask for it.
pub struct Standings {
    pub board: Board,
    /// Of what the board shows, and of nothing that it hides.
    pub fingerprint: u64,
    html: OnceLock<Value>,
}

impl Snapshot {
    pub fn read(jury: &Jury, previous: Option<&Self>) -> Result<Self, ContestError> {
        let (store, schedule) = (&jury.store, &jury.contest.schedule);
        let mut runs = store.runs()?;
        runs.retain(|run| schedule.elapsed(run.at).is_some());
        let log = jury.contest.run_log(&runs);
        let freeze = schedule.freeze_given(store.unfrozen_at()?);
        let board = |freeze| log.clone().board(Some(schedule.duration), freeze);
        Ok(Self {
            public: Standings::of(board(freeze), previous.map(|it| &it.public)),
            unfrozen: Standings::of(board(None), previous.map(|it| &it.unfrozen)),
            messages: store.messages()?,
            sessions: store.sessions()?,
            passwords: store.passwords()?,
            runs,
            log,
            freeze,
        })
    }
}

impl Standings {
    fn of(board: Board, previous: Option<&Arc<Self>>) -> Arc<Self> {
        let unchanged = previous.filter(|previous| previous.board.rows == board.rows).cloned();
        unchanged.unwrap_or_else(|| {
            Arc::new(Self { fingerprint: fingerprint(&board.rows), board, html: OnceLock::new() })
        })
    }

    pub fn html(&self) -> Result<Value, ContestError> {
        if let Some(html) = self.html.get() {
            return Ok(html.clone());
        }
        let html = Value::from_safe_string(self.board.html_table()?);
        Ok(self.html.get_or_init(|| html).clone())
    }
}

pub fn fingerprint(content: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    hasher.finish()
}
