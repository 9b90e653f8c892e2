use super::member::{Allowance, Container, Kind, Member, Unreadable, decoded_names};
use super::source::Source;
use encoding_rs::Encoding;
use std::cell::RefCell;
use zip::ZipArchive;
use zip::result::ZipError;

pub struct Zip {
    members: Vec<Member>,
    archive: RefCell<ZipArchive<Source>>,
}

impl Zip {
    pub fn list(
        source: Source,
        allowance: Allowance,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Unreadable> {
        let archive = ZipArchive::new(source).map_err(Unreadable::damaged)?;
        if archive.len() > allowance.members {
            return Err(Unreadable::TooManyMembers(allowance.members));
        }
        // Only the last of them could be read, and it may not be the one that was meant.
        if archive.has_duplicate_names() {
            return Err(Unreadable::RepeatedName);
        }
        let names = decoded_names(&archive.file_names_raw().collect::<Vec<_>>(), encoding);
        let mut members = Vec::new();
        for (index, name) in names.into_iter().enumerate() {
            let file = archive.by_index_data(index).map_err(Unreadable::damaged)?;
            let kind = if file.is_symlink() { Kind::Link } else { Kind::File };
            members.push(Member::archived(&name, kind, file.size()));
        }
        Ok(Self { members, archive: RefCell::new(archive) })
    }
}

impl Container for Zip {
    fn members(&self) -> &[Member] {
        &self.members
    }

    fn read(&self, index: usize) -> Result<Vec<u8>, Unreadable> {
        match self.archive.borrow_mut().by_index(index) {
            Ok(file) => self.members[index].content(file),
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
                Err(Unreadable::Encrypted)
            }
            Err(ZipError::CompressionMethodNotSupported(_)) => Err(Unreadable::UnknownMethod),
            Err(error) => Err(Unreadable::damaged(error)),
        }
    }
}
