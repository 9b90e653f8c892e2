//! One line of the sum that makes a score.

use seedjudge_core::model::text::points;
use seedjudge_core::model::{Counting, Grade, GroupScore, prose};
use serde::Serialize;

#[derive(Serialize)]
pub struct GroupView {
    pub name: String,
    pub passed: usize,
    pub cases: usize,
    pub points: f64,
    pub max_points: Option<f64>,
    /// How the cases count, in words.
    pub counting: String,
}

impl GroupView {
    /// Empty where there is nothing to work out: one group, with all its points.
    pub fn all_of(grade: &Grade) -> Vec<Self> {
        match grade.groups.as_slice() {
            [only] if Some(only.points) == only.max_points => Vec::new(),
            groups => groups.iter().map(Self::new).collect(),
        }
    }

    fn new(group: &GroupScore) -> Self {
        let &GroupScore { passed, cases, points, max_points, .. } = group;
        Self {
            name: prose::inline(&group.name),
            passed,
            cases,
            points,
            max_points,
            counting: counting(group),
        }
    }
}

fn counting(group: &GroupScore) -> String {
    let words = match group.counting {
        Counting::Blocked => "needs other cases to pass first",
        _ if group.max_points == Some(0.0) => "carries no points",
        Counting::EqualShares => {
            let share = group.max_points.unwrap_or(0.0) / group.cases.max(1) as f64;
            return format!("{} for each case", points(share));
        }
        Counting::Sum => "the sum of what each case earned",
        Counting::Average => "the mean of what each case earned",
        Counting::AllOrNothing => "all or nothing",
        Counting::Lowest => "the worst case decides",
        Counting::Highest => "the best case decides",
        Counting::UntilFailure => "counted up to the first failure",
    };
    words.into()
}
