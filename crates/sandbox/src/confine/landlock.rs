//! Landlock: which files a job may open.
//!
//! The crate builds the ruleset, once. Each job then takes it on with one raw call, because the
//! crate's own method consumes the ruleset.

use super::super::Policy;
use super::super::places::Places;
use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd,
    Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
};
use rustix::fs::{Mode, OFlags};
use std::os::fd::{AsRawFd, OwnedFd};
use std::{io, path::Path, ptr};

/// The kernel's Landlock ABI, or 0 if it has none or a container hides it.
pub fn kernel_abi() -> u8 {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no attributes, and null is what it requires.
    let abi = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, ptr::null::<u8>(), 0usize, ASK_FOR_VERSION)
    };
    abi.clamp(0, u8::MAX.into()) as u8
}

/// Allows reading the policy's paths, and anything in the job's own places. `None` for ABI 0.
pub fn ruleset(abi: u8, policy: &Policy, places: &Places) -> io::Result<Option<OwnedFd>> {
    if abi == 0 {
        return Ok(None);
    }
    let abi = ABI::from(i32::from(abi));
    let devices = super::devices(policy);
    let mut grants = vec![(Path::new(devices[0]), AccessFs::from_write(abi))];
    grants.extend(places.folders().map(|folder| (folder, AccessFs::from_all(abi))));
    // Sanitizers and Valgrind read their own entries. A private root lists no other processes.
    if policy.is_command && places.private_tmp().is_some() {
        grants.push((Path::new("/proc"), AccessFs::from_read(abi)));
    }
    let readable = policy.readable.iter().map(AsRef::as_ref).chain(devices.iter().map(Path::new));
    grants.extend(readable.map(|path| (path, AccessFs::from_read(abi))));
    let mut rules = Vec::new();
    for (path, access) in grants {
        let access = if path.is_dir() { access } else { access & AccessFs::from_file(abi) };
        rules.push(PathBeneath::new(PathFd::new(path).map_err(io::Error::other)?, access));
    }
    let created = deny_everything(abi)
        .and_then(|ruleset| ruleset.create()?.add_rules(rules.into_iter().map(Ok)));
    let descriptor: Option<OwnedFd> = created.map_err(io::Error::other)?.into();
    descriptor.map(Some).ok_or_else(|| io::Error::other("Landlock made no ruleset"))
}

fn deny_everything(abi: ABI) -> Result<Ruleset, RulesetError> {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let mut ruleset = strict.handle_access(AccessFs::from_all(abi))?;
    if abi >= ABI::V4 {
        ruleset = ruleset.handle_access(AccessNet::from_all(abi))?;
    }
    if abi >= ABI::V6 {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    Ok(ruleset)
}

/// Adds the caller's `/proc/self`. The rule names this one process, so it opens nothing to later jobs.
pub fn allow_own_proc_entry(ruleset: &OwnedFd) -> io::Result<()> {
    #[repr(C, packed)]
    struct PathBeneathRule {
        access: u64,
        folder: i32,
    }
    const PATH_BENEATH: u32 = 1;
    let folder = rustix::fs::open("/proc/self", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let access: BitFlags<AccessFs> = AccessFs::ReadFile | AccessFs::ReadDir;
    let rule = PathBeneathRule { access: access.bits(), folder: folder.as_raw_fd() };
    // SAFETY: `rule` has the layout of the kernel's `landlock_path_beneath_attr` and outlives the call.
    succeeded(unsafe {
        libc::syscall(
            libc::SYS_landlock_add_rule,
            ruleset.as_raw_fd(),
            PATH_BENEATH,
            &raw const rule,
            0,
        )
    })
}

/// Puts the caller in a new domain, from which it cannot inspect the launcher or any other job.
pub fn restrict(ruleset: &OwnedFd) -> io::Result<()> {
    // SAFETY: takes two integers and touches no memory.
    succeeded(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) })
}

fn succeeded(result: libc::c_long) -> io::Result<()> {
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
