//! The database at one moment, in memory, so that reading a page never waits for the disk.

use crate::contest::board::Board;
use crate::contest::{Contest, Elapsed, RunLog, ServedContest};
use crate::store::{Message, StoredRun};
use crate::{ServerError, fingerprint};
use jiff::Timestamp;
use minijinja::Value;
use std::sync::{Arc, OnceLock};

pub struct Snapshot {
    pub contest: Arc<Contest>,
    /// Those inside the contest's hours, oldest first.
    pub runs: Vec<StoredRun>,
    pub log: RunLog,
    pub messages: Vec<Message>,
    pub thaw: Option<(Elapsed, Timestamp)>,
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
    pub fn read(served: &ServedContest, previous: Option<&Self>) -> Result<Self, ServerError> {
        let contest = served.settings();
        let (store, schedule) = (&served.grader.store, &contest.schedule);
        let runs = contest.runs_in(store)?;
        let log = contest.run_log(&runs);
        let unfrozen_at = store.unfrozen_at()?;
        let freeze = schedule.freeze_given(unfrozen_at);
        let previous = previous.filter(|previous| Arc::ptr_eq(&previous.contest, &contest));
        let board = |freeze| log.clone().board(Some(schedule.duration), freeze);
        Ok(Self {
            public: Standings::of(board(freeze), previous.map(|it| &it.public)),
            unfrozen: Standings::of(board(None), previous.map(|it| &it.unfrozen)),
            messages: store.messages(schedule.start)?,
            thaw: schedule.thaw_given(unfrozen_at),
            contest: contest.clone(),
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
            Arc::new(Self {
                fingerprint: fingerprint((&board.rows, board.teams())),
                board,
                html: OnceLock::new(),
            })
        })
    }

    pub fn html(&self) -> Result<Value, ServerError> {
        if let Some(html) = self.html.get() {
            return Ok(html.clone());
        }
        let html = Value::from_safe_string(self.board.html_table()?);
        Ok(self.html.get_or_init(|| html).clone())
    }
}
