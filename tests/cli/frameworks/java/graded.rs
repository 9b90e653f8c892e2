//! Gradescope's `@GradedTest`, and what should not count against a student. The students are invented.

use super::{case, has_junit};
use crate::harness::{Course, case_verdicts, grade_of};

const MARK: &str = r#"import java.lang.annotation.*;
    @Retention(RetentionPolicy.RUNTIME) @interface GradedTest {
        double max_score() default 1; String visibility() default "visible"; }"#;
const TESTS: &str = r#"import org.junit.jupiter.api.*; import java.nio.file.*;
    class LabTest {
        static final int MANY = 3;
        @Test @GradedTest(max_score = MANY) void twice() { Assertions.assertEquals(4, Lab.twice(2)); }
        @Test void unmarked() throws Exception {
            Files.writeString(Path.of("a.txt"), "a");
            Assertions.assertEquals(6, Lab.twice(3));
        }
        /** Half of 1554. */
        @Test @GradedTest(visibility = "after_published")
        void secret() { Assertions.assertEquals(777, Lab.half(1554)); }
    }"#;

#[test]
fn marks_weigh_and_hide_and_neither_files_nor_own_tests_are_held_against_a_student() {
    if !has_junit() {
        return;
    }
    let course = Course::new();
    course
        .write("p.toml", "[[group]]\npoints = 100\ntests = 'tests/'")
        .write("tests/GradedTest.java", MARK)
        .write("tests/LabTest.java", TESTS)
        .write("class/ada/Lab.java", "class Lab { static int twice(int n) { return n * n; } }")
        .write(
            "class/ada/Checks.java",
            "import org.junit.jupiter.api.*; class Checks { @Test void halves() { Lab.half(2); } }",
        );
    let gradebook = course.run("grade class -p p.toml --json -").json();
    let ada = grade_of(&gradebook, "ada");
    assert_eq!(case_verdicts(ada), ["AC", "WA", "WA"]);
    assert_eq!(ada["score"], 75.0);
    assert_eq!(ada["cases"][2]["hidden"], true);
    let reason = &case(&gradebook, "ada", "LabTest.unmarked")["reason"];
    assert_eq!(reason, "the test fails: expected: <6> but was: <9>");

    course.run("bundle p.toml --out out");
    let found = course.program("grep").args(["-rlE", "1554|secret", "out"]).output().unwrap();
    assert_eq!(found.status.code(), Some(1), "{found:?}");
}
