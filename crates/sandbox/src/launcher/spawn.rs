//! Turning a child of the launcher into a confined job.

use super::super::confine::Confinement;
use super::super::wire::Launch;
use super::super::{AddressSpace, Policy};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setpgid, setrlimit};
use std::convert::Infallible;
use std::ffi::{CString, c_char};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::ptr;

pub struct Spawner {
    pub policy: Policy,
    pub confinement: Confinement,
    /// Closes on `exec`, so whatever arrives on it is our fault and never the program's doing.
    faults: (PipeReader, PipeWriter),
}

impl Spawner {
    pub fn new(policy: Policy, confinement: Confinement) -> io::Result<Self> {
        let faults = io::pipe()?;
        rustix::io::ioctl_fionbio(&faults.0, true)?;
        Ok(Self { policy, confinement, faults })
    }

    /// Starts the job as the leader of a new process group.
    pub fn spawn(&self, launch: &Launch, descriptors: &[OwnedFd]) -> io::Result<Pid> {
        let arguments = CStrings::new(&launch.arguments)?;
        let environment = CStrings::new(&launch.environment)?;
        start_child(&|| {
            let Err(error) = self.become_job(launch, descriptors, &arguments, &environment);
            let _ = write!(&self.faults.1, "cannot start {}: {error}", launch.arguments[0]);
        })
    }

    /// Why the job that just ended never started, if it did not.
    pub fn take_fault(&self) -> Option<io::Error> {
        let mut message = Vec::new();
        // Always ends in `WouldBlock`, since we hold the other end.
        let _ = (&self.faults.0).read_to_end(&mut message);
        (!message.is_empty()).then(|| io::Error::other(String::from_utf8_lossy(&message)))
    }

    fn become_job(
        &self,
        launch: &Launch,
        descriptors: &[OwnedFd],
        arguments: &CStrings,
        environment: &CStrings,
    ) -> io::Result<Infallible> {
        setpgid(None, None)?;
        super::block_signals(&[]);
        self.confinement.confine_job()?;
        let (inherited, image) =
            descriptors.split_at(descriptors.len() - usize::from(launch.has_image));
        for descriptor in descriptors {
            rustix::io::fcntl_setfd(descriptor, rustix::io::FdFlags::CLOEXEC)?;
        }
        for (number, descriptor) in (0..).zip(inherited) {
            // SAFETY: this replaces the standard streams and the launcher's socket, none of which
            // is used again before `exec`.
            if unsafe { libc::dup2(descriptor.as_raw_fd(), number) } == -1 {
                return Err(io::Error::last_os_error());
            }
        }
        set_backstops(&self.policy, launch)?;
        let (argv, envp) = (arguments.pointers.as_ptr(), environment.pointers.as_ptr());
        let execute = || match image.first() {
            // SAFETY: both arrays end in null, and point to strings that outlive the call.
            #[cfg(target_os = "linux")]
            Some(image) => unsafe { libc::fexecve(image.as_raw_fd(), argv, envp) },
            // SAFETY: as above.
            _ => unsafe { libc::execve(arguments.pointers[0], argv, envp) },
        };
        // A launcher that the grader is starting just now holds a staged executable open for a moment.
        for _ in 0..1000 {
            execute();
            if io::Error::last_os_error().kind() != io::ErrorKind::ExecutableFileBusy {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        Err(io::Error::last_os_error())
    }
}

/// Runs `child` in a new process, which exits if it returns. The two share their memory until the
/// child calls `exec`, since copying it would double the cost of a small case.
#[cfg(target_os = "linux")]
fn start_child(child: &dyn Fn()) -> io::Result<Pid> {
    extern "C" fn enter(child: *mut libc::c_void) -> libc::c_int {
        // SAFETY: this is the address of `child` below, and its owner is suspended.
        unsafe { (*child.cast::<&dyn Fn()>())() };
        super::exit(127)
    }
    let mut stack = Vec::<u128>::with_capacity(16 << 10);
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_UNTRACED | libc::SIGCHLD;
    // SAFETY: the child has an aligned stack of its own. This thread sleeps until the child has
    // called `exec` or exited, so to the shared memory the child is this thread.
    let pid =
        unsafe { libc::clone(enter, top.cast(), flags, (&raw const child).cast_mut().cast()) };
    Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)
}

#[cfg(not(target_os = "linux"))]
fn start_child(child: &dyn Fn()) -> io::Result<Pid> {
    super::fork()?.map(Ok).unwrap_or_else(|| {
        child();
        super::exit(127)
    })
}

/// The supervisor enforces the budget. These limits hold between its looks, or if it dies.
fn set_backstops(policy: &Policy, launch: &Launch) -> io::Result<()> {
    let (space, budget) = (policy.address_space, &launch.budget);
    let cpu = launch.steps.map_or(budget.cpu, |it| budget.cpu * (it.most + 1) + it.to_start);
    let stack = if space == AddressSpace::Budgeted { budget.stack() } else { 64 << 20 };
    // Only the soft limit: raising it is a common way to prepare for deep recursion.
    let maximum = getrlimit(Resource::Stack).maximum;
    setrlimit(
        Resource::Stack,
        Rlimit { current: Some(stack.min(maximum.unwrap_or(stack))), maximum },
    )?;
    let limits = [
        (Resource::Cpu, cpu.as_secs() + 2),
        (
            Resource::As,
            if space == AddressSpace::Sanitized { u64::MAX } else { budget.addresses() },
        ),
        (Resource::Fsize, budget.disk + 1),
        (Resource::Nofile, if policy.is_command { 1024 } else { 256 }),
        // Zero would still pipe a core dump to the system's handler. One byte stops that too.
        (Resource::Core, 1),
    ];
    for (resource, limit) in limits {
        let at = |limit| setrlimit(resource, Rlimit { current: Some(limit), maximum: Some(limit) });
        // The host's own hard limit may be lower.
        at(limit).or_else(|error| at(getrlimit(resource).maximum.ok_or(error)?))?;
    }
    Ok(())
}

/// An argument or environment list in the form that `exec` takes.
struct CStrings {
    pointers: Vec<*const c_char>,
    _strings: Vec<CString>,
}

impl CStrings {
    fn new(words: &[String]) -> io::Result<Self> {
        let strings =
            words.iter().map(|word| CString::new(word.as_str())).collect::<Result<Vec<_>, _>>()?;
        let pointers = strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect();
        Ok(Self { pointers, _strings: strings })
    }
}
