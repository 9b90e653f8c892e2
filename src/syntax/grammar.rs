//! The grammars, and the files that each one reads.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grammar {
    C,
    Cpp,
    Rust,
    Python,
    Java,
}

impl Grammar {
    /// By the file's ending, in any letter case. C++'s grammar reads the headers of both languages.
    pub fn of_file(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" | "h" | "hpp" | "hh" | "hxx" | "h++" | "inc" | "inl"
            | "ipp" | "tpp" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            "py" | "py3" => Some(Self::Python),
            "java" => Some(Self::Java),
            _ => None,
        }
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
