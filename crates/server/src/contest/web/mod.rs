//! The contest in a browser.

mod routes;
mod snapshot;
mod views;
mod visit;

use super::{Contest, Phase, ServedContest, templates};
use crate::{Change, Refusal, Routes, ServerError, Service, Watched, fingerprint};
use jiff::Timestamp;
use minijinja::{Environment, Value};
use snapshot::Snapshot;

type Visit = crate::Visit<Contest>;

impl Service for Contest {
    type Snapshot = Snapshot;
    type Memory = ();

    const RUNS: &str = "runs";
    const COOKIE: &str = "seedjudge";
    const PROBLEMS: &str = "/problems";

    fn snapshot(
        served: &ServedContest,
        previous: Option<&Snapshot>,
        _: &Change,
    ) -> Result<Snapshot, ServerError> {
        Snapshot::read(served, previous)
    }

    fn settings_in(snapshot: &Snapshot) -> &Self {
        &snapshot.contest
    }

    fn routes(routes: Routes<Self>) -> Routes<Self> {
        routes::add_to(routes)
    }

    fn templates() -> &'static Environment<'static> {
        &templates::TEMPLATES
    }

    fn frame(visit: &Visit) -> Value {
        visit.frame()
    }

    /// A mere count of changes would show when, and so how, a frozen run was judged.
    fn version(visit: &Visit, watched: Watched) -> u64 {
        let contest = visit.settings();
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
        visit.settings().schedule.next_phase_at(visit.now)
    }

    fn require_open(visit: &Visit, _: &str) -> Result<(), Refusal> {
        if !visit.is_staff() && visit.phase() == Phase::Before {
            return Err(Refusal::forbidden("The problems open at the start."));
        }
        Ok(())
    }
}
