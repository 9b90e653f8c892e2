//! Who can sign in: a contest's teams or a course's students, and the staff.

use seedjudge_core::model::InputError;
use seedjudge_core::model::text::{is_invisible, shortened, visible};
use serde::Serialize;
use std::collections::HashSet;

/// In characters.
const LONGEST_ID: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Account {
    pub id: String,
    /// Not yet safe for a terminal.
    pub name: String,
    /// What its password and its sessions are stored under.
    #[serde(skip)]
    pub login: String,
}

impl Account {
    pub fn new(id: &str, name: &str) -> Self {
        Self { id: id.to_owned(), name: name.to_owned(), login: id.to_owned() }
    }

    /// `noun` is what an error calls it.
    pub fn find<'a>(accounts: &'a [Self], id: &str, noun: &str) -> Result<&'a Self, InputError> {
        accounts.iter().find(|account| account.answers_to(id)).ok_or_else(|| {
            let shown = visible(shortened(id, LONGEST_ID));
            let distance =
                |text: &str| strsim::levenshtein(&text.to_lowercase(), &shown.to_lowercase());
            let closest = accounts.iter().min_by_key(|it| distance(&it.id).min(distance(&it.name)));
            InputError::new(format_args!("there is no {noun} `{shown}`"))
                .with_hint(format_args!("the closest id is `{}`", closest.map_or("", |it| &it.id)))
        })
    }

    pub fn answers_to(&self, typed: &str) -> bool {
        self.id.to_lowercase() == typed.trim().to_lowercase()
    }
}

pub struct Roster {
    /// The id of the judge or the teacher.
    staff: &'static str,
    accounts: Vec<Account>,
    /// In lower case.
    ids: HashSet<String>,
}

impl Roster {
    pub fn beside(staff: &'static str) -> Self {
        Self { staff, accounts: Vec::new(), ids: HashSet::new() }
    }

    /// One with no name goes by its id.
    pub fn add(&mut self, id: &str, name: &str) -> Result<&Account, String> {
        let (id, name) = (id.trim(), single_spaced(name));
        let shown = visible(shortened(id, LONGEST_ID));
        if id.is_empty() {
            Err("there is no id here".to_owned())
        } else if id.chars().count() > LONGEST_ID || id.contains(is_invisible) {
            Err(format!("`{shown}` cannot be an id: use up to {LONGEST_ID} visible characters"))
        } else if !id.contains(char::is_alphanumeric) {
            Err(format!("`{shown}` cannot be an id: it has no letter or digit"))
        } else if id.eq_ignore_ascii_case(self.staff) {
            Err(format!("`{0}` is the {0}'s own id; choose another", self.staff))
        } else if !self.ids.insert(id.to_lowercase()) {
            Err(format!("the id `{shown}` is listed twice"))
        } else {
            let name = if name.is_empty() { id.to_owned() } else { name };
            self.accounts.push(Account::new(id, &name));
            Ok(&self.accounts[self.accounts.len() - 1])
        }
    }

    /// In the natural order of their ids, so that the order of a file never shows.
    pub fn into_accounts(mut self) -> Vec<Account> {
        sort_by_id(&mut self.accounts);
        self.accounts
    }
}

pub fn sort_by_id(accounts: &mut [Account]) {
    accounts.sort_by(|a, b| natord::compare(&a.id, &b.id).then_with(|| a.id.cmp(&b.id)));
}

/// A name or a title without the line breaks and odd spaces that pasting brings along.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
