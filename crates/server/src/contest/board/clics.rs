//! The scoreboard object of the CLICS Contest API, version 2023-06.

use super::Board;
use crate::contest::Elapsed;
use crate::contest::standings::{Cell, Row};
use serde_json::{Value, json};

impl Board {
    pub fn clics(&self) -> String {
        let moment = |at: Elapsed| format!("{:.3}", at.after(self.log.start));
        let at = self.at.unwrap_or_default();
        let thawed = self.thaw.map(|(_, lifted)| format!("{lifted:.3}"));
        let finalized = self.is_final().then(|| thawed.clone().unwrap_or(moment(at)));
        let scoreboard = json!({
            "time": moment(at),
            "contest_time": format!("{at:#}"),
            "state": {
                "started": self.at.map(|_| moment(Elapsed::default())),
                "frozen": self.frozen_since.or(self.thaw.map(|(since, _)| since)).map(moment),
                "ended": self.has_ended().then(|| moment(at)),
                "thawed": thawed,
                "finalized": finalized,
                "end_of_updates": null,
            },
            "rows": self.rows.iter().map(|row| self.clics_row(row)).collect::<Value>(),
        });
        format!("{scoreboard:#}\n")
    }

    fn clics_row(&self, row: &Row) -> Value {
        let score = json!({"num_solved": row.solved, "total_time": row.penalty});
        json!({
            "rank": row.rank,
            "team_id": identifier(&self.log.teams[row.team].id),
            "score": with_time(score, row.last_solve),
            "problems": self.log.letters.iter().zip(&row.cells).map(problem).collect::<Value>(),
        })
    }
}

fn problem((letter, cell): (&String, &Cell)) -> Value {
    let problem = json!({
        "problem_id": identifier(letter),
        "num_judged": cell.tries,
        "num_pending": cell.pending,
        "solved": cell.solved_at.is_some(),
    });
    with_time(problem, cell.solved_at)
}

/// An id that the specification does not allow becomes what is left of it, and its hash.
fn identifier(id: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_allowed = id.len() <= 36 && id.chars().all(|c| is_plain(c) || ".-".contains(c));
    if is_allowed && !id.starts_with(['-', '.']) && !id.ends_with('.') {
        return id.to_owned();
    }
    let kept: String = id.chars().map(|c| if is_plain(c) { c } else { '_' }).take(23).collect();
    format!("{kept}-{}", &blake3::hash(id.as_bytes()).to_hex()[..12])
}

/// The specification has `time` only where something was solved.
fn with_time(mut object: Value, minute: Option<u64>) -> Value {
    if let Some(minute) = minute {
        object["time"] = minute.into();
    }
    object
}
