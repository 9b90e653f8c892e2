//! Other processes are left alone, and none is left behind.

use super::*;
use rustix::process::{Pid, Signal, geteuid, kill_process, kill_process_group};
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::{Duration, Instant};

#[test]
fn a_case_cannot_signal_inspect_or_slow_another_process() {
    let course = Course::with_own_cache();
    let mut sleep = Command::new("sleep");
    if geteuid().is_root() {
        // The user that cases run as, so that only a layer stands between them.
        sleep.uid(65534).gid(65534);
    }
    let mut victim = sleep.process_group(0).arg("600").spawn().unwrap();
    let pid = victim.id();
    let mut actions =
        vec![format!("read /proc/{pid}/environ"), format!("read /proc/{pid}/cmdline")];
    let aimed = [
        "signal-thread",
        "signal-queue",
        "signal-parent",
        "signal-group",
        "join-group",
        "signal-owner",
        "renice",
        "pin",
        "kill",
    ];
    actions.extend(aimed.map(|action| format!("{action} {pid}")));
    // Root needs a capability to change another user's limits, and may lack it.
    let limit = [format!("limit {pid}")];
    let outcome = std::panic::catch_unwind(|| {
        let settings = || {
            (
                rustix::process::getpriority_process(Pid::from_raw(pid as i32)),
                fs::read(format!("/proc/{pid}/limits")).unwrap(),
            )
        };
        let before = settings();
        assert_all("denied", &course, &[&limit, &actions[..]].concat(), grading(&course, ""));
        assert_eq!(settings(), before);
        assert!(!fs::read(format!("/proc/{pid}/cmdline")).unwrap().is_empty(), "it was killed");
        fs::remove_dir_all(course.path("cases")).unwrap();
        let control = [&limit[..usize::from(!geteuid().is_root())], &actions[..]].concat();
        assert_all("allowed", &course, &control, grading(&course, "--no-sandbox --jobs 1"));
    });
    victim.kill().unwrap();
    victim.wait().unwrap();
    outcome.unwrap();
}

/// A name for `comm` that no other test's process has.
pub fn unique_name(course: &Course) -> String {
    format!("sj{}", course.path("").file_name().unwrap().to_str().unwrap())
}

pub fn living(name: &str) -> Vec<Pid> {
    let alive = |entry: fs::DirEntry| {
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        let state = stat.split_once(&format!("({name}) "))?.1;
        Pid::from_raw(entry.file_name().to_str()?.parse().ok()?).filter(|_| !state.starts_with('Z'))
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(alive).collect()
}

#[track_caller]
fn eventually(what: &str, within: Duration, condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < within, "never: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn no_process_outlives_a_normal_exit() {
    let course = Course::with_own_cache();
    let name = unique_name(&course);
    let actions = [format!("daemon {name}")];
    for (answer, limits) in [("denied", ""), ("allowed", SEVERAL)] {
        trial(&course, PROBE, &actions, answer, limits);
        assert_eq!(grade_of(&gradebook(grading(&course, "")), "it")["verdict"], "AC");
        assert_eq!(living(&name), []);
    }
    assert_all("allowed", &course, &actions, grading(&course, "--no-sandbox"));
    let escaped = living(&name);
    assert_eq!(escaped.len(), 1);
    kill_process(escaped[0], Signal::KILL).unwrap();
}

/// Grades a program that would sleep for ten seconds, and sends `signal` while it does.
fn assert_nothing_is_left_after(signal: Option<Signal>, limits: &str) {
    assert_nothing_is_left_of(PROBE, signal, limits);
    let family = format!("#define IN_A_CHILD\n{PROBE}");
    assert_nothing_is_left_of(&family, signal, &format!("{limits}\n{SEVERAL}"));
}

fn assert_nothing_is_left_of(source: &str, signal: Option<Signal>, limits: &str) {
    let course = Course::with_own_cache();
    let (name, temporary) = (unique_name(&course), course.path("tmp"));
    fs::create_dir(&temporary).unwrap();
    trial(&course, source, &[format!("linger {name}")], "allowed", limits);
    let mut command = grading(&course, "");
    command.env("TMPDIR", &temporary).process_group(0).stdout(Stdio::null()).stderr(Stdio::null());
    let mut grader = command.spawn().unwrap();
    let folders = || fs::read_dir(&temporary).unwrap().count();
    eventually("the case runs", Duration::from_secs(120), || {
        !living(&name).is_empty() && folders() > 0
    });
    if let Some(signal) = signal {
        // To the whole group, as a terminal sends Ctrl-C.
        kill_process_group(Pid::from_child(&grader), signal).unwrap();
    }
    assert_eq!(grader.wait().unwrap().success(), signal.is_none());
    eventually("all is gone", Duration::from_secs(5), || {
        living(&name).is_empty() && folders() == 0
    });
}

#[test]
fn a_family_dies_with_a_launcher_that_is_killed() {
    let course = Course::with_own_cache();
    let name = unique_name(&course);
    let family = format!("#define IN_A_CHILD\n{PROBE}");
    trial(
        &course,
        &family,
        &[format!("linger {name}")],
        "allowed",
        &format!("time = '10s'\n{SEVERAL}"),
    );
    let mut grader =
        grading(&course, "").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the case runs", Duration::from_secs(120), || !living(&name).is_empty());
    let parent = |child: Pid| {
        let status =
            fs::read_to_string(format!("/proc/{}/status", child.as_raw_nonzero())).unwrap();
        let id = status.split_once("PPid:").unwrap().1.split_whitespace().next().unwrap();
        Pid::from_raw(id.parse().unwrap()).unwrap()
    };
    let child = living(&name)[0];
    let launcher = parent(parent(child));
    assert_eq!(parent(parent(launcher)), Pid::from_child(&grader));
    kill_process(launcher, Signal::KILL).unwrap();
    eventually("the child is gone", Duration::from_secs(5), || !living(&name).contains(&child));
    grader.kill().unwrap();
    grader.wait().unwrap();
}

#[test]
fn nothing_is_left_after_a_timeout() {
    assert_nothing_is_left_after(None, "time = '50ms'");
}

#[test]
fn nothing_is_left_after_ctrl_c() {
    // A shell starts a background job with SIGINT ignored, and the grader would inherit that.
    // A signal that we catch is back to its default in a child.
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let ignored = status.split_once("SigIgn:").unwrap().1.split_whitespace().next().unwrap();
    if u64::from_str_radix(ignored, 16).unwrap() & 1 << (libc::SIGINT - 1) != 0 {
        signal_hook::flag::register(libc::SIGINT, std::sync::Arc::default()).unwrap();
    }
    assert_nothing_is_left_after(Some(Signal::INT), "time = '10s'");
}

#[test]
fn nothing_is_left_after_the_grader_is_killed() {
    assert_nothing_is_left_after(Some(Signal::KILL), "time = '10s'");
}
