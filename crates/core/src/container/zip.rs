use super::member::{Allowance, Container, Kind, Member, Unreadable, decoded_names};
use super::source::Source;
use encoding_rs::Encoding;
use std::cell::RefCell;
use std::io::{self, Cursor, Write};
use zip::{ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

/// Of the index, which the `zip` crate reads whole before it can be counted.
const INDEX_BYTES_A_MEMBER: u64 = 400;
const INDEX_SEARCH_BYTES: u64 = 1 << 20;
const MEMBER_HEADER_BYTES: u64 = 4 << 10;

pub struct Zip {
    source: Source,
    members: Vec<Member>,
    archive: RefCell<ZipArchive<Source>>,
}

impl Zip {
    pub fn list(
        source: Source,
        allowance: Allowance,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Unreadable> {
        source.budget.set(INDEX_SEARCH_BYTES + INDEX_BYTES_A_MEMBER * allowance.members as u64);
        let archive = ZipArchive::new(source.clone()).map_err(|error| {
            match source.budget.was_exceeded() {
                true => Unreadable::TooManyMembers(allowance.members),
                false => Unreadable::damaged(error),
            }
        })?;
        if archive.len() > allowance.members {
            return Err(Unreadable::TooManyMembers(allowance.members));
        }
        // Only the last of them could be read, and it may not be the one that was meant.
        if archive.has_duplicate_names() {
            return Err(Unreadable::RepeatedName);
        }
        let names = decoded_names(&archive.file_names_raw().collect::<Vec<_>>(), encoding);
        let (mut members, mut packed) = (Vec::new(), 0_u64);
        for (index, name) in names.into_iter().enumerate() {
            let file = archive.by_index_data(index).map_err(Unreadable::damaged)?;
            let kind = if file.is_symlink() { Kind::Link } else { Kind::File };
            members.push(Member::archived(&name, kind, file.size()));
            packed = packed.saturating_add(file.compressed_size());
        }
        if packed > archive.central_directory_start() {
            return Err(Unreadable::Overlapping);
        }
        Ok(Self { source, members, archive: RefCell::new(archive) })
    }
}

impl Container for Zip {
    fn members(&self) -> &[Member] {
        &self.members
    }

    fn read(&self, index: usize) -> Result<Vec<u8>, Unreadable> {
        self.source.budget.set(MEMBER_HEADER_BYTES);
        match self.archive.borrow_mut().by_index(index) {
            Ok(file) => {
                let unpacked = self.source.unpacked(file, MEMBER_HEADER_BYTES);
                self.members[index].content(unpacked).map_err(|cause| self.source.blame(cause))
            }
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
                Err(Unreadable::Encrypted)
            }
            Err(ZipError::CompressionMethodNotSupported(_)) => Err(Unreadable::UnknownMethod),
            Err(error) => Err(Unreadable::damaged(error)),
        }
    }
}

/// A zip of these files, each a name and its bytes.
pub fn zipped(files: impl Iterator<Item = (String, impl AsRef<[u8]>)>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes.as_ref())?;
    }
    Ok(zip.finish()?.into_inner())
}
