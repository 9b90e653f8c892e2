//! Honest programs pass, and a busy machine fails none of them.

use super::*;
use crate::harness::{binary, has, verdicts};

#[test]
fn honest_programs_pass() {
    let course = Course::with_own_cache();
    trial(
        &course,
        include_str!("../../fixtures/sandbox/honest/habits.c"),
        &["2 40"],
        "42",
        "memory = '64MiB'",
    );
    course
        .write("class/aborts.c", include_str!("../../fixtures/sandbox/honest/aborts.c"))
        .write("class/contestant.c", include_str!("../../fixtures/sandbox/honest/contestant.c"))
        .write("class/files.c", include_str!("../../fixtures/sandbox/honest/files.c"))
        .write("class/hashes.rs", include_str!("../../fixtures/sandbox/honest/hashes.rs"))
        .write("class/threads.cpp", include_str!("../../fixtures/sandbox/honest/threads.cpp"));
    let gradebook = gradebook(grading(&course, ""));
    assert_eq!(verdicts(&gradebook), "aborts:RE contestant:AC files:AC hashes:AC it:AC threads:AC");
    let aborted = &grade_of(&gradebook, "aborts")["cases"][0];
    assert!(aborted["reason"].as_str().unwrap().contains("SIGABRT"), "{aborted}");
}

#[test]
fn python_has_its_standard_library() {
    if !has("python3") {
        return;
    }
    let course = Course::with_own_cache();
    trial(&course, "", &["2 40"], "42", "time = '5s'");
    fs::remove_file(course.path("class/it.c")).unwrap();
    let source = "import decimal, random, threading\n\
        threading.Thread(target=lambda: print(sum(map(decimal.Decimal, input().split())))).start()\n";
    course.write("class/library.py", source).write("class/syntax.py", "print(42\n");
    assert_eq!(verdicts(&gradebook(grading(&course, ""))), "library:AC syntax:CE");
}

#[test]
fn a_timeout_that_does_not_repeat_fails_nobody() {
    for stall in ["sleep(9)", "while (clock() < 101000)", "while (clock() < 180000)"] {
        let course = Course::with_own_cache();
        // Only without the sandbox can a program remember that it has run.
        let marker = absolute(&course, "ran-before");
        let includes = "#include <stdio.h>\n#include <time.h>\n#include <unistd.h>";
        let source = format!(
            "{includes}\nint main(void) {{ if (fopen({marker:?}, \"wx\")) {stall}; puts(\"done\"); }}"
        );
        trial(&course, &source, &["x"], "done", "time = '100ms'");
        assert_eq!(verdicts(&gradebook(grading(&course, "--no-sandbox"))), "it:AC", "{stall}");
        assert!(course.path("ran-before").exists());
    }
}

#[test]
fn a_crash_under_a_low_ulimit_is_neither_a_zero_nor_remembered() {
    let course = Course::with_own_cache();
    trial(&course, GREEDY, &["stack 40"], "done", "");
    let mut shell = course.program("sh");
    shell.args(["-c", "ulimit -s 8192; \"$0\" grade class --problem problem.toml"]).arg(binary());
    Ran::from(shell.output().unwrap()).exits(3).says("ulimit -H -s");
    assert_eq!(verdicts(&gradebook(grading(&course, ""))), "it:AC");
}

#[test]
fn a_full_disk_is_nobodys_zero_and_a_claim_of_one_is_no_excuse() {
    let course = Course::with_own_cache();
    trial(&course, GREEDY, &["disk 4"], "done", "");
    course.write("class/liar.c", "#error it: No space left on device\n").write("small/.keep", "");
    let on_a_small_disk = |line: &str| {
        let mut shell = course.program("unshare");
        let script = format!("mount -t tmpfs -o size=1m tmpfs small && TMPDIR=small {line}");
        shell.args(["-rm", "sh", "-c", &script]).arg(binary()).output().map(Ran::from)
    };
    if on_a_small_disk("true").is_ok_and(|ran| ran.status == Some(0)) {
        on_a_small_disk("\"$0\" grade class --problem problem.toml")
            .unwrap()
            .exits(3)
            .says("2 JE")
            .says("make room");
    } else {
        eprintln!("skipped in part: no namespace to mount a small disk in");
    }
    assert_eq!(verdicts(&gradebook(grading(&course, ""))), "it:AC liar:CE");
}
