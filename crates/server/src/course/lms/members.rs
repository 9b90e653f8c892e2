//! Reads the LMS's roster, by its Names and Role Provisioning Service.

use super::Connection;
use super::accounts::change_people;
use super::client::Trouble;
use super::launch::{text, texts};
use super::person::{LmsRole, Person, Profile};
use super::scores::Delivery;
use crate::Site;
use crate::course::Course;
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;
use std::collections::{HashMap, HashSet};

const MEDIA_TYPE: &str = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json";

#[derive(Deserialize)]
pub struct Page {
    #[serde(default)]
    context: Value,
    members: Vec<Value>,
}

/// Changes nothing unless all of it has arrived.
pub fn read_roster(site: &Site<Course>, connection: &Connection) -> Result<(), Trouble> {
    let Some(course) = &connection.course else { return Ok(()) };
    let Some(url) = &course.roster_url else { return Ok(()) };
    let began = Timestamp::now();
    let pages: Vec<Page> = site.memory.lms.pages(connection, url, MEDIA_TYPE)?;
    let members = active_members(&pages, &course.context)?;
    let gone = change_people(site, |people, accounts| {
        if !accounts.is_linked_to(course) {
            return HashSet::new();
        }
        // One who came in while the pages were being read is missing from them, and has not left.
        for person in people.iter_mut().filter(|it| it.launched.is_none_or(|(_, at)| at < began)) {
            person.has_left = true;
        }
        for (profile, role) in &members {
            let person = Person::find(people, course, profile);
            // Their last launch speaks of the role that they had.
            if person.listed.replace(*role).is_some_and(|earlier| earlier != *role) {
                person.launched = None;
            }
            person.has_left = false;
        }
        people.iter_mut().filter(|it| it.has_left).for_each(Person::leave);
        let gone = people.iter().filter(|it| it.has_left && it.issuer == course.issuer);
        HashSet::<String>::from_iter(gone.map(|it| it.profile.user.clone()))
    })?;
    // Moodle deletes the grades of someone who is unenrolled, so they are owed again on a return.
    Ok(site.store().change_lms_records(|sent: &mut Vec<Delivery>| {
        let is_lost = |it: &&mut Delivery| it.number.is_some() && gone.contains(&it.user);
        sent.iter_mut().filter(is_lost).for_each(Delivery::forget);
    })?)
}

/// Each once, in the order of their ids.
pub fn active_members(pages: &[Page], context: &str) -> Result<Vec<(Profile, LmsRole)>, Trouble> {
    if pages.iter().filter_map(|page| text(&page.context["id"])).any(|id| id != context) {
        return Err(Trouble::Unusable("it is another course's roster".into()));
    }
    let mut members = HashMap::new();
    for member in pages.iter().flat_map(|page| &page.members) {
        let user = text(&member["user_id"]);
        let user = user.ok_or_else(|| Trouble::Unusable("a member has no `user_id`".into()))?;
        let is_active = member["status"].as_str().is_none_or(|status| status == "Active");
        if let Some(role) = LmsRole::among(texts(&member["roles"])).filter(|_| is_active) {
            let ids = [&member["lis_person_sourcedid"], &member["ext_user_username"]];
            members.insert(user.clone(), (Profile::read(user, member, ids), role));
        }
    }
    if members.is_empty() {
        return Err(Trouble::Unusable("it lists nobody, not even a teacher".into()));
    }
    let mut members = Vec::from_iter(members.into_values());
    members.sort_by(|a, b| a.0.user.cmp(&b.0.user));
    Ok(members)
}
