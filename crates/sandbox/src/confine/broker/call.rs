//! A paused system call, and what its arguments point to.

use super::super::super::working_folder::Pinned;
use super::errno;
use super::listener::Listener;
use rustix::fs::OFlags;
use rustix::io::Errno;
use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::os::unix::{ffi::OsStrExt, fs::FileExt};
use std::path::{Path, PathBuf};
use std::{io, rc::Rc};

/// The kernel's notification of one call.
#[derive(Clone)]
pub struct Notification {
    pub listener: Rc<Listener>,
    pub id: u64,
}

impl Notification {
    /// All that is read through `/proc` passes here afterwards, as seccomp_unotify(2) asks. A thread
    /// that is no longer paused may have reused its memory, or ended and left its id to another.
    fn confirm<T>(&self, read: io::Result<T>) -> Result<T, Errno> {
        if self.listener.is_waiting(self.id) { read.map_err(errno) } else { Err(Errno::SRCH) }
    }
}

pub struct Call {
    pub notification: Notification,
    pub thread: u32,
    pub number: libc::c_long,
    pub arguments: [u64; 6],
}

/// A path as a job wrote it.
pub struct JobPath {
    pub written: PathBuf,
    /// Leads the broker to the same place, through the job's entry in `/proc`.
    reachable: PathBuf,
    notification: Notification,
}

impl JobPath {
    pub fn open(&self, flags: OFlags) -> Result<Pinned, Errno> {
        self.notification.confirm(Pinned::open(&self.reachable, flags).map_err(io::Error::from))
    }

    pub fn open_parent(&self) -> Result<Pinned, Errno> {
        let parent = self.reachable.parent().ok_or(Errno::NOENT)?;
        self.notification.confirm(Pinned::open(parent, OFlags::DIRECTORY).map_err(io::Error::from))
    }

    pub fn name(&self) -> Option<&OsStr> {
        self.reachable.file_name()
    }

    pub fn resolve(&self) -> Result<PathBuf, Errno> {
        self.notification.confirm(self.reachable.canonicalize())
    }
}

impl Call {
    /// The low 32 bits, which are all that the kernel reads of an `int`.
    pub fn int(&self, index: usize) -> i32 {
        self.arguments[index] as i32
    }

    /// Reads as much of `buffer` as the job has mapped there.
    pub fn read(&self, index: usize, buffer: &mut [u8]) -> Result<usize, Errno> {
        let memory = self.notification.confirm(File::open(self.entry().join("mem")))?;
        let read = memory.read_at(buffer, self.arguments[index]);
        self.notification.confirm(read.map_err(|_| Errno::FAULT.into()))
    }

    /// A file in the thread's entry in `/proc`.
    pub fn read_entry(&self, name: &str) -> Result<String, Errno> {
        self.notification.confirm(fs::read_to_string(self.entry().join(name)))
    }

    /// Of the file that the thread has open under this number.
    pub fn metadata(&self, descriptor: i32) -> Result<Metadata, Errno> {
        self.notification.confirm(fs::metadata(self.entry().join(format!("fd/{descriptor}"))))
    }

    /// The path in this argument, which starts from the job's current folder.
    pub fn path(&self, index: usize) -> Result<JobPath, Errno> {
        self.path_from(libc::AT_FDCWD, index)
    }

    /// The path in this argument, which starts from the descriptor in the one before.
    pub fn path_at(&self, index: usize) -> Result<JobPath, Errno> {
        self.path_from(self.int(index - 1), index)
    }

    /// The open file whose descriptor is the first argument.
    pub fn descriptor(&self) -> JobPath {
        let link = format!("fd/{}", self.int(0));
        JobPath {
            written: Path::new("/proc/self").join(&link),
            reachable: self.entry().join(link),
            notification: self.notification.clone(),
        }
    }

    fn path_from(&self, folder: i32, index: usize) -> Result<JobPath, Errno> {
        let mut bytes = [0; libc::PATH_MAX as usize];
        let length = self.read(index, &mut bytes)?;
        let end = memchr::memchr(0, &bytes[..length]).ok_or(Errno::NAMETOOLONG)?;
        if end == 0 {
            return Err(Errno::NOENT);
        }
        let written = Path::new(OsStr::from_bytes(&bytes[..end]));
        let reachable = match written.strip_prefix("/proc/self") {
            Ok(rest) => self.entry().join(rest),
            Err(_) if folder == libc::AT_FDCWD => self.entry().join("cwd").join(written),
            Err(_) => self.entry().join(format!("fd/{folder}")).join(written),
        };
        Ok(JobPath {
            written: written.to_owned(),
            reachable,
            notification: self.notification.clone(),
        })
    }

    fn entry(&self) -> PathBuf {
        format!("/proc/{}", self.thread).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_was_read_is_used_once_the_call_is_no_longer_paused() {
        // This process's own entry can be read, and a plain file knows no notification.
        let listener = Rc::new(Listener::new(tempfile::tempfile().unwrap().into()));
        let (notification, name) = (Notification { listener, id: 1 }, c"name");
        let arguments = [1, name.as_ptr() as u64, 0, 0, 0, 0];
        let call = Call { notification, thread: std::process::id(), number: 0, arguments };
        let errors = [
            call.read(1, &mut [0; 4]).err(),
            call.path(1).err(),
            call.read_entry("statm").err(),
            call.metadata(1).err(),
            call.descriptor().open(OFlags::empty()).err(),
            call.descriptor().open_parent().err(),
            call.descriptor().resolve().err(),
        ];
        assert_eq!(errors, [Some(Errno::SRCH); 7]);
    }
}
