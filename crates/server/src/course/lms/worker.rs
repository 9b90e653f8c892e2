//! The threads that talk to the LMS, so that no page has to.

use super::accounts::change_people;
use super::columns::read_columns;
use super::members::read_roster;
use super::{Connection, Errand, scores, sending};
use crate::course::Course;
use crate::{Change, ServerError, Site};
use jiff::{SignedDuration, Timestamp};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(250);
/// For the roster, the columns and the keys.
const READ_EVERY: Duration = Duration::from_secs(600);
/// For the columns, while a teacher is adding an assignment.
const READ_SOON: Duration = Duration::from_secs(10);
/// Scores are scaled to a maximum that is no older than this.
const COLUMNS_STAY_FRESH: SignedDuration = SignedDuration::from_mins(1);

type Step = Box<dyn FnMut(&Site<Course>) -> Result<(), ServerError> + Send>;

/// Each has a thread, since any of them may hang for a while.
pub fn start(site: &Arc<Site<Course>>) {
    for mut step in [follow_settings(), follow_keys(), Box::new(follow_roster), follow_scores()] {
        let site = site.clone();
        thread::spawn(move || {
            loop {
                if let Err(error) = step(&site) {
                    site.warn(&format_args!("the LMS: {error}; trying again shortly"));
                    thread::sleep(READ_SOON);
                }
                thread::sleep(LOOK_EVERY);
            }
        });
    }
}

/// Wakes the teacher's page, and has the scores looked through.
pub fn announce(site: &Site<Course>) {
    site.memory.lms.version.fetch_add(1, Ordering::Relaxed);
    site.refresh(&Change::Logins);
}

/// For when a course of the LMS has been linked or unlinked.
pub fn start_over(site: &Site<Course>) -> Result<(), ServerError> {
    let lms = &site.memory.lms;
    [&lms.roster, &lms.columns, &lms.scores].into_iter().for_each(Errand::start_over);
    change_people(site, |_, _| ())
}

fn connection_if(is_due: bool, site: &Site<Course>) -> Result<Option<Connection>, ServerError> {
    let course = site.served.settings();
    if is_due && course.has_lms { Connection::read(&course, site.store()) } else { Ok(None) }
}

/// An edit or a command may have set the LMS up, or changed which accounts there are.
fn follow_settings() -> Step {
    let mut seen = None;
    Box::new(move |site| {
        let now = Some((site.served.edits(), site.store().outside_version()?));
        if seen != now {
            if site.store().lms_record::<super::tool::Tool>()?.is_some() {
                change_people(site, |_, _| ())?;
                let lms = &site.memory.lms;
                [&lms.roster, &lms.columns, &lms.scores].into_iter().for_each(Errand::hurry);
            }
            seen = now;
        }
        Ok(())
    })
}

/// So that a launch seldom waits for them, and a key that the LMS has withdrawn stops working.
fn follow_keys() -> Step {
    let errand = Errand::default();
    Box::new(move |site| {
        if let Some(connection) = connection_if(errand.is_due(), site)? {
            errand.run(READ_EVERY, || site.memory.lms.keys.fetch(&connection));
        }
        Ok(())
    })
}

fn follow_roster(site: &Site<Course>) -> Result<(), ServerError> {
    let errand = &site.memory.lms.roster;
    if let Some(connection) = connection_if(errand.is_due(), site)?.filter(|it| it.course.is_some())
    {
        errand.run(READ_EVERY, || read_roster(site, &connection));
        announce(site);
    }
    Ok(())
}

fn follow_scores() -> Step {
    // What the scores were last looked through for, and when to look again though nothing changes.
    let (mut seen, mut retry_at) = (None, None);
    Box::new(move |site| {
        let lms = &site.memory.lms;
        let (snapshot, version) = (site.snapshot(), lms.version.load(Ordering::Relaxed));
        let is_seen = |(old, then): &_| Arc::ptr_eq(old, &snapshot) && *then == version;
        let has_news = !seen.as_ref().is_some_and(is_seen);
        let is_pause = !lms.scores.is_due();
        let is_due = has_news || !is_pause && retry_at.is_some_and(|at| at <= Timestamp::now());
        let connection = connection_if(is_due || lms.columns.is_due(), site)?;
        let Some(connection) = connection.filter(|it| it.course.is_some()) else { return Ok(()) };
        if lms.columns.is_due() {
            let interval = if lms.columns.is_change_expected() { READ_SOON } else { READ_EVERY };
            lms.columns.run(interval, || read_columns(site, &connection));
            announce(site);
        }
        if !is_due {
            return Ok(());
        }
        let (snapshot, columns) = (site.snapshot(), site.store().lms_records()?);
        let cells = scores::cells(site, &snapshot, &columns)?;
        let next = sending::next_to_send(&cells, is_pause);
        let read = lms.columns.state();
        let is_stale = read.succeeded.is_some_and(|at| at + COLUMNS_STAY_FRESH < Timestamp::now());
        if !next.is_empty() && is_stale && read.trouble.is_none() {
            lms.columns.hurry();
            return Ok(());
        }
        if !next.is_empty() {
            lms.scores.run(Duration::ZERO, || sending::send(site, &connection, &next));
            announce(site);
        }
        retry_at = cells.iter().filter_map(scores::Cell::due).min();
        seen = Some((snapshot.clone(), version));
        Ok(())
    })
}
