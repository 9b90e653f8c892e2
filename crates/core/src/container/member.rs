//! What every kind of container lists, and why a part of one cannot be read.

use crate::model::text::decode;
use crate::model::{InputError, Size};
use encoding_rs::Encoding;
use std::io::{self, Read};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const LONGEST_NAME: usize = 255;
pub const LONGEST_PATH: usize = 1024;

pub trait Container {
    fn members(&self) -> &[Member];

    /// A file's bytes, or a link's target. A tar is fastest when it is read in the listed order.
    fn read(&self, index: usize) -> Result<Vec<u8>, Unreadable>;

    /// What had to be unpacked to list it.
    fn unpacked_bytes(&self) -> u64 {
        0
    }
}

#[derive(Debug)]
pub struct Member {
    /// With `/` between its parts. Only a refused member's can climb out.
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
    Refused(Unreadable),
}

/// How much of an archive may be listed.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub members: usize,
    pub bytes: u64,
}

/// Each is worded to follow the name of a container or of a member.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("cannot be read: {0}")]
    System(String),
    #[error("is damaged or incomplete ({0})")]
    Damaged(String),
    #[error("is empty")]
    Empty,
    #[error("is not a zip, tar or tar.gz archive")]
    NotAnArchive,
    #[error("is a pipe or a device, not a file")]
    NotAFile,
    #[error("is a link that leads back to its own folder")]
    LinkLoop,
    #[error("climbs out of its archive")]
    ClimbsOut,
    #[error("has a name that no file can have")]
    ImpossibleName,
    #[error("holds a name or a header that no file can have")]
    ImpossibleHeader,
    #[error("holds a file twice under one name")]
    RepeatedName,
    #[error("is encrypted with a password")]
    Encrypted,
    #[error("is packed by another method than Deflate or Deflate64")]
    UnknownMethod,
    #[error("is padded with data that unpacks to nothing")]
    Padded,
    #[error("has files that share their packed data")]
    Overlapping,
    #[error("is larger than it claims to be")]
    LargerThanClaimed,
    #[error("holds more than the limit of {0} files")]
    TooManyMembers(usize),
    #[error("unpacks to more than the limit of {}", Size(*.0))]
    UnpacksPast(u64),
}

impl Unreadable {
    pub fn at(&self, path: &Path) -> InputError {
        match self {
            Self::System(cause) => {
                InputError::new(format!("cannot read {}: {cause}", path.display()))
            }
            _ => InputError::in_file(path, self),
        }
    }

    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::System(error.to_string().split(" (os error").next().unwrap_or_default().to_owned())
    }
}

impl Member {
    /// Refused if the name could lead anywhere but below the archive.
    pub(super) fn archived(name: &str, kind: Kind, size: u64) -> Self {
        let name = name.replace('\\', "/");
        let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let path = parts.join("/");
        let is_rooted = name.starts_with('/') && !path.is_empty();
        let is_too_long = name.len() > LONGEST_PATH || parts.iter().any(|p| p.len() > LONGEST_NAME);
        let kind = if is_rooted || parts.contains(&"..") {
            Kind::Refused(Unreadable::ClimbsOut)
        } else if is_too_long || path.contains('\0') {
            Kind::Refused(Unreadable::ImpossibleName)
        } else if name.ends_with('/') || path.is_empty() {
            Kind::Folder
        } else {
            kind
        };
        Self { path, kind, size }
    }

    pub(super) fn content(&self, reader: impl Read) -> Result<Vec<u8>, Unreadable> {
        let mut bytes = Vec::with_capacity(self.size.min(64 << 20) as usize);
        reader.take(self.size.saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > self.size {
            return Err(Unreadable::LargerThanClaimed);
        }
        Ok(bytes)
    }
}

/// The names of one container share an encoding, since one name alone is too short to tell it.
pub fn decoded_names(names: &[&[u8]], named: Option<&'static Encoding>) -> Vec<String> {
    let legacy = names.iter().copied().filter(|name| str::from_utf8(name).is_err());
    let encoding = decode(&legacy.take(500).collect::<Vec<_>>().join(&b'\n'), named).encoding;
    names.iter().map(|name| decode(name, Some(encoding)).text.nfc().collect()).collect()
}
