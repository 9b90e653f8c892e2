//! How a course is served: a hand-in meets every case, and all of its grade is kept.

use super::lms::tool::Tool;
use super::settings::TEACHER;
use super::snapshot::Snapshot;
use super::{Course, edits, upgrade};
use crate::settings::Findings;
use crate::store::{Listing, Runs};
use crate::{Account, Edition, Grader, ListedProblem, Served, ServerError, Settings, Staff, Store};
use jiff::{SignedDuration, Timestamp, tz::TimeZone};
use seedjudge_core::intake;
use seedjudge_core::model::{CaseRecord, Grade, InputError, SourceFile, Submission};
use seedjudge_judge::{problem::Problem, reading_of};
use std::path::PathBuf;
use std::sync::Arc;

/// In a practice, how long an assignment with no `opens` is open.
const PRACTICE_LENGTH: SignedDuration = SignedDuration::from_hours(7 * 24);

pub type ServedCourse = Served<Course>;

impl ServedCourse {
    pub(super) fn read_snapshot(&self) -> Result<Snapshot, ServerError> {
        Snapshot::read(self.settings(), &self.grader.store)
    }

    /// What the teacher should know before students come.
    pub fn doubts(&self) -> Result<Vec<String>, ServerError> {
        let snapshot = self.read_snapshot()?;
        let mut doubts = [snapshot.unlisted_notices(), snapshot.course.empty_sections()].concat();
        if snapshot.course.lms.platform.is_some() && !snapshot.course.has_lms {
            doubts.push("[lms] is not in use until you have run `seedjudge course lms`".into());
        }
        for assignment in &snapshot.course.assignments {
            let (name, edition) = (assignment.name(), self.grader.current(&assignment.problem)?);
            if edition.problem().late.is_some() {
                doubts.push(format!(
                    "{name}: its own [late] is for `grade`; here course.toml sets the dates"
                ));
            }
            if snapshot.outdated_runs(assignment, &edition) > 0 {
                doubts.push(format!("{name}: its tests have changed; press Regrade on its page"));
            }
        }
        Ok(doubts)
    }
}

impl Settings for Course {
    type Findings = Grade;

    const STAFF: &str = TEACHER;
    const NOUN: &str = "course";
    const STOPS_AT_FIRST_FAILURE: bool = false;
    const REJUDGES_EVERY_CASE: bool = false;

    fn files(&self) -> &[PathBuf] {
        &self.files
    }

    fn read_again(&self) -> Result<Self, InputError> {
        Self::load(&self.files[0])
    }

    fn members(&self) -> &[Account] {
        &self.students
    }

    fn staff(&self) -> &[Staff] {
        &self.staff
    }

    fn problems(&self) -> impl Iterator<Item = &ListedProblem> {
        self.assignments.iter().map(|assignment| &assignment.problem)
    }

    /// Moves every assignment's dates so that it opens at `start`.
    fn practise_from(&mut self, start: Timestamp) {
        self.title += " (practice)";
        for assignment in &mut self.assignments {
            let first = assignment.due.as_ref().map(|due| due.timestamp()).or(assignment.closes);
            let opens =
                assignment.opens.take().or_else(|| first?.checked_sub(PRACTICE_LENGTH).ok());
            let moved = |moment: Timestamp| start.checked_add(moment.duration_since(opens?)).ok();
            assignment.zone = TimeZone::system();
            let due = assignment.due.take().and_then(|due| moved(due.timestamp()));
            assignment.due = due.map(|due| due.to_zoned_datetime(TimeZone::system()));
            assignment.closes = assignment.closes.and_then(moved);
        }
    }

    fn completed(&self, store: &Store) -> Result<Self, ServerError> {
        self.with_lms_people(store)
    }

    fn check_against(self: &Arc<Self>, store: &Store) -> Result<(), ServerError> {
        if self.files.len() == 1 && store.lms_record::<Tool>()?.is_none() {
            let hint = "add roster = \"roster.csv\", or run `seedjudge course lms` to have them come \
                        from your LMS";
            return Err(InputError::in_file(
                &self.files[0],
                "there are no students, as `roster` is missing",
            )
            .with_hint(hint)
            .into());
        }
        edits::refuse_changed_ids(&Snapshot::read(self.clone(), store)?, store)
    }

    fn remember(self: &Arc<Self>, grader: &Grader) -> Result<(), ServerError> {
        grader.store.set_listing(&Listing::of(self))?;
        upgrade::record_points(self, grader)
    }

    /// The files are taken in as `grade` takes in a student's folder.
    fn submission(account: &str, files: &[SourceFile], problem: &Problem) -> Submission {
        intake::sent(account, files, reading_of(problem))
    }

    fn runs_to_rejudge(&self, edition: &Edition) -> Runs {
        Runs::NotJudgedOn(edition.id.clone())
    }
}

impl Findings for Grade {
    fn of(grade: Grade, _: &[CaseRecord]) -> Self {
        grade
    }

    fn take_hints(&mut self, again: Grade) {
        if self.cases.iter().map(|it| it.verdict).eq(again.cases.iter().map(|it| it.verdict)) {
            self.hints = again.hints;
        }
    }

    fn whole_grade(&mut self) -> Option<&mut Grade> {
        Some(self)
    }
}
