//! Where a problem names `/tmp` or `/autograder`, which not every host can give to a program.

use crate::problem::{Command, Problem};
use seedjudge_core::model::SourceFile;
use seedjudge_sandbox::{AUTOGRADER, TMP};
use std::collections::HashSet;
use std::sync::Arc;

/// The end of a C string for `mkstemp`, which works on every host.
const TEMPLATE_END: &[u8] = b"XXXXXX\"";

/// The first such place, and the folder that it names.
pub fn first_use(problem: &Problem) -> Option<(String, &'static str)> {
    let mut seen = HashSet::new();
    let suites = problem.suite.probes.iter().filter_map(|probe| probe.suite());
    let suites = suites.filter(|suite| seen.insert(Arc::as_ptr(suite)));
    let tests = suites.flat_map(|suite| suite.files.iter().take(suite.own_files));
    let in_file = |file: &SourceFile| Some((file.path.clone(), folder_in(&file.bytes, |_| true)?));
    let of_commands = problem.suite.commands().flat_map(|command| &command.files);
    let in_line = |command: &Command| match command.is_autograder() {
        true => Some((Command::AUTOGRADER.to_owned(), AUTOGRADER)),
        false => Some(("`run`".to_owned(), folder_in(command.line().as_bytes(), |_| true)?)),
    };
    let in_files = (problem.suite.commands().find_map(in_line))
        .or_else(|| tests.chain(&problem.build.provided).chain(of_commands).find_map(in_file));
    in_files.or_else(|| {
        problem.suite.cases.iter().find_map(|case| {
            let given = &case.invocation;
            let probe = given.probe.map(|number| &problem.suite.probes[number]);
            let code = problem.build.allow.iter().filter_map(|&it| probe?.text(it));
            let words = given.arguments.iter().map(String::as_str).chain(code);
            // Input is often only text about paths. A deeper one is not there to be opened.
            let is_shallow = |rest: &[u8]| rest.iter().filter(|&&it| it == b'/').count() == 1;
            let data = given.files.iter().map(|(_, bytes)| bytes).chain([&given.input]);
            let folder = (words.map(|word| folder_in(word.as_bytes(), |_| true)))
                .chain(data.map(|bytes| folder_in(bytes, is_shallow)))
                .flatten()
                .next()?;
            Some((format!("the case `{}`", case.name), folder))
        })
    })
}

/// `counts` is asked about the rest of each path that starts with one of the folders.
fn folder_in(text: &[u8], counts: impl Fn(&[u8]) -> bool) -> Option<&'static str> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
    [AUTOGRADER, TMP].into_iter().find(|folder| {
        memchr::memmem::find_iter(text, folder).any(|at| {
            let (before, after) = (&text[..at], &text[at + folder.len()..]);
            // As in `build/tmp` and `$(OUT)/tmp`, though not in `${TMPDIR:-/tmp}` or `-o/tmp/it`.
            let word = before.rsplit(|byte| !is_in_name(byte)).next().unwrap_or_default();
            let is_inner = match word {
                [] => before.last().is_some_and(|byte| b")}~*".contains(byte)),
                [b'-'] | [b'-', _] => false,
                _ => true,
            };
            if is_inner || after.first().is_some_and(is_in_name) {
                return false;
            }
            let length = after.iter().take_while(|it| is_in_name(it) || **it == b'/').count();
            let is_template = after.get(..=length).is_some_and(|it| it.ends_with(TEMPLATE_END));
            !is_template && counts(&after[..length])
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_path_that_starts_with_the_folder_names_it() {
        let named = |text: &str| folder_in(text.as_bytes(), |_| true);
        for text in ["/tmp", "cd /tmp; ls", "open('/tmp/a/b')", "cc -o/tmp/it", "${T:-/tmp}/x"] {
            assert_eq!(named(text), Some(TMP), "{text}");
        }
        assert_eq!(named("cp x /autograder/source/"), Some(AUTOGRADER));
        for text in [
            "./tmp/x",
            "$(OUT)/tmp",
            "/var/tmp/x",
            "/tmpfs",
            "example.org/autograder",
            "/autograder_samples",
            "char name[] = \"/tmp/aXXXXXX\";",
        ] {
            assert_eq!(named(text), None, "{text}");
        }
    }
}
