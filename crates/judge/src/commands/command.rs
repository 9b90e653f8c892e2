//! What `run`, `files` and `results` say.

use crate::unit_tests::Listing;
use glob::Pattern;
use seedjudge_core::cache::Key;
use seedjudge_core::compare::glob_matches;
use seedjudge_core::model::{Limits, SourceFile, text::shell_word};
use seedjudge_lang::source::file_name;

#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub words: Vec<String>,
    /// The teacher's.
    pub files: Vec<SourceFile>,
    pub results: ResultsIn,
    /// For the whole of one run.
    pub limits: Limits,
    /// The group has no `points`, so its results say what it is worth.
    pub takes_points: bool,
    /// Hidden tests lie beside the student's code, which could put them in any message.
    pub has_hidden_tests: bool,
    /// What the reference's run gave, with the results' own points as weights.
    pub listing: Option<Listing>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ResultsIn {
    ExitStatus,
    Tap,
    JUnit(Pattern),
    Gradescope(Pattern),
}

impl Command {
    pub const AUTOGRADER: &str = "run_autograder";

    /// Whether it is Gradescope's, and so finds its files under `/autograder`.
    pub fn is_autograder(&self) -> bool {
        self.words.first().is_some_and(|program| file_name(program) == Self::AUTOGRADER)
    }

    /// Students never get an autograder's source, so it often holds a solution.
    pub fn may_be_handed_out(&self) -> bool {
        !self.has_hidden_tests && !self.is_autograder()
    }

    /// As it would be typed.
    pub fn line(&self) -> String {
        self.words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
    }

    /// Of all that it does with a submission.
    pub fn key(&self) -> Key {
        let files = Key::of_files(self.files.iter().map(SourceFile::named_bytes));
        Key::of("command", (&self.words, files, self.results.as_written(), self.limits))
    }

    /// By its path in the working folder.
    pub fn is_results_file(&self, path: &str) -> bool {
        let folder = if self.is_autograder() { ".autograder/results/" } else { "" };
        path.strip_prefix(folder).is_some_and(|path| self.results.names(path))
    }
}

impl ResultsIn {
    pub fn as_written(&self) -> Option<&str> {
        match self {
            Self::ExitStatus => None,
            Self::Tap => Some("tap"),
            Self::JUnit(files) | Self::Gradescope(files) => Some(files.as_str()),
        }
    }

    pub fn names(&self, path: &str) -> bool {
        match self {
            Self::ExitStatus | Self::Tap => false,
            Self::JUnit(files) | Self::Gradescope(files) => glob_matches(files.as_str(), path),
        }
    }
}
