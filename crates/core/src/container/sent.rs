//! Loose files that are in memory already, as an upload's are.

use super::member::{Container, Kind, Member, Unreadable};
use crate::model::SourceFile;

pub struct Sent<'a> {
    files: &'a [SourceFile],
    members: Vec<Member>,
}

impl<'a> Sent<'a> {
    pub fn list(files: &'a [SourceFile]) -> Self {
        let member =
            |it: &SourceFile| Member::archived(&it.path, Kind::File, it.bytes.len() as u64);
        Self { files, members: files.iter().map(member).collect() }
    }
}

impl Container for Sent<'_> {
    fn members(&self) -> &[Member] {
        &self.members
    }

    fn read(&self, index: usize) -> Result<Vec<u8>, Unreadable> {
        Ok(self.files[index].bytes.clone())
    }
}
