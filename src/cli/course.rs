//! `seedjudge course`: the commands that run beside a served course.

use super::listen::warn;
use super::options::JudgeArgs;
use super::passwords::PasswordArgs;
use super::report::write_pages;
use super::{Failure, Status, output};
use jiff::Timestamp;
use seedjudge_core::model::text::{counted, visible};
use seedjudge_core::model::{InputError, Verdict};
use seedjudge_server::course::{self, Course, Exported, ServedCourse};
use seedjudge_server::{PublicUrl, Settings, Store, store};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

/// Export or back up a served course, connect it to an LMS, make its passwords, or change an id
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge course export programming-1 --out term")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write the work that counts as class folders, with the gradebook and the report
    #[command(after_help = "Example:\n  seedjudge course export programming-1 --out term")]
    Export {
        /// The folder that holds course.toml
        #[arg(value_name = "DIR")]
        course: PathBuf,
        /// A new folder
        #[arg(long, value_name = "DIR", default_value = "export")]
        out: PathBuf,
        #[command(flatten)]
        judge: JudgeArgs,
    },
    /// Copy the database, also while the server runs
    #[command(after_help = "Example:\n  seedjudge course backup programming-1 --out friday.db")]
    Backup {
        /// The folder that holds course.toml
        #[arg(value_name = "DIR")]
        course: PathBuf,
        /// A new file [default: backups/course-TIME.db in the course's folder]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Print what the LMS's administrator needs to add the course as an LTI 1.3 tool
    #[command(
        after_help = "Example:\n  seedjudge course lms programming-1 --url https://judge.example.org"
    )]
    Lms {
        /// The folder that holds course.toml
        #[arg(value_name = "DIR")]
        course: PathBuf,
        /// The address at which the LMS and browsers find the server
        #[arg(long)]
        url: PublicUrl,
        /// Print only the JSON for a developer key in Canvas
        #[arg(long)]
        canvas: bool,
    },
    /// Make passwords for the students and the staff that have none, and show them once
    #[command(after_help = "Example:\n  seedjudge course passwords programming-1 --reset teacher")]
    Passwords {
        /// The folder that holds course.toml
        #[arg(value_name = "DIR")]
        course: PathBuf,
        #[command(flatten)]
        passwords: PasswordArgs,
    },
    /// Move a student's hand-ins, marks and password to another id
    #[command(after_help = "Example:\n  seedjudge course rename programming-1 s1243 s1234")]
    Rename {
        /// The folder that holds course.toml
        #[arg(value_name = "DIR")]
        course: PathBuf,
        /// The id that the work is stored under
        old_id: String,
        /// The id that the roster has, or is going to have
        new_id: String,
    },
}

pub fn run(args: Args) -> Result<Status, Failure> {
    match args.command {
        Command::Export { course: folder, out, judge } => {
            export(Course::load(&folder)?, &out, judge)
        }
        Command::Backup { course: folder, out } => backup(&folder, out),
        Command::Lms { course: folder, url, canvas } => lms(&Course::load(&folder)?, &url, canvas),
        Command::Passwords { course: folder, passwords } => {
            let course = Course::load(&folder)?;
            passwords.make(&course.title, course.accounts(), &Store::open(course.database())?)
        }
        Command::Rename { course: folder, old_id, new_id } => {
            let course = Course::load(&folder)?;
            let store = Store::open_or_empty(course.database())?;
            output::print(&(course::rename(course, &store, &old_id, &new_id)? + "\n"))?;
            Ok(Status::Done)
        }
    }
}

/// The settings are not read, so that a mistake in them does not stand in the way.
fn backup(folder: &Path, out: Option<PathBuf>) -> Result<Status, Failure> {
    let database = Course::file_at(folder).with_file_name("course.db");
    let time = Timestamp::now().strftime("%Y-%m-%dT%H%M%SZ");
    let copy = out.unwrap_or_else(|| database.with_file_name(format!("backups/course-{time}.db")));
    let hand_ins = counted(store::back_up(&database, &copy)? as usize, "hand-in");
    let told = format!("Copied the database, with {hand_ins}, to {}.", copy.display());
    output::print(&(visible(told) + "\n"))?;
    Ok(Status::Done)
}

