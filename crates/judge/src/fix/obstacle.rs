//! Why a search could not run, which is not the same as finding nothing.

use crate::error::JudgeError;

/// For the teacher. Each goes on from "No fix is looked for, since".
#[derive(Clone, Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("the problem has `student_tests`")]
    StudentTests,
    #[error("the problem has `run`")]
    Command,
    #[error("seedjudge cannot change programs in this language")]
    Language,
    #[error("the program is larger than {} KiB", super::LARGEST_PROGRAM_BYTES >> 10)]
    TooLarge,
    #[error("no changed copy of the program builds under the problem's flags")]
    NoCopyBuilds,
    #[error("no case fails when it is run again: the fault is a broken rule, or comes and goes")]
    NoFailure,
    #[error("the judge failed: {0}")]
    Judge(#[from] JudgeError),
}
