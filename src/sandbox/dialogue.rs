//! Two jobs, each reading what the other writes.

use super::capture::shared_pipe;
use super::{Finished, Job, Sandbox, SandboxError};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, thread};

pub struct Dialogue {
    pub submission: Finished,
    pub interactor: Finished,
    pub interactor_ended_first: bool,
}

impl Sandbox {
    pub fn converse(&self, submission: &Job, interactor: &Job) -> Result<Dialogue, SandboxError> {
        // They take turns, so together they need one core.
        let _slot = self.slots.take(submission.alone);
        let (submission_reads, interactor_writes) = shared_pipe()?;
        let (interactor_reads, submission_writes) = shared_pipe()?;
        let one_ended = AtomicBool::new(false);
        let take_part = |job, mut reads: PipeReader, writes: PipeWriter| {
            let finished = self.run_between(job, reads.as_fd(), Some(writes.as_fd()));
            // We hold both ends, so the other side learns of this end only after it is recorded.
            let ended_first = !one_ended.swap(true, Ordering::SeqCst);
            drop(writes);
            // Keep reading in its place: the other side must neither block nor get SIGPIPE.
            io::copy(&mut reads, &mut io::sink())?;
            finished.map(|finished| (finished, ended_first))
        };
        thread::scope(|scope| {
            let other = scope.spawn(|| take_part(interactor, interactor_reads, interactor_writes));
            let (submission, _) = take_part(submission, submission_reads, submission_writes)?;
            let (interactor, interactor_ended_first) =
                other.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?;
            Ok(Dialogue { submission, interactor, interactor_ended_first })
        })
    }
}
