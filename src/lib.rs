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

mod cache;
#[doc(hidden)]
pub mod cli;
mod cluster;
mod compare;
mod container;
mod contest;
mod course;
mod diagnose;
mod disk;
mod harness;
mod intake;
mod judge;
mod mend;
mod model;
mod monster;
mod problem;
mod report;
mod rule;
#[allow(unsafe_code, reason = "starting and confining a process takes raw system calls")]
mod sandbox;
mod server;
mod similar;
mod source;
mod syntax;
mod term;
mod toml_file;
mod toolchain;
mod trace;

pub use judge::{Judge, JudgeError, Settings};
pub use model::{
    CaseResult, Edit, Fix, Grade, Gradebook, Hint, InputError, Language, Limits, ProblemGrades,
    Verdict,
};
pub use problem::Problem;
