//! What a package's folder or zip holds, within limits. Nothing is ever unpacked to disk.

use crate::model::{InputError, Size};
use crate::problem::saved;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::Path;
use walkdir::WalkDir;

pub const ENTRY_LIMIT: usize = 200_000;
/// On the bytes read from one package, which a zip bomb or a mesh of links would multiply.
pub const SIZE_LIMIT: u64 = 4 << 30;
/// On the links in one path, and on the depth of folders.
pub const DEPTH_LIMIT: usize = 32;

pub type Archive = zip::ZipArchive<BufReader<File>>;

pub enum Entry {
    Folder,
    /// With its index in the archive, if there is one.
    File(usize),
    Link(String),
}

pub fn of_folder(root: &Path) -> Result<BTreeMap<String, Entry>, InputError> {
    let real_root = root.canonicalize().map_err(|error| InputError::io("read", root, &error))?;
    let walk = WalkDir::new(root).min_depth(1).into_iter();
    let mut entries = BTreeMap::new();
    for entry in walk.filter_entry(|entry| !saved::is_litter(&entry.file_name().to_string_lossy()))
    {
        let entry = entry.map_err(|error| InputError::in_file(root, error))?;
        let path = entry.path();
        let kind = if entry.path_is_symlink() {
            let target =
                fs::read_link(path).map_err(|error| InputError::io("read", path, &error))?;
            // A link that names the package from outside may still end inside it.
            let inside = path.canonicalize().ok().and_then(|real| {
                let up = "../".repeat(entry.depth() - 1);
                Some(Path::new(&up).join(real.strip_prefix(&real_root).ok()?))
            });
            Entry::Link(inside.unwrap_or(target).to_string_lossy().into_owned())
        } else if entry.file_type().is_dir() {
            Entry::Folder
        } else {
            Entry::File(0)
        };
        entries.insert(path.strip_prefix(root).unwrap_or(path).to_string_lossy().into(), kind);
        if entries.len() > ENTRY_LIMIT {
            return Err(too_large(root));
        }
    }
    Ok(entries)
}

pub fn of_zip(path: &Path, archive: &mut Archive) -> Result<BTreeMap<String, Entry>, InputError> {
    if archive.len() > ENTRY_LIMIT || archive.decompressed_size() > Some(SIZE_LIMIT.into()) {
        return Err(too_large(path));
    }
    let mut entries = BTreeMap::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(|error| damaged(path, error))?;
        let name = file.name().map_err(|error| damaged(path, error))?.replace('\\', "/");
        let is_link = file.is_symlink();
        drop(file);
        let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        // `..` counts as litter, so an entry that climbs out is never seen.
        if parts.len() > DEPTH_LIMIT || parts.iter().any(|part| saved::is_litter(part)) {
            continue;
        }
        for depth in 1..parts.len() + usize::from(name.ends_with('/')) {
            entries.entry(parts[..depth].join("/")).or_insert(Entry::Folder);
        }
        if is_link {
            let target = unzip(archive, index, 4096).map_err(|error| damaged(path, error))?;
            entries.insert(parts.join("/"), Entry::Link(String::from_utf8_lossy(&target).into()));
        } else if !name.ends_with('/') && !parts.is_empty() {
            entries.insert(parts.join("/"), Entry::File(index));
        }
    }
    without_wrapper(path, entries)
}

/// A zip holds a package's files, or the folder that holds them.
fn without_wrapper(
    path: &Path,
    entries: BTreeMap<String, Entry>,
) -> Result<BTreeMap<String, Entry>, InputError> {
    if entries.contains_key("problem.yaml") {
        return Ok(entries);
    }
    let wrappers = entries.keys().filter_map(|name| name.strip_suffix("/problem.yaml"));
    let wrapper = match wrappers.collect::<Vec<_>>()[..] {
        [only] => format!("{only}/"),
        [] => {
            return Err(InputError::in_file(path, "there is no problem.yaml in this zip")
                .with_hint("a package has problem.yaml beside its data/ folder"));
        }
        _ => {
            return Err(InputError::in_file(path, "this zip holds several packages")
                .with_hint("unpack it, and name one package's folder"));
        }
    };
    let inside = |(name, entry): (String, _)| Some((name.strip_prefix(&wrapper)?.into(), entry));
    Ok(entries.into_iter().filter_map(inside).collect())
}

pub fn unzip(
    archive: &mut Archive,
    index: usize,
    limit: u64,
) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let file = archive.by_index(index)?;
    let (size, mut bytes) = (file.size(), Vec::new());
    if size > limit {
        return Err(format!("an entry is over {}", Size(limit)).into());
    }
    if file.take(size + 1).read_to_end(&mut bytes)? as u64 > size {
        return Err("an entry is larger than it claims".into());
    }
    Ok(bytes)
}

pub fn damaged(path: &Path, cause: impl Display) -> InputError {
    InputError::in_file(path, format_args!("cannot unzip: {cause}"))
        .with_hint("download it again, or unpack it and name the folder")
}

pub fn too_large(path: &Path) -> InputError {
    let limits = format!("{ENTRY_LIMIT} files or {}", Size(SIZE_LIMIT));
    InputError::in_file(path, format_args!("the package holds over {limits}"))
}
