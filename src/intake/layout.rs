//! Says whose each entry of a class is.

use super::basket::shown;
use super::role::{self, Role};
use super::tree::{Entry, Kind};
use super::{canvas, moodle};
use crate::model::text::listed;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// A file or a folder for each student, named by their id.
    Plain,
    Moodle,
    Canvas,
}

#[derive(Debug, Default)]
pub struct Owner {
    pub id: String,
    pub name: String,
    pub late: bool,
    pub notes: Vec<String>,
    /// Each entry's index in the class, and its path in the submission.
    pub entries: Vec<(usize, String)>,
    /// The one file or folder of the class that holds all of the work, if there is one.
    pub place: Option<String>,
}

impl Owner {
    pub fn named(id: &str, name: &str) -> Self {
        Self { id: id.to_owned(), name: name.to_owned(), ..Self::default() }
    }
}

/// What an LMS wrote into the name of an entry.
#[derive(Debug, PartialEq, Eq)]
pub struct Label<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub late: bool,
    pub path: &'a str,
}

pub struct Division {
    pub layout: Layout,
    pub owners: Vec<Owner>,
    pub notes: Vec<String>,
}

/// An entry, with its path below any folder that wraps the whole class.
#[derive(Clone, Copy)]
struct Item<'a> {
    index: usize,
    path: &'a str,
    kind: &'a Kind,
}

impl<'a> Item<'a> {
    fn top(&self) -> &'a str {
        self.path.split('/').next().unwrap_or_default()
    }

    fn below_top(&self) -> &'a str {
        self.path.split_once('/').map_or("", |(_, rest)| rest)
    }

    fn is_in_folder(&self) -> bool {
        self.path.contains('/') || *self.kind == Kind::Folder
    }

    fn is_nobodys(&self) -> bool {
        self.path.starts_with('.') || !self.is_in_folder() && role::is_housekeeping(self.path)
    }
}

pub fn divide(entries: &[Entry], is_folder: bool) -> Division {
    let items = entries.iter().enumerate();
    let items = items.map(|(index, entry)| Item { index, path: &entry.path, kind: &entry.kind });
    let mut items: Vec<_> =
        items.filter(|item| !item.path.is_empty() && !role::is_litter(item.path)).collect();
    let mut strays = Vec::new();
    while let Some(inner) = unwrapped(&items, is_folder) {
        strays.extend(items.iter().filter(|item| item.is_nobodys()));
        items = inner;
    }
    let layout = recognise(&items);
    let owners = match layout {
        Layout::Plain => by_top_name(&items, &mut strays),
        Layout::Moodle => by_label(&items, moodle::label, &mut strays),
        Layout::Canvas => by_label(&items, canvas::label, &mut strays),
    };
    Division { layout, owners, notes: stray_notes(&strays) }
}

fn recognise(items: &[Item]) -> Layout {
    let tops: BTreeSet<_> = items.iter().filter(|item| !item.is_nobodys()).map(Item::top).collect();
    if items.iter().any(|item| moodle::label(item.path).is_some()) {
        Layout::Moodle
    } else if canvas::is_download(&tops) {
        Layout::Canvas
    } else {
        Layout::Plain
    }
}

/// The class inside its one top folder, which zipping or unzipping a class tends to add.
fn unwrapped<'a>(items: &[Item<'a>], is_folder: bool) -> Option<Vec<Item<'a>>> {
    let mut work = items.iter().filter(|item| !item.is_nobodys()).peekable();
    let top = work.peek()?.top();
    if recognise(items) != Layout::Plain
        || !work.clone().all(|i| i.is_in_folder() && i.top() == top)
    {
        return None;
    }
    let inner = work.map(|item| Item { path: item.below_top(), ..*item });
    let inner: Vec<_> = inner.filter(|item| !item.path.is_empty()).collect();
    let mut files = inner.iter().filter(|item| !item.is_nobodys());
    let is_one_file =
        files.next().is_some_and(|item| !item.is_in_folder()) && files.next().is_none();
    let has_parts = inner.iter().any(|item| {
        let top = item.top().to_ascii_lowercase();
        matches!(role::stem(&top), "main" | "src" | "cargo" | "..") || role::is_header(&top)
    });
    let is_class = recognise(&inner) != Layout::Plain || !(is_folder || is_one_file || has_parts);
    (is_class && inner.iter().any(|item| !item.is_nobodys())).then_some(inner)
}

