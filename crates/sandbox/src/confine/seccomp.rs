//! seccomp: which system calls a launcher and its jobs may make.
//!
//! Loading a filter costs in proportion to its size. So the launcher loads the large allow-list
//! once, and each job adds only a few denials of what the launcher itself needs.

use super::super::conditions::Watch;
use super::super::wire::Setup;
use super::super::{AddressSpace, Policy, Processes};
use super::allowed_calls::{
    ALLOWED, FOR_COMMANDS, LOCK_COMMANDS, ON_OWN_FILES, OPTIONAL, WATCHED, old,
};
use super::bpf::{PAUSE, Rules, always, any_of, argument, bits, load, load_with_listener, when};
use super::broker::{Broker, calls_for};
use seccompiler::SeccompAction::{Allow, Errno, KillProcess};
use seccompiler::SeccompCmpArgLen::Qword;
use seccompiler::SeccompCmpOp::{Eq, Gt};
use seccompiler::{BackendError, SeccompCondition, SeccompRule, TargetArch};
use std::{env::consts::ARCH, io};

pub fn is_available() -> bool {
    // SAFETY: the kernel checks the null pointer, and fails with EFAULT only if it has filters.
    unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, std::ptr::null::<u8>())
    };
    io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT)
        && TargetArch::try_from(ARCH).is_ok()
}

/// Returns the broker, if this host can have one.
pub fn confine_launcher(setup: &Setup, broker: Option<Broker>) -> io::Result<Option<Broker>> {
    let (policy, watched) = (&setup.policy, calls_for(setup.watch));
    let unwatched =
        |rules: Rules| rules.into_iter().filter(|(call, _)| !watched.contains(call)).collect();
    if policy.address_space == AddressSpace::Budgeted {
        load(huge_allocations(setup.largest_allocation), KillProcess, Allow)?;
    }
    let missing = Errno(libc::ENOSYS as u32);
    if let Some(broker) = broker
        && let Some(listener) =
            load_with_listener(allow_list(policy, true).map(unwatched), Allow, PAUSE)?
    {
        broker.listen_on(listener)?;
        // The kernel prefers an error to a pause, so the broker never hears of these.
        load(Ok(always(&[OPTIONAL])), missing, Allow)?;
        return Ok(Some(broker));
    }
    load(allow_list(policy, false), Allow, missing)?;
    // Of two errors, the kernel returns that of the later filter.
    // Go's linker does without `fallocate` only when it is told this.
    load(Ok(always(&[&[libc::SYS_fallocate]])), Errno(libc::EOPNOTSUPP as u32), Allow)?;
    load(on_own_files(), Errno(0), Allow).map(|()| None)
}

/// Shows the broker the watched calls and no others. Returns it, if this host can have one.
pub fn watch_only(watch: Watch, broker: Broker) -> io::Result<Option<Broker>> {
    rustix::thread::set_no_new_privs(true)?;
    let listener = load_with_listener(Ok(always(&[&calls_for(watch)])), PAUSE, Allow)?;
    listener.map(|listener| broker.listen_on(listener).map(|()| broker)).transpose()
}

fn allow_list(policy: &Policy, has_broker: bool) -> Result<Rules, BackendError> {
    use libc::*;
    // Before ABI 3, Landlock lets a file be truncated by opening it without asking to write.
    let safe_open = |flags| -> Result<Vec<_>, _> {
        let watched = if has_broker { O_CREAT } else { 0 };
        let masked = [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)];
        masked.into_iter().map(|(mask, value)| when(flags, bits(mask | watched), value)).collect()
    };
    let namespaces = CLONE_NEWNS
        | CLONE_NEWCGROUP
        | CLONE_NEWUTS
        | CLONE_NEWIPC
        | CLONE_NEWUSER
        | CLONE_NEWPID
        | CLONE_NEWNET;
    let clone_with = |flag| when(0, bits(namespaces | CLONE_PARENT | flag), flag);
    let terminal_queries =
        [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    // F_SETOWN would aim a signal at another process.
    let descriptor_settings = [
        F_DUPFD,
        F_DUPFD_CLOEXEC,
        F_GETFD,
        F_SETFD,
        F_GETFL,
        F_SETFL,
        F_GETLK,
        F_OFD_GETLK,
        F_GETPIPE_SZ,
    ];
    let death_signal = vec![argument(0, Eq, PR_SET_PDEATHSIG)?, argument(1, Eq, SIGKILL)?];
    let named_pipe = |mode| when(mode, bits(S_IFMT as c_int), S_IFIFO as c_int);
    let mut rules = vec![
        (SYS_openat, safe_open(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, safe_open(1)?),
        (SYS_mknodat, vec![named_pipe(2)?]),
        // The launcher marks its own with `CLONE_UNTRACED`, which the filter on each job denies.
        (SYS_clone, vec![clone_with(CLONE_THREAD)?, clone_with(CLONE_UNTRACED)?]),
        (SYS_fcntl, any_of(1, &descriptor_settings)?),
        (SYS_ioctl, any_of(1, &terminal_queries)?),
        (SYS_prctl, any_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS])?),
        (SYS_prctl, vec![SeccompRule::new(death_signal)?]),
        (SYS_prlimit64, any_of(0, &[0])?),
        (SYS_getpgid, any_of(0, &[0])?),
        (SYS_getsid, any_of(0, &[0])?),
        // Shared anonymous memory can be held without being resident.
        (SYS_mmap, vec![when(3, bits(MAP_SHARED), 0)?, when(3, bits(MAP_ANONYMOUS), 0)?]),
        // asyncio and Rust's `Command` need a connected pair. A datagram pair could be re-aimed.
        (
            SYS_socketpair,
            vec![when(1, bits(0xf), SOCK_STREAM)?, when(1, bits(0xf), SOCK_SEQPACKET)?],
        ),
    ];
    rules.extend(always(&[ALLOWED, old::ALLOWED]));
    if !has_broker {
        rules.extend(always(&[WATCHED, old::WATCHED]));
    }
    if policy.is_command {
        rules.extend(always(&[FOR_COMMANDS]));
    }
    if policy.processes != Processes::One {
        rules.push((SYS_clone, vec![clone_with(0)?]));
        rules.extend(always(&[old::FORKS]));
    }
    if let Processes::UpTo(_) = policy.processes {
        // The filter on each job denies the first, which is the launcher's, and traces the last.
        rules.retain(|(call, _)| ![SYS_getpgid, SYS_getsid].contains(call));
        rules.extend(always(&[&[
            SYS_ptrace,
            SYS_getpgid,
            SYS_getsid,
            SYS_setsid,
            SYS_rt_sigqueueinfo,
        ]]));
    }
    Ok(rules)
}

fn on_own_files() -> Result<Rules, BackendError> {
    let mut rules = always(&[ON_OWN_FILES, old::ON_OWN_FILES]);
    rules.push((libc::SYS_fcntl, any_of(1, &LOCK_COMMANDS)?));
    Ok(rules)
}

/// Ends the job with `SIGSYS`, where a refusal would turn into a null pointer and read as a crash.
fn huge_allocations(largest: u64) -> Result<Rules, BackendError> {
    let huge = |index| SeccompCondition::new(index, Qword, Gt, largest);
    // Fast input code maps its input with a length that is only an upper bound.
    let writable = argument(2, bits(libc::PROT_WRITE), libc::PROT_WRITE)?;
    Ok(vec![
        (libc::SYS_mmap, vec![SeccompRule::new(vec![huge(1)?, writable])?]),
        (libc::SYS_mremap, vec![SeccompRule::new(vec![huge(2)?])?]),
    ])
}
