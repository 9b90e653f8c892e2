//! A course at work: its settings as they are now, and the judging of its hand-ins.

use super::snapshot::Snapshot;
use super::{Course, edits};
use crate::store::{Depth, Record, Ticket, to_json};
use crate::{Edition, Grader, ListedProblem, ServerError, Store};
use jiff::Timestamp;
use seedjudge_core::intake;
use seedjudge_core::model::{Grade, SourceFile, Submission, Verdict};
use seedjudge_judge::{Explain, GradeOptions, Judge, reading_of};
use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

pub struct ServedCourse {
    pub grader: Grader,
    course: RwLock<Arc<Course>>,
    /// The start, if this is a practice.
    practice: Option<Timestamp>,
    /// Why the settings on the disk are not the ones in use.
    refused_edit: Mutex<Option<String>>,
    /// By assignment.
    pub(super) sheets: Mutex<HashMap<String, SentSheet>>,
}

/// An LMS's sheet as the teacher sent it. Each download fills it afresh.
#[derive(Clone)]
pub(super) struct SentSheet {
    pub file: SourceFile,
    pub column: Option<String>,
}

impl ServedCourse {
    /// Reads every problem, so that a broken one is found now.
    pub fn open(
        course: Course,
        store: Store,
        judge: Judge,
        practice: bool,
    ) -> Result<Self, ServerError> {
        let (grader, practice) = (Grader::new(store, judge), practice.then(Timestamp::now));
        let course = RwLock::new(take_up(course, &grader, practice)?);
        let (refused_edit, sheets) = Default::default();
        Ok(Self { grader, course, practice, refused_edit, sheets })
    }

