use super::{Content, Excerpt};
use serde::{Deserialize, Serialize};

/// All that a program is given for one execution. Keys and digests hash the whole of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Invocation {
    pub arguments: Vec<String>,
    /// Standard input.
    pub input: Content,
    /// Put in the working folder, under these paths.
    pub files: Vec<(String, Content)>,
    /// The number of the call, the code or the unit test that runs in place of `main`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probe: Option<usize>,
}

impl Invocation {
    pub fn with_input(input: impl Into<Content>) -> Self {
        Self { input: input.into(), ..Self::default() }
    }

    /// Whether an input file could say all of it.
    pub fn is_plain(&self) -> bool {
        self.arguments.is_empty() && self.files.is_empty() && self.probe.is_none()
    }
}

/// One of an invocation's files, as a gradebook keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GivenFile {
    pub path: String,
    pub start: Excerpt,
}
