//! Collects one submission: loads what a build could want, within limits, and notes the rest.

use super::archive::{self, Allowance};
use super::layout::Owner;
use super::role::{self, Role};
use super::tree::{Entry, Kind, Reader};
use super::{copies, limits};
use crate::model::text::{listed, shortened, visible};
use crate::model::{Size, SourceFile, Submission};
use encoding_rs::Encoding;
use std::collections::{BTreeMap, BTreeSet};

const MOST_DOUBTS: usize = 8;

const LINK: &str = "is a link, and links are not followed";

const ALLOWANCE: Allowance =
    Allowance { entries: limits::NESTED_ENTRIES, bytes: limits::NESTED_BYTES };

pub struct Basket {
    files: BTreeMap<String, Vec<u8>>,
    /// The sources that came out of the student's own archives.
    from_archives: BTreeSet<String>,
    left_out: BTreeSet<String>,
    /// Why files were left out that might have mattered.
    doubts: Vec<String>,
    /// The first thing that would make any grade a guess.
    fault: Option<String>,
    sources: Tally,
    texts: Tally,
    unpacked: Tally,
    depth: usize,
    code_page: Option<&'static Encoding>,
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

impl Basket {
    pub fn new(code_page: Option<&'static Encoding>) -> Self {
        Self {
            files: BTreeMap::new(),
            from_archives: BTreeSet::new(),
            left_out: BTreeSet::new(),
            doubts: Vec::new(),
            fault: None,
            sources: Tally::default(),
            texts: Tally::default(),
            unpacked: Tally::default(),
            depth: 0,
            code_page,
        }
    }

    /// Offers an entry, whose `path` in the submission is empty for the submission's own folder.
    pub fn add(&mut self, path: &str, entry: &Entry, read: Reader) {
        if self.fault.is_some() || role::is_litter(path) {
            return;
        }
        let climbs = path.split('/').any(|part| part == "..");
        if let Some(ignored) = ignored_part(path, &entry.kind).filter(|_| !climbs) {
            self.left_out.insert(ignored);
        } else if let Err(cause) = self.load(path, entry, read) {
            let name = if path.is_empty() { &entry.path } else { path };
            self.fault.get_or_insert_with(|| format!("{} {cause}", shown(name)));
        }
    }

    fn load(&mut self, path: &str, entry: &Entry, read: Reader) -> Result<(), String> {
        match (&entry.kind, role::of(path)) {
            (Kind::Folder, _) => {}
            (Kind::Refused(cause), _) => return Err(cause.clone()),
            (Kind::Link, Role::Source | Role::Archive) => return Err(LINK.to_owned()),
            (Kind::Link, _) => self.doubt(path, LINK),
            (Kind::File, Role::Source) => {
                if !self.sources.admits(entry.size, limits::SOURCE_FILES, limits::SOURCE_BYTES) {
                    let (files, size) = (limits::SOURCE_FILES, Size(limits::SOURCE_BYTES));
                    return Err(format!("takes the sources past {files} files or {size}"));
                }
                let earlier = self.files.insert(path.to_owned(), read()?);
                if earlier.is_some_and(|earlier| earlier != self.files[path]) {
                    return Err("was handed in twice under one name".to_owned());
                }
                self.from_archives.extend((self.depth > 0).then(|| path.to_owned()));
            }
            (Kind::File, Role::Text)
                if self.texts.admits(entry.size, limits::TEXT_FILES, limits::TEXT_BYTES) =>
            {
                match read() {
                    Ok(bytes) => drop(self.files.insert(path.to_owned(), bytes)),
                    Err(cause) => self.doubt(path, &cause),
                }
            }
            (Kind::File, Role::Archive) => self.open(path, entry.size, read)?,
            (Kind::File, Role::OtherArchive) => {
                self.doubt(path, "cannot be opened: only zip, tar and tar.gz archives can");
            }
            (Kind::File, _) => drop(self.left_out.insert(path.to_owned())),
        }
        Ok(())
    }

    /// Adds what a student's own archive holds, as if it had been unpacked to a folder of its name.
    fn open(&mut self, path: &str, size: u64, read: Reader) -> Result<(), String> {
        if self.depth == limits::NESTING {
            return Err(format!("is nested more than {} archives deep", limits::NESTING));
        }
        if size > limits::NESTED_ARCHIVE_BYTES {
            return Err(format!("is over the limit of {}", Size(limits::NESTED_ARCHIVE_BYTES)));
        }
        self.spend(0, size)?;
        let mut tree = archive::nested(read()?, ALLOWANCE, self.code_page)?;
        self.spend(tree.entries.len(), tree.listing_bytes)?;
        let name = role::file_name(path);
        let stem = role::stem(name).trim_start_matches('.');
        // The folder takes the name's ending too where `build.zip` would pass for a build folder.
        let stem = if stem.is_empty() || role::is_build_folder(stem) { name } else { stem };
        let folder = format!("{}{stem}", &path[..path.len() - name.len()]);
        self.depth += 1;
        let visited = tree.visit(&mut |_, entry, read| {
            self.add(format!("{folder}/{}", entry.path).trim_end_matches('/'), entry, read);
        });
        self.depth -= 1;
        visited
    }

    /// All of a student's archives share one allowance.
    fn spend(&mut self, entries: usize, bytes: u64) -> Result<(), String> {
        self.unpacked.files += entries;
        self.unpacked.bytes += bytes;
        match self.unpacked {
            Tally { files, .. } if files > ALLOWANCE.entries => {
                Err(limits::entries_past(ALLOWANCE.entries))
            }
            Tally { bytes, .. } if bytes > ALLOWANCE.bytes => {
                Err(limits::unpacks_past(ALLOWANCE.bytes))
            }
            _ => Ok(()),
        }
    }

    fn doubt(&mut self, path: &str, cause: &str) {
        if self.doubts.len() < MOST_DOUBTS {
            self.doubts.push(format!("{} {cause}", shown(path)));
        }
    }

    pub fn hand_in(mut self, owner: Owner) -> Submission {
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
            id: owner.id,
            name: owner.name,
            origin: String::new(),
            files: without_common_folder(self.files),
            notes: owner
                .notes
                .into_iter()
                .chain(self.doubts)
                .chain(copies)
                .chain(left_out)
                .collect(),
            late: owner.late,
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
        if part.starts_with('.') || is_folder && role::is_build_folder(part) {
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

pub fn shown(path: &str) -> String {
    shortened(&visible(path), 120)
}
