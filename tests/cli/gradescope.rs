//! The recipe in `examples/gradescope`, run as Gradescope runs it.

use crate::harness::{Course, Ran, binary};
use serde_json::Value;

fn autograder() -> Course {
    let course = Course::new();
    course.copy("examples/gradescope").write("source/problem.toml", "case = [{ output = '7' }]");
    std::os::unix::fs::symlink(binary(), course.path("source/seedjudge")).unwrap();
    course
}

/// The teacher's log, and the results.
fn run(course: &Course, host: &[(&str, &str)]) -> (Ran, Value) {
    let mut script = course.program("bash");
    script.arg("examples/gradescope/run_autograder").env("AUTOGRADER", course.path(""));
    let log = Ran::from(script.envs(host.iter().copied()).output().unwrap()).exits(0);
    (log, serde_json::from_str(&course.read("results/results.json")).unwrap())
}

#[track_caller]
fn assert_unjudged(results: &Value) {
    assert!(results["score"].is_null(), "{results}");
    assert!(results["output"].to_string().contains("not a zero"), "{results}");
}

#[test]
fn a_right_program_is_scored_and_a_broken_problem_is_no_zero() {
    let course = autograder();
    course.write("submission/main.c", "#include <stdio.h>\nint main(void) { puts(\"7\"); }");
    assert_eq!(run(&course, &[]).1["score"], 100.0);
    course.write("source/problem.toml", "not a problem");
    assert_unjudged(&run(&course, &[]).1);
}

#[test]
fn a_program_reaches_neither_the_answers_nor_the_results_on_any_host() {
    let course = autograder();
    let (answers, forged) = (course.path("source/problem.toml"), course.path("results/forged"));
    let cheat = format!(
        "#include <stdio.h>\nint main(void) {{\n\
         fopen({forged:?}, \"w\");\n puts(fopen({answers:?}, \"r\") ? \"7\" : \"0\");\n}}"
    );
    course.write("submission/main.c", cheat);
    assert_eq!(run(&course, &[]).1["score"], 0.0);
    let without_seccomp = [("SEEDJUDGE_SECCOMP", "off")];
    let without_files = [("SEEDJUDGE_LANDLOCK", "off"), ("SEEDJUDGE_NAMESPACES", "off")];
    for host in [&without_seccomp[..], &without_files] {
        let (log, results) = run(&course, host);
        log.says("cannot protect files");
        assert_unjudged(&results);
    }
    assert!(!forged.exists());

    // The control: with nothing in its way, the program does both.
    let open = course.run("grade submission -p source/problem.toml --no-sandbox --json -").json();
    assert_eq!(open["problems"][0]["submissions"][0]["score"], 100.0);
    assert!(forged.exists());
}
