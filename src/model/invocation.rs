use super::Content;

/// All that a program is given for one execution.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invocation {
    pub arguments: Vec<String>,
    /// Standard input.
    pub input: Content,
    /// Put in the working folder, under these paths.
    pub files: Vec<(String, Content)>,
}

impl Invocation {
    pub fn with_input(input: impl Into<Content>) -> Self {
        Self { input: input.into(), ..Self::default() }
    }
}
