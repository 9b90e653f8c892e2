//! Which account is whose. A stable id joins a person to one, and any doubt goes to the teacher. Pure.

use super::person::{Doubt, Person, Profile, Tie};
use crate::accounts::Roster;
use crate::course::roster::check_id;
use crate::course::settings::TEACHER;
use crate::staff::{id_in, is_staff_login, staff_login};
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;

/// An account that the LMS did not bring, or whose person has left.
pub struct Known {
    pub login: String,
    pub name: String,
    /// On the roster or under `[staff]`.
    pub is_listed: bool,
    /// The next three are ready for comparing.
    id: String,
    aliases: [String; 3],
    words: BTreeSet<String>,
}

impl Known {
    /// `name` is the id, or empty, where it is not known.
    pub fn new(login: &str, name: &str, aliases: &[String; 3], is_listed: bool) -> Self {
        let id = id_in(login);
        let words = if name.eq_ignore_ascii_case(id) { BTreeSet::new() } else { words(name) };
        let (login, name, aliases) =
            (login.into(), name.into(), aliases.each_ref().map(|it| key(it)));
        Self { id: key(id), login, name, aliases, words, is_listed }
    }

    fn shares_an_id(&self, aliases: &[String; 3]) -> bool {
        let mut pairs = aliases.iter().zip(&self.aliases);
        pairs.any(|(theirs, own)| !theirs.is_empty() && (theirs == own || *theirs == self.id))
    }

    fn contradicts(&self, aliases: &[String; 3], name: &BTreeSet<String>) -> bool {
        let differs =
            |(one, other): (&String, &String)| !one.is_empty() && !other.is_empty() && one != other;
        let are_named = !name.is_empty() && !self.words.is_empty();
        aliases.iter().zip(&self.aliases).any(differs) || are_named && self.words.is_disjoint(name)
    }

    /// A middle name may be missing on one side.
    fn is_alike(&self, [_, _, email]: &[String; 3], name: &BTreeSet<String>) -> bool {
        let shared = self.words.intersection(name).count();
        let is_namesake = shared > 0 && shared == self.words.len().min(name.len());
        is_namesake || email.split_once('@').is_some_and(|(mailbox, _)| mailbox == self.id)
    }
}

pub fn is_listed(known: &[Known], login: &str) -> bool {
    known.iter().any(|it| it.is_listed && it.login == login)
}

/// Without what people and spreadsheets change: letter case and leading zeros.
fn key(text: &str) -> String {
    text.trim().trim_start_matches('0').to_lowercase()
}

/// The same for `Bo Núñez` and `Nunez, Bo`.
fn words(name: &str) -> BTreeSet<String> {
    let plain: String = name.nfd().filter(|c| c.is_alphanumeric() || " ,-".contains(*c)).collect();
    plain.split([' ', ',', '-']).filter(|it| !it.is_empty()).map(str::to_lowercase).collect()
}

