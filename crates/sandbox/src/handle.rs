//! The grader's end of one launcher.

use super::capture::Capture;
use super::conditions::Watch;
use super::interference::{self, Interference};
use super::places::{AUTOGRADER_FOLDER, Places, Temporary};
use super::steps::Reports;
use super::tally::Tally;
use super::wire::{self, Ended, Launch, Ready, Request, Setup};
use super::working_folder::WorkingFolder;
use super::{Budget, Finished, Job, Sealed};
use rustix::event::{PollFd, PollFlags, poll};
use seedjudge_core::model::{Dialogue, End, Execution, Limit};
use std::collections::HashSet;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::{net::UnixStream, process::CommandExt};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, SystemTime};
use std::{env, io};

const STDERR_KEPT: u64 = 256 << 10;
const STAGED_IMAGE: &str = "./.program";
/// Older than all that a command makes, even where a disk keeps times to two seconds.
const STAGED_AGE: Duration = Duration::from_secs(2);
const AUTOGRADER_PARTS: [&str; 3] = ["results", "source", "submission"];

/// Read while a launcher starts. Until its `exec` it holds each file that another thread is writing,
/// and nothing can run such a file.
static STARTING: RwLock<()> = RwLock::new(());

pub struct Handle {
    setup: Setup,
    keeper: Keeper,
    folder: WorkingFolder,
    temporary: Option<Temporary>,
    pub has_broker: bool,
}

/// Where a job that talks with another writes, and the socket by which their wall clocks talk.
#[derive(Clone, Copy)]
pub struct Partner<'a> {
    pub stdout: BorrowedFd<'a>,
    pub clock: BorrowedFd<'a>,
}

struct Keeper {
    process: Child,
    socket: UnixStream,
}

