//! Whose fault it is that something does not build. The students are invented.

use super::has_junit;
use crate::harness::{Course, case_verdicts, grade_of};
use serde_json::Value;

const PROBLEM: &str = "[[group]]\npoints = 2\ntests = 'LabTest.java'";
const LAB: &str = "public class Lab { public static int twice(int n) { return 2 * n; } }";

fn course(imports: &str, call: &str) -> Course {
    let tests = format!(
        "import org.junit.*; {imports} public class LabTest {{
        @Test public void a() {{ Assert.assertEquals(4, Lab.twice(2)); }}
        @Test public void b() {{ {call}; }} }}"
    );
    let course = Course::new();
    course.write("p.toml", PROBLEM).write("LabTest.java", tests).write("class/ada/Lab.java", LAB);
    course
}

fn grade(course: &Course) -> Value {
    grade_of(&course.run("grade class -p p.toml --json -").json(), "ada").clone()
}

#[test]
fn a_package_that_may_be_a_library_is_no_grade_until_a_reference_passes() {
    if !has_junit() {
        return;
    }
    let imported = course("import org.json.JSONObject;", "new JSONObject()");
    for course in [&imported, &course("", "new org.json.JSONObject()")] {
        let grade = grade(course);
        assert_eq!(grade["verdict"], "JE", "{grade}");
        assert!(grade.to_string().contains("`org.json` may be a library"), "{grade}");
    }
    imported
        .write("p.toml", format!("reference = 'key'\n{PROBLEM}"))
        .write("key/Lab.java", LAB)
        .write("key/org/json/JSONObject.java", "package org.json; public class JSONObject {}");
    assert_eq!(case_verdicts(&grade(&imported)), ["AC", "WA"]);
}

#[test]
fn a_partial_program_keeps_its_points_whatever_its_own_tests_need() {
    if !has_junit() {
        return;
    }
    let course = course("import shop.Lab; import shop.Cart;", "new Cart()");
    course.write(
        "class/ada/Checks.java",
        "import org.junit.*; public class Checks {
        int two() { return Lab.half(4); } @Test public void halves() { two(); } }",
    );
    assert_eq!(case_verdicts(&grade(&course)), ["AC", "WA"]);
}
