//! The contest in a browser.

mod routes;
mod snapshot;
mod views;
mod visit;

use super::roster::JUDGE;
use super::{Phase, ServedContest, templates};
use crate::store::{Depth, Ticket};
use crate::{
    self as server, Account, Edition, Grader, Refusal, ServerError, Service, Site, Watched,
    fingerprint,
};
use axum::Router;
use jiff::Timestamp;
use minijinja::{Environment, Value};
use snapshot::Snapshot;
use std::path::PathBuf;
use std::sync::Arc;

type Visit = server::Visit<ServedContest>;

impl Service for ServedContest {
    type Snapshot = Snapshot;

    const STAFF: &str = JUDGE;
    const NOUN: &str = "contest";
    const RUNS: &str = "runs";
    const COOKIE: &str = "seedjudge";
    const PROBLEMS: &str = "/problems";

    fn grader(&self) -> &Grader {
        &self.grader
    }

    fn snapshot(
        &self,
        previous: Option<&Snapshot>,
        _: Option<&str>,
    ) -> Result<Snapshot, ServerError> {
        Snapshot::read(self, previous)
    }

    fn members(snapshot: &Snapshot) -> &[Account] {
        &snapshot.contest.teams
    }

    fn settings_files(&self) -> Vec<PathBuf> {
        self.contest().files.clone()
    }

    fn reload(&self) -> Result<(), ServerError> {
        self.read_settings_again()
    }

    fn prepare_all(&self) -> Result<(), ServerError> {
        self.grader.prepare_all(&self.contest().problems)
    }

    fn judge(&self, ticket: &Ticket) -> Result<Option<String>, ServerError> {
        Ok(self.judge_run(ticket)?.fault())
    }

    fn explain(
        &self,
        ticket: &Ticket,
        _: Depth,
        give_way: &(dyn Fn() + Sync),
    ) -> Result<(), ServerError> {
        self.add_hints(ticket, give_way)
    }

    fn routes() -> Router<Arc<Site<Self>>> {
        routes::all()
    }

    fn templates() -> &'static Environment<'static> {
        &templates::TEMPLATES
    }

    fn frame(visit: &Visit) -> Value {
        visit.frame()
    }

    /// A mere count of changes would show when, and so how, a frozen run was judged.
    fn version(visit: &Visit, watched: Watched) -> u64 {
        let contest = visit.contest();
        let board = (watched == Watched::Everyone).then_some(visit.snapshot.public.fingerprint);
        let (runs, messages): (Vec<_>, Vec<_>) =
            (visit.runs().collect(), visit.messages().collect());
        let clock =
            (visit.phase(), visit.is_frozen(), contest.schedule.start, contest.schedule.end());
        let wording = |letter: String| visit.problem(&letter).ok().map(|it| it.wording);
        let wordings: Vec<_> = contest.letters().into_iter().map(wording).collect();
        fingerprint((&contest.title, clock, wordings, board, visit.row(), runs, messages))
    }

    fn next_change(visit: &Visit) -> Option<Timestamp> {
        visit.contest().schedule.next_phase_at(visit.now)
    }

    fn problem(visit: &Visit, letter: &str) -> Result<Arc<Edition>, Refusal> {
        if !visit.is_staff() && visit.phase() == Phase::Before {
            return Err(Refusal::forbidden("The problems open at the start."));
        }
        let listed = visit.contest().problems.iter().find(|it| it.key == letter);
        listed
            .and_then(|it| visit.site.service.grader.edition(&it.key))
            .ok_or_else(Refusal::not_found)
    }
}
