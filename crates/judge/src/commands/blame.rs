//! Whether it is the student's doing that a command gave too few results. Pure.
//!
//! The reference shows that the command works, but that alone is no proof against a student: the
//! driver may have tripped over something harmless. So each cause needs its own evidence.

use crate::complaint::one_line;
use crate::verdict::{self, Ruling};
use seedjudge_core::model::{End, Execution, Limits, Program, Verdict};
use seedjudge_lang::diagnose::{Code, errors::first_error};
use seedjudge_lang::source::file_name;
use seedjudge_sandbox::Budget;

/// The signals of a program's own faults, and what `make` and the shells print for each.
const FAULTS: [(i32, &str); 5] = [
    (libc::SIGSEGV, "Segmentation fault"),
    (libc::SIGABRT, "Aborted"),
    (libc::SIGFPE, "Floating point exception"),
    (libc::SIGBUS, "Bus error"),
    (libc::SIGILL, "Illegal instruction"),
];
/// A shell exits with this and the number of the signal that ended its command.
const SIGNALLED: i32 = 128;

/// Both streams, since a script may send a compiler's messages to either.
pub fn printed(execution: &Execution) -> String {
    String::from_utf8_lossy(&[&execution.stdout[..], b"\n", &execution.stderr].concat())
        .into_owned()
}

pub fn describe(end: End, limits: &Limits) -> String {
    verdict::describe_within(end, &Budget::for_command(limits))
}

pub fn of_limit(end: End, limits: &Limits) -> Option<Ruling> {
    let ruling = verdict::of_end(end, limits).filter(|_| matches!(end, End::Exceeded(_)))?;
    Some(Ruling::failed(ruling.verdict, describe(end, limits)))
}

/// For a run that gave no result at all, since a failing test may word its message as a compiler does.
pub fn of_build(program: &Program, printed: &str) -> Option<Ruling> {
    let error = first_error(program.language, printed)?;
    let names = |name: &str| {
        error.file.as_deref().map(file_name) == Some(name) || error.printed.contains(name)
    };
    // A compiler may object to the teacher's call of a function that the student left out.
    let is_compiled = program.language.description().is_some_and(|it| it.is_compiled());
    if !is_compiled && !program.files.iter().any(|it| names(file_name(&it.path))) {
        return None;
    }
    let what = if is_compiled { "it does not build" } else { "the tests cannot load it" };
    Some(Ruling::failed(Verdict::WrongAnswer, format!("{what}: {}", one_line(&error.printed))))
}

pub fn of_crash(program: &Program, execution: &Execution, limits: &Limits) -> Option<Ruling> {
    let (code, stderr) = (Code::new(program), String::from_utf8_lossy(&execution.stderr));
    if let Some(finding) = code.support().exception(&code, &stderr, false) {
        return Some(Ruling::failed(Verdict::RuntimeError, one_line(&finding.shown().text)));
    }
    // Only code that is linked into the tests can give them a signal.
    if !program.language.description().is_some_and(|it| it.is_native()) {
        return None;
    }
    let ended_it = |(signal, words): &&(i32, &str)| {
        [End::Signalled(*signal), End::Exited(SIGNALLED + signal)].contains(&execution.end)
            || stderr.contains(words)
    };
    verdict::of_end(End::Signalled(FAULTS.iter().find(ended_it)?.0), limits)
}
