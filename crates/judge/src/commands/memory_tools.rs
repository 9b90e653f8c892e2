//! Sanitizers and Valgrind under a command. Where one cannot work, nobody passes or fails by it.

use super::Command;
use memchr::memmem;
use seedjudge_core::model::Execution;

/// It stops the program by tracing it, and a command's processes are traced already.
const LEAK_CHECK_FAILS: &str = "LeakSanitizer has encountered a fatal error";
const READERS_OF_PROC: [&str; 4] =
    ["valgrind", "-fsanitize=address", "-fsanitize=leak", "-fsanitize=thread"];

/// An error says which tool gave up. A driver may have put its words in a file of results.
pub fn check_run(execution: &Execution) -> Result<(), String> {
    let written = execution.written.iter().filter_map(|file| file.bytes.as_deref());
    let texts: Vec<&[u8]> = written.chain([&execution.stdout[..], &execution.stderr[..]]).collect();
    if texts.iter().any(|text| memmem::find(text, LEAK_CHECK_FAILS.as_bytes()).is_some()) {
        return Err("LeakSanitizer cannot work in the sandbox: test for leaks with valgrind, \
                    and run sanitized programs with ASAN_OPTIONS=detect_leaks=0"
            .into());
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
