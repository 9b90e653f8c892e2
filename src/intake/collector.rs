//! Collects one submission: loads what a build could want, within limits, and notes the rest.

use super::hand_in::HandIn;
use super::purpose::{self, Purpose, shown};
use super::{copies, limits};
use crate::container::{self, Container, Kind, Source, Unreadable};
use crate::model::text::listed;
use crate::model::{Size, SourceFile, Submission};
use encoding_rs::Encoding;
use std::collections::{BTreeMap, BTreeSet};

const MOST_DOUBTS: usize = 8;

/// Why a file was not taken, worded to follow its name.
#[derive(Debug, thiserror::Error)]
enum NotTaken {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("is a link, and links are not followed")]
    Link,
    #[error(
        "takes the sources past {} files or {}",
        limits::SOURCE_FILES,
        Size(limits::SOURCE_BYTES)
    )]
    TooMuchSource,
    #[error("was handed in twice under one name")]
    Twice,
    #[error("cannot be opened: only zip, tar and tar.gz archives can")]
    OtherArchive,
    #[error("is nested more than {} archives deep", limits::NESTING)]
    NestedTooDeep,
    #[error("is over the limit of {}", Size(limits::NESTED_ARCHIVE_BYTES))]
    ArchiveTooLarge,
}

#[derive(Default)]
pub struct Collector {
    files: BTreeMap<String, Vec<u8>>,
    /// The sources that came out of the student's own archives.
    from_archives: BTreeSet<String>,
    left_out: BTreeSet<String>,
    /// Why files were left out that might have mattered.
    doubts: Vec<String>,
    /// The first thing that would make any grade a guess.
    fault: Option<String>,
    sources: Tally,
    data: Tally,
    unpacked: Tally,
    depth: usize,
    encoding: Option<&'static Encoding>,
}

#[derive(Default)]
struct Tally {
    files: usize,
    bytes: u64,
}

impl Tally {
    /// Counts one more file, unless that would go past either limit.
    fn admits(&mut self, size: u64, most_files: usize, most_bytes: u64) -> bool {
        let fits = self.files < most_files && size <= most_bytes - self.bytes;
        if fits {
            *self = Self { files: self.files + 1, bytes: self.bytes + size };
        }
        fits
    }
}

