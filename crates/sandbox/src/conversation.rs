//! Two jobs, each reading what the other writes.

use super::capture::shared_pipe;
use super::handle::Partner;
use super::{Finished, Job, Sandbox, SandboxError, interference};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::os::unix::net::UnixDatagram;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, thread};

pub struct Conversation {
    pub submission: Finished,
    pub interactor: Finished,
    pub interactor_ended_first: bool,
}

impl Sandbox {
    pub fn converse(
        &self,
        submission: &Job,
        interactor: &Job,
    ) -> Result<Conversation, SandboxError> {
        interference::try_twice(submission, |submission| {
            let is_second_try = submission.is_second_try;
            self.converse_once(submission, &Job { is_second_try, ..interactor.clone() })
        })
    }

    fn converse_once(
        &self,
        submission: &Job,
        interactor: &Job,
    ) -> Result<Conversation, SandboxError> {
        // They take turns, so together they need one core.
        let _slot = self.slots.take(submission.alone);
        let (submission_reads, interactor_writes) = shared_pipe()?;
        let (interactor_reads, submission_writes) = shared_pipe()?;
        let (submission_clock, interactor_clock) = UnixDatagram::pair()?;
        submission_clock.set_nonblocking(true)?;
        interactor_clock.set_nonblocking(true)?;
        let one_ended = AtomicBool::new(false);
        let take_part = |job, mut reads: PipeReader, writes: PipeWriter, clock: UnixDatagram| {
            let partner = Partner { stdout: writes.as_fd(), clock: clock.as_fd() };
            let finished = self.run_between(job, reads.as_fd(), Some(partner));
            // We hold both ends, so the other side learns of this end only after it is recorded.
            let ended_first = !one_ended.swap(true, Ordering::SeqCst);
            drop(writes);
            // Keep reading in its place: the other side must neither block nor get SIGPIPE.
            io::copy(&mut reads, &mut io::sink())?;
            finished.map(|finished| (finished, ended_first))
        };
        thread::scope(|scope| {
            let other = scope.spawn(|| {
                take_part(interactor, interactor_reads, interactor_writes, interactor_clock)
            });
            let (submission, _) =
                take_part(submission, submission_reads, submission_writes, submission_clock)?;
            let (interactor, interactor_ended_first) =
                other.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?;
            Ok(Conversation { submission, interactor, interactor_ended_first })
        })
    }
}
