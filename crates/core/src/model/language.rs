use arrayvec::ArrayString;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A language that programs can be written in. In JSON it is its [`id`](Self::id).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// Java, built with `javac`.
    Java,
    /// Any other, such as one that a problem describes. Its [`id`](Self::id) tells which.
    Other(OtherLanguage),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OtherLanguage(ArrayString<32>);

impl Language {
    /// The name in problem files and in JSON.
    pub fn id(&self) -> &str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Rust => "rust",
            Self::Python => "python",
            Self::Java => "java",
            Self::Other(OtherLanguage(id)) => id,
        }
    }

    /// Whether a character is a number, and any number but 0 is true.
    pub(crate) fn has_loose_scalars(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether its harness prints an object in a form that can be compared part by part.
    pub(crate) fn prints_debug_text(self) -> bool {
        self == Self::Rust
    }

    /// Nothing unless `id` is a short word of letters, digits, `-`, `_`, `+` and `#`.
    #[doc(hidden)]
    pub fn with_id(id: &str) -> Option<Self> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_+#".contains(c);
        if id.is_empty() || !id.chars().all(is_plain) {
            return None;
        }
        let id = ArrayString::from(&id.to_ascii_lowercase()).ok()?;
        let variants = [Self::C, Self::Cpp, Self::Rust, Self::Python, Self::Java];
        let variant = variants.into_iter().find(|variant| variant.id() == id.as_str());
        Some(variant.unwrap_or(Self::Other(OtherLanguage(id))))
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::with_id(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("this is not the id of a language"))
    }
}

/// Whose `rand()` a program gets, whatever the host has.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Rand {
    /// The GNU C library's, as on most of Linux.
    #[default]
    Glibc,
    /// Microsoft's, as in Visual C++ and MinGW.
    Msvc,
}

impl Rand {
    pub const ALL: [Self; 2] = [Self::Glibc, Self::Msvc];

    /// The name in problem files and in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Glibc => "glibc",
            Self::Msvc => "msvc",
        }
    }
}