impl Collector {
    pub fn new(encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, ..Self::default() }
    }

    /// Offers a member, whose `path` in the submission is empty for the submission's own folder.
    pub fn add(&mut self, path: &str, container: &dyn Container, index: usize) {
        let member = &container.members()[index];
        if self.fault.is_some() || purpose::is_litter(path) {
            return;
        }
        let climbs = path.split('/').any(|part| part == "..");
        if let Some(ignored) = ignored_part(path, &member.kind).filter(|_| !climbs) {
            self.left_out.insert(ignored);
        } else if let Err(cause) = self.load(path, container, index) {
            let name = if path.is_empty() { &member.path } else { path };
            self.fault.get_or_insert_with(|| format!("{} {cause}", shown(name)));
        }
    }

    fn load(
        &mut self,
        path: &str,
        container: &dyn Container,
        index: usize,
    ) -> Result<(), NotTaken> {
        let (member, read) = (&container.members()[index], || container.read(index));
        match (&member.kind, purpose::of(path)) {
            (Kind::Folder, _) => {}
            (Kind::Refused(cause), _) => return Err(cause.clone().into()),
            (Kind::Link, Purpose::Source | Purpose::Archive) => return Err(NotTaken::Link),
            (Kind::Link, _) => self.doubt(path, NotTaken::Link),
            (Kind::File, Purpose::Source) => {
                if !self.sources.admits(member.size, limits::SOURCE_FILES, limits::SOURCE_BYTES) {
                    return Err(NotTaken::TooMuchSource);
                }
                let earlier = self.files.insert(path.to_owned(), read()?);
                if earlier.is_some_and(|earlier| earlier != self.files[path]) {
                    return Err(NotTaken::Twice);
                }
                self.from_archives.extend((self.depth > 0).then(|| path.to_owned()));
            }
            (Kind::File, Purpose::Data)
                if self.data.admits(member.size, limits::DATA_FILES, limits::DATA_BYTES) =>
            {
                match read() {
                    Ok(bytes) => drop(self.files.insert(path.to_owned(), bytes)),
                    Err(cause) => self.doubt(path, cause.into()),
                }
            }
            (Kind::File, Purpose::Archive) => self.open(path, container, index)?,
            (Kind::File, Purpose::OtherArchive) => self.doubt(path, NotTaken::OtherArchive),
            (Kind::File, _) => drop(self.left_out.insert(path.to_owned())),
        }
        Ok(())
    }

    /// Adds what a student's own archive holds, as if it had been unpacked to a folder of its name.
    fn open(&mut self, path: &str, outer: &dyn Container, index: usize) -> Result<(), NotTaken> {
        let size = outer.members()[index].size;
        if self.depth == limits::NESTING {
            return Err(NotTaken::NestedTooDeep);
        }
        if size > limits::NESTED_ARCHIVE_BYTES {
            return Err(NotTaken::ArchiveTooLarge);
        }
        self.spend(0, size)?;
        let archive =
            container::archive(Source::bytes(outer.read(index)?), limits::NESTED, self.encoding)?;
        self.spend(archive.members().len(), archive.unpacked_bytes())?;
        let name = purpose::file_name(path);
        let stem = purpose::stem(name).trim_start_matches('.');
        // The folder takes the name's ending too where `build.zip` would pass for a build folder.
        let stem = if stem.is_empty() || purpose::is_build_folder(stem) { name } else { stem };
        let folder = format!("{}{stem}", &path[..path.len() - name.len()]);
        self.depth += 1;
        for (index, member) in archive.members().iter().enumerate() {
            self.add(format!("{folder}/{}", member.path).trim_end_matches('/'), &*archive, index);
        }
        self.depth -= 1;
        Ok(())
    }

    /// All of a student's archives share one allowance.
    fn spend(&mut self, members: usize, bytes: u64) -> Result<(), Unreadable> {
        self.unpacked.files += members;
        self.unpacked.bytes += bytes;
        if self.unpacked.files > limits::NESTED.members {
            return Err(Unreadable::TooManyMembers(limits::NESTED.members));
        }
        if self.unpacked.bytes > limits::NESTED.bytes {
            return Err(Unreadable::UnpacksPast(limits::NESTED.bytes));
        }
        Ok(())
    }

    fn doubt(&mut self, path: &str, cause: NotTaken) {
        if self.doubts.len() < MOST_DOUBTS {
            self.doubts.push(format!("{} {cause}", shown(path)));
        }
    }

    pub fn finish(mut self, hand_in: HandIn) -> Submission {
        let copies = copies::repeated(&self.files, &self.from_archives);
        self.files.retain(|path, _| !copies.contains(path));
        let copies = (!copies.is_empty()).then(|| {
            format!("handed in both loose and in an archive, and graded once: {}", listed(&copies))
        });
        let left_out = (!self.left_out.is_empty()).then(|| listed(&self.left_out));
        let unusable = match (self.fault, self.sources.files, &left_out) {
            (Some(fault), ..) => Some(fault),
            (None, 1.., _) => None,
            _ if !self.doubts.is_empty() => Some(self.doubts.remove(0)),
            (None, 0, None) if self.files.is_empty() => Some("nothing was handed in".to_owned()),
            _ => {
                let all: BTreeSet<_> = self.files.keys().chain(&self.left_out).cloned().collect();
                self.left_out.clear();
                Some(format!("there is no source file, only {}", listed(&all)))
            }
        };
        let left_out = left_out.filter(|_| !self.left_out.is_empty());
        let left_out = left_out.map(|names| format!("left out of the build: {names}"));
        Submission {
            id: hand_in.id,
            name: hand_in.name,
            origin: String::new(),
            files: without_common_folder(self.files),
            notes: hand_in
                .notes
                .into_iter()
                .chain(self.doubts)
                .chain(copies)
                .chain(left_out)
                .collect(),
            late: hand_in.late,
            unusable,
        }
    }
}

/// The hidden file, hidden folder or build folder that a path is or lies in.
fn ignored_part(path: &str, kind: &Kind) -> Option<String> {
    let mut end = 0;
    for part in path.split('/') {
        end += part.len() + 1;
        let is_folder = end <= path.len() || *kind == Kind::Folder;
        if part.starts_with('.') || is_folder && purpose::is_build_folder(part) {
            return Some(format!("{}{}", &path[..end - 1], if is_folder { "/" } else { "" }));
        }
    }
    None
}

/// The same work gives the same paths, however many folders it was wrapped in.
fn without_common_folder(files: BTreeMap<String, Vec<u8>>) -> Vec<SourceFile> {
    let (first, last) = (files.keys().next().cloned(), files.keys().next_back().cloned());
    let (first, last) = (first.unwrap_or_default(), last.unwrap_or_default());
    let shared = first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
    let start = memchr::memrchr(b'/', &first.as_bytes()[..shared]).map_or(0, |slash| slash + 1);
    files
        .into_iter()
        .map(|(path, bytes)| SourceFile { path: path[start..].into(), bytes })
        .collect()
}
