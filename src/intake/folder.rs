//! Lists a folder without following its links.

use super::encoding::NameDecoder;
use super::tree::{Entry, Kind, Store, Tree, Visitor, read_at_most, unreadable};
use super::{limits, role};
use crate::model::InputError;
use encoding_rs::Encoding;
use rustix::fs::{Mode, OFlags};
use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub fn open(root: &Path, code_page: Option<&'static Encoding>) -> Result<Tree, InputError> {
    fs::read_dir(root).map_err(|error| InputError::io("read", root, &error))?;
    let found = walk(root)?;
    let names = found.iter().map(|(path, ..)| relative(root, path));
    let decoder = NameDecoder::for_names(names, code_page);
    let (paths, entries) = found
        .into_iter()
        .map(|(path, kind, size)| {
            let name = decoder.decode(relative(root, &path));
            (path, Entry { path: name, kind, size })
        })
        .unzip();
    Ok(Tree { entries, store: Box::new(Files(paths)), listing_bytes: 0 })
}

/// A file that the user named, so that a link to it is their own choice.
pub fn single_file(path: &Path, name: &str, metadata: &Metadata) -> Tree {
    let entry = Entry { path: name.to_owned(), kind: kind_of(metadata), size: metadata.len() };
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    Tree { entries: vec![entry], store: Box::new(Files(vec![target])), listing_bytes: 0 }
}

fn walk(root: &Path) -> Result<Vec<(PathBuf, Kind, u64)>, InputError> {
    let mut found = Vec::new();
    let mut walker = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    while let Some(step) = walker.next() {
        if found.len() >= limits::CLASS_ENTRIES {
            return Err(InputError::in_file(root, limits::entries_past(limits::CLASS_ENTRIES))
                .with_hint("name the folder that holds just the submissions"));
        }
        let path = match step {
            Ok(entry) => entry.into_path(),
            Err(error) => {
                let cause = error.io_error().map_or_else(|| error.to_string(), unreadable);
                found.push((error.path().unwrap_or(root).to_owned(), Kind::Refused(cause), 0));
                continue;
            }
        };
        let (kind, size) = match path.symlink_metadata() {
            Ok(metadata) => (kind_of(&metadata), metadata.len()),
            Err(error) => (Kind::Refused(unreadable(&error)), 0),
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // At the top of a class, `build` is somebody's id.
        let is_output = path.parent() != Some(root) && role::is_build_folder(&name);
        if kind == Kind::Folder && (name.starts_with('.') || is_output) {
            walker.skip_current_dir();
        }
        found.push((path, kind, size));
    }
    Ok(found)
}

fn relative<'a>(root: &Path, path: &'a Path) -> &'a [u8] {
    path.strip_prefix(root).unwrap_or(path).as_os_str().as_encoded_bytes()
}

fn kind_of(metadata: &Metadata) -> Kind {
    match metadata.file_type() {
        kind if kind.is_file() => Kind::File,
        kind if kind.is_dir() => Kind::Folder,
        kind if kind.is_symlink() => Kind::Link,
        _ => Kind::Refused("is a pipe or a device, not a file".to_owned()),
    }
}

struct Files(Vec<PathBuf>);

impl Store for Files {
    fn visit(&mut self, entries: &[Entry], visitor: Visitor) -> Result<(), String> {
        for (index, (entry, path)) in entries.iter().zip(&self.0).enumerate() {
            visitor(index, entry, &mut || {
                // The flags hold even if the file became a link or a pipe since it was listed.
                let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
                let file = rustix::fs::open(path, flags, Mode::empty());
                read_at_most(File::from(file.map_err(|e| unreadable(&e.into()))?), entry.size)
            });
        }
        Ok(())
    }
}
