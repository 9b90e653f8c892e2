//! An online-judge style autograder: it builds students' programs, runs them in a sandbox that
//! needs no root, and says why they fail.
//!
//! The library loads a [`Problem`], grades a class with a [`Judge`], and reads a [`Gradebook`].
//! Everything else is in the `seedjudge` command.
//!
//! ```
//! use seedjudge::{Judge, Problem, Settings, Verdict};
//!
//! let problem = Problem::load("problems/cards.toml")?;
//! let gradebook = Judge::new(Settings::default())?.grade_class(problem, "submissions/cards")?;
//!
//! let grades = &gradebook.problems[0].submissions;
//! for grade in grades {
//!     println!("{} {} {:?}", grade.id, grade.verdict, grade.score);
//! }
//! assert!(grades.iter().any(|grade| grade.verdict == Verdict::Accepted));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The sandbox starts your executable again as its launcher, and takes over before `main` runs.
//! That needs no set-up, but the crate must be linked into the executable, not loaded as a plug-in.
#![warn(missing_docs)]

#[doc(hidden)]
pub mod cli;

pub use seedjudge_core::model::{
    CaseResult, Cause, Edit, Fix, Grade, Gradebook, Hint, InputError, Language, Limits,
    ProblemGrades, Verdict,
};
pub use seedjudge_judge::problem::Problem;
pub use seedjudge_judge::{Judge, JudgeError, Settings};
