//! One output stream of a job, read through a capped pipe.

use super::tally::Tally;
use rustix::fs::Mode;
use seedjudge_core::model::Limit;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

pub struct Capture {
    outlet: PipeReader,
    // Kept open, so that the job's exit wakes the reader once and not three times.
    inlet: PipeWriter,
    stream: Limit,
    limit: u64,
    taken: u64,
    keep: usize,
    ending: usize,
    bytes: Vec<u8>,
    /// Where a launcher must know how much has been taken.
    pub tally: Option<Tally>,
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
        let (keep, bytes) = (keep as usize, Vec::new());
        Ok(Self { outlet, inlet, stream, limit, taken: 0, keep, ending: 0, bytes, tally: None })
    }

    pub fn inlet(&self) -> BorrowedFd<'_> {
        self.inlet.as_fd()
    }

    pub fn outlet(&self) -> BorrowedFd<'_> {
        self.outlet.as_fd()
    }

    /// Reads what is there now. Returns the stream's limit if that has been passed.
    pub fn drain(&mut self) -> io::Result<Option<Limit>> {
        let mut take = || {
            let (before, room) = (self.bytes.len(), self.limit.saturating_sub(self.taken));
            match (&self.outlet).take(room.saturating_add(1)).read_to_end(&mut self.bytes) {
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
                _ => self.taken += (self.bytes.len() - before) as u64,
            }
            Ok(self.taken)
        };
        match &self.tally {
            Some(tally) => tally.update(take)?,
            None => take().map(drop)?,
        }
        // With slack, so that each small write does not move the whole ending.
        if self.bytes.len() > self.keep + 2 * self.ending {
            self.drop_middle();
        }
        Ok((self.taken > self.limit).then_some(self.stream))
    }

    pub fn taken(&self) -> usize {
        self.taken as usize
    }

    /// Keeps as much of the stream's end as of its start, since a crash is told of last.
    pub fn with_ending(self) -> Self {
        Self { ending: self.keep, ..self }
    }

    fn drop_middle(&mut self) {
        let end = self.bytes.len().saturating_sub(self.ending);
        self.bytes.drain(self.keep.min(end)..end);
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.drop_middle();
        self.bytes
    }
}
