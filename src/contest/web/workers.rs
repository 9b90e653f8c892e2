//! The threads behind the server.

use super::queue::Queue;
use super::site::Site;
use crate::contest::ContestError;
use crate::contest::store::Ticket;
use crate::model::Verdict;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

const LOOK_OUTSIDE_EVERY: Duration = Duration::from_millis(200);
const RETRY_AFTER: Duration = Duration::from_secs(5);

pub fn start(site: &Arc<Site>) {
    // Whatever was acknowledged and not yet judged when the last server stopped.
    for run in site.snapshot().runs.iter().filter(|run| run.waiting) {
        site.to_judge.push(run.ticket());
    }
    let spawn = |work: fn(&Site)| {
        let site = site.clone();
        thread::spawn(move || work(&site));
    };
    for _ in 0..site.jury.judge.jobs() {
        spawn(|site| drain(site, &site.to_judge, |ticket| judge(site, ticket)));
    }
    spawn(|site| drain(site, &site.to_explain, |ticket| site.jury.explain(ticket)));
    spawn(follow_other_processes);
    spawn(warn_of_edits);
}

fn drain(site: &Site, queue: &Queue, work: impl Fn(&Ticket) -> Result<(), ContestError>) {
    loop {
        let ticket = queue.take();
        let done = work(&ticket);
        site.refresh();
        queue.finish(&ticket);
        if let Err(error) = done {
            // The database refused, perhaps for a full disk. The run is still owed its turn.
            site.warn(&format_args!("run {}: {error}; trying again shortly", ticket.run));
            thread::sleep(RETRY_AFTER);
            queue.push(ticket);
        }
    }
}

fn judge(site: &Site, ticket: &Ticket) -> Result<(), ContestError> {
    let judgement = site.jury.settle(ticket)?;
    if judgement.verdict == Verdict::JudgeError {
        let why = judgement.findings.notes.first().map_or("", String::as_str);
        site.warn(&format_args!(
            "run {} could not be judged, and stays pending: {why}",
            ticket.run
        ));
    }
    Ok(())
}

/// Notices what `contest submit`, `rejudge` and `passwords` write.
fn follow_other_processes(site: &Site) {
    let mut seen = None;
    loop {
        let version = site.jury.store.outside_version().ok();
        if std::mem::replace(&mut seen, version) != version {
            site.refresh();
            // A rejudged problem's statement and samples may have changed too.
            for letter in site.jury.contest.letters() {
                if let Err(error) = site.jury.current_problem(&letter) {
                    site.warn(&error);
                }
            }
        }
        thread::sleep(LOOK_OUTSIDE_EVERY);
    }
}

/// An extension that is saved but not served would open the test data at the old end.
fn warn_of_edits(site: &Site) {
    let mut seen = site.jury.contest.saved_at();
    loop {
        thread::sleep(LOOK_OUTSIDE_EVERY);
        let saved_at = site.jury.contest.saved_at();
        if saved_at.is_some() && std::mem::replace(&mut seen, saved_at) != saved_at {
            site.warn(&"contest.toml has changed; restart the server, or the old settings hold");
        }
    }
}
