//! A course at work: its settings as they are now, and the judging of its hand-ins.

use super::register::Register;
use super::{Term, edits};
use crate::store::{Depth, Record, Ticket, to_json};
use crate::{Edition, ListedProblem, Office, ServerError, Store};
use jiff::Timestamp;
use seedjudge_core::intake;
use seedjudge_core::model::{Grade, SourceFile, Submission, Verdict};
use seedjudge_judge::{Explain, GradeOptions, Judge, reading_of};
use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

pub struct Classroom {
    pub office: Office,
    term: RwLock<Arc<Term>>,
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

impl Classroom {
    /// Reads every problem, so that a broken one is found now.
    pub fn open(
        term: Term,
        store: Store,
        judge: Judge,
        practice: bool,
    ) -> Result<Self, ServerError> {
        let (office, practice) = (Office::new(store, judge), practice.then(Timestamp::now));
        let term = RwLock::new(take_up(term, &office, practice)?);
        let (refused_edit, sheets) = Default::default();
        Ok(Self { office, term, practice, refused_edit, sheets })
    }

    pub fn term(&self) -> Arc<Term> {
        self.term.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn register(&self) -> rusqlite::Result<Register> {
        Register::read(self.term(), &self.office.store)
    }

    /// What the teacher should know before students come.
    pub fn doubts(&self) -> Result<Vec<String>, ServerError> {
        let register = self.register()?;
        let mut doubts = register.unlisted_notices();
        for assignment in &register.term.assignments {
            let (name, edition) = (assignment.name(), self.office.current(&assignment.problem)?);
            if edition.problem().late.is_some() {
                doubts.push(format!(
                    "{name}: its own [late] is for `grade`; here course.toml sets the dates"
                ));
            }
            if register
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
        let term = Term::load(&self.term().files[0]).map_err(ServerError::from);
        let term = term.and_then(|term| take_up(term, &self.office, self.practice));
        *self.refused_edit.lock().unwrap_or_else(PoisonError::into_inner) =
            term.as_ref().err().map(ServerError::with_remedy);
        *self.term.write().unwrap_or_else(PoisonError::into_inner) = term?;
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
        let files = self.office.store.files(ticket.run)?;
        let submission =
            |it: &Edition| intake::sent(&ticket.account, &files, reading_of(it.problem()));
        Ok(self.office.grade(Ok(listed), submission, &options, on_step))
    }

    /// Judges a stored hand-in and records the result. For a `JE`, gives the cause.
    pub(super) fn judge_run(&self, ticket: &Ticket) -> Result<Option<String>, ServerError> {
        let (term, store) = (self.term(), &self.office.store);
        // It goes on waiting until its assignment is back.
        let Some(assignment) = term.assignment(&ticket.problem) else { return Ok(None) };
        // Unless the tests have changed, a regrade is asked for because a timeout was in doubt.
        let current = self.office.edition(&ticket.problem).map(|it| it.id.clone());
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
        let (term, store) = (self.term(), &self.office.store);
        let Some(assignment) = term.assignment(&ticket.problem) else { return Ok(()) };
        let Some(record) = store.judgement_of(ticket)?.filter(|it| it.depth < depth) else {
            return Ok(());
        };
        let mut grade: Grade = record.findings()?;
        let edition = self
            .office
            .edition(&ticket.problem)
            .filter(|it| Some(&it.id) == record.edition.as_ref());
        match (edition, depth) {
            (None, _) => {}
            (Some(edition), Depth::Fix) => {
                // No classmate's program is a model for the fix, since its lines could be shown.
                let own = [self.submission(ticket, &edition)?];
                let grades = std::slice::from_mut(&mut grade);
                let search = || {
                    self.office.judge.add_fixes(&edition.prepared, &own, grades, &|_| give_way())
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
        let files = self.office.store.files(ticket.run)?;
        Ok(intake::sent(&ticket.account, &files, reading_of(edition.problem())))
    }
}

fn take_up(
    mut term: Term,
    office: &Office,
    practice: Option<Timestamp>,
) -> Result<Arc<Term>, ServerError> {
    practice.into_iter().for_each(|start| term.practise_from(start));
    let (term, store) = (Arc::new(term), &office.store);
    edits::refuse_changed_ids(&Register::read(term.clone(), store)?, store)?;
    office.prepare_all(term.problems())?;
    store.respell(&term.students)?;
    edits::remember(&term, store)?;
    super::upgrade::record_points(&Register::read(term.clone(), store)?, office)?;
    Ok(term)
}
