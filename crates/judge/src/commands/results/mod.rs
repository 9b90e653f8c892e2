//! Reading the results that a command gave, in any of their formats. Pure.

pub mod gradescope;
pub mod junit;
pub mod tap;

use super::ResultsIn;
use crate::complaint::one_line;
use seedjudge_core::model::{End, Execution, Limit, Size, text::decode};
use std::collections::HashMap;

/// Of all the results of one run. A real suite's are a few hundred kilobytes.
const MOST_BYTES: usize = 8 << 20;
/// Each becomes a case of every grade.
const MOST_TESTS: usize = 5000;

#[derive(Debug, Default, PartialEq)]
pub struct Results {
    pub tests: Vec<TestResult>,
    /// Gradescope's score for the whole, which goes before those of the tests.
    pub total: Option<TestResult>,
    /// Why the tests were given up, in the command's own words.
    pub bailed_out: Option<String>,
    /// Why there may be other results than these.
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Doubt {
    #[error("{planned} results were planned, and {given} given")]
    Plan { planned: usize, given: usize },
    #[error("a result does not start its line, since something else was printed before it")]
    Interleaved,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TestResult {
    pub name: String,
    /// How many earlier results have this name.
    pub namesakes: usize,
    pub status: Status,
    /// What it said about itself, the gist first.
    pub message: String,
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Status {
    Passed,
    #[default]
    Failed,
    Skipped,
    /// TAP's mark for a test that is not expected to pass yet.
    ToDo {
        passed: bool,
    },
}

impl TestResult {
    /// Unique in its run, and the same with every program.
    pub fn id(&self) -> String {
        format!("{}:{}", self.namesakes + 1, self.name)
    }
}

/// An error says what is wrong with them. Where there are none, that is no error.
pub fn read(place: &ResultsIn, execution: &Execution) -> Result<Results, String> {
    let mut results = match place {
        ResultsIn::ExitStatus => Results::default(),
        ResultsIn::Tap => tap::read(&String::from_utf8_lossy(whole_lines(execution)?)),
        ResultsIn::JUnit(_) => {
            let mut tests = Vec::new();
            for (path, text) in files(execution)? {
                tests.extend(junit::read(&text).map_err(|why| malformed(path, "JUnit XML", &why))?);
            }
            Results { tests, ..Results::default() }
        }
        ResultsIn::Gradescope(_) => match &files(execution)?[..] {
            [] => Results::default(),
            [(path, text)] => {
                gradescope::read(text).map_err(|why| malformed(path, "Gradescope's JSON", &why))?
            }
            _ => return Err("`results` names several JSON files".into()),
        },
    };
    if results.tests.len() > MOST_TESTS {
        return Err(format!("there are more than {MOST_TESTS} results"));
    }
    let mut seen = HashMap::new();
    for test in &mut results.tests {
        test.name = one_line(&test.name);
        test.namesakes = *seen.entry(test.name.clone()).and_modify(|it| *it += 1).or_insert(0);
    }
    Ok(results)
}

fn malformed(path: &str, format: &str, why: &str) -> String {
    format!("{path} is not {format}: {}", one_line(why))
}

fn too_large() -> String {
    format!("the results are over {}, or over the limit on output", Size(MOST_BYTES as u64))
}

/// A command that was stopped may have been in the middle of a line.
fn whole_lines(Execution { stdout, end, .. }: &Execution) -> Result<&[u8], String> {
    match end {
        _ if stdout.len() > MOST_BYTES => Err(too_large()),
        End::Exceeded(Limit::Stdout) => Err(too_large()),
        End::Exited(0) => Ok(stdout),
        _ => Ok(&stdout[..memchr::memrchr(b'\n', stdout).unwrap_or(0)]),
    }
}

/// Without the empty ones, which a shell makes before the tests have started.
fn files(execution: &Execution) -> Result<Vec<(&str, String)>, String> {
    let (mut files, mut size) = (Vec::new(), 0);
    for file in &execution.written {
        let path = file.path.trim_start_matches(".autograder/results/");
        let bytes = file.bytes.as_ref().ok_or_else(|| format!("{path} is not a plain file"))?;
        size += bytes.len();
        if size > MOST_BYTES {
            return Err(too_large());
        }
        if !bytes.trim_ascii().is_empty() {
            files.push((path, decode(bytes, None).text.into_owned()));
        }
    }
    Ok(files)
}
