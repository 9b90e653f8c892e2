//! C and C++. A plain run starts the framework's own `main` once for each test.

mod students;
mod suites;

use super::{Results, results_of};
use crate::harness::{Course, grade_of, is_installed};
use serde_json::Value;
use std::path::Path;

const FIXTURES: &str = "tests/fixtures/frameworks/c";
const ADD: &str = "int add(int a, int b) { return a + b; }\n";
const SUB: &str = "int sub(int a, int b) { return a - b; }\n";
const HALF: &str = "int half(int n) { return n / 2; }\n";
const CRASHING_HALF: &str = "int half(int n) { __builtin_trap(); }\n";

/// Each invented student, with the program, and with what a plain build needs beside it to link.
fn class() -> [(&'static str, String, &'static str); 3] {
    [
        ("right", [ADD, SUB, HALF].concat(), ""),
        ("wrong", [ADD, &SUB.replace('-', "+"), CRASHING_HALF].concat(), ""),
        ("partial", [ADD, SUB].concat(), CRASHING_HALF),
    ]
}

struct Plain<'a> {
    suite: &'a str,
    /// What the plain build links with.
    libraries: &'a [&'a str],
    /// The cases, in the order of the source.
    names: &'a [&'a str],
    /// The arguments that run one test, by its position and name.
    arguments: fn(usize, &str) -> Vec<String>,
}

fn graded(course: &Course, suite: &str, settings: &str) -> Value {
    let ending = suite.rsplit('.').next().unwrap();
    let problem = format!(
        "limits.time = '5s'\nprovide = ['{FIXTURES}/lab.h']\n{settings}\n\
        [[group]]\nname = 'unit'\npoints = 100\ntests = '{FIXTURES}/{suite}'"
    );
    course.copy(FIXTURES).write("p.toml", problem);
    for (student, program, _) in class() {
        course.write(&format!("class/{student}/lab.{ending}"), program);
    }
    course.run("grade class -p p.toml --json -").json()
}

fn conforms(plain: &Plain) -> Value {
    conforms_in(&Course::new(), plain, None)
}

/// `prefix` is where the framework is installed, if the compiler does not look there.
fn conforms_in(course: &Course, plain: &Plain, prefix: Option<&str>) -> Value {
    let paths =
        |it| [format!("-I{it}/include"), format!("-L{it}/lib"), format!("-Wl,-rpath,{it}/lib")];
    let paths = Vec::from_iter(prefix.into_iter().flat_map(paths));
    let settings = format!(
        "languages.c.flags = ['-std=c89', '-pedantic-errors', '-Werror']\n\
        languages.cpp.flags = {:?}\nlanguages.cpp.readable = {:?}",
        [&["-std=c++17".to_owned()], &paths[..]].concat(),
        prefix.as_slice(),
    );
    let gradebook = graded(course, plain.suite, &settings);
    let ending = plain.suite.rsplit('.').next().unwrap();
    let compile = |arguments: &[&str]| {
        let compiler = if ending == "c" { "gcc" } else { "g++" };
        assert!(course.program(compiler).args(&paths).args(arguments).status().unwrap().success());
    };
    compile(&["-c", &format!("{FIXTURES}/{}", plain.suite), "-o", "suite.o"]);
    for (student, program, rest) in class() {
        let source = format!("lab.{ending}");
        course.write(&source, program + rest);
        compile(&[&["suite.o", &source, "-o", "plain"], plain.libraries].concat());
        let run = |(at, name): (usize, &&str)| {
            let ran =
                course.program(course.path("plain")).args((plain.arguments)(at, name)).output();
            ((*name).to_owned(), ran.unwrap().status.success())
        };
        let expected: Results = plain.names.iter().enumerate().map(run).collect();
        assert_eq!(results_of(&gradebook, student), expected, "{student}");
        assert_eq!(expected.values().all(|passed| *passed), student == "right");
    }
    let cases = grade_of(&gradebook, "right")["cases"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(cases.iter().map(|case| case["name"].as_str().unwrap())),
        plain.names
    );
    gradebook
}

#[track_caller]
fn assert_says(gradebook: &Value, student: &str, test: &str, text: &str) {
    let cases = grade_of(gradebook, student)["cases"].as_array().unwrap();
    let case = cases.iter().find(|case| case["name"] == test).unwrap();
    assert!(case["reason"].as_str().unwrap_or_default().contains(text), "{case}");
}

fn has_header(header: &str) -> bool {
    is_installed(header, Path::new("/usr/include").join(header).exists())
}

#[test]
fn asserts_conform() {
    let gradebook = conforms(&Plain {
        suite: "asserts.c",
        libraries: &[],
        names: &["test_add", "test_sub", "test_helper", "test_half"],
        arguments: |at, _| vec![at.to_string()],
    });
    assert_says(&gradebook, "wrong", "test_helper", "`sub(a, b) == a - b` does not hold");
    assert_says(&gradebook, "partial", "test_half", "your code has no `half`");
}

