//! A folder that a job may write to, as others see it.
//!
//! A job may leave links that lead anywhere, folders that it has locked, and a tree of any depth.

use super::places::Places;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use seedjudge_core::model::WrittenFile;
use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown, symlink};
use std::path::{Component, Path, PathBuf};

pub struct WorkingFolder(pub PathBuf);

impl WorkingFolder {
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<File> {
        let path = self.make_room_for(name)?;
        let mut file = File::create_new(&path)?;
        file.write_all(bytes)?;
        self.hand_over(&path).map(|()| file)
    }

    /// Unless it is there already.
    pub fn make_folder(&self, name: &str) -> io::Result<()> {
        let path = self.make_room_for(name)?;
        fs::create_dir_all(&path)?;
        self.hand_over(&path)
    }

    pub fn link_to_descriptor(&self, name: &str, descriptor: i32) -> io::Result<()> {
        symlink(format!("/dev/fd/{descriptor}"), self.make_room_for(name)?)
    }

    /// A regular file that the job left, reached through no link. It stays readable after the
    /// folder is cleared.
    pub fn open(&self, name: &str) -> Option<File> {
        let mut path = self.0.clone();
        for part in Path::new(name).components() {
            path.push(part);
            if !path.starts_with(&self.0) || part == Component::ParentDir || path.is_symlink() {
                return None;
            }
        }
        // The job has ended, so nothing changes between this look and the opening.
        if path.is_file() { File::open(path).ok() } else { None }
    }

    /// What the job left at the paths that are wanted. No link is followed.
    pub fn read_files(&self, is_wanted: impl Fn(&str) -> bool) -> io::Result<Vec<WrittenFile>> {
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(&self.0).min_depth(1).sort_by_file_name() {
            // The only fault of a finished job's folder is a path too long for any case to name.
            let Ok(entry) = entry else { continue };
            let path = entry.path().strip_prefix(&self.0).unwrap_or(entry.path()).to_string_lossy();
            if !is_wanted(&path) {
                continue;
            }
            let read = || {
                // `open` without a mode makes a file that only root could read.
                fs::set_permissions(entry.path(), Permissions::from_mode(0o600))?;
                fs::read(entry.path())
            };
            let bytes = entry.file_type().is_file().then(read).transpose()?;
            files.push(WrittenFile { path: path.into_owned(), bytes });
        }
        Ok(files)
    }

    /// Empties one folder at a time, after moving those inside it to the top. So no depth needs a
    /// long path, a deep stack or many descriptors.
    pub fn clear(&self, kept: &[OsString]) -> io::Result<()> {
        let mut unused_names = (0u64..)
            .map(|number| self.0.join(number.to_string()))
            .filter(|name| name.symlink_metadata().is_err());
        let mut folders = remove_files_in(&self.0, kept)?;
        while let Some(folder) = folders.pop() {
            for (inner, name) in remove_files_in(&folder, &[])?.into_iter().zip(&mut unused_names) {
                fs::rename(inner, &name)?;
                folders.push(name);
            }
            fs::remove_dir(folder)?;
        }
        Ok(())
    }

    /// Makes it the job's own, as on a laptop, whichever user the job runs as.
    fn hand_over(&self, path: &Path) -> io::Result<()> {
        fs::set_permissions(path, Permissions::from_mode(0o755))?;
        lchown(path, Some(fs::metadata(&self.0)?.uid()), None)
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
                self.hand_over(&path)?;
            }
        }
        Ok(path)
    }
}

/// Returns the folders that are left in it, unlocked.
fn remove_files_in(folder: &Path, kept: &[OsString]) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if kept.contains(&entry.file_name()) {
            continue;
        }
        if entry.file_type()?.is_dir() {
            fs::set_permissions(entry.path(), Permissions::from_mode(0o700))?;
            folders.push(entry.path());
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(folders)
}

#[derive(Default)]
pub struct Contents {
    /// Folders and links too.
    pub files: u64,
    pub bytes: u64,
}

impl Contents {
    /// Stops counting past `most` files. What cannot be counted reads as too many.
    pub fn of(places: &Places, most: u64) -> Self {
        let (mut contents, mut folders) = (Self::default(), vec![PathBuf::from(".")]);
        folders.extend(places.temporary.iter().map(|it| it.seen.clone()));
        while contents.files <= most
            && let Some(folder) = folders.pop()
        {
            match contents.add(places, &folder, most, &mut folders) {
                // The job is at work in there.
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                Err(_) => contents.files = most + 1,
                Ok(()) => {}
            }
        }
        contents
    }

    fn add(
        &mut self,
        places: &Places,
        folder: &Path,
        most: u64,
        folders: &mut Vec<PathBuf>,
    ) -> io::Result<()> {
        let temporary = places.temporary.as_ref().filter(|it| it.seen == folder);
        let mounts = temporary.map_or(&[][..], |it| &it.mounts);
        for entry in fs::read_dir(folder)?.take(most as usize + 1 + mounts.len()) {
            let entry = entry?;
            if mounts.contains(&entry.file_name()) {
                continue;
            }
            self.files += 1;
            let metadata = match entry.metadata() {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                metadata => metadata?,
            };
            self.bytes += metadata.len();
            if metadata.is_dir() {
                if metadata.mode() & LISTABLE != LISTABLE {
                    unlock(places, &entry.path(), metadata.mode())?;
                }
                folders.push(entry.path());
            }
        }
        Ok(())
    }
}

const LISTABLE: u32 = 0o500;

/// A folder that its owner may write to and not list would hide any amount.
fn unlock(places: &Places, folder: &Path, mode: u32) -> io::Result<()> {
    let folder = Pinned::open(folder, OFlags::DIRECTORY)?;
    if places.hold(&folder.location()?) {
        fs::set_permissions(folder.path(), Permissions::from_mode(mode | LISTABLE))?;
    }
    Ok(())
}

/// One file or folder, whatever a running job does to the names that led to it.
pub struct Pinned(OwnedFd);

impl Pinned {
    pub fn open(path: &Path, flags: OFlags) -> Result<Self, Errno> {
        #[cfg(target_os = "linux")]
        let flags = flags | OFlags::PATH;
        rustix::fs::open(path, flags | OFlags::CLOEXEC, Mode::empty()).map(Self)
    }

    /// Leads to this very file.
    pub fn path(&self) -> PathBuf {
        format!("/proc/self/fd/{}", self.0.as_raw_fd()).into()
    }

    /// Where it is, with no link on the way.
    pub fn location(&self) -> Result<PathBuf, Errno> {
        fs::read_link(self.path()).map_err(|_| Errno::NAMETOOLONG)
    }
}

impl AsFd for Pinned {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
