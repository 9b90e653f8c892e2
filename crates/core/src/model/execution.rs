use super::{Dialogue, Forbidden};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What happened when one program ran once. Facts only: the verdict is derived from them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Execution {
    pub end: End,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    pub stdout: Vec<u8>,
    /// Only its start is kept.
    pub stderr: Vec<u8>,
    /// Of the files that it left, those that are judged, in order of their paths.
    pub written: Vec<WrittenFile>,
    /// What the sandbox last refused it. It may have carried on regardless.
    pub forbidden: Option<Forbidden>,
    /// Where its input was typed. The judge then leaves the prompts out of `stdout`.
    pub dialogue: Option<Dialogue>,
    /// Where it ran in steps, those that it finished. `cpu` and `wall` are then of what came after.
    pub steps: Vec<Step>,
}

/// A stretch of an execution that had the time limit to itself, and ended with a report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// Absent where other code than the runner wrote it.
    pub report: Option<String>,
    /// How many bytes had gone to standard output and to standard error by its end.
    pub printed: [usize; 2],
    pub cpu: Duration,
    pub wall: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenFile {
    pub path: String,
    /// Absent for a link, a folder or anything else that is not a plain file.
    pub bytes: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    /// It went past a limit, whether or not the sandbox had to stop it.
    Exceeded(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Stdout,
    Stderr,
    Disk,
    Threads,
}

impl Execution {
    /// All of its standard output, prompts included.
    pub fn printed(&self) -> &[u8] {
        self.dialogue.as_ref().map_or(&self.stdout, |dialogue| &dialogue.printed)
    }

    /// Where an offset into `stdout` is in [`Self::printed`].
    pub fn offset_in_printed(&self, offset: usize) -> usize {
        let Some(dialogue) = &self.dialogue else { return offset };
        let Some((piece, within)) = dialogue.locate(offset) else { return dialogue.printed.len() };
        within + dialogue.start_of(piece)
    }

    pub fn succeeded(&self) -> bool {
        self.end == End::Exited(0)
    }
}

impl Default for End {
    fn default() -> Self {
        Self::Exited(0)
    }
}

/// What the judge tells a progress display while it works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The compiler ran for one submission.
    Built,
    /// A submission ran on one case. An execution found in the cache is not announced.
    Executed,
    /// One submission has its grade.
    Graded,
}
