//! seccomp: which system calls a job may make.
//!
//! Loading a filter costs in proportion to its size. So the launcher loads the large allow-list
//! once, and each job adds only a few denials of what the launcher itself needs.

use super::super::{AddressSpace, Policy, Processes};
use super::allowed_calls::{FOR_COMPILERS, FOR_EVERYONE, OLD_FOR_COMPILERS, OLD_FOR_EVERYONE};
use libc::c_long;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{self, Eq, Gt, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule,
    TargetArch,
};
use std::{collections::BTreeMap, env::consts::ARCH, io};

/// A call matches when any one of its rules does, or when it has none.
type Rules = Vec<(c_long, Vec<SeccompRule>)>;

pub fn is_available() -> bool {
    // SAFETY: the kernel checks the null pointer, and fails with EFAULT only if it has filters.
    unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, std::ptr::null::<u8>())
    };
    io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT)
        && TargetArch::try_from(ARCH).is_ok()
}

pub fn confine_launcher(policy: &Policy, largest_allocation: u64) -> io::Result<()> {
    if policy.address_space == AddressSpace::Budgeted {
        load(
            huge_allocations(largest_allocation),
            SeccompAction::KillProcess,
            SeccompAction::Allow,
        )?;
    }
    // Copying a file ends with copying its mode. Let that seem to work, without acting.
    load(Ok(vec![(libc::SYS_fchmod, Vec::new())]), SeccompAction::Errno(0), SeccompAction::Allow)?;
    load(
        allow_list(policy.processes),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::ENOSYS as u32),
    )
}

/// Compiled once, with a stand-in for the id of the job that will load it.
pub struct JobFilter(BpfProgram);

impl JobFilter {
    /// No process has this id, and no other constant in the filter has this value.
    const STAND_IN: u32 = 0x7eed_7eed;

    pub fn new(processes: Processes) -> io::Result<Self> {
        let refuse = SeccompAction::Errno(libc::EPERM as u32);
        compile(job_denials(processes, Self::STAND_IN as i32), refuse, SeccompAction::Allow)
            .map(Self)
    }

    pub fn load(&self) -> io::Result<()> {
        let (mut filter, own_id) = (self.0.clone(), std::process::id());
        filter.iter_mut().filter(|step| step.k == Self::STAND_IN).for_each(|step| step.k = own_id);
        seccompiler::apply_filter(&filter).map_err(io::Error::other)
    }
}

fn allow_list(processes: Processes) -> Result<Rules, BackendError> {
    use libc::*;
    let any_of = |index, values: &[c_int]| -> Result<Vec<_>, _> {
        values.iter().map(|&value| when(index, Eq, value)).collect()
    };
    // Before ABI 3, Landlock lets a file be truncated by opening it without asking to write.
    let safe_open = |flags| -> Result<Vec<_>, _> {
        let masked = [(O_TRUNC, 0), (O_WRONLY | O_RDWR, O_WRONLY), (O_WRONLY | O_RDWR, O_RDWR)];
        masked.into_iter().map(|(mask, value)| when(flags, bits(mask), value)).collect()
    };
    let namespaces = CLONE_NEWNS
        | CLONE_NEWCGROUP
        | CLONE_NEWUTS
        | CLONE_NEWIPC
        | CLONE_NEWUSER
        | CLONE_NEWPID
        | CLONE_NEWNET;
    let terminal_queries =
        [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX].map(|request| request as c_int);
    let mut rules = vec![
        (SYS_openat, safe_open(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, safe_open(1)?),
        (SYS_clone, vec![when(0, bits(namespaces | CLONE_PARENT), 0)?]),
        // F_SETOWN would aim a signal at another process.
        (SYS_fcntl, any_of(1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL])?),
        (SYS_ioctl, any_of(1, &terminal_queries)?),
        (SYS_prctl, any_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS])?),
        (SYS_prlimit64, any_of(0, &[0])?),
        // Shared anonymous memory can be held without being resident.
        (SYS_mmap, vec![when(3, bits(MAP_SHARED), 0)?, when(3, bits(MAP_ANONYMOUS), 0)?]),
        // Never runs: the filter loaded before this one answers for it.
        (SYS_fchmod, Vec::new()),
    ];
    let death_signal = vec![argument(0, Eq, PR_SET_PDEATHSIG)?, argument(1, Eq, SIGKILL)?];
    rules.push((SYS_prctl, vec![SeccompRule::new(death_signal)?]));
    let mut calls = [FOR_EVERYONE, OLD_FOR_EVERYONE].concat();
    if processes == Processes::Helpers {
        calls.extend([FOR_COMPILERS, OLD_FOR_COMPILERS].concat());
        // Rust starts the linker through a connected pair. A datagram pair could be re-aimed.
        let kinds = [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| when(1, bits(0xf), kind));
        rules.push((SYS_socketpair, kinds.into_iter().collect::<Result<_, _>>()?));
    }
    rules.extend(calls.into_iter().map(|call| (call, Vec::new())));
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

fn job_denials(processes: Processes, own_id: i32) -> Result<Rules, BackendError> {
    let misdirected =
        |signal| Ok::<_, BackendError>(vec![when(0, Ne, own_id)?, when(signal, Eq, libc::SIGSYS)?]);
    let mut rules = vec![
        (libc::SYS_kill, misdirected(1)?),
        (libc::SYS_tkill, misdirected(1)?),
        (libc::SYS_tgkill, misdirected(2)?),
        (libc::SYS_setpgid, Vec::new()),
    ];
    if processes == Processes::One {
        rules.push((libc::SYS_clone, vec![when(0, bits(libc::CLONE_THREAD), 0)?]));
    }
    Ok(rules)
}

fn load(
    rules: Result<Rules, BackendError>,
    on_match: SeccompAction,
    otherwise: SeccompAction,
) -> io::Result<()> {
    seccompiler::apply_filter(&compile(rules, on_match, otherwise)?).map_err(io::Error::other)
}

fn compile(
    rules: Result<Rules, BackendError>,
    on_match: SeccompAction,
    otherwise: SeccompAction,
) -> io::Result<BpfProgram> {
    let compiled = rules.and_then(|rules| {
        let mut by_call = BTreeMap::<_, Vec<_>>::new();
        for (call, alternatives) in rules {
            by_call.entry(call as _).or_default().extend(alternatives);
        }
        BpfProgram::try_from(SeccompFilter::new(by_call, otherwise, on_match, ARCH.try_into()?)?)
    });
    compiled.map_err(io::Error::other)
}

fn when(index: u8, test: SeccompCmpOp, value: i32) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![argument(index, test, value)?])
}

/// Tests the low 32 bits, which are all that the kernel reads of these arguments.
fn argument(index: u8, test: SeccompCmpOp, value: i32) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(index, Dword, test, u64::from(value as u32))
}

fn bits(mask: i32) -> SeccompCmpOp {
    MaskedEq(u64::from(mask as u32))
}
