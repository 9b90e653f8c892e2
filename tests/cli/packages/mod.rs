//! ICPC packages, and interactive problems.

mod limits;
mod samples;
mod unused;

use crate::harness::{Course, grade_of};

const NEWER: &str = "problem_format_version: 2025-09\nname: Double\nuuid: 1\n";
/// Accepts twice the input with a score of 3, and one more than that with a score of 1.
const SCORER: &str = r#"int want; char path[99];
    fscanf(fopen(v[2], "r"), "%d", &want);
    int is_near = n == want || n == want + 1;
    sprintf(path, "%s%s", v[3], is_near ? "score.txt" : "judgemessage.txt");
    fputs(n == want ? "3" : is_near ? "1" : "far off", fopen(path, "w"));
    return is_near ? 42 : 43;"#;

/// A C program that reads a number into `n`, then does this.
fn program(body: &str) -> String {
    let headers =
        ["stdio", "stdlib", "time", "unistd"].map(|name| format!("#include <{name}.h>\n"));
    format!(
        "{}int main(int c, char **v) {{ int n = 0; scanf(\"%d\", &n); {body} }}",
        headers.concat()
    )
}

fn printing(expression: &str) -> String {
    program(&format!("printf(\"%d\\n\", {expression});"))
}

/// The package `double`: a sample, and the secret groups `a` and `b` of two cases each.
fn package(files: &[(&str, &str)]) -> Course {
    let course = Course::new();
    for (name, n) in
        ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"].iter().zip(1..)
    {
        course.write(&format!("double/data/{name}.in"), format!("{n}\n"));
        course.write(&format!("double/data/{name}.ans"), format!("{}\n", 2 * n));
    }
    course
        .write("double/problem.yaml", "")
        .write("double/submissions/accepted/right.c", printing("2 * n"));
    for (name, text) in files {
        course.write(&format!("double/{name}"), text);
    }
    course
}

/// The verdict and the score of a program that prints each of these.
fn results<const N: usize>(course: &Course, expressions: [&str; N]) -> [String; N] {
    for (id, expression) in expressions.iter().enumerate() {
        course.write(&format!("class/{id}.c"), printing(expression));
    }
    let gradebook = course.run("grade class --problem double --json -").json();
    std::array::from_fn(|id| {
        let grade = grade_of(&gradebook, &id.to_string());
        format!("{} {}/{}", grade["verdict"].as_str().unwrap(), grade["score"], grade["max_score"])
    })
}

fn wrong_on(n: u8) -> String {
    format!("n == {n} ? 0 : 2 * n")
}

#[test]
fn a_pass_fail_package_gives_all_or_nothing() {
    assert_eq!(results(&package(&[]), ["2 * n", &wrong_on(5)]), ["AC 100.0/100.0", "WA 0.0/100.0"]);
}

#[test]
fn each_group_is_compared_by_its_own_flags() {
    let course =
        package(&[("data/secret/b/testdata.yaml", "output_validator_flags: float_tolerance 1")]);
    let results = results(&course, ["2 * n + (n > 3)", "2 * n + (n > 2)"]);
    assert_eq!(results, ["AC 100.0/100.0", "WA 0.0/100.0"]);
}

#[test]
fn legacy_groups_score_as_the_default_grader_does() {
    let course = package(&[
        ("problem.yaml", "type: scoring"),
        ("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"),
        ("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted"),
        ("data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min"),
        ("data/secret/b/testdata.yaml", "accept_score: 70\ngrader_flags: avg always_accept"),
    ]);
    let results = results(&course, [&wrong_on(1), &wrong_on(3), &wrong_on(4)]);
    assert_eq!(results, ["WA 100.0/100.0", "WA 70.0/100.0", "WA 65.0/100.0"]);
}

#[test]
fn a_newer_group_scores_only_if_those_that_it_requires_pass() {
    let course = package(&[
        ("problem.yaml", &format!("{NEWER}type: scoring")),
        ("data/secret/a/test_group.yaml", "max_score: 30"),
        (
            "data/secret/b/test_group.yaml",
            "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a",
        ),
    ]);
    let results = results(&course, [&wrong_on(1), &wrong_on(3), &wrong_on(4)]);
    assert_eq!(results, ["WA 100.0/100.0", "WA 0.0/100.0", "WA 65.0/100.0"]);
}

#[test]
fn a_validator_in_a_folder_gives_scores() {
    let course = package(&[
        ("problem.yaml", &format!("{NEWER}type: scoring")),
        ("data/secret/test_group.yaml", "max_score: 12"),
        ("output_validator/main.c", "#include \"rules.h\""),
        ("output_validator/rules.h", &program(SCORER)),
    ]);
    let results = results(&course, ["2 * n", "2 * n + 1", &wrong_on(2)]);
    assert_eq!(results, ["AC 12.0/12.0", "AC 4.0/12.0", "WA 9.0/12.0"]);
}

