//! Moves all that is stored of a student to another id.

use super::Course;
use super::lms::person::Person;
use super::roster::check_id;
use super::settings::TEACHER;
use super::snapshot::Snapshot;
use crate::accounts::Roster;
use crate::{Account, ServerError, Store};
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::{counted, visible};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The roster may be edited before or after. Gives what the teacher should be told.
pub fn rename(course: Course, store: &Store, old: &str, new: &str) -> Result<String, ServerError> {
    let snapshot = Snapshot::read(Arc::new(course.with_lms_people(store)?), store)?;
    let (course, stored) = (&snapshot.course, snapshot.stored_work());
    let names = store.listing()?.names;
    let mut known: BTreeSet<_> = store.passwords()?.into_keys().collect();
    known.extend(stored.iter().map(|work| work.student.to_owned()));
    known.extend(course.from_lms.iter().cloned());
    known.retain(|id| id != TEACHER && check_id(id).is_ok());
    let known: Vec<_> = known.iter().map(|id| Account::new(id, id)).collect();
    let old = &Account::find(&known, old, "student")?.id;

    let is_listed = |id: &str| course.students.iter().any(|student| student.answers_to(id));
    if !is_listed(old) {
        Account::find(&course.students, new, "student on the roster with the id")?;
    }
    let spelt = course.students.iter().chain(&known).find(|account| account.answers_to(new));
    let new = spelt.map_or(new.trim(), |account| &account.id);
    Roster::beside(TEACHER).add(new, "").map_err(InputError::new)?;
    check_id(new)?;

    let refuse = |cause: String, hint: String| Err(InputError::new(cause).with_hint(hint).into());
    if old == new {
        return refuse(format!("both ids are `{old}`"), "give the old id, then the new".into());
    }
    if course.staff.iter().any(|staff| staff.account.answers_to(new)) {
        return refuse(format!("`{new}` is under [staff]"), "give the student another id".into());
    }
    let has_work = stored.iter().any(|work| work.student == new);
    let are_two = names.get(old).zip(names.get(new)).is_some_and(|(one, other)| one != other);
    if are_two || has_work && is_listed(old) {
        return refuse(
            format!("`{new}` is another student's id, and nothing was moved"),
            format!(
                "rename `{new}` first. If they are one person, serve the course once without \
                 `{old}` on the roster"
            ),
        );
    }
    if course.extended_ids().any(|id| id == old) {
        return refuse(
            format!("course.toml has an extension for `{old}`, and nothing was moved"),
            format!("give it to `{new}` there first"),
        );
    }
    let people = store.lms_records::<Person>()?;
    if people.iter().filter(|it| it.login.as_ref().is_some_and(|id| id == old || id == new)).count()
        > 1
    {
        return refuse(
            format!("`{old}` and `{new}` are two people in the LMS, and nothing was moved"),
            "if they are one, press \"Not theirs\" for one of them on the page \"LMS\" first"
                .into(),
        );
    }
    let own = || stored.iter().filter(|work| work.student == old);
    let cleared =
        [old.as_str(), new].map(|id| snapshot.cleared_decisions(id).map(move |it| [id, it]));
    let move_set_aside = |people: &mut Vec<Person>| {
        let set_aside = people.iter_mut().filter_map(|it| it.set_aside.as_mut());
        set_aside.filter(|(id, _)| id == old).for_each(|(id, _)| *id = new.to_owned());
    };
    let cleared = Vec::from_iter(cleared.into_iter().flatten());
    if !store.move_account(old, new, &cleared, move_set_aside)? {
        return refuse(
            format!("you have decided about both `{old}` and `{new}` on one assignment"),
            format!("clear the marks, comments, override and extension of `{new}` there first"),
        );
    }
    let hand_ins = counted(own().map(|work| work.runs.len()).sum(), "hand-in");
    let decisions = counted(own().filter(|work| work.is_decided).count(), "decision");
    let mut told = format!("Moved {hand_ins} and {decisions} from {old} to {new}.");
    if is_listed(old) && !course.from_lms.contains(old) {
        told += &format!(" Change the id in {} too.", course.files[1].display());
    }
    Ok(visible(told))
}
