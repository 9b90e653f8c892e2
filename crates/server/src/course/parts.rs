//! The parts of a decision that are saved, shown and undone each on its own.

use crate::fingerprint;
use seedjudge_grades::Decision;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Time,
    Marks,
    Score,
}

/// What is stored for one part.
#[derive(PartialEq, Serialize)]
pub struct Saved {
    /// For the staff to read.
    pub lines: Vec<String>,
    /// Empty when nothing is stored.
    pub version: String,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Time, Self::Marks, Self::Score];

    pub fn title(self) -> &'static str {
        match self {
            Self::Time => "Time and attempts",
            Self::Marks => "Marks",
            Self::Score => "Override",
        }
    }

    pub fn is_for_teachers(self) -> bool {
        self != Self::Marks
    }

    /// `onto`, with this part as `from` has it.
    pub fn copied(self, from: &Decision, onto: &Decision) -> Decision {
        let (from, onto) = (from.clone(), onto.clone());
        let Decision { marks, marks_out_of, comment, marked, set_score, score_out_of, .. } = from;
        let Decision { extension, more_attempts, .. } = from;
        match self {
            Self::Time => Decision { extension, more_attempts, ..onto },
            Self::Marks => Decision { marks, marks_out_of, comment, marked, ..onto },
            Self::Score => Decision { set_score, score_out_of, ..onto },
        }
    }

    pub fn differs(self, one: &Decision, other: &Decision) -> bool {
        self.copied(one, other) != *other
    }

    pub fn saved(self, decision: &Decision) -> Saved {
        let (mut lines, mut source) = (Vec::new(), "");
        match self {
            Self::Time => {
                lines.extend(decision.extension.as_ref().map(|it| format!("Extension: {it}")));
                if decision.more_attempts > 0 {
                    lines.push(format!("More attempts: {}", decision.more_attempts));
                }
            }
            Self::Marks => {
                lines.extend(decision.marks.iter().map(|(item, mark)| format!("{item}: {mark}")));
                if !decision.comment.is_empty() {
                    lines.push(format!("Comment: {}", decision.comment));
                }
                source = &decision.marked;
            }
            Self::Score => {
                if let Some(set) = &decision.set_score {
                    lines =
                        vec![format!("Score: {}", set.score), format!("Reason: {}", set.reason)];
                    source = &set.source;
                }
            }
        }
        let version = (!lines.is_empty()).then(|| format!("{:x}", fingerprint((&lines, source))));
        Saved { lines, version: version.unwrap_or_default() }
    }
}
