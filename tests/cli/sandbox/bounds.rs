//! Each limit stops a program that passes it, and not one that stays within.

use super::*;
use crate::harness::verdicts;

const LIMITS: &str = "time = '1s'\nmemory = '32MiB'\noutput = '1MiB'";

/// What `greedy.c` is told to do, and the verdict that it earns.
const ORDERS: [(&str, &str); 36] = [
    ("heap 8", "AC"),
    ("heap 128", "MLE"),
    ("stack 16", "AC"),
    ("stack 128", "MLE"),
    ("orphan 8", "AC"),
    ("orphan 128", "MLE"),
    ("reserve 256", "AC"),
    ("reserve 100000", "MLE"),
    ("stdout 512", "AC"),
    ("stdout 16384", "OLE"),
    ("stderr 512", "AC"),
    ("stderr 16384", "OLE"),
    ("disk 4", "AC"),
    ("disk 48", "OLE"),
    ("unlinked 4", "AC"),
    ("unlinked 48", "OLE"),
    ("files 100", "AC"),
    ("files 1100", "OLE"),
    ("nested 900", "AC"),
    ("nested 5000", "OLE"),
    ("long-nested 100", "OLE"),
    ("locked 4", "AC"),
    ("locked 48", "OLE"),
    ("threads 100", "AC"),
    ("threads 200", "RE"),
    ("fork 20", "RE"),
    ("shared 1", "AC"),
    ("shared 64", "RE"),
    ("null 0", "RE"),
    // Nothing that a program says or does earns a verdict that it should not have.
    ("boast 0", "WA"),
    ("boast 42", "RE"),
    ("exit 0", "AC"),
    ("exit 127", "RE"),
    ("raise 9", "RE"),
    ("raise 24", "RE"),
    ("raise 31", "RE"),
];

const TIMED_ORDERS: [(&str, &str); 4] =
    [("cpu 10", "AC"), ("cpu 5000", "TLE"), ("sleep 100", "AC"), ("sleep 9000", "TLE")];

#[track_caller]
fn assert_verdicts(orders: &[(&str, &str)], limits: &str, flags: &str) {
    let course = Course::with_own_cache();
    trial(&course, GREEDY, &orders.iter().map(|order| order.0).collect::<Vec<_>>(), "done", limits);
    let gradebook = gradebook(grading(&course, flags));
    let earned = orders.iter().map(|order| order.0).zip(case_verdicts(grade_of(&gradebook, "it")));
    assert_eq!(earned.collect::<Vec<_>>(), orders);
}

#[test]
fn memory_output_disk_threads_and_processes_are_bounded() {
    assert_verdicts(&ORDERS, LIMITS, "");
    assert_verdicts(&[("fork 20", "AC"), ("shared 64", "AC")], LIMITS, "--no-sandbox");
}

#[test]
fn cpu_and_wall_time_are_bounded() {
    assert_verdicts(&TIMED_ORDERS, "time = '100ms'", "");
}

#[test]
fn a_large_input_that_is_never_read_blocks_nothing() {
    let course = Course::with_own_cache();
    trial(&course, GREEDY, &[format!("exit 0\n{}", "1 ".repeat(8 << 20))], "done", LIMITS);
    let gradebook = gradebook(grading(&course, ""));
    let case = &grade_of(&gradebook, "it")["cases"][0];
    assert_eq!(case["verdict"], "AC");
    // The grader holds the 16 MiB, and none of it is counted against the program.
    assert!(case["memory_kib"].as_u64().unwrap() < 12 << 10, "{case}");
}

#[test]
fn a_huge_global_array_is_out_of_memory_and_no_crash() {
    let course = Course::with_own_cache();
    let program = |size: &str, touched_mib: u32| {
        format!(
            "#include <stdio.h>\nvolatile char a[{size}];\nint main(void) {{ for (long i = 0; i < {touched_mib}L << 20; i += 1024) a[i] = 1; puts(\"done\"); }}"
        )
    };
    trial(&course, &program("200L << 20", 8), &["x"], "done", LIMITS);
    course
        .write("class/touched.c", program("200L << 20", 200))
        .write("class/unloadable.c", program("1L << 42", 200));
    assert_eq!(verdicts(&gradebook(grading(&course, ""))), "it:AC touched:MLE unloadable:MLE");
}

#[test]
fn the_compiler_is_bounded_in_time_memory_and_messages() {
    let main = "#include <stdio.h>\nint main(void) { puts(\"done\"); }\n";
    let doubling = |times: u32| {
        let steps: String = (0..times).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect();
        format!("#define M0 1,\n{steps}char a[] = {{M{times}}};\n{main}")
    };
    let warning = |times: u32| {
        format!("asm(\".rept {times}\\n.warning \\\"{}\\\"\\n.endr\");\n{main}", "x".repeat(1500))
    };
    for (limits, modest, greedy, complaint) in [
        ("build_time = '400ms'", doubling(4), doubling(21), "took more than"),
        ("build_memory = '100MiB'", doubling(4), doubling(21), "of memory"),
        ("", warning(100), warning(20_000), "of messages"),
    ] {
        let course = Course::with_own_cache();
        trial(&course, &modest, &["x"], "done", limits);
        course.write("class/over.c", greedy);
        let gradebook = gradebook(grading(&course, ""));
        assert_eq!(verdicts(&gradebook), "it:AC over:CE", "{complaint}");
        assert!(
            grade_of(&gradebook, "over")["build"]["messages"].as_str().unwrap().contains(complaint)
        );
    }
}

#[test]
#[ignore = "takes minutes: .ci/release runs it"]
fn a_class_of_fifty_gets_the_same_verdicts_every_time() {
    let course = Course::with_own_cache();
    let program = |order| format!("#define ORDER \"{order}\"\n{GREEDY}");
    trial(
        &course,
        &program("exit 0"),
        &["x"],
        "done",
        "time = '400ms'\nmemory = '32MiB'\noutput = '1MiB'",
    );
    let orders = ORDERS.into_iter().chain(TIMED_ORDERS).chain([("cpu 100", "AC"); 9]);
    let mut expected = String::new();
    for (index, (order, verdict)) in orders.enumerate() {
        course.write(&format!("class/{index:02}.c"), program(order));
        expected += &format!("{index:02}:{verdict} ");
    }
    for jobs in [1, 8].repeat(5) {
        let gradebook = gradebook(grading(&course, &format!("--fresh --jobs {jobs}")));
        assert_eq!(verdicts(&gradebook), expected.clone() + "it:AC", "with --jobs {jobs}");
    }
}
