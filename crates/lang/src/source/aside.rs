//! Sources that lie beside the program and are no part of it.
//!
//! A source is set aside only while something that may be the program remains. Where the rules
//! leave several, a person decides.

use super::file::{File, Files, folder};
use super::signs::is_starter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Aside {
    #[error("it is an editor's scratch")]
    EditorScratch,
    #[error("it belongs to a build tool")]
    BuildTool,
    #[error("it is one of the student's own tests")]
    OwnTest,
    #[error("it is an editor's starter file")]
    Starter,
    #[error("it ends in .txt, and another file holds the program")]
    TextCopy,
}

/// Takes them out of `sources`, and says why.
pub fn set_aside<'f>(sources: &mut Files<'f>) -> Vec<(&'f File<'f>, Aside)> {
    use Aside::*;
    let mut aside = Vec::new();
    for reason in [EditorScratch, BuildTool, OwnTest, Starter, TextCopy] {
        if sources.len() < 2 {
            break;
        }
        let (fitting, rest): (Vec<_>, Vec<_>) =
            sources.iter().copied().partition(|file| reason.fits(file, sources));
        let needs_a_rival = matches!(reason, Starter | TextCopy);
        if !fitting.is_empty() && rest.iter().any(|file| !needs_a_rival || file.is_entry()) {
            aside.extend(fitting.into_iter().map(|file| (file, reason)));
            *sources = rest;
        }
    }
    // What only helps the tests goes with them, such as a copy of their framework.
    let tests = aside.iter().filter(|(_, reason)| *reason == OwnTest);
    let test_folders: Vec<_> = tests.map(|(file, _)| folder(file.path)).collect();
    let helps_tests = |file: &File| {
        is_in_test_folder(file)
            && test_folders
                .iter()
                .any(|tests| is_test_folder(tests) && file.path.starts_with(tests))
            && !file.is_entry()
    };
    if sources.iter().any(|file| !is_in_test_folder(file)) {
        aside.extend(sources.extract_if(.., |file| helps_tests(file)).map(|file| (file, OwnTest)));
    }
    aside
}

impl Aside {
    fn fits(self, file: &File, sources: &[&File]) -> bool {
        match self {
            // Where VS Code's Code Runner leaves whatever text was selected when it last ran.
            Self::EditorScratch => file.stem() == "tempCodeRunnerFile",
            Self::BuildTool => file.support().belongs_to_a_build_tool(file),
            Self::OwnTest => is_own_test(file, sources),
            Self::Starter => {
                // A script beside a hello-world exercise is no solution to it.
                let replaces_it = |other: &&File| {
                    other.path != file.path
                        && other.is_entry()
                        && (other.is_akin(file.language)
                            || (file.stem() == "main" && other.reads_input()))
                };
                is_starter(file, sources) && sources.iter().any(replaces_it)
            }
            Self::TextCopy => file.is_disguised() && file.is_entry(),
        }
    }
}

/// A name alone proves nothing: many a student's only program is `test.c`.
fn is_own_test(file: &File, sources: &[&File]) -> bool {
    const FRAMEWORKS: [&str; 9] = [
        "unittest",
        "pytest",
        "gtest",
        "UNITY_BEGIN",
        "RUN_TEST",
        "TEST_CASE",
        "CUnit",
        "cmocka",
        "junit",
    ];
    if !is_named_as_a_test(file) {
        return false;
    }
    let lexed = file.lexed();
    let has = |word: &str| lexed.code.contains(word);
    let others = || sources.iter().filter(|other| !is_named_as_a_test(other));
    let is_test_driver = || match (
        others().any(|other| other.is_entry()),
        others().any(|other| other.reads_input()),
    ) {
        (has_rival, true) => has_rival,
        (has_rival, false) => has("assert") && (has_rival || file.stem() != "test"),
    };
    FRAMEWORKS.into_iter().any(has) || (file.is_entry() && !file.reads_input() && is_test_driver())
}

fn is_named_as_a_test(file: &File) -> bool {
    let name = file.stem().trim_end_matches(|c: char| c.is_ascii_digit());
    let in_words = name.split(['_', '-']).any(|word| word.to_lowercase().starts_with("test"));
    in_words || name.ends_with("Test") || name.ends_with("Tests") || is_in_test_folder(file)
}

fn is_in_test_folder(file: &File) -> bool {
    is_test_folder(folder(file.path))
}

fn is_test_folder(folder: &str) -> bool {
    folder.to_lowercase().split('/').any(|name| matches!(name, "test" | "tests" | "benches"))
}
