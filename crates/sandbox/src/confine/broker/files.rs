//! The broker's answers about files.
//!
//! Where it acts for a job, it first opens the file and then asks where that file is, so no change
//! of a link or a name in between can turn it on another.

use super::super::super::Budget;
use super::super::super::places::{AUTOGRADER, TMP};
use super::super::super::working_folder::Pinned;
use super::call::{Call, JobPath};
use super::listener::Answer;
use super::{Desk, errno};
use rustix::fs::{self, AtFlags, CWD, Mode, OFlags, RenameFlags, Timespec, Timestamps};
use rustix::io::Errno;
use seedjudge_core::model::Forbidden;
use std::ffi::OsStr;
use std::path::{Component, Path};

/// Unreadable where the host lets no process look into another.
type Argument = Result<JobPath, Errno>;

/// They take the memory of the launcher, from which a job's peak starts.
const MAX_PRETENDED_NAMES: usize = 64;

/// Outside the working folder, and still the job's own.
const OWN_PLACES: [&str; 6] =
    ["/dev/fd", "/dev/null", "/dev/stderr", "/dev/stdin", "/dev/stdout", "/proc/self"];

impl Desk {
    /// `mkstemp("/tmp/…")` and `sem_open` name a shared folder whatever `TMPDIR` says, and then use
    /// only the descriptor. Where that folder is closed, they get a nameless file in the working folder.
    pub(super) fn create(&mut self, path: Argument, flags: i32) -> Result<Answer, Errno> {
        let writes = [libc::O_WRONLY, libc::O_RDWR].contains(&(flags & libc::O_ACCMODE));
        // Before ABI 3, Landlock would let this empty a file that may only be read.
        if flags & libc::O_TRUNC != 0 && !writes {
            return Err(Errno::ACCESS);
        }
        let Ok(JobPath { written, .. }) = &path else { return Ok(Answer::Proceed) };
        let is_in = |folder: &str| written.parent() == Some(Path::new(folder));
        let is_temporary =
            is_in(TMP) && flags & libc::O_EXCL != 0 && self.places.private_tmp().is_none();
        if !(is_temporary || is_in("/dev/shm")) || !self.pretend_name(written) {
            return Ok(self.watch(path));
        }
        let file = tempfile::tempfile_in(&self.places.working_folder).map_err(errno)?.into();
        if is_temporary {
            // It may go on to open the file by its name, in vain.
            self.job.forbidden.get_or_insert(Forbidden::OutsideFile);
        }
        Ok(Answer::Give { file, close_on_exec: flags & libc::O_CLOEXEC != 0 })
    }

    pub(super) fn unlink(&mut self, path: Argument) -> Answer {
        match &path {
            Ok(path) if self.job.pretended_names.remove(&path.written) => Answer::Done,
            _ => Answer::Proceed,
        }
    }

    pub(super) fn link(
        &mut self,
        old: Argument,
        new: Argument,
        flags: i32,
    ) -> Result<Answer, Errno> {
        let (Ok(old), Ok(new)) = (old, new) else { return Ok(Answer::Proceed) };
        if self.job.pretended_names.contains(&old.written)
            && old.written.parent() == new.written.parent()
        {
            return if self.pretend_name(&new.written) {
                Ok(Answer::Done)
            } else {
                Err(Errno::EXIST)
            };
        }
        match (self.place_to_move(&old), self.place_to_move(&new)) {
            (Some((from, old)), Some((to, new))) if flags == 0 => {
                fs::linkat(&from, old, &to, new, AtFlags::empty()).map(|()| Answer::Done)
            }
            _ => Ok(self.watch(Ok(new))),
        }
    }

    pub(super) fn rename(
        &mut self,
        old: Argument,
        new: Argument,
        flags: i32,
    ) -> Result<Answer, Errno> {
        let (Ok(old), Ok(new)) = (old, new) else { return Ok(Answer::Proceed) };
        match (self.place_to_move(&old), self.place_to_move(&new)) {
            (Some((from, old)), Some((to, new))) => {
                let flags = RenameFlags::from_bits_retain(flags as u32);
                fs::renameat_with(&from, old, &to, new, flags).map(|()| Answer::Done)
            }
            _ => Ok(self.watch(Ok(new))),
        }
    }

    /// Only notes: Landlock or the private root does the refusing.
    pub(super) fn watch(&mut self, path: Argument) -> Answer {
        if path.is_ok_and(|path| self.is_outside(&path)) {
            self.job.forbidden = Some(Forbidden::OutsideFile);
        }
        Answer::Proceed
    }

