//! What to change in a runner that does not build, so that the fewest tests are lost.

use super::blocks::Source;
use super::listing::TEST_MACRO;
use super::{literal, students};
use crate::diagnose::{Diagnostic, Kind, Severity};
use crate::harness::Assembly;
use crate::harness::blame::undefined_names;
use crate::harness::names::{Names, defined_in, functions_of};
use crate::source::file_name;
use crate::source::patterns::regex;
use crate::unit_tests::TestSuite;
use crate::unit_tests::unbuilt::Bodies;
use seedjudge_core::model::Language;

const ALLOW_DUPLICATES: &str = "-Wl,--allow-multiple-definition";

pub fn leave_out(runner: &mut Assembly, suite: &TestSuite, said: &str) -> bool {
    let all = diagnostics(runner.program.language, said);
    let is_placed = |it: &&Diagnostic| it.kind == Kind::UndefinedSymbol && it.line.is_some();
    // As an unknown name, it is blamed on its line alone, and not on all who use a namesake.
    let placed = all.iter().filter(is_placed).map(|it| Diagnostic {
        kind: Kind::UnknownName,
        name: undefined_names([it].into_iter()).next(),
        ..it.clone()
    });
    report_missing_library(runner, said)
        || stand_in_for_header(runner, &all)
        || separate_duplicates(runner, suite, &all)
        || replace_bodies(runner, suite, &placed.collect::<Vec<_>>())
        || replace_bodies(runner, suite, &all)
}

/// With the lines that a linker gives, and as notes those that ask for a faulty template.
fn diagnostics(language: Language, said: &str) -> Vec<Diagnostic> {
    let place = regex(r"([^\s:]+):(\d+):(?:\d+: +required (?:from|by)| undefined reference|\(\.)");
    let (mut all, mut trail) = (Vec::new(), Vec::new());
    for line in said.lines() {
        let at = place.captures(line).map(|it| format!("{}:{}", &it[1], &it[2]));
        match (crate::of(language).diagnostics(line).pop(), at) {
            (Some(found), Some(at)) => all.push(found.at(&at)),
            (Some(found), None) => {
                all.push(found);
                all.append(&mut trail);
            }
            (None, Some(at)) => {
                trail.push(Diagnostic { severity: Severity::Note, ..Diagnostic::default() }.at(&at))
            }
            (None, None) => {}
        }
    }
    all
}

/// That is the machine's fault, so the runner becomes one that only says so.
fn report_missing_library(runner: &mut Assembly, said: &str) -> bool {
    let is_missing =
        |flag: &&String| flag.starts_with("-l") && said.contains(&format!("cannot find {flag}"));
    let Some(flag) = runner.flags.iter().find(is_missing) else { return false };
    let why = format!(
        "the compiler cannot find the framework's library ({flag}): install it, or add its folder to `flags` with -L"
    );
    let entry = format!("seedjudge_entry.{}", runner.program.language.id());
    runner.append(
        &entry,
        &format!("int seedjudge_run_tests(void) {{ seedjudge_cannot_run({}); }}", literal(&why)),
    );
    runner.program.units = vec![entry];
    runner.flags.retain(|flag| !flag.starts_with("-l"));
    true
}

/// Where there is no program, an empty header lets the framework list the tests.
fn stand_in_for_header(runner: &mut Assembly, all: &[Diagnostic]) -> bool {
    let has_program = students::own_files(runner).iter().any(|it| !runner.text(it).is_empty());
    let missing = all.iter().find(|it| it.kind == Kind::MissingHeader && !has_program);
    let Some((from, path)) = missing.and_then(|it| it.file.clone().zip(it.name.clone())) else {
        return false;
    };
    let (name, text) = (file_name(&path), runner.text(from.trim_start_matches("./")));
    let quoted = format!("\"{path}\"");
    if !text.contains(&quoted) || runner.program.files.iter().any(|it| it.path == name) {
        return false;
    }
    runner.put(from.trim_start_matches("./"), text.replace(&quoted, &format!("\"{name}\"")));
    runner.put(name, "");
    true
}

/// The student's code links by itself. So a name is defined twice because the tests include its
/// definition, and either copy will do, or because they have their own, and each side keeps its own.
fn separate_duplicates(runner: &mut Assembly, suite: &TestSuite, all: &[Diagnostic]) -> bool {
    let duplicates: Names =
        undefined_names(all.iter().filter(|it| it.kind == Kind::DuplicateSymbol)).collect();
    if duplicates.is_empty() || runner.flags.iter().any(|it| it == ALLOW_DUPLICATES) {
        return false;
    }
    let paths = runner.program.files.iter().map(|it| &it.path);
    let included = paths.filter(|path| {
        !runner.program.units.contains(path)
            && suite.files.iter().chain(&suite.framework_files).all(|it| it.path != **path)
    });
    let shared: Names = included.flat_map(|path| runner.read(path, defined_in)).collect();
    let teachers: Names =
        suite.sources().flat_map(|(path, _)| runner.read(path, defined_in)).collect();
    let mut namesakes = &duplicates & &(&(&teachers - &shared) | &functions_of(&suite.files));
    namesakes.remove("main");
    if !students::rename(runner, &namesakes) {
        runner.flags.push(ALLOW_DUPLICATES.into());
    }
    true
}

fn replace_bodies(runner: &mut Assembly, suite: &TestSuite, all: &[Diagnostic]) -> bool {
    let mut has_changed = false;
    for (path, _) in suite.sources() {
        let text = runner.text(path);
        let in_macro = |found: regex_lite::Match| {
            let (start, macro_text) = (found.start(), found.as_str());
            Some(start + macro_text.find('{')? + 1..start + macro_text.rfind('}')?)
                .filter(|it| !it.is_empty())
        };
        let bodies = Source::new(&text).blocks().into_iter().map(|it| it.body);
        let ranges = bodies.chain(TEST_MACRO.find_iter(&text).filter_map(in_macro));
        // One that is replaced already stays, so that this comes to an end.
        let ranges =
            ranges.filter(|it| !text[it.clone()].starts_with("seedjudge_unbuilt(")).collect();
        let failing = |why: &str| format!("seedjudge_unbuilt({});", literal(why));
        if let Some(text) = (Bodies { path, text: &text, ranges }).without_blamed(all, failing) {
            runner.put(path, text);
            has_changed = true;
        }
    }
    has_changed
}
