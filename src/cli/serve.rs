use super::listen::{ListenArgs, hand_out_passwords, warn};
use super::options::JudgeArgs;
use super::{Failure, Status, output};
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::{counted, visible};
use seedjudge_server::course::{Course, ServedCourse};
use seedjudge_server::{self as server, PasswordSheet, Settings, Store};
use std::fs::OpenOptions;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;

/// Serve a course: students hand in from a browser, and get feedback at once
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seedjudge init demo && seedjudge serve demo --practice
  seedjudge serve programming-1 --host 0.0.0.0")]
pub struct Args {
    /// The folder that holds course.toml
    #[arg(value_name = "DIR")]
    course: PathBuf,
    /// Open every assignment now, with new passwords, and keep nothing
    #[arg(long)]
    practice: bool,
    #[command(flatten)]
    listen: ListenArgs,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let course = Course::load(&args.course)?;
    let _claim = (!args.practice).then(|| server::claim(&course.database())).transpose()?;
    let listener = args.listen.bind()?;
    let store = if args.practice { Store::in_memory } else { Store::open }(course.database())?;
    output::remark(&format!("Preparing {}...", counted(course.assignments.len(), "assignment")));
    let served = ServedCourse::open(course, store, args.judge.judge()?, args.practice)?;
    let (course, store) = (served.settings(), &served.grader.store);
    if args.practice {
        hand_out_passwords(course.accounts(), store)?;
    } else {
        make_missing_passwords(&course, store)?;
    }
    served.doubts()?.iter().for_each(|doubt| warn(doubt));
    let (students, assignments) = (course.students.len(), course.assignments.len());
    let (students, assignments) =
        (counted(students, "student"), counted(assignments, "assignment"));
    let state = format!("{}: {students}, {assignments}.", visible(&course.title));
    args.listen.serve(served, listener, &state)
}

/// They are on the disk first: a password that is stored and then not shown is lost.
fn make_missing_passwords(course: &Course, store: &Store) -> Result<(), Failure> {
    let (mut accounts, existing) = (course.accounts(), store.passwords()?);
    accounts.retain(|it| !existing.contains_key(&it.login) && !course.from_lms.contains(&it.login));
    if accounts.is_empty() {
        return Ok(());
    }
    let (made, path) =
        (counted(accounts.len(), "new password"), course.folder.join("passwords.csv"));
    let sheet = PasswordSheet::draw(accounts);
    let append = || {
        let mut file = OpenOptions::new().create(true).append(true).mode(0o600).open(&path)?;
        let header = if file.metadata()?.len() == 0 { "\u{feff}id,name,password\n" } else { "\n" };
        file.write_all(&[header.as_bytes(), &sheet.csv_rows()].concat())?;
        file.sync_all()
    };
    append().map_err(|error| InputError::io("write", &path, &error))?;
    sheet.store(store)?;
    let path = visible(path.display().to_string());
    Ok(output::print(&format!(
        "Wrote {made} to {path}. Hand them out, and then delete the file.\n"
    ))?)
}
