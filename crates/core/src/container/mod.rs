//! A folder, a zip or a tar as one flat list, whose files are read only on demand. Nothing is
//! unpacked to disk.

mod folder;
mod member;
mod sent;
mod source;
mod tar;
mod zip;

pub use folder::{Folder, Walk};
pub use member::{Allowance, Container, Kind, Member, Unreadable};
pub use sent::Sent;
pub use source::Source;
pub use zip::zipped;

use encoding_rs::Encoding;
use std::io::Read;

/// Lists a zip, a tar or a tar.gz, told apart by their first bytes.
pub fn archive(
    mut source: Source,
    allowance: Allowance,
    encoding: Option<&'static Encoding>,
) -> Result<Box<dyn Container>, Unreadable> {
    let mut start = Vec::new();
    source.by_ref().take(262).read_to_end(&mut start)?;
    let tar = |source, packing| tar::Tar::list(source, packing, allowance, encoding);
    Ok(match start.as_slice() {
        [b'P', b'K', 1..=7, ..] => Box::new(zip::Zip::list(source, allowance, encoding)?),
        [0x1f, 0x8b, ..] => Box::new(tar(source, tar::Packing::Gzip)?),
        _ if start.get(257..) == Some(b"ustar") => Box::new(tar(source, tar::Packing::Plain)?),
        [] => return Err(Unreadable::Empty),
        _ => return Err(Unreadable::NotAnArchive),
    })
}
