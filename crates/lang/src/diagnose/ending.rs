//! What the way a program ended says about the cause.

use super::message::path_and_line;
use super::{Cause, Code, Finding, Place, beginner, cited, quoted};
use seedjudge_core::model::Language;

/// For a program that exits with a status other than 0. Only a checker could say whether the
/// output is right where that is not given.
pub fn exit_status(code: &Code, status: i32, is_output_right: Option<bool>) -> Option<Finding> {
    let void_main = code.find(&["void", "main", "("]).filter(|_| code.is_c_family());
    if let Some(place) = void_main {
        let start = match is_output_right {
            Some(true) => "the output is right, but ",
            Some(false) => "the output is wrong. Besides, ",
            None => "",
        };
        let text = format!(
            "{start}{} has `void main`, which leaves the exit status to chance. Write `int main` and end it with `return 0;`.",
            code.name(place)
        );
        return Some(Finding::new(Cause::VoidMain, text).pointing_at(code, place));
    }
    let advice = if code.is_c_family() { " End `main` with `return 0;`." } else { "" };
    let text = format!(
        "the output is right, but the exit status is {status}, and only 0 means success.{advice}"
    );
    is_output_right?.then(|| Finding::new(Cause::ExitStatus, text))
}

/// For a program that was stopped: whether its output had become one short piece, repeated.
pub fn endless_output(answer: &[u8], output: &[u8]) -> Option<Finding> {
    const TAIL: usize = 4096;
    let tail = output.last_chunk::<TAIL>().filter(|_| output.len() > 2 * answer.len())?;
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

/// Where a panic, a failed `assert` or a Python exception came from, and what a C++ one said.
pub fn exception(code: &Code, stderr: &[u8], is_output_right: bool) -> Option<Finding> {
    let stderr = String::from_utf8_lossy(stderr);
    let (place, text) = match code.language {
        Language::Rust => panic(code, &stderr)?,
        Language::Python => {
            let (place, message) = traceback(code, stderr.split_once("Traceback (most recent")?.1)?;
            let advice =
                beginner::about_exception(message, is_output_right).map(|it| format!(" {it}"));
            (
                Some(place),
                format!(
                    "{} raises {}.{}",
                    code.name(place),
                    cited(message),
                    advice.unwrap_or_default()
                ),
            )
        }
        Language::C | Language::Cpp => {
            assertion(code, &stderr).or_else(|| Some((None, thrown(&stderr)?)))?
        }
        Language::Java => java_exception(code, &stderr)?,
        _ => return None,
    };
    Some(Finding::new(Cause::Exception, text).pointing_at(code, place))
}

/// A sentence, and the line that it names.
type Said = (Option<Place>, String);

/// Reads ``program: a.c:5: main: Assertion `n > 5' failed.``
fn assertion(code: &Code, stderr: &str) -> Option<Said> {
    let (start, condition) =
        stderr.lines().rev().find_map(|line| line.split_once(": Assertion `"))?;
    let mut locations = start.split(": ").filter_map(path_and_line);
    let place = locations.find_map(|(path, line)| code.place(path, line))?;
    let condition = quoted(condition.strip_suffix("' failed.")?);
    Some((Some(place), format!("{} asserts {condition}, which is false.", code.name(place))))
}

fn thrown(stderr: &str) -> Option<String> {
    let (kind, rest) = stderr.split_once("after throwing an instance of '")?.1.split_once('\'')?;
    let what = rest.split_once("what():").and_then(|(_, what)| what.lines().next());
    let what = what.map(|what| format!(" ({})", cited(what))).unwrap_or_default();
    Some(format!("the program throws {}{what}, and nothing catches it.", quoted(kind)))
}

/// The last cause in a stack trace, and the innermost of the program's own lines under it.
fn java_exception(code: &Code, stderr: &str) -> Option<Said> {
    let trace = stderr.split_once("Exception in thread \"")?.1.split_once("\" ")?.1;
    let trace = trace.rsplit("\nCaused by: ").next()?;
    let own_frame = |line: &str| {
        let (method, location) = line.trim_start().strip_prefix("at ")?.split_once('(')?;
        let (name, line) = path_and_line(location.strip_suffix(')')?)?;
        // The library's frames name their module, as in `java.base/java.util.Stack.pop`.
        code.place_by_file_name(name, line).filter(|_| !method.contains('/'))
    };
    let place = trace.lines().find_map(own_frame);
    let subject = place.map_or("the program".to_owned(), |it| code.name(it));
    let thrown = trace.lines().next()?;
    let thrown = thrown.trim_start_matches("java.lang.").trim_start_matches("java.util.");
    let advice = match thrown.split(':').next()? {
        "StackOverflowError" => " Look for recursion that never ends.",
        "NoSuchElementException" if trace.contains("java.util.Scanner.") => {
            " It reads past the end of the input, or makes a second Scanner, which finds nothing left."
        }
        "InputMismatchException" => " The next word of the input is not of the type that it reads.",
        _ => "",
    };
    Some((place, format!("{subject} throws {}.{advice}", cited(thrown))))
}

fn panic(code: &Code, stderr: &str) -> Option<Said> {
    let mut lines = stderr.split_once("panicked at ")?.1.lines();
    let mut location = lines.next()?.rsplitn(4, ':').skip(2);
    let (line, path) = (location.next()?.parse().ok()?, location.next()?);
    let place = code.place(path, line);
    let subject = place.map_or("the program".to_owned(), |place| code.name(place));
    Some((place, format!("{subject} panics: {}.", cited(lines.next()?))))
}

/// The innermost of the program's own lines in a Python traceback, and the error's message.
pub(super) fn traceback<'a>(code: &Code, text: &'a str) -> Option<(Place, &'a str)> {
    let own_frame = |line: &str| {
        let (path, rest) = line.trim_start().strip_prefix("File \"")?.split_once("\", line ")?;
        code.place(path, rest.split(',').next()?.parse().ok()?)
    };
    let place = text.lines().rev().find_map(own_frame)?;
    let message = text.lines().rev().find(|line| line.starts_with(char::is_alphabetic))?;
    Some((place, message))
}
