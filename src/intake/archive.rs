//! Lists a zip, a tar or a tar.gz, told apart by their first bytes.

use super::encoding::NameDecoder;
use super::limits;
use super::tree::{Entry, Kind, Store, Tree, Visitor, read_at_most, unreadable};
use crate::model::InputError;
use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;
use zip::read::{Config, OwnedZipFileEntry};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

const LONGEST_NAME: usize = 255;
const LONGEST_PATH: usize = 1024;

/// How much may be listed.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub entries: usize,
    pub bytes: u64,
}

pub fn open(path: &Path, code_page: Option<&'static Encoding>) -> Result<Tree, InputError> {
    let failed = |error| InputError::io("read", path, &error);
    if !path.metadata().map_err(failed)?.is_file() {
        return Err(InputError::in_file(path, "is a pipe or a device, not a file"));
    }
    let allowance = Allowance { entries: limits::CLASS_ENTRIES, bytes: limits::CLASS_TAR_BYTES };
    list(BufReader::new(File::open(path).map_err(failed)?), allowance, code_page).map_err(|cause| {
        let hint = match super::role::is_archive(&path.to_string_lossy()) {
            true => "download it again, or unpack it and name the folder",
            false => "name a folder, a zip or a tar.gz; `seedjudge diff` takes a single source",
        };
        InputError::in_file(path, cause).with_hint(hint)
    })
}

/// A student's own archive. The error is worded to follow its name.
pub fn nested(
    bytes: Vec<u8>,
    allowance: Allowance,
    code_page: Option<&'static Encoding>,
) -> Result<Tree, String> {
    list(Cursor::new(bytes), allowance, code_page)
}

fn list(
    mut reader: impl Read + Seek + 'static,
    allowance: Allowance,
    code_page: Option<&'static Encoding>,
) -> Result<Tree, String> {
    let mut start = Vec::new();
    reader.by_ref().take(262).read_to_end(&mut start).map_err(|error| unreadable(&error))?;
    let tar = |reader, gzipped| Tar { reader, gzipped, limit: allowance.bytes };
    match start.as_slice() {
        [b'P', b'K', 1..=7, ..] => list_zip(reader, allowance.entries, code_page),
        [0x1f, 0x8b, ..] => tar(reader, true).list(allowance.entries, code_page),
        _ if start.get(257..) == Some(b"ustar") => {
            tar(reader, false).list(allowance.entries, code_page)
        }
        [] => Err("is empty".to_owned()),
        _ => Err("is not a zip, tar or tar.gz archive".to_owned()),
    }
}

/// The entry for a decoded name, refused if the name could lead anywhere but below the archive.
fn entry(name: &str, kind: Kind, size: u64) -> Entry {
    let name = name.replace('\\', "/");
    let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let path = parts.join("/");
    let is_rooted = name.starts_with('/') && !path.is_empty();
    let is_too_long = path.len() > LONGEST_PATH || parts.iter().any(|p| p.len() > LONGEST_NAME);
    let kind = if is_rooted || parts.contains(&"..") {
        Kind::Refused("climbs out of its archive".to_owned())
    } else if is_too_long || path.contains('\0') {
        Kind::Refused("has a name that no file can have".to_owned())
    } else if name.ends_with('/') || path.is_empty() {
        Kind::Folder
    } else {
        kind
    };
    Entry { path, kind, size }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is damaged or incomplete ({cause})")
}

fn list_zip(
    mut reader: impl Read + Seek + 'static,
    limit: usize,
    code_page: Option<&'static Encoding>,
) -> Result<Tree, String> {
    // Unlike `ZipArchive`, this counts before it allocates, and keeps both entries of one name.
    let mut index = ZipIterable::try_new(&mut reader, Config::default()).map_err(damaged)?;
    if index.len() > limit {
        return Err(limits::entries_past(limit));
    }
    let files = index.files().map_err(damaged)?.map(|file| file.map(OwnedZipFileEntry::from));
    let files: Vec<_> = files.collect::<Result<_, _>>().map_err(damaged)?;
    let decoder = NameDecoder::for_names(files.iter().map(|file| file.name_raw()), code_page);
    let entries = files.iter().map(|file| {
        let name = decoder.decode_zipped(file.name_raw(), || file.name().ok().map(Into::into));
        entry(&name, if file.is_symlink() { Kind::Link } else { Kind::File }, file.size())
    });
    Ok(Tree {
        entries: entries.collect(),
        store: Box::new(Zip { reader, files }),
        listing_bytes: 0,
    })
}

