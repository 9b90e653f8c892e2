//! A contest or a course as its files describe it, and the ways in which their judging differs.

use super::accounts::single_spaced;
use super::store::Runs;
use super::{Account, Edition, Grader, ListedProblem, ServerError, Staff, Store};
use jiff::Timestamp;
use seedjudge_core::model::{CaseRecord, Grade, InputError, SourceFile, Submission};
use seedjudge_core::toml_file::{Located, TomlFile};
use seedjudge_judge::problem::Problem;
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::Arc;

pub trait Settings: Clone + Debug + Send + Sync + 'static {
    type Findings: Findings;

    /// The id of the staff account that is always there.
    const STAFF: &str;
    /// `contest` or `course`.
    const NOUN: &str;
    const STOPS_AT_FIRST_FAILURE: bool;
    /// If not, a rejudge on changed tests takes the cases that are unchanged from the cache.
    const REJUDGES_EVERY_CASE: bool;

    /// The settings' own file, then the roster.
    fn files(&self) -> &[PathBuf];

    fn read_again(&self) -> Result<Self, InputError>;

    /// The teams or the students.
    fn members(&self) -> &[Account];

    fn staff(&self) -> &[Staff];

    fn problems(&self) -> impl Iterator<Item = &ListedProblem>;

    /// Moves its dates so that it begins at `start`.
    fn practise_from(&mut self, start: Timestamp);

    /// With what the database adds to the files.
    fn completed(&self, _: &Store) -> Result<Self, ServerError> {
        Ok(self.clone())
    }

    /// Refuses settings that do not fit what is stored.
    fn check_against(self: &Arc<Self>, _: &Store) -> Result<(), ServerError> {
        Ok(())
    }

    /// Stores what later settings are checked against. The problems have been read.
    fn remember(self: &Arc<Self>, _: &Grader) -> Result<(), ServerError> {
        Ok(())
    }

    /// What is judged of a run's stored files.
    fn submission(account: &str, files: &[SourceFile], problem: &Problem) -> Submission;

    /// Which runs a rejudge of a whole problem takes, given that problem as it is now.
    fn runs_to_rejudge(&self, edition: &Edition) -> Runs;

    fn problem(&self, key: &str) -> Option<&ListedProblem> {
        self.problems().find(|listed| listed.key == key)
    }

    /// Everyone who can sign in: the members, then the staff.
    fn accounts(&self) -> Vec<Account> {
        self.members().iter().chain(self.staff().iter().map(|it| &it.account)).cloned().collect()
    }

    fn database(&self) -> PathBuf {
        self.files()[0].with_file_name(format!("{}.db", Self::NOUN))
    }
}

/// What is stored of a grade.
pub trait Findings: Serialize + DeserializeOwned {
    fn of(grade: Grade, cases: &[CaseRecord]) -> Self;

    /// `again` is the same run graded with hints, and has the same verdict.
    fn take_hints(&mut self, again: Grade);

    /// A fix is searched for only where all of the grade is kept.
    fn whole_grade(&mut self) -> Option<&mut Grade> {
        None
    }
}

pub fn title(file: TomlFile, title: &Located<String>, example: &str) -> Result<String, InputError> {
    if title.trim().is_empty() {
        return Err(file.error(title, "`title` is empty", format!("write title = \"{example}\"")));
    }
    Ok(single_spaced(title))
}
