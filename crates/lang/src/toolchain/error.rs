use seedjudge_sandbox::SandboxError;
use std::sync::Arc;

/// Something kept a program from being built that is no fault of the program.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BuildError {
    #[error("the test framework does not build: {0}")]
    Framework(String),
    #[error("seedjudge's own code for calls and tests does not build with this program: {0}")]
    Harness(String),
    #[error("there is no {command} on PATH: install {package}")]
    Missing { command: String, package: String },
    #[error(
        "the command `{0}` is not among the system's tools or the group's `files`: install it, and list it in `programs` under [sandbox]"
    )]
    UnknownCommand(String),
    #[error("{command} does not work: {cause}")]
    Broken { command: String, cause: Box<Self> },
    #[error("{language} needs a linker, and {cause}")]
    NoLinker { language: String, cause: Box<Self> },
    #[error("{cause}. Correct [languages.{id}] in the problem file{advice}", advice = advice_on(.unread))]
    Misdescribed { id: String, cause: Box<Self>, unread: Option<String> },
    #[error(
        "no program has built as [languages.{id}] says, so the fault may be there and not in this one ({complaint}). \
         Add `trial` to it: the source of a program that prints ok"
    )]
    Unproven { id: String, complaint: String },
    /// It does not say what or where it is. Holds what it said instead.
    #[error("{0}")]
    Unidentified(String),
    #[error("a trial build failed in the sandbox: {0}")]
    TrialBuild(String),
    #[error("a trial program failed in the sandbox: {0}")]
    TrialProgram(String),
    #[error("{0} wrote no program: check the problem's flags")]
    NoOutput(String),
    #[error("{command} crashed with signal {signal}")]
    Crashed { command: String, signal: i32 },
    #[error(
        "{0} sat idle for over twice `build_time`: raise that under [limits] if the disk is slow"
    )]
    Hung(String),
    #[error("{path} {cause}, so its `main` cannot be found")]
    Unparsed { path: String, cause: crate::syntax::Unparsed },
    #[error(transparent)]
    Sandbox(Arc<SandboxError>),
}

fn advice_on(unread: &Option<String>) -> String {
    match unread {
        Some(path) => format!(": add readable = [{path:?}]"),
        None => {
            ": check `build` and `run`, or list what else they must read in `readable`".to_owned()
        }
    }
}

impl From<SandboxError> for BuildError {
    fn from(error: SandboxError) -> Self {
        Self::Sandbox(Arc::new(error))
    }
}

impl From<std::io::Error> for BuildError {
    fn from(error: std::io::Error) -> Self {
        SandboxError::from(error).into()
    }
}