struct Zip<R> {
    reader: R,
    files: Vec<OwnedZipFileEntry>,
}

impl<R: Read + Seek> Store for Zip<R> {
    fn visit(&mut self, entries: &[Entry], visitor: Visitor) -> Result<(), String> {
        for (index, (entry, file)) in entries.iter().zip(&self.files).enumerate() {
            visitor(index, entry, &mut || {
                if file.encrypted() {
                    return Err("is encrypted with a password".to_owned());
                }
                match file.as_ref().with_reader(&mut self.reader, Default::default()) {
                    Ok(content) => read_at_most(content, entry.size),
                    Err(ZipError::CompressionMethodNotSupported(_)) => {
                        Err("is packed by another method than Deflate".to_owned())
                    }
                    Err(error) => Err(damaged(error)),
                }
            });
        }
        Ok(())
    }
}

struct Tar<R> {
    reader: R,
    gzipped: bool,
    limit: u64,
}

impl<R: Read + Seek + 'static> Tar<R> {
    fn rewind(&mut self) -> io::Result<tar::Archive<io::Take<Box<dyn Read + '_>>>> {
        self.reader.rewind()?;
        let stream: Box<dyn Read> = match self.gzipped {
            true => Box::new(MultiGzDecoder::new(&mut self.reader)),
            false => Box::new(&mut self.reader),
        };
        Ok(tar::Archive::new(stream.take(self.limit)))
    }

    fn list(mut self, most: usize, code_page: Option<&'static Encoding>) -> Result<Tree, String> {
        let limit = self.limit;
        let mut archive = self.rewind().map_err(damaged)?;
        let mut found = Vec::new();
        for file in archive.entries().map_err(damaged)? {
            let file = file.map_err(damaged)?;
            if file.raw_file_position().saturating_add(file.size()) > limit {
                return Err(limits::unpacks_past(limit));
            }
            if found.len() >= most {
                return Err(limits::entries_past(most));
            }
            let name = file.path_bytes().into_owned();
            found.push(match file.header().entry_type() {
                kind if kind.is_file() => (name, Kind::File, file.size()),
                kind if kind.is_dir() => (name, Kind::Folder, 0),
                kind if kind.is_symlink() || kind.is_hard_link() => (name, Kind::Link, 0),
                // `git archive` records the commit in an entry that is no file.
                kind if kind.is_pax_global_extensions() => (Vec::new(), Kind::Folder, 0),
                _ => (name, Kind::Refused("is not an ordinary file".to_owned()), 0),
            });
        }
        // The checksum of a gzip stream is at its end.
        let mut rest = archive.into_inner();
        io::copy(&mut rest, &mut io::sink()).map_err(damaged)?;
        let listing_bytes = limit - rest.limit();
        drop(rest);
        if listing_bytes == limit {
            return Err(limits::unpacks_past(limit));
        }
        let decoder = NameDecoder::for_names(found.iter().map(|(name, ..)| &**name), code_page);
        let entries =
            found.into_iter().map(|(name, kind, size)| entry(&decoder.decode(&name), kind, size));
        Ok(Tree { entries: entries.collect(), store: Box::new(self), listing_bytes })
    }
}

impl<R: Read + Seek + 'static> Store for Tar<R> {
    fn visit(&mut self, entries: &[Entry], visitor: Visitor) -> Result<(), String> {
        let mut archive = self.rewind().map_err(damaged)?;
        let mut files = archive.entries().map_err(damaged)?;
        for (index, entry) in entries.iter().enumerate() {
            let mut file = files.next().ok_or("changed while it was read")?.map_err(damaged)?;
            visitor(index, entry, &mut || read_at_most(&mut file, entry.size));
        }
        Ok(())
    }
}
