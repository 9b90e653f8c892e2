//! The broker: a thread of the launcher that answers each call which is not on the allow-list.
//!
//! A filter sees only numbers. The broker sees files, so it can let a job change the mode of its
//! own file and of no other. It also notes what it refuses, which is how a report can name the
//! sandbox from a fact. It runs as the job's user, without privileges.

mod call;
mod commands;
mod files;
mod listener;
mod typist;
mod witness;

pub use witness::calls_for;

use super::super::Budget;
use super::super::conditions::{Watch, WatchedCalls};
use super::super::places::Places;
use super::super::tally::Tally;
use super::super::wire::Setup;
use call::{Call, Notification};
use listener::{Answer, Listener};
use rustix::io::Errno;
use seedjudge_core::model::{Forbidden, Wait};
use std::collections::HashSet;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{io, mem, thread};
use typist::{Typist, WAITING_CALLS};

pub struct Broker {
    desk: Arc<Mutex<Desk>>,
    listener: mpsc::Sender<OwnedFd>,
}

/// Held for the whole of each answer, so that nothing is done for a job after its end.
struct Desk {
    places: Places,
    readable: Vec<PathBuf>,
    has_programs: bool,
    has_autograder: bool,
    is_command: bool,
    /// Landlock ABI 1 lets no file move between folders, even inside the working folder.
    moves_files: bool,
    /// Otherwise it gets only the calls that it watches, and lets them proceed.
    guards: bool,
    watch: Watch,
    watched: WatchedCalls,
    typist: Option<Typist>,
    job: JobRecord,
}

#[derive(Default)]
struct JobRecord {
    forbidden: Option<Forbidden>,
    shared_bytes: u64,
    /// What the job takes to be the names of its nameless files.
    pretended_names: HashSet<PathBuf>,
}

impl Broker {
    /// Must come before the launcher's filters, which bind only the thread that loads them.
    pub fn start(setup: &Setup, places: &Places, guards: bool) -> io::Result<Self> {
        let desk = Arc::new(Mutex::new(Desk {
            places: places.clone(),
            readable: setup.policy.readable.clone(),
            has_programs: setup.policy.is_command || !setup.policy.programs.is_empty(),
            has_autograder: setup.policy.has_autograder && setup.layers.namespaces,
            is_command: setup.policy.is_command,
            moves_files: setup.layers.landlock == 1,
            guards,
            watch: setup.watch,
            watched: WatchedCalls::default(),
            typist: None,
            job: JobRecord::default(),
        }));
        let (listener, arrival) = mpsc::channel();
        let its_desk = desk.clone();
        thread::Builder::new().spawn(move || {
            arrival.recv().map(|descriptor| serve(&Rc::new(Listener::new(descriptor)), &its_desk))
        })?;
        Ok(Self { desk, listener })
    }

    pub fn listen_on(&self, listener: OwnedFd) -> io::Result<()> {
        self.listener.send(listener).map_err(io::Error::other)
    }

    pub fn take_watched(&self) -> WatchedCalls {
        mem::take(&mut self.desk.lock().unwrap_or_else(PoisonError::into_inner).watched)
    }

    pub fn start_typing(&self, streams: &mut [OwnedFd], tally: Tally) -> io::Result<()> {
        let typist = Typist::new(streams, tally)?;
        self.desk.lock().unwrap_or_else(PoisonError::into_inner).typist = Some(typist);
        Ok(())
    }

    pub fn end_typing(&self) -> io::Result<Vec<Wait>> {
        let typist = self.desk.lock().unwrap_or_else(PoisonError::into_inner).typist.take();
        typist.map_or(Ok(Vec::new()), Typist::finish)
    }

    /// Forgets the job that has just ended, and returns what it was last refused.
    pub fn end_job(&self) -> Option<Forbidden> {
        let job = mem::take(&mut self.desk.lock().unwrap_or_else(PoisonError::into_inner).job);
        // It may have looked for one of these in vain.
        let kept_a_name = !job.pretended_names.is_empty();
        job.forbidden.or(kept_a_name.then_some(Forbidden::OutsideFile))
    }
}

/// Once this returns the listener is closed, and every call that it would have got fails.
fn serve(listener: &Rc<Listener>, desk: &Mutex<Desk>) {
    let launcher = std::process::id();
    loop {
        let paused = match listener.receive() {
            Ok(paused) => paused,
            Err(Errno::INTR | Errno::NOENT) => continue,
            Err(_) => return,
        };
        if paused.pid == launcher {
            listener.send(paused.id, Answer::Proceed);
            continue;
        }
        let mut desk = desk.lock().unwrap_or_else(PoisonError::into_inner);
        if listener.is_waiting(paused.id) {
            let (number, arguments) = (paused.data.nr.into(), paused.data.args);
            let notification = Notification { listener: Rc::clone(listener), id: paused.id };
            let answer = desk.answer(&Call { notification, thread: paused.pid, number, arguments });
            listener.send(paused.id, answer.unwrap_or_else(Answer::Fail));
        }
    }
}

