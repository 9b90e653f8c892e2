//! Picking cases by hand, in place of the ones that a problem lists.

use super::{Judge, JudgeError, Prepared};
use crate::problem::scoring::Scoring;
use crate::problem::{Case, Input, Problem};

impl Problem {
    /// The listed case with this seed, or else a new one like those of the first group with seeds.
    pub(crate) fn case_for_seed(&self, seed: i32) -> Case {
        let mut seeded = self.cases.iter().filter(|case| matches!(case.input, Input::Seed(_)));
        let group = seeded.clone().next().map_or(0, |case| case.group);
        // A student's bundle stores its seeds' cases as files, under the same names.
        let unlisted = Case::from_seed(seed, group);
        let listed =
            seeded.find(|case| matches!(case.input, Input::Seed(listed) if listed == seed));
        listed
            .or(self.cases.iter().find(|case| case.name == unlisted.name))
            .cloned()
            .unwrap_or(unlisted)
    }
}

impl Judge {
    /// Like [`Judge::prepare`], for one case. A score would mislead, so it is worth nothing.
    pub(crate) fn prepare_only(
        &self,
        mut problem: Problem,
        case: Case,
    ) -> Result<Prepared, JudgeError> {
        // An inferred time limit depends on every case.
        if problem.time_multiplier.is_some() {
            problem = self.prepare(problem)?.problem;
        }
        self.prepare(Problem {
            cases: vec![case],
            scoring: Scoring::default(),
            time_multiplier: None,
            ..problem
        })
    }
}
