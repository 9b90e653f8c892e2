//! From the ledger's lateness to the score, and the line that a student reads.

use crate::figure::tidy;
use crate::ledger::{Lateness, ProblemLedger};
use crate::student::{Student, remark_on};
use seedjudge_core::model::text::{counted, points};
use seedjudge_core::model::{Adjustment, ProblemGrades};

/// Takes the penalties off. `is_set` tells whose score an override sets, which no penalty touches.
pub fn apply(
    problem: &mut ProblemGrades,
    ledger: &ProblemLedger,
    is_set: impl Fn(&str) -> bool,
) -> Option<String> {
    let mut untimed = Vec::new();
    for grade in &mut problem.submissions {
        let percent = ledger.penalties.get(&grade.id).copied();
        // The first release recorded only the penalty.
        let marked = (percent.is_some() || grade.late).then_some(Lateness::Marked);
        let Some(lateness) = ledger.lateness.get(&grade.id).copied().or(marked) else { continue };
        let is_set = is_set(&grade.id);
        let needs_time = lateness == Lateness::NeedsTime && !is_set;
        let cost = match percent {
            _ if is_set => "no penalty, as the score is set by hand".to_owned(),
            _ if needs_time => "no score until it is known by how much".to_owned(),
            Some(percent) => format!("-{}%", points(percent)),
            None => "no penalty".to_owned(),
        };
        let kept = (100.0 - percent.unwrap_or(0.0)) / 100.0;
        if percent.is_some() || needs_time {
            grade.score = grade.score.filter(|_| !needs_time).map(|score| tidy(score * kept));
        }
        let reason = match lateness {
            Lateness::Seconds(seconds) => format!("late by {}: {cost}", in_words(seconds)),
            Lateness::Marked | Lateness::NeedsTime => format!("late: {cost}"),
        };
        grade
            .adjustments
            .push(Adjustment { needs_attention: needs_time, ..Adjustment::new(reason) });
        untimed.extend(needs_time.then(|| Student::from(&*grade).label()));
    }
    remark_on("give a `submitted` time or a `penalty` with --late for", &untimed)
}

/// `4 min`, `1 day 3 h`. Rounded up, so that it never seems to fall short of a day that counts.
fn in_words(seconds: i64) -> String {
    let minutes = seconds.unsigned_abs().div_ceil(60) as usize;
    let (days, hours, minutes) = (minutes / 1440, minutes / 60 % 24, minutes % 60);
    let parts = [
        (days, counted(days, "day")),
        (hours, format!("{hours} h")),
        (minutes, format!("{minutes} min")),
    ];
    Vec::from_iter(parts.into_iter().filter(|part| part.0 > 0).map(|part| part.1)).join(" ")
}
