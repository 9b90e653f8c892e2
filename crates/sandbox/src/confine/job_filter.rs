//! The small filters that each job adds to the launcher's.

use super::super::Processes;
use super::allowed_calls::old;
use super::bpf::{Rules, always, bits, compile, when};
use super::family::SIGNAL_CALLS;
use libc::*;
use seccompiler::SeccompAction::{Allow, Errno, Trace};
use seccompiler::SeccompCmpOp::{Eq, Ne};
use seccompiler::{BackendError, BpfProgram};
use std::io;

/// Compiled once, with a stand-in for the id of the job that will load it.
pub struct JobFilter(Vec<BpfProgram>);

impl JobFilter {
    /// No process has this id, and no other constant in the filter has this value.
    const STAND_IN: u32 = 0x7eed_7eed;

    pub fn new(processes: Processes) -> io::Result<Self> {
        let mut filters = Vec::new();
        if let Processes::UpTo(_) = processes {
            filters.push(compile(traced_calls(), Trace(0), Allow)?);
        }
        filters.push(compile(denials(processes), Errno(EPERM as u32), Allow)?);
        Ok(Self(filters))
    }

    pub fn load(&self) -> io::Result<()> {
        let own_id = std::process::id();
        self.0.iter().cloned().try_for_each(|mut filter| {
            filter
                .iter_mut()
                .filter(|step| step.k == Self::STAND_IN)
                .for_each(|step| step.k = own_id);
            seccompiler::apply_filter(&filter).map_err(io::Error::other)
        })
    }
}

fn traced_calls() -> Result<Rules, BackendError> {
    let mut rules = always(&[&SIGNAL_CALLS, old::FORKS]);
    rules.push((SYS_clone, vec![when(0, bits(CLONE_THREAD), 0)?]));
    Ok(rules)
}

fn denials(processes: Processes) -> Result<Rules, BackendError> {
    let mut rules = Vec::new();
    for (call, signal) in [(SYS_kill, 1), (SYS_tkill, 1), (SYS_tgkill, 2)] {
        // It stands for a huge allocation.
        rules.push((call, vec![when(signal, Eq, SIGSYS)?]));
        if !matches!(processes, Processes::UpTo(_)) {
            rules.push((call, vec![when(0, Ne, JobFilter::STAND_IN as i32)?]));
        }
    }
    match processes {
        Processes::UpTo(_) => rules.extend(family_denials()?),
        Processes::One | Processes::Helpers => rules.push((SYS_setpgid, Vec::new())),
    }
    if processes != Processes::Helpers {
        rules.push((SYS_clone, vec![when(0, bits(CLONE_UNTRACED), CLONE_UNTRACED)?]));
        // A descriptor on its way through a socket would keep a deleted file out of our sight.
        rules.push((SYS_sendmsg, Vec::new()));
    }
    Ok(rules)
}

fn family_denials() -> Result<Rules, BackendError> {
    // A listener of the job's own could let a call proceed that we should have traced.
    let mut rules = always(&[&[SYS_ptrace, SYS_seccomp]]);
    rules.push((SYS_rt_sigqueueinfo, vec![when(1, Eq, SIGSYS)?]));
    // We count the memory of a parent in `vfork` as its child's.
    rules.push((SYS_clone, vec![when(0, bits(CLONE_VFORK | CLONE_VM), CLONE_VFORK)?]));
    // The one group of its session that is not the job's. In a private process table it has no id.
    // SAFETY: takes no argument and touches no memory.
    if let launchers @ 1.. = unsafe { getpgrp() } {
        rules.push((SYS_setpgid, vec![when(1, Eq, launchers)?]));
    }
    Ok(rules)
}
