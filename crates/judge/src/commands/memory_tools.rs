//! Sanitizers and Valgrind under a command. Where one cannot work, nobody passes or fails by it.

use super::Command;
use memchr::memmem;
use seedjudge_core::model::Execution;
use std::borrow::Cow;

/// It stops the program by tracing it, and a command's processes are traced already.
const LEAK_CHECK_FAILS: &str = "LeakSanitizer has encountered a fatal error";
pub const LEAK_CHECK_REMEDY: &str = "run sanitized programs with ASAN_OPTIONS=detect_leaks=0 \
    (LSAN_OPTIONS for -fsanitize=leak), and test for leaks with valgrind";
const LEAK_CHECK_OFF: [&str; 4] =
    ["detect_leaks=0", "detect_leaks=false", "detect_leaks=no", "__lsan_is_turned_off"];
const READERS_OF_PROC: [&str; 4] =
    ["valgrind", "-fsanitize=address", "-fsanitize=leak", "-fsanitize=thread"];

/// An error says which tool gave up. A driver may have put its words in a file of results.
pub fn check_run(execution: &Execution) -> Result<(), String> {
    let written = execution.written.iter().filter_map(|file| file.bytes.as_deref());
    let texts: Vec<&[u8]> = written.chain([&execution.stdout[..], &execution.stderr[..]]).collect();
    if texts.iter().any(|text| memmem::find(text, LEAK_CHECK_FAILS.as_bytes()).is_some()) {
        return Err(format!("LeakSanitizer cannot work in the sandbox: {LEAK_CHECK_REMEDY}"));
    }
    Ok(())
}

/// The first place that names a tool which reads `/proc`, and that tool. A script that only looks
/// for the tool's complaints would pass everybody where the tool cannot start.
pub fn first_reader_of_proc(command: &Command) -> Option<(&str, &'static str)> {
    let line = command.line();
    let files = command.files.iter().map(|file| (&*file.path, &file.bytes[..]));
    let named_in = |text: &[u8]| {
        READERS_OF_PROC.into_iter().find(|tool| memmem::find(text, tool.as_bytes()).is_some())
    };
    let in_line = named_in(line.as_bytes()).map(|tool| ("`run`", tool));
    in_line.into_iter().chain(files.filter_map(|(path, text)| Some((path, named_in(text)?)))).next()
}

/// The first place that asks for a sanitizer which checks for leaks, unless some place turns that
/// check off. A script that discards the output would hide that it fails for everybody.
pub fn first_leak_check(command: &Command) -> Option<&str> {
    let line = command.line();
    let files = command.files.iter().filter(|file| !file.path.ends_with(".md"));
    let files = files.map(|file| (&*file.path, String::from_utf8_lossy(&file.bytes)));
    let mut first = None;
    for (place, text) in [("`run`", Cow::from(&line))].into_iter().chain(files) {
        let is_comment = |line: &str| ["#", "//", "/*"].iter().any(|it| line.starts_with(it));
        for line in text.lines().filter(|line| !is_comment(line.trim_start())) {
            if LEAK_CHECK_OFF.iter().any(|off| line.contains(off)) {
                return None;
            }
            if line.split("-fsanitize=").skip(1).any(checks_leaks) {
                first.get_or_insert(place);
            }
        }
    }
    first
}

/// For what follows `-fsanitize=`.
fn checks_leaks(rest: &str) -> bool {
    let mut list = rest.split(|it: char| !it.is_ascii_alphabetic() && it != ',' && it != '-');
    list.next().unwrap_or_default().split(',').any(|name| matches!(name, "address" | "leak"))
}
