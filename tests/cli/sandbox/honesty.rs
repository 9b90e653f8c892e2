//! Honest programs pass, and a busy machine fails none of them.

use super::*;
use crate::harness::{has_python, verdicts};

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
        .write("class/files.c", include_str!("../../fixtures/sandbox/honest/files.c"))
        .write("class/hashes.rs", include_str!("../../fixtures/sandbox/honest/hashes.rs"))
        .write("class/threads.cpp", include_str!("../../fixtures/sandbox/honest/threads.cpp"));
    let gradebook = gradebook(grading(&course, ""));
    assert_eq!(verdicts(&gradebook), "aborts:RE files:AC hashes:AC it:AC threads:AC");
    let aborted = &grade_of(&gradebook, "aborts")["cases"][0];
    assert!(aborted["reason"].as_str().unwrap().contains("SIGABRT"), "{aborted}");
}

#[test]
fn python_has_its_standard_library() {
    if !has_python() {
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
fn a_timeout_on_the_clock_alone_gets_a_second_run() {
    let course = Course::with_own_cache();
    // Only without the sandbox can a program remember that it has run.
    let source = format!(
        "#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ if (fopen({:?}, \"wx\")) sleep(9); puts(\"done\"); }}",
        absolute(&course, "ran-before")
    );
    trial(&course, &source, &["x"], "done", "time = '50ms'");
    assert_eq!(verdicts(&gradebook(grading(&course, "--no-sandbox"))), "it:AC");
    assert!(course.path("ran-before").exists());
}

#[test]
fn ending_just_over_the_time_limit_gets_a_second_run() {
    let course = Course::with_own_cache();
    let source = format!(
        "#include <stdio.h>\n#include <time.h>\nint main(void) {{ if (fopen({:?}, \"wx\")) while (clock() < 101000); puts(\"done\"); }}",
        absolute(&course, "ran-before")
    );
    trial(&course, &source, &["x"], "done", "time = '100ms'");
    assert_eq!(verdicts(&gradebook(grading(&course, "--no-sandbox"))), "it:AC");
    assert!(course.path("ran-before").exists());
}
