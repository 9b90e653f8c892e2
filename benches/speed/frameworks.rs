//! A teacher's tests beside their framework's own runner, and a call beside a bare start.

use crate::baselines::{cores, is_installed};
use crate::course::{Course, race, show, show_ratio};
use crate::grading::cold;
use std::path::Path;
use std::process::Command;

const STUDENTS: usize = 30;
const TESTS: usize = 40;
const JUNIT: [&str; 2] = ["/usr/share/java/junit4.jar", "/usr/share/java/hamcrest.jar"];

/// Runs `each` on every core, with a student's folder as `$0`.
fn for_each_student(course: &Course, each: &str) -> f64 {
    let script =
        format!("ls -d class/* | xargs -P{} -n1 sh -c '{each}' && echo all right", cores());
    let measured = course.measure(Command::new("sh").args(["-c", &script]));
    assert!(measured.printed.contains("all right"), "{}", measured.printed);
    measured.seconds
}

fn compare(baseline: &str, course: &Course, each: &str) {
    let [ours, theirs] =
        race(3, [&|| cold(course, STUDENTS).seconds, &|| for_each_student(course, each)]);
    show_ratio(&format!("{STUDENTS} x {TESTS}: {baseline}"), theirs, ours);
}

/// No two programs are alike, so that none is answered from the cache.
fn python_class() -> Course {
    let course = Course::new();
    for index in 0..STUDENTS {
        let source = format!("def twice(n):\n    return {index} if n < 0 else 2 * n\n");
        course.write(&format!("class/{index}/lab.py"), source);
    }
    course
}

pub fn pytest() {
    let imported = Command::new("python3").args(["-c", "import pytest"]).output();
    if !imported.is_ok_and(|it| it.status.success()) {
        return show("pytest", "skipped: not installed");
    }
    let course = python_class();
    let test = |n| format!("def test_{n}():\n    assert twice({n}) == {}\n", 2 * n);
    let tests: String = (0..TESTS).map(test).collect();
    course.write("test_lab.py", format!("import pytest\nfrom lab import twice\n{tests}"));
    course.write("p.toml", "group = [{ points = 100, tests = 'test_lab.py' }]");
    let each = "PYTHONPATH=$0 python3 -B -m pytest -q -p no:cacheprovider test_lab.py";
    compare("pytest for each student", &course, each);
}

pub fn junit() {
    if !is_installed("javac") || !JUNIT.iter().all(|jar| Path::new(jar).exists()) {
        return show("JUnit", "skipped: not installed");
    }
    let course = Course::new();
    for index in 0..STUDENTS {
        let method =
            format!("public static int twice(int n) {{ return n < 0 ? {index} : 2 * n; }}");
        course
            .write(&format!("class/{index}/Lab.java"), format!("public class Lab {{ {method} }}"));
    }
    let test =
        |n| format!("@Test public void t{n}() {{ assertEquals({}, Lab.twice({n})); }}\n", 2 * n);
    let tests: String = (0..TESTS).map(test).collect();
    let imports = "import org.junit.Test;\nimport static org.junit.Assert.*;";
    course.write("LabTest.java", format!("{imports}\npublic class LabTest {{\n{tests}}}"));
    course.write("p.toml", "group = [{ points = 100, tests = 'LabTest.java' }]");
    let jars = JUNIT.join(":");
    let each = format!(
        "javac -cp {jars} -d bin/$0 $0/Lab.java LabTest.java && \
        java -ea -cp {jars}:bin/$0 org.junit.runner.JUnitCore LabTest"
    );
    compare("javac and JUnit for each student", &course, &each);
}

pub fn make() {
    if !is_installed("make") {
        return show("make", "skipped: not installed");
    }
    let course = Course::new();
    let source = |mark| format!("int twice(int n) {{ return n < 0 ? {mark} : 2 * n; }}\n");
    (0..STUDENTS).for_each(|index| course.write(&format!("class/{index}/lab.c"), source(index)));
    course.write("solution/lab.c", source(STUDENTS));
    let point = |n| {
        format!("printf(\"%sok {n} - twice {n}\\n\", twice({n}) == {} ? \"\" : \"not \");\n", 2 * n)
    };
    let points: String = (1..=TESTS).map(point).collect();
    let start = "#include <stdio.h>\nint twice(int);\nint main(void) {";
    course.write("test.c", format!("{start}\nputs(\"1..{TESTS}\");\n{points}}}\n"));
    course.write("Makefile", "test:\n\tgcc -O2 -o run-tests test.c lab.c\n\t./run-tests\n");
    let group = "points = 100\nrun = ['make', 'test']\nfiles = ['Makefile', 'test.c']";
    course.write("p.toml", format!("reference = 'solution'\n[[group]]\n{group}\nresults = 'tap'"));
    let each = "mkdir -p work/$0 && cp $0/lab.c Makefile test.c work/$0 && make -C work/$0 test";
    compare("make test for each student", &course, each);
}

pub fn python_calls() {
    if !is_installed("python3") {
        return show("Python", "skipped: not installed");
    }
    let course = python_class();
    let case = |n| format!("[[case]]\ncall = 'twice({n})'\nreturns = {}\n", 2 * n);
    course.write("p.toml", (0..TESTS).map(case).collect::<String>());
    let each = format!("for n in $(seq {TESTS}); do python3 -c pass || exit 1; done");
    compare("a bare start of Python for each call", &course, &each);
}
