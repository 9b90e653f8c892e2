use super::member::{Container, Kind, Member, Unreadable, decoded_names};
use encoding_rs::Encoding;
use rustix::fs::{Mode, OFlags};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub struct Walk {
    pub most_members: usize,
    /// A subfolder of the root that holds more is refused, and the walk goes on.
    pub most_in_subfolder: usize,
    pub follows_links: bool,
    /// Whether to list what a subfolder holds, given its name and its depth from 1.
    pub enters: fn(&str, usize) -> bool,
}

impl Walk {
    pub fn up_to(most_members: usize, enters: fn(&str, usize) -> bool) -> Self {
        Self { most_members, most_in_subfolder: most_members, follows_links: false, enters }
    }
}

pub struct Folder {
    members: Vec<Member>,
    /// Where each member is on disk.
    pub paths: Vec<PathBuf>,
}

impl Folder {
    /// What cannot be read inside the folder is listed as refused. A file lists itself, unnamed.
    pub fn list(
        root: &Path,
        walk: &Walk,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Unreadable> {
        // The user named the root, so a link to it is their own choice.
        let root = &if root.is_dir() {
            fs::read_dir(root).map(|_| root.into())?
        } else {
            root.canonicalize()?
        };
        let walker = WalkDir::new(root).min_depth(root.is_dir().into()).sort_by_file_name();
        let (mut walker, mut found) = (walker.follow_links(walk.follows_links).into_iter(), vec![]);
        // Where the current subfolder of the root stands in `found`.
        let (mut subfolder, mut is_overfull) = (0, false);
        while let Some(step) = walker.next() {
            if step.as_ref().is_ok_and(|entry| entry.depth() <= 1) {
                (subfolder, is_overfull) = (found.len(), false);
            } else if is_overfull || found.len() - subfolder > walk.most_in_subfolder {
                if !is_overfull {
                    found.truncate(subfolder + 1);
                    let (path, ..): &(PathBuf, Kind, u64) = &found[subfolder];
                    let cause = Unreadable::TooManyMembers(walk.most_in_subfolder);
                    found.push((path.clone(), Kind::Refused(cause), 0));
                }
                is_overfull = true;
                if step.is_ok() {
                    walker.skip_current_dir();
                }
                continue;
            }
            if found.len() >= walk.most_members {
                return Err(Unreadable::TooManyMembers(walk.most_members));
            }
            found.push(match step.and_then(|entry| Ok((entry.metadata()?.len(), entry))) {
                Ok((size, entry)) => {
                    let (kind, name) = (kind_of(&entry), entry.file_name().to_string_lossy());
                    if kind == Kind::Folder && !(walk.enters)(&name, entry.depth()) {
                        walker.skip_current_dir();
                    }
                    (entry.into_path(), kind, size)
                }
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let cause = error.into_io_error().map_or(Unreadable::LinkLoop, Into::into);
                    (path, Kind::Refused(cause), 0)
                }
            });
        }
        let relative = found.iter().map(|(path, ..)| path.strip_prefix(root).unwrap_or(path));
        let names: Vec<_> = relative.map(|path| path.as_os_str().as_encoded_bytes()).collect();
        let named = decoded_names(&names, encoding).into_iter().zip(found);
        let member = |(path, (on_disk, kind, size))| (Member { path, kind, size }, on_disk);
        let (members, paths) = named.map(member).unzip();
        Ok(Self { members, paths })
    }
}

impl Container for Folder {
    fn members(&self) -> &[Member] {
        &self.members
    }

    fn read(&self, index: usize) -> Result<Vec<u8>, Unreadable> {
        let (member, path) = (&self.members[index], &self.paths[index]);
        if member.kind == Kind::Link {
            return Ok(fs::read_link(path)?.into_os_string().into_encoded_bytes());
        }
        // The flags hold even if the file became a link or a pipe since it was listed.
        let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let file = rustix::fs::open(path, flags, Mode::empty()).map_err(io::Error::from)?;
        member.content(File::from(file))
    }
}

fn kind_of(entry: &DirEntry) -> Kind {
    match entry.file_type() {
        kind if kind.is_file() => Kind::File,
        kind if kind.is_dir() => Kind::Folder,
        kind if kind.is_symlink() => Kind::Link,
        _ => Kind::Refused(Unreadable::NotAFile),
    }
}
