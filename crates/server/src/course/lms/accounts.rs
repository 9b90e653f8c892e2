//! The LMS's people as a course's students and staff.

use super::joining::{Known, is_listed, join, new_login};
use super::person::{LmsRole, Person, Tie};
use super::tool::Tool;
use super::{Connection, LinkedCourse, worker};
use crate::accounts::sort_by_id;
use crate::course::Course;
use crate::course::settings::TEACHER;
use crate::staff::{id_in, is_staff_login};
use crate::store::LmsRecord;
use crate::{Account, Change, Refusal, Role, ServerError, Settings, Site, Staff, Store};
use seedjudge_grades::{Identity, Student};
use std::collections::BTreeSet;
use std::sync::PoisonError;

impl Course {
    /// Adds those whom only the LMS lists. One who has left it is not added, and their work is kept.
    pub(crate) fn with_lms_people(&self, store: &Store) -> Result<Self, ServerError> {
        let mut course = Self { has_lms: store.lms_record::<Tool>()?.is_some(), ..self.clone() };
        let has_roster = linked(self, store)?.as_ref().is_some_and(LinkedCourse::has_roster);
        let mut ids =
            BTreeSet::from_iter(self.accounts().into_iter().map(|it| it.id.to_lowercase()));
        for person in store.lms_records::<Person>()? {
            course.left_lms.extend(person.set_aside.clone().map(|it| it.0));
            if person.has_left {
                course.left_lms.extend(person.login);
                continue;
            }
            course.lms_doubts += usize::from(person.login.is_none());
            let Some(login) =
                person.login.as_ref().filter(|it| ids.insert(id_in(it).to_lowercase()))
            else {
                continue;
            };
            let (id, name) = (id_in(login), &person.profile.name);
            let account = Account::new(id, if name.is_empty() { id } else { name });
            match (is_staff_login(login), person.role(has_roster)) {
                (true, LmsRole::Student) => continue,
                (true, LmsRole::Teacher) => {
                    course.staff.push(Staff::new(account, Role::Teacher, vec![]))
                }
                (true, _) => course.staff.push(Staff::new(account, Role::Assistant, vec![])),
                (false, _) => {
                    let student = Student { id: id.to_owned(), name: name.clone() };
                    course.identities.push(Identity { student, aliases: person.profile.aliases });
                    course.students.push(account);
                }
            }
            course.from_lms.insert(login.clone());
        }
        sort_by_id(&mut course.students);
        Ok(course)
    }
}

fn linked(course: &Course, store: &Store) -> Result<Option<LinkedCourse>, ServerError> {
    Ok(Connection::read(course, store)?.and_then(|connection| connection.course))
}

/// What a person can be joined to, and the logins that no new account may have.
pub struct Accounts {
    pub known: Vec<Known>,
    used: BTreeSet<String>,
    linked: Option<LinkedCourse>,
}

impl Accounts {
    pub fn read(site: &Site<Course>) -> Result<Self, ServerError> {
        let (course, store, no_aliases) =
            (site.served.settings(), site.store(), Default::default());
        let mut known = Vec::new();
        for Account { id, name, login } in course.accounts() {
            if login != TEACHER && !course.from_lms.contains(&login) {
                let identity = course.identities.iter().find(|it| it.student.id.trim() == id);
                known.push(Known::new(
                    &login,
                    &name,
                    identity.map_or(&no_aliases, |it| &it.aliases),
                    true,
                ));
            }
        }
        let mut used = BTreeSet::from_iter(known.iter().map(|it| it.login.clone()));
        // These are not `used`, so that someone who changes role can keep their id.
        let mut held = BTreeSet::new();
        for Person { login, profile, has_left, .. } in store.lms_records()? {
            if !has_left {
                held.extend(login);
            } else if let Some(login) = login.filter(|login| used.insert(login.clone())) {
                known.push(Known::new(&login, &profile.name, &profile.aliases, false));
            }
        }
        for id in store.accounts_with_work()? {
            if used.insert(id.clone()) && !held.contains(&id) {
                known.push(Known::new(&id, "", &no_aliases, false));
            }
        }
        used.extend(store.passwords()?.into_keys());
        Ok(Self { known, used, linked: linked(&course, store)? })
    }

