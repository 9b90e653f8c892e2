//! Types a job's input a line at a time, each when the job is about to wait for it.
//!
//! The job is paused in the call that would wait. So what it has printed by then is a fact about the
//! program, and no clock has a say in it.

use super::super::super::tally::Tally;
use super::call::Call;
use libc::*;
use seedjudge_core::model::Wait;
use std::fs::File;
use std::io::{self, PipeWriter, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::{FileExt, MetadataExt};

/// Every allowed call that can wait for a pipe.
#[rustfmt::skip]
pub const WAITING_CALLS: &[c_long] = &[
    SYS_read, SYS_readv, SYS_preadv2, SYS_splice,
    SYS_ppoll, SYS_pselect6, SYS_epoll_pwait, SYS_epoll_pwait2,
    #[cfg(target_arch = "x86_64")] SYS_poll,
    #[cfg(target_arch = "x86_64")] SYS_select,
    #[cfg(target_arch = "x86_64")] SYS_epoll_wait,
];

/// A job's limit on open files.
const MOST_DESCRIPTORS: usize = 256;

pub struct Typist {
    input: File,
    /// Closed to type the end of the input.
    keyboard: Option<PipeWriter>,
    /// The pipe's device and inode, since a job may read it by any descriptor.
    identity: (u64, u64),
    stdout: OwnedFd,
    tally: Tally,
    typed: usize,
    is_mid_line: bool,
    waits: Vec<Wait>,
    fault: Option<io::Error>,
}

impl Typist {
    /// Takes the file that is the first of a job's `streams`, and puts a pipe in its place.
    pub fn new(streams: &mut [OwnedFd], tally: Tally) -> io::Result<Self> {
        let (stdin, keyboard) = io::pipe()?;
        rustix::io::ioctl_fionbio(&keyboard, true)?;
        let pipe = rustix::fs::fstat(&stdin)?;
        let input = std::mem::replace(&mut streams[0], stdin.into());
        rustix::io::fcntl_setfd(&input, rustix::io::FdFlags::CLOEXEC)?;
        Ok(Self {
            input: input.into(),
            keyboard: Some(keyboard),
            identity: (pipe.st_dev, pipe.st_ino),
            stdout: streams[1].try_clone()?,
            tally,
            typed: 0,
            is_mid_line: false,
            waits: Vec::new(),
            fault: None,
        })
    }

    pub fn attend(&mut self, call: &Call) {
        let is_empty = |pipe: &PipeWriter| rustix::io::ioctl_fionread(pipe) == Ok(0);
        if self.keyboard.as_ref().is_some_and(is_empty)
            && self.is_awaited_by(call)
            && let Err(fault) = self.type_next_line()
        {
            (self.fault, self.keyboard) = (Some(fault), None);
        }
    }

    pub fn finish(self) -> io::Result<Vec<Wait>> {
        self.fault.map_or(Ok(self.waits), Err)
    }

    fn type_next_line(&mut self) -> io::Result<()> {
        let printed = self.tally.printed(self.stdout.as_fd())? as usize;
        // An empty pipe always has room for this much. The rest of a longer line follows.
        let mut ahead = [0; PIPE_BUF];
        let count = self.input.read_at(&mut ahead, self.typed as u64)?;
        let line = &ahead[..memchr::memchr(b'\n', &ahead[..count]).map_or(count, |end| end + 1)];
        match &mut self.keyboard {
            Some(keyboard) if count > 0 => keyboard.write_all(line)?,
            _ => self.keyboard = None,
        }
        self.typed += line.len();
        match self.waits.last_mut() {
            Some(last) if last.printed == printed || self.is_mid_line && count > 0 => {
                (last.typed, last.ends_input) = (self.typed, count == 0);
            }
            _ => self.waits.push(Wait { printed, typed: self.typed, ends_input: count == 0 }),
        }
        self.is_mid_line = !line.ends_with(b"\n");
        Ok(())
    }

    #[allow(non_upper_case_globals, reason = "the calls have the C library's names")]
    fn is_awaited_by(&self, call: &Call) -> bool {
        let descriptors = match call.number {
            SYS_read | SYS_readv | SYS_preadv2 | SYS_splice => vec![call.int(0)],
            SYS_ppoll => polled(call),
            SYS_pselect6 => selected(call),
            #[cfg(target_arch = "x86_64")]
            SYS_poll => polled(call),
            #[cfg(target_arch = "x86_64")]
            SYS_select => selected(call),
            _ => registered(call),
        };
        descriptors.into_iter().any(|number| {
            let file = call.metadata(number);
            file.is_ok_and(|file| (file.dev(), file.ino()) == self.identity)
        })
    }
}

/// The descriptors that a `poll` wants to read.
fn polled(call: &Call) -> Vec<c_int> {
    let mut list = vec![0; (call.int(1) as usize).min(MOST_DESCRIPTORS) * size_of::<pollfd>()];
    let length = call.read(0, &mut list).unwrap_or(0);
    let wanted = |&[a, b, c, d, low, high, ..]: &[u8; 8]| {
        let reads = c_short::from_ne_bytes([low, high]) & (POLLIN | POLLRDNORM) != 0;
        reads.then(|| c_int::from_ne_bytes([a, b, c, d]))
    };
    list[..length].as_chunks().0.iter().filter_map(wanted).collect()
}

/// The descriptors that a `select` wants to read.
fn selected(call: &Call) -> Vec<c_int> {
    let mut set = [0; MOST_DESCRIPTORS / 8];
    // It fails where the program gave no set.
    if call.read(1, &mut set).is_err() {
        return Vec::new();
    }
    let numbers = 0..call.int(0).min(MOST_DESCRIPTORS as c_int);
    numbers.filter(|&number| set[number as usize / 8] >> (number % 8) & 1 == 1).collect()
}

/// The descriptors that an `epoll_wait` wants to read, as proc_pid_fdinfo(5) lists them.
fn registered(call: &Call) -> Vec<c_int> {
    let listing = call.read_entry(&format!("fdinfo/{}", call.int(0)));
    let wanted = |line: &str| {
        let mut words = line.strip_prefix("tfd:")?.split_whitespace();
        let (number, events) = (words.next()?, u32::from_str_radix(words.nth(1)?, 16).ok()?);
        number.parse().ok().filter(|_| events & EPOLLIN as u32 != 0)
    };
    listing.unwrap_or_default().lines().filter_map(wanted).collect()
}
