use super::Language;

/// One file of a submission or of a problem's own program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// Relative, with `/` between its parts, and no `.` or `..` among them.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl SourceFile {
    pub fn named_bytes(&self) -> (&str, &[u8]) {
        (&self.path, &self.bytes)
    }
}

/// One student's work as it was handed in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Submission {
    /// Unique in its class.
    pub id: String,
    pub name: String,
    /// The path that `seedjudge diff` takes for it, as the student or the teacher would type it.
    pub origin: String,
    pub files: Vec<SourceFile>,
    pub notes: Vec<String>,
    /// The LMS marked it as late.
    pub late: bool,
    /// Why it cannot be judged at all, which makes it `JE`.
    pub unusable: Option<String>,
}

/// Sources that are ready for a compiler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub language: Language,
    /// Everything that the build may read, repaired, with line numbers unchanged.
    pub files: Vec<SourceFile>,
    /// The paths to compile: each C or C++ unit, or the one root of a Rust or Python program.
    pub units: Vec<String>,
    /// What it finds in its working folder when it runs.
    pub data: Vec<SourceFile>,
    /// The Rust edition that its `Cargo.toml` asks for.
    pub edition: Option<String>,
    /// What was repaired or left out.
    pub notes: Vec<String>,
}

impl Program {
    /// With no files yet.
    pub fn new(language: Language) -> Self {
        let (files, units, data, notes) = Default::default();
        Self { language, files, units, data, edition: None, notes }
    }

    pub fn of_one_file(language: Language, path: &str, text: &str) -> Self {
        let files = vec![SourceFile { path: path.to_owned(), bytes: text.into() }];
        Self { files, units: vec![path.to_owned()], ..Self::new(language) }
    }
}
