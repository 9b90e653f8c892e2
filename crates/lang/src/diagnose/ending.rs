//! What the way a program ended says about the cause.

use super::{Cause, Finding, quoted};

pub const UNCAUGHT: &str = "an uncaught exception";

pub fn exit_status(status: i32, is_output_right: Option<bool>, advice: &str) -> Option<Finding> {
    let text = format!(
        "the output is right, but the exit status is {status}, and only 0 means success.{advice}"
    );
    is_output_right?.then(|| Finding::new(Cause::ExitStatus, text))
}

/// For a program that was stopped: whether its output had become one short piece, repeated.
pub fn endless_output(answer: &[u8], output: &[u8]) -> Option<Finding> {
    const TAIL: usize = 4096;
    if output.len() <= 2 * answer.len() {
        return None;
    }
    let tail = output.last_chunk::<TAIL>()?;
    let period = (1..=TAIL / 16).find(|&period| tail[period..] == tail[..TAIL - period])?;
    // Where the output was cut off varies, so the piece is taken from where the repeats begin.
    let start = (0..output.len() - period)
        .rfind(|&at| output[at] != output[at + period])
        .map_or(0, |at| at + 1);
    let to_line_start = output[start..start + period].iter().position(|&byte| byte == b'\n');
    let start = start + to_line_start.map_or(0, |at| at + 1);
    let piece = &output[start..start + period];
    let piece = quoted(piece.strip_suffix(b"\n").filter(|line| !line.is_empty()).unwrap_or(piece));
    let text =
        format!("the program prints {piece} over and over. Look for a loop that never ends.");
    Some(Finding::new(Cause::EndlessOutput, text))
}

/// For a program that ran out of time on an input of `bytes`. Takes the sizes of those it passed.
pub fn too_slow(bytes: usize, passed: impl Iterator<Item = usize>) -> Option<Finding> {
    let text = "the program runs out of time on an input far larger than those it gets right. Look for a method that does less work, such as one without a loop inside a loop.";
    // A short input says nothing of the work that it takes.
    let is_far_larger = bytes >= 1000 && bytes / 4 >= passed.max()?;
    is_far_larger.then(|| Finding::new(Cause::TooSlow, text))
}
