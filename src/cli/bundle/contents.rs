//! What goes into a bundle. It is written from scratch, so nothing gets in by being forgotten.

use crate::judge::Prepared;
use crate::model::text::shell_word;
use crate::model::{Comparison, Mode, SourceFile};
use crate::problem::{FORMAT, Group, Judging, LIBRARY, Problem, Protocol, Tool};
use toml::{Table, Value};

pub fn readme(problems: &[Problem]) -> SourceFile {
    let mut text = "# Try your program before you hand it in\n\n\
        Install `seedjudge`, and run it in this folder with your own file in place of `main.c`.\n\
        Add `--case NAME` to run one case. Only the public cases are here, so the score is not your grade.\n"
        .to_owned();
    for Problem { name, title, statement, .. } in problems {
        text += &format!("\n## {title}\n\n");
        if statement.is_some() {
            text += &format!("The statement is `{LIBRARY}/{name}/statement.md`.\n\n");
        }
        text += &format!("    seedjudge diff main.c --problem {}\n", shell_word(name));
    }
    SourceFile { path: "README.md".into(), bytes: text.into_bytes() }
}

/// One problem's file, and the files that it names.
pub fn of(prepared: &Prepared) -> Vec<SourceFile> {
    let (problem, name) = (&prepared.problem, &prepared.problem.name);
    let mut files = Vec::new();
    let mut add = |path: String, bytes: &[u8]| {
        files.push(SourceFile { path: format!("{LIBRARY}/{path}"), bytes: bytes.to_vec() });
    };
    let mut top = settings(problem);
    if let Some(statement) = &problem.statement {
        add(format!("{name}/statement.md"), statement.as_bytes());
        top.insert("statement".into(), format!("{name}/statement.md").into());
    }
    let public: Vec<_> =
        problem.suite.groups.iter().enumerate().filter(|(_, it)| !it.hidden).collect();
    let mut compare = Table::new();
    if let Some((role, sources)) = judging_program(problem) {
        sources.iter().for_each(|file| add(format!("{name}/{role}/{}", file.path), &file.bytes));
        let table = if role == "interactor" { &mut top } else { &mut compare };
        table.insert(role.into(), format!("{name}/{role}").into());
    }
    if let Judging::Checker(_, Protocol::Testlib) = problem.answers.judging {
        compare.insert("protocol".into(), "testlib".into());
    }
    top.insert("compare".into(), compare.into());
    let is_worthless = public.iter().all(|(_, group)| group.points == 0.0);
    let mut groups = Vec::new();
    for (number, &(index, group)) in (1..).zip(&public) {
        let folder = format!(
            "{name}/cases{}",
            if number == 1 { String::new() } else { format!("-{number}") }
        );
        for case in prepared.cases.iter().filter(|case| case.group == index) {
            add(format!("{folder}/{}.in", case.record.name), &case.invocation.input);
            add(format!("{folder}/{}.out", case.record.name), case.answer());
        }
        // A package's cases with arguments of their own make several groups of one name.
        let is_repeated = public[..number - 1].iter().any(|(_, other)| other.name == group.name);
        let title =
            if is_repeated { format!("{}-{number}", group.name) } else { group.name.clone() };
        let points = if is_worthless { 100.0 / public.len() as f64 } else { group.points };
        let scoring = if group.all_or_nothing { "all" } else { "each" };
        groups.push(table([
            ("name", title.into()),
            ("cases", folder.into()),
            ("points", points.into()),
            ("scoring", scoring.into()),
            ("compare", comparison(group).into()),
        ]));
    }
    top.insert("group".into(), groups.into());
    add(format!("{name}.toml"), top.to_string().as_bytes());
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

fn settings(problem: &Problem) -> Table {
    let (time, size) = (
        |ms| Value::from(format!("{ms}ms")),
        |bytes: u64| match bytes % (1 << 20) {
            0 => Value::from(format!("{}MiB", bytes >> 20)),
            _ => Value::from(format!("{bytes}B")),
        },
    );
    let limits = table([
        ("time", time(problem.limits.time_ms)),
        ("memory", size(problem.limits.memory_bytes)),
        ("output", size(problem.limits.output_bytes)),
        ("build_time", time(problem.limits.build_time_ms)),
        ("build_memory", size(problem.limits.build_memory_bytes)),
    ]);
    let flags =
        problem.build.flags.iter().map(|(language, flags)| {
            (language.id(), table([("flags", flags.clone().into())]).into())
        });
    let mut top = table([
        ("format", FORMAT.into()),
        ("title", problem.title.clone().into()),
        ("rand", problem.build.rand.id().into()),
        (
            "allow",
            problem.build.allow.iter().map(|language| language.id()).collect::<Vec<_>>().into(),
        ),
        ("repair", problem.build.repair.into()),
        ("limits", limits.into()),
        ("languages", table(flags).into()),
    ]);
    top.extend(table(problem.build.encoding.map(|encoding| ("encoding", encoding.name().into()))));
    top.extend(table(
        problem.suite.give_up_after.map(|count| ("give_up_after", (count as i64).into())),
    ));
    top
}

fn comparison(group: &Group) -> Table {
    let Comparison { mode, ignore_case, absolute_tolerance, relative_tolerance } = group.comparison;
    let mode = match mode {
        Mode::Lines => "lines",
        Mode::Exact => "exact",
        Mode::Tokens => "tokens",
    };
    let settings = [
        ("mode", Some(mode.into())),
        ("ignore_case", Some(ignore_case.into())),
        ("float_absolute_tolerance", absolute_tolerance.map(Value::from)),
        ("float_relative_tolerance", relative_tolerance.map(Value::from)),
        ("args", (!group.checker_args.is_empty()).then(|| group.checker_args.clone().into())),
    ];
    table(settings.into_iter().filter_map(|(key, value)| Some((key, value?))))
}

fn table(entries: impl IntoIterator<Item = (&'static str, Value)>) -> Table {
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
