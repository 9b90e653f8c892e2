//! What calls, unit tests and memory checks cost.

use crate::baselines::{for_each_c_source, is_installed};
use crate::course::{Course, SEEDS, race, show, show_ratio};
use crate::grading::{cold, work_done};
use crate::{cases, classes};
use std::path::Path;

/// The same class answers 50 inputs, and 50 calls.
pub fn calls() {
    let [plain, called] = [(); 2].map(|()| Course::monster(cases::STUDENTS, "c", classes::c));
    let case = |n| format!("[[case]]\ncall = 'draw({n}, {n})'\nreturns = {n}\n");
    called.write("p.toml", (1..=SEEDS).map(case).collect::<String>());
    cases::compare("60 x 50: calls, against plain", &plain, &called);
    show("the calls took", work_done(&cold(&called, cases::STUDENTS)));
}

/// If the framework is compiled once, ten students cost far less than ten times one.
pub fn framework() {
    if !Path::new("/usr/include/catch2/catch.hpp").exists() {
        return show("Catch2", "skipped: not installed");
    }
    let [one, ten] = [1, 10].map(|students| {
        let course = Course::new();
        let test = |n| format!("TEST_CASE(\"{n}\") {{ CHECK(twice({n}) == {}); }}\n", 2 * n);
        let start = "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\nint twice(int);\n";
        course.write("tests.cpp", start.to_owned() + &(0..10).map(test).collect::<String>());
        course.write("p.toml", "group = [{ points = 100, tests = 'tests.cpp' }]");
        for index in 0..students {
            let source = format!("int twice(int n) {{ return n < 0 ? {index} : 2 * n; }}");
            course.write(&format!("class/{index}.cpp"), source);
        }
        cold(&course, students).seconds
    });
    show(
        "Catch2: the first student, and each further one",
        format_args!("{one:.1} s, {:.1} s", (ten - one) / 9.0),
    );
}

pub fn memory_checks() {
    const STUDENTS: usize = 8;
    if !is_installed("valgrind") {
        return show("8 x 50: valgrind loop", "skipped: not installed");
    }
    let course = Course::monster(STUDENTS, "c", classes::c);
    course.set_problem(SEEDS, "memory_check = true");
    let test = r#"for i in cases/*.in; do valgrind -q --leak-check=full "$p" < "$i" 2>&1 | diff -q - "${i%.in}.out" || exit 1; done"#;
    let [ours, theirs] =
        race(1, [&|| cold(&course, STUDENTS).seconds, &|| for_each_c_source(&course, test)]);
    show_ratio("8 x 50: valgrind loop", theirs, ours);
}
