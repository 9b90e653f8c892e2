use crate::model::Content;
use serde::{Deserialize, Serialize};
use std::os::unix::fs::MetadataExt;
use std::{fs, path::Path};

/// A hash of everything that a result depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key(pub(super) [u8; 32]);

impl Key {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).into())
    }

    /// `kind` keeps apart different things that happen to be made of the same parts.
    pub fn of(kind: &str, parts: impl Serialize) -> Self {
        Self::of_bytes(&postcard::to_stdvec(&(kind, parts)).expect("key parts are plain data"))
    }

    /// Of named files, in order.
    pub fn of_files<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let named: Vec<_> =
            files.into_iter().map(|(name, bytes)| (name, Self::of_bytes(bytes))).collect();
        Self::of("files", named)
    }

    /// Changes when any of these system files is replaced, edited, added or removed.
    pub fn of_stamps(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let stamp = |file: fs::Metadata| (file.len(), file.mtime(), file.mtime_nsec());
        let stamps: Vec<_> =
            paths.into_iter().map(|path| fs::metadata(path).ok().map(stamp)).collect();
        Self::of("stamps", stamps)
    }

    pub fn hex(self) -> String {
        blake3::Hash::from(self.0).to_hex().to_string()
    }
}

/// The same as [`Key::of_bytes`] gives.
impl From<&Content> for Key {
    fn from(content: &Content) -> Self {
        Self(content.hash().into())
    }
}
