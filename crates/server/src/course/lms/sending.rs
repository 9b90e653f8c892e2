//! Sends the scores that are owed, by the LMS's Assignment and Grade Services.

use super::client::{Call, Trouble};
use super::scores::{Cell, Delivery, Wanted};
use super::{Connection, scopes};
use crate::Site;
use crate::course::Course;
use jiff::Timestamp;
use seedjudge_judge::pool;
use serde_json::json;
use std::sync::atomic::{AtomicBool, Ordering};

const MEDIA_TYPE: &str = "application/vnd.ims.lis.v1.score+json";
/// Few enough that a newer score never waits long behind them.
const AT_A_TIME: usize = 40;
const CONNECTIONS: usize = 4;

/// The next few that are owed and due. Those that keep failing come last, and hold up no other.
/// A new score is tried once even in a pause, which may be for one student's sake.
pub fn next_to_send<'a, 'b>(cells: &'b [Cell<'a>], is_pause: bool) -> Vec<&'b Cell<'a>> {
    let now = Timestamp::now();
    let mut due =
        Vec::from_iter(cells.iter().filter(|cell| cell.due().is_some_and(|at| at <= now)));
    due.retain(|cell| !is_pause || cell.is_new());
    due.sort_by_key(|cell| cell.failures());
    due.truncate(AT_A_TIME);
    due
}

/// An error is a trouble that any score would have met.
pub fn send(site: &Site<Course>, connection: &Connection, cells: &[&Cell]) -> Result<(), Trouble> {
    if connection.course.as_ref().is_none_or(|it| !it.scopes.contains(scopes::SCORES)) {
        return Err(Trouble::Unusable("it does not let this tool send grades".into()));
    }
    let (now, has_stopped) = (Timestamp::now(), AtomicBool::new(false));
    let mut batch = Vec::from_iter(cells.iter().map(|it| (it.wanted, it.next_delivery(now))));
    // On the disk first: if we die or the answer is lost, the LMS may have it all the same.
    site.store().put_lms_records(batch.iter().map(|it| it.1.clone()))?;
    let send_one = |(wanted, delivery): &(Wanted, Delivery)| {
        if has_stopped.load(Ordering::Relaxed) {
            return None;
        }
        let outcome = post(site, connection, *wanted, delivery);
        has_stopped.fetch_or(outcome.as_ref().is_err_and(Trouble::is_general), Ordering::Relaxed);
        Some(outcome)
    };
    let (outcomes, mut general) = (pool::map(&batch, CONNECTIONS, send_one), None);
    for ((_, delivery), outcome) in batch.iter_mut().zip(outcomes) {
        match outcome {
            None => {}
            Some(Ok(())) => (delivery.has_arrived, delivery.failures) = (true, 0),
            Some(Err(trouble)) => {
                delivery.trouble = Some(trouble.to_string());
                delivery.failures += 1;
                delivery.was_refused = !trouble.is_general();
                general = general.or(trouble.is_general().then_some(trouble));
            }
        }
    }
    site.store().put_lms_records(batch.into_iter().map(|it| it.1))?;
    general.map_or(Ok(()), Err)
}

fn post(
    site: &Site<Course>,
    connection: &Connection,
    wanted: Wanted,
    delivery: &Delivery,
) -> Result<(), Trouble> {
    let (activity, grading) = match wanted {
        Wanted::Number(..) => ("Completed", "FullyGraded"),
        Wanted::NotHandedIn => ("Initialized", "NotReady"),
        _ => ("Submitted", "PendingManual"),
    };
    let mut score = json!({
        "userId": delivery.user,
        "timestamp": format!("{:.3}", delivery.at),
        "activityProgress": activity,
        "gradingProgress": grading,
        // Else Canvas counts each score as a hand-in of this moment, with a late penalty of its own.
        "https://canvas.instructure.com/lti/submission": {"new_submission": false},
    });
    if let Some((points, most)) = delivery.number {
        (score["scoreGiven"], score["scoreMaximum"]) = (points.into(), most.into());
    }
    let (path, query) =
        delivery.column.split_at(delivery.column.find('?').unwrap_or(delivery.column.len()));
    let url = format!("{}/scores{query}", path.trim_end_matches('/'));
    site.memory.lms.call(connection, &Call::post(&url, MEDIA_TYPE, &score)).map(drop)
}
