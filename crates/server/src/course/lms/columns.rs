//! The columns of the LMS's gradebook that are ours, which LTI calls line items.

use super::client::{Call, Trouble};
use super::launch::{Launch, Purpose, text};
use super::{Connection, scopes};
use crate::course::Course;
use crate::course::work::most_points;
use crate::store::LmsRecord;
use crate::{Edition, ServerError, Site, Store};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};

const ONE: &str = "application/vnd.ims.lis.v2.lineitem+json";
const LIST: &str = "application/vnd.ims.lis.v2.lineitemcontainer+json";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub url: String,
    pub assignment: String,
    /// This and the next two are as the LMS last gave them.
    pub label: String,
    pub most: Option<f64>,
    /// The assignment that was picked for it.
    resource: Option<String>,
}

impl LmsRecord for Column {
    const KIND: &str = "column";

    fn key(&self) -> String {
        self.url.clone()
    }
}

/// A place in the LMS from which someone came, and where its columns are listed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// Empty for the dialogue in which assignments are picked.
    link: String,
    pub assignment: Option<String>,
    columns_url: String,
    /// The teacher has asked for one.
    pub wants_column: bool,
}

impl LmsRecord for Placement {
    const KIND: &str = "placement";

    fn key(&self) -> String {
        self.link.clone()
    }
}

/// Gives whether the launch has told us anything new.
pub fn learn_from(launch: &Launch, store: &Store) -> Result<bool, ServerError> {
    let (link, assignment) = match launch.purpose.clone() {
        Purpose::Open { link, assignment } => (link, assignment),
        Purpose::Pick { .. } => (String::new(), None),
    };
    let mut is_new = false;
    if let Some(columns_url) = launch.columns_url.clone() {
        let seen =
            Placement { link, assignment: assignment.clone(), columns_url, wants_column: false };
        let is_seen = |it: &Placement| Placement { wants_column: false, ..it.clone() } == seen;
        if !store.lms_records()?.iter().any(is_seen) {
            is_new = true;
            store.put_lms_records([seen])?;
        }
    }
    if let Some((url, assignment)) = launch.column_url.as_ref().zip(assignment) {
        is_new |= store.change_lms_records(|columns| {
            std::mem::replace(&mut with_url(columns, url).assignment, assignment.clone())
                != assignment
        })?;
    }
    Ok(is_new)
}

/// Adds one that is new.
fn with_url<'a>(columns: &'a mut Vec<Column>, url: &str) -> &'a mut Column {
    let index = columns.iter().position(|it| it.url == url).unwrap_or_else(|| {
        columns.push(Column { url: url.to_owned(), ..Column::default() });
        columns.len() - 1
    });
    &mut columns[index]
}

/// What a column for an assignment is made from.
pub fn column_for(assignment: &str, edition: &Edition) -> Value {
    let (label, most) = (&edition.problem().title, most_points(edition));
    json!({"label": label, "scoreMaximum": most, "resourceId": assignment})
}

/// Finds new columns, changed maximums and deleted columns, and makes those that were asked for.
pub fn read_columns(site: &Site<Course>, connection: &Connection) -> Result<(), Trouble> {
    let (lms, store) = (&site.memory.lms, site.store());
    let may = |scope| connection.course.as_ref().is_some_and(|it| it.scopes.contains(scope));
    if !may(scopes::COLUMNS) && !may(scopes::READ_COLUMNS) {
        return Ok(());
    }
    let (placements, mut items) = (store.lms_records::<Placement>()?, BTreeMap::new());
    for url in BTreeSet::from_iter(placements.iter().map(|it| &it.columns_url)) {
        match lms.pages::<Vec<Value>>(connection, url, LIST) {
            Err(trouble) if trouble.is_gone() => {}
            pages => items.extend(pages?.concat().into_iter().filter_map(with_id)),
        }
    }
    let mut gone = Vec::new();
    for Column { url, .. } in store.lms_records()? {
        if let Entry::Vacant(unlisted) = items.entry(url.clone()) {
            match lms.call(connection, &Call::get(&url, ONE)) {
                Err(trouble) if trouble.is_gone() => gone.push(url),
                answer => _ = unlisted.insert(answer?.json()?),
            }
        }
    }
    if !connection.is_still_linked(store)? {
        return Ok(());
    }
    take_in(store, &items, &gone)?;
    placements
        .into_iter()
        .filter(|it| it.wants_column)
        .try_for_each(|it| make(site, connection, it))
}

fn with_id(item: Value) -> Option<(String, Value)> {
    Some((text(&item["id"])?, item))
}

fn take_in(
    store: &Store,
    items: &BTreeMap<String, Value>,
    gone: &[String],
) -> Result<(), ServerError> {
    store.change_lms_records(|columns: &mut Vec<Column>| {
        for (url, item) in items {
            let (column, resource) = (with_url(columns, url), text(&item["resourceId"]));
            // A launch says what its link opens. That holds until another assignment is picked.
            let is_picked_anew = column.resource.is_some() && column.resource != resource;
            if let Some(picked) = &resource
                && (is_picked_anew || column.assignment.is_empty())
            {
                column.assignment.clone_from(picked);
            }
            column.label = text(&item["label"]).unwrap_or_default();
            column.most = item["scoreMaximum"].as_f64().filter(|&most| most > 0.0);
            column.resource = resource;
        }
        columns.retain(|it| !it.assignment.is_empty() && !gone.contains(&it.url));
    })
}

/// The list has just been read, so one that was made before a lost answer is not made twice.
fn make(site: &Site<Course>, connection: &Connection, placement: Placement) -> Result<(), Trouble> {
    let (store, name) = (site.store(), placement.assignment.as_deref().unwrap_or_default());
    let is_there = store.lms_records::<Column>()?.iter().any(|it| it.assignment == name);
    if let Some(edition) = site.served.grader.edition(name).filter(|_| !is_there) {
        let mut item = column_for(name, &edition);
        item["resourceLinkId"] = placement.link.clone().into();
        let call = Call { accept: ONE, ..Call::post(&placement.columns_url, ONE, &item) };
        let answer = site.memory.lms.call(connection, &call);
        if !connection.is_still_linked(store)? {
            return Ok(());
        }
        if let Err(trouble @ Trouble::Refused { status, .. }) = &answer
            && status.is_client_error()
            && !trouble.is_general()
        {
            // So Moodle answers for an activity that is deleted. A launch from it would bring it back.
            site.warn(&format_args!("no column was made for `{name}`: {trouble}"));
            let forgotten = Placement { assignment: None, wants_column: false, ..placement };
            return Ok(store.put_lms_records([forgotten])?);
        }
        let made = with_id(answer?.json()?);
        take_in(store, &BTreeMap::from_iter(made), &[])?;
    }
    Ok(store.put_lms_records([Placement { wants_column: false, ..placement }])?)
}
