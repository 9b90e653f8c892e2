//! The flags that several commands share, so that they mean the same in each.

use super::Failure;
use seedjudge_core::intake;
use seedjudge_core::model::{InputError, Submission};
use seedjudge_judge::problem::Problem;
use seedjudge_judge::{Judge, Settings};
use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(clap::Args, Clone, Copy)]
pub struct JudgeArgs {
    /// Run at most this many programs at once [default and limit: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Build and run everything again, whatever the cache holds
    #[arg(long)]
    pub fresh: bool,
    /// Apply limits only: programs can then read the answers, and any file that you can
    #[arg(long)]
    pub no_sandbox: bool,
}

impl JudgeArgs {
    pub fn judge(self) -> Result<Judge, Failure> {
        let mut settings = Settings::default();
        settings.jobs = self.jobs;
        settings.fresh = self.fresh;
        settings.no_sandbox = self.no_sandbox;
        Ok(Judge::new(settings)?)
    }
}

/// One judge for a whole command, whose sandbox starts when it is first needed.
pub struct LazyJudge {
    args: JudgeArgs,
    started: Option<Judge>,
}

impl LazyJudge {
    pub fn new(args: JudgeArgs) -> Self {
        Self { args, started: None }
    }

    pub fn with_tests_listed(&mut self, problem: Problem) -> Result<Problem, Failure> {
        if problem.suite.test_suites().next().is_none() {
            return Ok(problem);
        }
        let judge = match &self.started {
            Some(judge) => judge,
            None => self.started.insert(self.args.judge()?),
        };
        Ok(judge.list_tests(problem)?)
    }

    pub fn into_judge(self) -> Result<Judge, Failure> {
        self.started.map_or_else(|| self.args.judge(), Ok)
    }
}

#[derive(clap::Args, Clone)]
pub struct ProblemArg {
    /// A problem file, an ICPC package, or a name in ./problems/ [default: the folder's name]
    #[arg(long, short, value_name = "P")]
    pub problem: Option<PathBuf>,
}

impl ProblemArg {
    pub fn with_submission(&self, path: &Path) -> Result<(Problem, Submission), InputError> {
        let problem = self.for_path(path);
        // A mistyped path is the better thing to say than that it names no problem.
        let submission = intake::submission(
            path,
            problem.as_ref().map(seedjudge_judge::reading_of).unwrap_or_default(),
        )?;
        Ok((problem?, submission))
    }

    /// The problem that was named, or else the one that `path` or a folder above it is named
    /// after, or else the only one that there is.
    pub fn for_path(&self, path: &Path) -> Result<Problem, InputError> {
        if let Some(problem) = &self.problem {
            return Problem::find(problem);
        }
        let library = Problem::library();
        let whole_path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        // The folders come first: a student's file may be named after another problem.
        let folders = whole_path
            .ancestors()
            .filter(|ancestor| ancestor.is_dir())
            .take(3)
            .filter_map(Path::file_name);
        let named = folders.chain(path.file_stem()).find_map(|name| problem_named(&library, name));
        match (named, &library[..]) {
            (Some(problem), _) | (None, [problem]) => Problem::find(problem),
            _ => Err(InputError::new(format_args!(
                "cannot tell which problem {} is for",
                path.display()
            ))
            .with_hint(
                "name it with --problem, or name the folder after a problem in ./problems/",
            )),
        }
    }
}

pub fn problem_named<'a>(library: &'a [PathBuf], name: &OsStr) -> Option<&'a PathBuf> {
    library.iter().find(|path| path.file_name() == Some(name) || path.file_stem() == Some(name))
}
