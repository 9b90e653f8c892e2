//! The grammars, and the files that each one reads.

use seedjudge_core::model::{Language, is_header};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grammar {
    C,
    Cpp,
    Rust,
    Python,
    Java,
}

impl Grammar {
    pub fn of_language(language: Language) -> Option<Self> {
        match language {
            Language::C => Some(Self::C),
            Language::Cpp => Some(Self::Cpp),
            Language::Rust => Some(Self::Rust),
            Language::Python => Some(Self::Python),
            Language::Java => Some(Self::Java),
            _ => None,
        }
    }

    /// By the file's ending. C++'s grammar reads the headers of both languages.
    pub fn of_file(path: &str) -> Option<Self> {
        if is_header(path) { Some(Self::Cpp) } else { Self::of_language(Language::of_file(path)?) }
    }

    pub(super) fn tables(self) -> tree_sitter::Language {
        match self {
            Self::C => tree_sitter_c::LANGUAGE.into(),
            Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Self::Rust => tree_sitter_rust::LANGUAGE.into(),
            Self::Python => tree_sitter_python::LANGUAGE.into(),
            Self::Java => tree_sitter_java::LANGUAGE.into(),
        }
    }
}