impl Desk {
    #[allow(non_upper_case_globals, reason = "the calls have the C library's names")]
    fn answer(&mut self, call: &Call) -> Result<Answer, Errno> {
        use libc::*;
        witness::note(call, self.watch, &self.places, &mut self.watched);
        if self.is_command
            && let Some(answer) = commands::answer(call)
        {
            return Ok(answer);
        }
        match call.number {
            number if WAITING_CALLS.contains(&number) => {
                self.typist.iter_mut().for_each(|typist| typist.attend(call));
                Ok(Answer::Proceed)
            }
            // The C library then uses `clone`, whose flags can be read.
            SYS_clone3 => Err(Errno::NOSYS),
            _ if !self.guards || witness::is_allowed_unwatched(call, self.watch) => {
                Ok(Answer::Proceed)
            }
            SYS_openat => self.create(call.path_at(1), call.int(2)),
            SYS_mkdirat => Ok(self.watch(call.path_at(1))),
            SYS_unlinkat => Ok(self.unlink(call.path_at(1))),
            SYS_linkat => self.link(call.path_at(1), call.path_at(3), call.int(4)),
            SYS_renameat2 => self.rename(call.path_at(1), call.path_at(3), call.int(4)),
            super::allowed_calls::RENAMEAT => self.rename(call.path_at(1), call.path_at(3), 0),
            SYS_fchmod => self.set_mode(Ok(call.descriptor()), call.int(1)),
            SYS_fchmodat => self.set_mode(call.path_at(1), call.int(2)),
            SYS_utimensat => self.set_times(call),
            SYS_truncate => self.truncate(call.path(0), call.arguments[1]),
            SYS_flock => self.lock(call),
            SYS_fcntl if super::allowed_calls::LOCK_COMMANDS.contains(&call.int(1)) => {
                self.lock(call)
            }
            SYS_mmap => self.share_memory(call.arguments[1]),
            SYS_execve => self.execute(call),
            SYS_clone => self.refuse(Forbidden::Process),
            SYS_socket if call.int(0) == AF_UNIX => self.refuse(Forbidden::LocalSocket),
            SYS_socket => self.refuse(Forbidden::Network),
            // What a plain file system, a pipe or an old kernel would say, so programs are ready for it.
            SYS_fallocate | SYS_setxattr..=SYS_fremovexattr => Err(Errno::OPNOTSUPP),
            SYS_ioctl => Err(Errno::NOTTY),
            SYS_prctl => Err(Errno::INVAL),
            #[cfg(target_arch = "x86_64")]
            SYS_open => self.create(call.path(0), call.int(1)),
            #[cfg(target_arch = "x86_64")]
            SYS_creat | SYS_mkdir => Ok(self.watch(call.path(0))),
            #[cfg(target_arch = "x86_64")]
            SYS_unlink => Ok(self.unlink(call.path(0))),
            #[cfg(target_arch = "x86_64")]
            SYS_link => self.link(call.path(0), call.path(1), 0),
            #[cfg(target_arch = "x86_64")]
            SYS_rename => self.rename(call.path(0), call.path(1), 0),
            #[cfg(target_arch = "x86_64")]
            SYS_chmod => self.set_mode(call.path(0), call.int(1)),
            #[cfg(target_arch = "x86_64")]
            SYS_fork | SYS_vfork => self.refuse(Forbidden::Process),
            other => {
                // A library may only be trying its luck, so this hides no plainer cause.
                self.job.forbidden.get_or_insert(Forbidden::Call(other as i32));
                Err(Errno::NOSYS)
            }
        }
    }

    fn refuse<T>(&mut self, forbidden: Forbidden) -> Result<T, Errno> {
        self.job.forbidden = Some(forbidden);
        Err(Errno::PERM)
    }

    /// Shared memory can be held without being resident, so all that was ever mapped counts.
    fn share_memory(&mut self, bytes: u64) -> Result<Answer, Errno> {
        let page = rustix::param::page_size() as u64;
        let total = self.job.shared_bytes.saturating_add(bytes.div_ceil(page).saturating_mul(page));
        if total > Budget::SHARED_MEMORY {
            return self.refuse(Forbidden::SharedMemory);
        }
        self.job.shared_bytes = total;
        Ok(Answer::Proceed)
    }

    /// Landlock or the private root would refuse it too, but make no note.
    fn execute(&mut self, call: &Call) -> Result<Answer, Errno> {
        let Some(program) = call.path(0).ok().filter(|path| self.is_outside(path)) else {
            return Ok(Answer::Proceed);
        };
        match program.resolve() {
            Ok(real) if self.readable.iter().any(|root| real.starts_with(root)) => {
                Ok(Answer::Proceed)
            }
            Ok(real) if self.places.hold(&real) => Ok(Answer::Proceed),
            // A search of `PATH` tries the wrong folders too, and a shell is asked for nonsense.
            Err(_) if self.has_programs => Ok(Answer::Proceed),
            _ => self.refuse(Forbidden::Program).map_err(|_| Errno::ACCESS),
        }
    }
}

fn errno(error: io::Error) -> Errno {
    Errno::from_io_error(&error).unwrap_or(Errno::IO)
}