/// Gives each person who is in the course an account or a doubt. `used` are further logins that
/// no new account may have.
pub fn join(people: &mut [Person], known: &[Known], used: &BTreeSet<String>, has_roster: bool) {
    let is_staff = |person: &Person| person.is_staff(has_roster);
    let held = BTreeSet::from_iter(people.iter().filter_map(|it| it.login.clone()));
    for person in people.iter_mut() {
        let has_another = person.login.as_deref().is_some_and(|login| !is_staff_login(login));
        person.set_aside.take_if(|(login, _)| has_another || held.contains(login));
        if !person.has_left {
            follow_role(person, is_staff(person), known);
        }
    }
    let with_owner = |(index, it): (usize, &Person)| Some((index, it.set_aside.clone()?.0));
    let set_aside = Vec::from_iter(people.iter().enumerate().filter_map(with_owner));
    let kept_for_others = |index: usize| {
        Vec::from_iter(set_aside.iter().filter(|it| it.0 != index).map(|it| it.1.clone()))
    };
    let is_open = |it: &Person| !it.has_left && it.login.is_none() && it.tie != Tie::Parted;
    let open = Vec::from_iter((0..people.len()).filter(|&index| is_open(&people[index])));
    let compared = |it: &Profile| (it.aliases.each_ref().map(|it| key(it)), words(&it.name));
    let fitting = |&index: &usize| {
        let (aliases, _) = compared(&people[index].profile);
        Vec::from_iter(known.iter().filter(|it| it.shares_an_id(&aliases)))
    };
    let fits = Vec::from_iter(open.iter().map(fitting));
    let mut taken = BTreeSet::from_iter(people.iter().filter_map(|it| it.login.clone()));

    // First those with an id in common, so that their accounts are no namesake's doubt.
    for (&index, accounts) in open.iter().zip(&fits).filter(|it| !it.1.is_empty()) {
        let (person, first) = (&mut people[index], accounts[0]);
        let (aliases, name) = compared(&person.profile);
        let rivals = fits.iter().flatten().filter(|it| it.login == first.login).count();
        let is_taken =
            taken.contains(&first.login) || kept_for_others(index).contains(&first.login);
        let doubt = match () {
            _ if accounts.len() > 1 => Doubt::SeveralAccounts,
            _ if !first.is_listed => Doubt::NotListed,
            _ if rivals > 1 || is_taken => Doubt::SeveralPeople,
            _ if is_staff_login(&first.login) != is_staff(person) => Doubt::OtherRole,
            _ if first.contradicts(&aliases, &name) => Doubt::Contradicted,
            _ => {
                taken.insert(first.login.clone());
                (person.login, person.tie) = (Some(first.login.clone()), Tie::SameId);
                continue;
            }
        };
        person.tie = Tie::InDoubt(doubt, accounts.iter().map(|it| it.login.clone()).collect());
    }
    for (&index, _) in open.iter().zip(&fits).filter(|it| it.1.is_empty()) {
        let person = &mut people[index];
        let (aliases, name) = compared(&person.profile);
        let free = known.iter().filter(|it| !it.is_listed || !taken.contains(&it.login));
        // Only `[staff]` can make a student one of the staff.
        let free = free.filter(|it| it.is_listed || is_staff(person) || !is_staff_login(&it.login));
        let alike = free.filter(|it| it.is_alike(&aliases, &name)).map(|it| it.login.clone());
        let alike = Vec::from_iter(alike);
        if alike.is_empty() {
            let kept = kept_for_others(index);
            let login = new_login(person, is_staff(person), taken.iter().chain(used).chain(&kept));
            taken.insert(login.clone());
            (person.login, person.tie) = (Some(login), Tie::NewAccount);
        } else {
            person.tie = Tie::InDoubt(Doubt::OnlyAlike, alike);
        }
    }
}

/// A student who becomes staff gives up their account, and gets it back as a student.
fn follow_role(person: &mut Person, is_staff: bool, known: &[Known]) {
    let given_up = person.login.take_if(|login| !still_fits(login, &person.tie, is_staff, known));
    if let Some(login) = given_up.filter(|login| !is_staff_login(login)) {
        person.set_aside = Some((login, person.tie.clone()));
    } else if person.login.is_none() && person.tie != Tie::Parted {
        let own = person.set_aside.take_if(|(login, tie)| still_fits(login, tie, is_staff, known));
        if let Some((login, tie)) = own {
            (person.login, person.tie) = (Some(login), tie);
        }
    }
}

/// False once a change of role or of `[staff]` has made the account the wrong kind.
fn still_fits(login: &str, tie: &Tie, is_staff: bool, known: &[Known]) -> bool {
    if is_staff_login(login) {
        return is_staff || is_listed(known, login);
    }
    !is_listed(known, &staff_login(login)) && (!is_staff || *tie == Tie::ByTeacher)
}

/// The first of their ids that nobody has. The staff go by their usernames, as under `[staff]`.
pub fn new_login<'a>(
    person: &Person,
    is_staff: bool,
    used: impl Iterator<Item = &'a String> + Clone,
) -> String {
    let [number, username, email] = person.profile.aliases.clone();
    let own = if is_staff { [username, email, number] } else { [number, username, email] };
    let made_up = (0..).map(|count| {
        let hash =
            blake3::hash(format!("{} {} {count}", person.issuer, person.profile.user).as_bytes());
        format!("lms-{}", &hash.to_hex()[..8])
    });
    let is_free = |id: &String| {
        let is_fit = Roster::beside(TEACHER).add(id, "").is_ok() && check_id(id).is_ok();
        let id = id.to_lowercase();
        is_fit && used.clone().all(|login| id_in(login).to_lowercase() != id)
    };
    let id = own.into_iter().chain(made_up).find(is_free).expect("there is no end to made-up ids");
    if is_staff { staff_login(&id) } else { id }
}

#[cfg(test)]
mod tests;
