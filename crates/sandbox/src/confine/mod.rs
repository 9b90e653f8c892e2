//! The Linux layers, in the order that they are put on.

mod allowed_calls;
mod bpf;
mod broker;
mod family;
mod footprint;
mod identity;
mod job_filter;
mod landlock;
mod namespaces;
mod seccomp;

use super::conditions::{Watch, WatchedCalls};
use super::places::Places;
use super::tally::Tally;
use super::wire::Setup;
use super::{Layers, Policy, Processes};
use broker::Broker;
pub use family::Family;
use footprint::Footprint;
use job_filter::JobFilter;
use rustix::process::{self, DumpableBehavior, Pid, Signal};
use seedjudge_core::model::{Forbidden, Wait};
use std::os::fd::OwnedFd;
use std::{env, io};

/// The devices that a job may read. It may also write to the first.
fn devices(policy: &Policy) -> &'static [&'static str] {
    if policy.reads_endless_devices {
        &["/dev/null", "/dev/random", "/dev/urandom"]
    } else {
        &["/dev/null"]
    }
}

/// Those of the wanted layers that the kernel says it has. Namespaces can only be tried.
pub fn offered(wanted: Layers) -> Layers {
    Layers {
        landlock: wanted.landlock.min(landlock::kernel_abi()),
        seccomp: wanted.seccomp && seccomp::is_available(),
        ..wanted
    }
}

/// What the keeper must do before it forks the launcher.
pub fn prepare_for_launcher(setup: &Setup) -> io::Result<()> {
    if setup.layers.namespaces { namespaces::unshare_for_children() } else { Ok(()) }
}

pub struct Confinement {
    policy: Policy,
    ruleset: Option<OwnedFd>,
    job_filter: Option<JobFilter>,
    broker: Option<Broker>,
    /// Absent for compilers, next to which the launcher is small anyway.
    footprint: Option<Footprint>,
}

impl Confinement {
    /// Puts on the launcher every layer that its jobs can inherit.
    pub fn enter(setup: &Setup, places: &Places) -> io::Result<Self> {
        let (layers, policy) = (setup.layers, &setup.policy);
        let footprint = (policy.processes != Processes::Helpers).then(Footprint::new);
        if layers.seccomp && policy.has_family() && !layers.ptrace {
            return Err(io::Error::other("ptrace is turned off"));
        }
        if layers.namespaces {
            namespaces::enter_private_root(policy, places)?;
        }
        env::set_current_dir(&places.working_folder)?;
        // Before the change of user, who may not be able to reach every path.
        let ruleset = landlock::ruleset(layers.landlock, policy, places)?;
        if policy.is_sanitized() {
            turn_off_address_randomisation();
        }
        if layers != Layers::NONE {
            identity::give_up_privileges(policy.keeps_user, places)?;
        }
        // Keeps a job, which runs as the same user, out of our memory and descriptors.
        process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
        process::set_child_subreaper(Some(process::getpid()))?;
        // A compiler needs none of its services, and what it is refused is no student's doing.
        let guards = layers.seccomp && layers.broker && policy.processes != Processes::Helpers;
        let start_broker = || Broker::start(setup, places, guards);
        let mut broker = None;
        if !guards && setup.watch != Watch::default() && seccomp::is_available() {
            broker = seccomp::watch_only(setup.watch, start_broker()?)?;
        }
        if layers.seccomp {
            let guard = guards.then(start_broker).transpose()?;
            broker = seccomp::confine_launcher(setup, guard)?.or(broker);
        }
        let job_filter = layers.seccomp.then(|| JobFilter::new(policy.processes)).transpose()?;
        Ok(Self { policy: policy.clone(), ruleset, job_filter, broker, footprint })
    }

    pub fn has_broker(&self) -> bool {
        self.broker.is_some()
    }

    /// Has the broker type the first of the next job's `streams`.
    pub fn start_typing(&self, streams: &mut [OwnedFd], tally: Tally) -> io::Result<()> {
        let broker = self.broker.as_ref().ok_or_else(|| io::Error::other("it has no broker"))?;
        broker.start_typing(streams, tally)
    }

    /// Where the job that has just ended waited for typed input.
    pub fn end_typing(&self) -> io::Result<Vec<Wait>> {
        self.broker.as_ref().map_or(Ok(Vec::new()), Broker::end_typing)
    }

    /// What the job that has just ended was last refused.
    pub fn end_job(&self) -> Option<Forbidden> {
        self.broker.as_ref()?.end_job()
    }

    /// What the broker saw of the job that has just ended.
    pub fn take_watched(&self) -> Option<WatchedCalls> {
        self.broker.as_ref().map(Broker::take_watched)
    }

    /// Starts to trace a new job, if it may fork. Without a filter, nothing would stop for us.
    pub fn adopt(&self, job: Pid) -> io::Result<Option<Family>> {
        match (self.policy.processes, &self.job_filter) {
            (Processes::UpTo(most), Some(_)) => Family::adopt(job, most).map(Some),
            _ => Ok(None),
        }
    }

    pub fn shrink_launcher(&self) {
        self.footprint.iter().for_each(Footprint::shrink);
    }

    /// Puts on a new job the layers that the launcher cannot wear itself.
    pub fn confine_job(&self) -> io::Result<()> {
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if self.policy.has_family() && self.job_filter.is_some() {
            family::trace_me().map_err(|error| io::Error::other(format!("ptrace: {error}")))?;
        }
        if let Some(ruleset) = &self.ruleset {
            if self.policy.is_sanitized() {
                landlock::allow_own_proc_entry(ruleset)?;
            }
            landlock::restrict(ruleset)?;
        }
        self.job_filter.as_ref().map_or(Ok(()), JobFilter::load)
    }
}

/// Older sanitizer runtimes crash at random under the wide randomisation of newer kernels.
fn turn_off_address_randomisation() {
    // SAFETY: takes an integer and touches no memory. A host may refuse, which costs only a hint.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
}
