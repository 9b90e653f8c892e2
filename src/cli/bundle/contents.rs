//! What goes into a bundle. It is written from scratch, so nothing gets in by being forgotten.

use super::{commands, named, settings, unit_tests};
use seedjudge_core::compare::Matcher;
use seedjudge_core::model::SourceFile;
use seedjudge_core::model::text::shell_word;
use seedjudge_core::toml_file::{AnyCase, Located};
use seedjudge_judge::problem::keys::{CompareTable, GroupScoring, GroupTable, RuleTable};
use seedjudge_judge::problem::values::Amount;
use seedjudge_judge::problem::{Judging, LIBRARY, Problem, Sample, Tool};
use seedjudge_judge::{Prepared, ReadyCase};
use std::collections::{BTreeSet, HashSet};

pub const README_START: &str = "# Try your program before you hand it in\n\n\
    Install `seedjudge`, and run it in this folder with your own file in place of `main.c`.\n\
    Add `--case NAME` to run one case. Only the public cases are here, so the score is not your grade.\n";

pub fn readme_part(prepared: &Prepared, cases: &[ReadyCase]) -> String {
    let Problem { name, title, statement, .. } = &prepared.problem;
    let mut text = format!("\n## {title}\n\n");
    if statement.is_some() {
        text += &format!("The statement is `{LIBRARY}/{name}/statement.md`.\n\n");
    }
    if !prepared.problem.starter.is_empty() {
        text += &format!("Start from the files in `{LIBRARY}/{name}/starter/`.\n\n");
    }
    let hand_in = &prepared.problem.build.hand_in;
    if !hand_in.is_empty() {
        text += &format!(
            "Hand in `{}`. For several files, name their folder.\n\n",
            hand_in.join("`, `")
        );
    }
    if !samples_to_read(prepared, cases).is_empty() {
        text += &format!("The samples in `{LIBRARY}/{name}/samples/` are to read, not to run.\n\n");
    }
    match cases {
        [] => text + "This problem has no case that can be run here.\n",
        _ => text + &format!("    seedjudge diff main.c --problem {}\n", shell_word(name)),
    }
}

/// The samples that are not among the cases, and those with an interaction.
pub fn samples_to_read(prepared: &Prepared, cases: &[ReadyCase]) -> Vec<Sample> {
    let mut samples = prepared.samples();
    samples.retain(|it| {
        it.download.interaction.is_some() || cases.iter().all(|case| case.file_stem() != it.name)
    });
    samples
}

