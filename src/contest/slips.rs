//! New passwords on their way to the teams. This is the only time that they can be read.

use super::columns::{Align, columns};
use super::secrets::Password;
use super::{Contest, ContestError, Store, Team, templates};
use crate::model::text::visible;
use anstyle::Style;
use minijinja::{context, value::Serde};
use serde_json::{Value, json};

pub struct Slips(Vec<(Team, Password)>);

impl Slips {
    pub fn draw(accounts: Vec<Team>) -> Self {
        Self(accounts.into_iter().map(|account| (account, Password::random())).collect())
    }

    pub fn store(&self, store: &Store) -> Result<(), ContestError> {
        let passwords = self.0.iter().map(|(account, password)| (account.id.as_str(), password));
        Ok(store.set_passwords(passwords)?)
    }

    pub fn table(&self) -> String {
        let header =
            ["id", "password", "name"].map(|title| (title.to_owned(), Style::new().bold()));
        let line = |(account, password): &(Team, Password)| {
            let cells = [visible(&account.id), password.printed(), visible(&account.name)];
            cells.map(|text| (text, Style::new())).to_vec()
        };
        let lines: Vec<_> = [header.to_vec()].into_iter().chain(self.0.iter().map(line)).collect();
        columns(&lines, |_| Align::Left)
    }

    pub fn json(&self) -> Value {
        let slip = |(account, password): &(Team, Password)| json!({"id": account.id, "name": account.name, "password": password.printed()});
        self.0.iter().map(slip).collect()
    }

    /// A page to print and cut up.
    pub fn html(&self, contest: &Contest, url: Option<&str>) -> Result<String, ContestError> {
        let title = contest.title.as_str();
        templates::render("slips.html", context! { title, url, slips => Serde(self.json()) })
    }
}
