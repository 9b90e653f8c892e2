//! The packed bytes of an archive.

use super::member::Unreadable;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::rc::Rc;

trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// Clones share one position, so that a source can be rewound after a decoder has taken it.
#[derive(Clone)]
pub struct Source(Rc<RefCell<dyn Seekable>>);

impl Source {
    pub fn file(path: &Path) -> Result<Self, Unreadable> {
        if !path.metadata()?.is_file() {
            return Err(Unreadable::NotAFile);
        }
        Ok(Self(Rc::new(RefCell::new(BufReader::new(File::open(path)?)))))
    }

    pub fn bytes(bytes: Vec<u8>) -> Self {
        Self(Rc::new(RefCell::new(Cursor::new(bytes))))
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().read(buffer)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.borrow_mut().seek(to)
    }
}