fn by_label<'a>(
    items: &[Item<'a>],
    label_of: fn(&str) -> Option<Label>,
    strays: &mut Vec<Item<'a>>,
) -> Vec<Owner> {
    let mut owners = BTreeMap::new();
    let mut unlabelled = Vec::new();
    for item in items {
        let Some(label) = label_of(item.path) else {
            unlabelled.push(*item);
            continue;
        };
        let owner = owners.entry(label.id).or_insert_with(|| Owner::named(label.id, label.name));
        owner.late |= label.late;
        owner.entries.push((item.index, label.path.to_owned()));
    }
    // Work that came by mail and was added to the download by hand.
    let mut added = by_top_name(&unlabelled, strays);
    for owner in added.iter_mut().filter(|owner| owners.contains_key(owner.id.as_str())) {
        owner.notes.push(format!("the download has another submission with the id {}", owner.id));
        owner.id += " (added)";
    }
    owners.into_values().chain(added).collect()
}

fn by_top_name<'a>(items: &[Item<'a>], strays: &mut Vec<Item<'a>>) -> Vec<Owner> {
    let folders: BTreeSet<_> = items.iter().filter(|i| i.is_in_folder()).map(Item::top).collect();
    let mut namesakes: BTreeMap<&str, BTreeMap<&str, Vec<Item>>> = BTreeMap::new();
    for item in items {
        if item.is_nobodys() && !folders.contains(item.path) || item.path.starts_with('.') {
            strays.push(*item);
            continue;
        }
        let top = item.top();
        let id = if folders.contains(top) { top } else { role::stem(top) };
        namesakes.entry(id).or_default().entry(top).or_default().push(*item);
    }
    let owners = namesakes.into_iter().flat_map(|(id, tops)| owners_named(id, tops, &folders));
    let mut owners: Vec<_> = owners.collect();
    let mut taken = BTreeSet::new();
    for owner in &mut owners {
        while !taken.insert(owner.id.clone()) {
            owner.id += " (again)";
        }
    }
    owners
}

/// `ada.c` with `ada.h` and `ada.pdf` is one submission. With `ada.cpp` or `ada/` it is two, and
/// neither keeps the id `ada`, so that no roster or sheet takes one of them for the only one.
fn owners_named(id: &str, tops: BTreeMap<&str, Vec<Item>>, folders: &BTreeSet<&str>) -> Vec<Owner> {
    let is_work = |top: &str| match role::of(top) {
        _ if folders.contains(top) => true,
        Role::Source => !role::is_header(top),
        role => role == Role::Archive,
    };
    let entry = |item: &Item| {
        let path = if folders.contains(item.top()) { item.below_top() } else { item.path };
        (item.index, path.to_owned())
    };
    let (works, extras): (Vec<_>, Vec<_>) = tops.iter().partition(|(top, _)| is_work(top));
    let mut owners: Vec<_> = works
        .iter()
        .map(|(top, items)| Owner {
            entries: items.iter().map(entry).collect(),
            place: Some((**top).to_owned()),
            ..Owner::named(id, id)
        })
        .collect();
    if works.len() > 1 {
        let rivals = listed(works.iter().map(|(top, _)| top).collect::<BTreeSet<_>>());
        for (owner, (top, _)) in owners.iter_mut().zip(&works) {
            owner.id = format!("{top}{}", if folders.contains(*top) { " (folder)" } else { "" });
            owner.notes.push(format!("several submissions have the id {}: {rivals}", shown(id)));
        }
    } else if works.is_empty() {
        let place = extras.first().map(|(top, _)| (**top).to_owned());
        owners.push(Owner { place, ..Owner::named(id, id) });
    }
    let first = &mut owners[0];
    for (top, items) in extras {
        first.entries.extend(items.iter().map(entry));
        first.place.take_if(|place| role::is_header(top) && place != top);
    }
    owners
}

fn stray_notes(strays: &[Item]) -> Vec<String> {
    let (mut notes, mut names) = (Vec::new(), BTreeSet::new());
    for item in strays {
        match item.kind {
            Kind::Refused(cause) => notes.push(format!("{} {cause}", shown(item.path))),
            _ => drop(names.insert(item.top().to_owned())),
        }
    }
    notes.extend((!names.is_empty()).then(|| format!("not a submission: {}", listed(&names))));
    notes
}
