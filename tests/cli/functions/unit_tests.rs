use super::*;
use std::path::Path;

/// Four tests: one passes, one fails, one crashes, and one exits early.
fn check(tests: (&str, &str), solution: (&str, &str), said: &str) {
    let problem = format!(
        "limits.time = '5s'\n[[group]]\nname = 'unit'\npoints = 100\ntests = '{}'",
        tests.0
    );
    let course = course(&problem, &[tests, (&format!("class/ada/{}", solution.0), solution.1)]);
    // The student's own copy of the tests counts for nothing.
    course.write(
        &format!("class/ada/{}", tests.0),
        tests.1.replace("== 4", "== 5").replace("(4,", "(5,"),
    );
    let gradebook = graded(&course);
    let grade = grade_of(&gradebook, "ada");
    let passed: Vec<_> = case_verdicts(grade).into_iter().map(|it| it == "AC").collect();
    assert_eq!(
        (passed, grade["score"].as_f64()),
        (vec![true, false, false, false], Some(25.0)),
        "{grade}"
    );
    assert!(reason(&gradebook, "ada", 1).contains(said), "{grade}");
    assert_eq!(reason(&gradebook, "ada", 3), "the program exits before the test has ended");
}

const C: &str = "#include <stdlib.h>\n#include \"twice.h\"\nint twice(int n) { if (n == 3) abort(); if (n == 4) exit(0); return n == 2 ? 5 : 2 * n; }";

fn c_tests(start: &str, test: impl Fn(&str, String) -> String) -> String {
    let tests = (1..=4).map(|n| test(&format!("test_{n}"), format!("twice({n}) == {}", 2 * n)));
    format!("{start}\nint twice(int);\n{}", tests.collect::<Vec<_>>().join("\n"))
}

#[test]
fn plain_asserts() {
    let tests = c_tests("#include <assert.h>", |name, claim| {
        format!("void {name}(void) {{ assert({claim}); }}")
    });
    check(
        ("tests.c", &tests),
        ("twice.c", &C.replace("#include \"twice.h\"", "")),
        "`twice(2) == 4` does not hold",
    );
}

fn check_cpp_framework(header: &str, main: &str) {
    if is_installed(header, Path::new("/usr/include").join(header).exists()) {
        let start = format!("#define {main}\n#include <{header}>");
        let tests = c_tests(&start, |name, claim| {
            format!("TEST_CASE(\"{name}, [*]\") {{ CHECK({claim}); }}")
        });
        check(
            ("tests.cpp", &tests),
            ("twice.cpp", &C.replace("#include \"twice.h\"", "")),
            "5 == 4",
        );
    }
}

#[test]
fn catch2() {
    check_cpp_framework("catch2/catch.hpp", "CATCH_CONFIG_MAIN");
}

#[test]
fn doctest() {
    check_cpp_framework("doctest/doctest.h", "DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN");
}

#[test]
fn rusts_own() {
    let tests: String = (1..=4)
        .map(|n| format!("#[test]\n#[ignore]\nfn t{n}() {{ assert!(twice({n}) == {}); }}\n", 2 * n))
        .collect();
    let library = "pub fn twice(n: i32) -> i32 { match n { 2 => 5, 3 => std::process::abort(), 4 => std::process::exit(0), _ => 2 * n } }";
    check(
        ("doubling.rs", &format!("use doubling::twice;\n{tests}")),
        ("src/lib.rs", library),
        "twice(2) == 4",
    );
}

const PYTHON: &str = "import os\ndef twice(n):\n    if n == 3: os.abort()\n    if n == 4: os._exit(0)\n    return 5 if n == 2 else 2 * n\nprint(twice(int(input())))\n";

#[test]
fn unittest_and_pytest() {
    if !has("python3") {
        return;
    }
    let methods: String = (1..=4)
        .map(|n| format!("  def test_{n}(self): self.assertEqual({}, twice({n}))\n", 2 * n))
        .collect();
    let tests =
        format!("import unittest\nfrom lab import twice\nclass T(unittest.TestCase):\n{methods}");
    check(("test_lab.py", &tests), ("lab-1.py", PYTHON), "4 != 5");

    let has_pytest =
        Course::new().program("python3").args(["-Ic", "import pytest"]).output().unwrap();
    if is_installed("pytest", has_pytest.status.success()) {
        let tests: String = (1..=4)
            .map(|n| format!("def test_{n}(): assert lab.twice({n}) == {}\n", 2 * n))
            .collect();
        check(("test_lab.py", &format!("import lab\n{tests}")), ("lab.py", PYTHON), "5 == 4");
    }
}

#[test]
fn junit_4_and_5() {
    let class = "public class Lab { static int twice(int n) { if (n == 4) System.exit(0); return n == 2 ? 5 : 2 * n + 0 / (n - 3); } }";
    for (jar, api, assertions) in [
        ("junit4", "org.junit", "Assert"),
        ("junit-jupiter-api", "org.junit.jupiter.api", "Assertions"),
    ] {
        if has("javac")
            && is_installed(jar, Path::new(&format!("/usr/share/java/{jar}.jar")).exists())
        {
            let methods: String = (1..=4).map(|n| format!("@Test public void t{n}() {{ {assertions}.assertEquals({}, Lab.twice({n})); }}\n", 2 * n)).collect();
            check(
                ("LabTest.java", &format!("import {api}.*;\npublic class LabTest {{\n{methods}}}")),
                ("Lab.java", class),
                "but was",
            );
        }
    }
}

#[test]
fn a_hidden_test_reaches_no_student_through_the_compiler() {
    let course = course(
        "[[group]]\nname = 'h'\nhidden = true\npoints = 1\ntests = 't.c'",
        &[
            (
                "t.c",
                "#include <assert.h>\n#include \"f.h\"\nvoid test_a(void) { assert(f(7654321)); }\nvoid test_b(void) { assert(f(7654321, 1)); }",
            ),
            ("class/ada/f.h", "__attribute__((deprecated)) int f(int n);"),
            (
                "class/ada/f.c",
                "#include <stdio.h>\nint f(int n) { fprintf(stderr, \"%d\", n); printf(\"%d\", n); return 0; }",
            ),
        ],
    );
    let gradebook = course.run("grade class -p p.toml --out out --json -").json();
    assert_eq!(cases(&gradebook, "ada"), "WA WA");
    for page in std::fs::read_dir(course.path("out/feedback")).unwrap() {
        assert!(!std::fs::read_to_string(page.unwrap().path()).unwrap().contains("7654321"));
    }
}
