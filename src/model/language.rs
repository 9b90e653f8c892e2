use super::description::{Description, KNOWN};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A language that programs can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Language {
    /// C, built with `gcc`.
    C,
    /// C++, built with `g++`.
    Cpp,
    /// Rust, built with `rustc`.
    Rust,
    /// Python 3.
    Python,
}

impl Language {
    pub(crate) const ALL: [Self; 4] = [Self::C, Self::Cpp, Self::Rust, Self::Python];

    /// The name in problem files and in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Rust => "rust",
            Self::Python => "python",
        }
    }

    pub(crate) fn description(self) -> &'static Description {
        KNOWN.built_in.iter().find(|it| it.id == self).expect("each variant is described")
    }

    /// The endings of its source files, the usual one first.
    pub(crate) fn extensions(self) -> &'static [String] {
        &self.description().extensions
    }

    /// The language that a file's ending stands for, in any letter case. Headers have none.
    pub(crate) fn of_file(path: &str) -> Option<Self> {
        KNOWN.built_in.iter().find(|language| language.owns(path)).map(|language| language.id)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.description().name)
    }
}

/// Whose `rand()` a program gets, whatever the host has.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rand {
    /// The GNU C library's, as on most of Linux.
    #[default]
    Glibc,
    /// Microsoft's, as in Visual C++ and MinGW.
    Msvc,
}

impl Rand {
    pub(crate) const ALL: [Self; 2] = [Self::Glibc, Self::Msvc];

    /// The name in problem files and in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Glibc => "glibc",
            Self::Msvc => "msvc",
        }
    }
}
