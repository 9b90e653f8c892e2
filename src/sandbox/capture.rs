//! One output stream of a job, read through a capped pipe.

use crate::model::Limit;
use rustix::fs::Mode;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

pub struct Capture {
    outlet: PipeReader,
    // Kept open, so that the job's exit wakes the reader once and not three times.
    inlet: PipeWriter,
    stream: Limit,
    room: u64,
    keep: usize,
    bytes: Vec<u8>,
}

/// A pipe that a job can reopen as `/dev/stdout` or `/dev/stdin`, even under another user id.
pub fn shared_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (outlet, inlet) = io::pipe()?;
    if cfg!(target_os = "linux") {
        rustix::fs::fchmod(&inlet, Mode::from_raw_mode(0o666))?;
    }
    Ok((outlet, inlet))
}

impl Capture {
    /// More than `limit` bytes is a flood. Only the first `keep` are kept.
    pub fn new(stream: Limit, limit: u64, keep: u64) -> io::Result<Self> {
        let (outlet, inlet) = shared_pipe()?;
        rustix::io::ioctl_fionbio(&outlet, true)?;
        Ok(Self { outlet, inlet, stream, room: limit, keep: keep as usize, bytes: Vec::new() })
    }

    pub fn inlet(&self) -> BorrowedFd<'_> {
        self.inlet.as_fd()
    }

    pub fn outlet(&self) -> BorrowedFd<'_> {
        self.outlet.as_fd()
    }

    /// Reads what is there now. Returns the stream's limit if that has been passed.
    pub fn drain(&mut self) -> io::Result<Option<Limit>> {
        let before = self.bytes.len();
        match (&self.outlet).take(self.room.saturating_add(1)).read_to_end(&mut self.bytes) {
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
            _ => {}
        }
        let left = self.room.checked_sub((self.bytes.len() - before) as u64);
        self.bytes.truncate(self.keep);
        self.room = left.unwrap_or(0);
        Ok(left.is_none().then_some(self.stream))
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