    pub fn has_roster(&self) -> bool {
        self.linked.as_ref().is_some_and(LinkedCourse::has_roster)
    }

    /// The login that they may be signed in to. Someone who has left keeps a listed one.
    fn open_to(&self, person: &Person) -> Option<String> {
        person.login.clone().filter(|login| !person.has_left || self.is_listed(login))
    }

    pub fn is_listed(&self, login: &str) -> bool {
        is_listed(&self.known, login)
    }

    /// False if the teacher has unlinked it while we were hearing from it.
    pub fn is_linked_to(&self, course: &LinkedCourse) -> bool {
        self.linked.as_ref().is_some_and(|linked| linked.is_same_as(course))
    }
}

/// Changes what is known of the people, joins those who have no account, and has the course follow.
pub fn change_people<T>(
    site: &Site<Course>,
    change: impl FnOnce(&mut Vec<Person>, &Accounts) -> T,
) -> Result<T, ServerError> {
    let turn = site.memory.lms.changing_people.lock().unwrap_or_else(PoisonError::into_inner);
    let (accounts, store) = (Accounts::read(site)?, site.store());
    let (result, given_up) = store.change_lms_records(|people: &mut Vec<Person>| {
        let before = Vec::from_iter(people.iter().map(|it| accounts.open_to(it)));
        people.iter_mut().for_each(|it| it.follow_link(accounts.linked.as_ref()));
        let result = change(people, &accounts);
        join(people, &accounts.known, &accounts.used, accounts.has_roster());
        let after = people.iter().map(|it| accounts.open_to(it));
        let changed = before.into_iter().zip(after).filter(|(old, now)| old != now);
        (result, Vec::from_iter(changed.filter_map(|(old, _)| old)))
    })?;
    drop(turn);
    // Whoever had an account that is no longer theirs may still be signed in to it.
    given_up.iter().try_for_each(|login| store.end_sessions_of(login))?;
    if site.served.complete_again()? {
        site.refresh(&Change::Any);
    }
    worker::announce(site);
    Ok(result)
}

/// A teacher's word on one person.
pub enum Choice<'a> {
    Account(&'a str),
    NewAccount,
    NotThisOne,
}

/// All the choices, each for the person with that key, or none of them.
pub fn choose(site: &Site<Course>, choices: &[(&str, Choice)]) -> Result<(), Refusal> {
    let choose = |people: &mut Vec<Person>, accounts: &Accounts| {
        let mut changed = people.clone();
        choices.iter().try_for_each(|(key, choice)| apply(&mut changed, accounts, key, choice))?;
        *people = changed;
        Ok(())
    };
    site.blocking(|| change_people(site, choose))?
}

fn apply(
    people: &mut [Person],
    accounts: &Accounts,
    key: &str,
    choice: &Choice,
) -> Result<(), Refusal> {
    let index = people.iter().position(|it| it.key() == key).ok_or_else(Refusal::not_found)?;
    let (login, tie) = match *choice {
        Choice::NotThisOne => (None, Tie::Parted),
        Choice::NewAccount if people[index].login.is_some() => return Ok(()),
        Choice::NewAccount => {
            let is_staff = people[index].is_staff(accounts.has_roster());
            let used = people.iter().filter_map(|it| it.login.as_ref()).chain(&accounts.used);
            (Some(new_login(&people[index], is_staff, used)), Tie::NewAccount)
        }
        Choice::Account(login) => {
            accounts.known.iter().find(|it| it.login == login).ok_or_else(Refusal::not_found)?;
            let has_it = |it: &&mut Person| it.login.as_deref() == Some(login) && it.key() != key;
            if let Some(holder) = people.iter_mut().find(has_it) {
                if !holder.has_left {
                    let (id, name) = (id_in(login), holder.shown_name());
                    return Err(Refusal::conflict(format!(
                        "Nobody was joined: `{id}` is {name}'s."
                    )));
                }
                holder.login = None;
            }
            (Some(login.to_owned()), Tie::ByTeacher)
        }
    };
    (people[index].login, people[index].tie) = (login, tie);
    Ok(())
}
