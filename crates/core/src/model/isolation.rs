use serde::{Deserialize, Serialize};
use std::fmt;

/// How well programs were contained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SandboxLevel {
    /// `--no-sandbox`: limits only. Every report says so.
    None,
    /// Files, the network and other processes were protected.
    Full,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Isolation {
    pub level: SandboxLevel,
    /// The mechanisms in force, such as `landlock-6` and `seccomp`.
    pub layers: Vec<String>,
}

impl Isolation {
    /// The sentence that every report of an unsandboxed run carries.
    pub fn warning(&self) -> Option<&'static str> {
        (self.level == SandboxLevel::None).then_some(
            "Graded without a sandbox (--no-sandbox): programs could read the answers and any other file.",
        )
    }
}

/// Something that a program tried and the sandbox refused, though a laptop would allow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Forbidden {
    Process,
    /// Past the problem's `processes`, which this is.
    MoreProcesses(u32),
    Program,
    Network,
    LocalSocket,
    OutsideFile,
    SharedMemory,
    /// Any other system call, by its number on this machine.
    Call(i32),
}

/// A clause that can follow the reason for a failure.
impl fmt::Display for Forbidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the sandbox did not let it ")?;
        f.write_str(match self {
            Self::Process => "start another process",
            Self::MoreProcesses(most) => {
                return write!(f, "have more than {most} processes at once");
            }
            Self::Program => "run another program",
            Self::Network => "use the network",
            Self::LocalSocket => "reach a service of this machine, such as its list of users",
            Self::OutsideFile => "change a file outside its working folder",
            Self::SharedMemory => "map so much shared memory",
            Self::Call(number) => return write!(f, "make system call {number}"),
        })
    }
}
