//! What a score is made of: groups of cases, marks by hand, and adjustments.

use serde::{Deserialize, Serialize};

/// What one group of cases earned. A grade's groups add up to its score as judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupScore {
    pub name: String,
    pub passed: usize,
    pub cases: usize,
    pub points: f64,
    /// Absent where nothing bounds a checker's score.
    pub max_points: Option<f64>,
    pub counting: Counting,
}

/// How a group's cases came to its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Counting {
    /// Each case that passed earned the same share, and no other earned any.
    EqualShares,
    Sum,
    Average,
    AllOrNothing,
    Lowest,
    Highest,
    /// A sum of the cases before the first that failed.
    UntilFailure,
    /// It earned nothing, because a case that it requires failed.
    Blocked,
}

/// What a teacher gave by hand, on the items of a problem's rubric.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub items: Vec<Mark>,
    /// For the student to read. Not yet safe for a terminal.
    pub comment: String,
    /// The submission is no longer the one that was marked.
    pub stale: bool,
}

/// In a rubric, an item that nobody has marked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub name: String,
    /// Absent until it is marked.
    pub points: Option<f64>,
    pub max_points: f64,
}

/// What a marker wrote on one line of a source. No text in it is safe for a terminal yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineComment {
    /// The hash of the sources that it was written on, which may have been replaced since.
    pub source: String,
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In a notebook: the cell, and the line in it.
    pub cell: Option<(usize, usize)>,
    /// That line, for when the source is not at hand.
    pub code: String,
    pub text: String,
    /// A rubric's item, and what the comment adds to its mark. The mark has that in it already.
    pub points: Option<(String, f64)>,
}

impl Marks {
    /// The columns that a marks sheet has beside those of the items.
    pub const OWN_COLUMNS: [&str; 4] = ["id", "name", "comment", "source"];

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Absent while any item is not marked.
    pub fn points(&self) -> Option<f64> {
        self.items.iter().map(|item| item.points).sum()
    }

    pub fn max_points(&self) -> f64 {
        self.items.iter().map(|item| item.max_points).sum()
    }
}

/// What the teacher's rules made of a judged score, such as an override or a late penalty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    /// What changed and why, for the student to read: `late: -10%`.
    pub reason: String,
    /// The submission is no longer the one that this was written for.
    pub stale: bool,
    /// The score is in doubt until the teacher has looked at this.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_attention: bool,
    /// A warning about the teacher's own decision, which no student reads.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub for_teacher: bool,
}

impl Adjustment {
    pub fn new(reason: String) -> Self {
        Self { reason, stale: false, needs_attention: false, for_teacher: false }
    }
}
