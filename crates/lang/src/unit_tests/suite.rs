//! The files that one `tests` names, and the tests in them.

use crate::source::file_name;
use seedjudge_core::model::{Language, SourceFile};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framework {
    /// Functions that use `assert`.
    Asserts,
    Unity,
    Catch2,
    Doctest,
    GoogleTest,
    Rust,
    Unittest,
    Pytest,
    PythonDoctest,
    JUnit4,
    JUnit5,
}

/// What the problem file names, before a language has looked at it.
pub struct TestFolder<'a> {
    /// The name of the folder that the paths start in. Empty for the problem file's own.
    pub name: String,
    /// Text is in UTF-8 with plain line ends.
    pub files: Vec<SourceFile>,
    /// The paths of those that were named one by one, and not as part of a folder.
    pub named: Vec<String>,
    /// The paths of the folders that were named.
    pub folders: Vec<String>,
    pub provided: &'a [SourceFile],
    /// Those of `provide` that are a framework's own.
    pub provided_framework: &'a [SourceFile],
    /// Reads another file by its path from the folder. It gives no solution and no hidden test.
    pub beside: &'a dyn Fn(&str) -> Option<SourceFile>,
}

/// What is wrong with the tests, and what the teacher can do.
#[derive(Debug)]
pub struct SuiteFault {
    pub cause: String,
    pub hint: String,
    /// The machine or the problem is at fault, and not the tests.
    pub lacks_framework: bool,
}

#[derive(Clone, Debug)]
pub struct TestSuite {
    pub language: Language,
    pub framework: Framework,
    /// As in [`TestFolder`].
    pub folder: String,
    pub named: Vec<String>,
    pub folders: Vec<String>,
    /// The tests, with their helpers and data.
    pub files: Vec<SourceFile>,
    /// How many of those `tests` names, singly or by their folder. The language brought the rest.
    pub own_files: usize,
    /// The framework's own sources or jars, each under its bare name.
    pub framework_files: Vec<SourceFile>,
    /// A student's file whose path ends in one of these is a copy of the teacher's, and is left out.
    pub copies: Vec<String>,
    /// Empty until they are listed. Then in the order of the source, and each is a case.
    pub tests: Vec<UnitTest>,
    /// The ids of all that were listed, those that are no case included.
    pub listed: BTreeSet<String>,
    /// Whether a reference has passed them.
    pub is_proven: bool,
    /// A student wrote them, so a test that is switched off stays off.
    pub is_students: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UnitTest {
    /// By which its runner knows it, with any student's program. Unique, and one line.
    pub id: String,
    /// Its case's name.
    pub name: String,
    /// Its path among the suite's files.
    pub file: String,
    pub line: usize,
    /// What a student is shown of it. Where the language has braces, what is between them.
    pub code: String,
    pub weight: Option<f64>,
    pub hidden: bool,
}

impl SuiteFault {
    pub fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: hint.into(), lacks_framework: false }
    }

    pub fn lacking(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { lacks_framework: true, ..Self::new(cause, hint) }
    }
}

impl TestSuite {
    /// Asks each language that some of the files are in, the commonest first.
    pub fn read(folder: &TestFolder) -> Result<Self, SuiteFault> {
        let count = |language: Language| {
            let is_own = |file: &&SourceFile| Language::of_file(&file.path) == Some(language);
            folder.files.iter().filter(is_own).count()
        };
        let mut languages: Vec<_> = Language::all().collect();
        languages.sort_by_key(|&language| Reverse(count(language)));
        let mut first_fault = None;
        for language in languages {
            match crate::of(language).read_suite(folder) {
                Ok(Some(suite)) => return Ok(suite),
                Ok(None) => {}
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        Err(first_fault.unwrap_or_else(|| {
            let cause = "it uses none of assert, Unity, Catch2, doctest, GoogleTest, #[test], \
                unittest, pytest and JUnit";
            SuiteFault::new(cause, "name a file of unit tests, as its framework runs it")
        }))
    }

    /// With all the folder's files. The language then adds what else they need.
    pub fn of(folder: &TestFolder, language: Language, framework: Framework) -> Self {
        let copy = |file: &SourceFile| match folder.named.contains(&file.path) {
            true => file_name(&file.path).to_owned(),
            false => format!("{}/{}", folder.name, file.path).trim_start_matches('/').to_owned(),
        };
        Self {
            language,
            framework,
            folder: folder.name.clone(),
            named: folder.named.clone(),
            folders: folder.folders.clone(),
            files: folder.files.clone(),
            own_files: folder.files.len(),
            framework_files: Vec::new(),
            copies: folder.files.iter().map(copy).collect(),
            tests: Vec::new(),
            listed: BTreeSet::new(),
            is_proven: false,
            is_students: false,
        }
    }

    pub fn suits(&self, language: Language) -> bool {
        self.language == language || crate::of(language).runs_tests_in(self.language)
    }

    /// The teacher's file that this one of a student's is a copy of.
    pub fn original_of(&self, path: &str) -> Option<&SourceFile> {
        let ends_in = |end: &&String| {
            path.strip_suffix(*end).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
        };
        self.copies.iter().find(ends_in)?;
        self.files.iter().find(|file| file_name(&file.path) == file_name(path))
    }

    /// The path and the text of each file that is code.
    pub fn sources(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let is_code = |file: &&SourceFile| crate::syntax::grammar_for(&file.path).is_some();
        self.files.iter().filter(is_code).map(|it| (&*it.path, String::from_utf8_lossy(&it.bytes)))
    }
}
