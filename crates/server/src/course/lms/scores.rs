//! Sends scores to the LMS. There is no queue to lose: what is owed is the difference between the
//! scores that count and those that are known to have arrived.

use super::client::{Call, Trouble};
use super::columns::Column;
use super::person::Person;
use super::{Connection, scopes};
use crate::course::Course;
use crate::course::snapshot::Snapshot;
use crate::course::standing::{NoScore, Standing};
use crate::course::work::most_points;
use crate::store::LmsRecord;
use crate::{Account, ServerError, Site};
use jiff::{SignedDuration, Timestamp};
use seedjudge_grades::tidy;
use seedjudge_judge::pool;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

const MEDIA_TYPE: &str = "application/vnd.ims.lis.v1.score+json";
/// Few enough that a newer score never waits long behind them.
const AT_A_TIME: usize = 40;
const CONNECTIONS: usize = 4;
/// After a refusal. It doubles with each further one.
const FIRST_WAIT: SignedDuration = SignedDuration::from_secs(2);
const LONGEST_WAIT: SignedDuration = SignedDuration::from_hours(1);

/// What the LMS should have for one student in one column.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// The points, and the column's maximum.
    Number(f64, f64),
    Held,
    NoPoints,
    NotHandedIn,
    NoScore(NoScore),
}

/// The last score that went, or may have gone, to one student in one column.
#[derive(Clone, Serialize, Deserialize)]
pub struct Delivery {
    column: String,
    user: String,
    /// Absent where it took a number away.
    pub number: Option<(f64, f64)>,
    /// Later for each, so that the LMS drops one which was overtaken on its way.
    pub at: Timestamp,
    pub has_arrived: bool,
    failures: u32,
    pub trouble: Option<String>,
}

impl LmsRecord for Delivery {
    const KIND: &str = "score";

    fn key(&self) -> String {
        format!("{} {}", self.column, self.user)
    }
}

impl Delivery {
    /// To be sent at once, whatever became of it before.
    pub fn forget(&mut self) {
        (self.has_arrived, self.failures, self.trouble) = (false, 0, None);
    }
}

/// One student in one column.
pub struct Cell<'a> {
    pub column: &'a Column,
    pub student: &'a Account,
    /// Absent for a student whom the LMS does not have.
    pub user: Option<String>,
    pub wanted: Wanted,
    pub last: Option<Delivery>,
}

impl Cell<'_> {
    fn number(&self) -> Option<(f64, f64)> {
        if let Wanted::Number(points, most) = self.wanted { Some((points, most)) } else { None }
    }

    /// A number that no longer counts is taken away. Where we never sent one, the LMS is left alone.
    pub fn is_owed(&self) -> bool {
        let is_passing =
            matches!(self.wanted, Wanted::NoScore(NoScore::BeingJudged | NoScore::TestsChanged));
        let differs = match &self.last {
            Some(last) => !last.has_arrived || last.number != self.number(),
            None => self.number().is_some(),
        };
        differs && !is_passing && self.user.is_some()
    }

    /// How often this very score has failed.
    fn failures(&self) -> u32 {
        self.last
            .as_ref()
            .filter(|last| last.number == self.number())
            .map_or(0, |last| last.failures)
    }

    fn is_due(&self, now: Timestamp) -> bool {
        let wait = |failures: u32| (FIRST_WAIT * (1 << (failures - 1).min(16))).min(LONGEST_WAIT);
        let failed = self.last.as_ref().filter(|_| self.failures() > 0);
        failed.is_none_or(|last| now >= last.at + wait(last.failures))
    }

    fn next_delivery(&self, now: Timestamp) -> Delivery {
        // Moodle compares whole seconds.
        let earliest = self.last.as_ref().map(|last| last.at + SignedDuration::from_secs(1));
        Delivery {
            column: self.column.url.clone(),
            user: self.user.clone().unwrap_or_default(),
            number: self.number(),
            at: earliest.map_or(now, |earliest| earliest.max(now)),
            has_arrived: false,
            failures: self.failures(),
            trouble: None,
        }
    }
}

/// Every student in each column whose assignment is listed.
pub fn cells<'a>(
    site: &Site<Course>,
    snapshot: &'a Snapshot,
    columns: &'a [Column],
) -> Result<Vec<Cell<'a>>, ServerError> {
    let (store, mut cells) = (site.store(), Vec::new());
    let issuer = Connection::read(&snapshot.course, store)?.map(|it| it.platform.issuer);
    let people = store.lms_records::<Person>()?.into_iter();
    let people = people.filter(|it| !it.has_left && Some(&it.issuer) == issuer.as_ref());
    let users: HashMap<_, _> = people.filter_map(|it| Some((it.login?, it.profile.user))).collect();
    let sent = store.lms_records::<Delivery>()?.into_iter();
    let mut sent: HashMap<_, _> =
        sent.map(|it| ((it.column.clone(), it.user.clone()), it)).collect();
    for column in columns {
        let assignment = snapshot.course.assignment(&column.assignment);
        let Some((assignment, edition)) =
            assignment.zip(site.served.grader.edition(&column.assignment))
        else {
            continue;
        };
        let (own, is_held) = (most_points(&edition), snapshot.is_held(assignment));
        let most = column.most.unwrap_or(own);
        for work in snapshot.class(assignment) {
            let wanted = match work.standing(&edition) {
                Standing::NotHandedIn => Wanted::NotHandedIn,
                _ if is_held => Wanted::Held,
                Standing::Score { .. } if own <= 0.0 => Wanted::NoPoints,
                Standing::Score { points, .. } => Wanted::Number(tidy(points / own * most), most),
                Standing::NoScore(why) => Wanted::NoScore(why),
            };
            let user = users.get(&work.student.id).cloned();
            let last = user.clone().and_then(|user| sent.remove(&(column.url.clone(), user)));
            cells.push(Cell { column, student: work.student, user, wanted, last });
        }
    }
    Ok(cells)
}

/// The next few that are owed and due. Those that keep failing come last, and hold up no other.
pub fn next_to_send<'a, 'b>(cells: &'b [Cell<'a>]) -> Vec<&'b Cell<'a>> {
    let now = Timestamp::now();
    let mut due = Vec::from_iter(cells.iter().filter(|cell| cell.is_owed() && cell.is_due(now)));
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
    });
    if let Some((points, most)) = delivery.number {
        (score["scoreGiven"], score["scoreMaximum"]) = (points.into(), most.into());
    }
    let (path, query) =
        delivery.column.split_at(delivery.column.find('?').unwrap_or(delivery.column.len()));
    let url = format!("{}/scores{query}", path.trim_end_matches('/'));
    site.memory.lms.call(connection, &Call::post(&url, MEDIA_TYPE, &score)).map(drop)
}
