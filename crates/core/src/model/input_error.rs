use std::{fmt, io, path::Path};

/// Something that the user gave us is wrong: where, what, and what to do next.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    message: String,
    hint: Option<String>,
}

impl InputError {
    #[doc(hidden)]
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { message: cause.to_string(), hint: None }
    }

    #[doc(hidden)]
    pub fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.display()))
    }

    #[doc(hidden)]
    pub fn at_line(path: &Path, line: usize, cause: impl fmt::Display) -> Self {
        Self::new(format_args!("{}:{line}: {cause}", path.display()))
    }

    /// A failed `action` on a file: `cannot read x.toml: No such file or directory`.
    #[doc(hidden)]
    pub fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        let cause = error.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        Self::new(format_args!("cannot {action} {}: {cause}", path.display()))
    }

    #[doc(hidden)]
    pub fn with_hint(self, hint: impl fmt::Display) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    /// What to do next.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}
