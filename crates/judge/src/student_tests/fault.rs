//! Why a student's tests earn nothing, in words that cannot quote the teacher's programs. Pure.

use crate::error::JudgeError;
use crate::verdict::Ruling;
use seedjudge_core::model::Verdict;
use seedjudge_core::model::text::visible;
use seedjudge_lang::unit_tests::{SuiteFault, TestSuite, UnitTest};

/// Each runs several times with every program, and has the whole time limit.
pub const MOST_TESTS: usize = 1000;
/// A longer one is a passage of the file, and no name.
const LONGEST_NAME: usize = 120;

pub enum Fault {
    Missing,
    SeveralFiles,
    /// Found in the file alone, before it met any program.
    Unfit(SuiteFault),
    NoTest,
    TooMany,
    NotBuilt(Place),
    NotLoaded(Place),
    Fails(Place, Failing),
    Unsteady(Place),
    InDoubt,
    Machine(JudgeError),
}

#[derive(Clone, Copy)]
pub enum Failing {
    Fails,
    DoesNotBuild,
    RunsOutOfTime,
}

/// Only what is in the student's file.
pub struct Place {
    test: Option<String>,
    line: Option<usize>,
}

impl Place {
    /// `said` is what a compiler or a framework said, which may name a line of the file.
    pub fn of(suite: &TestSuite, test: Option<&UnitTest>, said: &str) -> Self {
        let (path, text) = (&suite.files[0].path, String::from_utf8_lossy(&suite.files[0].bytes));
        let after_path = |(at, _)| {
            let rest: &str = &said[at + path.len()..];
            let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
            rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
        };
        let mut lines =
            said.match_indices(path).filter_map(after_path).chain(test.map(|it| it.line));
        Self {
            test: test.and_then(|test| name_in(&text, &test.name)),
            line: lines.find(|line| (1..=text.lines().count()).contains(line)),
        }
    }

    fn test(&self, file: &str) -> String {
        let test = self.test.as_ref().map_or("a test".to_owned(), |name| format!("`{name}`"));
        format!("{test} in {file}")
    }

    fn line(&self) -> String {
        self.line.map(|line| format!(": see line {line}")).unwrap_or_default()
    }
}

/// As it is, or else without the parameters and the class that a framework adds.
fn name_in(text: &str, name: &str) -> Option<String> {
    let bare = name.split(['[', '(']).next()?.rsplit(['.', ':']).next()?;
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_written = |name: &&str| {
        let stands_alone = |(at, _): (usize, _)| {
            !text[..at].ends_with(is_word) && !text[at + name.len()..].starts_with(is_word)
        };
        (1..=LONGEST_NAME).contains(&name.len()) && text.match_indices(*name).any(stands_alone)
    };
    [name, bare].into_iter().find(is_written).map(visible)
}

impl Fault {
    pub fn ruling(&self, file: &str) -> Ruling {
        let reason = match self {
            Self::Missing => format!("{file} was not handed in"),
            Self::SeveralFiles => format!("several files that differ may be {file}"),
            Self::Unfit(SuiteFault { cause, hint, .. }) => {
                visible(format!("{file} cannot run as tests: {cause}; {hint}"))
            }
            Self::NoTest => format!("{file} has no test that runs"),
            Self::TooMany => format!("{file} has more than {MOST_TESTS} tests"),
            Self::NotBuilt(place) => {
                format!("{file} does not build with a right program{}", place.line())
            }
            Self::NotLoaded(place) => {
                format!("{file} does not load with a right program{}", place.line())
            }
            Self::Fails(place, how) => {
                let how = match how {
                    Failing::Fails => "fails on",
                    Failing::DoesNotBuild => "has an error, or uses a name that is not in",
                    Failing::RunsOutOfTime => "runs out of time on",
                };
                let (test, line) = (place.test(file), place.line());
                format!("{test} {how} a right program, so no mistake counts{line}")
            }
            Self::Unsteady(place) => format!(
                "{} passes a right program once and then fails one, so no mistake counts. \
                A test must not depend on chance, or on how the program is written",
                place.test(file)
            ),
            Self::InDoubt => format!(
                "the run of {file} cannot be trusted: it may need what this machine lacks, or \
                change its framework. To see why, the teacher can name it in `tests` and run `check`"
            ),
            Self::Machine(error) => error.to_string(),
        };
        let needs_a_person = match self {
            Self::Unfit(fault) => fault.lacks_framework,
            Self::SeveralFiles | Self::InDoubt | Self::Machine(_) => true,
            _ => false,
        };
        let verdict = if needs_a_person { Verdict::JudgeError } else { Verdict::WrongAnswer };
        Ruling::failed(verdict, reason)
    }
}

impl<E: Into<JudgeError>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Machine(error.into())
    }
}
