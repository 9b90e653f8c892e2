//! How a command ends: its exit status, and the error that it prints.

use super::output;
use seedjudge_core::model::{InputError, text::visible_lines};
use seedjudge_grades::report::colour::{BOLD, RED, paint};
use seedjudge_judge::JudgeError;
use std::{fmt, process::ExitCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// `diff`, `stress` or `check` found a failure.
    FoundFailure = 1,
    BadInput = 2,
    /// Something could not be judged.
    NotJudged = 3,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(Debug)]
pub struct Failure {
    status: Status,
    message: String,
    hint: Option<String>,
}

impl Failure {
    /// Our fault or the machine's, not the user's.
    pub fn fault(cause: impl fmt::Display) -> Self {
        Self { status: Status::NotJudged, message: cause.to_string(), hint: None }
    }

    pub fn report(self) -> Status {
        let message = visible_lines(self.message.trim_end());
        output::remark(&format!("{} {message}", paint(RED.bold(), "error:")));
        if let Some(hint) = self.hint {
            output::remark(&format!(" {} {}", paint(BOLD, "hint:"), visible_lines(hint)));
        }
        self.status
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        let hint = error.hint().map(str::to_owned);
        Self { status: Status::BadInput, message: error.to_string(), hint }
    }
}

impl From<JudgeError> for Failure {
    fn from(error: JudgeError) -> Self {
        let hint = match error {
            JudgeError::Problem(error) => return error.into(),
            JudgeError::Unprotected(_) => {
                "`seedjudge doctor` says what is missing; --no-sandbox grades anyway, with limits only"
            }
            _ => "`seedjudge doctor` tries the sandbox and each compiler",
        };
        Self { hint: Some(hint.to_owned()), ..Self::fault(error) }
    }
}
