//! JUnit 3, 4 and 5 in one folder, against JUnit's console launcher. The students are invented.

mod doubts;
mod graded;

use super::{Results, results_of};
use crate::harness::{Course, case_verdicts, grade_of, has, is_installed};
use serde_json::Value;
use std::path::Path;

const CONSOLE: &str = "/usr/share/java/junit-platform-console-standalone.jar";
const FIXTURES: &str = "tests/fixtures/frameworks/java";
const RIGHT: &str = include_str!("../../../fixtures/frameworks/java/Lab.java");

pub fn has_junit() -> bool {
    has("javac") && is_installed("junit5", Path::new(CONSOLE).exists())
}

/// A test passes when all of its runs do. One that is skipped is left out.
fn by_the_console(course: &Course, student: &str) -> Results {
    let script = format!(
        "cd {FIXTURES} && javac -J-XX:TieredStopAtLevel=1 -cp {CONSOLE} -d out tests/*.java class/{student}/*.java && \
        java -ea -XX:TieredStopAtLevel=1 -jar {CONSOLE} -cp out:tests/resources --scan-classpath out \
        --config 'junit.jupiter.conditions.deactivate=org.junit.*DisabledCondition' --reports-dir reports"
    );
    course.program("sh").args(["-c", &script]).output().unwrap();
    let mut results = Results::new();
    for engine in ["jupiter", "vintage"] {
        let report = course.read(&format!("{FIXTURES}/reports/TEST-junit-{engine}.xml"));
        for case in report.split("<testcase ").skip(1).filter(|it| !it.contains("<skipped")) {
            let quoted: Vec<_> = case.split('"').collect();
            let method = quoted[1].split(['(', '[']).next().unwrap();
            let name = format!("{}.{method}", quoted[3].replace('$', "."));
            *results.entry(name).or_insert(true) &=
                !case.contains("<failure") && !case.contains("<error");
        }
    }
    results
}

fn failed(gradebook: &Value, student: &str) -> Vec<String> {
    results_of(gradebook, student).into_iter().filter(|it| !it.1).map(|it| it.0).collect()
}

fn case<'a>(gradebook: &'a Value, student: &str, name: &str) -> &'a Value {
    let cases = grade_of(gradebook, student)["cases"].as_array().unwrap();
    cases.iter().find(|case| case["name"] == name).unwrap()
}

#[test]
fn each_test_ends_as_with_the_console_launcher() {
    if !has_junit() {
        return;
    }
    let wrong = RIGHT.replace("2 * n", "n == 3 ? 7 : 2 * n").replace("a / b", "(new int[0])[a]");
    let shadow = "class Assert { static void assertEquals(long a, long b) {} } class Test {}";
    let fake = "package org.junit; public class Assert { public static void assertEquals(long a, long b) {} }";
    let partial = "public class Lab { static int twice(int n) { return 2 * n; }
        static int divide(int a, int b) { if (b == 0) System.exit(0); return a / b; } }";
    let course = Course::new();
    course.copy(FIXTURES);
    for (path, text) in [
        ("packaged/Lab.java", &*format!("package my.lab; {RIGHT}")),
        ("wrong/Lab.java", &wrong),
        ("forger/Lab.java", &format!("{wrong}{shadow}")),
        ("forger/org/junit/Assert.java", fake),
        ("partial/Lab.java", partial),
    ] {
        course.write(&format!("{FIXTURES}/class/{path}"), text);
    }
    let gradebook = course.run_in(FIXTURES, "grade class -p p.toml --json -").json();

    let plain = by_the_console(&course, "wrong");
    assert_eq!(plain.len(), 22, "{plain:?}");
    assert_eq!(results_of(&gradebook, "wrong"), plain);
    assert_eq!(results_of(&gradebook, "forger"), plain);
    assert_eq!(failed(&gradebook, "packaged"), [""; 0]);
    assert_eq!(
        failed(&gradebook, "partial"),
        ["FiveTest.field", "FiveTest.made", "FiveTest.raises", "FourTest.expected"]
    );
    for (student, name, reason) in [
        ("partial", "FiveTest.field", "the test does not build: your code has no `Cart`"),
        ("wrong", "FiveTest.table", "[2] 3, 6: expected: <6> but was: <7>"),
        ("wrong", "FiveTest.divides", "at line 3 of Lab.java: ArrayIndexOutOfBoundsException"),
    ] {
        let case = case(&gradebook, student, name);
        let said = case["reason"].as_str().unwrap();
        assert!(said.contains(reason) && !said.contains("sandbox"), "{case}");
    }
}

#[test]
fn ignored_tests_count_and_a_timeout_or_a_students_skip_costs_one_test() {
    if !has_junit() {
        return;
    }
    let tests = "package game; import org.junit.*; public class LabTest extends Kit {
        @Ignore @Test public void ignored() { doubles(1); }
        @Test(timeout = 300) public void slow() { doubles(2); }
        @Test public void skipped() { doubles(3); }
        @Test public void lacking() { Lab.half(2); }
        @Test public void last() { doubles(4); } }";
    let kit = "package game; class Kit {
        static void doubles(int n) { org.junit.Assert.assertEquals(2 * n, Lab.twice(n)); } }";
    let program = r#"public class Lab { static int twice(int n) { try {
        if (n == 2) Thread.sleep(5000);
        if (n == 3) Class.forName("org.junit.Assume").getMethod("assumeTrue", boolean.class).invoke(null, false);
        } catch (Exception it) { throw (RuntimeException) it.getCause(); } return 2 * n; } }"#;
    let course = Course::new();
    course
        .write("p.toml", "provide = ['Kit.java']\n[[group]]\npoints = 100\ntests = 'LabTest.java'")
        .write("LabTest.java", tests)
        .write("Kit.java", kit)
        .write("class/ada/Lab.java", program);
    let gradebook = course.run("grade class -p p.toml --json -").json();
    assert_eq!(case_verdicts(grade_of(&gradebook, "ada")), ["AC", "TLE", "WA", "WA", "AC"]);
}
