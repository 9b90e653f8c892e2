//! The threads behind the server.

use super::queue::Queue;
use super::store::{Depth, Ticket};
use super::{Change, ServerError, Service, Site, locks};
use seedjudge_core::cache::Key;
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
    for _ in 0..site.served.grader.judge.jobs() {
        spawn(|site| drain(site, &site.to_judge, |ticket| judge(site, ticket)));
    }
    spawn(|site| explain(site, &site.to_explain, Depth::Hints, &[&site.to_judge]));
    spawn(|site| explain(site, &site.to_fix, Depth::Fix, &[&site.to_explain, &site.to_judge]));
    // Here and not in its thread, where the first visitors would wait behind this reading.
    let (follower, seen) = (site.clone(), site.store().outside_version().ok());
    catch_up(site);
    thread::spawn(move || follow_other_processes(&follower, seen));
    S::start(site);
    let (site, files) = (site.clone(), Key::of_stamps(site.served.settings().files()));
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
        site.tries.wake();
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
    if let Some(why) = site.served.judge_run(ticket)? {
        site.warn(&format_args!("run {} could not be judged: {why}", ticket.run));
    }
    Ok(())
}

/// Works only while the queues `ahead` are empty, and stops between two steps when one fills.
/// The search for a fix gives way to tries too.
fn explain<S: Service>(site: &Site<S>, queue: &Queue, depth: Depth, ahead: &[&Queue]) {
    let give_way = || {
        ahead.iter().for_each(|queue| queue.wait_until_empty());
        if depth == Depth::Fix {
            site.tries.wait_until_empty();
        }
    };
    drain(site, queue, |ticket| {
        give_way();
        site.served.explain(ticket, depth, &give_way)
    });
}

/// Notices what commands write beside the server. It also takes up the runs that nobody is
/// judging: those that waited when the last server stopped, and those of a rejudge that was stopped.
fn follow_other_processes<S: Service>(site: &Site<S>, mut seen: Option<i64>) {
    let (store, mut may_be_owed) = (site.store(), true);
    loop {
        let version = store.outside_version().ok();
        if std::mem::replace(&mut seen, version) != version {
            catch_up(site);
            may_be_owed = true;
        }
        may_be_owed = may_be_owed && !queue_waiting_runs(site);
        thread::sleep(LOOK_OUTSIDE_EVERY);
    }
}

fn catch_up<S: Service>(site: &Site<S>) {
    site.refresh(&Change::Any);
    // A rejudged problem's statement and samples may have changed too.
    site.served.prepare_all().unwrap_or_else(|error| site.warn(&error));
    site.refresh(&Change::Logins);
}

/// Gives false if that has to be tried again later.
fn queue_waiting_runs<S: Service>(site: &Site<S>) -> bool {
    let store = site.store();
    if locks::is_being_rejudged(&store.path) {
        return false;
    }
    let Ok(waiting) = store.waiting() else { return false };
    waiting.into_iter().for_each(|ticket| site.to_judge.push(ticket));
    true
}

/// Takes up the settings and the roster once an editor has finished saving them. An edit that was
/// refused is tried again when a command has written to the database, which may have been the remedy.
fn follow_edits<S: Service>(site: &Site<S>, mut tried: Key) {
    let (mut seen, mut refused_at, mut may_be_owed) = (tried, None, false);
    loop {
        thread::sleep(LOOK_OUTSIDE_EVERY);
        // Runs wait for a problem that is not listed, and the last edit may have brought it back.
        may_be_owed = may_be_owed && !queue_waiting_runs(site);
        let now = Key::of_stamps(site.served.settings().files());
        let version = site.store().outside_version().ok();
        let is_saved = std::mem::replace(&mut seen, now) == now;
        if is_saved && (tried != now || refused_at.is_some_and(|then| then != version)) {
            (tried, refused_at) = (now, None);
            match site.served.reload() {
                Ok(()) => may_be_owed = true,
                Err(error) => {
                    site.warn(&format_args!("{}; the old settings hold", error.with_remedy()));
                    refused_at = Some(version);
                }
            }
            site.refresh(&Change::Any);
        }
    }
}
