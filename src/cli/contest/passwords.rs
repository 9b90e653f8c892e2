use crate::cli::{Failure, Status, output};
use crate::contest::web::PublicUrl;
use crate::contest::{Contest, PasswordSheet, Store, Team};
use crate::model::{InputError, text::counted};
use std::fs::OpenOptions;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

/// Make passwords for the teams and the judge that have none, and show them once
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  seedjudge contest passwords contests/spring --html passwords.html"
)]
pub struct Args {
    /// The contest's folder
    contest: PathBuf,
    /// Replace the password of this team, or of `judge`, and sign it out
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
    /// The address at which browsers will find the contest, for the sheet
    #[arg(long)]
    url: Option<PublicUrl>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let contest = Contest::load(&args.contest)?;
    let store = Store::open(&contest.folder)?;
    let accounts = accounts(&args, &contest, &store)?;
    if let Some(file) = args.html.as_ref().or(args.json.as_ref()) {
        let others_stay = accounts.len() < contest.accounts().len();
        if others_stay && !output::is_stdout(file) && file.is_file() {
            let cause = "this may hold the only copy of passwords that are still in use";
            return Err(InputError::in_file(file, cause).with_hint("name a new file").into());
        }
    }
    let made = counted(accounts.len(), "password");
    let sheet = PasswordSheet::draw(accounts);
    // They are shown first: a password that is stored and then not shown is lost.
    match (&args.html, &args.json) {
        (Some(file), _) => {
            write_private(file, &sheet.html(&contest, args.url.as_ref().map(PublicUrl::as_str))?)?;
        }
        (_, Some(file)) => write_private(file, &format!("{:#}\n", sheet.json()))?,
        (None, None) => output::print(&sheet.table())?,
    }
    sheet.store(&store)?;
    output::remark(&format!("Made {made}. Only hashes are kept, so they cannot be shown again."));
    Ok(Status::Done)
}

fn accounts(args: &Args, contest: &Contest, store: &Store) -> Result<Vec<Team>, Failure> {
    let (mut accounts, existing) = (contest.accounts(), store.passwords()?);
    for id in args.reset.iter().filter(|id| !accounts.iter().any(|it| it.answers_to(id))) {
        contest.team(id)?;
    }
    accounts.retain(|account| {
        let is_reset = args.reset_all || args.reset.iter().any(|id| account.answers_to(id));
        is_reset || !existing.contains_key(&account.id)
    });
    if accounts.is_empty() {
        let error = InputError::new("everyone has a password already, and only hashes are kept");
        return Err(error
            .with_hint("replace a lost one with --reset ID, or all with --reset-all")
            .into());
    }
    Ok(accounts)
}

/// A new file can be read by its owner alone.
fn write_private(file: &Path, text: &str) -> Result<(), InputError> {
    if !output::is_stdout(file) && !file.exists() {
        let created = OpenOptions::new().write(true).create_new(true).mode(0o600).open(file);
        created.map_err(|error| InputError::io("write", file, &error))?;
    }
    output::write(file, text.as_bytes())
}
