//! Which scores the LMS is owed. There is no queue to lose: what is owed is the difference between the
//! scores that count and those that are known to have arrived.

use super::Connection;
use super::columns::Column;
use super::person::Person;
use crate::course::Course;
use crate::course::snapshot::Snapshot;
use crate::course::standing::{NoScore, Standing};
use crate::course::work::most_points;
use crate::store::LmsRecord;
use crate::{Account, ServerError, Site};
use jiff::{SignedDuration, Timestamp};
use seedjudge_grades::tidy;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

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
    pub(super) column: String,
    pub(super) user: String,
    /// Absent where it took a number away.
    pub number: Option<(f64, f64)>,
    /// Later for each, so that the LMS drops one which was overtaken on its way.
    pub at: Timestamp,
    pub has_arrived: bool,
    pub(super) failures: u32,
    /// The last failure was this score's own.
    pub(super) was_refused: bool,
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
    /// Absent for someone in the LMS who has no account.
    pub student: Option<&'a Account>,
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

    pub(super) fn is_new(&self) -> bool {
        self.last.as_ref().is_none_or(|last| last.number != self.number())
    }

    /// How often this very score has failed.
    pub(super) fn failures(&self) -> u32 {
        self.last
            .as_ref()
            .filter(|last| last.number == self.number())
            .map_or(0, |last| last.failures)
    }

    /// When to send it, if it is owed. An LMS that is down is waited for as a whole, and less long.
    pub(super) fn due(&self) -> Option<Timestamp> {
        let wait = |failures: u32| (FIRST_WAIT * (1 << (failures - 1).min(16))).min(LONGEST_WAIT);
        let refused = self.last.as_ref().filter(|last| last.was_refused && self.failures() > 0);
        self.is_owed().then(|| refused.map_or(Timestamp::MIN, |last| last.at + wait(last.failures)))
    }

    pub(super) fn next_delivery(&self, now: Timestamp) -> Delivery {
        // Moodle compares whole seconds.
        let earliest = self.last.as_ref().map(|last| last.at + SignedDuration::from_secs(1));
        Delivery {
            column: self.column.url.clone(),
            user: self.user.clone().unwrap_or_default(),
            number: self.number(),
            at: earliest.map_or(now, |earliest| earliest.max(now)),
            has_arrived: false,
            failures: self.failures(),
            was_refused: false,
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
    let (joined, in_doubt): (Vec<_>, Vec<_>) = people.partition(|it| it.login.is_some());
    let users: HashMap<_, _> =
        joined.into_iter().filter_map(|it| Some((it.login?, it.profile.user))).collect();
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
            cells.push(Cell { column, student: Some(work.student), user, wanted, last });
        }
        // What they got was for an account that is not theirs.
        for Person { profile, .. } in in_doubt.iter().filter(|it| it.set_aside.is_none()) {
            let last = sent.remove(&(column.url.clone(), profile.user.clone()));
            let (user, wanted) = (Some(profile.user.clone()), Wanted::NotHandedIn);
            cells.push(Cell { column, student: None, user, wanted, last });
        }
    }
    Ok(cells)
}
