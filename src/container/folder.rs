use super::member::{Container, Kind, Member, Unreadable, decoded_names};
use encoding_rs::Encoding;
use rustix::fs::{Mode, OFlags};
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub struct Walk {
    pub most_members: usize,
    pub follows_links: bool,
    /// Whether to list what a subfolder holds, given its name and its depth from 1.
    pub enters: fn(&str, usize) -> bool,
}

pub struct Folder {
    members: Vec<Member>,
    /// Where each member is on disk.
    pub paths: Vec<PathBuf>,
}

impl Folder {
    /// What cannot be read inside the folder is listed as refused.
    pub fn list(
        root: &Path,
        walk: &Walk,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Unreadable> {
        fs::read_dir(root)?;
        let walker = WalkDir::new(root).min_depth(1).follow_links(walk.follows_links);
        let (mut walker, mut found) = (walker.sort_by_file_name().into_iter(), Vec::new());
        while let Some(step) = walker.next() {
            if found.len() >= walk.most_members {
                return Err(Unreadable::TooManyMembers(walk.most_members));
            }
            let path = match step {
                Ok(entry) => {
                    let name = entry.file_name().to_string_lossy();
                    if entry.file_type().is_dir() && !(walk.enters)(&name, entry.depth()) {
                        walker.skip_current_dir();
                    }
                    entry.into_path()
                }
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let cause = error.into_io_error().map_or(Unreadable::LinkLoop, Into::into);
                    found.push((path, Kind::Refused(cause), 0));
                    continue;
                }
            };
            found.push(
                match if walk.follows_links { path.metadata() } else { path.symlink_metadata() } {
                    Ok(metadata) => (path, kind_of(&metadata), metadata.len()),
                    Err(error) => (path, Kind::Refused(error.into()), 0),
                },
            );
        }
        Ok(Self::of(root, found, encoding))
    }

    /// A file that the user named, so that a link to it is their own choice.
    pub fn of_one_file(path: &Path, encoding: Option<&'static Encoding>) -> io::Result<Self> {
        let metadata = path.metadata()?;
        let found = vec![(path.to_owned(), kind_of(&metadata), metadata.len())];
        let folder = Self::of(path.parent().unwrap_or(path), found, encoding);
        Ok(Self { paths: vec![path.canonicalize().unwrap_or_else(|_| path.to_owned())], ..folder })
    }

    fn of(
        root: &Path,
        found: Vec<(PathBuf, Kind, u64)>,
        encoding: Option<&'static Encoding>,
    ) -> Self {
        let relative = found.iter().map(|(path, ..)| path.strip_prefix(root).unwrap_or(path));
        let names: Vec<_> = relative.map(|path| path.as_os_str().as_encoded_bytes()).collect();
        let named = decoded_names(&names, encoding).into_iter().zip(found);
        let (members, paths) = named
            .map(|(path, (on_disk, kind, size))| (Member { path, kind, size }, on_disk))
            .unzip();
        Self { members, paths }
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

fn kind_of(metadata: &Metadata) -> Kind {
    match metadata.file_type() {
        kind if kind.is_file() => Kind::File,
        kind if kind.is_dir() => Kind::Folder,
        kind if kind.is_symlink() => Kind::Link,
        _ => Kind::Refused(Unreadable::NotAFile),
    }
}
