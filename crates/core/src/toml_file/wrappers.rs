//! Two ways to read any value: with its place in the file, and in any letter case.

use schemars::JsonSchema;
use serde::de::{Deserializer, IntoDeserializer};
use serde::{Deserialize, Serialize};
use std::ops::Deref;
use toml::Spanned;

/// For a value that can turn out wrong after it is read, as a path can.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(description = "")]
pub struct Located<T> {
    #[schemars(with = "T")]
    spanned: Spanned<T>,
}

impl<T> Located<T> {
    pub fn offset(&self) -> usize {
        self.spanned.span().start
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.spanned.get_ref()
    }
}

/// For a file that is being written.
impl<T> From<T> for Located<T> {
    fn from(value: T) -> Self {
        Self { spanned: Spanned::new(0..0, value) }
    }
}

/// One of an enum's lowercase names, so that `"Exact"` reads as `"exact"`.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(description = "")]
pub struct AnyCase<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for AnyCase<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?.to_lowercase();
        T::deserialize(name.into_deserializer()).map(Self)
    }
}
