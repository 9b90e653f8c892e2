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
