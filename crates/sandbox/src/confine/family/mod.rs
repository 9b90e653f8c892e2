//! The processes of a job that may fork.
//!
//! The launcher traces them all. So it decides each fork before it happens, sees where each signal
//! is aimed, and reads each process's time before anything can reap it. The kernel kills them all if
//! the launcher dies. None of this needs privileges, namespaces or cgroups.

mod tracee;

pub use tracee::trace_me;

use super::super::conditions::WatchedCalls;
use libc::c_int;
use rustix::io::Errno;
use rustix::process::Pid;
use seedjudge_core::model::Forbidden;
use std::collections::{HashSet, VecDeque};
use std::os::unix::process::ExitStatusExt;
use std::{io, process::ExitStatus, time::Duration};
use tracee::Tracee;

/// The calls that send a signal. The first argument of each says to whom.
pub const SIGNAL_CALLS: [libc::c_long; 4] =
    [libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo];

/// Keeps a storm of signals from putting off the next look at the limits.
const REPORTS_AT_ONCE: usize = 64;

pub struct Family {
    first: Tracee,
    most: usize,
    living: HashSet<Tracee>,
    /// They count until they are waited for, since each still takes a place in the machine's table.
    ended: HashSet<Tracee>,
    /// Forks go one at a time, so that the count is exact when each is decided.
    forking: Option<Tracee>,
    waiting_to_fork: VecDeque<Tracee>,
    /// Threads whose memory a child of `vfork` is using.
    lenders: HashSet<Tracee>,
    status: Option<ExitStatus>,
    cpu_of_ended: Duration,
    largest_process: u64,
    signals_sent: HashSet<c_int>,
    forbidden: Option<Forbidden>,
}

impl Family {
    /// Takes over a child that called [`trace_me`] and then `exec`, and lets it run.
    pub fn adopt(first: Pid, most: u32) -> io::Result<Self> {
        let first = Tracee(first.as_raw_nonzero().get());
        if first.peek(0)? {
            first.seize().inspect_err(|_| first.signal(libc::SIGKILL))?;
        }
        Ok(Self {
            first,
            most: most as usize,
            living: [first].into(),
            ended: HashSet::new(),
            forking: None,
            waiting_to_fork: VecDeque::new(),
            lenders: HashSet::new(),
            status: None,
            cpu_of_ended: Duration::ZERO,
            largest_process: 0,
            signals_sent: HashSet::new(),
            forbidden: None,
        })
    }

    /// Deals with those that have stopped for us. Returns whether more may be waiting.
    pub fn attend(&mut self) -> io::Result<bool> {
        for _ in 0..REPORTS_AT_ONCE {
            match tracee::peek_at_any(libc::WNOHANG)? {
                None => return Ok(false),
                Some((thread, true)) => self.bury(thread),
                Some((thread, false)) => self.handle_stop(thread),
            }
            self.decide_forks();
        }
        Ok(true)
    }

    /// The job ends with its first process.
    pub fn has_ended(&self) -> bool {
        self.status.is_some()
    }

    pub fn processes(&self) -> impl Iterator<Item = i32> {
        self.living.iter().map(|process| process.0)
    }

    pub fn lends_memory(&self, thread: i32) -> bool {
        self.lenders.contains(&Tracee(thread))
    }

    pub fn cpu(&self) -> Duration {
        self.cpu_of_ended + self.living.iter().filter_map(|process| process.cpu_time()).sum()
    }

