//! Making passwords, for a contest and for a course.

use super::{Failure, Status, output};
use seedjudge_core::model::{InputError, text::counted};
use seedjudge_server::{Account, PasswordSheet, PublicUrl, Store};
use std::fs::OpenOptions;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct PasswordArgs {
    /// Replace the password of this id, and sign it out
    #[arg(long, value_name = "ID")]
    reset: Vec<String>,
    /// Replace every password
    #[arg(long, conflicts_with = "reset")]
    reset_all: bool,
    /// Write a sheet to print and cut up; `-` is standard output
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write them as JSON instead; `-` is standard output
    #[arg(long, value_name = "FILE", conflicts_with = "html")]
    json: Option<PathBuf>,
    /// The address at which browsers will find the server, for the sheet
    #[arg(long)]
    url: Option<PublicUrl>,
}

impl PasswordArgs {
    pub fn make(
        &self,
        title: &str,
        everyone: Vec<Account>,
        store: &Store,
    ) -> Result<Status, Failure> {
        store.respell(&everyone)?;
        let accounts = self.chosen(&everyone, store)?;
        if let Some(file) = self.html.as_ref().or(self.json.as_ref()) {
            let others_stay = accounts.len() < everyone.len();
            if others_stay && !output::is_stdout(file) && file.is_file() {
                let cause = "this may hold the only copy of passwords that are still in use";
                return Err(InputError::in_file(file, cause).with_hint("name a new file").into());
            }
        }
        let made = counted(accounts.len(), "password");
        let sheet = PasswordSheet::draw(accounts);
        // They are shown first: a password that is stored and then not shown is lost.
        match (&self.html, &self.json) {
            (Some(file), _) => {
                write_private(file, &sheet.html(title, self.url.as_ref().map(PublicUrl::as_str))?)?;
            }
            (_, Some(file)) => write_private(file, &format!("{:#}\n", sheet.json()))?,
            (None, None) => output::print(&sheet.table())?,
        }
        sheet.store(store)?;
        output::remark(&format!(
            "Made {made}. Only hashes are kept, so they cannot be shown again."
        ));
        Ok(Status::Done)
    }

    fn chosen(&self, everyone: &[Account], store: &Store) -> Result<Vec<Account>, Failure> {
        let (mut accounts, existing) = (everyone.to_vec(), store.passwords()?);
        for id in &self.reset {
            Account::find(everyone, id, "account")?;
        }
        accounts.retain(|account| {
            let is_reset = self.reset_all || self.reset.iter().any(|id| account.answers_to(id));
            is_reset || !existing.contains_key(&account.login)
        });
        if accounts.is_empty() {
            let error =
                InputError::new("everyone has a password already, and only hashes are kept");
            return Err(error
                .with_hint("replace a lost one with --reset ID, or all with --reset-all")
                .into());
        }
        Ok(accounts)
    }
}

/// A new file can be read by its owner alone.
fn write_private(file: &Path, text: &str) -> Result<(), InputError> {
    if !output::is_stdout(file) && !file.exists() {
        let created = OpenOptions::new().write(true).create_new(true).mode(0o600).open(file);
        created.map_err(|error| InputError::io("write", file, &error))?;
    }
    output::write(file, text.as_bytes())
}