#[test]
fn catch2_conforms() {
    if has_header("catch2/catch.hpp") {
        catch_conforms(&Course::new(), "catch2.cpp", &["-lCatch2WithMain"], None);
    }
}

/// `CATCH2_PREFIX` names a folder in which Catch2 3 is installed, such as a conda environment.
#[test]
fn catch2_3_conforms() {
    let prefix = std::env::var("CATCH2_PREFIX").ok();
    if !is_installed("Catch2 3 (CATCH2_PREFIX)", prefix.is_some()) {
        return;
    }
    let course = Course::new();
    let suite = include_str!("../../../fixtures/frameworks/c/catch2.cpp");
    course.write(&format!("{FIXTURES}/catch2_3.cpp"), suite.replace("catch.hpp", "catch_all.hpp"));
    catch_conforms(&course, "catch2_3.cpp", &["-lCatch2Main", "-lCatch2"], prefix.as_deref());
}

fn catch_conforms(course: &Course, suite: &str, libraries: &[&str], prefix: Option<&str>) {
    let plain = Plain {
        suite,
        libraries,
        names: &[
            "adds",
            "sections",
            "halves",
            "hidden",
            "may fail",
            "should fail",
            "fixture",
            "typed - int",
            "typed - long",
            "Scenario: a story",
            "doubles 7",
        ],
        arguments: |_, name| vec![name.to_owned()],
    };
    let gradebook = conforms_in(course, &plain, prefix);
    assert_says(
        &gradebook,
        "wrong",
        "sections",
        "in \"second\": CHECK( sub(n, n) == 0 ) with expansion 2 == 0 n is 1",
    );
    let score = grade_of(&gradebook, "partial")["score"].as_f64().unwrap();
    assert!((score - 100.0 * 11.0 / 13.0).abs() < 0.01, "{score}");
}

#[test]
fn doctest_conforms() {
    if !has_header("doctest/doctest.h") {
        return;
    }
    let gradebook = conforms(&Plain {
        suite: "doctest.cpp",
        libraries: &[],
        names: &[
            "adds",
            "subcases",
            "halves",
            "switched off",
            "may fail",
            "should fail",
            "fixture",
            "typed<int>",
            "typed<char>",
        ],
        arguments: |_, name| vec!["--no-skip".into(), format!("--test-case={name}")],
    });
    assert_says(
        &gradebook,
        "wrong",
        "subcases",
        "in \"second\": CHECK( sub(1, 1) == 0 ) with values 2 == 0",
    );
}

#[test]
fn googletest_conforms() {
    if !has_header("gmock/gmock.h") {
        return;
    }
    let gradebook = conforms(&Plain {
        suite: "googletest.cpp",
        libraries: &["-lgmock", "-lgtest", "-pthread"],
        names: &[
            "Lab.Adds",
            "Lab.Halves",
            "Lab.DISABLED_Subtracts",
            "Lab.Mocks",
            "Lab.Captures",
            "Shared.HasItsSetUp",
            "Small/Values.Subtract/0",
            "Small/Values.Subtract/1",
            "Typed/0.Adds",
        ],
        arguments: |_, name| {
            vec!["--gtest_also_run_disabled_tests".into(), format!("--gtest_filter={name}")]
        },
    });
    assert_says(&gradebook, "wrong", "Small/Values.Subtract/1", "with 1: Expected equality");
    assert_says(&gradebook, "partial", "Lab.Halves", "your code has no `half`");
}

/// No distribution packages Unity, so `UNITY_SOURCES` names a folder with its `unity.c`.
#[test]
#[ignore = "needs UNITY_SOURCES"]
fn unity_conforms() {
    let (course, unity) = (Course::new(), std::env::var("UNITY_SOURCES").unwrap());
    for name in ["unity.c", "unity.h", "unity_internals.h"] {
        course.write(
            &format!("{FIXTURES}/{name}"),
            std::fs::read(Path::new(&unity).join(name)).unwrap(),
        );
    }
    let gradebook = graded(&course, "unity_suite.c", "");
    course.write(
        "suite.c",
        course.read(&format!("{FIXTURES}/unity_suite.c")).replacen("TEST_IGNORE();", "", 1),
    );
    for (student, program, rest) in class() {
        course.write("lab.c", program + rest);
        let build = [
            "suite.c",
            "lab.c",
            &format!("{FIXTURES}/unity.c"),
            "-I",
            FIXTURES,
            "-DUNITY_USE_FLUSH_STDOUT",
            "-o",
            "plain",
        ];
        assert!(course.program("gcc").args(build).status().unwrap().success());
        let said = String::from_utf8(course.program(course.path("plain")).output().unwrap().stdout)
            .unwrap();
        let names = ["adds", "is_switched_off", "is_not_ignored", "halves"];
        let expected = names.map(|name| (name.to_owned(), said.contains(&format!(":{name}:PASS"))));
        assert_eq!(results_of(&gradebook, student), Results::from(expected), "{student}");
    }
    assert_says(&gradebook, "wrong", "is_not_ignored", "Expected 0 Was 2. of equals");
}
