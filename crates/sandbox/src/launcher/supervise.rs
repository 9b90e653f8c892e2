//! Watching one job until it ends or passes a limit.

use super::super::conditions::Conditions;
use super::super::confine::{Confinement, Family};
use super::super::places::Places;
use super::super::wire::{self, Ended, Launch, Request, Setup};
use super::super::{Budget, Processes};
use super::spawn::Spawner;
use super::step_clock::StepClock;
use super::usage::{self, Usage};
use super::wall_clock::{Reading, WallClock};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use seedjudge_core::model::{End, Limit};
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

const LOOK_EVERY: Duration = Duration::from_millis(10);

pub struct Supervisor<'a> {
    socket: &'a UnixStream,
    spawner: Spawner,
    places: Places,
    child_signals: PipeReader,
}

impl<'a> Supervisor<'a> {
    pub fn new(
        socket: &'a UnixStream,
        setup: &Setup,
        places: Places,
        confinement: Confinement,
    ) -> io::Result<Self> {
        let (child_signals, inlet) = io::pipe()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, inlet)?;
        confinement.shrink_launcher();
        Ok(Self {
            socket,
            spawner: Spawner::new(setup.policy.clone(), confinement)?,
            places,
            child_signals,
        })
    }

    pub fn run(&self, launch: &Launch, mut descriptors: Vec<OwnedFd>) -> io::Result<Ended> {
        let budget = launch.budget;
        let reports = descriptors.pop_if(|_| launch.steps.is_some());
        if let Some(reports) = &reports {
            rustix::io::fcntl_setfd(reports, rustix::io::FdFlags::CLOEXEC)?;
        }
        let partner = descriptors.pop_if(|_| launch.has_partner);
        if let Some(partner) = &partner {
            rustix::io::fcntl_setfd(partner, rustix::io::FdFlags::CLOEXEC)?;
        }
        if let Some(tally) = descriptors.pop_if(|_| launch.is_typed) {
            rustix::io::fcntl_setfd(&tally, rustix::io::FdFlags::CLOEXEC)?;
            self.spawner.confinement.start_typing(&mut descriptors, tally.into())?;
        }
        let mut conditions = Conditions::default();
        let mut step = StepClock::start(budget, launch.steps.zip(reports));
        let clock = WallClock::new(step.budget().wall, partner.map(UnixDatagram::from));
        let job = self.spawner.spawn(launch, &descriptors)?;
        drop(descriptors);
        let mut family = self.spawner.confinement.adopt(job)?;
        let stopped_for = self.watch(job, family.as_mut(), &mut step, clock, &mut conditions);
        let wall = step.elapsed();
        let (status, reaped) = match &mut family {
            Some(family) => (family.end()?, usage::of_ended_family(family)),
            None => kill_and_reap(job)?,
        };
        let waits = self.spawner.confinement.end_typing()?;
        let mut forbidden = self.spawner.confinement.end_job();
        conditions.calls = self.spawner.confinement.take_watched();
        if let Some(family) = family {
            forbidden = family.report(conditions.calls.get_or_insert_default()).or(forbidden);
        }
        if wall > LOOK_EVERY {
            // Looking at it has brought in more of our code.
            self.spawner.confinement.shrink_launcher();
        }
        if let Some(fault) = self.spawner.take_fault() {
            return Err(fault);
        }
        let total = Usage {
            cpu: reaped.cpu,
            memory: reaped.memory,
            ..Usage::of_files(&self.places, &budget)
        };
        conditions.disk.include(conditions.calls.unwrap_or_default().disk);
        conditions.disk.look(total.disk);
        if total.files > 0 && !status.success() {
            conditions.disk.try_writing();
        }
        // A compiler that we stop at the limit on a file deletes that file.
        let total = step.share_of(Usage { disk: conditions.disk.most_bytes, ..total });
        let end = match (stopped_for?.or(total.exceeds(&step.budget())), status.signal()) {
            (Some(limit), _) => End::Exceeded(limit),
            // Only the filter on huge allocations sends this: a job may not raise it.
            (None, Some(libc::SIGSYS)) => End::Exceeded(Limit::Memory),
            (None, Some(signal)) => End::Signalled(signal),
            (None, None) => End::Exited(status.code().unwrap_or(-1)),
        };
        Ok(Ended {
            end,
            cpu: total.cpu,
            wall,
            memory_kib: total.memory >> 10,
            left_files: total.files > 0,
            conditions,
            forbidden,
            waits,
            steps: step.finished,
        })
    }

    /// Returns when the job has ended or must be stopped, with the limit that it passed.
    fn watch(
        &self,
        job: Pid,
        mut family: Option<&mut Family>,
        step: &mut StepClock,
        mut clock: WallClock,
        conditions: &mut Conditions,
    ) -> io::Result<Option<Limit>> {
        let started = Instant::now();
        let mut next_look = started + LOOK_EVERY;
        let mut is_behind = false;
        loop {
            let grader_spoke = self.sleep_until(if is_behind { started } else { next_look })?;
            // Leave it unreaped, so that its id cannot be reused before its group is killed.
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            let has_ended = match &mut family {
                Some(family) => {
                    is_behind = family.attend()?;
                    family.has_ended()
                }
                None => process::waitid(WaitId::Pid(job), options)?.is_some(),
            };
            let ends_step =
                grader_spoke && matches!(wire::receive(self.socket), Ok((Request::NextStep, _)));
            if has_ended || (grader_spoke && !ends_step) {
                return Ok(None);
            }
            let is_due = Instant::now() >= next_look;
            if !ends_step && !is_due {
                continue;
            }
            let (budget, elapsed) = (step.budget(), step.elapsed());
            let total = match &family {
                Some(family) => usage::sample_family(family, &self.places, &budget),
                None if is_due => usage::sample(job, &self.places, &budget),
                None => usage::glance(job),
            };
            let usage = step.share_of(total);
            if is_due {
                // Each look at a build's many processes and files costs more, and its limits are loose.
                let policy = &self.spawner.policy;
                let builds = policy.is_command || policy.processes == Processes::Helpers;
                next_look = Instant::now() + LOOK_EVERY * if builds { 5 } else { 1 };
            }
            conditions.disk.look(usage.disk);
            let reading = clock.look(elapsed, &usage);
            conditions.starved = reading == Reading::Starved;
            let late = reading != Reading::InTime;
            let grace = if ends_step { Duration::ZERO } else { Budget::CPU_GRACE };
            let with_grace = Budget { cpu: budget.cpu + grace, ..budget };
            if let Some(limit) = usage.exceeds(&with_grace).or(late.then_some(Limit::Wall)) {
                return Ok(Some(limit));
            }
            if ends_step && step.next_step(total) {
                clock = WallClock::new(step.budget().wall, None);
            }
        }
    }

    /// Returns whether the grader sent a request or hung up.
    fn sleep_until(&self, moment: Instant) -> io::Result<bool> {
        let timeout = Timespec::try_from(moment.saturating_duration_since(Instant::now()))
            .map_err(io::Error::other)?;
        let watched = [self.socket.as_fd(), self.child_signals.as_fd()];
        let mut watched = watched.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
        rustix::io::retry_on_intr(|| poll(&mut watched, Some(&timeout)))?;
        let [grader_spoke, signalled] = watched.map(|watch| !watch.revents().is_empty());
        if signalled {
            let _count = (&self.child_signals).read(&mut [0; 64])?;
        }
        Ok(grader_spoke)
    }
}

fn kill_and_reap(job: Pid) -> io::Result<(ExitStatus, Usage)> {
    // The job itself first, in case it has not made its group yet. Either may be gone already.
    let _ = process::kill_process(job, Signal::KILL);
    let _ = process::kill_process_group(job, Signal::KILL);
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut resources: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the types that `wait4` writes.
    while unsafe { libc::wait4(job.as_raw_nonzero().get(), &mut status, 0, &mut resources) } == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    // Orphans come to us. Wait for them, so that none still writes while the folder is cleared.
    while rustix::io::retry_on_intr(|| process::waitpgid(job, WaitOptions::empty())).is_ok() {}
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let peak_unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let usage = Usage {
        cpu: time(resources.ru_utime) + time(resources.ru_stime),
        memory: resources.ru_maxrss as u64 * peak_unit,
        ..Usage::default()
    };
    Ok((ExitStatus::from_raw(status), usage))
}
