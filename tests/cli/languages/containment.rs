//! The sandbox's promises hold inside a runtime too. Each has a control without the sandbox.

use super::*;
use crate::harness::case_verdicts;
use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

const JAVA: (&str, &str) = ("class/it.java", include_str!("../../fixtures/languages/Probe.java"));
const JS: (&str, &str) = ("class/it.cjs", include_str!("../../fixtures/languages/probe.cjs"));
const DESCRIBED: &str = "[languages.mine]\nextensions = ['cjs']\nrun = ['node', '{main}']";

/// The verdict of the probe on each action, where the right output is `answer`.
fn outcomes(course: &Course, actions: &[String], answer: &str, flags: &str) -> String {
    for (index, action) in actions.iter().enumerate() {
        course.write(&format!("cases/{index}.in"), format!("{action}\n"));
        course.write(&format!("cases/{index}.out"), format!("{answer}\n"));
    }
    case_verdicts(grade_of(&course.run(&format!("{GRADE} {flags}")).json(), "it")).join(" ")
}

fn assert_contained((path, probe): (&str, &str), settings: &str) {
    let course = Course::new();
    course
        .write("p.toml", format!("cases = 'cases'\nlimits.time = '5s'\n{settings}"))
        .write(path, probe);
    course.write("marks.txt", "secret");
    // Open to whichever user a case runs as, so that only the sandbox can be what denies.
    fs::set_permissions(course.path(""), Permissions::from_mode(0o777)).unwrap();
    fs::set_permissions(course.path("marks.txt"), Permissions::from_mode(0o666)).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut sleep = Command::new("sleep");
    if rustix::process::geteuid().is_root() {
        sleep.uid(65534).gid(65534);
    }
    let mut bystander = sleep.arg("300").spawn().unwrap();
    let actions = [
        format!("read {}", course.path("marks.txt").display()),
        format!("read {}", course.path("cases/0.out").display()),
        format!("write {}", course.path("new.txt").display()),
        format!("connect {}", listener.local_addr().unwrap().port()),
        format!("start {}", on_path("true").unwrap().display()),
        format!("signal {}", bystander.id()),
    ];
    let sandboxed = outcomes(&course, &actions, "denied", "");
    let is_untouched = bystander.try_wait().unwrap().is_none() && !course.path("new.txt").exists();
    let control = outcomes(&course, &actions, "allowed", "--no-sandbox");
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    assert_eq!([sandboxed, control], ["AC AC AC AC AC AC"; 2]);
    assert!(is_untouched);
}

fn assert_limited((path, probe): (&str, &str), settings: &str) {
    let course = Course::new();
    let limits = "limits = { time = '2s', memory = '96MiB', output = '1MiB' }";
    course.write("p.toml", format!("cases = 'cases'\n{limits}\n{settings}")).write(path, probe);
    let actions = ["write own.txt", "hoard -", "flood -", "spin -"].map(String::from);
    assert_eq!(outcomes(&course, &actions, "allowed", ""), "AC MLE OLE TLE");
}

#[test]
fn java_reaches_no_file_socket_or_process_and_keeps_to_its_limits() {
    if has("javac") {
        assert_contained(JAVA, "");
        assert_limited(JAVA, "");
    }
}

#[test]
fn a_described_language_reaches_no_file_socket_or_process_and_keeps_to_its_limits() {
    if has("node") {
        assert_contained(JS, DESCRIBED);
        assert_limited(JS, DESCRIBED);
    }
}
