//! The time of a job whose input is typed.
//!
//! Each line that is typed pauses the job, and each that it prints is written by itself. In a long
//! dialogue that costs more than the program's own work, and no clock tells the two apart. So such a
//! job is timed on a run of its own, with its input given whole.

use super::{Budget, Finished, Job, SandboxError};
use seedjudge_core::model::{End, Execution, Limit};
use std::time::Duration;

/// Fewer lines than this, typed and printed together, cost less than `Budget::CPU_GRACE`.
const LONG_DIALOGUE: usize = 500;

/// Many times what a line costs. It only ends a program that never ends when its input is typed.
const TIME_FOR_A_LINE: Duration = Duration::from_micros(250);

pub fn run(
    job: &Job,
    input: &[u8],
    attempt: impl Fn(&Job) -> Result<Finished, SandboxError>,
) -> Result<Finished, SandboxError> {
    let mut typed = attempt(job)?;
    if !is_long_dialogue(&typed.execution, input) {
        return Ok(typed);
    }
    let whole = attempt(&Job { is_typed: false, ..job.clone() })?.execution;
    if is_out_of_time(&whole) {
        return Ok(typed);
    }
    if is_out_of_time(&typed.execution) {
        let lines = lines_in(input) + lines_in(&whole.stdout);
        let extra = TIME_FOR_A_LINE * u32::try_from(lines).unwrap_or(u32::MAX);
        let Budget { cpu, wall, .. } = job.budget;
        let budget = Budget { cpu: cpu + extra, wall: wall + 2 * extra, ..job.budget };
        typed = attempt(&Job { budget, ..job.clone() })?;
    }
    if !is_out_of_time(&typed.execution) {
        typed.execution.cpu = typed.execution.cpu.min(whole.cpu);
        typed.execution.wall = typed.execution.wall.min(whole.wall);
    }
    Ok(typed)
}

fn is_long_dialogue(execution: &Execution, input: &[u8]) -> bool {
    let Some(dialogue) = &execution.dialogue else { return false };
    let typed = &input[..dialogue.waits.last().map_or(0, |wait| wait.typed)];
    lines_in(typed) + lines_in(&dialogue.printed) >= LONG_DIALOGUE
}

fn is_out_of_time(execution: &Execution) -> bool {
    matches!(execution.end, End::Exceeded(Limit::Cpu | Limit::Wall))
}

fn lines_in(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}
