//! New passwords on their way to their owners. This is the only time that they can be read.

use super::secrets::Password;
use super::{Account, ServerError, Store, templates};
use minijinja::{context, value::Serde};
use seedjudge_core::model::{prose, text::visible};
use seedjudge_grades::report::colour::{BOLD, PLAIN};
use seedjudge_grades::report::layout;
use serde_json::{Value, json};

pub struct PasswordSheet(Vec<(Account, Password)>);

impl PasswordSheet {
    pub fn draw(accounts: Vec<Account>) -> Self {
        Self(accounts.into_iter().map(|account| (account, Password::random())).collect())
    }

    pub fn store(&self, store: &Store) -> Result<(), ServerError> {
        let passwords = self.0.iter().map(|(account, password)| (account.login.as_str(), password));
        store.set_passwords(passwords)
    }

    pub fn table(&self) -> String {
        let header = ["id", "password", "name"].map(|title| (title.to_owned(), BOLD));
        let line = |(account, password): &(Account, Password)| {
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

    /// Rows of id, name and password, for a mail merge.
    pub fn csv_rows(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (account, password) in &self.0 {
            let row = [&account.id, &prose::spreadsheet_cell(&account.name), &password.printed()];
            writer.write_record(row).expect("writing to memory cannot fail");
        }
        writer.into_inner().expect("flushing to memory cannot fail")
    }

    /// A page to print and cut up.
    pub fn html(&self, title: &str, url: Option<&str>) -> Result<String, ServerError> {
        templates::render(
            "password-sheet.html",
            context! { title, url, accounts => Serde(self.json()) },
        )
    }
}