    /// Kills them all, and returns once none is left.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        self.living.iter().for_each(|process| process.signal(libc::SIGKILL));
        while let Some((thread, has_ended)) = tracee::peek_at_any(0)? {
            // One that was being born stops before it has run at all.
            if has_ended { self.bury(thread) } else { thread.signal(libc::SIGKILL) }
        }
        self.status.ok_or_else(|| io::Error::other("a job's end was not reported"))
    }

    /// The peak memory of the largest that has ended.
    pub fn largest_process(&self) -> u64 {
        self.largest_process
    }

    /// Adds the signals that they sent to `calls`, and returns whether a fork was refused.
    pub fn report(self, calls: &mut WatchedCalls) -> Option<Forbidden> {
        self.signals_sent.into_iter().for_each(|signal| calls.note_signal(signal));
        self.forbidden
    }

    fn bury(&mut self, thread: Tracee) {
        // Now, since a parent that ignores its children would drop their time unseen.
        let cpu = thread.cpu_time().unwrap_or_default();
        let Some((status, peak)) = thread.take_end() else { return };
        self.forget_call_of(thread);
        if self.living.remove(&thread) {
            self.ended.insert(thread);
            self.cpu_of_ended += cpu;
            self.largest_process = self.largest_process.max(peak);
            let status = ExitStatus::from_raw(status);
            // The filter on huge allocations ends the whole job, whichever process asked.
            if thread == self.first || status.signal() == Some(libc::SIGSYS) {
                self.status.get_or_insert(status);
            }
        }
    }

    fn handle_stop(&mut self, thread: Tracee) {
        use libc::*;
        const END_OF_CALL: c_int = SIGTRAP | 0x80;
        let Some(status) = thread.take_stop() else { return };
        self.forget_call_of(thread);
        self.ended.remove(&thread);
        self.admit(thread);
        match (status >> 8, status & 0xff) {
            (PTRACE_EVENT_SECCOMP, _) => self.handle_call(thread),
            (event @ (PTRACE_EVENT_FORK | PTRACE_EVENT_VFORK | PTRACE_EVENT_CLONE), _) => {
                thread.new_child().into_iter().for_each(|child| self.admit(child));
                if event == PTRACE_EVENT_VFORK {
                    self.lenders.insert(thread);
                }
                thread.resume(0);
            }
            (PTRACE_EVENT_STOP, SIGSTOP | SIGTSTP | SIGTTIN | SIGTTOU) => thread.stay_stopped(),
            (0, signal) if signal != END_OF_CALL => {
                #[cfg(target_arch = "x86_64")]
                thread.restart_brokered_call();
                thread.resume(signal);
            }
            _ => thread.resume(0),
        }
    }

    /// Any report from a thread means that the call it was in is over.
    fn forget_call_of(&mut self, thread: Tracee) {
        self.forking.take_if(|forking| *forking == thread);
        self.waiting_to_fork.retain(|waiting| *waiting != thread);
        self.lenders.remove(&thread);
    }

    /// We learn of a new process from its parent or from itself, whichever reports first.
    fn admit(&mut self, thread: Tracee) {
        let is_known = self.living.contains(&thread) || self.ended.contains(&thread);
        if !is_known && thread.cpu_time().is_some() {
            self.living.insert(thread);
            // Its parent was killed in the middle of the fork, and another took its place.
            if self.living.len() > self.most {
                thread.signal(libc::SIGKILL);
            }
        }
    }

    fn handle_call(&mut self, thread: Tracee) {
        match thread.call() {
            Some((call, [target, second, third])) if SIGNAL_CALLS.contains(&call) => {
                let signal = if call == libc::SYS_tgkill { third } else { second };
                self.signals_sent.insert(signal.clamp(0, libc::SIGRTMAX() + 1));
                self.forget_reaped();
                let is_target = |process: &Tracee| match target {
                    0 => true,
                    // This means every process of the user, and not group 1.
                    -1 => false,
                    1.. => process.0 == target,
                    _ => process.group() == target.wrapping_neg(),
                };
                if self.living.iter().any(is_target) {
                    thread.resume(0);
                } else if self.ended.iter().any(is_target) {
                    thread.skip_call(Ok(()));
                } else {
                    thread.skip_call(Err(Errno::SRCH));
                }
            }
            Some(_) => self.waiting_to_fork.push_back(thread),
            None => thread.signal(libc::SIGKILL),
        }
    }

    fn decide_forks(&mut self) {
        while self.forking.is_none()
            && let Some(thread) = self.waiting_to_fork.pop_front()
        {
            self.forget_reaped();
            if self.living.len() + self.ended.len() < self.most {
                self.forking = Some(thread);
                thread.finish_call();
            } else {
                self.forbidden = Some(Forbidden::MoreProcesses(self.most as u32));
                thread.skip_call(Err(Errno::AGAIN));
            }
        }
    }

    fn forget_reaped(&mut self) {
        self.ended.retain(|process| process.cpu_time().is_some());
    }
}
