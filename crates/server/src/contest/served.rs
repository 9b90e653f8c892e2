//! How a contest is served: a run has a verdict, which its first failure decides.

use super::Contest;
use super::judgement::StoredFindings;
use super::roster::JUDGE;
use crate::store::Runs;
use crate::{Account, Edition, ListedProblem, Served, Settings, Staff};
use jiff::{Timestamp, tz::TimeZone};
use seedjudge_core::model::{InputError, SourceFile, Submission};
use seedjudge_judge::problem::Problem;
use std::path::PathBuf;
use std::sync::LazyLock;

pub type ServedContest = Served<Contest>;

impl Settings for Contest {
    type Findings = StoredFindings;

    const STAFF: &str = JUDGE;
    const NOUN: &str = "contest";
    const STOPS_AT_FIRST_FAILURE: bool = true;
    const REJUDGES_EVERY_CASE: bool = true;

    fn files(&self) -> &[PathBuf] {
        &self.files
    }

    fn read_again(&self) -> Result<Self, InputError> {
        Self::load(&self.files[0])
    }

    fn members(&self) -> &[Account] {
        &self.teams
    }

    fn staff(&self) -> &[Staff] {
        static JUDGES: LazyLock<[Staff; 1]> = LazyLock::new(|| [Staff::built_in(JUDGE)]);
        &*JUDGES
    }

    fn problems(&self) -> impl Iterator<Item = &ListedProblem> {
        self.problems.iter()
    }

    fn practise_from(&mut self, start: Timestamp) {
        self.title += " (practice)";
        (self.schedule.start, self.schedule.zone) = (start, TimeZone::system());
    }

    /// The files were taken in before they were stored.
    fn submission(_: &str, files: &[SourceFile], _: &Problem) -> Submission {
        Submission { id: "run".into(), files: files.to_vec(), ..Submission::default() }
    }

    /// A rehearsal's stay as they are.
    fn runs_to_rejudge(&self, _: &Edition) -> Runs {
        Runs::During(self.schedule.start..self.schedule.end())
    }
}
