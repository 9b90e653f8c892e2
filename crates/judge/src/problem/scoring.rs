//! How the cases' results add up to a score: a tree, since packages nest their groups.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoring {
    /// For messages.
    pub name: String,
    pub parts: Vec<Part>,
    pub combine: Combine,
    pub passes: Passes,
    /// The parts after the first one that fails do not count.
    pub stops_at_failure: bool,
    /// Cases that must all be accepted for this to score anything.
    pub requires: Vec<usize>,
    /// A score outside this range is the checker's fault.
    pub range: Option<(f64, f64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// An index into the problem's cases.
    Case(usize, Worth),
    Group(Scoring),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Combine {
    #[default]
    Sum,
    Average,
    Min,
    Max,
}

/// Which parts must pass for the whole to pass. What does not pass scores nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Passes {
    #[default]
    Always,
    IfAll,
    IfAny,
}

/// What one case can earn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    /// These points if it is accepted, whatever score a checker gives.
    Fixed(f64),
    /// These points, or the part of them that a checker gives, whatever its verdict.
    Share(f64),
    /// These points, or the part of them that a checker gives when it accepts.
    UpTo(f64),
    /// By its verdict, and a checker must not give a score.
    Whole { accepted: f64, rejected: f64 },
    /// What the checker gives when it accepts, which it must.
    Open { rejected: f64 },
}

impl Scoring {
    /// A group whose cases are all worth the same.
    pub fn of_cases(
        name: &str,
        cases: impl IntoIterator<Item = usize>,
        worth: Worth,
        combine: Combine,
    ) -> Self {
        let parts = cases.into_iter().map(|case| Part::Case(case, worth)).collect();
        Self { name: name.to_owned(), parts, combine, ..Self::default() }
    }

    /// The best possible score, which is infinite when nothing bounds a checker's.
    pub fn best(&self) -> f64 {
        let parts = self.parts.iter().map(|part| match part {
            Part::Group(group) => group.best(),
            Part::Case(_, Worth::Open { .. }) => f64::INFINITY,
            Part::Case(_, Worth::Whole { accepted, .. }) => *accepted,
            Part::Case(_, Worth::Share(points) | Worth::UpTo(points) | Worth::Fixed(points)) => {
                *points
            }
        });
        let best = self.combine.apply(&parts.collect::<Vec<_>>());
        self.range.map_or(best, |(_, most)| best.min(most))
    }
}

impl Combine {
    pub fn apply(self, scores: &[f64]) -> f64 {
        let each = scores.iter().copied();
        let combined = match self {
            Self::Sum => each.reduce(|a, b| a + b),
            Self::Average => each.reduce(|a, b| a + b).map(|sum| sum / scores.len() as f64),
            Self::Min => each.reduce(f64::min),
            Self::Max => each.reduce(f64::max),
        };
        combined.unwrap_or(0.0)
    }
}
