//! A folder or an archive as one flat list, whose files are read only on demand.

use std::io::{self, Read};

#[derive(Debug)]
pub struct Entry {
    /// With `/` between its parts. Only a refused entry's can climb out.
    pub path: String,
    pub kind: Kind,
    /// As declared. Reading fails rather than give more.
    pub size: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
    /// The cause, worded to follow the entry's name.
    Refused(String),
}

/// Gives the entry's bytes, or the cause worded to follow its name.
pub type Reader<'a> = &'a mut dyn FnMut() -> Result<Vec<u8>, String>;
pub type Visitor<'a> = &'a mut dyn FnMut(usize, &Entry, Reader);

/// Where the bytes of a tree's entries are.
pub trait Store {
    fn visit(&mut self, entries: &[Entry], visitor: Visitor) -> Result<(), String>;
}

pub struct Tree {
    pub entries: Vec<Entry>,
    pub store: Box<dyn Store>,
    /// What listing it had to unpack.
    pub listing_bytes: u64,
}

impl Tree {
    /// Offers each entry in turn.
    pub fn visit(&mut self, visitor: Visitor) -> Result<(), String> {
        self.store.visit(&self.entries, visitor)
    }
}

pub fn read_at_most(reader: impl Read, size: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(size.min(1 << 20) as usize);
    reader.take(size.saturating_add(1)).read_to_end(&mut bytes).map_err(|e| unreadable(&e))?;
    if bytes.len() as u64 > size {
        return Err("is larger than it claims to be".to_owned());
    }
    Ok(bytes)
}

pub fn unreadable(error: &io::Error) -> String {
    let cause = error.to_string();
    format!("cannot be read: {}", cause.split(" (os error").next().unwrap_or_default())
}
