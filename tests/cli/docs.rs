//! The commands that the docs show are run, so that the docs cannot drift.

use crate::harness::{CHECKOUT, Course, Ran, binary};
use regex_lite::Regex;
use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    let docs =
        fs::read_dir(Path::new(CHECKOUT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let all = docs.chain([Path::new(CHECKOUT).join("README.md")]);
    all.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

enum Step<'a> {
    /// A block after a sentence that ends with "as `PATH`:".
    Save { path: &'a str, text: &'a str },
    /// A `$` line of a `console` block, with the lines that are shown under it.
    Run { command: &'a str, shown: Vec<&'a str> },
}

fn steps(page: &str) -> Vec<Step<'_>> {
    let blocks = Regex::new(r"(?s)(?:\sas\s`([^`]+)`:\n\n)?```(\w*)\n(.*?)```").unwrap();
    let mut steps = Vec::new();
    for block in blocks.captures_iter(page) {
        let text = block.get(3).unwrap().as_str();
        steps.extend(block.get(1).map(|path| Step::Save { path: path.as_str(), text }));
        for line in text.lines().filter(|_| &block[2] == "console") {
            match (line.strip_prefix("$ "), steps.last_mut()) {
                (Some(command), _) => steps.push(Step::Run { command, shown: Vec::new() }),
                (None, Some(Step::Run { shown, .. })) => shown.push(line),
                (None, _) => panic!("no command before {line}"),
            }
        }
    }
    steps
}

/// Times, sizes and counts of work differ from run to run, and column widths with them.
fn steady(text: &str) -> String {
    let measures = Regex::new(r"<?[\d.]+ (ms|s|KiB|MiB|builds?|executions?)\b|\s").unwrap();
    measures.replace_all(text, "").into_owned()
}

/// One test for each page, so that they run side by side.
macro_rules! pages_with_commands {
    ($($page:ident)*) => {
        const PAGES_WITH_COMMANDS: &[&str] = &[$(stringify!($page)),*];

        mod each_command_works_and_prints_what_is_shown {
            $(#[test] fn $page() { super::run_commands(stringify!($page)) })*
        }
    };
}

pages_with_commands! {
    cases cluster commands contest formats functions grading moving problems readme recipes reports rules sandbox
    similarity tests tutorial
}

fn name_of(page: &Path) -> String {
    page.file_stem().unwrap().to_str().unwrap().to_lowercase()
}

#[test]
fn every_page_with_a_command_has_its_test() {
    let has_command = |path: &PathBuf| {
        let page = fs::read_to_string(path).unwrap();
        steps(&page).iter().any(|step| matches!(step, Step::Run { .. }))
    };
    let mut names: Vec<_> =
        pages().into_iter().filter(has_command).map(|it| name_of(&it)).collect();
    names.sort();
    assert_eq!(names, PAGES_WITH_COMMANDS);
}

fn run_commands(name: &str) {
    let path = pages().into_iter().find(|path| name_of(path) == name).unwrap();
    let (page, course) = (fs::read_to_string(&path).unwrap(), Course::new());
    course.run("init .").exits(0);
    let mut folder = course.path("");
    for step in steps(&page) {
        let (command, shown) = match step {
            Step::Run { command, shown } => (command, shown),
            Step::Save { path, text } => {
                course.write(folder.join(path).to_str().unwrap(), text);
                continue;
            }
        };
        let command = command.replace("cargo run --release --", "seedjudge");
        let script = format!(
            "seedjudge() {{ \"$0\" \"$@\"; }}; {command}\nstatus=$?; pwd > \"$1\"; exit $status"
        );
        let mut shell = course.program("sh");
        shell.current_dir(&folder).args(["-c", &script]).arg(binary()).arg(course.path(".folder"));
        let mut ran = Ran::from(shell.output().unwrap());
        folder = course.read(".folder").trim_end().into();
        let context = format!("{}: {command}\n{}{}", path.display(), ran.stdout, ran.stderr);
        let shows_error = shown.iter().any(|line| line.starts_with("error:"));
        assert_eq!(matches!(ran.status, Some(0 | 1)), !shows_error, "{context}");
        ran.stdout += &ran.stderr;
        let printed = steady(&ran.stdout);
        for piece in
            shown.iter().flat_map(|line| line.split('…')).flat_map(|line| line.split("..."))
        {
            assert!(printed.contains(&steady(piece)), "no {piece:?} in {context}");
        }
    }
}

#[test]
fn every_link_between_the_pages_leads_somewhere() {
    let link = Regex::new(r"\]\(([^)#:]*)(?:#([^)]*))?\)").unwrap();
    for path in pages() {
        for found in link.captures_iter(&fs::read_to_string(&path).unwrap()) {
            let target =
                if found[1].is_empty() { path.clone() } else { path.with_file_name(&found[1]) };
            assert!(target.exists(), "{}: {}", path.display(), &found[0]);
            if let Some(anchor) = found.get(2) {
                let slug = |line: &str| {
                    line.trim_start_matches(['#', ' '])
                        .to_lowercase()
                        .replace(' ', "-")
                        .replace(['`', ',', ':', '\'', '/'], "")
                };
                let page = fs::read_to_string(target).unwrap();
                let mut headings = page.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|line| slug(line) == anchor.as_str()),
                    "{}: {}",
                    path.display(),
                    &found[0]
                );
            }
        }
    }
}

#[test]
fn init_writes_the_example_course_and_overwrites_nothing() {
    let course = Course::new();
    course.write("demo/problems/monster.toml", "mine");
    course.run("init demo").exits(0).says("kept the 1");
    assert_eq!(course.read("demo/problems/monster.toml"), "mine");
    assert!(course.path("demo/contests/campus-2008/contest.toml").exists());
    course.run("init demo").exits(0).says("Wrote 0 files");
}

#[test]
fn completions_and_man_pages_know_the_flags() {
    let course = Course::new();
    course.run("completions bash").exits(0).says("--no-sandbox");
    course.run("man").exits(0).says(".TH seedjudge 1");
    course.run("man --out man1").exits(0);
    assert!(course.read("man1/seedjudge-grade.1").contains("roster"));
}
