//! The one folder that a job may write to, as the grader sees it between jobs.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};

pub struct WorkingFolder(pub PathBuf);

// The job may run under another user id, and the teacher's umask must not lock it out.
// The working folder itself is closed to everyone else.
const OPEN_TO_THE_JOB: u32 = 0o777;

impl WorkingFolder {
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::create_new(self.make_room_for(name)?)?;
        file.set_permissions(Permissions::from_mode(OPEN_TO_THE_JOB))?;
        file.write_all(bytes)
    }

    pub fn link_to_descriptor(&self, name: &str, descriptor: i32) -> io::Result<()> {
        symlink(format!("/dev/fd/{descriptor}"), self.make_room_for(name)?)
    }

    /// A regular file that the job left. It stays readable after the folder is cleared.
    pub fn open(&self, name: &str) -> Option<File> {
        let mut options = File::options();
        options.read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK);
        let file = options.open(self.0.join(name)).ok()?;
        file.metadata().ok()?.is_file().then_some(file)
    }

    pub fn clear(&self) -> io::Result<()> {
        fs::read_dir(&self.0)?.try_for_each(|entry| {
            let entry = entry?;
            match entry.file_type()?.is_dir() {
                true => fs::remove_dir_all(entry.path()),
                false => fs::remove_file(entry.path()),
            }
        })
    }

    fn make_room_for(&self, name: &str) -> io::Result<PathBuf> {
        let mut path = self.0.clone();
        let mut parts =
            Path::new(name).components().filter(|part| *part != Component::CurDir).peekable();
        while let Some(part) = parts.next() {
            let Component::Normal(part) = part else {
                return Err(io::Error::other(format!("{name} is outside the working folder")));
            };
            path.push(part);
            if parts.peek().is_some() && !path.exists() {
                fs::create_dir(&path)?;
                fs::set_permissions(&path, Permissions::from_mode(OPEN_TO_THE_JOB))?;
            }
        }
        Ok(path)
    }
}
