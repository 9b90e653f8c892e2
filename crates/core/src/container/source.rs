//! The packed bytes of an archive, handed to a decoder only as fast as it makes something of them.

use super::member::Unreadable;
use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::rc::Rc;

/// No real packer makes data this many times larger, but empty blocks do, and they are slow to read.
const WORST_PACKING: u64 = 2;
const MOST_SAVED_UP: u64 = 256 << 10;

trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// Clones share one position and one budget, so that both can be set after a decoder has taken it.
#[derive(Clone)]
pub struct Source {
    reader: Rc<RefCell<dyn Seekable>>,
    pub(super) budget: ReadBudget,
}

impl Source {
    pub fn file(path: &Path) -> Result<Self, Unreadable> {
        if !path.metadata()?.is_file() {
            return Err(Unreadable::NotAFile);
        }
        Ok(Self::of(BufReader::new(File::open(path)?)))
    }

    pub fn bytes(bytes: Vec<u8>) -> Self {
        Self::of(Cursor::new(bytes))
    }

    fn of(reader: impl Read + Seek + 'static) -> Self {
        Self { reader: Rc::new(RefCell::new(reader)), budget: ReadBudget::of(u64::MAX) }
    }

    /// What `decoder` makes of this source, which earns it more than its `advance` of bytes.
    pub(super) fn unpacked<R: Read>(&self, decoder: R, advance: u64) -> Unpacked<R> {
        self.budget.set(advance);
        Unpacked { decoder, budget: self.budget.clone() }
    }

    /// The cause of a decoder's failure.
    pub(super) fn blame(&self, cause: Unreadable) -> Unreadable {
        if self.budget.was_exceeded() { Unreadable::Padded } else { cause }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.budget.read(&mut *self.reader.borrow_mut(), buffer)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.borrow_mut().seek(to)
    }
}

pub struct Unpacked<R> {
    decoder: R,
    budget: ReadBudget,
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer)?;
        let left = self.budget.0.get().unwrap_or(0);
        self.budget.set(MOST_SAVED_UP.min(left + WORST_PACKING * count as u64));
        Ok(count)
    }
}

/// How many more bytes may be read. None once more were asked for.
#[derive(Clone)]
pub struct ReadBudget(Rc<Cell<Option<u64>>>);

impl ReadBudget {
    pub fn of(bytes: u64) -> Self {
        Self(Rc::new(Cell::new(Some(bytes))))
    }

    pub fn set(&self, bytes: u64) {
        self.0.set(Some(bytes));
    }

    pub fn was_exceeded(&self) -> bool {
        self.0.get().is_none()
    }

    pub fn read(&self, reader: impl Read, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(left @ 1..) = self.0.get() else {
            self.0.set(None);
            return Err(io::ErrorKind::QuotaExceeded.into());
        };
        let count = reader.take(left).read(buffer)?;
        self.set(left - count as u64);
        Ok(count)
    }
}
