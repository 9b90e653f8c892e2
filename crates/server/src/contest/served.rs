//! A contest at work: its settings as they are now, and the judging of its runs.

use super::Contest;
use super::judgement::Judgement;
use crate::store::{Depth, NewRun, Runs, Ticket};
use crate::{Edition, Grader, ListedProblem, ServerError, Store};
use jiff::Timestamp;
use seedjudge_core::model::{SourceFile, Submission};
use seedjudge_judge::problem::Problem;
use seedjudge_judge::{Explain, GradeOptions, Judge};
use std::sync::{Arc, PoisonError, RwLock};

pub struct ServedContest {
    pub grader: Grader,
    contest: RwLock<Arc<Contest>>,
    /// The start, if this is a practice.
    practice: Option<Timestamp>,
}

impl ServedContest {
    pub fn new(contest: Contest, store: Store, judge: Judge) -> Result<Self, ServerError> {
        store.respell(&contest.teams)?;
        let (grader, contest) = (Grader::new(store, judge), RwLock::new(Arc::new(contest)));
        Ok(Self { grader, contest, practice: None })
    }

    pub fn contest(&self) -> Arc<Contest> {
        self.contest.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Starts the clock now, whatever the settings say.
    pub fn start_practice(&mut self) -> Result<(), ServerError> {
        self.practice = Some(Timestamp::now());
        self.read_settings_again()
    }

    pub fn read_settings_again(&self) -> Result<(), ServerError> {
        let mut contest = Contest::load(&self.contest().files[0])?;
        self.practice.into_iter().for_each(|start| contest.practise_from(start));
        self.grader.prepare_all(&contest.problems)?;
        self.grader.store.respell(&contest.teams)?;
        *self.contest.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(contest);
        Ok(())
    }

    /// Records nothing. Any fault of ours is a `JE`.
    fn judge_files(
        &self,
        letter: &str,
        files: Vec<SourceFile>,
        options: GradeOptions,
        on_step: &(dyn Fn() + Sync),
    ) -> Judgement {
        let submission =
            |_: &Edition| Submission { id: "run".into(), files, ..Submission::default() };
        match self.grader.grade(
            self.contest().listed_problem(letter),
            submission,
            &options,
            on_step,
        ) {
            Ok((edition, grade)) => Judgement::of(grade, &edition, options.explain),
            Err(why) => Judgement::not_judged(why),
        }
    }

    /// Judges a run and only then stores it, with its judgement. A live server never sees it
    /// waiting, and if we are stopped, nothing was acknowledged and nothing is recorded.
    pub fn submit(&self, run: &NewRun, hints: bool) -> Result<(Ticket, Judgement), ServerError> {
        let (store, explain) =
            (&self.grader.store, if hints { Explain::Deep } else { Explain::Nothing });
        loop {
            let revision = store.revision(&run.problem)?;
            let judgement =
                self.judge_files(&run.problem, run.files.clone(), options(explain), &|| {});
            // A rejudge that began meanwhile could not know of this run.
            if store.revision(&run.problem)? == revision {
                return Ok((store.add_run(run, Some(&judgement.to_record()?))?, judgement));
            }
        }
    }

    /// Opens a new round for one run, or for all in the contest's hours: a rehearsal's stay as they are.
    pub fn reopen(
        &self,
        problems: &[&ListedProblem],
        only: Option<i64>,
    ) -> Result<Vec<Ticket>, ServerError> {
        let schedule = &self.contest().schedule;
        self.grader.reopen(problems, |_| {
            only.map_or(Runs::During(schedule.start..schedule.end()), Runs::One)
        })
    }

    /// Whether a problem's files would judge otherwise than when they were last read.
    pub fn is_edited(&self, listed: &ListedProblem) -> bool {
        let on_disk = Problem::find(&listed.path).ok().map(|problem| problem.digest());
        self.grader.edition(&listed.key).is_some_and(|it| Some(&it.digest) != on_disk.as_ref())
    }

    /// Judges a stored run and records the result.
    pub fn judge_run(&self, ticket: &Ticket) -> Result<Judgement, ServerError> {
        // A rejudge may be asked for because a timeout was in doubt.
        let options = GradeOptions { run_again: ticket.round > 1, ..options(Explain::Nothing) };
        let files = self.grader.store.files(ticket.run)?;
        let judgement = self.judge_files(&ticket.problem, files, options, &|| {});
        self.grader.store.record(ticket, &judgement.to_record()?)?;
        Ok(judgement)
    }

    pub fn judge_all(&self, tickets: &[Ticket]) -> Result<(), ServerError> {
        self.grader.in_parallel(tickets, |ticket| self.judge_run(ticket).map(drop))
    }

    /// The latest first.
    pub fn judgements(&self, run: i64) -> rusqlite::Result<Vec<Judgement>> {
        let records = self.grader.store.judgements(run, u32::MAX)?;
        records.into_iter().map(Judgement::from_record).collect()
    }

    /// Adds hints to a run's judgement, if it has one. Nothing else in it changes.
    pub fn add_hints(
        &self,
        ticket: &Ticket,
        give_way: &(dyn Fn() + Sync),
    ) -> Result<(), ServerError> {
        let store = &self.grader.store;
        let latest = store.judgement_of(ticket)?.filter(|it| it.depth < Depth::Hints);
        let Some(mut judgement) = latest.map(Judgement::from_record).transpose()? else {
            return Ok(());
        };
        let files = store.files(ticket.run)?;
        let again = self.judge_files(&ticket.problem, files, options(Explain::Deep), give_way);
        if again.verdict == judgement.verdict {
            judgement.findings.hints = again.findings.hints;
        }
        Ok(store.record_explanation(ticket, Depth::Hints, &judgement.findings)?)
    }
}

fn options(explain: Explain) -> GradeOptions {
    GradeOptions { stop_at_first_failure: true, explain, ..GradeOptions::default() }
}
