//! A paused system call, and what its arguments point to.

use super::errno;
use rustix::io::Errno;
use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::{ffi::OsStrExt, fs::FileExt};
use std::path::{Path, PathBuf};

pub struct Call {
    pub thread: u32,
    pub number: libc::c_long,
    pub arguments: [u64; 6],
}

/// A path as a job wrote it.
pub struct JobPath {
    pub written: PathBuf,
    /// Leads the broker to the same place, through the job's entry in `/proc`.
    pub reachable: PathBuf,
}

impl Call {
    /// The low 32 bits, which are all that the kernel reads of an `int`.
    pub fn int(&self, index: usize) -> i32 {
        self.arguments[index] as i32
    }

    /// Reads as much of `buffer` as the job has mapped there.
    pub fn read(&self, index: usize, buffer: &mut [u8]) -> Result<usize, Errno> {
        let memory = File::open(self.entry().join("mem")).map_err(errno)?;
        memory.read_at(buffer, self.arguments[index]).map_err(|_| Errno::FAULT)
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
        JobPath { written: Path::new("/proc/self").join(&link), reachable: self.entry().join(link) }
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
        Ok(JobPath { written: written.to_owned(), reachable })
    }

    fn entry(&self) -> PathBuf {
        format!("/proc/{}", self.thread).into()
    }
}
