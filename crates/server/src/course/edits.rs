//! Work is stored under ids, so an edit that changes an id would part it from its owner.

use super::Course;
use super::snapshot::Snapshot;
use crate::store::Listing;
use crate::{Account, ServerError, Store};
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::{shell_word, visible};
use std::collections::BTreeSet;

impl Listing {
    pub(super) fn of(course: &Course) -> Self {
        let entry = |Account { id, name, .. }: &Account| {
            (id.clone(), if name == id { String::new() } else { name.clone() })
        };
        Self {
            names: course.students.iter().map(entry).collect(),
            assignments: course.assignments.iter().map(|it| it.name().to_owned()).collect(),
        }
    }

    /// The students that `other` lacks, or has under another name. Letter case does not change an id.
    fn students_not_in(&self, other: &Self) -> Vec<(&String, &String)> {
        let known: BTreeSet<_> =
            other.names.iter().map(|(id, name)| (id.to_lowercase(), name)).collect();
        self.names.iter().filter(|(id, name)| !known.contains(&(id.to_lowercase(), name))).collect()
    }
}

/// An id that has work may go, and a new one may come. Both in one edit is taken for a renaming: of
/// any assignment, and of a student whose name stays.
pub fn refuse_changed_ids(snapshot: &Snapshot, store: &Store) -> Result<(), ServerError> {
    let course = &snapshot.course;
    let (before, now) = (store.listing()?, Listing::of(course));
    let stored = snapshot.stored_work();

    let mut gone = before.assignments.difference(&now.assignments);
    let gone = gone.find(|&id| stored.iter().any(|work| work.assignment == id));
    let come = now.assignments.difference(&before.assignments);
    if let Some(old) = gone
        && let Some(new) = closest(old, come)
    {
        let (old, new) = (visible(old), visible(new));
        let cause = format!("`{new}` has replaced `{old}`, whose work would belong to nothing");
        let hint = format!(
            "if they are one assignment, add id = \"{old}\" to it. If not, serve the course once \
             with both, and then take `{old}` out"
        );
        return Err(InputError::in_file(&course.files[0], cause).with_hint(hint).into());
    }

    let come = now.students_not_in(&before);
    for (old, name) in before.students_not_in(&now) {
        let namesakes = come.iter().filter(|it| it.1 == name).map(|it| it.0);
        if let Some(new) = closest(old, namesakes)
            && stored.iter().any(|work| work.student == old)
        {
            let who = if name.is_empty() { "a student".into() } else { visible(name) };
            let cause = format!("the id of {who} was `{old}` and is `{new}`, without their work");
            let hint = format!(
                "move the work with `{}`. If these are two people, serve the course once with both, \
                 and then take `{old}` out",
                rename_command(course, old, new)
            );
            return Err(InputError::in_file(&course.files[course.files.len() - 1], cause)
                .with_hint(hint)
                .into());
        }
    }
    Ok(())
}

fn closest<'a>(id: &str, others: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    others.min_by_key(|other| strsim::levenshtein(id, other))
}

pub fn rename_command(course: &Course, old: &str, new: &str) -> String {
    let folder = course.folder.to_string_lossy();
    let words = [if folder.is_empty() { "." } else { &folder }, old, new].map(shell_word);
    format!("seedjudge course rename {}", words.join(" "))
}