fn lms(course: &Course, url: &PublicUrl, for_canvas: bool) -> Result<Status, Failure> {
    let values = course::set_up_lms(course, &Store::open(course.database())?, url)?;
    if let Some(earlier) = &values.earlier_url {
        warn(&format!(
            "the address was {earlier}; an LMS that has that one must be given the new one"
        ));
    }
    if for_canvas {
        output::print(&format!("{:#}\n", values.canvas))?;
        return Ok(Status::Done);
    }
    let mut text = String::new();
    if let Some(address) = &values.registration {
        text += &format!(
            "For an LMS with dynamic registration, such as Moodle, give its administrator this address.\n\
             It works once, while the course is served. Whoever has it can register an LMS.\n\n  {address}\n\n"
        );
    }
    text += "For an LMS that asks for each value:\n\n";
    text.extend(values.by_hand.iter().map(|(name, value)| format!("  {name:40}{value}\n")));
    text += "\nAllow it deep linking, grades, the roster, names and email addresses. Then put what it gives you\n\
             under [lms] in course.toml. With --canvas, this prints the JSON for a developer key.\n";
    output::print(&text)?;
    Ok(Status::Done)
}

fn export(course: Course, out: &Path, judge: JudgeArgs) -> Result<Status, Failure> {
    require_empty(out)?;
    let store = Store::open_or_empty(course.database())?;
    if store.runs(None)?.is_empty() {
        return Err(InputError::in_file(&store.path, "nothing has been handed in yet")
            .with_hint("a course that is served with --practice keeps nothing")
            .into());
    }
    let served = ServedCourse::open(course, store, judge.judge()?, false)?;
    let exported = write_whole(&served, out)?;
    let gradebook = &exported.graded.gradebook;
    exported.graded.remarks.iter().for_each(|it| output::remark(&format!("note: {it}")));
    served.doubts()?.iter().chain(&exported.doubts).for_each(|doubt| warn(doubt));

    let handed_in: Vec<_> = gradebook.grades().filter(|grade| !grade.origin.is_empty()).collect();
    let (out, report) = (out.display(), exported.grades.path.join("index.html"));
    let count = counted(handed_in.len(), "submission");
    let mut text = visible(format!("Wrote {count} to {out}. The report is {}.", report.display()));
    text += "\nTo grade them again without the server:\n";
    text.extend(exported.commands.iter().map(|command| format!("  {}\n", visible(command))));
    output::print(&text)?;
    let has_fault = handed_in.iter().any(|grade| grade.verdict == Verdict::JudgeError);
    Ok(if has_fault { Status::NotJudged } else { Status::Done })
}

fn require_empty(out: &Path) -> Result<(), InputError> {
    if out.read_dir().map_or(out.exists(), |mut entries| entries.next().is_some()) {
        let error = InputError::in_file(out, "it is there already, and nothing was written");
        return Err(error.with_hint("remove it, or give --out another name"));
    }
    Ok(())
}

/// Leaves nothing if it fails, since half an export could be taken for a whole one.
fn write_whole(served: &ServedCourse, out: &Path) -> Result<Exported, Failure> {
    let (was_there, failed) = (out.exists(), |error| InputError::io("write to", out, &error));
    fs::create_dir_all(out).map_err(failed)?;
    // Locked and then found empty, the folder holds only what this export puts there.
    let folder = File::open(out).map_err(failed)?;
    if let Err(TryLockError::WouldBlock) = folder.try_lock() {
        return Err(InputError::in_file(out, "another export is writing to this folder").into());
    }
    require_empty(out)?;
    let write = || -> Result<_, Failure> {
        let exported = course::export(served, out)?;
        write_pages(&exported.graded.gradebook, &exported.grades.path, false)?;
        Ok(exported)
    };
    write().inspect_err(|_| {
        // The error that led here is the one to report.
        for entry in out.read_dir().into_iter().flatten().flatten() {
            let _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
        }
        if !was_there {
            let _ = fs::remove_dir(out);
        }
    })
}
