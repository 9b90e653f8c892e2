//! The life of a run: it is judged, then given hints, then a fix, and may be judged again.

use super::settings::Findings;
use super::store::{Depth, NewRun, Record, Ticket};
use super::{Edition, ListedProblem, Served, ServerError, Settings};
use seedjudge_core::model::{Grade, SourceFile, Verdict};
use seedjudge_judge::{Explain, GradeOptions, pool};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

/// A grade, with the edition that made it. A problem that could not be read has none.
type Graded = (Grade, Option<Arc<Edition>>);

impl<S: Settings> Served<S> {
    /// Judges a stored run and records the result. For a `JE`, gives the cause.
    pub(super) fn judge_run(&self, ticket: &Ticket) -> Result<Option<String>, ServerError> {
        let (settings, store) = (self.settings(), &self.grader.store);
        // It goes on waiting until its problem is listed again.
        let Some(listed) = settings.problem(&ticket.problem) else { return Ok(None) };
        // Unless the tests have changed, a rejudge is asked for because a timeout was in doubt.
        let in_use = self.grader.edition(&ticket.problem).map(|it| it.id.clone());
        let is_repeat =
            store.judgements(ticket.run, 1)?.pop().is_some_and(|it| it.edition == in_use);
        let run_again = is_repeat || (S::REJUDGES_EVERY_CASE && ticket.round > 1);
        let options = GradeOptions { run_again, ..options::<S>(Depth::Verdict) };
        let (grade, edition) =
            self.grade(listed, &ticket.account, &store.files(ticket.run)?, options, &|| {});
        let is_fault = grade.verdict == Verdict::JudgeError;
        let fault = is_fault.then(|| grade.notes.first().cloned().unwrap_or_default());
        store.record(ticket, &self.record_of((grade, edition), Depth::Verdict)?)?;
        Ok(fault)
    }

    pub fn judge_all(&self, tickets: &[Ticket]) -> Result<(), ServerError> {
        let judge = |ticket: &Ticket| self.judge_run(ticket).map(drop);
        pool::map(tickets, self.grader.judge.jobs(), judge).into_iter().collect()
    }

    /// Judges a run and only then stores it, with its judgement. A live server never sees it
    /// waiting, and if we are stopped, nothing was acknowledged and no run is recorded.
    pub fn judge_and_add(
        &self,
        listed: &ListedProblem,
        run: &NewRun,
        depth: Depth,
    ) -> Result<(Ticket, Record), ServerError> {
        let store = &self.grader.store;
        loop {
            let revision = store.revision(&run.problem)?;
            let graded = self.grade(listed, &run.account, &run.files, options::<S>(depth), &|| {});
            let record = self.record_of(graded, depth)?;
            // A rejudge that began meanwhile could not know of this run.
            if store.revision(&run.problem)? == revision {
                return Ok((store.add_run(run, Some(&record))?, record));
            }
        }
    }

    /// Adds hints or a fix to a judgement, whose verdicts and score stay as they are. `give_way` is
    /// called between the steps.
    pub fn explain(
        &self,
        ticket: &Ticket,
        depth: Depth,
        give_way: &(dyn Fn() + Sync),
    ) -> Result<(), ServerError> {
        let (settings, store) = (self.settings(), &self.grader.store);
        let record = store.judgement_of(ticket)?.filter(|it| it.depth < depth);
        let Some((listed, record)) = settings.problem(&ticket.problem).zip(record) else {
            return Ok(());
        };
        let (mut findings, files) = (record.findings::<S::Findings>()?, store.files(ticket.run)?);
        // Other tests would explain another failure. The oldest judgements do not name their tests.
        let has_judged = |it: &Arc<Edition>| record.edition.as_ref().is_none_or(|id| *id == it.id);
        if let Some(edition) = self.grader.edition(&listed.key).filter(has_judged) {
            if depth == Depth::Hints {
                let (again, _) =
                    self.grade(listed, &ticket.account, &files, options::<S>(depth), give_way);
                if again.verdict == record.verdict {
                    findings.take_hints(again);
                }
            } else if let Some(grade) = findings.whole_grade() {
                // No classmate's program is a model for the fix, since its lines could be shown.
                let own = [S::submission(&ticket.account, &files, edition.problem())];
                let (judge, grades) = (&self.grader.judge, std::slice::from_mut(grade));
                let search = || judge.add_fixes(&edition.prepared, &own, grades, &|_| give_way());
                // A search that crashes has found nothing.
                let _ = panic::catch_unwind(AssertUnwindSafe(search));
            }
        }
        store.record_explanation(ticket, depth, &findings)
    }

    /// Reads the problems' files again, and opens a new round for their runs. If one of the
    /// problems is broken, nothing changes.
    pub fn reopen(&self, problems: &[&ListedProblem]) -> Result<Vec<Ticket>, ServerError> {
        let (grader, mut tickets) = (&self.grader, Vec::new());
        let read = pool::map(problems, grader.judge.jobs(), |listed| grader.read(listed, 0));
        let editions: Vec<_> = read.into_iter().collect::<Result<_, _>>()?;
        for (listed, edition) in problems.iter().zip(editions) {
            let runs = self.settings().runs_to_rejudge(&edition);
            tickets.extend(grader.store.open_round(&listed.key, runs)?);
            grader.current(listed)?;
        }
        tickets.sort_by_key(|ticket| ticket.run);
        Ok(tickets)
    }

    /// Records nothing. Any fault of ours is a `JE`.
    fn grade(
        &self,
        listed: &ListedProblem,
        account: &str,
        files: &[SourceFile],
        options: GradeOptions,
        on_step: &(dyn Fn() + Sync),
    ) -> Graded {
        let grade = || -> Result<Graded, String> {
            let edition = self.grader.current(listed).map_err(|error| error.to_string())?;
            let own = [S::submission(account, files, edition.problem())];
            let mut grades =
                self.grader.judge.grade(&edition.prepared, &own, &options, &|_| on_step());
            Ok((grades.submissions.pop().ok_or("the judge gave no grade")?, Some(edition)))
        };
        // One run must not take the server down with it, again at each restart.
        let graded = panic::catch_unwind(AssertUnwindSafe(grade));
        let unjudged = |why| (Grade { notes: vec![why], ..Grade::unjudged("", "", [], 0.0) }, None);
        graded.unwrap_or(Err("the judge crashed".into())).unwrap_or_else(unjudged)
    }

    /// Also stores the edition's cases, so that the judgement can be shown once they have changed.
    fn record_of(&self, (grade, edition): Graded, depth: Depth) -> Result<Record, ServerError> {
        if let Some(edition) = &edition {
            self.grader.store.add_edition(&edition.id, &edition.cases)?;
        }
        let (verdict, score) = (grade.verdict, grade.raw_score);
        let findings = S::Findings::of(grade, edition.as_ref().map_or(&[], |it| &it.cases));
        Record::new(verdict, depth, score, edition.map(|it| it.id.clone()), &findings)
    }
}

fn options<S: Settings>(depth: Depth) -> GradeOptions {
    GradeOptions {
        stop_at_first_failure: S::STOPS_AT_FIRST_FAILURE,
        explain: if depth == Depth::Verdict { Explain::Nothing } else { Explain::Deep },
        ..GradeOptions::default()
    }
}
