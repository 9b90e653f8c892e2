//! Many candidates in one interpreter, since starting it costs far more than running one.

use crate::harness::{Probe, REPORT_FILE};
use crate::syntax::Tree;
use seedjudge_core::model::{Dialogue, End, Execution, Limit, Wait, WrittenFile};
use serde::Deserialize;

/// How a language runs a [`Screening`].
#[derive(Clone, Copy)]
pub struct Screener {
    /// Whether a program of this one file behaves the same when it shares an interpreter.
    pub can_screen: fn(&Tree) -> bool,
    /// The job's files, with the script to run first. It prints a line for each run, in order.
    pub files: fn(&Screening) -> Vec<(&'static str, String)>,
}

/// What one job is to run. It holds no expected value.
pub struct Screening<'a> {
    pub path: &'a str,
    /// The original comes first.
    pub sources: Vec<&'a str>,
    pub cases: Vec<ScreeningCase<'a>>,
    /// Positions in `sources` and in `cases`.
    pub runs: Vec<(usize, usize)>,
}

pub struct ScreeningCase<'a> {
    pub probe: Option<&'a Probe>,
    pub input: &'a str,
    pub arguments: &'a [String],
    /// How far the original is followed, to learn how many steps a candidate may need.
    pub original_steps: u64,
    pub output_bytes: u64,
}

pub struct Screened {
    pub execution: Execution,
    pub steps: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Ending {
    Exited,
    OutOfSteps,
    TooMuchOutput,
}

/// The ending, the exit status, the steps, the probe's report, the output and the waits for input.
type Line = (Ending, i32, u64, String, String, Vec<Wait>);

/// Those that the job finished.
pub fn results(stdout: &[u8]) -> impl Iterator<Item = Screened> {
    stdout.split(|&byte| byte == b'\n').map_while(|line| {
        let (ending, status, steps, report, printed, waits): Line =
            serde_json::from_slice(line).ok()?;
        let end = match ending {
            Ending::Exited => End::Exited(status),
            Ending::OutOfSteps => End::Exceeded(Limit::Cpu),
            Ending::TooMuchOutput => End::Exceeded(Limit::Stdout),
        };
        let written = vec![WrittenFile { path: REPORT_FILE.into(), bytes: Some(report.into()) }];
        let dialogue = Some(Dialogue::new(printed.clone().into(), waits));
        let execution =
            Execution { end, stdout: printed.into(), written, dialogue, ..Execution::default() };
        Some(Screened { execution, steps })
    })
}
