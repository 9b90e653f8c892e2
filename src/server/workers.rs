//! The threads behind the server.

use super::queue::Queue;
use super::store::{Depth, Ticket};
use super::{Change, ServerError, Service, Site, locks};
use crate::cache::Key;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

const LOOK_OUTSIDE_EVERY: Duration = Duration::from_millis(200);
const RETRY_AFTER: Duration = Duration::from_secs(5);

pub fn start<S: Service>(site: &Arc<Site<S>>) {
    let spawn = |work: fn(&Site<S>)| {
        let site = site.clone();
        thread::spawn(move || work(&site));
    };
    for _ in 0..site.service.office().judge.jobs() {
        spawn(|site| drain(site, &site.to_judge, |ticket| judge(site, ticket)));
    }
    spawn(|site| explain(site, &site.to_explain, Depth::Hints, &[&site.to_judge]));
    spawn(|site| explain(site, &site.to_fix, Depth::Fix, &[&site.to_explain, &site.to_judge]));
    spawn(follow_other_processes);
    let (site, files) = (site.clone(), Key::of_stamps(site.service.settings_files()));
    thread::spawn(move || follow_edits(&site, files));
}

fn drain<S: Service>(
    site: &Site<S>,
    queue: &Queue,
    work: impl Fn(&Ticket) -> Result<(), ServerError>,
) {
    loop {
        let ticket = queue.take();
        let done = work(&ticket);
        site.refresh(&Change::RunsOf(ticket.account.clone()));
        queue.finish(&ticket);
        if let Err(error) = done {
            // The database refused, perhaps for a full disk. The run is still owed its turn.
            site.warn(&format_args!("run {}: {error}; trying again shortly", ticket.run));
            thread::sleep(RETRY_AFTER);
            queue.push(ticket);
        }
    }
}

fn judge<S: Service>(site: &Site<S>, ticket: &Ticket) -> Result<(), ServerError> {
    if !site.store().is_waiting(ticket)? {
        return Ok(());
    }
    if let Some(why) = site.service.settle(ticket)? {
        site.warn(&format_args!("run {} could not be judged: {why}", ticket.run));
    }
    Ok(())
}

/// Works only while the queues `ahead` are empty, and stops between two steps when one fills.
fn explain<S: Service>(site: &Site<S>, queue: &Queue, depth: Depth, ahead: &[&Queue]) {
    let give_way = || ahead.iter().for_each(|queue| queue.wait_until_empty());
    drain(site, queue, |ticket| {
        give_way();
        site.service.explain(ticket, depth, &give_way)
    });
}

/// Notices what commands write beside the server. It also takes up the runs that nobody is
/// judging: those that waited when the last server stopped, and those of a rejudge that was stopped.
fn follow_other_processes<S: Service>(site: &Site<S>) {
    let (store, mut seen, mut may_be_owed) = (site.store(), None, true);
    loop {
        let version = store.outside_version().ok();
        if std::mem::replace(&mut seen, version) != version {
            site.refresh(&Change::Any);
            // A rejudged problem's statement and samples may have changed too.
            site.service.prepare_all().unwrap_or_else(|error| site.warn(&error));
            site.refresh(&Change::Logins);
            may_be_owed = true;
        }
        if may_be_owed
            && !locks::is_being_rejudged(&store.path)
            && let Ok(runs) = store.runs(None)
        {
            runs.iter().filter(|run| run.waiting).for_each(|run| site.to_judge.push(run.ticket()));
            may_be_owed = false;
        }
        thread::sleep(LOOK_OUTSIDE_EVERY);
    }
}

/// Takes up the settings and the roster once an editor has finished saving them.
fn follow_edits<S: Service>(site: &Site<S>, mut taken_up: Key) {
    let mut seen = taken_up;
    loop {
        thread::sleep(LOOK_OUTSIDE_EVERY);
        let now = Key::of_stamps(site.service.settings_files());
        if std::mem::replace(&mut seen, now) == now && std::mem::replace(&mut taken_up, now) != now
        {
            match site.service.reload() {
                Ok(()) => site.refresh(&Change::Any),
                Err(error) => site.warn(&format_args!("{error}; the old settings hold")),
            }
        }
    }
}
