//! Who reads a view, and so what goes into it.

use seedjudge_core::model::{CaseRecord, CaseResult, HIDDEN_NOTE, Hint};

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
        self.sees_hidden_cases() || !(record.hidden || result.hidden || record.beside_hidden)
    }

    pub(super) fn sees_hint(self, hint: &Hint) -> bool {
        self.sees_hints() && (self.sees_hidden_cases() || !hint.is_withheld())
    }

    pub(super) fn sees_note(self, note: &str) -> bool {
        self.sees_hidden_cases() || !note.starts_with(HIDDEN_NOTE)
    }
}
