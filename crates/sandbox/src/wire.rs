//! What the grader and a launcher say to each other.

use super::conditions::{Conditions, Watch};
use super::places::Places;
use super::{Budget, Layers, Policy, Steps};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use seedjudge_core::model::{End, Forbidden, Wait};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::{path::PathBuf, time::Duration};

/// Set in the otherwise empty environment of a process that is to become a launcher.
pub const LAUNCHER_MARK: &str = "SEEDJUDGE_IS_LAUNCHER";

/// Where a job finds its lent file.
pub const LENT_DESCRIPTOR: i32 = 3;

const DESCRIPTOR_SPACE: usize = rustix::cmsg_space!(ScmRights(6));

/// The first message to a launcher, which answers with a `Result<Ready, String>`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Setup {
    pub layers: Layers,
    pub policy: Policy,
    pub largest_allocation: u64,
    pub watch: Watch,
    pub temporary_folder: PathBuf,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Ready {
    pub places: Places,
    pub has_broker: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Comes with the three standard streams, any lent file, any executable, and last any socket
    /// to a partner's launcher, the tally for typed input, or the socket of a job in steps.
    /// The answer is a `Result<Ended, String>`.
    Run(Launch),
    /// Ends the running job, if there still is one.
    Stop,
    /// The running job has reported, and waits to begin its next step.
    NextStep,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Launch {
    pub arguments: Vec<String>,
    pub environment: Vec<String>,
    pub budget: Budget,
    pub has_image: bool,
    pub has_partner: bool,
    pub is_typed: bool,
    pub steps: Option<Steps>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Ended {
    pub end: End,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    pub left_files: bool,
    pub conditions: Conditions,
    pub forbidden: Option<Forbidden>,
    pub waits: Vec<Wait>,
    /// The CPU time and the wall time of each step that it finished.
    pub steps: Vec<(Duration, Duration)>,
}

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    descriptors: &[BorrowedFd],
) -> io::Result<()> {
    let mut frame = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = frame.len() as u32 - 4;
    frame[..4].copy_from_slice(&length.to_le_bytes());
    let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
    let mut ancillary = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        ancillary.push(SendAncillaryMessage::ScmRights(descriptors));
    }
    let sent = rustix::io::retry_on_intr(|| {
        sendmsg(socket, &[IoSlice::new(&frame)], &mut ancillary, SendFlags::empty())
    })?;
    socket.write_all(&frame[sent..])
}

/// Fails with `UnexpectedEof` once the other side is gone.
pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; 4];
    let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
    let mut ancillary = RecvAncillaryBuffer::new(&mut space);
    let received = rustix::io::retry_on_intr(|| {
        recvmsg(socket, &mut [IoSliceMut::new(&mut length)], &mut ancillary, RecvFlags::empty())
    })?;
    let mut descriptors = Vec::new();
    for message in ancillary.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            descriptors.extend(rights);
        }
    }
    socket.read_exact(&mut length[received.bytes..])?;
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    socket.read_exact(&mut body)?;
    Ok((postcard::from_bytes(&body).map_err(io::Error::other)?, descriptors))
}
