//! The kernel's end of the broker: receiving a paused system call, and answering it.

use rustix::io::Errno;
use std::os::fd::{AsRawFd, OwnedFd};

pub struct Listener(OwnedFd);

pub enum Answer {
    /// Lets the kernel run the call. Only for one that is safe whatever its pointers lead to, since
    /// another thread can change that meanwhile.
    Proceed,
    /// The call returns 0 without running.
    Done,
    Fail(Errno),
    /// The call returns a copy of this descriptor.
    Give {
        file: OwnedFd,
        close_on_exec: bool,
    },
}

impl Listener {
    /// For the calling thread, which from now on takes no signal: one could lose an answer.
    pub fn new(descriptor: OwnedFd) -> Self {
        // SAFETY: the set is plain data, and `sigfillset` initialises it before it is used.
        unsafe {
            let mut all = std::mem::zeroed();
            libc::sigfillset(&mut all);
            libc::pthread_sigmask(libc::SIG_SETMASK, &all, std::ptr::null_mut());
        }
        const WAKE_ON_THE_SAME_CORE: libc::c_ulong = 1;
        let request = libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS;
        // SAFETY: takes an integer. Kernels before 6.6 refuse, and then answer more slowly.
        unsafe { libc::ioctl(descriptor.as_raw_fd(), request, WAKE_ON_THE_SAME_CORE) };
        Self(descriptor)
    }

    pub fn receive(&self) -> Result<libc::seccomp_notif, Errno> {
        // SAFETY: it is plain integers, and the kernel wants them zeroed.
        let mut call: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: this request writes a `seccomp_notif`.
        unsafe { self.ask(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) }.map(|_| call)
    }

    pub fn is_waiting(&self, mut id: u64) -> bool {
        // SAFETY: this request reads an id.
        unsafe { self.ask(libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &mut id) }.is_ok()
    }

    pub fn send(&self, id: u64, answer: Answer) {
        let mut reply = libc::seccomp_notif_resp { id, val: 0, error: 0, flags: 0 };
        match answer {
            Answer::Proceed => reply.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Answer::Done => {}
            Answer::Fail(error) => reply.error = -error.raw_os_error(),
            Answer::Give { file, close_on_exec } => match self.give(id, &file, close_on_exec) {
                Ok(number) => reply.val = number.into(),
                Err(error) => reply.error = -error.raw_os_error(),
            },
        }
        // SAFETY: this request reads a `seccomp_notif_resp`. It fails only if the caller is gone.
        let _ = unsafe { self.ask(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut reply) };
    }

    fn give(&self, id: u64, file: &OwnedFd, close_on_exec: bool) -> Result<i32, Errno> {
        let mut gift = libc::seccomp_notif_addfd {
            id,
            flags: 0,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: if close_on_exec { libc::O_CLOEXEC as u32 } else { 0 },
        };
        // SAFETY: this request reads a `seccomp_notif_addfd`.
        unsafe { self.ask(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut gift) }
    }

    /// # Safety
    /// `T` must be the type that `request` reads or writes.
    unsafe fn ask<T>(&self, request: libc::Ioctl, argument: &mut T) -> Result<i32, Errno> {
        // SAFETY: the caller vouches for the type, and the reference outlives the call.
        match unsafe { libc::ioctl(self.0.as_raw_fd(), request, std::ptr::from_mut(argument)) } {
            -1 => Err(super::errno(std::io::Error::last_os_error())),
            value => Ok(value),
        }
    }
}
