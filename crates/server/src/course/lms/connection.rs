//! Which LMS the course is registered with, and which of its courses is ours.

use super::columns::{Column, Placement};
use super::platform::Platform;
use super::scores::Delivery;
use super::tool::Tool;
use super::{origin_of, scopes};
use crate::course::Course;
use crate::store::LmsRecord;
use crate::{ServerError, Store};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

pub struct Connection {
    pub tool: Tool,
    pub platform: Platform,
    /// The only ones that are called.
    pub origins: BTreeSet<String>,
    /// Absent until a teacher has linked one.
    pub course: Option<LinkedCourse>,
}

/// A registration is for a whole site, on which any teacher could add the tool to their own course.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LinkedCourse {
    pub issuer: String,
    pub client_id: String,
    pub deployment: String,
    pub context: String,
    pub title: String,
    /// This and the next are learnt from launches.
    pub roster_url: Option<String>,
    pub scopes: BTreeSet<String>,
}

impl LmsRecord for LinkedCourse {
    const KIND: &str = "course";
}

impl Connection {
    /// Absent until both sides know of each other.
    pub fn read(course: &Course, store: &Store) -> Result<Option<Self>, ServerError> {
        let platform = course.lms.platform.clone().or(store.lms_record()?);
        let (Some(tool), Some(platform)) = (store.lms_record()?, platform) else { return Ok(None) };
        let own = platform.urls().into_iter().filter_map(|url| origin_of(url).ok());
        let origins = own.chain(course.lms.hosts.iter().cloned()).collect();
        let course = store.lms_record()?.filter(|it: &LinkedCourse| it.is_on(&platform));
        Ok(Some(Self { tool, platform, origins, course }))
    }

    /// A slow answer may be from a course that has been unlinked since.
    pub fn is_still_linked(&self, store: &Store) -> Result<bool, ServerError> {
        let linked = store.lms_record::<LinkedCourse>()?;
        Ok(linked
            .as_ref()
            .zip(self.course.as_ref())
            .is_some_and(|(now, then)| now.is_same_as(then)))
    }
}

impl LinkedCourse {
    fn is_on(&self, platform: &Platform) -> bool {
        (&self.issuer, &self.client_id) == (&platform.issuer, &platform.client_id)
    }

    pub fn has_roster(&self) -> bool {
        self.roster_url.is_some()
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.issuer, &self.client_id) == (&other.issuer, &other.client_id)
            && (&self.deployment, &self.context) == (&other.deployment, &other.context)
    }

    /// A launch need not name every service, and one that it leaves out goes on as before.
    pub fn update(&mut self, told: &Self) {
        self.title.clone_from(&told.title);
        self.roster_url = told.roster_url.clone().or(self.roster_url.take());
        if told.scopes.iter().any(|it| it != scopes::ROSTER) {
            self.scopes.retain(|it| it == scopes::ROSTER);
        }
        self.scopes.extend(told.scopes.iter().cloned());
    }

    /// False if another is linked already.
    pub fn link(self, platform: &Platform, store: &Store) -> Result<bool, ServerError> {
        if let Some(linked) = store.lms_record::<Self>()?.filter(|it| it.is_on(platform)) {
            return Ok(linked.is_same_as(&self));
        }
        Self::unlink(store)?;
        store.put_lms_records([self]).map(|()| true)
    }

    /// People keep their accounts and their work.
    pub fn unlink(store: &Store) -> Result<(), ServerError> {
        store.clear_lms_records::<Self>()?;
        store.clear_lms_records::<Placement>()?;
        store.clear_lms_records::<Column>()?;
        // The same course may be linked again, and a number in it may then have to be taken away.
        store.change_lms_records(|sent: &mut Vec<Delivery>| {
            sent.retain(|it| it.number.is_some() || !it.has_arrived);
            sent.iter_mut().for_each(Delivery::forget);
        })
    }
}
