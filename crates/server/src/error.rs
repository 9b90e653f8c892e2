use crate::store::DatabaseError;
use seedjudge_core::model::InputError;
use seedjudge_judge::JudgeError;

#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Judge(#[from] JudgeError),
    #[error("the database failed: {0}")]
    Store(#[from] DatabaseError),
    #[error("a page could not be made: {0:#}")]
    Render(#[from] minijinja::Error),
    #[error(transparent)]
    System(#[from] std::io::Error),
}

impl ServerError {
    /// The cause, and what to do about it where that is known.
    pub fn with_remedy(&self) -> String {
        let hint = if let Self::Input(error) = self { error.hint() } else { None };
        hint.map_or_else(|| self.to_string(), |hint| format!("{self}; {hint}"))
    }
}