    pub(super) fn set_mode(&mut self, path: Argument, mode: i32) -> Result<Answer, Errno> {
        let file = self.own_file(path, OFlags::empty())?;
        // The working folder's own mode keeps other users out, and would last into the next case.
        if !self.outlasts_the_job(&file)? {
            fs::chmod(file.path(), Mode::from_raw_mode(mode as u32 & 0o1777))?;
        }
        Ok(Answer::Done)
    }

    pub(super) fn set_times(&mut self, call: &Call) -> Result<Answer, Errno> {
        let follows = call.int(3) & libc::AT_SYMLINK_NOFOLLOW == 0;
        let file = match call.arguments[1] {
            0 => self.own_file(Ok(call.descriptor()), OFlags::empty())?,
            _ if follows => self.own_file(call.path_at(1), OFlags::empty())?,
            _ => self.own_file(call.path_at(1), OFlags::NOFOLLOW)?,
        };
        let mut numbers = [0, libc::UTIME_NOW, 0, libc::UTIME_NOW].map(i64::to_ne_bytes);
        if call.arguments[2] != 0 {
            call.read(2, numbers.as_flattened_mut())?;
        }
        let numbers = numbers.map(i64::from_ne_bytes);
        let time = |at: usize| Timespec { tv_sec: numbers[at], tv_nsec: numbers[at + 1] };
        let times = Timestamps { last_access: time(0), last_modification: time(2) };
        if !self.outlasts_the_job(&file)? {
            fs::utimensat(CWD, file.path(), &times, AtFlags::empty())?;
        }
        Ok(Answer::Done)
    }

    pub(super) fn truncate(&mut self, path: Argument, length: u64) -> Result<Answer, Errno> {
        let file = self.own_file(path, OFlags::empty())?;
        // Opening a named pipe must not make us wait.
        let flags = OFlags::WRONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        // The job's limit on a file's size does not bind us.
        if length > if self.is_command { Budget::COMMAND_DISK } else { Budget::PROGRAM_DISK } {
            return Err(Errno::FBIG);
        }
        fs::ftruncate(fs::open(file.path(), flags, Mode::empty())?, length).map(|()| Answer::Done)
    }

    /// A lock on a file that others use could hold them up.
    pub(super) fn lock(&mut self, call: &Call) -> Result<Answer, Errno> {
        self.own_file(Ok(call.descriptor()), OFlags::empty()).map(|_| Answer::Proceed)
    }

    /// Good enough for a note, and never the ground for allowing anything.
    pub(super) fn is_outside(&self, path: &JobPath) -> bool {
        let written = &path.written;
        if written.is_absolute() {
            // Making a folder with its parents asks for each of ours too.
            let is_ours = self.places.hold(written)
                || self.places.working_folder.starts_with(written)
                || self.has_autograder && written.starts_with(AUTOGRADER);
            return !is_ours && !OWN_PLACES.iter().any(|place| written.starts_with(place));
        }
        let parent = || path.open_parent().ok()?.location().ok();
        written.components().any(|part| part == Component::ParentDir)
            && parent().is_some_and(|parent| !self.places.hold(&parent))
    }

    fn outlasts_the_job(&self, file: &Pinned) -> Result<bool, Errno> {
        let location = file.location()?;
        Ok(self.places.folders().any(|folder| folder == location))
    }

    fn own_file(&mut self, path: Argument, flags: OFlags) -> Result<Pinned, Errno> {
        let path = path?;
        let file = match path.open(flags) {
            Ok(file) => file,
            // It may be missing only from the private root.
            Err(_) if self.is_outside(&path) => return self.refuse(Forbidden::OutsideFile),
            Err(error) => return Err(error),
        };
        match self.places.hold(&file.location()?) {
            true => Ok(file),
            false => self.refuse(Forbidden::OutsideFile),
        }
    }

    /// The folder and the name in it, if moving a file there or from there is up to us.
    fn place_to_move<'a>(&self, path: &'a JobPath) -> Option<(Pinned, &'a OsStr)> {
        if !self.moves_files {
            return None;
        }
        let (folder, name) = (path.open_parent().ok()?, path.name()?);
        self.places.hold(&folder.location().ok()?).then_some((folder, name))
    }

    /// Returns whether the name is new, and there was room for it.
    fn pretend_name(&mut self, name: &Path) -> bool {
        let names = &mut self.job.pretended_names;
        names.len() < MAX_PRETENDED_NAMES && names.insert(name.to_owned())
    }
}
