use super::{remark_on_uncounted, warn};
use crate::cli::options::JudgeArgs;
use crate::cli::{Failure, Status, output};
use crate::contest::web::{self, PublicUrl};
use crate::contest::{Contest, Jury, PasswordSheet, Phase, Store};
use crate::model::InputError;
use crate::model::text::{counted, shell_word, visible};
use jiff::{Timestamp, tz::TimeZone};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

/// Serve a contest to browsers
#[derive(clap::Args)]
#[command(after_help = "Example:
  seedjudge contest serve contests/campus-2008 --practice
  seedjudge contest serve contests/spring --host 0.0.0.0")]
pub struct Args {
    /// The contest's folder
    contest: PathBuf,
    /// Start now, with new passwords, and keep nothing
    #[arg(long)]
    practice: bool,
    #[command(flatten)]
    listen: ListenArgs,
    #[command(flatten)]
    judge: JudgeArgs,
}

#[derive(clap::Args)]
pub struct ListenArgs {
    /// The address to listen on; 0.0.0.0 lets other computers in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The address at which browsers find the contest, when a proxy stands in front
    #[arg(long)]
    url: Option<PublicUrl>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let mut contest = Contest::load(&args.contest)?;
    let (store, _claim) = if args.practice {
        (Store::in_memory()?, None)
    } else {
        (store_with_passwords(&contest)?, Some(web::claim(&contest.folder)?))
    };
    let listener = args.listen.bind()?;
    remark_on_uncounted(&contest, &store.runs()?);
    output::remark(&format!("Preparing {}...", counted(contest.problems.len(), "problem")));
    if args.practice {
        contest.title += " (practice)";
    }
    let mut jury = Jury::new(contest, store, args.judge.judge()?);
    jury.prepare_all()?;
    if args.practice {
        // Only now, so that the time that preparing took is not on the clock.
        let schedule = &mut jury.contest.schedule;
        (schedule.start, schedule.zone) = (Timestamp::now(), TimeZone::system());
        hand_out_passwords(&jury)?;
    }
    args.listen.serve(jury, listener)
}

fn store_with_passwords(contest: &Contest) -> Result<Store, Failure> {
    let store = Store::open_or_empty(&contest.folder)?;
    let passwords = store.passwords()?;
    let command =
        format!("seedjudge contest passwords {}", shell_word(&contest.folder.to_string_lossy()));
    if passwords.is_empty() {
        return Err(InputError::new("nobody could sign in: this contest has no passwords yet")
            .with_hint(format_args!("make them with `{command}`, or try it out with --practice"))
            .into());
    }
    let without = contest.teams.iter().filter(|team| !passwords.contains_key(&team.id)).count();
    if without > 0 {
        warn(&format!("there is no password for {}; run `{command}`", counted(without, "team")));
    }
    Ok(store)
}

/// For a contest that is held in memory.
pub fn hand_out_passwords(jury: &Jury) -> Result<(), Failure> {
    let sheet = PasswordSheet::draw(jury.contest.accounts());
    sheet.store(&jury.store)?;
    let caveat = "These passwords and all runs last only until the server is stopped.";
    Ok(output::print(&format!("{}\n{caveat}\n", sheet.table()))?)
}

impl ListenArgs {
    pub fn bind(&self) -> Result<TcpListener, InputError> {
        let address = SocketAddr::new(self.host, self.port);
        TcpListener::bind(address).map_err(|error| {
            InputError::io("listen on", address.to_string().as_ref(), &error)
                .with_hint("choose another --port, or a --host that is this computer's")
        })
    }

    pub fn serve(self, jury: Jury, listener: TcpListener) -> Result<Status, Failure> {
        jury.judge.isolation().warning().into_iter().for_each(warn);
        for letter in jury.contest.letters() {
            if jury.problem(&letter).is_some_and(|it| !it.cases.iter().any(|c| c.record.hidden)) {
                warn(&format!(
                    "problem {letter} has no hidden case, so teams can read every answer"
                ));
            }
        }
        if !self.host.is_loopback() {
            warn("this is plain HTTP, which others on the network may be able to read");
        }
        let address = listener.local_addr().map_err(Failure::fault)?;
        output::print(&format!("{}\nListening on http://{address}/\n", state(&jury.contest)))?;
        if self.host.is_unspecified() && self.url.is_none() {
            let port = address.port();
            output::remark(&format!(
                "Entrants go to http://ADDRESS:{port}/, with an address that `hostname -I` shows."
            ));
        }
        web::serve(jury, listener, web::Options { url: self.url, warn })?;
        Ok(Status::Done)
    }
}

fn state(contest: &Contest) -> String {
    let (title, schedule) = (visible(&contest.title), &contest.schedule);
    match schedule.phase(Timestamp::now()) {
        Phase::Before => format!("{title} starts at {}.", schedule.shown(schedule.start)),
        Phase::Over => format!("{title} ended at {}.", schedule.shown(schedule.end())),
        _ => format!("{title} runs until {}.", schedule.shown(schedule.end())),
    }
}
