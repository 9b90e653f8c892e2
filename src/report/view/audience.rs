//! Who reads a view, and so what goes into it.

use crate::model::{CaseRecord, CaseResult, Hint};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Or a contest's judge.
    Teacher,
    /// Or a contest's team. Each field is something that has been released to them.
    Student { hints: bool, hidden_cases: bool },
}

impl Audience {
    pub const STUDENT_AFTER_RELEASE: Self = Self::Student { hints: true, hidden_cases: true };

    /// The teacher's paths, a checker's message for the jury, and why the judge failed.
    pub fn is_teacher(self) -> bool {
        self == Self::Teacher
    }

    pub fn sees_hints(self) -> bool {
        matches!(self, Self::Teacher | Self::Student { hints: true, .. })
    }

    pub fn sees_hidden_cases(self) -> bool {
        matches!(self, Self::Teacher | Self::Student { hidden_cases: true, .. })
    }

    pub(super) fn sees_case(self, record: &CaseRecord, result: &CaseResult) -> bool {
        self.sees_hidden_cases() || !(record.hidden || result.hidden)
    }

    pub(super) fn wording_of(self, hint: &Hint) -> Option<&str> {
        match &hint.withheld_text {
            _ if !self.sees_hints() => None,
            Some(fixed) if !self.sees_hidden_cases() => Some(fixed),
            _ => Some(&hint.text),
        }
    }
}
