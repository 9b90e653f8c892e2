//! How a package's programs are built, and the limits that they run under.

use super::{NEWER, package, program, results};
use crate::harness::Course;

/// Takes 0.3 s on the case with this number, then prints the expression.
fn slow_on(n: u8, expression: &str) -> String {
    program(&format!(
        r#"while (n == {n} && clock() < CLOCKS_PER_SEC / 10 * 3) {{}} printf("%d\n", {expression});"#
    ))
}

fn time_limit_ms(course: &Course) -> u64 {
    let ran = course.run("grade double/submissions/accepted --problem double --json -");
    ran.json()["problems"][0]["limits"]["time_ms"].as_u64().unwrap()
}

#[test]
fn a_timelimit_file_is_the_time_limit() {
    assert_eq!(time_limit_ms(&package(&[(".timelimit", "3\n")])), 3000);
}

#[test]
fn a_solution_that_may_not_time_out_raises_the_inferred_limit() {
    let settings = format!("{NEWER}limits: {{time_multipliers: {{ac_to_time_limit: 10}}}}");
    let course =
        package(&[("problem.yaml", &settings), ("submissions/wrong_answer/w.c", &slow_on(3, "0"))]);
    course.run("check double").exits(0).says("w.c gets WA");
    assert!(time_limit_ms(&course) >= 3000);

    let course =
        package(&[("problem.yaml", &settings), ("submissions/odd/a.c", &slow_on(3, "2 * n"))]);
    let limit_with = |group| {
        let rule = format!("odd: {{{group}: {{permitted: [AC]}}}}");
        time_limit_ms(course.write("double/submissions/submissions.yaml", rule))
    };
    assert!(limit_with("secret/a") >= 3000);
    assert!(limit_with("secret/b") < 3000);
}

#[test]
fn validation_limits_hold_for_the_output_validator() {
    let result = |limits: &str, work: &str| {
        let settings = format!("{NEWER}limits: {{time_limit: 1, {limits}}}");
        let validator = program(&format!("{work} return 42;"));
        let course = package(&[("problem.yaml", &settings), ("output_validator/v.c", &validator)]);
        results(&course, ["2 * n"])
    };
    let (accepted, unjudged) = (["AC 100.0/100.0"], ["JE null/100.0"]);
    let reserve = "char *volatile table = calloc(5ull << 30, 1); if (!table) return 1;";
    assert_eq!(result("validation_memory: 8192", reserve), accepted);
    let fill = "volatile char *p = malloc(1 << 27); for (n = 0; n < 1 << 27; n += 4096) p[n] = 1;";
    assert_eq!(result("validation_memory: 32", fill), unjudged);
    let spin = "while (n == 2 && clock() < CLOCKS_PER_SEC) {}";
    assert_eq!(result("validation_time: 0.1", spin), unjudged);
}

#[test]
fn cpp_is_built_in_the_newest_standard_and_a_validator_in_the_older_one_if_it_must() {
    let new = "#include <cstdio>\nconstexpr char8_t two = 2;\n\
        int main() { int n; std::scanf(\"%d\", &n); std::printf(\"%d\\n\", two * n); }";
    let course = package(&[
        ("problem.yaml", &format!("{NEWER}limits: {{time_limit: 1}}")),
        ("output_validator/v.cpp", "int main() { char8_t accepted = 42; return accepted; }"),
        ("input_validators/v.cpp", "int main() { int char8_t = 42; return char8_t; }"),
    ]);
    course.write("new.cpp", new).run("diff new.cpp --problem double").exits(0);
    course.run("bundle double --out handout").exits(0);
    course.run("diff new.cpp --problem handout/problems/double").exits(0);
}
