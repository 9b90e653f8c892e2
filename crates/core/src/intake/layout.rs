//! Says whose each member of a class is.

use super::hand_in::{HandIn, Label};
use super::purpose::{self, Purpose};
use super::{canvas, clutter, moodle};
use crate::container::{Kind, Member};
use crate::model::text::{listed, shown};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// A file or a folder for each student, named by their id.
    Plain,
    Moodle,
    Canvas,
}

pub struct Division {
    pub layout: Layout,
    pub hand_ins: Vec<HandIn>,
    pub notes: Vec<String>,
}

/// A member, with its path below any folder that wraps the whole class.
#[derive(Clone, Copy)]
struct Item<'a> {
    index: usize,
    path: &'a str,
    kind: &'a Kind,
    is_source: bool,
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
        self.path.starts_with('.')
            || !self.is_in_folder() && !self.is_source && purpose::is_housekeeping(self.path)
    }
}

pub fn divide(members: &[Member], is_folder: bool, reading: purpose::Reading) -> Division {
    let items = members.iter().enumerate();
    let items = items.map(|(index, member)| Item {
        index,
        path: &member.path,
        kind: &member.kind,
        is_source: reading.purpose(&member.path) == Purpose::Source,
    });
    let mut items: Vec<_> =
        items.filter(|item| !item.path.is_empty() && !clutter::is_litter(item.path)).collect();
    let mut strays = Vec::new();
    while let Some(inner) = unwrapped(&items, is_folder) {
        strays.extend(items.iter().filter(|item| item.is_nobodys()));
        items = inner;
    }
    let layout = recognise(&items);
    let hand_ins = match layout {
        Layout::Plain => by_top_name(&items, &mut strays),
        Layout::Moodle => by_label(&items, moodle::label, &mut strays),
        Layout::Canvas => {
            let download = canvas_download(&items).unwrap_or_default();
            let mut hand_ins = by_label(&items, |path| download.label(path), &mut strays);
            hand_ins.iter_mut().for_each(|hand_in| hand_in.has_canvas_names = true);
            hand_ins
        }
    };
    Division { layout, hand_ins, notes: stray_notes(&strays) }
}

fn canvas_download(items: &[Item]) -> Option<canvas::Download> {
    let work = items.iter().filter(|item| !item.is_nobodys());
    canvas::Download::recognise(&work.map(Item::top).collect())
}

fn recognise(items: &[Item]) -> Layout {
    if items.iter().any(|item| moodle::label(item.path).is_some()) {
        Layout::Moodle
    } else if canvas_download(items).is_some() {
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
        matches!(purpose::stem(&top), "main" | "src" | "..")
            || purpose::is_manifest(&top)
            || purpose::is_header(&top)
    });
    let is_class = recognise(&inner) != Layout::Plain || !(is_folder || is_one_file || has_parts);
    (is_class && inner.iter().any(|item| !item.is_nobodys())).then_some(inner)
}

fn by_label<'a>(
    items: &[Item<'a>],
    label_of: impl Fn(&'a str) -> Option<Label<'a>>,
    strays: &mut Vec<Item<'a>>,
) -> Vec<HandIn> {
    let mut hand_ins = BTreeMap::new();
    let mut unlabelled = Vec::new();
    for item in items {
        let Some(label) = label_of(item.path) else {
            unlabelled.push(*item);
            continue;
        };
        let hand_in =
            hand_ins.entry(label.id).or_insert_with(|| HandIn::named(label.id, label.name));
        hand_in.late |= label.late;
        hand_in.members.push((item.index, label.path.to_owned()));
    }
    // Work that came by mail and was added to the download by hand.
    let mut added = by_top_name(&unlabelled, strays);
    for hand_in in added.iter_mut().filter(|hand_in| hand_ins.contains_key(hand_in.id.as_str())) {
        hand_in
            .notes
            .push(format!("the download has another submission with the id {}", hand_in.id));
        hand_in.id += " (added)";
    }
    hand_ins.into_values().chain(added).collect()
}

fn by_top_name<'a>(items: &[Item<'a>], strays: &mut Vec<Item<'a>>) -> Vec<HandIn> {
    let folders: BTreeSet<_> = items.iter().filter(|i| i.is_in_folder()).map(Item::top).collect();
    let mut namesakes: BTreeMap<&str, BTreeMap<&str, Vec<Item>>> = BTreeMap::new();
    for item in items {
        if item.is_nobodys() && !folders.contains(item.path) || item.path.starts_with('.') {
            strays.push(*item);
            continue;
        }
        let top = item.top();
        let id = if folders.contains(top) { top } else { purpose::stem(top) };
        namesakes.entry(id).or_default().entry(top).or_default().push(*item);
    }
    let hand_ins = namesakes.into_iter().flat_map(|(id, tops)| hand_ins_named(id, tops, &folders));
    let mut hand_ins: Vec<_> = hand_ins.collect();
    let mut taken = BTreeSet::new();
    for hand_in in &mut hand_ins {
        while !taken.insert(hand_in.id.clone()) {
            hand_in.id += " (again)";
        }
    }
    hand_ins
}

/// `ada.c` with `ada.h` and `ada.pdf` is one submission. With `ada.cpp` or `ada/` it is two, and
/// neither keeps the id `ada`, so that no roster or sheet takes one of them for the only one.
fn hand_ins_named(
    id: &str,
    tops: BTreeMap<&str, Vec<Item>>,
    folders: &BTreeSet<&str>,
) -> Vec<HandIn> {
    let is_work = |top: &str| match purpose::of(top) {
        _ if folders.contains(top) => true,
        Purpose::Source => !purpose::is_header(top),
        purpose => purpose == Purpose::Archive || tops[top].iter().any(|item| item.is_source),
    };
    let member = |item: &Item| {
        let path = if folders.contains(item.top()) { item.below_top() } else { item.path };
        (item.index, path.to_owned())
    };
    let (works, extras): (Vec<_>, Vec<_>) = tops.iter().partition(|(top, _)| is_work(top));
    let mut hand_ins: Vec<_> = works
        .iter()
        .map(|(top, items)| HandIn {
            members: items.iter().map(member).collect(),
            place: Some((**top).to_owned()),
            ..HandIn::named(id, id)
        })
        .collect();
    if works.len() > 1 {
        let rivals = listed(works.iter().map(|(top, _)| top).collect::<BTreeSet<_>>());
        for (hand_in, (top, _)) in hand_ins.iter_mut().zip(&works) {
            hand_in.id = format!("{top}{}", if folders.contains(*top) { " (folder)" } else { "" });
            hand_in.notes.push(format!("several submissions have the id {}: {rivals}", shown(id)));
        }
    } else if works.is_empty() {
        let place = extras.first().map(|(top, _)| (**top).to_owned());
        hand_ins.push(HandIn { place, ..HandIn::named(id, id) });
    }
    let first = &mut hand_ins[0];
    for (top, items) in extras {
        first.members.extend(items.iter().map(member));
        first.place.take_if(|place| purpose::is_header(top) && place != top);
    }
    hand_ins
}

fn stray_notes(strays: &[Item]) -> Vec<String> {
    let (mut notes, mut names) = (Vec::new(), BTreeSet::new());
    for item in strays {
        match item.kind {
            Kind::Refused(cause) => notes.push(format!("{} {cause}", shown(item.path))),
            _ => drop(names.insert(item.top().to_owned())),
        }
    }
    if !names.is_empty() {
        notes.push(format!("not a submission: {}", listed(&names)));
    }
    notes
}
