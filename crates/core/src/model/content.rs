use serde::{Serialize, Serializer};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// Bytes that are cheap to clone, and are hashed at most once. A case may hold a gigabyte.
#[derive(Clone, Debug, Default)]
pub struct Content(Arc<(Vec<u8>, OnceLock<blake3::Hash>)>);

impl Content {
    pub fn hash(&self) -> blake3::Hash {
        *self.0.1.get_or_init(|| blake3::hash(self))
    }
}

impl<T: Into<Vec<u8>>> From<T> for Content {
    fn from(bytes: T) -> Self {
        Self(Arc::new((bytes.into(), OnceLock::new())))
    }
}

impl Deref for Content {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0.0
    }
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

/// For digests, which need only tell two apart.
impl Serialize for Content {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.hash().to_hex().as_str().serialize(serializer)
    }
}
