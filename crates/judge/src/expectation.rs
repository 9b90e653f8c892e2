//! An execution against what its case expects. Pure.

use super::verdict::{self, Ruling};
use seedjudge_core::compare::{Exit, Expected, Matcher, Miss, Pattern, quoted};
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{
    Channel, Comparison, End, Excerpt, Execution, Limits, SideEvidence, Verdict,
};
use seedjudge_lang::harness::REPORT_FILE;
use seedjudge_lang::toolchain::Build;

const EXCERPT_BYTES: usize = 2 << 10;

/// The ruling on a program that did not end as it should, whatever it printed.
pub fn of_end(exit: Exit, end: End, limits: &Limits) -> Option<Ruling> {
    match end {
        End::Exited(status) if exit.allows(status) => None,
        End::Exited(status) if exit != Exit::Status(0) => {
            let reason = format!("it should exit with {exit}; it exited with status {status}");
            Some(Ruling::failed(Verdict::WrongAnswer, reason))
        }
        _ => verdict::of_end(end, limits),
    }
}

/// Some runtimes end a crash with a status, which must not pass for one that a case wants.
pub fn of_crash(exit: Exit, solution: &Build, execution: &Execution) -> Option<Ruling> {
    let program = &solution.origin.as_ref()?.program;
    if exit == Exit::Status(0) {
        return None;
    }
    let what = seedjudge_lang::of(program.language).crash(program, execution)?;
    Some(Ruling::failed(Verdict::RuntimeError, format!("crashed: {what}")))
}

/// A bad end decides, but the place where the output had gone wrong is still worth showing.
pub fn by_comparison(
    expected: &Expected,
    comparison: &Comparison,
    execution: &Execution,
    limits: &Limits,
) -> Ruling {
    let on_stdout = of_stdout(expected, comparison, &execution.stdout);
    match of_end(expected.exit, execution.end, limits) {
        Some(on_end) => Ruling { difference: on_stdout.difference, ..on_end },
        None => on_stdout,
    }
}

pub fn of_stdout(expected: &Expected, comparison: &Comparison, stdout: &[u8]) -> Ruling {
    if let (Some(pattern), Matcher::Text { clean, .. }) = (&expected.extract, &expected.stdout) {
        return of_extracted(pattern, comparison, clean, stdout);
    }
    let Some(miss) = expected.stdout.miss(comparison, stdout) else { return Ruling::ACCEPTED };
    let place = if miss.difference.is_some() { "" } else { "in the output, " };
    Ruling { difference: miss.difference, ..failed(&miss, place) }
}

fn of_extracted(
    pattern: &Pattern,
    comparison: &Comparison,
    answer: &[u8],
    stdout: &[u8],
) -> Ruling {
    let [wanted, found] = [answer, stdout].map(|it| pattern.extract(it, comparison.ignore_case));
    if let (Some(example), None) = (&wanted.first_match, &found.first_match) {
        let reason = format!("the output has nothing like {}", quoted(example.trim()));
        return Ruling::failed(Verdict::WrongAnswer, reason);
    }
    let matcher = Matcher::text(wanted.values);
    of_channel(Channel::Extracted, &matcher, comparison, found.values.as_bytes())
        .unwrap_or(Ruling::ACCEPTED)
}

/// Adds standard error and the written files to the ruling on standard output. The first fault
/// counts, but a wrong value goes before a wrong layout.
pub fn with_side_effects(
    on_stdout: Ruling,
    expected: &Expected,
    comparison: &Comparison,
    execution: &Execution,
) -> Ruling {
    if !matches!(on_stdout.verdict, Verdict::Accepted | Verdict::Presentation) {
        return on_stdout;
    }
    let on_stderr = of_channel(Channel::Stderr, &expected.stderr, comparison, &execution.stderr);
    let wrong = |path: &str, what: &str| {
        Ruling::failed(Verdict::WrongAnswer, format!("{} {what}", visible(path)))
    };
    let on_files = expected.files.iter().filter_map(|(path, matcher)| {
        match execution.written.iter().find(|file| file.path == *path).map(|file| &file.bytes) {
            None => Some(wrong(path, "was not written")),
            Some(None) => Some(wrong(path, "is a link or a folder, and should be a plain file")),
            Some(Some(bytes)) => {
                of_channel(Channel::File(path.clone()), matcher, comparison, bytes)
            }
        }
    });
    let is_named =
        |path: &str| path == REPORT_FILE || expected.files.iter().any(|(named, _)| named == path);
    let extra = execution.written.iter().find(|it| it.bytes.is_some() && !is_named(&it.path));
    let on_extra = extra.map(|file| wrong(&file.path, "should not be written"));
    let mut worst = on_stdout;
    for ruling in on_stderr.into_iter().chain(on_files).chain(on_extra) {
        if ruling.verdict == Verdict::WrongAnswer {
            return ruling;
        }
        if worst.is_accepted() {
            worst = ruling;
        }
    }
    worst
}

fn of_channel(
    channel: Channel,
    matcher: &Matcher,
    comparison: &Comparison,
    found: &[u8],
) -> Option<Ruling> {
    let miss = matcher.miss(comparison, found)?;
    let ruling = failed(&miss, &format!("in {channel}, "));
    // Standard error is shown anyway, and binary data is no use to read.
    let is_shown =
        miss.difference.is_some() || (matcher.whole().is_none() && channel != Channel::Stderr);
    let (in_answer, in_found) =
        miss.difference.map_or((0, 0), |at| (at.answer_offset, at.output_offset));
    let side = is_shown.then(|| SideEvidence {
        channel,
        answer: matcher.whole().map(|answer| Excerpt::around(answer, in_answer, EXCERPT_BYTES)),
        found: Excerpt::around(found, in_found, EXCERPT_BYTES),
        difference: miss.difference,
    });
    Some(Ruling { side: side.map(Box::new), ..ruling })
}

fn failed(miss: &Miss, place: &str) -> Ruling {
    let verdict = if miss.is_layout { Verdict::Presentation } else { Verdict::WrongAnswer };
    Ruling::failed(verdict, format!("{place}{}", miss.reason))
}

#[cfg(test)]
mod tests {
    use super::*;
    use seedjudge_core::model::Limit;
    use std::time::Duration;

    fn verdict(end: End, stdout: &str) -> Verdict {
        let (cpu, wall) = (Duration::ZERO, Duration::ZERO);
        let execution = Execution {
            end,
            cpu,
            wall,
            memory_kib: 0,
            stdout: stdout.into(),
            stderr: Vec::new(),
            written: Vec::new(),
            forbidden: None,
            dialogue: None,
            steps: Vec::new(),
        };
        by_comparison(
            &Expected::output("1 2\n"),
            &Comparison::default(),
            &execution,
            &Limits::default(),
        )
        .verdict
    }

    #[test]
    fn the_right_output_does_not_excuse_a_bad_end() {
        assert_eq!(verdict(End::Exited(0), "1 2\n"), Verdict::Accepted);
        assert_eq!(verdict(End::Exited(1), "1 2\n"), Verdict::RuntimeError);
        assert_eq!(verdict(End::Exceeded(Limit::Memory), "1 2\n"), Verdict::MemoryLimit);
    }

    #[test]
    fn a_kill_is_never_taken_for_a_timeout() {
        assert_eq!(verdict(End::Signalled(libc::SIGKILL), ""), Verdict::RuntimeError);
        assert_eq!(verdict(End::Signalled(libc::SIGXCPU), ""), Verdict::RuntimeError);
    }
}
