//! What a case expects of a program.

use crate::model::Content;

#[derive(Clone, Debug, Default)]
pub struct Expected {
    pub stdout: Matcher,
}

#[derive(Clone, Debug, Default)]
pub enum Matcher {
    /// Becomes `Equals` when the case is made ready.
    #[default]
    AskReference,
    Equals(Content),
}

impl Expected {
    pub fn output(answer: impl Into<Content>) -> Self {
        Self { stdout: Matcher::Equals(answer.into()) }
    }

    /// The whole of the right output, where that is known.
    pub fn answer(&self) -> Option<&Content> {
        match &self.stdout {
            Matcher::Equals(answer) => Some(answer),
            Matcher::AskReference => None,
        }
    }
}
