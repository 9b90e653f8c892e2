//! The process between the grader and its jobs.
//!
//! It exits when its socket closes, which is how a grader that was killed still leaves no process
//! and no folder behind.

mod spawn;
mod step_clock;
mod supervise;
mod usage;
mod wall_clock;

use super::confine::{self, Confinement};
use super::places::{Places, Temporary};
use super::wire::{self, Ready, Request, Setup};
use super::working_folder::WorkingFolder;
use rustix::process::{Pid, WaitOptions, waitpid};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::{fs::PermissionsExt, net::UnixStream};
use std::{env, fs, io};
use supervise::Supervisor;

/// Runs before `main` in every program that links this crate, test harnesses included. So each of
/// them can be re-executed as a launcher, and none has to remember to call a hook.
#[used]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
static BEFORE_MAIN: extern "C" fn() = become_launcher_if_marked;

extern "C" fn become_launcher_if_marked() {
    if env::var_os(wire::LAUNCHER_MARK).is_none() {
        return;
    }
    if let Ok(socket) = io::stdin().as_fd().try_clone_to_owned().map(UnixStream::from)
        && let Err(error) = keep(&socket)
    {
        let _ = wire::send(&socket, &Err::<Ready, _>(error.to_string()), &[]);
    }
    exit(0)
}

/// The keeper's life. It stays unconfined, so that it can remove the folder whatever happens.
fn keep(socket: &UnixStream) -> io::Result<()> {
    detach_from_the_grader(socket)?;
    let (setup, _) = wire::receive::<Setup>(socket)?;
    let new_folder = || {
        tempfile::Builder::new()
            .prefix("seedjudge-")
            .permissions(fs::Permissions::from_mode(0o700))
            .tempdir_in(&setup.temporary_folder)
    };
    let (policy, has_private_root) = (&setup.policy, setup.layers.namespaces);
    let folder = new_folder()?;
    let second = Temporary::is_given(policy, has_private_root).then(new_folder).transpose()?;
    let working_folder = folder.path().canonicalize()?;
    let temporary = second.as_ref().map(|second| match has_private_root {
        true => Temporary::as_tmp(second.path().to_owned(), policy, &working_folder),
        false => Temporary::under_its_own_name(second.path().to_owned()),
    });
    let places = Places { working_folder, temporary };
    confine::prepare_for_launcher(&setup)?;
    let Some(launcher) = fork()? else {
        // The folders are the keeper's to remove.
        let _ = (folder.keep(), second.map(tempfile::TempDir::keep));
        return serve(socket, &setup, places);
    };
    rustix::io::retry_on_intr(|| waitpid(Some(launcher), WaitOptions::empty()))?;
    // The launcher may have ended in the middle of a job.
    let emptied = places.temporary.map_or(Ok(()), |it| WorkingFolder(it.real).clear(&[]));
    WorkingFolder(places.working_folder).clear(&[]).and(emptied)
}

fn serve(socket: &UnixStream, setup: &Setup, places: Places) -> io::Result<()> {
    let confinement = Confinement::enter(setup, &places)?;
    let ready = Ready { places: places.clone(), has_broker: confinement.has_broker() };
    let supervisor = Supervisor::new(socket, setup, places, confinement)?;
    wire::send(socket, &Ok::<_, String>(ready), &[])?;
    loop {
        if let (Request::Run(launch), descriptors) = wire::receive(socket)? {
            let ended = supervisor.run(&launch, descriptors);
            wire::send(socket, &ended.map_err(|error| error.to_string()), &[])?;
        }
    }
}

/// Sheds what the teacher's shell handed down: the terminal, signal settings and descriptors.
fn detach_from_the_grader(socket: &UnixStream) -> io::Result<()> {
    rustix::process::setsid()?;
    for signal in 1..32 {
        // SAFETY: the default disposition runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    // A signal meant for all of seedjudge must end the grader only, or nobody would clean up.
    block_signals(&[libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGPIPE]);
    let listing = if cfg!(target_os = "linux") { "/proc/self/fd" } else { "/dev/fd" };
    let open: Vec<i32> = fs::read_dir(listing)?
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in open.into_iter().filter(|&fd| fd > 2 && fd != socket.as_raw_fd()) {
        // SAFETY: before `main`, nothing in this process owns a descriptor but `socket`.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// Blocks exactly these signals.
fn block_signals(signals: &[i32]) {
    // SAFETY: the set is plain data, and `sigemptyset` initialises it before any other use.
    unsafe {
        let mut set = std::mem::zeroed();
        libc::sigemptyset(&mut set);
        for &signal in signals {
            libc::sigaddset(&mut set, signal);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &set, std::ptr::null_mut());
    }
}

/// Returns the child's id in the parent, and `None` in the child.
fn fork() -> io::Result<Option<Pid>> {
    // SAFETY: the caller has one thread, so the child inherits no held lock.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        pid => Ok(Pid::from_raw(pid)),
    }
}

fn exit(status: i32) -> ! {
    // SAFETY: `_exit` has no precondition. It skips the exit handlers of a `main` that never ran.
    unsafe { libc::_exit(status) }
}