    pub fn course(&self) -> Arc<Course> {
        self.course.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn read_snapshot(&self) -> rusqlite::Result<Snapshot> {
        Snapshot::read(self.course(), &self.grader.store)
    }

    /// What the teacher should know before students come.
    pub fn doubts(&self) -> Result<Vec<String>, ServerError> {
        let snapshot = self.read_snapshot()?;
        let mut doubts = snapshot.unlisted_notices();
        for assignment in &snapshot.course.assignments {
            let (name, edition) = (assignment.name(), self.grader.current(&assignment.problem)?);
            if edition.problem().late.is_some() {
                doubts.push(format!(
                    "{name}: its own [late] is for `grade`; here course.toml sets the dates"
                ));
            }
            if snapshot
                .class(assignment)
                .flat_map(|work| work.runs)
                .any(|it| it.is_older_than(&edition.id))
            {
                doubts.push(format!("{name}: its tests have changed; press Regrade on its page"));
            }
        }
        Ok(doubts)
    }

    pub(super) fn read_settings_again(&self) -> Result<(), ServerError> {
        let course = Course::load(&self.course().files[0]).map_err(ServerError::from);
        let course = course.and_then(|course| take_up(course, &self.grader, self.practice));
        *self.refused_edit.lock().unwrap_or_else(PoisonError::into_inner) =
            course.as_ref().err().map(ServerError::with_remedy);
        *self.course.write().unwrap_or_else(PoisonError::into_inner) = course?;
        Ok(())
    }

    pub(super) fn refused_edit(&self) -> Option<String> {
        self.refused_edit.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Records nothing. The files are taken in as `grade` takes in a student's folder.
    fn grade(
        &self,
        ticket: &Ticket,
        listed: &ListedProblem,
        options: GradeOptions,
        on_step: &(dyn Fn() + Sync),
    ) -> Result<Result<(Arc<Edition>, Grade), String>, ServerError> {
        let files = self.grader.store.files(ticket.run)?;
        let submission =
            |it: &Edition| intake::sent(&ticket.account, &files, reading_of(it.problem()));
        Ok(self.grader.grade(Ok(listed), submission, &options, on_step))
    }

    /// Judges a stored hand-in and records the result. For a `JE`, gives the cause.
    pub(super) fn judge_run(&self, ticket: &Ticket) -> Result<Option<String>, ServerError> {
        let (course, store) = (self.course(), &self.grader.store);
        // It goes on waiting until its assignment is back.
        let Some(assignment) = course.assignment(&ticket.problem) else { return Ok(None) };
        // Unless the tests have changed, a regrade is asked for because a timeout was in doubt.
        let current = self.grader.edition(&ticket.problem).map(|it| it.id.clone());
        let run_again =
            store.judgements(ticket.run, 1)?.pop().is_some_and(|it| it.edition == current);
        let options =
            GradeOptions { explain: Explain::Nothing, run_again, ..GradeOptions::default() };
        let (edition, grade) = match self.grade(ticket, &assignment.problem, options, &|| {})? {
            Ok((edition, grade)) => (Some(edition), grade),
            Err(why) => (None, Grade { notes: vec![why], ..Grade::unjudged("", "", [], 0.0) }),
        };
        if let Some(edition) = &edition {
            let insert = "INSERT INTO editions VALUES (?, ?) ON CONFLICT DO NOTHING";
            let cases = to_json(&edition.cases)?;
            store.connection().execute(insert, [&edition.id, &cases])?;
        }
        let (verdict, score, findings) = (grade.verdict, grade.raw_score, to_json(&grade)?);
        let edition = edition.map(|it| it.id.clone());
        store
            .record(ticket, &Record { verdict, depth: Depth::Verdict, score, edition, findings })?;
        Ok(grade.notes.into_iter().next().filter(|_| verdict == Verdict::JudgeError))
    }

    /// Adds hints, or a fix. Verdicts and the score stay as they are.
    pub(super) fn look_deeper(
        &self,
        ticket: &Ticket,
        depth: Depth,
        give_way: &(dyn Fn() + Sync),
    ) -> Result<(), ServerError> {
        let (course, store) = (self.course(), &self.grader.store);
        let Some(assignment) = course.assignment(&ticket.problem) else { return Ok(()) };
        let Some(record) = store.judgement_of(ticket)?.filter(|it| it.depth < depth) else {
            return Ok(());
        };
        let mut grade: Grade = record.findings()?;
        let edition = self
            .grader
            .edition(&ticket.problem)
            .filter(|it| Some(&it.id) == record.edition.as_ref());
        match (edition, depth) {
            (None, _) => {}
            (Some(edition), Depth::Fix) => {
                // No classmate's program is a model for the fix, since its lines could be shown.
                let own = [self.submission(ticket, &edition)?];
                let grades = std::slice::from_mut(&mut grade);
                let search = || {
                    self.grader.judge.add_fixes(&edition.prepared, &own, grades, &|_| give_way())
                };
                // A search that crashes has found nothing.
                let _ = panic::catch_unwind(AssertUnwindSafe(search));
            }
            (Some(_), _) => {
                let options = GradeOptions { explain: Explain::Deep, ..GradeOptions::default() };
                let verdicts =
                    |it: &Grade| Vec::from_iter(it.cases.iter().map(|case| case.verdict));
                let again = self.grade(ticket, &assignment.problem, options, give_way)?.ok();
                if let Some((_, again)) =
                    again.filter(|(_, again)| verdicts(again) == verdicts(&grade))
                {
                    grade.hints = again.hints;
                }
            }
        }
        Ok(store.record_explanation(ticket, depth, &grade)?)
    }

    fn submission(&self, ticket: &Ticket, edition: &Edition) -> rusqlite::Result<Submission> {
        let files = self.grader.store.files(ticket.run)?;
        Ok(intake::sent(&ticket.account, &files, reading_of(edition.problem())))
    }
}

fn take_up(
    mut course: Course,
    grader: &Grader,
    practice: Option<Timestamp>,
) -> Result<Arc<Course>, ServerError> {
    practice.into_iter().for_each(|start| course.practise_from(start));
    let (course, store) = (Arc::new(course), &grader.store);
    edits::refuse_changed_ids(&Snapshot::read(course.clone(), store)?, store)?;
    grader.prepare_all(course.problems())?;
    store.respell(&course.students)?;
    edits::remember(&course, store)?;
    super::upgrade::record_points(&Snapshot::read(course.clone(), store)?, grader)?;
    Ok(course)
}
