//! The harness for Java: classes in a package of our own, which run a probe by reflection.

pub(super) mod classes;
pub(super) mod snippets;

use super::Java;
use super::unit_tests::source::{Outline, Uses};
use crate::harness::{Assembly, Harness, Probe};
use crate::source::patterns::regex;

const HARNESS: &str = include_str!("runtime/SeedjudgeHarness.java");
/// The statement of `HARNESS` that gives way to one for the probes at hand.
const PLACEHOLDER: &str = "report = call(\"HOST\", number);";
/// For the build that holds the student's code to the teacher's flags. None of those rejects this.
const EMPTY_HARNESS: &str = "package seedjudge_harness; final class SeedjudgeHarness {
    private SeedjudgeHarness() {} public static void main(String[] arguments) {} }";

impl Harness for Java {
    fn has_harness(&self) -> bool {
        true
    }

    fn add_harness(&self, assembly: &mut Assembly, probes: &[&Probe]) {
        if !probes.is_empty() {
            relax_flags(assembly);
        }
        add(assembly, probes);
    }

    fn harness_checks_own_code(&self, flags: &[String]) -> bool {
        with_lambdas(flags) == flags
    }
}

/// For a build with code in it that is not the student's.
pub(super) fn relax_flags(assembly: &mut Assembly) {
    assembly.problem_flags.retain(|flag| flag != "-Werror");
    assembly.problem_flags = with_lambdas(&assembly.problem_flags);
}

/// The flags with Java 8 in place of an older release, since a probe is a lambda.
fn with_lambdas(flags: &[String]) -> Vec<String> {
    let older = regex(r"^(--?(?:release|source|target)=)?(?:1\.)?[67]$");
    let (mut flags, mut follows_option) = (flags.to_vec(), false);
    for flag in &mut flags {
        if follows_option || flag.contains('=') {
            *flag = older.replace(flag, "${1}8").into_owned();
        }
        follows_option = ["release", "source", "target"].contains(&flag.trim_start_matches('-'));
    }
    flags
}

fn add(assembly: &mut Assembly, probes: &[&Probe]) {
    let own_units = assembly.program.units.clone();
    for file in assembly.provided.clone() {
        match file.path.ends_with(".java") {
            true => assembly.program.units.push(file.path),
            false => assembly.libraries.push(file),
        }
    }
    leave_out_tests(assembly, &own_units);
    snippets::complete_compact_files(assembly, &own_units);
    if probes.is_empty() {
        super::unit_tests::own_tests::leave_out(assembly, &own_units);
        return add_first(assembly, "SeedjudgeHarness", EMPTY_HARNESS);
    }
    let run = match snippets::add(assembly, &own_units, probes) {
        Ok(host) => format!("report = call({host:?}, number);"),
        Err(report) => format!("report = {report:?};"),
    };
    add_first(assembly, "SeedjudgeValues", include_str!("runtime/SeedjudgeValues.java"));
    add_first(assembly, "SeedjudgeHarness", &HARNESS.replace(PLACEHOLDER, &run));
}

/// JUnit is only in the runner of the tests, so what the teacher provides for those is left out here.
fn leave_out_tests(assembly: &mut Assembly, own_units: &[String]) {
    let outline = |path: &str| assembly.read(path, |tree| Outline::of(path, tree));
    let for_tests = assembly.provided.iter().filter(|file| Uses::of([*file]).junit());
    let classes: Vec<_> = for_tests.flat_map(|file| outline(&file.path).classes).collect();
    let is_kept = |path: &&String| {
        classes.is_empty()
            || own_units.contains(path)
            || !classes.iter().any(|class| outline(path).mentions(class))
    };
    assembly.program.units = assembly.program.units.iter().filter(is_kept).cloned().collect();
}

/// A class of ours. The `main` of the first unit is the one that runs.
pub(super) fn add_first(assembly: &mut Assembly, class: &str, source: &str) {
    let path = format!("seedjudge_harness/{class}.java");
    assembly.put(&path, source);
    assembly.program.units.insert(0, path);
}
