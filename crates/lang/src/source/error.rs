//! Why a person must look at a submission before it can be built.

/// Paths and names in it are safe to show.
#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error("there is no source file")]
    Nothing,
    #[error("there is no source file ({endings}), only {files}")]
    NoSource { endings: String, files: String },
    #[error(transparent)]
    Lacked(seedjudge_core::model::LackedLanguage),
    #[error(transparent)]
    Unplaced(#[from] seedjudge_core::intake::Unplaced),
    #[error("{path} {cause}")]
    Notebook { path: String, cause: seedjudge_core::notebook::NotebookError },
    #[error("{0} is empty")]
    Empty(String),
    #[error("{path} is {format}, not source text; hand in the source")]
    NotText { path: String, format: &'static str },
    #[error("{path} ends in .txt, which Notepad adds and Windows hides; rename it to {meant}")]
    Disguised { path: String, meant: String },
    #[error("two files would be called {0}; keep one")]
    SameName(String),
    #[error("none of {0} has a main function")]
    NoMain(String),
    #[error("there are several mains, in {0}; keep only the one to grade")]
    SeveralMains(String),
    #[error("there are several mains in different languages, in {0}; keep only the one to grade")]
    SeveralLanguages(String),
    #[error("{0} mix C and C++; keep one language")]
    MixedLanguages(String),
    #[error("{path} is not valid TOML for Cargo: {cause}")]
    BadManifest { path: String, cause: String },
    #[error("{path} has dependencies ({crates}); only the standard library is available")]
    Dependencies { path: String, crates: String },
    #[error("{0} uses the package's library crate, which is not built; make lib.rs a module of it")]
    LibraryCrate(String),
}
