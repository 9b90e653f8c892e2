use seedjudge_core::model::InputError;
use seedjudge_lang::toolchain::BuildError;
use seedjudge_sandbox::SandboxError;

/// Why nothing could be judged. A submission's own failure is a verdict, never one of these.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    /// The class, the problem or one of the problem's own programs is at fault.
    #[error(transparent)]
    Problem(#[from] InputError),
    /// This machine cannot protect files and the network from submissions.
    #[error("{0}")]
    Unprotected(String),
    /// The sandbox or a compiler failed.
    #[error("{0}")]
    Machine(String),
}

impl From<SandboxError> for JudgeError {
    fn from(error: SandboxError) -> Self {
        match error {
            SandboxError::Unprotected(_) => Self::Unprotected(error.to_string()),
            _ => Self::Machine(error.to_string()),
        }
    }
}

impl From<BuildError> for JudgeError {
    fn from(error: BuildError) -> Self {
        Self::Machine(error.to_string())
    }
}
