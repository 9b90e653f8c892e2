//! New passwords on their way to the teams. This is the only time that they can be read.

use super::secrets::Password;
use super::{Contest, ContestError, Store, Team, templates};
use crate::model::{prose, text::visible};
use crate::report::colour::{BOLD, PLAIN};
use crate::report::layout;
use minijinja::{context, value::Serde};
use serde_json::{Value, json};

pub struct PasswordSheet(Vec<(Team, Password)>);

impl PasswordSheet {
    pub fn draw(accounts: Vec<Team>) -> Self {
        Self(accounts.into_iter().map(|account| (account, Password::random())).collect())
    }

    pub fn store(&self, store: &Store) -> Result<(), ContestError> {
        let passwords = self.0.iter().map(|(account, password)| (account.id.as_str(), password));
        Ok(store.set_passwords(passwords)?)
    }

    pub fn table(&self) -> String {
        let header = ["id", "password", "name"].map(|title| (title.to_owned(), BOLD));
        let line = |(account, password): &(Team, Password)| {
            let cells = [visible(&account.id), password.printed(), prose::inline(&account.name)];
            cells.map(|text| (text, PLAIN)).to_vec()
        };
        let lines: Vec<_> = [header.to_vec()].into_iter().chain(self.0.iter().map(line)).collect();
        layout::table(&lines, |_| false)
    }

    pub fn json(&self) -> Value {
        let passwords = self.0.iter().map(|(account, password)| (account, password.printed()));
        passwords
            .map(|(it, password)| json!({"id": it.id, "name": it.name, "password": password}))
            .collect()
    }

    /// A page to print and cut up.
    pub fn html(&self, contest: &Contest, url: Option<&str>) -> Result<String, ContestError> {
        let title = contest.title.as_str();
        templates::render(
            "password-sheet.html",
            context! { title, url, accounts => Serde(self.json()) },
        )
    }
}
