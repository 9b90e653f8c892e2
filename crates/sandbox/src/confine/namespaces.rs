//! Namespaces: a private process table, and a root that holds only what may be read.
//! The network and System V IPC need none, since seccomp always closes them.

use super::super::Policy;
use super::super::places::{AUTOGRADER, AUTOGRADER_FOLDER, Places, Temporary};
use super::super::programs::USUAL_FOLDERS;
use rustix::fs::{Mode, OFlags, StatVfsMountFlags};
use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::process::{getegid, geteuid, pivot_root, umask};
use rustix::thread::UnshareFlags;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const STREAM_LINKS: [(&str, &str); 4] = [
    ("dev/fd", "/proc/self/fd"),
    ("dev/stdin", "/proc/self/fd/0"),
    ("dev/stdout", "/proc/self/fd/1"),
    ("dev/stderr", "/proc/self/fd/2"),
];

/// Makes the caller's next child process 1 of a new table: when that ends, all its jobs end.
pub fn unshare_for_children() -> io::Result<()> {
    let (user, group) = (geteuid(), getegid());
    // Real root needs no user namespace, and without one it can still become `nobody`.
    if user.is_root() && unshare(UnshareFlags::NEWPID).is_ok() {
        return Ok(());
    }
    unshare(UnshareFlags::NEWUSER | UnshareFlags::NEWPID)?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{0} {0} 1", user.as_raw()))?;
    fs::write("/proc/self/gid_map", format!("{0} {0} 1", group.as_raw()))
}

/// Every path keeps its name in the new root, so that a job runs alike with and without it.
pub fn enter_private_root(policy: &Policy, places: &Places) -> io::Result<()> {
    let working_folder = &places.working_folder;
    unshare(UnshareFlags::NEWNS)?;
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    umask(Mode::from_raw_mode(0o022));
    // The new root is built on top of the working folder, so hold on to what it covers.
    let covered = rustix::fs::open(working_folder, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let inert = MountFlags::NOSUID | MountFlags::NODEV;
    mount::mount("tmpfs", working_folder, "tmpfs", inert, c"mode=755")?;
    env::set_current_dir(working_folder)?;

    for path in &policy.readable {
        let target = mount_point(path)?;
        // A program finds its libraries from where it really is, which is readable too.
        if path.is_symlink() && path.is_file() {
            fs::remove_file(&target)?;
            symlink(path.canonicalize()?, &target)?;
            continue;
        }
        mount::mount_bind_recursive(path, &target)?;
        make_read_only(&target)?;
    }
    if !policy.programs.is_empty() {
        show_other_programs()?;
    }
    for device in super::devices(policy) {
        mount::mount_bind(*device, mount_point(device.as_ref())?)?;
    }
    // Older C libraries look at this folder before they ask for a semaphore in it.
    fs::create_dir_all("dev/shm")?;
    STREAM_LINKS.iter().try_for_each(|(link, target)| symlink(target, link))?;
    mount::mount_bind(
        format!("/proc/self/fd/{}", covered.as_raw_fd()),
        mount_point(working_folder)?,
    )?;
    if let Some(temporary) = &places.temporary {
        mount_tmp(temporary, working_folder)?;
    }
    if policy.has_autograder {
        symlink(working_folder.join(AUTOGRADER_FOLDER), AUTOGRADER.trim_start_matches('/'))?;
    }
    let (proc, flags) =
        (mount_point("/proc".as_ref())?, inert | MountFlags::NOEXEC | MountFlags::RDONLY);
    // Kernels before 5.8 cannot leave out the files that describe the whole machine.
    mount::mount("proc", &proc, "proc", flags, c"subset=pid")
        .or_else(|_| mount::mount("proc", &proc, "proc", flags, None))?;

    pivot_root(".", ".")?;
    mount::unmount(".", UnmountFlags::DETACH)?;
    make_read_only("/".as_ref())
}

/// Covers the new root's `tmp` with the job's own. What was in it shows through as mounts, which a
/// job can neither rename nor remove.
fn mount_tmp(temporary: &Temporary, working_folder: &Path) -> io::Result<()> {
    let twin = Path::new("tmp");
    fs::create_dir_all(twin)?;
    for name in &temporary.mounts {
        let (covered, shown) = (twin.join(name), temporary.real.join(name));
        if covered.is_dir() {
            fs::create_dir(&shown)?;
        } else {
            fs::File::create(&shown)?;
        }
        mount::mount_bind_recursive(&covered, &shown)?;
        if temporary.seen.join(name) != working_folder {
            make_read_only(&shown)?;
        }
    }
    Ok(mount::mount_bind_recursive(&temporary.real, twin)?)
}

/// A shell looks before it runs a program. So each one that is not listed gets a stand-in that cannot
/// be read, and the attempt to run it is refused and noted, as it is without a private root.
fn show_other_programs() -> io::Result<()> {
    const STAND_IN: &str = "stand-in";
    fs::File::create(STAND_IN)?.set_permissions(fs::Permissions::from_mode(0o111))?;
    for folder in USUAL_FOLDERS.map(Path::new).into_iter().filter(|folder| folder.is_dir()) {
        let twin = mount_point(folder)?;
        for entry in fs::read_dir(folder)? {
            // Fails for those that are there already.
            let _ = fs::hard_link(STAND_IN, twin.join(entry?.file_name()));
        }
    }
    fs::remove_file(STAND_IN)
}

/// Makes an empty twin of the absolute `path` under the current folder.
fn mount_point(path: &Path) -> io::Result<PathBuf> {
    let twin: PathBuf = path.components().skip(1).collect();
    if path.is_dir() {
        fs::create_dir_all(&twin)?;
    } else {
        twin.parent().map(fs::create_dir_all).transpose()?;
        fs::File::create(&twin)?;
    }
    Ok(twin)
}

fn make_read_only(target: &Path) -> io::Result<()> {
    let mut flags = MountFlags::BIND | MountFlags::RDONLY | MountFlags::NOSUID | MountFlags::NODEV;
    // A user namespace may add restrictions to a mount, but must repeat those that it has.
    let present = rustix::fs::statvfs(target)?.f_flag;
    flags.set(MountFlags::NOEXEC, present.contains(StatVfsMountFlags::NOEXEC));
    Ok(mount::mount_remount(target, flags, "")?)
}

fn unshare(flags: UnshareFlags) -> io::Result<()> {
    // SAFETY: the call is unsafe only with `FILES`, which is never among these flags.
    Ok(unsafe { rustix::thread::unshare_unsafe(flags) }?)
}
