//! From a problem and its submissions to grades: plans, workers, verdicts and scores.

mod attempt;
mod cells;
mod check;
mod checker;
mod commands;
mod complaint;
mod error;
mod executor;
mod expectation;
mod explain;
mod fix;
mod fixed_paths;
mod grade;
mod listed_cases;
mod make_case;
mod memory_check;
mod options;
mod plan;
pub mod pool;
mod prepare;
mod prepared;
mod probe;
pub mod problem;
mod program;
mod ready_case;
mod records;
mod reference;
mod result_forms;
mod rewritten;
mod rules;
mod runner;
mod samples;
mod score;
mod second_run;
mod shrink;
mod stress;
mod student_tests;
mod time_limit;
mod trying;
mod unit_tests;
mod verdict;
mod watch;
mod write_up;

pub use check::{Finding, Level};
pub use error::JudgeError;
pub use fix::{Obstacle, Searched, needs_fix};
pub use options::{Explain, GradeOptions, Settings};
pub use prepared::{Prepared, ReadyCase, program_of};
pub use program::handed_in;
pub use score::max_score;
pub use stress::{Counterexample, Search, Stressed};
#[doc(hidden)]
pub use trying::{OwnRun, TRY_TIME_LIMIT_MS, Tried};
#[doc(hidden)]
pub use unit_tests::Listing;

use crate::problem::Problem;
use executor::Executor;
use seedjudge_core::intake;
use seedjudge_core::model::{Event, Gradebook, Isolation, ProblemGrades, Submission};
use seedjudge_lang::toolchain::Toolchains;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// Builds, runs and grades programs. Any number of threads may share one.
pub struct Judge {
    executor: Arc<Executor>,
}

impl Judge {
    /// Starts the sandbox. Fails on a machine that cannot protect files and the network.
    pub fn new(settings: Settings) -> Result<Self, JudgeError> {
        Ok(Self { executor: Arc::new(Executor::new(settings)?) })
    }

    /// Grades every submission in a folder, an archive or an LMS download.
    ///
    /// A submission that cannot be judged is no error: it gets [`JE`](crate::Verdict::JudgeError) and no score.
    pub fn grade_class(
        &self,
        problem: Problem,
        class: impl AsRef<Path>,
    ) -> Result<Gradebook, JudgeError> {
        let submissions = intake::class(class.as_ref(), reading_of(&problem))?.submissions;
        let grades =
            self.grade(&self.prepare(problem)?, &submissions, &GradeOptions::default(), &|_| {});
        Ok(self.gradebook(vec![grades]))
    }

    #[doc(hidden)]
    pub fn prepare(&self, problem: Problem) -> Result<Prepared, JudgeError> {
        prepare::all_cases(&self.executor, problem)
    }

    #[doc(hidden)]
    pub fn grade(
        &self,
        prepared: &Prepared,
        submissions: &[Submission],
        options: &GradeOptions,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> ProblemGrades {
        grade::grade(prepared, submissions, options, on_event)
    }

    #[doc(hidden)]
    pub fn protect_folder_of(&self, path: &Path) {
        self.executor.protect_folder_of(path);
    }

    #[doc(hidden)]
    pub fn jobs(&self) -> usize {
        self.executor.jobs
    }

    #[doc(hidden)]
    pub fn isolation(&self) -> Isolation {
        self.executor.sandbox.isolation()
    }

    #[doc(hidden)]
    pub fn toolchains(&self) -> &Toolchains {
        &self.executor.toolchains
    }

    #[doc(hidden)]
    pub fn gradebook(&self, problems: Vec<ProblemGrades>) -> Gradebook {
        let grades = problems.iter().flat_map(|problem| &problem.submissions);
        let built: BTreeSet<_> = grades
            .filter(|grade| grade.build.is_some())
            .filter_map(|grade| grade.language)
            .collect();
        let version = |language| Some((language, self.toolchains().version_of(language)?));
        let compilers = built.into_iter().filter_map(version).collect();
        Gradebook { format: Gradebook::FORMAT, sandbox: self.isolation(), compilers, problems }
    }
}

/// How submissions to this problem are taken in.
#[doc(hidden)]
pub fn reading_of(problem: &Problem) -> intake::Reading<'_> {
    intake::Reading {
        encoding: problem.build.encoding,
        languages: &problem.build.languages,
        wanted: intake::Wanted(&problem.build.hand_in),
        tests: &problem.build.student_tests,
    }
}