#[test]
fn check_judges_each_solution_against_its_folder() {
    let course = package(&[
        ("problem.yaml", "limits: {time_limit: 0.3, memory: 32}"),
        ("input_validators/small.c", &program("return n < 9 ? 42 : 43;")),
        ("submissions/accepted/Main.kt", ""),
        ("submissions/accepted/notes.txt", ""),
        ("submissions/wrong_answer/zero.c", &printing("0")),
        (
            "submissions/time_limit_exceeded/spin.c",
            &program("while (clock() < 5 * CLOCKS_PER_SEC) {}"),
        ),
        (
            "submissions/run_time_error/greedy.c",
            &program(
                "volatile char *p = malloc(1 << 27); for (n = 0; n < 1 << 27; n += 4096) p[n] = 1;",
            ),
        ),
    ]);
    let ran = course.run("check double/").exits(0).says("5 inputs valid").says("spin.c gets TLE");
    ran.says("Main.kt is in a language").says("notes.txt is not a program").says("no statement");
    course.write("double/submissions/accepted/off.c", printing(&wrong_on(3)));
    course.write("double/submissions/wrong_answer/zero.c", printing("2 * n"));
    let ran = course.run("check double").exits(1).says("zero.c should get WA on some case");
    ran.says("off.c may get only AC, but gets WA on case secret/a/2");
}

#[test]
fn a_packages_validator_must_exit_with_42_and_gets_its_groups_arguments() {
    let course = package(&[
        ("input_validators/v.c", &program("return c > 1 ? 0 : 42;")),
        ("data/secret/b/testdata.yaml", "input_validator_flags: strict"),
    ]);
    let ran = course.run("check double").exits(1).says("case secret/b/1 is not valid");
    assert!(!ran.says("right.c gets AC").stdout.contains("secret/a/1"));
}

#[test]
fn the_time_limit_is_inferred_from_the_slowest_accepted_solution() {
    let slow = program(
        r#"while (n == 2 && clock() < CLOCKS_PER_SEC / 100 * 21) {} printf("%d\n", 2 * n);"#,
    );
    let course = package(&[("submissions/accepted/slow.c", &slow)]);
    course.run("check double").exits(0).says("the time limit is 2s");
    let gradebook =
        course.run("grade double/submissions/accepted --problem double --json -").json();
    assert_eq!(gradebook["problems"][0]["limits"]["time_ms"], 2000);
}

#[test]
fn a_packages_bundle_has_its_samples_judged_the_same_way() {
    let course = package(&[("problem.yaml", "validator_flags: float_absolute_tolerance 1")]);
    course.run("bundle double --out handout").exits(0).says("1 public case");
    course.write("near.c", printing("2 * n + 1")).write("far.c", printing("2 * n + 2"));
    course.run("diff near.c --problem handout/problems/double --case sample/1").exits(0);
    course.run("diff far.c --problem handout/problems/double").exits(1);
}

#[test]
fn an_interactive_verdict_is_the_same_on_every_run() {
    // It says the case's number, and wants twice that back.
    let interactor = r#"#include <stdio.h>
        int main(int c, char **v) { int n, got;
            fscanf(fopen(v[1], "r"), "%d", &n); printf("%d\n", n); fflush(stdout);
            if (scanf("%d", &got) != 1 || got != 2 * n) return 43;
            puts("0"); return 42; }"#;
    let course = Course::new();
    course
        .write("live/problem.yaml", format!("{NEWER}type: interactive\nlimits: {{time_limit: 1}}"));
    course.write("live/output_validator/talk.c", interactor);
    for n in 1..=40 {
        course.write(&format!("live/data/secret/{n}.in"), format!("{n}\n"));
        course.write(&format!("live/data/secret/{n}.ans"), "");
    }
    course.write("class/AC.c", printing("2 * n")).write("class/RE.c", program("abort();"));
    // It goes on writing after the interactor has gone, which must not turn its verdict into RE.
    course.write(
        "class/WA.c",
        program("for (n = 0; n < 100000; n++) { puts(\"-1\"); fflush(stdout); }"),
    );
    let gradebook =
        course.run("grade class --problem live --fresh --jobs 8 --json -").exits(0).json();
    for verdict in ["AC", "RE", "WA"] {
        let cases = grade_of(&gradebook, verdict)["cases"].as_array().unwrap();
        assert_eq!(cases.iter().filter(|case| case["verdict"] == verdict).count(), 40, "{cases:?}");
    }
    // This one is waited out, so its limit is short.
    course.write(
        "live/problem.yaml",
        format!("{NEWER}type: interactive\nlimits: {{time_limit: 0.1}}"),
    );
    course.write("mute.c", program(r#"alarm(30); printf("%d\n", 2 * n); scanf("%d", &n);"#));
    course.run("diff mute.c --problem live --case secret/1").exits(1).says("TLE");
}
