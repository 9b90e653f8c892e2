//! Turning rules about system calls into a seccomp filter, and loading it.

use libc::c_long;
use seccompiler::SeccompCmpArgLen::Dword;
use seccompiler::SeccompCmpOp::{self, MaskedEq};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule,
};
use std::os::fd::{FromRawFd, OwnedFd};
use std::{collections::BTreeMap, env::consts::ARCH, io};

/// A call matches when any one of its rules does, or when it has none.
pub type Rules = Vec<(c_long, Vec<SeccompRule>)>;

/// Holds a call until the listener answers. The crate has no name for that, so another stands in.
pub const PAUSE: SeccompAction = SeccompAction::Log;

/// Loads a filter that uses [`PAUSE`], and returns its listener.
/// `None` on a kernel before 5.7, and where something around us has the one listener there can be.
pub fn load_with_listener(
    rules: Result<Rules, BackendError>,
    on_match: SeccompAction,
    otherwise: SeccompAction,
) -> io::Result<Option<OwnedFd>> {
    let mut filter = compile(rules, on_match, otherwise)?;
    let returns = (libc::BPF_RET | libc::BPF_K) as u16;
    for step in filter.iter_mut().filter(|it| it.code == returns && it.k == libc::SECCOMP_RET_LOG) {
        step.k = libc::SECCOMP_RET_USER_NOTIF;
    }
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr().cast() };
    // The first keeps a signal from cutting an answer short. The second does nothing here, but only
    // a kernel that can let a paused call proceed knows it.
    let wishes =
        [libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, libc::SECCOMP_FILTER_FLAG_TSYNC_ESRCH];
    Ok(wishes.into_iter().find_map(|wish| {
        let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | wish;
        // SAFETY: the crate's instructions have the kernel's layout, and outlive the call.
        let listener = unsafe {
            libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program)
        };
        // SAFETY: the kernel has just made this descriptor, for us alone.
        (listener >= 0).then(|| unsafe { OwnedFd::from_raw_fd(listener as i32) })
    }))
}

pub fn always(calls: &[&[c_long]]) -> Rules {
    calls.concat().into_iter().map(|call| (call, Vec::new())).collect()
}

pub fn load(
    rules: Result<Rules, BackendError>,
    on_match: SeccompAction,
    otherwise: SeccompAction,
) -> io::Result<()> {
    seccompiler::apply_filter(&compile(rules, on_match, otherwise)?).map_err(io::Error::other)
}

pub fn compile(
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

pub fn any_of(index: u8, values: &[i32]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| when(index, SeccompCmpOp::Eq, value)).collect()
}

pub fn when(index: u8, test: SeccompCmpOp, value: i32) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![argument(index, test, value)?])
}

/// Tests the low 32 bits, which are all that the kernel reads of these arguments.
pub fn argument(
    index: u8,
    test: SeccompCmpOp,
    value: i32,
) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(index, Dword, test, u64::from(value as u32))
}

pub fn bits(mask: i32) -> SeccompCmpOp {
    MaskedEq(u64::from(mask as u32))
}