impl Handle {
    pub fn start(setup: Setup) -> io::Result<Self> {
        let _starting = STARTING.read().unwrap_or_else(PoisonError::into_inner);
        let (socket, its_end) = UnixStream::pair()?;
        // Unlike a path, this still names our code after an upgrade has replaced the file.
        let ourselves =
            if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
        let process = Command::new(ourselves)
            .arg0("seedjudge-launcher")
            .env_clear()
            .env(wire::LAUNCHER_MARK, "1")
            .stdin(OwnedFd::from(its_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let keeper = Keeper { process, socket };
        wire::send(&keeper.socket, &setup, &[])?;
        let Ready { places: Places { working_folder, temporary }, has_broker } = keeper.answer()?;
        Ok(Self { setup, keeper, folder: WorkingFolder(working_folder), temporary, has_broker })
    }

    pub fn suits(&self, job: &Job, watch: Watch) -> bool {
        self.setup.watch == watch
            && self.setup.policy == *job.policy
            && self.setup.largest_allocation == job.budget.largest_allocation()
    }

    /// Tells the launcher to clean up and exit, without waiting for it.
    pub fn dismiss(&self) {
        self.keeper.dismiss();
    }

    pub fn run(
        &self,
        job: &Job,
        stdin: BorrowedFd,
        partner: Option<Partner>,
    ) -> io::Result<Result<Finished, Interference>> {
        let (arguments, image) = self.stage(job)?;
        // What we put in the working folder does not count against the job.
        let staged: usize = job.files.iter().map(|(_, bytes)| bytes.len()).sum();
        let staged =
            staged as u64 + job.image.filter(|_| image.is_none()).map_or(Ok(0), Sealed::size)?;
        let entries = job.files.iter().flat_map(|(name, _)| Path::new(name).ancestors());
        let entries: HashSet<_> = entries.filter(|entry| entry.file_name().is_some()).collect();
        let files = job.budget.files + entries.len() as u64;
        let budget = Budget { disk: job.budget.disk + staged, files, ..job.budget };
        let mut output = Capture::new(Limit::Stdout, budget.output, budget.output)?;
        let mut errors = Capture::new(Limit::Stderr, budget.output, STDERR_KEPT)?.with_ending();
        output.tally = job.is_typed.then(Tally::new).transpose()?;
        let stdout = partner.map_or(output.inlet(), |partner| partner.stdout);
        let mut reports = job.steps.map(|_| Reports::new()).transpose()?;
        let stdin = reports.as_ref().map_or(stdin, Reports::jobs_end);
        let mut descriptors = vec![stdin, stdout, errors.inlet()];
        descriptors
            .extend(job.lent.map(|(_, file)| file).into_iter().chain(image).map(Sealed::as_fd));
        descriptors.extend(partner.map(|partner| partner.clock));
        descriptors.extend(output.tally.as_ref().map(Tally::as_fd));
        descriptors.extend(reports.as_ref().map(Reports::own_end));
        let environment = self.environment_of(job);
        let launch = Launch {
            arguments,
            environment,
            budget,
            has_image: image.is_some(),
            has_partner: partner.is_some(),
            is_typed: job.is_typed,
            steps: job.steps,
        };
        wire::send(&self.keeper.socket, &Request::Run(launch), &descriptors)?;

        let flooded = self.capture_until_answered([&mut output, &mut errors], reports.as_mut())?;
        let ended: Ended = self.keeper.answer()?;
        let collected = job.collect.iter().map(|name| self.folder.open(name)).collect();
        // One that exited kept to its budget, which bounds how much is read here.
        let written = match (&job.is_judged, ended.end) {
            (Some(is_judged), End::Exited(_)) => self.folder.read_files(&**is_judged)?,
            _ => Vec::new(),
        };
        if ended.left_files {
            self.folder.clear(&[])?;
            if let Some(Temporary { real, mounts, .. }) = &self.temporary {
                WorkingFolder(real.clone()).clear(mounts)?;
            }
        }
        // The kernel kills a program whose global arrays it cannot map, before it starts.
        let unloadable =
            || job.image.and_then(Sealed::largest_segment) > Some(budget.largest_allocation());
        let end = match (flooded, ended.end) {
            (Some(stream), _) => End::Exceeded(stream),
            (None, End::Signalled(libc::SIGSEGV)) if unloadable() => End::Exceeded(Limit::Memory),
            (None, end) => end,
        };
        if let Some(cause) =
            interference::find(job, end, &ended.conditions, &self.setup.temporary_folder)
        {
            return Ok(Err(cause));
        }
        let Ended { cpu, wall, memory_kib, forbidden, waits, steps, .. } = ended;
        let (stdout, stderr) = (output.into_bytes(), errors.into_bytes());
        let dialogue = job.is_typed.then(|| Dialogue::new(stdout.clone(), waits));
        Ok(Ok(Finished {
            execution: Execution {
                end,
                cpu,
                wall,
                memory_kib,
                stdout,
                stderr,
                written,
                forbidden,
                dialogue,
                steps: reports.map(|it| it.into_steps(&steps)).unwrap_or_default(),
            },
            collected,
        }))
    }

    /// A program has a user and a home, as on a laptop.
    fn environment_of(&self, job: &Job) -> Vec<String> {
        let home = format!("HOME={}", self.folder.0.display());
        let user = [home, "USER=student".into(), "LOGNAME=student".into()];
        let mut all = [&job.environment[..], &user, &job.policy.variables()].concat();
        if let Some(temporary) = self.temporary.as_ref().filter(|_| job.policy.is_command) {
            all.push(format!("TMPDIR={}", temporary.seen.display()));
        }
        if job.is_typed {
            all.extend(job.environment_when_typed.iter().map(|&it| it.to_owned()));
        }
        all
    }

    /// Fills the working folder. Returns the arguments, and the image if it runs from memory.
    fn stage<'a>(&self, job: &Job<'a>) -> io::Result<(Vec<String>, Option<&'a Sealed>)> {
        // All of one age, or what `make` rebuilds would depend on when the clock ticked.
        let age = job.policy.is_command.then(|| SystemTime::now() - STAGED_AGE);
        for (name, bytes) in &job.files {
            let file = self.folder.write(name, bytes)?;
            age.map(|age| file.set_modified(age)).transpose()?;
        }
        if job.policy.has_autograder {
            for part in AUTOGRADER_PARTS {
                self.folder.make_folder(&format!("{AUTOGRADER_FOLDER}/{part}"))?;
            }
        }
        if job.policy.is_command {
            drop(STARTING.write());
        }
        if let Some((name, _)) = job.lent {
            self.folder.link_to_descriptor(name, wire::LENT_DESCRIPTOR)?;
        }
        let mut arguments = job.arguments.clone();
        // A sanitizer opens its executable by name, to find line numbers. A family may run itself.
        let needs_path =
            job.policy.is_sanitized() || job.policy.has_family() || !cfg!(target_os = "linux");
        match job.image {
            Some(image) if needs_path => {
                self.folder.write(STAGED_IMAGE, &image.to_vec()?)?;
                arguments[0] = STAGED_IMAGE.to_owned();
                Ok((arguments, None))
            }
            image => Ok((arguments, image)),
        }
    }

    /// Reads both streams until the job has ended. Returns the one that flooded, if any did.
    fn capture_until_answered(
        &self,
        mut streams: [&mut Capture; 2],
        mut reports: Option<&mut Reports>,
    ) -> io::Result<Option<Limit>> {
        let socket = &self.keeper.socket;
        let stop = |flooded| wire::send(socket, &Request::Stop, &[]).map(|()| Some(flooded));
        // One is sent only when there is room: a launcher that is answering reads no more.
        let mut steps_to_announce = 0;
        loop {
            let reporting = reports.as_ref().map_or(socket.as_fd(), |it| it.own_end());
            let watched = [streams[0].outlet(), streams[1].outlet(), socket.as_fd(), reporting];
            let mut watched = watched.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
            if steps_to_announce > 0 {
                watched[2] = PollFd::new(socket, PollFlags::IN | PollFlags::OUT);
            }
            rustix::io::retry_on_intr(|| poll(&mut watched, None))?;
            let has_room = watched[2].revents().contains(PollFlags::OUT);
            let ready = watched.map(|watch| !(watch.revents() - PollFlags::OUT).is_empty());
            let [.., answered, reported] = ready;
            for (stream, ready) in streams.iter_mut().zip(ready) {
                // Then read both: bytes may have come after poll looked at the pipe.
                if (ready || answered || reported)
                    && let Some(flooded) = stream.drain()?
                {
                    return stop(flooded);
                }
            }
            if answered {
                return Ok(None);
            }
            if reported && let Some(reports) = &mut reports {
                steps_to_announce += reports.drain([streams[0].taken(), streams[1].taken()])?;
                if reports.is_flooded() {
                    return stop(Limit::Stdout);
                }
            }
            if has_room {
                wire::send(socket, &Request::NextStep, &[])?;
                steps_to_announce -= 1;
            }
        }
    }
}

impl Keeper {
    fn answer<T: serde::de::DeserializeOwned>(&self) -> io::Result<T> {
        let (answer, _) = wire::receive::<Result<T, String>>(&self.socket)
            .map_err(|error| io::Error::other(format!("its launcher ended early ({error})")))?;
        answer.map_err(io::Error::other)
    }

    fn dismiss(&self) {
        // Fails only if the launcher is gone already.
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.dismiss();
        let _ = self.process.wait();
    }
}
