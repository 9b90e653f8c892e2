//! How many bytes a job has printed, at an exact moment.
//!
//! Some are still in the pipe, and the grader has taken the rest. It counts those in a file that it
//! shares with the launcher, and a lock keeps the two parts from changing while they are added.

use super::sealed::anonymous_file;
use rustix::fs::{FlockOperation, fcntl_lock};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;

pub struct Tally(File);

impl Tally {
    pub fn new() -> io::Result<Self> {
        anonymous_file().map(Self)
    }

    /// `take` reads from the pipe, and returns how much has been taken in all.
    pub fn update(&self, take: impl FnOnce() -> io::Result<u64>) -> io::Result<()> {
        self.locked(|| self.0.write_all_at(&take()?.to_le_bytes(), 0))
    }

    #[cfg(target_os = "linux")]
    pub fn printed(&self, pipe: BorrowedFd) -> io::Result<u64> {
        self.locked(|| {
            // The file is empty until something is taken.
            let mut taken = [0; 8];
            self.0.read_at(&mut taken, 0)?;
            Ok(u64::from_le_bytes(taken) + rustix::io::ioctl_fionread(pipe)?)
        })
    }

    /// This kind of lock belongs to a process, so a grader that is killed lets go of it.
    fn locked<T>(&self, action: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        rustix::io::retry_on_intr(|| fcntl_lock(&self.0, FlockOperation::LockExclusive))?;
        let outcome = action();
        fcntl_lock(&self.0, FlockOperation::Unlock)?;
        outcome
    }
}

impl From<OwnedFd> for Tally {
    fn from(descriptor: OwnedFd) -> Self {
        Self(descriptor.into())
    }
}

impl AsFd for Tally {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