/// One problem's file, and the files that it names. `cases` are those to hand out.
pub fn of(prepared: &Prepared, cases: &[ReadyCase]) -> Vec<SourceFile> {
    let (problem, name) = (&prepared.problem, &prepared.problem.name);
    let mut files = Vec::new();
    let mut add = |path: String, bytes: &[u8]| {
        files.push(SourceFile { path: format!("{LIBRARY}/{path}"), bytes: bytes.to_vec() });
    };
    let mut top = settings::top_level(problem);
    if let Some(statement) = &problem.statement {
        add(format!("{name}/statement.md"), statement.as_bytes());
        top.statement = Some(format!("{name}/statement.md").into());
    }
    for file in &problem.starter {
        add(format!("{name}/starter/{}", file.path), &file.bytes);
    }
    problem.figures.iter().for_each(|(path, bytes)| add(format!("{name}/{path}"), bytes));
    for Sample { name: sample, download, .. } in samples_to_read(prepared, cases) {
        let named = download.named(&format!("{name}/samples/{sample}"));
        named.into_iter().for_each(|(path, bytes)| add(path, &bytes));
    }
    if cases.is_empty() {
        return files;
    }
    if let Some((purpose, sources)) = judging_program(problem) {
        let folder = format!("{name}/{purpose}");
        sources.iter().for_each(|file| add(format!("{folder}/{}", file.path), &file.bytes));
        if let Judging::Checker(_, protocol) = problem.answers.judging {
            let (checker, protocol) = (Some(folder.into()), Some(AnyCase(protocol).into()));
            top.compare = Some(CompareTable { checker, protocol, ..CompareTable::default() });
        } else {
            top.interactor = Some(folder.into());
        }
    }
    let has_cases = |(index, _): &(usize, _)| cases.iter().any(|case| case.group == *index);
    let public: Vec<_> = problem.suite.groups.iter().enumerate().filter(has_cases).collect();
    let points_of = |index| unit_tests::public_points(problem, index);
    let is_worthless = public.iter().all(|&(index, _)| points_of(index) == 0.0);
    let listed = problem.suite.cases.iter().filter(|case| case.line.is_some());
    let named: HashSet<_> = listed.map(|case| &case.name).collect();
    let (mut groups, mut framework) = (Vec::new(), Vec::<&SourceFile>::new());
    for (number, &(index, group)) in (1..).zip(&public) {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let folder = format!("{name}/cases{suffix}");
        let (mut has_folder, mut tables, mut tests) = (false, Vec::new(), None);
        for (case, position) in cases.iter().zip(1..).filter(|(case, _)| case.group == index) {
            if case.command.is_some() {
                continue;
            }
            let probe = case.invocation.probe.map(|number| &problem.suite.probes[number]);
            if let Some(suite) = probe.and_then(|probe| probe.suite()) {
                tests = Some(suite);
                continue;
            }
            let is_pair = !named.contains(&case.record.name)
                && case.invocation.is_plain()
                && case.expected.is_plain();
            if let (true, Matcher::Text { clean, as_stored }) = (is_pair, &case.expected.stdout) {
                has_folder = true;
                let stem = case.file_stem();
                add(format!("{folder}/{stem}.in"), case.input_as_stored());
                add(format!("{folder}/{stem}.out"), as_stored.as_ref().unwrap_or(clean));
            } else {
                let own_folder = format!("{name}/case-{position}");
                tables.push(named::table(case, probe, &own_folder, &mut add).into());
            }
        }
        framework.extend(tests.iter().flat_map(|suite| &suite.framework_files));
        let has_others = has_folder || !tables.is_empty();
        let tests_folder = format!("{name}/tests-{number}");
        let (tests, test_list) = tests
            .map(|suite| unit_tests::add_suite(suite, group, has_others, &tests_folder, &mut add))
            .unzip();
        // A package's cases with arguments of their own make several groups of one name.
        let is_repeated = public[..number - 1].iter().any(|(_, other)| other.name == group.name);
        let title =
            if is_repeated { format!("{}-{number}", group.name) } else { group.name.clone() };
        let points = if is_worthless { 100.0 / public.len() as f64 } else { points_of(index) };
        let scoring = if group.all_or_nothing { GroupScoring::All } else { GroupScoring::Each };
        let mut table = GroupTable {
            name: Some(title),
            tests: tests.map(Into::into),
            test_list: test_list.map(Into::into),
            memory_check: Some(group.memory_check),
            cases: has_folder.then(|| folder.into()),
            case: (!tables.is_empty()).then_some(tables),
            points: Some(Amount(points)),
            scoring: Some(AnyCase(scoring)),
            compare: Some(settings::comparison(group)),
            ..GroupTable::default()
        };
        if let Some(command) = &group.command {
            let folder = format!("{name}/files-{number}");
            commands::add_command((command, group), &mut table, &folder, &mut add);
        }
        groups.push(table.into());
    }
    top.group = Some(groups);
    let rules = problem.suite.rules.iter().map(|rule| Located::from(RuleTable::from(rule)));
    top.rule = Some(rules.collect::<Vec<_>>()).filter(|rules| !rules.is_empty());
    let mut provide = BTreeSet::new();
    for file in problem.build.provided.iter().chain(framework) {
        add(format!("{name}/provided/{}", file.path), &file.bytes);
        provide.extend(file.path.split('/').next().map(|last| format!("{name}/provided/{last}")));
    }
    top.provide = (!provide.is_empty()).then(|| provide.into_iter().map(Into::into).collect());
    add(format!("{name}.toml"), toml::to_string(&top).expect("it is plain data").as_bytes());
    // Two groups may use one framework.
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.path.clone()));
    files
}

/// The checker or the interactor, which students cannot do without.
pub fn judging_program(problem: &Problem) -> Option<(&'static str, Vec<&SourceFile>)> {
    match &problem.answers.judging {
        Judging::Compare => None,
        Judging::Checker(tool, _) => Some(("checker", needed_files(tool))),
        Judging::Interactor(tool) => Some(("interactor", needed_files(tool))),
    }
}

/// Its own files and the support files that they import. The others may be half of the reference.
fn needed_files(tool: &Tool) -> Vec<&SourceFile> {
    let (own, support) = tool.files.split_at(tool.own_files);
    let (mut needed, mut unused): (Vec<_>, Vec<_>) =
        (own.iter().collect(), support.iter().collect());
    while let Some(at) = unused.iter().position(|file| needed.iter().any(|it| imports(it, file))) {
        needed.push(unused.remove(at));
    }
    needed
}

/// By the name without its ending, so that `#include "rng.h"` brings `rng.c` too.
fn imports(source: &SourceFile, other: &SourceFile) -> bool {
    let mut names = other.path.rsplit('/').filter_map(|name| name.split('.').next());
    let name = names.find(|name| !["mod", "__init__"].contains(name)).unwrap_or_default();
    let text = String::from_utf8_lossy(&source.bytes);
    text.lines().any(|line| {
        let words: Vec<_> =
            line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).collect();
        let keywords = ["mod", "path", "import", "include", "include_str", "include_bytes"];
        words.contains(&name) && keywords.iter().any(|keyword| words.contains(keyword))
    })
}
