use super::member::{Allowance, Container, Kind, LONGEST_PATH, Member, Unreadable, decoded_names};
use super::source::{ReadBudget, Source};
use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;
use std::cell::RefCell;
use std::io::{self, Read, Seek, Take};

const GZIP_HEADER_BYTES: u64 = 128 << 10;
/// A member's name and attributes, which the `tar` crate reads whole, however long they are.
const MEMBER_HEADER_BYTES: u64 = 1 << 20;

struct Budgeted<R>(R, ReadBudget);

impl<R: Read> Read for Budgeted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(&mut self.0, buffer)
    }
}

#[derive(Clone, Copy)]
pub enum Packing {
    Plain,
    Gzip,
}

/// The unpacked bytes. Its limit counts down from `u64::MAX`, and so tells how far it has come.
type Stream = Take<Box<dyn Read>>;

pub struct Tar {
    members: Vec<Member>,
    /// Where each member's bytes start in the stream.
    offsets: Vec<u64>,
    length: u64,
    source: Source,
    packing: Packing,
    stream: RefCell<Stream>,
}

impl Tar {
    pub fn list(
        source: Source,
        packing: Packing,
        allowance: Allowance,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Unreadable> {
        let mut stream = rewound(&source, packing)?;
        let budget = ReadBudget::of(MEMBER_HEADER_BYTES);
        let damaged = |error| match budget.was_exceeded() {
            true => Unreadable::ImpossibleHeader,
            false => source.blame(Unreadable::damaged(error)),
        };
        let within_limit = stream.by_ref().take(allowance.bytes);
        let mut archive = tar::Archive::new(Budgeted(within_limit, budget.clone()));
        let (mut names, mut found, mut offsets) = (Vec::new(), Vec::new(), Vec::new());
        for file in archive.entries().map_err(damaged)? {
            let file = file.map_err(damaged)?;
            if file.raw_file_position().saturating_add(file.size()) > allowance.bytes {
                return Err(Unreadable::UnpacksPast(allowance.bytes));
            }
            if found.len() >= allowance.members {
                return Err(Unreadable::TooManyMembers(allowance.members));
            }
            budget.set(file.size() + MEMBER_HEADER_BYTES);
            let kind = match file.header().entry_type() {
                kind if kind.is_file() => Kind::File,
                kind if kind.is_dir() => Kind::Folder,
                kind if kind.is_symlink() || kind.is_hard_link() => Kind::Link,
                // `git archive` records the commit in an entry that is no file.
                kind if kind.is_pax_global_extensions() => continue,
                _ => Kind::Refused(Unreadable::NotAFile),
            };
            names.push(file.path_bytes().iter().copied().take(LONGEST_PATH + 1).collect());
            found.push((kind, file.size()));
            offsets.push(file.raw_file_position());
        }
        // The checksum of a gzip stream is at its end.
        io::copy(&mut archive.into_inner().0, &mut io::sink()).map_err(damaged)?;
        let length = position(&stream);
        if length == allowance.bytes {
            return Err(Unreadable::UnpacksPast(allowance.bytes));
        }
        let names = decoded_names(&names.iter().map(Vec::as_slice).collect::<Vec<_>>(), encoding);
        let members = names.iter().zip(found);
        let members = members.map(|(name, (kind, size))| Member::archived(name, kind, size));
        let (members, stream) = (members.collect(), RefCell::new(stream));
        Ok(Self { members, offsets, length, source, packing, stream })
    }
}

impl Container for Tar {
    fn members(&self) -> &[Member] {
        &self.members
    }

    fn read(&self, index: usize) -> Result<Vec<u8>, Unreadable> {
        let (member, stream) = (&self.members[index], &mut *self.stream.borrow_mut());
        if position(stream) > self.offsets[index] {
            *stream = rewound(&self.source, self.packing)?;
        }
        let gap = self.offsets[index] - position(stream);
        io::copy(&mut stream.take(gap), &mut io::sink())?;
        member.content(stream.take(member.size))
    }

    fn unpacked_bytes(&self) -> u64 {
        self.length
    }
}

fn rewound(source: &Source, packing: Packing) -> io::Result<Stream> {
    let mut packed = source.clone();
    packed.rewind()?;
    let unpacked: Box<dyn Read> = match packing {
        Packing::Plain => Box::new(source.unpacked(packed, GZIP_HEADER_BYTES)),
        Packing::Gzip => Box::new(source.unpacked(MultiGzDecoder::new(packed), GZIP_HEADER_BYTES)),
    };
    Ok(unpacked.take(u64::MAX))
}

fn position(stream: &Stream) -> u64 {
    u64::MAX - stream.limit()
}
