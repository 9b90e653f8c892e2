use serde::{Deserialize, Serialize};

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
